//! Holds records in one fixed block of memory, and sorts them by partition and key.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::Order;
use crate::Result;
use crate::data::class::{Class, PREFIX_BYTES};
use crate::data::{copy, vint};
use crate::engine::memory::{prefer_huge_pages, prefetch};
use crate::engine::read::Header;
use crate::engine::record::{BLOCK_BYTES, Record};

/// How many entries ahead a record is fetched.
const LOOKAHEAD: usize = 24;

/// Keys that are rewritten for each prefix are, past this depth, compared whole.
const DEEPEST_REWRITE: usize = 6 * PREFIX_BYTES;

/// Stands for a record while it is sorted, so that most comparisons need not visit it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    prefix: u64,
    partition: u32,
    /// Where the record's frame starts.
    offset: u32,
}

/// Records fill the block from its start and entries from its end, so any mix of sizes can use it all.
pub struct Buffer {
    block: Vec<Entry>,
    record_bytes: usize,
    first_entry: usize,
}

/// The entries of one partition that are still to be read.
pub struct Cursor(Range<usize>);

impl Buffer {
    pub fn new(size: usize) -> Result<Self> {
        let entries = size.min(u32::MAX as usize) / size_of::<Entry>();
        let block = bytemuck::try_zeroed_vec(entries)
            .map_err(|()| format!("no memory for a sort buffer of {size} bytes"))?;
        prefer_huge_pages(&block);
        Ok(Self { block, record_bytes: 0, first_entry: entries })
    }

    pub fn clear(&mut self) {
        (self.record_bytes, self.first_entry) = (0, self.block.len());
    }

    /// Takes as many whole records as fit from a block of `length` bytes, in which each is its
    /// partition and then its frame. `copy` fills a slice from the block's start. Returns the bytes taken.
    pub fn add(
        &mut self,
        length: usize,
        copy: impl FnOnce(&mut [u8]) -> Result<()>,
    ) -> Result<usize> {
        let start = self.record_bytes;
        let end = (start + length).min(self.first_entry * size_of::<Entry>());
        copy(&mut bytemuck::cast_slice_mut(&mut self.block)[start..end])?;
        while let Some(slot) = self.first_entry.checked_sub(1) {
            let bytes: &[u8] = bytemuck::cast_slice(&self.block[..slot]);
            let rest = bytes.get(self.record_bytes..end.min(bytes.len())).unwrap_or_default();
            let Some((partition, skipped)) = vint::peek(rest) else { break };
            let frame = Header::parse(&rest[skipped..]).map(|header| header.end);
            let Some(frame) = frame.filter(|frame| skipped + frame <= rest.len()) else { break };
            let offset = (self.record_bytes + skipped) as u32;
            self.block[slot] = Entry { prefix: 0, partition: partition as u32, offset };
            (self.record_bytes, self.first_entry) = (offset as usize + frame, slot);
        }
        Ok(self.record_bytes - start)
    }

    /// Sorts on a few bytes of each key, and looks at the next few only where those are equal.
    pub fn sort(&mut self, order: &Order, mut progress: impl FnMut() -> Result<()>) -> Result<()> {
        let (records, entries) = self.block.split_at_mut(self.first_entry);
        let mut keys = Keys { records: bytemuck::cast_slice(records), order, scratch: Vec::new() };
        for entry in entries.iter_mut().rev() {
            keys.set_prefix(entry, 0)?;
        }
        entries.sort_unstable_by_key(|entry| entry.partition);
        for partition in entries.chunk_by_mut(|a, b| a.partition == b.partition) {
            progress()?;
            partition.sort_unstable_by_key(|entry| entry.prefix);
            // Stretches that are sorted up to a depth, and whose ties are still to be broken.
            let mut pending = vec![(partition, PREFIX_BYTES)];
            let mut unreported = 0;
            while let Some((stretch, depth)) = pending.pop() {
                let Some((start, length)) = first_tie(stretch, order.class) else { continue };
                let (tied, rest) = stretch[start..].split_at_mut(length);
                unreported += length;
                if unreported > 1 << 16 {
                    unreported = 0;
                    progress()?;
                }
                rest.iter()
                    .take(length.min(LOOKAHEAD) + 4)
                    .for_each(|ahead| keys.fetch(ahead, depth));
                let may_still_tie = keys.sort_tied(tied, depth)?;
                if !rest.is_empty() {
                    pending.push((rest, depth));
                }
                if may_still_tie {
                    pending.push((tied, depth + PREFIX_BYTES));
                }
            }
        }
        Ok(())
    }

    /// The start of a partition, after [`sort`](Self::sort).
    pub fn cursor(&self, partition: u32) -> Cursor {
        let entries = &self.block[self.first_entry..];
        let start = entries.partition_point(|entry| entry.partition < partition);
        Cursor(start..entries.partition_point(|entry| entry.partition <= partition))
    }

    /// The start of all records, in whatever order they have.
    pub fn whole(&self) -> Cursor {
        Cursor(0..self.block.len() - self.first_entry)
    }

    /// Like [`read`](Self::read), but gives each key once, and with an empty value.
    pub fn read_keys(&self, cursor: &mut Cursor, block: &mut Vec<u8>) -> usize {
        let records: &[u8] = bytemuck::cast_slice(&self.block);
        let mut entries = self.block[self.first_entry..].get(cursor.0.clone()).unwrap_or_default();
        block.clear();
        let mut count = 0;
        while !entries.is_empty() && block.len() < BLOCK_BYTES {
            Record { key: key_at(records, &entries[0]), value: &[] }.write_frame(block);
            entries = &entries[equal_keys(records, entries)..];
            count += 1;
        }
        cursor.0.start = cursor.0.end - entries.len();
        count
    }

