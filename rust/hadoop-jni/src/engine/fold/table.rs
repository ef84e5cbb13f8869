//! A hash table from serialized keys to values, within a fixed number of bytes.
//!
//! Entries lie side by side in the order they came, so frequent keys share cache lines. A batch is
//! looked up in three passes, each of which fetches the memory that the next one reads.

use std::hash::BuildHasher;
use std::hint::select_unpredictable;

use foldhash::fast::RandomState;

use crate::Result;
use crate::engine::memory::{prefer_huge_pages, prefetch, prefetch_whole};
use crate::engine::record::Batch;

/// A key of up to 15 bytes, with its length in the last byte. For a longer key: its place in
/// `long_keys`, then its hash with [`LONG`] in the last byte.
type Key = [u64; 2];
const LONG: u64 = 0xFF << 56;

/// A key that is ready for [`Table::find`].
#[derive(Clone, Copy)]
pub struct Probe {
    key: Key,
    hash: u64,
    /// The number of the entry that most likely has the key.
    guess: usize,
}

pub struct Table<V> {
    /// Zero, or high bits of a hash above an entry's number plus one. At most half are in use.
    slots: Vec<u32>,
    entries: Vec<(Key, V)>,
    long_keys: Vec<u8>,
    hasher: RandomState,
    limit: usize,
}

