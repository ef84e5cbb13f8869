//! The native methods of `RustFunction`. Arguments and replies pass through one direct buffer.

use std::ptr::NonNull;

use jni::EnvUnowned;
use jni::objects::{JByteBuffer, JClass, JObject, JString};
use jni::sys::{jboolean, jint, jlong};

use super::guard::guard;
use super::handle::{Handle, Native, native};
use super::host::context;
use super::java::{Object, deliverer};
use super::library::exports;
use crate::api::function::{Definition, OpenFunction, Overflow, Signature};
use crate::{Field, Result, Results};

/// An open function and its buffer.
pub struct Attached {
    function: OpenFunction,
    buffer: NonNull<[u8]>,
    /// Keeps the buffer's memory alive.
    buffer_owner: Option<Object>,
    /// Takes a reply that is too long for the buffer.
    overflow: Overflow,
}

impl Attached {
    /// Returns the length of the reply in the buffer.
    #[inline(always)]
    fn call(&mut self, length: usize) -> Result<jint> {
        // SAFETY: the buffer is empty or kept alive by `buffer_owner`. It is private to the
        // `RustFunction`, which is inside this call and does not touch it from a callback.
        let buffer = unsafe { self.buffer.as_mut() };
        let reply = self
            .function
            .call(buffer.get(..length).ok_or("the arguments overrun their buffer")?)?;
        match buffer.get_mut(..reply.len()) {
            Some(room) => room.copy_from_slice(reply),
            None => return (self.overflow)(reply).map(|()| 0),
        }
        Ok(reply.len() as jint)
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
        let overflow = || -> Result<Overflow> {
            let mut deliver = deliverer(Object::new(env, &replies)?);
            Ok(Box::new(move |reply| deliver(reply, 0)))
        };
        let function = definition.open(context(env, &host)?, overflow()?)?;
        let buffer = NonNull::slice_from_raw_parts(NonNull::dangling(), 0);
        Ok(Native::Function(Attached {
            function,
            buffer,
            buffer_owner: None,
            overflow: overflow()?,
        })
        .into_address())
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_attachBuffer(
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
        (function.buffer_owner, function.buffer) = (Some(Object::new(env, &buffer)?), memory);
        Ok(())
    });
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
