//! The Writables that hold a run of bytes: `Text` and `BytesWritable`.

use std::borrow::Cow;

use super::{KeyPart, Text, TextBuf, Writable, copy, take, vint};
use crate::Result;

const TOO_LONG: &str = "a key or value is over Hadoop's limit of 2 GB";

#[inline(always)]
fn read_text<'a>(input: &mut &'a [u8]) -> Result<&'a [u8]> {
    let length = vint::read(input)?;
    take(input, length as usize)
}

#[inline(always)]
fn write_text(payload: &[u8], out: &mut Vec<u8>) -> Result<()> {
    vint::write(i32::try_from(payload.len()).map_err(|_| TOO_LONG)?.into(), out);
    copy::append(payload, out);
    Ok(())
}

#[inline(always)]
fn read_bytes<'a>(input: &mut &'a [u8]) -> Result<&'a [u8]> {
    let length = i32::read(input)?;
    take(input, length as usize)
}

#[inline(always)]
fn write_bytes(payload: &[u8], out: &mut Vec<u8>) -> Result<()> {
    write_bytes_with(out, |out| {
        out.extend_from_slice(payload);
        Ok(())
    })
}

/// Writes a `BytesWritable` whose payload `fill` appends.
#[inline(always)]
pub(super) fn write_bytes_with(
    out: &mut Vec<u8>,
    fill: impl FnOnce(&mut Vec<u8>) -> Result<()>,
) -> Result<()> {
    out.extend_from_slice(&[0; 4]);
    let start = out.len();
    fill(out)?;
    let length = i32::try_from(out.len() - start).map_err(|_| TOO_LONG)?;
    out[start - 4..start].copy_from_slice(&length.to_be_bytes());
    Ok(())
}

/// `WritableComparator.hashBytes`, which takes each byte as signed.
fn hash_bytes(payload: &[u8]) -> i32 {
    payload
        .iter()
        .fold(1, |hash: i32, &byte| hash.wrapping_mul(31).wrapping_add((byte as i8).into()))
}

/// Writes `00` as `00 FF` and ends with `00 00`, so that a prefix sorts first. Tells whether there
/// was a `00`.
pub(super) fn write_escaped(payload: &[u8], out: &mut Vec<u8>) -> bool {
    let mut copied = 0;
    for zero in memchr::memchr_iter(0, payload) {
        out.extend_from_slice(&payload[copied..=zero]);
        out.push(0xFF);
        copied = zero + 1;
    }
    out.extend_from_slice(&payload[copied..]);
    out.extend_from_slice(&[0, 0]);
    copied > 0
}

/// Where escaping changed the payload, a plain copy follows for readers to borrow. It cannot affect
/// the order.
fn write_ordered(payload: &[u8], out: &mut Vec<u8>) {
    if write_escaped(payload, out) {
        out.extend_from_slice(payload);
    }
}

fn read_ordered<'a>(input: &mut &'a [u8]) -> Result<&'a [u8]> {
    let (escapes, end) = memchr::memchr_iter(0, input)
        .enumerate()
        .find(|&(_, zero)| input.get(zero + 1) != Some(&0xFF))
        .ok_or("a tuple ends in the middle of its text")?;
    let escaped = take(input, end + 2)?;
    if escapes == 0 { Ok(&escaped[..end]) } else { take(input, end - escapes) }
}

macro_rules! byte_run {
    ($class:literal, $read:ident, $write:ident, |$payload:ident| { $($type:ty as $borrowed:ty = $convert:expr;)* }) => {$(
        impl Writable for $type {
            const CLASS: &'static str = concat!("org.apache.hadoop.io.", $class);
            type Borrowed<'a> = $borrowed;

            #[inline(always)]
            fn read<'a>(input: &mut &'a [u8]) -> Result<<Self as Writable>::Borrowed<'a>> {
                Self::from_line($read(input)?)
            }

            #[inline(always)]
            fn write(&self, out: &mut Vec<u8>) -> Result<()> {
                $write(self.as_ref_bytes(), out)
            }

            #[inline(always)]
            fn from_line($payload: &[u8]) -> Result<<Self as Writable>::Borrowed<'_>> {
                Ok($convert)
            }
        }

        impl KeyPart for $type {
            type Part<'a> = $borrowed;

            fn write_part(&self, out: &mut Vec<u8>) {
                write_ordered(self.as_ref_bytes(), out);
            }

            fn read_part<'a>(input: &mut &'a [u8]) -> Result<Self::Part<'a>> {
                Self::from_line(read_ordered(input)?)
            }

            fn hash_code(&self) -> i32 {
                hash_bytes(self.as_ref_bytes())
            }
        }
    )*};
}

/// Lets method lookup find the bytes behind any of the types below, through their `Deref`.
trait AsRefBytes: AsRef<[u8]> {
    #[inline(always)]
    fn as_ref_bytes(&self) -> &[u8] {
        self.as_ref()
    }
}
impl AsRefBytes for [u8] {}
impl AsRefBytes for str {}

byte_run!("Text", read_text, write_text, |payload| {
    &Text as &'a Text = Text::new(payload);
    TextBuf as TextBuf = Text::new(payload).to_owned();
    Cow<'_, Text> as Cow<'a, Text> = Cow::Borrowed(Text::new(payload));
    &str as &'a str = Text::new(payload).to_str()?;
    String as String = Text::new(payload).to_str()?.to_owned();
    Cow<'_, str> as Cow<'a, str> = Cow::Borrowed(Text::new(payload).to_str()?);
});

byte_run!("BytesWritable", read_bytes, write_bytes, |payload| {
    &[u8] as &'a [u8] = payload;
    Vec<u8> as Vec<u8> = payload.to_vec();
    Cow<'_, [u8]> as Cow<'a, [u8]> = Cow::Borrowed(payload);
});
