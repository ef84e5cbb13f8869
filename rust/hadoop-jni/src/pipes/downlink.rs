//! Decodes the parent's messages. Each is a code followed by its fields, with no outer length.

use std::io::Read;

use crate::Result;
use crate::data::vint;
use crate::engine::read::Window;
use crate::engine::record::BLOCK_BYTES;

pub const START: i64 = 0;
pub const SET_JOB_CONF: i64 = 1;
pub const SET_INPUT_TYPES: i64 = 2;
pub const RUN_MAP: i64 = 3;
pub const MAP_ITEM: i64 = 4;
pub const RUN_REDUCE: i64 = 5;
pub const REDUCE_KEY: i64 = 6;
pub const REDUCE_VALUE: i64 = 7;
pub const CLOSE: i64 = 8;
pub const ABORT: i64 = 9;
pub const AUTHENTICATION_REQ: i64 = 10;

/// Beyond these, a number is taken for damage, and nothing is awaited.
const LONGEST_FIELD: usize = 1 << 30;
const LONGEST_SETTING: usize = 64 << 20;
const LONGEST_NAME: usize = 1 << 16;
const MOST_ITEMS: usize = 1 << 24;

pub enum Task {
    Map { split: Vec<u8>, reducers: usize, java_reads: bool },
    Reduce,
}

pub struct Downlink(Window);

impl Downlink {
    pub fn new(parent: impl Read + Send + 'static) -> Self {
        Self(Window::new(Box::new(parent), BLOCK_BYTES))
    }

    /// The parent's digest, and its challenge.
    pub fn authentication(&mut self) -> Result<[String; 2]> {
        self.two_names(AUTHENTICATION_REQ)
    }

    /// The job's settings.
    pub fn start(&mut self) -> Result<Vec<(String, String)>> {
        self.expect(&[START])?;
        match self.number()? {
            0 => self.expect(&[SET_JOB_CONF])?,
            version => return Err(format!("unknown Pipes protocol version {version}").into()),
        };
        (0..self.size(MOST_ITEMS)? / 2)
            .map(|_| Ok((self.string(LONGEST_NAME)?, self.string(LONGEST_SETTING)?)))
            .collect()
    }

    pub fn task(&mut self) -> Result<Task> {
        if self.expect(&[RUN_MAP, RUN_REDUCE])? == RUN_MAP {
            let split = self.bytes(LONGEST_SETTING, |split| Ok(split.to_vec()))?;
            let reducers = self.size(MOST_ITEMS)?;
            return Ok(Task::Map { split, reducers, java_reads: self.number()? != 0 });
        }
        // A partition that is always 0, and a flag that the settings hold too.
        self.number().and_then(|_| self.number()).map(|_| Task::Reduce)
    }

    /// The classes of the input's keys and values.
    pub fn input_types(&mut self) -> Result<[String; 2]> {
        self.two_names(SET_INPUT_TYPES)
    }

    /// Reads the code of the next message, which must be one of `allowed`.
    #[inline]
    pub fn expect(&mut self, allowed: &[i64]) -> Result<i64> {
        match self.number()? {
            code if allowed.contains(&code) => Ok(code),
            ABORT => Err("Hadoop aborted the task".into()),
            code => Err(format!("unexpected Pipes message {code}, not one of {allowed:?}").into()),
        }
    }

    /// Whether the next message ends the input. It stays unread.
    pub fn is_at_close(&mut self) -> Result<bool> {
        self.fill(1).map(|()| i64::from(self.0.bytes()[0]) == CLOSE)
    }

    /// Lends the next key or value to `take`.
    #[inline]
    pub fn field(&mut self, take: impl FnOnce(&[u8]) -> Result<()>) -> Result<()> {
        self.bytes(LONGEST_FIELD, take)
    }

    fn two_names(&mut self, code: i64) -> Result<[String; 2]> {
        self.expect(&[code])?;
        Ok([self.string(LONGEST_NAME)?, self.string(LONGEST_NAME)?])
    }

    fn string(&mut self, longest: usize) -> Result<String> {
        self.bytes(longest, |text| Ok(str::from_utf8(text)?.to_owned()))
    }

    #[inline]
    fn bytes<T>(&mut self, longest: usize, take: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        let length = self.size(longest)?;
        self.fill(length)?;
        let taken = take(&self.0.bytes()[..length]);
        self.0.consume(length);
        taken
    }

    #[inline]
    fn size(&mut self, largest: usize) -> Result<usize> {
        let number = self.number()?;
        let size = usize::try_from(number).ok().filter(|&size| size <= largest);
        Ok(size.ok_or_else(|| {
            format!("a Pipes message gives the size {number}, not 0 to {largest}")
        })?)
    }

    #[inline]
    fn number(&mut self) -> Result<i64> {
        loop {
            if let Some((number, size)) = vint::peek(self.0.bytes()) {
                self.0.consume(size);
                return Ok(number);
            }
            self.fill(self.0.bytes().len() + 1)?;
        }
    }

    #[inline]
    fn fill(&mut self, length: usize) -> Result<()> {
        while self.0.bytes().len() < length {
            if !self.0.extend()? {
                return Err("the parent closed the connection before the end of the task".into());
            }
        }
        Ok(())
    }
}
