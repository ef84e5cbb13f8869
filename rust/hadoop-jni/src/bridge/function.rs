//! The native methods of `RustFunction`. Each side reads the other's buffer in place.

use std::ptr::NonNull;

use jni::EnvUnowned;
use jni::objects::{JByteBuffer, JClass, JObject, JString};
use jni::sys::{jboolean, jint, jlong};

use super::guard::guard;
use super::handle::{Handle, Native, native};
use super::host::context;
use super::java::{Object, deliverer};
use super::library::exports;
use crate::api::function::{Definition, OpenFunction, Signature};
use crate::{Field, Result, Results};

/// An open function and its buffers.
pub struct Attached {
    function: OpenFunction,
    arguments: NonNull<[u8]>,
    /// Keeps the memory of `arguments` alive.
    arguments_owner: Option<Object>,
    /// The memory that Java has a view of.
    viewed: NonNull<[u8]>,
    /// The latest reply, which stays in place until the next call.
    reply: NonNull<[u8]>,
}

const NOWHERE: NonNull<[u8]> = NonNull::slice_from_raw_parts(NonNull::dangling(), 0);

impl Attached {
    #[inline(always)]
    fn call(&mut self, length: usize) -> Result<jint> {
        // SAFETY: the buffer is empty or kept alive by `arguments_owner`. It is private to the
        // `RustFunction`, which is inside this call and does not touch it from a callback.
        let arguments = unsafe { self.arguments.as_ref() };
        let reply = self
            .function
            .call(arguments.get(..length).ok_or("the arguments overrun their buffer")?)?;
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

/// A job's partitioner as a function of a key and the number of reducers, for `RustPartitioner`.
fn partitioner(job: &str) -> Result<Definition> {
    let plan = exports()?.into_job(job)?;
    let partitioner = plan.partitioner.ok_or("the job has no partitioner")?;
    let pick = move |(): &mut (), arguments: &[u8], results: &mut Results<i32>| {
        let (key, reducers) = arguments.split_last_chunk::<4>().ok_or("no number of reducers")?;
        results.emit(partitioner.pick(key, i32::decode(reducers)?.try_into()?)? as i32)
    };
    Ok(Definition::new(plan.name, Signature::new(&[], &[], false), pick))
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_openFunction(
    mut env: EnvUnowned,
    _: JClass,
    name: JString,
    is_partitioner: jboolean,
    host: JObject,
    replies: JObject,
) -> jlong {
    guard(&mut env, |env| {
        let name = name.try_to_string(env)?;
        let definition =
            if is_partitioner { partitioner(&name) } else { exports()?.into_function(&name) }?;
        let mut deliver = deliverer(Object::new(env, &replies)?);
        let function =
            definition.open(context(env, &host)?, Box::new(move |reply| deliver(reply, 0)))?;
        let attached = Attached {
            function,
            arguments: NOWHERE,
            arguments_owner: None,
            viewed: NOWHERE,
            reply: NOWHERE,
        };
        Ok(Native::Function(attached).into_address())
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_attachArguments(
    mut env: EnvUnowned,
    _: JClass,
    mut function: Handle,
    buffer: JByteBuffer,
) {
    guard(&mut env, |env| {
        let function = native!(function, Function)?;
        let start = NonNull::new(env.get_direct_buffer_address(&buffer)?)
            .ok_or("the buffer is not direct")?;
        let memory = NonNull::slice_from_raw_parts(start, env.get_direct_buffer_capacity(&buffer)?);
        (function.arguments_owner, function.arguments) = (Some(Object::new(env, &buffer)?), memory);
        Ok(())
    });
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_viewReply<'local>(
    mut env: EnvUnowned<'local>,
    _: JClass,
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
    _: JClass,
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
