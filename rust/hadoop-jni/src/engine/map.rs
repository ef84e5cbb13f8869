//! The map loop: feeds each input record to the user's function, and deals with those that fail.

use super::host::{Classes, TASK_COUNTERS};
use super::read::Lines;
use super::record::{Records, Sink};
use crate::{Context, Error, Field, Mapper, Output, Result, Setup, Writable, panics};

const BAD_RECORD_LIMIT: &str = "rust.bad.records.limit";

pub enum Input {
    /// Lines that the engine finds and counts itself.
    Lines(Lines),
    /// Records that Hadoop has read and counted.
    Records(Box<dyn Records>),
}

/// A mapper with its types hidden.
pub trait MapSide {
    fn input_classes(&self) -> Classes;

    fn run(&self, input: Input, sink: Box<dyn Sink>, context: &Context) -> Result<()>;
}

pub struct Typed<M, Signature>(pub M, pub std::marker::PhantomData<Signature>);

impl<M: Mapper<Signature>, Signature> MapSide for Typed<M, Signature> {
    fn input_classes(&self) -> Classes {
        [M::InKey::JAVA_CLASS, M::InValue::JAVA_CLASS]
    }

    fn run(&self, mut input: Input, sink: Box<dyn Sink>, context: &Context) -> Result<()> {
        let mut bad_records =
            BadRecords { limit: context.setting(BAD_RECORD_LIMIT)?.unwrap_or(0), seen: 0 };
        let mut out = Output::new(sink, context, bad_records.limit > 0);
        let state =
            panics::catch(|| M::State::setup(context)).map_err(|error| error.during("in setup"))?;
        let outcome = panics::catch_with(state, |state| {
            let mut count = 0;
            panics::catch(|| {
                self.map_all(state, &mut input, &mut count, &mut out, &mut bad_records)
            })
            .map_err(|error| error.during(input.position(count, M::InKey::JAVA_CLASS, context)))?;
            out.finish_with(|out| self.0.cleanup(state, out))
        });
        // The fold table holds the user's values too.
        outcome.and(panics::catch_apart(|| drop(out)))
    }
}

impl<M: Mapper<Signature>, Signature> Typed<M, Signature> {
    fn map_all(
        &self,
        state: &mut M::State,
        input: &mut Input,
        count: &mut u64,
        out: &mut Output<M::OutKey, M::OutValue>,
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
                    M::InKey::decode(&offset_bytes)
                        .and_then(|key| Ok((key, M::InValue::decode_line(line)?)))
                }
                Input::Records(records) => {
                    if !records.advance()? {
                        return Ok(());
                    }
                    let record = records.current();
                    M::InKey::decode(record.key)
                        .and_then(|key| Ok((key, M::InValue::decode(record.value)?)))
                }
            };
            *count += 1;
            let outcome = decoded.and_then(|(key, value)| self.0.map(state, key, value, out));
            if let Err(error) = out.fuse().overrule(outcome) {
                bad_records.skip(
                    error,
                    out,
                    &input.position(*count, M::InKey::JAVA_CLASS, context),
                )?;
            }
            out.end_record()?;
            context.progress()?;
        }
    }
}

impl Input {
    #[cold]
    fn position(&self, count: u64, key_class: &str, context: &Context) -> String {
        let file = context.input_file();
        let file = file.as_deref().unwrap_or("the input");
        match self {
            Self::Lines(lines) => format!("at byte {} of {file}", lines.offset()),
            Self::Records(records) => {
                let key =
                    i64::decode(records.current().key).ok().filter(|_| key_class == i64::CLASS);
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
