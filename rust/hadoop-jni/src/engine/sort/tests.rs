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
