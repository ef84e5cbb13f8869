//! Lays records out in blocks, for Hadoop to write.

mod text;

pub use text::{LineLayout, write_as_text};

use super::record::{BLOCK_BYTES, Batch, Record, Sink};
use crate::Result;

/// How a record looks in a block.
pub trait Layout {
    fn append(&self, record: Record, block: &mut Vec<u8>) -> Result<()>;
}

/// Lays records out as frames.
pub struct FrameLayout;

impl Layout for FrameLayout {
    #[inline]
    fn append(&self, record: Record, block: &mut Vec<u8>) -> Result<()> {
        record.write_frame(block);
        Ok(())
    }
}

/// A sink that hands `deliver` blocks of whole records, each with its number of records.
pub struct Blocks<L, D> {
    layout: L,
    deliver: D,
    block: Vec<u8>,
    records: usize,
}

impl<L: Layout, D: FnMut(&[u8], usize) -> Result<()>> Blocks<L, D> {
    pub fn new(layout: L, deliver: D) -> Self {
        Self { layout, deliver, block: Vec::new(), records: 0 }
    }
}

impl<L: Layout, D: FnMut(&[u8], usize) -> Result<()>> Sink for Blocks<L, D> {
    fn write(&mut self, batch: &Batch) -> Result<()> {
        batch.records().try_for_each(|record| self.layout.append(record, &mut self.block))?;
        self.records += batch.len();
        if self.block.len().max(self.records) < BLOCK_BYTES { Ok(()) } else { self.finish() }
    }

    fn finish(&mut self) -> Result<()> {
        let records = std::mem::take(&mut self.records);
        let delivered = if records > 0 { (self.deliver)(&self.block, records) } else { Ok(()) };
        self.block.clear();
        delivered
    }
}
