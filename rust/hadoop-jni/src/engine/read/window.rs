//! A read buffer that lends records in place, and grows only for one that does not fit.

use std::io::Read;

use crate::Result;
use crate::engine::record::BLOCK_BYTES;

const LARGEST_RECORD: usize = i32::MAX as usize;

pub struct Window {
    stream: Box<dyn Read + Send>,
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    /// The size to return to after a large record.
    usual_size: usize,
}

impl Window {
    pub fn new(stream: Box<dyn Read + Send>, size: usize) -> Self {
        Self { stream, bytes: vec![0; size.max(1)], start: 0, end: 0, usual_size: size.max(1) }
    }

    /// The bytes that were read and not yet consumed.
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    #[inline(always)]
    pub fn consume(&mut self, length: usize) {
        self.start += length;
    }

    /// Consumes bytes, and lends them.
    #[inline(always)]
    pub fn take(&mut self, length: usize) -> &[u8] {
        self.consume(length);
        &self.bytes[self.start - length..self.start]
    }

    /// Reads more. False at the end of the stream.
    pub fn extend(&mut self) -> Result<bool> {
        if self.start > 0 {
            self.bytes.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            if self.end < self.usual_size && self.bytes.len() > self.usual_size {
                self.bytes.truncate(self.usual_size);
                self.bytes.shrink_to_fit();
            }
        }
        if self.end == self.bytes.len() {
            if self.end > LARGEST_RECORD {
                return Err("a record is over Hadoop's limit of 2 GB".into());
            }
            // The capacity doubles, but takes no memory until it is written, a piece at a time.
            let piece = self.end.min(BLOCK_BYTES);
            self.bytes.try_reserve(piece)?;
            self.bytes.resize(self.end + piece, 0);
        }
        let read = self.stream.read(&mut self.bytes[self.end..])?;
        self.end += read;
        Ok(read > 0)
    }
}
