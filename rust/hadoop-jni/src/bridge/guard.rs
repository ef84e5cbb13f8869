//! The one place where errors and panics become Java exceptions.

use jni::objects::JThrowable;
use jni::refs::Global;
use jni::strings::JNIString;
use jni::{Env, EnvUnowned, Outcome, jni_str};

use crate::{Error, Result, panics};

/// Runs the body of a native method.
pub fn guard<'local, T: Default>(
    env: &mut EnvUnowned<'local>,
    body: impl FnOnce(&mut Env<'local>) -> Result<T>,
) -> T {
    let outcome =
        env.with_env(|env| panics::catch(|| body(env)).inspect_err(|error| throw(env, error)));
    match outcome.into_outcome() {
        Outcome::Ok(value) => value,
        Outcome::Err(_) => T::default(),
        // Only `throw` is left to panic. The task must fail all the same.
        Outcome::Panic(payload) => {
            std::mem::forget(payload);
            guard_last_resort(env);
            T::default()
        }
    }
}

fn guard_last_resort(env: &mut EnvUnowned) {
    let _ = env.with_env(|env| env.throw("a Rust error could not be described")).into_outcome();
}

fn throw(env: &mut Env, error: &Error) {
    if env.exception_check() {
        return;
    }
    let original = error
        .host_failure()
        .and_then(|failure| failure.original.downcast_ref::<Global<JThrowable>>());
    // Both calls return an error when they succeed.
    let _ = match original.filter(|throwable| !throwable.is_null()) {
        Some(throwable) => env.throw(throwable),
        None => env.throw_new(jni_str!("org/jni/RustException"), JNIString::new(error.to_string())),
    };
}
