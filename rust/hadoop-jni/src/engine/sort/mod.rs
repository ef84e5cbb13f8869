//! Partitions, sorts, spills and merges a map task's output.

mod buffer;
mod merge;
mod partition;
mod runs;

use std::sync::{Arc, Mutex};

use buffer::Buffer;
pub use partition::{Partitioner, Partitioning};
pub use runs::{Purpose, Run, Runs, Storage};

use super::record::{BLOCK_BYTES, Record, Records};
use crate::Result;
use crate::data::class::Class;

pub struct Settings {
    pub class: Class,
    pub partitions: u32,
    pub budget: usize,
    pub fan_in: usize,
    /// With a Java combiner: the number of spills from which it runs again in the last merge.
    pub combine_spills: Option<usize>,
}

/// A mapper's sink feeds the sorter and its owner finishes it, one after the other.
pub type SharedSorter = Arc<Mutex<Sorter>>;

pub struct Sorter {
    buffer: Buffer,
    runs: Runs,
    spills: Vec<Run>,
    budget: usize,
    combine_spills: Option<usize>,
}

impl Sorter {
    pub fn shared(settings: Settings, storage: Box<dyn Storage>) -> Result<SharedSorter> {
        let Settings { class, partitions, budget, fan_in, combine_spills } = settings;
        let buffer_bytes = (fan_in * BLOCK_BYTES).min(budget / 8);
        let runs = Runs { storage, class, partitions, fan_in, buffer_bytes };
        let budget = budget - buffer_bytes;
        Ok(Arc::new(Mutex::new(Self {
            buffer: Buffer::new(class, budget)?,
            runs,
            spills: Vec::new(),
            budget,
            combine_spills,
        })))
    }

    /// Gives up half of the budget, for a fold table, and returns its size. Call it before adding records.
    pub fn share_budget(&mut self) -> Result<usize> {
        self.budget /= 2;
        self.buffer = Buffer::new(self.runs.class, self.budget)?;
        Ok(self.budget)
    }

    #[inline(always)]
    pub fn add(&mut self, partition: u32, record: Record) -> Result<()> {
        if self.buffer.push(partition, record) {
            Ok(())
        } else {
            self.spill_and_add(partition, record)
        }
    }

    #[cold]
    fn spill_and_add(&mut self, partition: u32, record: Record) -> Result<()> {
        self.spill()?;
        if !self.buffer.push(partition, record) {
            let size = (record.key.len() + record.value.len()) as u64;
            let alone = |segment| Ok(Single { record, is_next: segment == partition });
            self.spills.push(self.runs.write(Purpose::Spill, size, false, alone)?);
        }
        Ok(())
    }

    fn spill(&mut self) -> Result<()> {
        if !self.buffer.is_empty() {
            let run = self.write_buffer(Purpose::Spill)?;
            self.spills.push(run);
        }
        Ok(())
    }

    fn write_buffer(&mut self, purpose: Purpose) -> Result<Run> {
        self.buffer.sort(|| self.runs.storage.progress())?;
        let (size, combine) = (self.buffer.record_bytes() as u64, self.combine_spills.is_some());
        let run = self
            .runs
            .write(purpose, size, combine, |partition| Ok(self.buffer.partition(partition)))?;
        self.buffer.clear();
        Ok(run)
    }

    /// Writes the task's output.
    pub fn finish(&mut self) -> Result<Run> {
        if self.spills.is_empty() {
            return self.write_buffer(Purpose::Output);
        }
        let combine = self.combine_spills.is_some_and(|least| self.spills.len() + 1 >= least);
        if self.combine_spills.is_some() && !combine {
            // Only a spill would combine these records.
            self.spill()?;
        }
        self.buffer.sort(|| self.runs.storage.progress())?;
        let spills = self.runs.merge_down(self.runs.sized(&self.spills)?)?;
        let size = runs::total(&spills) + self.buffer.record_bytes() as u64;
        let merged = |partition| {
            self.runs.merge(&spills, partition, Some(Box::new(self.buffer.partition(partition))))
        };
        let output = self.runs.write(Purpose::Output, size, combine, merged)?;
        self.runs.remove(&spills).map(|()| output)
    }
}

/// A record that is larger than the buffer, and so a run of its own.
struct Single<'a> {
    record: Record<'a>,
    is_next: bool,
}

impl Records for Single<'_> {
    fn advance(&mut self) -> Result<bool> {
        Ok(std::mem::take(&mut self.is_next))
    }

    fn current(&self) -> Record<'_> {
        self.record
    }
}

#[cfg(test)]
mod tests;
