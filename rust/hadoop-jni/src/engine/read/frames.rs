//! Reads frames: records as Hadoop's spill files hold them, and as they cross to and from Java.

use std::io::Read;

use super::window::Window;
use crate::Result;
use crate::data::vint;
use crate::engine::record::{Record, Records};

/// Where the parts of a frame lie, counted from its start.
#[derive(Clone, Copy, Default)]
pub struct Header {
    key: usize,
    value: usize,
    pub end: usize,
}

impl Header {
    /// The header at the front of `bytes`, unless it is cut off or damaged.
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

/// What a stream of frames has next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Frame,
    End,
    /// A frame over the limit, which stays unread.
    TooLarge,
}

/// The records of a stream of frames.
pub struct Frames {
    window: Window,
    header: Header,
}

impl Frames {
    pub fn new(stream: Box<dyn Read + Send>, buffer_size: usize) -> Self {
        Self { window: Window::new(stream, buffer_size), header: Header::default() }
    }

    /// Moves to the next frame, unless the window would have to grow beyond `limit` for it.
    #[inline(always)]
    pub fn advance_within(&mut self, limit: usize) -> Result<Next> {
        self.window.consume(self.header.end);
        let bytes = self.window.bytes();
        match Header::parse(bytes).filter(|header| header.end <= bytes.len()) {
            Some(header) => {
                self.header = header;
                Ok(Next::Frame)
            }
            None => self.read_frame(limit),
        }
    }

    /// The current record with its lengths.
    #[inline(always)]
    pub fn frame(&self) -> &[u8] {
        &self.window.bytes()[..self.header.end]
    }

    /// Passes over each frame that is followed by one with the same lengths and key, and returns
    /// them with their number.
    #[inline]
    pub fn skip_repeats(&mut self) -> (&[u8], usize) {
        let (bytes, Header { value, end, .. }) = (self.window.bytes(), self.header);
        let repeats = |frame: &&[u8]| frame[..value] == bytes[..value];
        let count = bytes[end..].chunks_exact(end).take_while(repeats).count();
        (self.window.take(count * end), count)
    }

    /// All that has been read from the stream, from the current frame on.
    pub fn read_ahead(&self) -> &[u8] {
        self.window.bytes()
    }

    #[cold]
    fn read_frame(&mut self, limit: usize) -> Result<Next> {
        self.header = Header::default();
        loop {
            let available = self.window.bytes().len();
            match Header::parse(self.window.bytes()) {
                Some(header) if header.end <= available => {
                    self.header = header;
                    return Ok(Next::Frame);
                }
                Some(header) if header.end > limit => return Ok(Next::TooLarge),
                _ if self.window.extend()? => {}
                _ if available == 0 => return Ok(Next::End),
                _ => return Err("a stream of records is cut off or damaged".into()),
            }
        }
    }
}

impl Records for Frames {
    #[inline]
    fn advance(&mut self) -> Result<bool> {
        Ok(self.advance_within(usize::MAX)? == Next::Frame)
    }

    #[inline(always)]
    fn current(&self) -> Record<'_> {
        self.header.record(self.window.bytes())
    }
}
