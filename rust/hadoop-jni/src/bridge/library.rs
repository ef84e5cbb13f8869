//! The native methods that concern the library as a whole.

use jni::objects::{JClass, JString};
use jni::sys::jint;
use jni::{EnvUnowned, jni_str};
use once_cell::sync::OnceCell;

use super::BRIDGE_VERSION;
use super::guard::guard;
use crate::{Exports, Result};

static EXPORTS: OnceCell<fn() -> Exports> = OnceCell::new();

/// Tells the bridge where the library's jobs and functions are. `export!` calls it.
pub fn register(exports: fn() -> Exports) {
    EXPORTS.get_or_init(|| exports);
}

/// Builds the jobs and functions anew, so that tasks share nothing.
pub fn exports() -> Result<Exports> {
    Ok(EXPORTS.get().ok_or("the library has not been registered")?())
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_bridgeVersion(_: EnvUnowned, _: JClass) -> jint {
    BRIDGE_VERSION
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_release<'local>(
    mut env: EnvUnowned<'local>,
    _: JClass,
) -> JString<'local> {
    guard(&mut env, |env| Ok(env.new_string(env!("CARGO_PKG_VERSION"))?))
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_PrintLine<'local>(
    mut env: EnvUnowned<'local>,
    _: JClass,
    line: JString,
) -> JString<'local> {
    guard(&mut env, |env| {
        if line.is_null() {
            env.throw_new(jni_str!("java/lang/NullPointerException"), jni_str!("line"))?;
        }
        // Unlike UTF-8, the JVM's own encoding holds every Java string, lone surrogates too.
        let characters = line.mutf8_chars(env)?;
        Ok(JString::from_jni_str(env, &*characters)?)
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_describe<'local>(
    mut env: EnvUnowned<'local>,
    _: JClass,
) -> JString<'local> {
    guard(&mut env, |env| Ok(env.new_string(exports()?.describe())?))
}