impl<V> Table<V> {
    pub fn new(limit: usize) -> Result<Self> {
        let mut table = Self {
            slots: vec![0; 16],
            entries: Vec::new(),
            long_keys: Vec::new(),
            hasher: RandomState::default(),
            limit,
        };
        table.clear()?;
        Ok(table)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there is no room for `batch`, beside the `outside` bytes that the values hold.
    #[inline]
    pub fn is_full(&self, batch: &Batch, outside: usize) -> bool {
        let entries = self.entries.len() + batch.len();
        let slots = (2 * entries).next_power_of_two();
        entries * size_of::<(Key, V)>()
            + slots * size_of::<u32>()
            + self.long_keys.len()
            + batch.bytes().len()
            + outside
            > self.limit
    }

    /// Hashes the keys of `batch` into `probes`, and fetches their entries.
    #[inline]
    pub fn prepare(&self, batch: &Batch, probes: &mut Vec<Probe>) {
        let mask = self.slots.len() - 1;
        probes.clear();
        probes.extend(batch.bounds().map(|[start, key_end, _]| {
            let probe = self.probe(&batch.bytes()[start..], key_end - start);
            prefetch(&self.slots, probe.hash as usize & mask);
            probe
        }));
        for probe in probes {
            // Most keys are in one of their first two slots. A branch would wait for the cache.
            let [first, second] = [0, 1]
                .map(|step| self.slots[(probe.hash as usize).wrapping_add(step) & mask] as usize);
            let slot = select_unpredictable(first & !mask == tag(probe.hash, mask), first, second);
            probe.guess = (slot & mask).wrapping_sub(1);
            prefetch_whole(&self.entries, probe.guess);
        }
    }

    /// The numbers of the entries whose slots match a hash.
    #[inline(always)]
    fn candidates(&self, hash: u64) -> impl Iterator<Item = usize> {
        let mask = self.slots.len() - 1;
        (hash as usize & mask..)
            .map(move |at| self.slots[at & mask] as usize)
            .take_while(|&slot| slot != 0)
            .filter(move |slot| slot & !mask == tag(hash, mask))
            .map(move |slot| (slot & mask) - 1)
    }

    /// The key is the first `length` of `bytes`. The rest allow one wide load in place of a copy.
    #[inline(always)]
    fn probe(&self, bytes: &[u8], length: usize) -> Probe {
        const MASKS: [u128; 16] = {
            let (mut masks, mut length) = ([0; 16], 0);
            while length < 16 {
                masks[length] = (1 << (8 * length)) - 1;
                length += 1;
            }
            masks
        };
        let short = match (MASKS.get(length), bytes.first_chunk()) {
            (Some(mask), Some(wide)) => u128::from_le_bytes(*wide) & mask,
            (Some(_), None) => {
                bytes[..length].iter().rfold(0, |key, &byte| key << 8 | u128::from(byte))
            }
            (None, _) => return self.reprobe([0, self.hasher.hash_one(&bytes[..length]) | LONG]),
        };
        self.reprobe([short as u64, (short >> 64) as u64 | (length as u64) << 56])
    }

    #[inline(always)]
    fn reprobe(&self, key: Key) -> Probe {
        let hash = if key[1] >= LONG {
            key[1]
        } else {
            self.hasher.hash_one(u128::from(key[1]) << 64 | u128::from(key[0]))
        };
        Probe { key, hash, guess: usize::MAX }
    }

    #[inline(always)]
    pub fn find(&mut self, probe: &Probe, key: &[u8]) -> Option<&mut V> {
        let is_guessed = self.entries.get(probe.guess).is_some_and(|entry| entry.0 == probe.key);
        let number =
            if is_guessed && probe.key[1] < LONG { probe.guess } else { self.search(probe, key)? };
        Some(&mut self.entries[number].1)
    }

    #[inline(never)]
    fn search(&self, probe: &Probe, key: &[u8]) -> Option<usize> {
        self.candidates(probe.hash).find(|&number| match self.entries[number].0 {
            stored if stored[1] >= LONG => {
                stored[1] == probe.key[1] && self.long_key(stored) == key
            }
            stored => stored == probe.key,
        })
    }

    /// Adds a key that [`find`](Self::find) did not find.
    pub fn insert(&mut self, probe: &Probe, key: &[u8], value: V) {
        if self.must_grow() {
            self.grow();
        }
        let mut stored = probe.key;
        if stored[1] >= LONG {
            stored[0] = (self.long_keys.len() as u64) << 32 | key.len() as u64;
            self.long_keys.extend_from_slice(key);
        }
        self.entries.push((stored, value));
        self.link(probe.hash, self.entries.len() - 1);
    }

    fn must_grow(&self) -> bool {
        2 * self.entries.len() >= self.slots.len()
    }

    fn grow(&mut self) {
        // The entries hold all that is needed, so the old slots can go first.
        let size = 2 * std::mem::take(&mut self.slots).len();
        self.slots = vec![0; size];
        prefer_huge_pages(&self.slots);
        for number in 0..self.entries.len() {
            if let Some(ahead) = self.entries.get(number + 16) {
                prefetch(&self.slots, self.reprobe(ahead.0).hash as usize & (size - 1));
            }
            self.link(self.reprobe(self.entries[number].0).hash, number);
        }
    }

    #[inline]
    fn link(&mut self, hash: u64, number: usize) {
        let mask = self.slots.len() - 1;
        let mut at = hash as usize & mask;
        while self.slots[at] != 0 {
            at = (at + 1) & mask;
        }
        self.slots[at] = (tag(hash, mask) | (number + 1)) as u32;
    }

    fn long_key(&self, key: Key) -> &[u8] {
        &self.long_keys[(key[0] >> 32) as usize..][..key[0] as u32 as usize]
    }

    /// Visits the entries in the order they came.
    pub fn for_each(&self, mut visit: impl FnMut(&[u8], &V) -> Result<()>) -> Result<()> {
        self.entries.iter().try_for_each(|(key, value)| {
            let short = (u128::from(key[1]) << 64 | u128::from(key[0])).to_le_bytes();
            visit(
                if key[1] >= LONG { self.long_key(*key) } else { &short[..short[15].into()] },
                value,
            )
        })
    }

    /// Empties the table and gives its memory back, since the next keys may need it in other shares.
    pub fn clear(&mut self) -> Result<()> {
        (self.slots, self.entries, self.long_keys) = (vec![0; 16], Vec::new(), Vec::new());
        // Reserved pages cost nothing until they are used, and entries then never move.
        self.entries.try_reserve_exact(self.limit / size_of::<(Key, V)>() + 1)?;
        prefer_huge_pages(&self.entries);
        Ok(())
    }
}

/// The bits of a hash that a slot has room for.
#[inline(always)]
fn tag(hash: u64, mask: usize) -> usize {
    (hash >> 24) as u32 as usize & !mask
}
