//! Reads records as an IFile holds them. Batches from Java have the same form.

use std::io::Read;

use super::window::Window;
use crate::Result;
use crate::data::vint;
use crate::engine::record::{Head, Record, Records};

/// Where the parts of a frame lie, counted from its start.
#[derive(Clone, Copy, Default)]
pub struct Header {
    key: usize,
    value: usize,
    pub end: usize,
}

impl Header {
    /// The header at the front of `bytes`, unless it is cut off or is the end marker.
    #[inline(always)]
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let (key_length, first) = vint::peek(bytes)?;
        let (value_length, second) = vint::peek(&bytes[first..])?;
        let key = first + second;
        let value = key + u32::try_from(key_length).ok()? as usize;
        Some(Self { key, value, end: value + u32::try_from(value_length).ok()? as usize })
    }

    #[inline(always)]
    pub fn record(self, frame: &[u8]) -> Record<'_> {
        Record { key: &frame[self.key..self.value], value: &frame[self.value..self.end] }
    }
}

/// The records of a stream of frames.
pub struct Frames {
    window: Window,
    header: Header,
}

impl Frames {
    /// The last two bytes of every stream: two lengths of -1.
    pub const END_MARKER: [u8; 2] = [0xFF; 2];

    pub fn new(stream: Box<dyn Read + Send>, buffer_size: usize) -> Self {
        Self { window: Window::new(stream, buffer_size), header: Header::default() }
    }

    /// Reads until the window holds the part of the current frame that ends at `until`.
    #[cold]
    fn read_frame(&mut self, until: fn(Header) -> usize) -> Result<bool> {
        loop {
            let bytes = self.window.bytes();
            let header = Header::parse(bytes);
            if let Some(header) = header.filter(|&header| until(header) <= bytes.len()) {
                self.header = header;
                return Ok(true);
            }
            // Reading on past the marker makes the stream verify its checksum.
            if !self.window.extend_towards(header.map_or(usize::MAX, until))? {
                let is_whole = self.window.bytes() == Self::END_MARKER;
                return if is_whole {
                    Ok(false)
                } else {
                    Err("a stream of records is cut off or damaged".into())
                };
            }
        }
    }

    #[inline(always)]
    fn next_frame(&mut self, until: fn(Header) -> usize) -> Result<bool> {
        self.window.consume(std::mem::take(&mut self.header).end);
        let bytes = self.window.bytes();
        match Header::parse(bytes).filter(|header| header.end <= bytes.len()) {
            Some(header) => {
                self.header = header;
                Ok(true)
            }
            None => self.read_frame(until),
        }
    }
}

impl Records for Frames {
    #[inline]
    fn advance(&mut self) -> Result<bool> {
        self.next_frame(|header| header.end)
    }

    #[inline]
    fn current(&self) -> Record<'_> {
        self.header.record(self.window.bytes())
    }

    #[inline]
    fn advance_to_key(&mut self) -> Result<Option<Head<'_>>> {
        let has_key = self.next_frame(|header| header.value)?;
        let (header, bytes) = (self.header, self.window.bytes());
        Ok(has_key.then(|| Head {
            key: &bytes[header.key..header.value],
            has_value: header.end <= bytes.len(),
        }))
    }

    fn current_key(&self) -> &[u8] {
        &self.window.bytes()[self.header.key..self.header.value]
    }

    fn load_value(&mut self) -> Result<()> {
        self.read_frame(|header| header.end).map(drop)
    }
}
