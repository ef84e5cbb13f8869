//! Joins the stages of one task, and runs them. JNI, Pipes and the test harness all come here.

use super::context::Context;
use super::group::{Grouping, Groups, Tally};
use super::host::TASK_COUNTERS;
use super::map::Splits;
use super::record::{RecordType, Records, Sink};
use super::sort::{Partitioner, Partitioning};
use super::steps::{ReduceStep, Steps};
use super::write::{BlockWriter, Deliver, FrameLayout, LineLayout};
use crate::Result;

/// What a task runs, and on which records.
pub enum Source {
    /// The mapper of a named input. With `table_bytes`, the job's fold follows it.
    Map { name: String, splits: Splits, table_bytes: Option<usize> },
    /// The fold, as the combiner of a Java mapper.
    Combine(Box<dyn Records>),
    /// The reducer. It adds to Hadoop's counters of groups and records only where Hadoop does not.
    Reduce {
        records: Box<dyn Records>,
        grouping: Grouping,
        counts_groups: bool,
        counts_records: bool,
    },
}

/// Where a task's records go.
pub enum Target {
    /// To the sort buffer, each behind its partition.
    Sort {
        reducers: usize,
        uses_own_partitioner: bool,
        deliver: Deliver,
    },
    Lines {
        separator: String,
        deliver: Deliver,
    },
    Frames(Deliver),
    /// To a transport that lays them out itself.
    Sink(Box<dyn Sink>),
}

pub fn run(job: &Steps, source: Source, target: Target, context: &Context) -> Result<()> {
    context.fall_back_on(&job.settings);
    run_stages(job, source, target, context)
        .and_then(|()| context.report())
        .map_err(|error| error.during(format_args!("Rust job {}", job.name)))
}

fn run_stages(job: &Steps, source: Source, target: Target, context: &Context) -> Result<()> {
    let counter =
        |name, is_ours: bool| is_ours.then(|| context.counter(TASK_COUNTERS, name)).transpose();
    let sink = |records| target.into_sink(job, records, context);
    let (reducer, groups): (&ReduceStep, _) = match source {
        Source::Map { name, splits, table_bytes } => {
            let mut sink = sink(job.shuffles())?;
            if let Some((fold, bytes)) = job.fold.as_ref().zip(table_bytes) {
                sink = (fold.as_table)(bytes, sink, context)?;
            }
            return (job.mapper(&name)?.run)(splits, sink, context);
        }
        Source::Combine(records) => {
            let fold = job.fold.as_ref().ok_or("only a fold can be a combiner")?;
            let tally = Tally { groups: None, records: None };
            // A fold merges equal keys only, whatever the reducer groups by.
            (&fold.as_reducer, Groups::new(records, Grouping::Key, tally, context))
        }
        Source::Reduce { records, grouping, counts_groups, counts_records } => {
            let tally = Tally {
                groups: counter("REDUCE_INPUT_GROUPS", counts_groups)?,
                records: counter("REDUCE_INPUT_RECORDS", counts_records)?,
            };
            (job.final_reducer(), Groups::new(records, grouping, tally, context))
        }
    };
    (reducer.run)(groups, sink(reducer.writes)?, context)
}

impl Target {
    fn into_sink(
        self,
        job: &Steps,
        records: RecordType,
        context: &Context,
    ) -> Result<Box<dyn Sink>> {
        Ok(match self {
            Self::Sort { reducers, uses_own_partitioner, deliver } => {
                let partitioner = match reducers {
                    1 => Partitioner::new(|_, _| Ok(0)),
                    _ => job.pick_partitioner(uses_own_partitioner)?,
                };
                Box::new(Partitioning::new(partitioner, reducers, deliver, context)?)
            }
            Self::Lines { separator, deliver } => {
                Box::new(BlockWriter::new(LineLayout::new(records.classes, &separator)?, deliver))
            }
            Self::Frames(deliver) => Box::new(BlockWriter::new(FrameLayout, deliver)),
            Self::Sink(sink) => sink,
        })
    }
}
