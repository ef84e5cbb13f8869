//! Runs a whole job in memory.

use std::io::Cursor;
use std::path::Path;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::host::{Recorded, TestHost};
use super::storage::MemoryStorage;
use crate::api::context::lock;
use crate::data::class::Class;
use crate::engine::group::{Groups, Tally};
use crate::engine::host::{Classes, Host, TASK_COUNTERS};
use crate::engine::map::Input;
use crate::engine::plan::Plan;
use crate::engine::read::{Frames, Lines};
use crate::engine::record::{BLOCK_BYTES, Batch, Records};
use crate::engine::sort::{Partitioning, Settings, Sorter, Storage};
use crate::engine::write::{Layout, LineLayout};
use crate::{Context, Exports, Field, Ignored, Owned, Result, Writable};

/// Prepares a run of the job `name`.
pub fn job(exports: Exports, name: &str) -> Result<JobTest> {
    let plan = exports.into_job(name)?;
    let (settings, input) =
        (plan.settings.clone(), plan.inputs.first().map_or("", |first| first.0));
    let test = JobTest { plan, host: TestHost::default(), input: input.into(), splits: Vec::new() };
    Ok(settings.into_iter().fold(test, |test, (name, value)| test.setting(name, value)))
}

/// A job with its settings and input. Each piece of input is one map task.
#[must_use]
pub struct JobTest {
    plan: Plan,
    host: TestHost,
    input: String,
    splits: Vec<(String, Result<(Classes, Input)>)>,
}

impl JobTest {
    /// Sets a Hadoop setting. The harness itself follows `mapreduce.job.reduces` and `mapreduce.task.io.sort.mb`.
    pub fn setting(self, name: &str, value: impl ToString) -> Self {
        lock(&self.host.0).settings.insert(name.into(), value.to_string());
        self
    }

    /// Puts a local file in the distributed cache, under `name`.
    pub fn side_file(self, name: &str, path: impl AsRef<Path>) -> Self {
        let encode = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
        let (link, copy) = (encode(name), encode(&path.as_ref().to_string_lossy()));
        for (list, entry) in
            [("files", format!("#{link}")), ("local.files", format!("file:{copy}"))]
        {
            let mut recorded = lock(&self.host.0);
            recorded
                .settings
                .entry(format!("mapreduce.job.cache.{list}"))
                .or_default()
                .extend([&entry, ","]);
        }
        self
    }

    /// In a job with several inputs, names the one that the next lines or records belong to.
    pub fn input(mut self, name: &str) -> Self {
        self.input = name.into();
        self
    }

    /// Adds the contents of a text file.
    pub fn lines(mut self, text: impl AsRef<[u8]>) -> Self {
        let lines = Lines::new(Box::new(Cursor::new(text.as_ref().to_vec())), 0, u64::MAX);
        self.splits.push((
            self.input.clone(),
            lines.map(|lines| ([i64::CLASS, String::CLASS], Input::Lines(lines))),
        ));
        self
    }

    /// Adds records, as a SequenceFile would hold them.
    pub fn records<K: Field, V: Field>(
        mut self,
        records: impl IntoIterator<Item = (K, V)>,
    ) -> Self {
        let (mut batch, mut written) = (Batch::default(), Written::default());
        let encoded = records.into_iter().try_for_each(|(key, value)| batch.push(&key, &value));
        batch.records().for_each(|record| record.write_frame(&mut written.frames));
        let split = ([K::JAVA_CLASS, V::JAVA_CLASS], Input::Records(Box::new(written.read())));
        self.splits.push((self.input.clone(), encoded.map(|()| split)));
        self
    }

