//! The records of a task, as the parent sends them.

use super::coding::Coding;
use super::downlink::{CLOSE, Downlink, MAP_ITEM, REDUCE_KEY, REDUCE_VALUE};
use crate::data::class::Class;
use crate::engine::read::expect_text;
use crate::engine::record::{Record, Records};
use crate::{Counter, Result};

pub struct Items {
    downlink: Downlink,
    codings: [Coding; 2],
    fields: [Vec<u8>; 2],
    /// The codes that may come next.
    allowed: &'static [i64],
    /// Whether the next record is the first line of a text file.
    starts_text: bool,
    /// Loses one for each key.
    key_debit: Option<Counter>,
}

impl Items {
    pub fn of_map(downlink: Downlink, codings: [Coding; 2], starts_text: bool) -> Self {
        let (fields, allowed) = (Default::default(), &[MAP_ITEM, CLOSE]);
        Self { downlink, codings, fields, allowed, starts_text, key_debit: None }
    }

    pub fn of_reduce(downlink: Downlink, codings: [Coding; 2], key_debit: Option<Counter>) -> Self {
        Self { allowed: &[REDUCE_KEY, CLOSE], key_debit, ..Self::of_map(downlink, codings, false) }
    }

    #[inline]
    fn receive(&mut self, index: usize) -> Result<()> {
        self.downlink.field(|sent| self.codings[index].receive(sent, &mut self.fields[index]))
    }

    #[cold]
    fn check_first_line(&mut self) -> Result<()> {
        self.starts_text = false;
        let text =
            self.codings.iter().position(|coding| matches!(coding, Coding::Payload(Class::Text)));
        text.map_or(Ok(()), |index| expect_text(Class::Text.payload(&self.fields[index])))
    }
}

impl Records for Items {
    fn advance(&mut self) -> Result<bool> {
        match self.downlink.expect(self.allowed)? {
            CLOSE => return Ok(false),
            MAP_ITEM => self.receive(0)?,
            REDUCE_KEY => {
                self.receive(0)?;
                self.downlink.expect(&[REDUCE_VALUE])?;
                self.allowed = &[REDUCE_VALUE, REDUCE_KEY, CLOSE];
                self.key_debit.iter().for_each(|counter| counter.add(-1));
            }
            _ => {}
        }
        self.receive(1)?;
        if self.starts_text {
            self.check_first_line()?;
        }
        Ok(true)
    }

    #[inline]
    fn current(&self) -> Record<'_> {
        Record { key: &self.fields[0], value: &self.fields[1] }
    }
}
