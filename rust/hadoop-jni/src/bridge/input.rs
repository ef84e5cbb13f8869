//! The records that Java gives a task, where they are more than plain frames.

use jni::objects::JByteArray;

use super::java::{Object, Stream, call};
use super::sort::Merging;
use crate::engine::map::{Input, Splits};
use crate::engine::read::{Frames, Lines, Next, expect_text};
use crate::engine::record::{BLOCK_BYTES, Record, RecordType, Records};
use crate::message::Message;
use crate::{Context, Field, Result, Text};

/// The splits of Java's `BlockSource`. The plan has the place of the first.
pub fn splits(plan: Message, source: Object, reads: RecordType, context: &Context) -> Splits {
    let (mut first, context) = (Some(plan), context.clone());
    let mut next = move || {
        let Some(place) = first.take().map_or_else(|| next_place(&source), |it| Ok(Some(it)))?
        else {
            return Ok(None);
        };
        place.optional::<String>("file")?.inspect(|file| context.set_input_file(file));
        let stream = source.with(|env, source| Stream::lent(env, source))?;
        Ok(Some(match place.optional("start")? {
            Some(start) => Input::Lines(Lines::new(stream, start, place.get("end")?)?),
            None => {
                let frames = Frames::new(stream, BLOCK_BYTES);
                Input::Records(Box::new(MapRecords { frames, reads, context: context.clone() }))
            }
        }))
    };
    Box::new(std::iter::from_fn(move || next().transpose()))
}

fn next_place(source: &Object) -> Result<Option<Message>> {
    Ok(source.with(|env, source| {
        let place = call!(env, source, "nextSplit" "()[B")?.l()?;
        let place = env.cast_local::<JByteArray>(place)?;
        (!place.is_null()).then(|| env.convert_byte_array(&place).map(Message)).transpose()
    })?)
}

/// The frames of Java's `MapInput`, where a byte in front of the key tells records from notices.
struct MapRecords {
    frames: Frames,
    reads: RecordType,
    context: Context,
}

impl MapRecords {
    const HEAD: u8 = 1;
    const NEXT_FILE: u8 = 2;
    const KEY_LAYOUT: u8 = 3;
    const VALUE_LAYOUT: u8 = 4;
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
