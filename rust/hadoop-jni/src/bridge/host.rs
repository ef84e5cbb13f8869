//! A task's context, served by `org.jni.task.Host`.

use std::io::Read;

use jni::Env;
use jni::objects::{JObject, JString};

use super::java::{Object, Stream, call, deliverer, optional_string};
use crate::engine::host::{Classes, Host};
use crate::engine::record::Sink;
use crate::engine::write::{Blocks, FrameLayout};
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
            optional_string(env, &value)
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
            Stream::boxed(env, &stream)
        })?)
    }

    fn named_output(&self, name: &str, [key, value]: Classes) -> Result<Box<dyn Sink>> {
        let sink = self.0.with(|env, host| {
            let (name, key, value) = (env.new_string(name)?, env.new_string(key)?, env.new_string(value)?);
            let sink = call!(env, host, "namedOutput" "(Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;)Ljava/lang/Object;", &name, &key, &value)?.l()?;
            Object::new(env, &sink)
        })?;
        Ok(Box::new(Blocks::new(FrameLayout, deliverer(sink))))
    }
}