    /// Moves each key that [`read_keys`](Self::read_keys) gives, with its records, to the place in `ranks`.
    pub fn reorder(&mut self, partition: u32, ranks: &[i32]) {
        let range = self.cursor(partition).0;
        let (records, entries) = self.block.split_at_mut(self.first_entry);
        let mut rest = &mut entries[range.clone()];
        for &rank in ranks {
            let equal;
            (equal, rest) = rest.split_at_mut(equal_keys(bytemuck::cast_slice(records), rest));
            equal.iter_mut().for_each(|entry| entry.prefix = rank as u64);
        }
        entries[range].sort_unstable_by_key(|entry| entry.prefix);
    }

    /// The next frames and their number: gathered in `block`, or a large one where it lies.
    pub fn read<'a>(&'a self, cursor: &mut Cursor, block: &'a mut Vec<u8>) -> (&'a [u8], usize) {
        let records: &[u8] = bytemuck::cast_slice(&self.block);
        let entries = self.block[self.first_entry..].get(cursor.0.clone()).unwrap_or_default();
        block.clear();
        block.reserve(BLOCK_BYTES + 64);
        let mut count = 0;
        for entry in entries {
            let (header, stored) = frame_at(records, entry);
            if block.len() + header.end > BLOCK_BYTES {
                if count > 0 {
                    break;
                }
                cursor.0.start += 1;
                return (&stored[..header.end], 1);
            }
            if let Some(ahead) = entries.get(count + LOOKAHEAD) {
                // Records tend to be of a size, so this one tells where that one ends.
                for part in [0, header.end / 2, header.end] {
                    prefetch(records, ahead.offset as usize + part);
                }
            }
            copy::append(&stored[..header.end], block);
            count += 1;
        }
        cursor.0.start += count;
        (block, count)
    }
}

/// The keys behind the entries.
struct Keys<'a> {
    records: &'a [u8],
    order: &'a Order,
    scratch: Vec<u8>,
}

impl<'a> Keys<'a> {
    #[inline(always)]
    fn of(&self, entry: &Entry) -> &'a [u8] {
        key_at(self.records, entry)
    }

    #[inline(always)]
    fn set_prefix(&mut self, entry: &mut Entry, depth: usize) -> Result<()> {
        let key = self.order.as_class(self.of(entry), &mut self.scratch)?;
        entry.prefix = self.order.class.prefix(key, depth);
        Ok(())
    }

    /// Fetches a record's lengths, and its key at `depth`.
    #[inline(always)]
    fn fetch(&self, entry: &Entry, depth: usize) {
        prefetch(self.records, entry.offset as usize);
        prefetch(self.records, entry.offset as usize + depth + PREFIX_BYTES + 3);
    }

    /// Sorts entries whose keys agree up to `depth`. False if that has settled their order.
    #[inline]
    fn sort_tied(&mut self, tied: &mut [Entry], depth: usize) -> Result<bool> {
        tied.iter().take(LOOKAHEAD).for_each(|ahead| self.fetch(ahead, depth));
        if self.order.rewrites() && depth > DEEPEST_REWRITE {
            self.sort_whole_keys(tied);
            return Ok(false);
        }
        for at in 0..tied.len() {
            if let Some(ahead) = tied.get(at + LOOKAHEAD) {
                self.fetch(ahead, depth);
            }
            self.set_prefix(&mut tied[at], depth)?;
        }
        tied.sort_unstable_by_key(|entry| entry.prefix);
        Ok(true)
    }

    /// Each key has been rewritten before, so none can fail now.
    #[cold]
    fn sort_whole_keys(&self, tied: &mut [Entry]) {
        let (mut left, mut right) = (Vec::new(), Vec::new());
        tied.sort_unstable_by(|a, b| {
            let a = self.order.as_class(self.of(a), &mut left).ok();
            a.cmp(&self.order.as_class(self.of(b), &mut right).ok())
        });
    }
}

/// The start and length of the first run of entries that their prefix cannot tell apart.
#[inline]
fn first_tie(entries: &[Entry], class: Class) -> Option<(usize, usize)> {
    let start = entries
        .windows(2)
        .position(|pair| pair[0].prefix == pair[1].prefix && class.goes_on(pair[0].prefix))?;
    Some((
        start,
        entries[start..].iter().take_while(|entry| entry.prefix == entries[start].prefix).count(),
    ))
}

/// How many entries at the front have the same key.
#[inline]
fn equal_keys(records: &[u8], entries: &[Entry]) -> usize {
    let Some(first) = entries.first().map(|entry| key_at(records, entry)) else { return 0 };
    let is_equal = |&at: &usize| {
        entries.get(at + LOOKAHEAD).inspect(|ahead| prefetch(records, ahead.offset as usize));
        key_at(records, &entries[at]) == first
    };
    1 + (1..entries.len()).take_while(is_equal).count()
}

#[inline(always)]
fn key_at<'a>(records: &'a [u8], entry: &Entry) -> &'a [u8] {
    let (header, stored) = frame_at(records, entry);
    header.record(stored).key
}

/// An entry's header, which [`Buffer::add`] has checked, and the bytes from its frame on.
#[inline(always)]
fn frame_at<'a>(records: &'a [u8], entry: &Entry) -> (Header, &'a [u8]) {
    let stored = &records[entry.offset as usize..];
    (Header::parse(stored).unwrap_or_default(), stored)
}
