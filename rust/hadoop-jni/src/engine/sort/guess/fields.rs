//! Cuts a serialized key into the fields that its class reads.

use super::reading::Reading;
use crate::data::vint;

/// A key with more fields than this has the others as its rest.
const MOST_FIELDS: usize = 24;

/// What separates the parts of keys that are one piece of text.
const SEPARATORS: &[u8] = b"\t\x01\0,|;: #_/-";

/// The calls of `DataInput` that read a key: each method's name, and the bytes that it took.
pub struct Trace {
    pub key: Vec<u8>,
    pub calls: Vec<(String, usize)>,
}

/// How the length in front of some bytes is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    VInt,
    BigEndian(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyField {
    Integer(usize),
    Float(usize),
    VInt,
    /// Bytes behind their length, as `Text`, `writeUTF` and `BytesWritable` have.
    Counted(Length),
    Fixed(usize),
    /// The length in front of text that is then cut at separators. It orders nothing.
    Skipped(Length),
    /// Text up to a separator, or to the key's end.
    Until(u8),
    Rest,
}

#[inline(always)]
fn cut<'a>(key: &mut &'a [u8], length: usize) -> &'a [u8] {
    key.split_off(..length.min(key.len())).unwrap_or_default()
}

impl Length {
    #[inline(always)]
    fn take(self, key: &mut &[u8]) -> usize {
        match self {
            Self::VInt => {
                vint::peek(KeyField::take_vint(key)).map_or(0, |(length, _)| length as usize)
            }
            Self::BigEndian(size) => {
                cut(key, size).iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte))
            }
        }
    }
}

impl KeyField {
    /// Takes the field from the front of `key`, and returns its contents. Any bytes will do.
    #[inline(always)]
    pub fn take<'a>(self, key: &mut &'a [u8]) -> &'a [u8] {
        match self {
            Self::Integer(size) | Self::Float(size) | Self::Fixed(size) => cut(key, size),
            Self::VInt => Self::take_vint(key),
            Self::Counted(length) => {
                let length = length.take(key);
                cut(key, length)
            }
            Self::Skipped(length) => {
                length.take(key);
                &[]
            }
            Self::Until(separator) => {
                let part = cut(key, memchr::memchr(separator, key).unwrap_or(usize::MAX));
                cut(key, 1);
                part
            }
            Self::Rest => cut(key, usize::MAX),
        }
    }

    #[inline(always)]
    fn take_vint<'a>(key: &mut &'a [u8]) -> &'a [u8] {
        cut(key, key.first().map_or(0, |&first| vint::size(first)))
    }

    /// The ways in which a comparator may read the field, the likeliest first.
    pub fn readings(self) -> &'static [Reading] {
        use Reading::*;
        match self {
            Self::Integer(4 | 8) => &[Signed, Unsigned, Float],
            Self::Integer(_) => &[Signed, Unsigned],
            Self::Float(_) => &[Float],
            Self::VInt => &[VInt],
            Self::Fixed(_) => &[Unsigned, Signed],
            Self::Skipped(_) => &[],
            Self::Counted(Length::BigEndian(2)) => &[String, Bytes, Decimal, Caseless, ShortFirst],
            Self::Counted(_) | Self::Until(_) | Self::Rest => {
                &[Bytes, Decimal, Caseless, ShortFirst]
            }
        }
    }
}

/// The ways in which these keys may be cut, the likeliest first.
pub fn candidates(traces: &[Trace], keys: &[&[u8]]) -> Vec<Vec<KeyField>> {
    let mut traced = Vec::new();
    for fields in traces.iter().flat_map(|trace| [trace.fields(true), trace.fields(false)]) {
        if !traced.contains(&fields) {
            traced.push(fields);
        }
    }
    // Where the layout varies, the one that most keys have will do for the most.
    traced.sort_by_cached_key(|fields| keys.iter().filter(|key| !fits(fields, key)).count());
    traced.truncate(3);
    let split = traced.first().map_or(Vec::new(), |fields| split_at_separators(fields, keys));
    traced.iter_mut().for_each(|fields| fields.push(KeyField::Rest));
    [traced, vec![vec![KeyField::Rest]], split].concat()
}

/// Whether the fields end where the key does.
fn fits(fields: &[KeyField], key: &[u8]) -> bool {
    let padded = [key, &[0]].concat();
    let mut rest = &padded[..];
    fields.iter().for_each(|field| _ = field.take(&mut rest));
    rest.len() == 1
}

/// For keys that are one piece of text: a layout for each separator that all of them hold.
fn split_at_separators(fields: &[KeyField], keys: &[&[u8]]) -> Vec<Vec<KeyField>> {
    let [whole @ KeyField::Counted(length)] = *fields else { return Vec::new() };
    let layout = |&separator: &u8| {
        let count = |mut key: &[u8]| memchr::memchr_iter(separator, whole.take(&mut key)).count();
        let fewest = keys.iter().map(|key| count(key)).min().filter(|&fewest| fewest > 0)?;
        let parts = vec![KeyField::Until(separator); fewest.min(MOST_FIELDS)];
        Some([&[KeyField::Skipped(length)], &parts[..], &[KeyField::Rest]].concat())
    };
    SEPARATORS.iter().filter_map(layout).collect()
}

impl Trace {
    /// A lone byte may be a byte or a small variable-length integer: `bytes_are_vints` decides.
    fn fields(&self, bytes_are_vints: bool) -> Vec<KeyField> {
        let (mut fields, mut calls, mut key) = (Vec::new(), &self.calls[..], &self.key[..]);
        while let Some((method, size)) = calls.first().filter(|_| fields.len() < MOST_FIELDS) {
            // A length is followed by a read of just that many bytes.
            let counts = |length: Length, call: usize| {
                calls
                    .get(call)
                    .is_some_and(|next| next.0 == "readFully" && next.1 == length.take(&mut &*key))
            };
            let vint_calls = key.first().map_or(1, |&first| vint::size(first));
            let (field, used) = match &**method {
                "readUTF" => (KeyField::Counted(Length::BigEndian(2)), 1),
                "readFloat" | "readDouble" => (KeyField::Float(*size), 1),
                "readFully" | "readLine" | "skipBytes" => (KeyField::Fixed(*size), 1),
                "readByte" if counts(Length::VInt, vint_calls) => {
                    (KeyField::Counted(Length::VInt), vint_calls + 1)
                }
                _ if counts(Length::BigEndian(*size), 1) => {
                    (KeyField::Counted(Length::BigEndian(*size)), 2)
                }
                "readByte" if bytes_are_vints => (KeyField::VInt, vint_calls),
                _ => (KeyField::Integer(*size), 1),
            };
            field.take(&mut key);
            calls = calls.get(used..).unwrap_or_default();
            fields.push(field);
        }
        fields
    }
}
