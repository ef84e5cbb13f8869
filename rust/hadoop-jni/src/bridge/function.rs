//! The native methods of `RustFunction`. Each side reads the other's buffer in place.

use std::ptr::NonNull;

use jni::EnvUnowned;
use jni::objects::{JByteArray, JByteBuffer, JObject};
use jni::sys::{jint, jlong};

use super::guard::guard;
use super::handle::{Handle, Native, native};
use super::host::context;
use super::java::{Object, deliverer, message};
use super::library::exports;
use crate::api::function::{Definition, OpenFunction, Signature};
use crate::engine::steps::Steps;
use crate::{Field, Result, Results, Writable};

/// An open function and its buffers.
pub struct Attached {
    function: OpenFunction,
    /// Java writes here through a view.
    arguments: Vec<u8>,
    /// The memory that Java has a view of.
    viewed: NonNull<[u8]>,
    /// The latest reply, which stays in place until the next call.
    reply: NonNull<[u8]>,
}

const NOWHERE: NonNull<[u8]> = NonNull::slice_from_raw_parts(NonNull::dangling(), 0);

impl Attached {
    #[inline(always)]
    fn call(&mut self, length: usize) -> Result<jint> {
        let arguments = self.arguments.get(..length).ok_or("the arguments overrun their buffer")?;
        let reply = self.function.call(arguments)?;
        self.reply = reply.into();
        let is_in_view =
            self.reply.addr() == self.viewed.addr() && reply.len() <= self.viewed.len();
        let length =
            jint::try_from(reply.len()).map_err(|_| "a result is over Hadoop's limit of 2 GB")?;
        Ok(if is_in_view { length } else { !length })
    }

    pub fn close(self) -> Result<()> {
        self.function.close()
    }
}

/// A job's partitioner as a function of a key and the number of reducers.
fn partitioner(job: Steps) -> Result<Definition> {
    let partitioner = job.pick_partitioner(true)?;
    let pick = move |(): &mut (), arguments: &[u8], results: &mut Results<i32>| {
        let (key, reducers) = arguments.split_last_chunk::<4>().ok_or("no number of reducers")?;
        results.emit(partitioner.pick(key, i32::decode(reducers)?.try_into()?)? as i32)
    };
    Ok(Definition::new(job.name, Signature::new(&[], &[], false), pick))
}

/// A job's order as a function of two serialized keys, each in a `BytesWritable`.
fn comparator(job: Steps) -> Result<Definition> {
    let order = job.order()?;
    let compare = move |(): &mut (), mut keys: &[u8], results: &mut Results<i32>| {
        let (a, b) = (<&[u8]>::read(&mut keys)?, <&[u8]>::read(&mut keys)?);
        results.emit(order.compare(a, b)? as i32)
    };
    Ok(Definition::new(job.name, Signature::new(&[], &[], false), compare))
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_openFunction(
    mut env: EnvUnowned,
    _: JObject,
    request: JByteArray,
    host: JObject,
    replies: JObject,
) -> jlong {
    guard(&mut env, |env| {
        let request = message(env, &request)?;
        let name: String = request.get("name")?;
        let definition = match &*request.get::<String>("kind")? {
            "PARTITIONER" => partitioner(exports()?.into_job(&name)?),
            "COMPARATOR" => comparator(exports()?.into_job(&name)?),
            _ => exports()?.into_function(&name),
        }?;
        let mut deliver = deliverer(Object::new(env, &replies)?);
        let function =
            definition.open(context(env, &host)?, Box::new(move |reply| deliver(&[reply], 0)))?;
        let attached =
            Attached { function, arguments: Vec::new(), viewed: NOWHERE, reply: NOWHERE };
        Ok(Native::Function(attached).into_address())
    })
}

/// Enlarges the buffer of arguments, which keeps its contents, and returns a new view of it.
#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_growArguments<'local>(
    mut env: EnvUnowned<'local>,
    _: JObject,
    mut function: Handle,
    size: jint,
) -> JByteBuffer<'local> {
    guard(&mut env, |env| {
        let Attached { arguments, .. } = native!(function, Function)?;
        let size = usize::try_from(size)?;
        arguments.try_reserve_exact(size.saturating_sub(arguments.len()))?;
        arguments.resize(size, 0);
        // SAFETY: Java drops the last view before it asks for this one, writes to it only between
        // calls, and drops it before `free`. Until then the vector does not move.
        Ok(unsafe { env.new_direct_byte_buffer(arguments.as_mut_ptr(), size) }?)
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_viewReply<'local>(
    mut env: EnvUnowned<'local>,
    _: JObject,
    mut function: Handle,
) -> JByteBuffer<'local> {
    guard(&mut env, |env| {
        let Attached { reply, viewed, .. } = native!(function, Function)?;
        // SAFETY: Java never writes to the view. It reads only a reply that `call` has just found
        // to lie in it, and before the next call or `free`.
        let view = unsafe { env.new_direct_byte_buffer(reply.as_ptr().cast(), reply.len()) }?;
        *viewed = *reply;
        Ok(view)
    })
}

/// The hot call. Entering the guard costs more than all the rest, so only a failure does.
#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_callFunction(
    mut env: EnvUnowned,
    _: JObject,
    mut function: Handle,
    length: jint,
) -> jint {
    let call = std::panic::AssertUnwindSafe(|| native!(function, Function)?.call(length as usize));
    match std::panic::catch_unwind(call) {
        Ok(Ok(length)) => length,
        Ok(Err(error)) => guard(&mut env, |_| Err(error)),
        Err(panic) => guard(&mut env, |_| std::panic::resume_unwind(panic)),
    }
}
