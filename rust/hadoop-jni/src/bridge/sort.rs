//! The native methods of Java's `SortBuffer` and `Merge`.

use jni::objects::{JByteArray, JIntArray, JObject};
use jni::sys::{jboolean, jint, jlong};
use jni::{Env, EnvUnowned};

use super::guard::guard;
use super::handle::{Handle, Native, native};
use super::java::{Object, Stream, call, deliver, message};
use super::plan;
use crate::Result;
use crate::engine::read::Next;
use crate::engine::record::Record;
use crate::engine::sort::{Buffer, Cursor, Merge, Order};
use crate::message::Message;

/// A sort buffer, and where Java stands in it.
pub struct Sorting {
    buffer: Buffer,
    cursor: Cursor,
    block: Vec<u8>,
}

/// A merge of the streams of a `MergeInputs`.
pub struct Merging {
    pub merge: Merge,
    inputs: Object,
    block: Vec<u8>,
}

impl Merging {
    /// It stops at a frame that is larger than `largest`, or than its share of the memory.
    pub fn open(
        env: &mut Env,
        plan: &Message,
        order: Order,
        inputs: &JObject,
        largest: usize,
    ) -> Result<Self> {
        let inputs = Object::new(env, inputs)?;
        let count = inputs.with(|env, inputs| call!(env, inputs, "count" "()I")?.i())?;
        let open = |index: i32| {
            inputs.with(|env, inputs| {
                let stream = call!(env, inputs, "stream" "(I)Ljava/io/InputStream;", index)?.l()?;
                let size = call!(env, inputs, "size" "(I)J", index)?.j()?;
                Ok((Stream::lent(env, &stream)?, size as usize))
            })
        };
        let streams = (0..count).map(open).collect::<Result<_, _>>()?;
        let memory = plan::budget(plan)?.merge().min(largest.saturating_mul(count as usize));
        let merge = Merge::new(order, streams, memory)?;
        Ok(Self { merge, inputs, block: Vec::new() })
    }

    /// Leaves the rest of the merge to Java.
    pub fn hand_back(&self) -> Result<()> {
        (0..).zip(self.merge.read_ahead()).try_for_each(|(index, bytes): (i32, _)| {
            Ok(self.inputs.with(|env, inputs| {
                let bytes = env.byte_array_from_slice(bytes)?;
                call!(env, inputs, "takeBack" "(I[B)V", index, &bytes).map(drop)
            })?)
        })
    }
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_openBuffer(
    mut env: EnvUnowned,
    _: JObject,
    plan: JByteArray,
) -> jlong {
    guard(&mut env, |env| {
        let plan = message(env, &plan)?;
        let buffer = Buffer::new(plan::budget(&plan)?.half())?;
        Ok(Native::Buffer(Sorting { cursor: buffer.cursor(0), buffer, block: Vec::new() })
            .into_address())
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_addToBuffer(
    mut env: EnvUnowned,
    _: JObject,
    mut buffer: Handle,
    records: JByteArray,
    start: jint,
    length: jint,
) -> jint {
    guard(&mut env, |env| {
        let copy =
            |room: &mut [u8]| Ok(records.get_region(env, start, bytemuck::cast_slice_mut(room))?);
        Ok(native!(buffer, Buffer)?.buffer.add(length.try_into()?, copy)? as jint)
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_sortBuffer(
    mut env: EnvUnowned,
    _: JObject,
    mut buffer: Handle,
    mut order: Handle,
    progress: JObject,
) {
    guard(&mut env, |env| {
        let (order, progress) = (native!(order, Order)?, Object::new(env, &progress)?);
        let report =
            || Ok(progress.with(|env, task| call!(env, task, "progress" "()V").map(drop))?);
        native!(buffer, Buffer)?.buffer.sort(order, report)
    });
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_seekPartition(
    mut env: EnvUnowned,
    _: JObject,
    mut buffer: Handle,
    partition: jint,
) {
    guard(&mut env, |_| {
        let Sorting { buffer, cursor, .. } = native!(buffer, Buffer)?;
        *cursor = partition.try_into().map_or_else(|_| buffer.whole(), |it| buffer.cursor(it));
        Ok(())
    });
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_readBuffer(
    mut env: EnvUnowned,
    _: JObject,
    mut buffer: Handle,
    sink: JObject,
) {
    guard(&mut env, |env| {
        let Sorting { buffer, cursor, block } = native!(buffer, Buffer)?;
        let (frames, count) = buffer.read(cursor, block);
        Ok(deliver(env, &sink, &[frames], count)?)
    });
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_readBufferKeys(
    mut env: EnvUnowned,
    _: JObject,
    mut buffer: Handle,
    sink: JObject,
) {
    guard(&mut env, |env| {
        let Sorting { buffer, cursor, block } = native!(buffer, Buffer)?;
        let count = buffer.read_keys(cursor, block);
        Ok(deliver(env, &sink, &[block], count)?)
    });
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_reorderBuffer(
    mut env: EnvUnowned,
    _: JObject,
    mut buffer: Handle,
    partition: jint,
    ranks: JIntArray,
) {
    guard(&mut env, |env| {
        let mut places = vec![0; ranks.len(env)?];
        ranks.get_region(env, 0, &mut places)?;
        native!(buffer, Buffer)?.buffer.reorder(partition.try_into()?, &places);
        Ok(())
    });
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_clearBuffer(
    mut env: EnvUnowned,
    _: JObject,
    mut buffer: Handle,
) {
    guard(&mut env, |_| native!(buffer, Buffer).map(|sorting| sorting.buffer.clear()));
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_openMerge(
    mut env: EnvUnowned,
    _: JObject,
    plan: JByteArray,
    mut order: Handle,
    inputs: JObject,
) -> jlong {
    guard(&mut env, |env| {
        let plan = message(env, &plan)?;
        // The heap holds several copies of what this merge gives.
        let (order, largest) = (native!(order, Order)?.clone(), 4 << 20);
        Ok(Native::Merge(Merging::open(env, &plan, order, &inputs, largest)?).into_address())
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_readMerge(
    mut env: EnvUnowned,
    _: JObject,
    mut merge: Handle,
    sink: JObject,
) {
    guard(&mut env, |env| {
        let merging = native!(merge, Merge)?;
        let count = merging.merge.read(&mut merging.block)?;
        if count == 0 && merging.merge.state() == Next::TooLarge {
            merging.hand_back()?;
        }
        Ok(deliver(env, &sink, &[&merging.block], count)?)
    });
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_readNextKeys(
    mut env: EnvUnowned,
    _: JObject,
    mut merge: Handle,
    sink: JObject,
) -> jboolean {
    guard(&mut env, |env| {
        let Merging { merge, block, .. } = native!(merge, Merge)?;
        block.clear();
        let count =
            merge.next_keys().map(|key| Record { key, value: &[] }.write_frame(block)).count();
        deliver(env, &sink, &[block], count)?;
        Ok(merge.state() != Next::TooLarge)
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_stopMerge(
    mut env: EnvUnowned,
    _: JObject,
    mut merge: Handle,
) {
    guard(&mut env, |_| native!(merge, Merge)?.hand_back());
}
