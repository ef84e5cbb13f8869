//! A read buffer that lends records in place, and grows only for one that does not fit.

use std::io::Read;

use crate::Result;

pub struct Window {
    stream: Box<dyn Read + Send>,
    bytes: Vec<u8>,
    start: usize,
    end: usize,
}

impl Window {
    pub fn new(stream: Box<dyn Read + Send>, size: usize) -> Self {
        Self { stream, bytes: vec![0; size.max(1)], start: 0, end: 0 }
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

    /// Reads more. False at the end of the stream.
    pub fn extend(&mut self) -> Result<bool> {
        if self.start > 0 {
            self.bytes.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        } else if self.end == self.bytes.len() {
            if self.end > i32::MAX as usize {
                return Err("a record is over Hadoop's limit of 2 GB".into());
            }
            self.bytes.resize(self.end + self.end / 2 + 1, 0);
        }
        let read = self.stream.read(&mut self.bytes[self.end..])?;
        self.end += read;
        Ok(read > 0)
    }
}
