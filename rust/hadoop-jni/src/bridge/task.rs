//! The native methods of `RustMapper` and `RustReducer`. Each runs a whole task.

use jni::objects::{JClass, JObject, JString};
use jni::sys::{jboolean, jlong};
use jni::{Env, EnvUnowned};

use super::guard::guard;
use super::handle::{Handle, native};
use super::host::context;
use super::java::{Object, Stream, deliverer, optional_string};
use super::library::exports;
use crate::api::context::lock;
use crate::data::class::Class;
use crate::engine::group::{Grouping, Groups, Tally};
use crate::engine::host::{Classes, TASK_COUNTERS};
use crate::engine::map::Input;
use crate::engine::read::{Frames, Lines, refuse_utf16};
use crate::engine::record::{BLOCK_BYTES, Batch, Record, Records, Sink};
use crate::engine::sort::Partitioning;
use crate::engine::write::{Blocks, FrameLayout, LineLayout};
use crate::{Context, Field, Result, Text};

/// `input` is the text of a split from `start` to `end`, or frames if `start` is negative. Output
/// goes to `sorter` if there is one, else to `output`: as lines if there is a `separator`.
#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_map(
    mut env: EnvUnowned,
    _: JClass,
    job: JString,
    input_name: JString,
    host: JObject,
    file: JString,
    input: JObject,
    start: jlong,
    end: jlong,
    fold_budget: jlong,
    mut sorter: Handle,
    uses_own_partitioner: jboolean,
    output: JObject,
    separator: JString,
) {
    guard(&mut env, |env| {
        let plan = exports()?.into_job(&job.try_to_string(env)?)?;
        let context = context(env, &host)?;
        if let Some(file) = optional_string(env, &file)? {
            context.set_input_file(&file);
        }
        let stream = Stream::boxed(env, &input)?;
        let input = match u64::try_from(start) {
            Ok(start) => Input::Lines(Lines::new(stream, start, end.try_into()?)?),
            Err(_) => Input::Records(Box::new(MapRecords {
                frames: Frames::new(stream, BLOCK_BYTES),
                context: context.clone(),
            })),
        };
        let mut fold_budget = usize::try_from(fold_budget).ok().filter(|_| plan.fold.is_some());
        let input_name = input_name.try_to_string(env)?;
        let Ok(sorter) = native!(sorter, Sorter) else {
            return plan.map(
                &input_name,
                input,
                sink(env, &output, &separator, plan.shuffle_classes)?,
                fold_budget,
                &context,
            );
        };
        fold_budget = fold_budget.map(|_| lock(sorter).share_budget()).transpose()?;
        let partitioner = plan.partitioner.clone().filter(|_| uses_own_partitioner);
        let has_own_values = Class::named(plan.shuffle_classes[1]).is_err();
        let sink = Sampling {
            inspector: has_own_values
                .then(|| sink(env, &output, &separator, plan.shuffle_classes))
                .transpose()?,
            next: Partitioning::new(sorter.clone(), partitioner, &context)?,
        };
        plan.map(&input_name, input, Box::new(sink), fold_budget, &context)
    });
}

/// The input is `cursor` if there is one, else the frames of `input`.
#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_reduce(
    mut env: EnvUnowned,
    _: JClass,
    job: JString,
    is_combiner: jboolean,
    host: JObject,
    mut cursor: Handle,
    input: JObject,
    groups_are_marked: jboolean,
    output: JObject,
    separator: JString,
) {
    guard(&mut env, |env| {
        let plan = exports()?.into_job(&job.try_to_string(env)?)?;
        let context = context(env, &host)?;
        let counter =
            |name, is_ours: bool| is_ours.then(|| context.counter(TASK_COUNTERS, name)).transpose();
        let tally = Tally {
            groups: counter("REDUCE_INPUT_GROUPS", !groups_are_marked && !is_combiner)?,
            records: counter("REDUCE_INPUT_RECORDS", input.is_null())?,
        };
        let records = match input.is_null() {
            true => native!(cursor, Cursor)?.take_records()?,
            false => Box::new(Frames::new(Stream::boxed(env, &input)?, BLOCK_BYTES)),
        };
        if is_combiner {
            // A fold merges equal keys only, whatever the reducer groups by.
            let groups = Groups::new(records, Grouping::Key, tally, &context);
            return plan.combine(
                groups,
                sink(env, &output, &separator, plan.shuffle_classes)?,
                &context,
            );
        }
        let groups = Groups::new(
            records,
            if groups_are_marked { Grouping::Marked } else { plan.grouping },
            tally,
            &context,
        );
        plan.reduce(
            groups,
            sink(env, &output, &separator, plan.final_reducer().output_classes())?,
            &context,
        )
    });
}

fn sink(
    env: &Env,
    output: &JObject,
    separator: &JString,
    classes: Classes,
) -> Result<Box<dyn Sink>> {
    let deliver = deliverer(Object::new(env, output)?);
    Ok(match optional_string(env, separator)? {
        Some(separator) => Box::new(Blocks::new(LineLayout::new(classes, &separator)?, deliver)),
        None => Box::new(Blocks::new(FrameLayout, deliver)),
    })
}

/// Shows Java the first batch on its way to the sorter. A Java reducer would not notice that Rust
/// writes more for a user's Writable than the class reads.
struct Sampling {
    inspector: Option<Box<dyn Sink>>,
    next: Partitioning,
}

impl Sink for Sampling {
    fn write(&mut self, batch: &Batch) -> Result<()> {
        if let Some(mut inspector) = self.inspector.take() {
            inspector.write(batch)?;
            inspector.finish()?;
        }
        self.next.write(batch)
    }

    fn finish(&mut self) -> Result<()> {
        self.next.finish()
    }
}

/// The frames of `org.jni.read.MapInput`, where a byte in front of the key tells records from notices.
struct MapRecords {
    frames: Frames,
    context: Context,
}

impl MapRecords {
    const FIRST_LINE: u8 = 1;
    const NEXT_FILE: u8 = 2;
}

impl Records for MapRecords {
    fn advance(&mut self) -> Result<bool> {
        while self.frames.advance()? {
            let Record { key, value } = self.frames.current();
            match key[0] {
                Self::FIRST_LINE => refuse_utf16(<&Text>::decode(value)?)?,
                Self::NEXT_FILE => self.context.set_input_file(<&str>::decode(value)?),
                _ => return Ok(true),
            }
        }
        Ok(false)
    }

    fn current(&self) -> Record<'_> {
        let record = self.frames.current();
        Record { key: record.key.get(1..).unwrap_or_default(), ..record }
    }
}
