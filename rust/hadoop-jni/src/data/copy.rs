//! Copies short keys and values without `memcpy`, whose branches on the length mispredict.

use std::hint::select_unpredictable;

/// Appends `bytes` to `out`.
#[inline(always)]
pub fn append(bytes: &[u8], out: &mut Vec<u8>) {
    match bytes.len() {
        1..=16 => append_in_room::<16>(bytes, out),
        17..=64 => append_in_room::<64>(bytes, out),
        _ => out.extend_from_slice(bytes),
    }
}

/// A vector grows by a fixed amount without a call, and shrinks for free.
#[inline(always)]
fn append_in_room<const ROOM: usize>(bytes: &[u8], out: &mut Vec<u8>) {
    let start = out.len();
    out.extend_from_slice(&[0; ROOM]);
    if let Some(room) = out.last_chunk_mut::<ROOM>() {
        overwrite(bytes, room);
    }
    out.truncate(start + bytes.len());
}

/// Copies `bytes` to the front of `target`. It writes at least 4, so there must be room for those.
#[inline(always)]
pub fn overwrite(bytes: &[u8], target: &mut [u8]) {
    let length = bytes.len();
    match length {
        1..=16 => {
            copy_quarters::<4>(select_unpredictable(length >= 4, bytes, &[0; 4]), target);
            for at in [0, length / 2, length - 1] {
                target[at] = bytes[at];
            }
        }
        17..=64 => copy_quarters::<16>(bytes, target),
        _ => target[..length].copy_from_slice(bytes),
    }
}

/// Copies `N` to `4 * N` bytes as four pieces that may overlap.
#[inline(always)]
fn copy_quarters<const N: usize>(bytes: &[u8], target: &mut [u8]) {
    let last = bytes.len() - N;
    for at in [0, last.min(N), last.min(2 * N), last] {
        target[at..at + N].copy_from_slice(&bytes[at..at + N]);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn appends_every_length() {
        let bytes: Vec<u8> = (1..80).collect();
        for length in 0..bytes.len() {
            let mut out = vec![99];
            super::append(&bytes[..length], &mut out);
            assert_eq!(out, [&[99], &bytes[..length]].concat());
        }
    }
}
