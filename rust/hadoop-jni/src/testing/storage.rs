//! Keeps sorted runs in memory.

use std::io::{Cursor, Read};
use std::sync::{Arc, Mutex};

use crate::Result;
use crate::api::context::lock;
use crate::engine::read::Frames;
use crate::engine::record::Records;
use crate::engine::sort::{Purpose, Run, Storage};

/// The segments of each run. A run that was removed has none.
#[derive(Clone, Default)]
pub struct MemoryStorage(pub Arc<Mutex<Vec<Vec<Vec<u8>>>>>);

impl Storage for MemoryStorage {
    fn create(&self, _: Purpose, _: u64) -> Result<Run> {
        let mut runs = lock(&self.0);
        runs.push(Vec::new());
        Ok(runs.len() as Run - 1)
    }

    fn write_segment(&self, run: Run, records: &mut dyn Records, _combine: bool) -> Result<()> {
        let mut segment = Vec::new();
        while records.advance()? {
            records.current().write_frame(&mut segment);
        }
        segment.extend(Frames::END_MARKER);
        lock(&self.0)[run as usize].push(segment);
        Ok(())
    }

    fn open(&self, run: Run, partition: u32) -> Result<Box<dyn Read + Send>> {
        Ok(Box::new(Cursor::new(lock(&self.0)[run as usize][partition as usize].clone())))
    }

    fn size(&self, run: Run) -> Result<u64> {
        Ok(lock(&self.0)[run as usize].iter().map(|segment| segment.len() as u64).sum())
    }

    fn remove(&self, run: Run) -> Result<()> {
        lock(&self.0)[run as usize].clear();
        Ok(())
    }

    fn progress(&self) -> Result<()> {
        Ok(())
    }
}
