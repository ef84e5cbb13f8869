//! A task's context, served by Java's `Host`.

use std::io::Read;

use jni::Env;
use jni::objects::{JObject, JString};

use super::java::{Object, Stream, call, deliverer};
use crate::api::describe::describe_records;
use crate::engine::host::Host;
use crate::engine::record::{RecordType, Sink};
use crate::engine::write::{BlockWriter, FrameLayout};
use crate::{Context, Result, logging};

struct JavaHost(Object);

/// Wraps `host`, and starts logging at its level.
pub fn context(env: &Env, host: &JObject) -> Result<Context> {
    let context = Context::new(JavaHost(Object::new(env, host)?));
    logging::start(&context).map(|()| context)
}

impl Host for JavaHost {
    fn setting(&self, name: &str) -> Result<Option<String>> {
        Ok(self.0.with(|env, host| {
            let name = env.new_string(name)?;
            let value =
                call!(env, host, "setting" "(Ljava/lang/String;)Ljava/lang/String;", &name)?.l()?;
            let value = env.cast_local::<JString>(value)?;
            (!value.is_null()).then(|| value.try_to_string(env)).transpose()
        })?)
    }

    fn declare_counter(&self, group: &str, name: &str) -> Result<()> {
        Ok(self.0.with(|env, host| {
            let (group, name) = (env.new_string(group)?, env.new_string(name)?);
            call!(env, host, "declareCounter" "(Ljava/lang/String;Ljava/lang/String;)V", &group, &name).map(drop)
        })?)
    }

    fn add_to_counter(&self, id: usize, amount: i64) -> Result<()> {
        Ok(self.0.with(|env, host| {
            call!(env, host, "addToCounter" "(IJ)V", id as i32, amount).map(drop)
        })?)
    }

    fn set_status(&self, status: &str) -> Result<()> {
        Ok(self.0.with(|env, host| {
            let status = env.new_string(status)?;
            call!(env, host, "setStatus" "(Ljava/lang/String;)V", &status).map(drop)
        })?)
    }

    fn progress(&self) -> Result<()> {
        Ok(self.0.with(|env, host| call!(env, host, "progress" "()V").map(drop))?)
    }

    fn open(&self, path: &str) -> Result<Box<dyn Read + Send>> {
        Ok(self.0.with(|env, host| {
            let path = env.new_string(path)?;
            let stream =
                call!(env, host, "open" "(Ljava/lang/String;)Ljava/io/InputStream;", &path)?.l()?;
            Stream::owned(env, &stream)
        })?)
    }

    fn named_output(&self, name: &str, records: RecordType) -> Result<Box<dyn Sink>> {
        let sink = self.0.with(|env, host| {
            let name = env.new_string(name)?;
            let records = env.byte_array_from_slice(&describe_records(records).0)?;
            let sink = call!(env, host, "namedOutput" "(Ljava/lang/String;[B)Lorg/jni/internal/bridge/BlockSink;", &name, &records)?.l()?;
            Object::new(env, &sink)
        })?;
        Ok(Box::new(BlockWriter::new(FrameLayout, deliverer(sink))))
    }
}
