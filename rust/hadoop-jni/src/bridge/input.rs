//! The records that Java gives a task, where they are more than plain frames.

use super::sort::Merging;
use crate::engine::read::{Frames, Next, expect_text};
use crate::engine::record::{Record, RecordType, Records};
use crate::{Context, Field, Result, Text};

/// The frames of Java's `MapInput`, where a byte in front of the key tells records from notices.
pub struct MapRecords {
    frames: Frames,
    reads: RecordType,
    context: Context,
}

impl MapRecords {
    const HEAD: u8 = 1;
    const NEXT_FILE: u8 = 2;
    const KEY_LAYOUT: u8 = 3;
    const VALUE_LAYOUT: u8 = 4;

    pub fn new(frames: Frames, reads: RecordType, context: &Context) -> Self {
        Self { frames, reads, context: context.clone() }
    }
}

impl Records for MapRecords {
    fn advance(&mut self) -> Result<bool> {
        while self.frames.advance()? {
            let Record { key, value } = self.frames.current();
            match key[0] {
                Self::HEAD => expect_text(<&Text>::decode(value)?)?,
                Self::NEXT_FILE => self.context.set_input_file(<&str>::decode(value)?),
                Self::KEY_LAYOUT => self.reads.accept_layout(0, <&str>::decode(value)?)?,
                Self::VALUE_LAYOUT => self.reads.accept_layout(1, <&str>::decode(value)?)?,
                _ => return Ok(true),
            }
        }
        Ok(false)
    }

    fn current(&self) -> Record<'_> {
        let record = self.frames.current();
        Record { key: record.key.get(1..).unwrap_or_default(), ..record }
    }
}

/// A reducer's input, from Rust's merge. If that meets a large record, Java merges the rest.
pub struct MergedRecords {
    /// `None` once Java has taken over.
    merging: Option<Merging>,
    has_started: bool,
    rest: Frames,
}

impl MergedRecords {
    pub fn new(merging: Merging, rest: Frames) -> Self {
        Self { merging: Some(merging), has_started: false, rest }
    }
}

impl Records for MergedRecords {
    #[inline]
    fn advance(&mut self) -> Result<bool> {
        if let Some(merging) = &mut self.merging {
            if std::mem::replace(&mut self.has_started, true) {
                merging.merge.advance()?;
            }
            match merging.merge.state() {
                Next::TooLarge => merging.hand_back()?,
                state => return Ok(state == Next::Frame),
            }
            self.merging = None;
        }
        self.rest.advance()
    }

    #[inline]
    fn current(&self) -> Record<'_> {
        self.merging.as_ref().map_or_else(|| self.rest.current(), |merging| merging.merge.current())
    }
}
