//! Cuts a sorted stream of records into the groups that a reducer sees.

use super::context::{Context, Counter};
use super::record::{Record, Records};
use crate::Result;
use crate::error::Fuse;

/// What tells one group from the next.
#[derive(Clone, Copy)]
pub enum Grouping {
    /// The whole key. For every class that the engine knows, equal keys have equal bytes.
    Key,
    /// The part of the key that this function picks.
    Part(fn(&[u8]) -> Result<&[u8]>),
    /// A byte in front of each key, which is 1 where Hadoop's grouping comparator starts a group.
    Marked,
}

/// Hadoop's input counters, for those that it does not keep itself on this route.
pub struct Tally {
    pub groups: Option<Counter>,
    pub records: Option<Counter>,
}

/// Where the stream stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    BeforeFirst,
    /// On the first record of the current group, which the reducer has not seen.
    GroupStart,
    /// On a record that the reducer has seen.
    Seen,
    /// On the first record of the next group.
    NextGroup,
    End,
}

pub struct Groups {
    records: Box<dyn Records>,
    grouping: Grouping,
    /// The bytes that the keys of the current group share.
    shared: Vec<u8>,
    position: Position,
    context: Context,
    tally: Tally,
    uncounted: [i64; 2],
    pub(crate) fuse: Fuse,
}

impl Groups {
    pub fn new(
        records: Box<dyn Records>,
        grouping: Grouping,
        tally: Tally,
        context: &Context,
    ) -> Self {
        let (position, context) = (Position::BeforeFirst, context.clone());
        Self {
            records,
            grouping,
            shared: Vec::new(),
            position,
            context,
            tally,
            uncounted: [0; 2],
            fuse: Fuse::default(),
        }
    }

    /// Skips what is left of this group, and copies the first key of the next. False at the end.
    #[inline]
    pub fn next_group(&mut self, key: &mut Vec<u8>) -> Result<bool> {
        while !matches!(self.position, Position::NextGroup | Position::End) {
            self.step()?;
        }
        if self.position == Position::End {
            return Ok(false);
        }
        self.position = Position::GroupStart;
        self.uncounted[0] += 1;
        key.clear();
        key.extend_from_slice(self.current().key);
        self.shared.clear();
        match self.grouping {
            Grouping::Key => self.shared.extend_from_slice(key),
            Grouping::Part(part) => self.shared.extend_from_slice(part(key)?),
            Grouping::Marked => {}
        }
        Ok(true)
    }

    /// Decodes the next record of this group. A failure ends the group and blows the fuse.
    #[inline(always)]
    pub fn next_record<'a, T>(
        &'a mut self,
        decode: impl FnOnce(Record<'a>) -> Result<T>,
    ) -> Option<T> {
        match self.position {
            Position::GroupStart => self.position = Position::Seen,
            Position::Seen => {
                if let Err(error) = self.step() {
                    self.position = Position::End;
                    self.fuse.blow(error);
                }
            }
            _ => {}
        }
        if self.position != Position::Seen {
            return None;
        }
        decode(unmarked(self.records.current(), self.grouping))
            .map_err(|error| self.fuse.blow(error))
            .ok()
    }

    #[inline(always)]
    fn current(&self) -> Record<'_> {
        unmarked(self.records.current(), self.grouping)
    }

    #[inline]
    fn step(&mut self) -> Result<()> {
        self.context.progress()?;
        if !self.records.advance()? {
            self.position = Position::End;
            self.count();
            return Ok(());
        }
        self.uncounted[1] += 1;
        if self.uncounted[1] == 1024 {
            self.count();
        }
        let key = self.records.current().key;
        let is_new = self.position == Position::BeforeFirst
            || match self.grouping {
                Grouping::Key => key != self.shared,
                Grouping::Part(part) => part(key)? != self.shared,
                Grouping::Marked => key[0] == 1,
            };
        self.position = if is_new { Position::NextGroup } else { Position::Seen };
        Ok(())
    }

    fn count(&mut self) {
        for (counter, amount) in [&self.tally.groups, &self.tally.records]
            .into_iter()
            .zip(std::mem::take(&mut self.uncounted))
        {
            counter.iter().for_each(|counter| counter.add(amount));
        }
    }
}

#[inline(always)]
fn unmarked(record: Record<'_>, grouping: Grouping) -> Record<'_> {
    Record { key: &record.key[usize::from(matches!(grouping, Grouping::Marked))..], ..record }
}
