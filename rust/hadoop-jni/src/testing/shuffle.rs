//! Stands in for Hadoop's spills and shuffle: keeps each full sort buffer in memory.

use std::io::{Cursor, Read};
use std::sync::{Arc, Mutex};

use crate::Result;
use crate::engine::context::lock;
use crate::engine::sort::{Buffer, Merge, Order};
use crate::engine::write::Deliver;

pub struct Shuffle {
    buffer_bytes: usize,
    buffers: Arc<Mutex<Vec<Buffer>>>,
}

impl Shuffle {
    pub fn new(buffer_bytes: usize) -> Self {
        Self { buffer_bytes, buffers: Arc::default() }
    }

    /// Takes a mapper's blocks.
    pub fn input(&self) -> Deliver {
        let (buffers, buffer_bytes) = (self.buffers.clone(), self.buffer_bytes);
        Box::new(move |pieces, _| {
            let (mut buffers, block) = (lock(&buffers), pieces.concat());
            let mut rest = &block[..];
            loop {
                if let Some(buffer) = buffers.last_mut() {
                    rest =
                        &rest[buffer.add(rest.len(), |room| Ok((&*rest).read_exact(room)?))?..];
                }
                if rest.is_empty() {
                    return Ok(());
                }
                buffers.push(Buffer::new(buffer_bytes.max(rest.len() + 64))?);
            }
        })
    }

    /// The sorted frames of one reducer. Ask for the first reducer first.
    pub fn output(&self, order: &Order, partition: usize) -> Result<Vec<u8>> {
        let (mut block, mut runs) = (Vec::new(), Vec::new());
        for buffer in lock(&self.buffers).iter_mut() {
            if partition == 0 {
                buffer.sort(order, || Ok(()))?;
            }
            let (mut cursor, mut run) = (buffer.cursor(partition as u32), Vec::new());
            while let (frames, 1..) = buffer.read(&mut cursor, &mut block) {
                run.extend_from_slice(frames);
            }
            let size = run.len();
            runs.push((Box::new(Cursor::new(run)) as Box<dyn Read + Send>, size));
        }
        let (mut merge, mut merged) = (Merge::new(order.clone(), runs, usize::MAX)?, Vec::new());
        while merge.read(&mut block)? > 0 {
            merged.extend_from_slice(&block);
        }
        Ok(merged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::class::Class;
    use crate::data::vint;
    use crate::engine::read::Frames;
    use crate::engine::record::{Record, Records};
    use crate::{Field, Writable};

    /// Keys with long shared prefixes, zero bytes and bytes above 0x7F, and now and then a huge one.
    fn random_key(random: &mut fastrand::Rng) -> Vec<u8> {
        let shared = [0, 0, 6, 7, 13, 14, 40, 300][random.usize(..8)];
        let mut key = vec![b'x'; if random.u16(..2000) == 0 { 200_000 } else { shared }];
        key.extend((0..random.u8(..4)).map(|_| [0, 1, b'x', 0xFF][random.usize(..4)]));
        key
    }

    fn copy_payload(key: &[u8], out: &mut Vec<u8>) -> Result<()> {
        <&[u8]>::decode(key).map(|payload| out.extend_from_slice(payload))
    }

    #[test]
    fn sorts_any_records_in_buffers_of_any_size() -> Result<()> {
        for seed in 0..40 {
            let mut random = fastrand::Rng::with_seed(seed);
            let partitions = [1, 7, 200][random.usize(..3)];
            let shuffle = Shuffle::new([4 << 10, 64 << 10, 8 << 20][random.usize(..3)]);
            let order =
                if random.bool() { Order::of_class(Class::Bytes) } else { Order::by(copy_payload) };

            let (mut expected, mut block, mut input) = (Vec::new(), Vec::new(), shuffle.input());
            for number in 0..[0u32, 1, 3000, 3000][seed as usize % 4] {
                let (partition, payload, mut key) =
                    (random.usize(..partitions), random_key(&mut random), Vec::new());
                payload.write(&mut key)?;
                vint::write(partition as i64, &mut block);
                Record { key: &key, value: &number.to_be_bytes() }.write_frame(&mut block);
                expected.push((partition, payload, number));
                if random.u8(..50) == 0 {
                    input(&[&std::mem::take(&mut block)], 0)?;
                }
            }
            input(&[&block], 0)?;

            let mut found = Vec::new();
            for partition in 0..partitions {
                let mut records =
                    Frames::new(Box::new(Cursor::new(shuffle.output(&order, partition)?)), 100);
                while records.advance()? {
                    let Record { key, value } = records.current();
                    found.push((
                        partition,
                        key[4..].to_vec(),
                        u32::from_be_bytes(value.try_into()?),
                    ));
                }
            }
            assert!(found.is_sorted_by_key(|(partition, key, _)| (partition, key)), "seed {seed}");
            found.sort();
            expected.sort();
            assert!(found == expected, "seed {seed}");
        }
        Ok(())
    }
}
