//! The native methods that concern the library as a whole.

use jni::objects::{JByteArray, JClass, JObject, JString};
use jni::sys::jint;
use jni::{EnvUnowned, jni_str};
use once_cell::sync::OnceCell;

use super::guard::guard;
use crate::api::describe::BRIDGE_VERSION;
use crate::{Exports, Result};

/// The list of one `export!`. Each that is linked into the library announces itself so.
pub struct Listed(pub fn() -> Exports);

inventory::collect!(Listed);

/// Builds the jobs and functions anew, so that tasks share nothing.
pub fn exports() -> Result<Exports> {
    static OUTERMOST: OnceCell<fn() -> Exports> = OnceCell::new();
    Ok(OUTERMOST.get_or_try_init(outermost)?())
}

/// The list that includes all the others.
fn outermost() -> Result<fn() -> Exports> {
    let lists = Vec::from_iter(inventory::iter::<Listed>().map(|list| (list.0, list.0().origins)));
    let all = Vec::from_iter(lists.iter().map(|(_, origins)| origins[0]));
    match lists.iter().find(|(_, origins)| all.iter().all(|one| origins.contains(one))) {
        Some(&(exports, _)) => Ok(exports),
        None if all.is_empty() => Err("it was not built with hadoop_jni::export!".into()),
        None => Err(format!("one export! must `include` the others, of {}", all.join(", ")).into()),
    }
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_bridgeVersion(_: EnvUnowned, _: JObject) -> jint {
    BRIDGE_VERSION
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
    _: JObject,
) -> JByteArray<'local> {
    guard(&mut env, |env| Ok(env.byte_array_from_slice(&exports()?.describe().0)?))
}
