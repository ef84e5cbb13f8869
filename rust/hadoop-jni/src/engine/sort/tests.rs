use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::*;
use crate::Writable;
use crate::api::context::lock;
use crate::engine::read::Frames;
use crate::testing::MemoryStorage;

/// Keys with long shared prefixes, zero bytes and bytes above 0x7F, and now and then a huge one.
fn random_key(random: &mut fastrand::Rng) -> Vec<u8> {
    let shared = [0, 0, 6, 7, 13, 14, 40, 300][random.usize(..8)];
    let mut key = vec![b'x'; if random.u16(..2000) == 0 { 9000 } else { shared }];
    key.extend((0..random.u8(..4)).map(|_| [0, 1, b'x', 0xFF][random.usize(..4)]));
    key
}

#[test]
fn sorts_any_records_with_any_budget_and_leaves_only_the_output() -> Result<()> {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let partitions = [1, 7, 100][random.usize(..3)];
        let budget = [4 << 10, 64 << 10, 8 << 20][random.usize(..3)];
        let settings = Settings {
            class: Class::Bytes,
            partitions,
            budget,
            fan_in: random.usize(2..11),
            combine_spills: None,
        };
        let storage = MemoryStorage::default();
        let sorter = Sorter::shared(settings, Box::new(storage.clone()))?;

        let mut expected = Vec::new();
        for number in 0..[0u32, 1, 3000, 3000][seed as usize % 4] {
            let (partition, payload, mut key) =
                (random.u32(..partitions), random_key(&mut random), Vec::new());
            payload.write(&mut key)?;
            lock(&sorter).add(partition, Record { key: &key, value: &number.to_be_bytes() })?;
            expected.push((partition, payload, number));
        }
        let output = lock(&sorter).finish()?;

        let mut found = Vec::new();
        for partition in 0..partitions {
            let mut records = Frames::new(storage.open(output, partition)?, 100);
            while records.advance()? {
                let Record { key, value } = records.current();
                found.push((partition, key[4..].to_vec(), u32::from_be_bytes(value.try_into()?)));
            }
        }
        assert!(found.is_sorted_by_key(|(partition, key, _)| (partition, key)), "seed {seed}");
        found.sort();
        expected.sort();
        assert!(found == expected, "seed {seed}");
        assert_eq!(lock(&storage.0).iter().filter(|run| !run.is_empty()).count(), 1);
    }
    Ok(())
}

/// Counts the bytes that are read from it.
struct Metered(std::io::Cursor<Vec<u8>>, Arc<AtomicUsize>);

impl std::io::Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(buffer).inspect(|&read| _ = self.1.fetch_add(read, Relaxed))
    }
}

#[test]
fn a_merge_holds_one_large_value_at_a_time() -> Result<()> {
    const VALUE: usize = 100_000;
    let read = Arc::new(AtomicUsize::new(0));
    let stream = |number: u8| -> Box<dyn Records + Send> {
        let mut frames = Vec::new();
        for round in 0..3 {
            Record { key: &[0, 0, round, number], value: &[number; VALUE] }
                .write_frame(&mut frames);
        }
        frames.extend(Frames::END_MARKER);
        Box::new(Frames::new(Box::new(Metered(std::io::Cursor::new(frames), read.clone())), 512))
    };
    let mut merged = merge::Merge::new(Class::Int, (0..20).map(stream).collect());
    for taken in 0..60 {
        assert!(merged.advance()?);
        assert!(merged.current().value == [(taken % 20) as u8; VALUE]);
        assert!(read.load(Relaxed) < (taken + 1) * VALUE + VALUE / 2);
    }
    assert!(!merged.advance()?);
    Ok(())
}
