//! Merges sorted streams of frames with a tree of losers.

use std::hint::select_unpredictable;
use std::io::Read;

use super::Order;
use crate::Result;
use crate::data::class::PREFIX_BYTES;
use crate::data::copy;
use crate::engine::read::{Frames, Next};
use crate::engine::record::{BLOCK_BYTES, Record, Records};

/// Two prefixes of a stream's current key. No key has this one.
const EXHAUSTED: u128 = u128::MAX;

/// Java takes merged frames on another thread, which fewer would not be worth waking.
const BATCH_BYTES: usize = 3 * BLOCK_BYTES;

/// It holds one record of each stream, and stops at one that is too large for its memory.
pub struct Merge {
    order: Order,
    streams: Vec<Frames>,
    heads: Vec<u128>,
    /// The current key of each stream, if the order rewrites keys.
    rewritten: Vec<Vec<u8>>,
    /// The winning stream, then the loser of each match.
    tree: Vec<usize>,
    largest_frame: usize,
    state: Next,
}

impl Merge {
    /// Each of the `streams` comes with about its size. The merge stands on its first record.
    pub fn new(
        order: Order,
        streams: Vec<(Box<dyn Read + Send>, usize)>,
        memory: usize,
    ) -> Result<Self> {
        let count = streams.len();
        let share = (memory / count.max(1)).max(1024);
        let frames = |(stream, size): (_, usize)| {
            Frames::new(stream, size.clamp(64, share.min(BLOCK_BYTES)))
        };
        let mut merge = Self {
            order,
            streams: streams.into_iter().map(frames).collect(),
            heads: vec![EXHAUSTED; count],
            rewritten: vec![Vec::new(); count],
            tree: vec![0; count],
            largest_frame: share,
            state: if count == 0 { Next::End } else { Next::Frame },
        };
        if count > 0 {
            let winner = merge.play(1)?;
            merge.crown(winner);
        }
        Ok(merge)
    }

    /// What the merge stands on.
    #[inline(always)]
    pub fn state(&self) -> Next {
        self.state
    }

    #[inline(always)]
    pub fn current(&self) -> Record<'_> {
        self.streams[self.tree[0]].current()
    }

    /// Moves on from a record.
    #[inline(always)]
    pub fn advance(&mut self) -> Result<()> {
        let mut winner = self.tree[0];
        let last_head = self.heads[winner];
        self.step(winner)?;
        if self.heads[winner] == last_head && !self.order.class.goes_on(last_head as u64) {
            // The same key again wins the same matches.
            return Ok(());
        }
        let mut node = (self.streams.len() + winner) / 2;
        while node > 0 {
            let rival = self.tree[node];
            let upset = self.beats(rival, winner);
            self.tree[node] = select_unpredictable(upset, winner, rival);
            winner = select_unpredictable(upset, rival, winner);
            node /= 2;
        }
        self.crown(winner);
        Ok(())
    }

    /// Replaces `block` with the next frames, and returns their number.
    pub fn read(&mut self, block: &mut Vec<u8>) -> Result<usize> {
        block.clear();
        block.reserve(BATCH_BYTES + BLOCK_BYTES / 8);
        let (mut count, mut last_head) = (0, EXHAUSTED);
        while self.state == Next::Frame && block.len() < BATCH_BYTES {
            let stream = &mut self.streams[self.tree[0]];
            if std::mem::replace(&mut last_head, self.heads[self.tree[0]]) == last_head {
                let (frames, repeats) = stream.skip_repeats();
                block.extend_from_slice(frames);
                count += repeats;
            }
            copy::append(stream.frame(), block);
            count += 1;
            self.advance()?;
        }
        Ok(count)
    }

    /// The next key of each stream that has one.
    pub fn next_keys(&self) -> impl Iterator<Item = &[u8]> {
        let streams = self.streams.iter().zip(&self.heads);
        streams.filter(|&(_, &head)| head != EXHAUSTED).map(|(stream, _)| stream.current().key)
    }

    /// For each stream, what has been read from it and not passed on. Another merge can go on from there.
    pub fn read_ahead(&self) -> impl Iterator<Item = &[u8]> {
        self.streams.iter().map(Frames::read_ahead)
    }

    #[inline(always)]
    fn crown(&mut self, winner: usize) {
        self.tree[0] = winner;
        if self.heads[winner] == EXHAUSTED && self.state == Next::Frame {
            self.state = Next::End;
        }
    }

    #[inline(always)]
    fn step(&mut self, stream: usize) -> Result<()> {
        let next = self.streams[stream].advance_within(self.largest_frame)?;
        self.heads[stream] = if next == Next::Frame {
            let class = self.order.class;
            let key = self.streams[stream].current().key;
            let key = self.order.as_class(key, &mut self.rewritten[stream])?;
            let first = class.prefix(key, 0);
            let second = if class.goes_on(first) { class.prefix(key, PREFIX_BYTES) } else { 0 };
            u128::from(first) << 64 | u128::from(second)
        } else {
            if next == Next::TooLarge {
                self.state = next;
            }
            EXHAUSTED
        };
        Ok(())
    }

    #[inline(always)]
    fn beats(&self, a: usize, b: usize) -> bool {
        let (head, class) = (self.heads[a], self.order.class);
        if head == self.heads[b] && head != EXHAUSTED && class.goes_on(head as u64) {
            return class.compare(self.key(a), self.key(b)).is_lt();
        }
        head < self.heads[b]
    }

    fn key(&self, stream: usize) -> &[u8] {
        if self.order.rewrites() {
            &self.rewritten[stream]
        } else {
            self.streams[stream].current().key
        }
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
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;
    use crate::data::class::Class;

    fn frames(records: &[(u8, usize)]) -> Vec<u8> {
        let mut frames = Vec::new();
        for &(key, size) in records {
            Record { key: &[0, 0, 0, key], value: &vec![key; size] }.write_frame(&mut frames);
        }
        frames
    }

    #[test]
    fn it_stops_at_a_large_record_and_tells_what_it_has_read_ahead() -> Result<()> {
        let inputs = [frames(&[(1, 5), (3, 100_000)]), frames(&[(0, 5), (2, 5), (4, 5)])];
        let streams =
            inputs.map(|bytes| (Box::new(Cursor::new(bytes)) as Box<dyn Read + Send>, 500));
        let (mut merge, mut block) =
            (Merge::new(Order::of_class(Class::Int), streams.into(), 4096)?, Vec::new());
        assert_eq!((merge.read(&mut block)?, merge.state()), (2, Next::TooLarge));
        assert_eq!(block, frames(&[(0, 5), (1, 5)]));
        let ahead = Vec::from_iter(merge.read_ahead());
        assert!(ahead[0].len() < 500 && frames(&[(3, 100_000)]).starts_with(ahead[0]));
        assert_eq!(ahead[1], frames(&[(2, 5), (4, 5)]));
        Ok(())
    }
}
