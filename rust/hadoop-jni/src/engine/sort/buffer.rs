//! Holds records in one fixed block of memory, and sorts them by partition and key.

use bytemuck::{Pod, Zeroable};

use crate::Result;
use crate::data::class::{Class, PREFIX_BYTES};
use crate::data::copy;
use crate::engine::memory::{prefer_huge_pages, prefetch};
use crate::engine::record::{Record, Records};

/// How many entries ahead a record is fetched.
const LOOKAHEAD: usize = 24;

/// A record is stored behind the lengths of its key and value: a byte each, or this mark and a `u32` each.
const LONG_LENGTHS: u8 = 0xFF;

/// Stands for a record while it is sorted, so that most comparisons need not visit it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    prefix: u64,
    partition: u32,
    offset: u32,
}

/// Records fill the block from its start and entries from its end, so any mix of sizes can use it all.
pub struct Buffer {
    class: Class,
    block: Vec<Entry>,
    record_bytes: usize,
    first_entry: usize,
}

impl Buffer {
    pub fn new(class: Class, size: usize) -> Result<Self> {
        let entries = size.min(u32::MAX as usize) / size_of::<Entry>();
        let block = bytemuck::try_zeroed_vec(entries)
            .map_err(|()| format!("no memory for a sort buffer of {size} bytes"))?;
        prefer_huge_pages(&block);
        Ok(Self { class, block, record_bytes: 0, first_entry: entries })
    }

    pub fn is_empty(&self) -> bool {
        self.first_entry == self.block.len()
    }

    pub fn record_bytes(&self) -> usize {
        self.record_bytes
    }

    pub fn clear(&mut self) {
        (self.record_bytes, self.first_entry) = (0, self.block.len());
    }

    /// Adds a record. False if there is no room for it.
    #[inline(always)]
    pub fn push(&mut self, partition: u32, Record { key, value }: Record) -> bool {
        let is_short = key.len().max(value.len()) < LONG_LENGTHS.into();
        let offset = self.record_bytes;
        let key_start = offset + if is_short { 2 } else { 9 };
        let end = key_start + key.len() + value.len();
        if end + size_of::<Entry>() > self.first_entry * size_of::<Entry>() {
            return false;
        }
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.block);
        if is_short {
            bytes[offset..key_start].copy_from_slice(&[key.len() as u8, value.len() as u8]);
        } else {
            bytes[offset] = LONG_LENGTHS;
            bytes[offset + 1..key_start]
                .copy_from_slice(bytemuck::bytes_of(&[key.len() as u32, value.len() as u32]));
        }
        // What these write past the record lands where its entry is about to go, or before that.
        copy::overwrite(key, &mut bytes[key_start..]);
        copy::overwrite(value, &mut bytes[end - value.len()..]);
        self.record_bytes = end;
        self.first_entry -= 1;
        self.block[self.first_entry] =
            Entry { prefix: self.class.prefix(key, 0), partition, offset: offset as u32 };
        true
    }

    /// Sorts on a few bytes of each key, and looks at the next few only where those are equal.
    pub fn sort(&mut self, mut progress: impl FnMut() -> Result<()>) -> Result<()> {
        let (records, entries) = self.block.split_at_mut(self.first_entry);
        let (class, records): (_, &[u8]) = (self.class, bytemuck::cast_slice(records));
        entries.sort_unstable_by_key(|entry| entry.partition);
        for partition in entries.chunk_by_mut(|a, b| a.partition == b.partition) {
            partition.sort_unstable_by_key(|entry| entry.prefix);
            // Stretches that are sorted up to a depth, and whose ties are still to be broken.
            let mut pending = vec![(partition, PREFIX_BYTES)];
            while let Some((stretch, depth)) = pending.pop() {
                let Some((start, length)) = first_tie(stretch, class) else { continue };
                let (tied, rest) = stretch[start..].split_at_mut(length);
                if length > 1024 {
                    progress()?;
                }
                for ahead in
                    tied.iter().take(LOOKAHEAD).chain(rest.iter().take(length.min(LOOKAHEAD) + 4))
                {
                    fetch_key(records, ahead, depth);
                }
                for at in 0..length {
                    if let Some(ahead) = tied.get(at + LOOKAHEAD) {
                        fetch_key(records, ahead, depth);
                    }
                    tied[at].prefix = class.prefix(record_at(records, tied[at].offset).key, depth);
                }
                tied.sort_unstable_by_key(|entry| entry.prefix);
                if !rest.is_empty() {
                    pending.push((rest, depth));
                }
                pending.push((tied, depth + PREFIX_BYTES));
            }
            progress()?;
        }
        Ok(())
    }

    /// The records of one partition, after [`sort`](Self::sort).
    pub fn partition(&self, partition: u32) -> impl Records {
        let entries = &self.block[self.first_entry..];
        let start = entries.partition_point(|entry| entry.partition < partition);
        let end = entries.partition_point(|entry| entry.partition <= partition);
        Sorted {
            records: bytemuck::cast_slice(&self.block),
            entries: &entries[start..end],
            current: Record::default(),
        }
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

/// Fetches a record's lengths, and its key at `depth`.
#[inline(always)]
fn fetch_key(records: &[u8], entry: &Entry, depth: usize) {
    prefetch(records, entry.offset as usize);
    prefetch(records, entry.offset as usize + depth + PREFIX_BYTES + 3);
}

#[inline(always)]
fn record_at(records: &[u8], offset: u32) -> Record<'_> {
    let stored = &records[offset as usize..];
    let ([key, value], rest): ([u32; 2], _) = match stored[0] {
        LONG_LENGTHS => (bytemuck::pod_read_unaligned(&stored[1..9]), &stored[9..]),
        key => ([key.into(), stored[1].into()], &stored[2..]),
    };
    let (key, rest) = rest.split_at(key as usize);
    Record { key, value: &rest[..value as usize] }
}

struct Sorted<'a> {
    records: &'a [u8],
    entries: &'a [Entry],
    current: Record<'a>,
}

impl Records for Sorted<'_> {
    #[inline]
    fn advance(&mut self) -> Result<bool> {
        if let Some(ahead) = self.entries.get(LOOKAHEAD) {
            // Records tend to be of a size, so the last one tells where this one ends.
            let size = self.current.key.len() + self.current.value.len();
            for part in [0, size / 2, size + 1] {
                prefetch(self.records, ahead.offset as usize + part);
            }
        }
        let Some(entry) = self.entries.split_off_first() else { return Ok(false) };
        self.current = record_at(self.records, entry.offset);
        Ok(true)
    }

    #[inline]
    fn current(&self) -> Record<'_> {
        self.current
    }
}
