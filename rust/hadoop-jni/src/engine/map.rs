//! The map loop: feeds each input record to the user's function, and deals with those that fail.

use super::context::Context;
use super::host::TASK_COUNTERS;
use super::output::Output;
use super::read::Lines;
use super::record::{Records, Sink};
use crate::{Error, Field, Result, panics};

const BAD_RECORD_LIMIT: &str = "rust.bad.records.limit";

/// The splits of a task, each opened once the one before it is done.
pub type Splits = Box<dyn Iterator<Item = Result<Input>>>;

/// The records of a split.
pub enum Input {
    /// Lines that the engine finds and counts itself.
    Lines(Lines),
    /// Serialized records.
    Records(Box<dyn Records>),
}

/// Runs a mapper that reads keys of type `K` and values of type `V`.
///
/// Each split has its own state and bad records, so it does not matter which of them share a task.
pub fn run<K: Field, V: Field, State, OutKey: Field, OutValue: Field>(
    mut splits: Splits,
    sink: Box<dyn Sink>,
    context: &Context,
    setup: fn(&Context) -> Result<State>,
    map: impl for<'a> Fn(
        &mut State,
        K::Borrowed<'a>,
        V::Borrowed<'a>,
        &mut Output<OutKey, OutValue>,
    ) -> Result<()>,
    cleanup: impl Fn(&mut State, &mut Output<OutKey, OutValue>) -> Result<()>,
) -> Result<()> {
    let limit = context.setting(BAD_RECORD_LIMIT)?.unwrap_or(0);
    let mut out = Output::new(sink, context, limit > 0);
    let outcome = splits.try_for_each(|input| {
        let (mut input, mut count, mut bad_records) = (input?, 0, BadRecords { limit, seen: 0 });
        let state = panics::catch(|| setup(context)).map_err(|error| error.during("in setup"))?;
        panics::catch_with(state, |state| {
            let (input, out) = (&mut input, &mut out);
            panics::catch(|| {
                map_all::<K, V, _, _, _>(&map, state, input, &mut count, out, &mut bad_records)
            })
            .map_err(|error| error.during(input.position(count, K::JAVA_CLASS, context)))?;
            out.clean_up(|out| cleanup(state, out))
        })
    });
    let outcome = outcome.and_then(|()| out.finish());
    // The fold table holds the user's values too.
    outcome.and(panics::catch_apart(|| drop(out)))
}

fn map_all<K: Field, V: Field, State, OutKey: Field, OutValue: Field>(
    map: &impl for<'a> Fn(
        &mut State,
        K::Borrowed<'a>,
        V::Borrowed<'a>,
        &mut Output<OutKey, OutValue>,
    ) -> Result<()>,
    state: &mut State,
    input: &mut Input,
    count: &mut u64,
    out: &mut Output<OutKey, OutValue>,
    bad_records: &mut BadRecords,
) -> Result<()> {
    let context = &out.context().clone();
    let lines_read = context.counter(TASK_COUNTERS, "MAP_INPUT_RECORDS")?;
    loop {
        let offset_bytes;
        let decoded = match input {
            Input::Lines(lines) => {
                if count.is_multiple_of(1024) && *count > 0 {
                    lines_read.add(1024);
                }
                let Some((offset, line)) = lines.next()? else {
                    lines_read.add((*count % 1024) as i64);
                    return Ok(());
                };
                offset_bytes = offset.to_be_bytes();
                K::decode(&offset_bytes).and_then(|key| Ok((key, V::decode_line(line)?)))
            }
            Input::Records(records) => {
                if !records.advance()? {
                    return Ok(());
                }
                let record = records.current();
                K::decode(record.key).and_then(|key| Ok((key, V::decode(record.value)?)))
            }
        };
        *count += 1;
        let outcome = decoded.and_then(|(key, value)| map(state, key, value, out));
        if let Err(error) = out.fuse().overrule(outcome) {
            bad_records.skip(error, out, &input.position(*count, K::JAVA_CLASS, context))?;
        }
        out.end_record()?;
        context.progress()?;
    }
}

impl Input {
    /// The splits of a task that has only this one.
    pub fn alone(self) -> Splits {
        Box::new(std::iter::once(Ok(self)))
    }

    #[cold]
    fn position(&self, count: u64, key_class: &str, context: &Context) -> String {
        let file = context.input_file();
        let file = file.as_deref().unwrap_or("the input");
        match self {
            Self::Lines(lines) => format!("at byte {} of {file}", lines.offset()),
            Self::Records(records) => {
                let key = i64::decode(records.current().key)
                    .ok()
                    .filter(|_| key_class == i64::JAVA_CLASS);
                let key = key.map(|key| format!(" (key {key})")).unwrap_or_default();
                format!("at record {count}{key} of this split of {file}")
            }
        }
    }
}

struct BadRecords {
    limit: u64,
    seen: u64,
}

impl BadRecords {
    /// Takes back a failed record's output and goes on, or fails the task.
    #[cold]
    fn skip<K: Field, V: Field>(
        &mut self,
        error: Error,
        out: &mut Output<K, V>,
        position: &str,
    ) -> Result<()> {
        if self.limit == 0 || out.is_broken() || error.host_failure().is_some() {
            return Err(error);
        }
        self.seen += 1;
        if self.seen > self.limit {
            return Err(
                error.during(format!("more than {} bad records ({BAD_RECORD_LIMIT})", self.limit))
            );
        }
        if !out.take_back_record() {
            return Err(error.during("a bad record emitted too much to be skipped"));
        }
        log::warn!("skipped a bad record {position}: {error}");
        out.context().count("Rust", "BAD_RECORDS", 1)
    }
}
