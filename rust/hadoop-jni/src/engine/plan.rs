//! A job with its types hidden: what a transport runs.

use super::group::{Grouping, Groups};
use super::host::Classes;
use super::map::{Input, MapSide};
use super::record::Sink;
use super::reduce::ReduceSide;
use super::sort::Partitioner;
use crate::{Context, Result};

type MakeTable = dyn Fn(usize, Box<dyn Sink>, &Context) -> Result<Box<dyn Sink>>;

pub struct Fold {
    /// Puts a table with the given budget in front of a sink.
    pub as_table: Box<MakeTable>,
    pub as_reducer: Box<dyn ReduceSide>,
}

pub struct Plan {
    pub name: &'static str,
    /// A plain job has one input, whose name is empty.
    pub inputs: Vec<(&'static str, Box<dyn MapSide>)>,
    pub shuffle_classes: Classes,
    pub fold: Option<Fold>,
    pub partitioner: Option<Partitioner>,
    pub grouping: Grouping,
    pub reducer: Option<Box<dyn ReduceSide>>,
    identity: Box<dyn ReduceSide>,
    pub settings: Vec<(&'static str, String)>,
}

impl Plan {
    pub fn new(shuffle_classes: Classes, identity: Box<dyn ReduceSide>) -> Self {
        let (inputs, settings) = (Vec::new(), Vec::new());
        Self {
            name: "",
            inputs,
            shuffle_classes,
            fold: None,
            partitioner: None,
            grouping: Grouping::Key,
            reducer: None,
            identity,
            settings,
        }
    }

    pub fn mapper(&self, input: &str) -> Result<&dyn MapSide> {
        let found = self.inputs.iter().find(|known| known.0 == input).map(|known| &*known.1);
        let names = || Vec::from_iter(self.inputs.iter().map(|known| known.0));
        Ok(found.ok_or_else(|| {
            format!("job {} has no input {input:?}, only {:?}", self.name, names())
        })?)
    }

    /// The reducer, else the fold, else one that changes nothing.
    pub fn final_reducer(&self) -> &dyn ReduceSide {
        &**self
            .reducer
            .as_ref()
            .or(self.fold.as_ref().map(|fold| &fold.as_reducer))
            .unwrap_or(&self.identity)
    }

    /// Runs a map task. It folds if the job has a fold and there is a budget for it.
    pub fn map(
        &self,
        input_name: &str,
        input: Input,
        sink: Box<dyn Sink>,
        fold_budget: Option<usize>,
        context: &Context,
    ) -> Result<()> {
        self.run(context, || {
            let sink = match self.fold.as_ref().zip(fold_budget) {
                Some((fold, budget)) => (fold.as_table)(budget, sink, context)?,
                None => sink,
            };
            self.mapper(input_name)?.run(input, sink, context)
        })
    }

    /// Runs a reduce task.
    pub fn reduce(&self, groups: Groups, sink: Box<dyn Sink>, context: &Context) -> Result<()> {
        self.run(context, || self.final_reducer().run(groups, sink, context))
    }

    /// Runs the fold as the combiner of a Java mapper.
    pub fn combine(&self, groups: Groups, sink: Box<dyn Sink>, context: &Context) -> Result<()> {
        self.run(context, || {
            self.fold
                .as_ref()
                .ok_or("only a fold can be a combiner")?
                .as_reducer
                .run(groups, sink, context)
        })
    }

    fn run(&self, context: &Context, task: impl FnOnce() -> Result<()>) -> Result<()> {
        task()
            .and_then(|()| context.report())
            .map_err(|error| error.during(format_args!("Rust job {}", self.name)))
    }
}
