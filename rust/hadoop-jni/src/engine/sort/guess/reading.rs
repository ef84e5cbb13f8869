//! The ways to read a part of a key. Each gives bytes that sort as the part does and show their end.

use crate::Field;
use crate::data::{KeyPart, copy, may_hold, vint, write_escaped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// A big-endian integer of a fixed size.
    Signed,
    Unsigned,
    Float,
    /// One of Hadoop's variable-length integers.
    VInt,
    Bytes,
    /// What `writeUTF` wrote, in the order of Java's Strings.
    String,
    /// Text whose ASCII letters count the same in either case.
    Caseless,
    /// Bytes of which the shorter come first.
    ShortFirst,
    /// Text that starts with a decimal number, or else counts as zero.
    Decimal,
}

impl Reading {
    #[inline(always)]
    pub fn write(self, part: &[u8], out: &mut Vec<u8>) {
        let start = out.len();
        match self {
            Self::Unsigned => copy::append(part, out),
            Self::Signed => {
                copy::append(part, out);
                out.get_mut(start).into_iter().for_each(|first| *first ^= 0x80);
            }
            Self::Float if part.len() == 4 => f32::decode(part).unwrap_or(0.0).write_part(out),
            Self::Float => f64::decode(part).unwrap_or(0.0).write_part(out),
            Self::VInt => write_integer(vint::peek(part).map_or(0, |(n, _)| n), out),
            Self::Bytes => _ = write_escaped(part, out),
            Self::String if !may_hold(part, 0xC0) => _ = write_escaped(part, out),
            Self::String => {
                write_escaped(part, out);
                // Only NUL is out of place: it is written as C0 80.
                out[start..].iter_mut().filter(|byte| **byte == 0xC0).for_each(|byte| *byte = 0);
            }
            Self::Caseless => {
                write_escaped(part, out);
                out[start..].make_ascii_lowercase();
            }
            Self::ShortFirst => {
                write_integer(part.len() as i64, out);
                out.extend_from_slice(part);
            }
            Self::Decimal => write_decimal(part, out),
        }
    }
}

/// Runs `write`, and reverses the order of what it appends if asked to.
#[inline(always)]
pub fn directed<T>(
    is_descending: bool,
    out: &mut Vec<u8>,
    write: impl FnOnce(&mut Vec<u8>) -> T,
) -> T {
    let start = out.len();
    let outcome = write(out);
    if is_descending {
        out[start..].iter_mut().for_each(|byte| *byte = !*byte);
    }
    outcome
}

/// A byte that grows with the number of bytes that matter, then those bytes.
#[inline]
pub fn write_integer(n: i64, out: &mut Vec<u8>) {
    let length = 8 - (if n < 0 { !n } else { n }).leading_zeros() as u8 / 8;
    out.push(if n < 0 { 0x7F - length } else { 0x80 + length });
    out.extend_from_slice(&n.to_be_bytes()[usize::from(8 - length)..]);
}

fn write_decimal(text: &[u8], out: &mut Vec<u8>) {
    fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
        text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
    }
    let unsigned = text.strip_prefix(b"-");
    let (whole, rest) = split_digits(unsigned.unwrap_or(text));
    let whole = &whole[whole.iter().take_while(|&&digit| digit == b'0').count()..];
    let fraction = rest.strip_prefix(b".").map_or(&[][..], |rest| split_digits(rest).0);
    let fraction =
        &fraction[..fraction.iter().rposition(|&digit| digit != b'0').map_or(0, |at| at + 1)];
    let is_negative = unsigned.is_some() && whole.len() + fraction.len() > 0;
    // The first byte of a length is at least 0x80, so that of a negative number is less.
    directed(is_negative, out, |out| {
        write_integer(whole.len() as i64, out);
        out.extend_from_slice(whole);
        out.extend_from_slice(fraction);
        out.push(0);
    });
}
