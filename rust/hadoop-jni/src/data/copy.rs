//! Copies short keys and values without `memcpy`, whose branches on the length mispredict.

use std::hint::select_unpredictable;

const SHORT: usize = 16;

/// Appends `bytes` to `out`.
#[inline(always)]
pub fn append(bytes: &[u8], out: &mut Vec<u8>) {
    let (start, length) = (out.len(), bytes.len());
    if !(1..=SHORT).contains(&length) {
        return out.extend_from_slice(bytes);
    }
    out.extend_from_slice(&[0; SHORT]);
    if let Some(target) = out.last_chunk_mut::<SHORT>() {
        // Four overlapping words cover 4 to 16 bytes, and three single bytes cover fewer.
        let words = select_unpredictable(length >= 4, bytes, &[0; 4]);
        let last = words.len() - 4;
        for at in [0, last.min(4), last.min(8), last] {
            target[at..at + 4].copy_from_slice(&words[at..at + 4]);
        }
        for at in [0, length / 2, length - 1] {
            target[at] = bytes[at];
        }
    }
    out.truncate(start + length);
}

#[cfg(test)]
mod tests {
    #[test]
    fn appends_every_length() {
        let bytes: Vec<u8> = (1..40).collect();
        for length in 0..bytes.len() {
            let mut out = vec![99];
            super::append(&bytes[..length], &mut out);
            assert_eq!(out, [&[99], &bytes[..length]].concat());
        }
    }
}
