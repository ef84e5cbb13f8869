//! Sorted runs in storage, and the passes that merge them. Map and reduce tasks share this code.

use std::io::Read;

use super::merge::Merge;
use crate::Result;
use crate::data::class::Class;
use crate::engine::read::Frames;
use crate::engine::record::{BLOCK_BYTES, Records};

/// A file with one sorted segment for each partition.
pub type Run = i32;

/// Why a run is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To empty the sort buffer.
    Spill,
    /// To have fewer runs.
    Merge,
    /// As the map task's result.
    Output,
}

/// Keeps runs. Hadoop's side of it owns the paths, checksums, codec, encryption and Java combiner.
pub trait Storage: Send {
    /// Starts a run of about `size` bytes. It is complete once each partition has its segment.
    fn create(&self, purpose: Purpose, size: u64) -> Result<Run>;

    fn write_segment(&self, run: Run, records: &mut dyn Records, combine: bool) -> Result<()>;

    /// The frames of a segment, end marker included.
    fn open(&self, run: Run, partition: u32) -> Result<Box<dyn Read + Send>>;

    /// The bytes that [`open`](Self::open) gives for all partitions together.
    fn size(&self, run: Run) -> Result<u64>;

    /// Deletes a run. Segments that are open stay readable.
    fn remove(&self, run: Run) -> Result<()>;

    fn progress(&self) -> Result<()>;
}

pub struct Runs {
    pub storage: Box<dyn Storage>,
    pub class: Class,
    pub partitions: u32,
    /// How many files are merged at once.
    pub fan_in: usize,
    /// The memory for the read buffers of one merge.
    pub buffer_bytes: usize,
}

/// A run and its size.
pub type SizedRun = (Run, u64);

impl Runs {
    pub fn sized(&self, runs: &[Run]) -> Result<Vec<SizedRun>> {
        runs.iter().map(|&run| Ok((run, self.storage.size(run)?))).collect()
    }

    /// Writes a new run from the records that `segment` gives for each partition.
    pub fn write<R: Records>(
        &self,
        purpose: Purpose,
        size: u64,
        combine: bool,
        segment: impl Fn(u32) -> Result<R>,
    ) -> Result<Run> {
        let run = self.storage.create(purpose, size)?;
        for partition in 0..self.partitions {
            self.storage.write_segment(run, &mut segment(partition)?, combine)?;
        }
        Ok(run)
    }

    /// Merges the smallest runs until the rest can be merged at once.
    pub fn merge_down(&self, mut runs: Vec<SizedRun>) -> Result<Vec<SizedRun>> {
        let fan_in = self.fan_in.max(2);
        while runs.len() > fan_in {
            runs.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
            // A short first pass lets every later pass be full.
            let smallest = runs.split_off(runs.len() - 2 - (runs.len() - 2) % (fan_in - 1));
            let merged = self.write(Purpose::Merge, total(&smallest), false, |partition| {
                self.merge(&smallest, partition, None)
            })?;
            self.remove(&smallest)?;
            runs.push((merged, total(&smallest)));
        }
        Ok(runs)
    }

    /// Merges one partition of `runs` with the records that are still in memory.
    pub fn merge<'a>(
        &self,
        runs: &[SizedRun],
        partition: u32,
        unspilled: Option<Box<dyn Records + Send + 'a>>,
    ) -> Result<Merge<'a>> {
        let share = (self.buffer_bytes / runs.len().max(1)).min(BLOCK_BYTES);
        let mut streams = Vec::from_iter(unspilled);
        for &(run, size) in runs {
            let buffer_size = share.min(2 * (size / u64::from(self.partitions)) as usize).max(512);
            streams.push(Box::new(Frames::new(self.storage.open(run, partition)?, buffer_size)));
        }
        Ok(Merge::new(self.class, streams))
    }

    /// Merges all of a reducer's input. The files are gone once the merge is dropped, however it ends.
    pub fn merge_for_reducer(&self, files: &[Run], in_memory: &[Run]) -> Result<Merge<'static>> {
        let mut runs = self.merge_down(self.sized(files)?)?;
        runs.extend(self.sized(in_memory)?);
        let merge = self.merge(&runs, 0, None)?;
        self.remove(&runs).map(|()| merge)
    }

    pub fn remove(&self, runs: &[SizedRun]) -> Result<()> {
        runs.iter().try_for_each(|&(run, _)| self.storage.remove(run))
    }
}

pub fn total(runs: &[SizedRun]) -> u64 {
    runs.iter().map(|&(_, size)| size).sum()
}
