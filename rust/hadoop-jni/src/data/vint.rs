//! Hadoop's variable-length integers, as in `WritableUtils`.

use super::take;
use crate::Result;

#[inline(always)]
pub fn write(value: i64, out: &mut Vec<u8>) {
    if (-112..=127).contains(&value) { out.push(value as u8) } else { write_long(value, out) }
}

fn write_long(value: i64, out: &mut Vec<u8>) {
    let (marker, magnitude) = if value < 0 { (-120, !value) } else { (-112, value) };
    let skipped = magnitude.leading_zeros() as usize / 8;
    out.push((marker - (8 - skipped as i8)) as u8);
    out.extend_from_slice(&magnitude.to_be_bytes()[skipped..]);
}

/// The size of the whole integer that starts with `first`.
#[inline(always)]
pub fn size(first: u8) -> usize {
    match first as i8 {
        -112.. => 1,
        marker @ -120.. => (-111 - marker) as usize,
        marker => (-119 - marker) as usize,
    }
}

/// The integer at the front of `bytes` and its size, or `None` if it is cut off.
#[inline(always)]
pub fn peek(bytes: &[u8]) -> Option<(i64, usize)> {
    let first = *bytes.first()? as i8;
    if first >= -112 {
        return Some((first.into(), 1));
    }
    let size = size(first as u8);
    let magnitude = bytes.get(1..size)?.iter().fold(0, |sum, &byte| sum << 8 | i64::from(byte));
    Some((if first < -120 { !magnitude } else { magnitude }, size))
}

#[inline(always)]
pub fn read(input: &mut &[u8]) -> Result<i64> {
    let (value, size) = peek(input).ok_or("the record ends in the middle of a number")?;
    take(input, size).map(|_| value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_writable_utils() {
        let known: [(i64, &[u8]); 6] = [
            (-1, &[0xFF]),
            (-112, &[0x90]),
            (128, &[0x8F, 0x80]),
            (256, &[0x8E, 1, 0]),
            (-113, &[0x87, 0x70]),
            (i64::MIN, &[0x80, 0x7F, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF]),
        ];
        for (value, bytes) in known {
            let mut written = Vec::new();
            write(value, &mut written);
            assert_eq!(written, bytes);
            assert_eq!(peek(bytes), Some((value, bytes.len())));
            assert_eq!(peek(&bytes[..bytes.len() - 1]), None);
        }
    }
}
