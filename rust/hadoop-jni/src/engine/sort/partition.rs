//! Picks each record's reducer, on the way from a Rust mapper to the sorter.

use std::sync::Arc;

use super::SharedSorter;
use crate::api::context::lock;
use crate::data::class::{Class, hash_partition};
use crate::engine::host::TASK_COUNTERS;
use crate::engine::record::{Batch, Sink};
use crate::{Context, Counter, Result};

type Pick = dyn Fn(&[u8], usize) -> Result<usize> + Send + Sync;

/// Picks a reducer from a serialized key and the number of reducers.
#[derive(Clone)]
pub struct Partitioner(Arc<Pick>);

impl Partitioner {
    pub fn new(pick: impl Fn(&[u8], usize) -> Result<usize> + Send + Sync + 'static) -> Self {
        Self(Arc::new(pick))
    }

    /// Picks as `HashPartitioner` does.
    pub fn by_hash(class: Class) -> Self {
        Self::new(move |key, reducers| Ok(hash_partition(class.hash(key)?, reducers)))
    }

    #[inline]
    pub fn pick(&self, key: &[u8], reducers: usize) -> Result<usize> {
        // Hadoop does not ask a partitioner when there is no choice.
        let picked = if reducers == 1 { 0 } else { self.0(key, reducers)? };
        if picked < reducers {
            Ok(picked)
        } else {
            Err(format!("the partitioner picked reducer {picked} of {reducers}").into())
        }
    }
}

/// The sink in front of a sorter. Its owner finishes the sorter.
pub struct Partitioning {
    sorter: SharedSorter,
    partitioner: Partitioner,
    records: Counter,
    bytes: Counter,
}

impl Partitioning {
    /// Partitions by hash unless given a `partitioner`.
    pub fn new(
        sorter: SharedSorter,
        partitioner: Option<Partitioner>,
        context: &Context,
    ) -> Result<Self> {
        Ok(Self {
            partitioner: partitioner
                .unwrap_or_else(|| Partitioner::by_hash(lock(&sorter).runs.class)),
            sorter,
            records: context.counter(TASK_COUNTERS, "MAP_OUTPUT_RECORDS")?,
            bytes: context.counter(TASK_COUNTERS, "MAP_OUTPUT_BYTES")?,
        })
    }
}

impl Sink for Partitioning {
    fn write(&mut self, batch: &Batch) -> Result<()> {
        let mut sorter = lock(&self.sorter);
        let reducers = sorter.runs.partitions as usize;
        for record in batch.records() {
            sorter.add(self.partitioner.pick(record.key, reducers)? as u32, record)?;
        }
        self.records.add(batch.len() as i64);
        self.bytes.add(batch.bytes().len() as i64);
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}