    /// Maps, sorts and reduces. The output of several reducers follows in their order.
    pub fn run(self) -> Result<Outcome> {
        let Self { plan, host, splits, .. } = self;
        let context = Context::new(host.clone());
        let reducers = context.setting("mapreduce.job.reduces")?.unwrap_or(1);
        let budget = context.setting("mapreduce.task.io.sort.mb")?.unwrap_or(100usize) << 20;
        let storage = MemoryStorage::default();
        let sorter = match reducers {
            0 => None,
            partitions => {
                let class = Class::named(plan.shuffle_classes[0])
                    .map_err(|error| error.during("only Java can sort these keys"))?;
                Some(Sorter::shared(
                    Settings { class, partitions, budget, fan_in: 10, combine_spills: None },
                    Box::new(storage.clone()),
                )?)
            }
        };
        let fold_budget = sorter.as_ref().map(|sorter| lock(sorter).share_budget()).transpose()?;
        for (name, split) in splits {
            let (classes, input) = split?;
            expect_classes(classes, plan.mapper(&name)?.input_classes())?;
            let sink = match &sorter {
                Some(sorter) => {
                    Box::new(Partitioning::new(sorter.clone(), plan.partitioner.clone(), &context)?)
                }
                None => host.named_output("", plan.shuffle_classes)?,
            };
            context.set_input_file(if name.is_empty() { "input" } else { &name });
            plan.map(&name, input, sink, fold_budget, &context)?;
        }
        if let Some(sorter) = sorter {
            let shuffled = lock(&sorter).finish()?;
            for partition in 0..reducers {
                let counter = |name| context.counter(TASK_COUNTERS, name).map(Some);
                let tally = Tally {
                    groups: counter("REDUCE_INPUT_GROUPS")?,
                    records: counter("REDUCE_INPUT_RECORDS")?,
                };
                let records =
                    Box::new(Frames::new(storage.open(shuffled, partition)?, BLOCK_BYTES));
                let sink = host.named_output("", plan.final_reducer().output_classes())?;
                plan.reduce(Groups::new(records, plan.grouping, tally, &context), sink, &context)?;
            }
        }
        let mut recorded = std::mem::take(&mut *lock(&host.0));
        Ok(Outcome { main: recorded.outputs.remove("").unwrap_or_default(), recorded })
    }
}

fn expect_classes(given: Classes, wanted: Classes) -> Result<()> {
    let fits = given
        .iter()
        .zip(wanted)
        .all(|(&given, wanted)| wanted == given || wanted == Ignored::JAVA_CLASS);
    if fits { Ok(()) } else { Err(format!("the records are {given:?}, not {wanted:?}").into()) }
}

/// What a job produced. It dereferences to the main output.
pub struct Outcome {
    main: Written,
    recorded: Recorded,
}

impl Outcome {
    /// The value of a counter, or 0 if the job never used it.
    pub fn counter(&self, group: &str, name: &str) -> i64 {
        self.recorded.counter(group, name)
    }

    /// The records of a named output, if the job wrote any.
    pub fn named(&self, name: &str) -> Option<&Written> {
        self.recorded.outputs.get(name)
    }
}

impl std::ops::Deref for Outcome {
    type Target = Written;

    fn deref(&self) -> &Written {
        &self.main
    }
}

impl std::fmt::Debug for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Outcome")
            .field("text", &self.text())
            .field("counters", &self.recorded.counters)
            .finish()
    }
}

/// The records of one output.
#[derive(Default)]
pub struct Written {
    /// `None` while there are no records.
    pub(super) classes: Option<Classes>,
    pub(super) frames: Vec<u8>,
}

impl Written {
    /// The records, as owned types such as `String` or `i64`.
    pub fn records<K: Owned, V: Owned>(&self) -> Result<Vec<(K, V)>> {
        self.classes
            .map_or(Ok(()), |classes| expect_classes(classes, [K::JAVA_CLASS, V::JAVA_CLASS]))?;
        let (mut frames, mut records) = (self.read(), Vec::new());
        while frames.advance()? {
            records.push((K::decode(frames.current().key)?, V::decode(frames.current().value)?));
        }
        Ok(records)
    }

    /// The lines that `TextOutputFormat` would write. Fails for floats, which only Java can print.
    pub fn text(&self) -> Result<String> {
        let Some(classes) = self.classes else { return Ok(String::new()) };
        let (layout, mut frames, mut text) =
            (LineLayout::new(classes, "\t")?, self.read(), Vec::new());
        while frames.advance()? {
            layout.append(frames.current(), &mut text)?;
        }
        Ok(String::from_utf8(text)?)
    }

    fn read(&self) -> Frames {
        Frames::new(
            Box::new(Cursor::new([&self.frames[..], &Frames::END_MARKER].concat())),
            BLOCK_BYTES,
        )
    }
}
