//! Runs the map or reduce task that the parent asks for.

use std::sync::Arc;

use super::checks::Run;
use super::coding::Coding;
use super::downlink::{Downlink, Task};
use super::host::PipesHost;
use super::input::Items;
use super::settings::Settings;
use super::split::{FileSplit, input_name};
use super::uplink::Uplink;
use crate::data::class::Class;
use crate::engine::group::{Grouping, Groups, Tally};
use crate::engine::host::TASK_COUNTERS;
use crate::engine::map::Input;
use crate::engine::plan::Plan;
use crate::engine::record::Sink;
use crate::engine::sort::Partitioner;
use crate::engine::write::{Blocks, FrameLayout};
use crate::{Context, Field, Ignored, Result, logging};

const NO_JAVA_READER: &str = "it cannot read files itself; add -D \
    mapreduce.pipes.isjavarecordreader=true (or its old name, hadoop.pipes.java.recordreader)";

const OUTPUT_WITHOUT_INPUT: &str =
    "Hadoop Pipes would discard what this reducer emits, as its task has no input";

/// A task that has passed every check.
enum Ready {
    Map { name: &'static str, input: Input, sink: Box<dyn Sink>, fold_budget: Option<usize> },
    Reduce { groups: Groups, sink: Box<dyn Sink> },
}

pub fn run(plan: &Plan, settings: Settings, mut downlink: Downlink, uplink: &Uplink) -> Result<()> {
    let task = downlink.task()?;
    let is_empty_reduce = matches!(task, Task::Reduce) && downlink.is_at_close()?;
    let settings = Arc::new(settings);
    let host = PipesHost::new(settings.clone(), uplink, !is_empty_reduce);
    let context = &Context::new(host.clone());
    logging::start(context)?;

    let child = Child { run: Run { plan, settings: &settings }, context, uplink };
    let ready = match task {
        Task::Map { java_reads: false, .. } => Err(NO_JAVA_READER.into()),
        Task::Map { split, reducers, .. } => child.prepare_map(downlink, &split, reducers),
        Task::Reduce => child.prepare_reduce(downlink, is_empty_reduce),
    };
    match ready.map_err(|error| error.during(format_args!("Rust job {}", plan.name)))? {
        Ready::Map { name, input, sink, fold_budget } => {
            plan.map(name, input, sink, fold_budget, context)?;
        }
        Ready::Reduce { groups, sink } => plan.reduce(groups, sink, context)?,
    }
    host.finish()
}

struct Child<'a> {
    run: Run<'a>,
    context: &'a Context,
    uplink: &'a Uplink,
}

impl Child<'_> {
    fn prepare_map(&self, downlink: Downlink, split: &[u8], reducers: usize) -> Result<Ready> {
        let Self { run, uplink, .. } = self;
        run.check()?;
        let (name, input) = self.map_input(downlink, FileSplit::parse(split))?;
        if reducers == 0 {
            let sink = uplink.sink(run.output_codings(run.plan.shuffle_classes)?, None);
            return Ok(Ready::Map { name, input, sink, fold_budget: None });
        }
        let java_partitioner = run.java_partitioner()?;
        let by_hash = Class::named(run.plan.shuffle_classes[0]).ok().map(Partitioner::by_hash);
        let partitioner =
            run.plan.partitioner.clone().or(by_hash).filter(|_| java_partitioner.is_none());
        let sink = uplink.sink(run.map_output_codings()?, partitioner.zip(Some(reducers)));
        let folds = java_partitioner.is_none_or(|java| !java.may_read_values);
        let budget = run.settings.fold_budget(std::env::var_os("CONTAINER_ID").is_some())?;
        Ok(Ready::Map { name, input, sink, fold_budget: folds.then_some(budget) })
    }

    fn map_input(
        &self,
        mut downlink: Downlink,
        split: Option<FileSplit>,
    ) -> Result<(&'static str, Input)> {
        let Self { run, context, .. } = self;
        let file = split.as_ref().map(|split| split.file);
        file.inspect(|file| context.set_input_file(file));
        let name = input_name(run.plan, file, run.settings)?;
        let (given, wanted) = (downlink.input_types()?, run.plan.mapper(name)?.input_classes());
        if given.iter().zip(wanted).any(|(given, own)| own != given && own != Ignored::JAVA_CLASS) {
            return Err(format!("it reads {wanted:?}, but the input format gives {given:?}").into());
        }
        let codings = given.each_ref().map(|class| Coding::plain(class));
        let starts_text = split.is_some_and(|split| split.start == 0) && run.reads_text_files()?;
        Ok((name, Input::Records(Box::new(Items::of_map(downlink, codings, starts_text)))))
    }

    fn prepare_reduce(&self, downlink: Downlink, is_empty: bool) -> Result<Ready> {
        let Self { run, context, uplink } = self;
        run.check()?;
        let grouping = if run.has_java_grouping()? { Grouping::Key } else { run.plan.grouping };
        // Hadoop counts each key as a group. Where a group spans keys, Rust's count replaces that.
        let groups = matches!(grouping, Grouping::Part(_))
            .then(|| context.counter(TASK_COUNTERS, "REDUCE_INPUT_GROUPS"))
            .transpose()?;
        let items = Items::of_reduce(downlink, run.shuffle_codings()?, groups.clone());
        let codings = run.output_codings(run.plan.final_reducer().output_classes())?;
        let refuse = |_: &[u8], _| Err(OUTPUT_WITHOUT_INPUT.into());
        Ok(Ready::Reduce {
            groups: Groups::new(
                Box::new(items),
                grouping,
                Tally { groups, records: None },
                context,
            ),
            sink: match is_empty {
                true => Box::new(Blocks::new(FrameLayout, refuse)),
                false => uplink.sink(codings, None),
            },
        })
    }
}
