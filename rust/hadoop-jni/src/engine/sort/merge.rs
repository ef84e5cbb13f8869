//! Merges sorted streams of records with a tree of losers.

use std::hint::select_unpredictable;

use crate::Result;
use crate::data::class::{Class, PREFIX_BYTES};
use crate::engine::record::{Head, Record, Records};

/// Two prefixes of a stream's current key. No key has this one.
const EXHAUSTED: u128 = u128::MAX;

pub struct Merge<'a> {
    class: Class,
    streams: Vec<Box<dyn Records + Send + 'a>>,
    heads: Vec<u128>,
    has_value: Vec<bool>,
    /// The winning stream, then the loser of each match. Empty before the first record.
    tree: Vec<usize>,
}

impl<'a> Merge<'a> {
    pub fn new(class: Class, streams: Vec<Box<dyn Records + Send + 'a>>) -> Self {
        let (heads, has_value) = (vec![EXHAUSTED; streams.len()], vec![true; streams.len()]);
        Self { class, heads, has_value, streams, tree: Vec::new() }
    }

    #[inline(always)]
    fn step(&mut self, stream: usize) -> Result<()> {
        self.heads[stream] = if let Some(Head { key, has_value }) =
            self.streams[stream].advance_to_key()?
        {
            self.has_value[stream] = has_value;
            let first = self.class.prefix(key, 0);
            let second =
                if self.class.goes_on(first) { self.class.prefix(key, PREFIX_BYTES) } else { 0 };
            u128::from(first) << 64 | u128::from(second)
        } else {
            EXHAUSTED
        };
        Ok(())
    }

    #[inline(always)]
    fn beats(&self, a: usize, b: usize) -> bool {
        let head = self.heads[a];
        if head == self.heads[b] && head != EXHAUSTED && self.class.goes_on(head as u64) {
            return self
                .class
                .compare(self.streams[a].current_key(), self.streams[b].current_key())
                .is_lt();
        }
        head < self.heads[b]
    }

    /// Plays the matches below `node` for the first time, and returns their winner.
    fn play(&mut self, node: usize) -> Result<usize> {
        if let Some(stream) = node.checked_sub(self.streams.len()) {
            return self.step(stream).map(|()| stream);
        }
        let (left, right) = (self.play(2 * node)?, self.play(2 * node + 1)?);
        let (winner, loser) = if self.beats(right, left) { (right, left) } else { (left, right) };
        self.tree[node] = loser;
        Ok(winner)
    }

    /// Finds the stream with the next record. False at the end.
    #[inline(always)]
    fn pick_winner(&mut self) -> Result<bool> {
        let Some(&(mut winner)) = self.tree.first() else {
            if self.streams.is_empty() {
                return Ok(false);
            }
            self.tree = vec![0; self.streams.len()];
            self.tree[0] = self.play(1)?;
            return Ok(self.heads[self.tree[0]] != EXHAUSTED);
        };
        let last_head = self.heads[winner];
        self.step(winner)?;
        if self.heads[winner] == last_head && !self.class.goes_on(last_head as u64) {
            // The same key again wins the same matches.
            return Ok(true);
        }
        let mut node = (self.streams.len() + winner) / 2;
        while node > 0 {
            let rival = self.tree[node];
            let upset = self.beats(rival, winner);
            self.tree[node] = select_unpredictable(upset, winner, rival);
            winner = select_unpredictable(upset, rival, winner);
            node /= 2;
        }
        self.tree[0] = winner;
        Ok(self.heads[winner] != EXHAUSTED)
    }
}

impl Records for Merge<'_> {
    #[inline]
    fn advance(&mut self) -> Result<bool> {
        let has_winner = self.pick_winner()?;
        if has_winner && !self.has_value[self.tree[0]] {
            self.streams[self.tree[0]].load_value()?;
        }
        Ok(has_winner)
    }

    #[inline]
    fn current(&self) -> Record<'_> {
        self.streams[self.tree[0]].current()
    }
}
