//! The native methods of `RustCollector` and `RustShuffle`.

use std::io::Read;

use jni::objects::{JByteArray, JClass, JIntArray, JObject, JString};
use jni::sys::{jboolean, jint, jlong};
use jni::{Env, EnvUnowned};

use super::guard::guard;
use super::handle::{Handle, Native, native};
use super::java::{Object, Stream, call, deliver};
use crate::Result;
use crate::api::context::lock;
use crate::data::class::Class;
use crate::data::vint;
use crate::engine::read::Header;
use crate::engine::record::{BLOCK_BYTES, Records};
use crate::engine::sort::{Purpose, Run, Runs, Settings, Sorter, Storage};

/// Sorted records that Java pulls in blocks.
pub struct Cursor<'a> {
    /// `None` once they have ended, or a Rust reducer has taken them.
    records: Option<Source<'a>>,
    block: Vec<u8>,
}

enum Source<'a> {
    Lent(&'a mut dyn Records),
    Owned(Box<dyn Records + Send>),
}

impl Cursor<'_> {
    pub fn take_records(&mut self) -> Result<Box<dyn Records>> {
        match self.records.take() {
            Some(Source::Owned(records)) => Ok(records),
            _ => Err("the reducer's input has been taken".into()),
        }
    }
}

/// Served by `org.jni.Storage`.
struct JavaStorage(Object);

impl Storage for JavaStorage {
    fn create(&self, purpose: Purpose, size: u64) -> Result<Run> {
        Ok(self.0.with(|env, storage| {
            call!(env, storage, "create" "(IJ)I", purpose as i32, size as i64)?.i()
        })?)
    }

    fn write_segment(&self, run: Run, records: &mut dyn Records, combine: bool) -> Result<()> {
        let cursor =
            Native::Cursor(Cursor { records: Some(Source::Lent(records)), block: Vec::new() });
        Ok(cursor.lend(|cursor| {
            self.0.with(|env, storage| {
                call!(env, storage, "writeSegment" "(IJZ)V", run, cursor, combine).map(drop)
            })
        })?)
    }

    fn open(&self, run: Run, partition: u32) -> Result<Box<dyn Read + Send>> {
        Ok(self.0.with(|env, storage| {
            let stream =
                call!(env, storage, "open" "(II)Ljava/io/InputStream;", run, partition as i32)?
                    .l()?;
            Stream::boxed(env, &stream)
        })?)
    }

    fn size(&self, run: Run) -> Result<u64> {
        Ok(self.0.with(|env, storage| call!(env, storage, "size" "(I)J", run)?.j())? as u64)
    }

    fn remove(&self, run: Run) -> Result<()> {
        Ok(self.0.with(|env, storage| call!(env, storage, "remove" "(I)V", run).map(drop))?)
    }

    fn progress(&self) -> Result<()> {
        Ok(self.0.with(|env, storage| call!(env, storage, "progress" "()V").map(drop))?)
    }
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_openSorter(
    mut env: EnvUnowned,
    _: JClass,
    storage: JObject,
    key_class: JString,
    partitions: jint,
    budget: jlong,
    fan_in: jint,
    combine_spills: jint,
) -> jlong {
    guard(&mut env, |env| {
        let settings = Settings {
            class: Class::named(&key_class.try_to_string(env)?)?,
            partitions: partitions.try_into()?,
            budget: budget.try_into()?,
            fan_in: fan_in.try_into()?,
            combine_spills: combine_spills.try_into().ok(),
        };
        Ok(Native::Sorter(Sorter::shared(
            settings,
            Box::new(JavaStorage(Object::new(env, &storage)?)),
        )?)
        .into_address())
    })
}

/// Adds frames whose keys start with their partition.
#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_sort(
    mut env: EnvUnowned,
    _: JClass,
    mut sorter: Handle,
    frames: JByteArray,
    length: jint,
) {
    guard(&mut env, |env| {
        let mut sorter = lock(native!(sorter, Sorter)?);
        let mut block = vec![0; length.try_into()?];
        frames.get_region(env, 0, bytemuck::cast_slice_mut(&mut block))?;
        let mut rest = &block[..];
        while let Some(header) = Header::parse(rest) {
            let mut record = header.record(rest);
            sorter.add(vint::read(&mut record.key)? as u32, record)?;
            rest = &rest[header.end..];
        }
        Ok(())
    });
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_finishSort(
    mut env: EnvUnowned,
    _: JClass,
    mut sorter: Handle,
) {
    guard(&mut env, |_| lock(native!(sorter, Sorter)?).finish().map(drop));
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_openMerge(
    mut env: EnvUnowned,
    _: JClass,
    storage: JObject,
    key_class: JString,
    files: JIntArray,
    in_memory: JIntArray,
    budget: jlong,
    fan_in: jint,
) -> jlong {
    guard(&mut env, |env| {
        let runs = Runs {
            storage: Box::new(JavaStorage(Object::new(env, &storage)?)),
            class: Class::named(&key_class.try_to_string(env)?)?,
            partitions: 1,
            fan_in: fan_in.try_into()?,
            buffer_bytes: budget.try_into()?,
        };
        let merge = runs.merge_for_reducer(&ints(env, &files)?, &ints(env, &in_memory)?)?;
        Ok(Native::Cursor(Cursor {
            records: Some(Source::Owned(Box::new(merge))),
            block: Vec::new(),
        })
        .into_address())
    })
}

fn ints(env: &Env, array: &JIntArray) -> Result<Vec<jint>> {
    let mut values = vec![0; array.len(env)?];
    array.get_region(env, 0, &mut values)?;
    Ok(values)
}

/// Hands the next block to `sink`. False at the end.
#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_nextBlock(
    mut env: EnvUnowned,
    _: JClass,
    mut cursor: Handle,
    sink: JObject,
) -> jboolean {
    guard(&mut env, |env| {
        let Cursor { records, block } = native!(cursor, Cursor)?;
        block.clear();
        let count = match records {
            Some(Source::Lent(records)) => records.fill(block)?,
            Some(Source::Owned(records)) => records.fill(block)?,
            None => 0,
        };
        if block.len() < BLOCK_BYTES {
            *records = None;
        }
        if count > 0 {
            deliver(env, &sink, block, count)?;
        }
        Ok(count > 0)
    })
}
