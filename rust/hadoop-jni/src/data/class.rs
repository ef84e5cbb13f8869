//! Hashes and orders serialized keys, for the Java classes that the engine knows.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use super::bytes::{read_payload, write_payload};
use super::numbers::Number;
use super::{KeyPart, expect_end, vint};
use crate::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Text,
    Bytes,
    Int,
    Long,
    VInt,
    VLong,
    Float,
    Double,
    Boolean,
    Null,
}

/// How many bytes of text one [`Class::prefix`] covers. Its last byte tells how many are real.
pub const PREFIX_BYTES: usize = 7;

impl Class {
    pub const ALL: [Self; 10] = [
        Self::Text,
        Self::Bytes,
        Self::Int,
        Self::Long,
        Self::VInt,
        Self::VLong,
        Self::Float,
        Self::Double,
        Self::Boolean,
        Self::Null,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Text => "org.apache.hadoop.io.Text",
            Self::Bytes => "org.apache.hadoop.io.BytesWritable",
            Self::Int => "org.apache.hadoop.io.IntWritable",
            Self::Long => "org.apache.hadoop.io.LongWritable",
            Self::VInt => "org.apache.hadoop.io.VIntWritable",
            Self::VLong => "org.apache.hadoop.io.VLongWritable",
            Self::Float => "org.apache.hadoop.io.FloatWritable",
            Self::Double => "org.apache.hadoop.io.DoubleWritable",
            Self::Boolean => "org.apache.hadoop.io.BooleanWritable",
            Self::Null => "org.apache.hadoop.io.NullWritable",
        }
    }

    pub fn named(java_class: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|class| class.name() == java_class);
        Ok(known.ok_or_else(|| format!("the engine does not know the class {java_class}"))?)
    }

    /// Whether the class holds a run of bytes. The others hold a [`Number`].
    #[inline(always)]
    fn has_payload(self) -> bool {
        matches!(self, Self::Text | Self::Bytes)
    }

    /// Reads a number for `then`. The usual classes are named, so that each gets code of its own.
    #[inline(always)]
    fn with_number<T>(self, key: &mut &[u8], then: impl Fn(Number) -> T) -> Result<T> {
        match self {
            Self::Int => Number::read(Self::Int, key).map(then),
            Self::Long => Number::read(Self::Long, key).map(then),
            Self::Double => Number::read(Self::Double, key).map(then),
            _ => Number::read(self, key).map(then),
        }
    }

    /// What `hashCode` gives in Java.
    #[inline]
    pub fn hash(self, mut key: &[u8]) -> Result<i32> {
        let hash = match self.has_payload() {
            true => read_payload(self, &mut key)?.hash_code(),
            false => self.with_number(&mut key, Number::hash_code)?,
        };
        expect_end(key, self.name()).map(|()| hash)
    }

    /// Appends a serialized key as the part of a tuple, whose bytes sort as the key does.
    pub fn write_ordered(self, mut key: &[u8], out: &mut Vec<u8>) -> Result<()> {
        match self.has_payload() {
            true => read_payload(self, &mut key)?.write_part(out),
            false => Number::read(self, &mut key)?.write_part(out),
        }
        expect_end(key, self.name())
    }

    /// Undoes [`write_ordered`](Self::write_ordered).
    pub fn read_ordered(self, mut part: &[u8], out: &mut Vec<u8>) -> Result<()> {
        match self.has_payload() {
            true => write_payload(self, <&[u8]>::read_part(&mut part)?, out)?,
            false => Number::read_part(self, &mut part)?.write(out),
        }
        expect_end(part, "a key")
    }

    /// A number that orders keys which agree in their first `depth` bytes of text.
    #[inline(always)]
    pub fn prefix(self, mut key: &[u8], depth: usize) -> u64 {
        if self.has_payload() {
            return text_prefix(self.payload(key).get(depth..).unwrap_or_default());
        }
        // A damaged key gets some rank here, and fails its segment's checksum later.
        self.with_number(&mut key, Number::rank).unwrap_or(0)
    }

    /// Whether keys with this prefix may still differ further on.
    #[inline(always)]
    pub fn goes_on(self, prefix: u64) -> bool {
        self.has_payload() && usize::from(prefix as u8) > PREFIX_BYTES
    }

    /// The bytes of a `Text` or `BytesWritable`, without their length.
    #[inline(always)]
    pub fn payload(self, key: &[u8]) -> &[u8] {
        key.get(if self == Self::Text { text_start(key) } else { 4 }..).unwrap_or_default()
    }

    /// What the class's comparator gives in Java.
    #[inline]
    pub fn compare(self, a: &[u8], b: &[u8]) -> Ordering {
        match self {
            Self::Text | Self::Bytes => self.payload(a).cmp(self.payload(b)),
            _ => self.prefix(a, 0).cmp(&self.prefix(b, 0)),
        }
    }
}

/// The reducer that `HashPartitioner` picks.
#[inline]
pub fn hash_partition(hash: i32, reducers: usize) -> usize {
    ((hash & i32::MAX) as u32 % reducers as u32) as usize
}

#[inline(always)]
fn text_start(key: &[u8]) -> usize {
    key.first().map_or(0, |&first| vint::size(first))
}

#[inline(always)]
fn text_prefix(text: &[u8]) -> u64 {
    let length = text.len();
    let Some(last_byte) = length.min(PREFIX_BYTES).checked_sub(1) else { return 0 };
    // Overlapping loads cover each length without a branch: two words, or else three bytes.
    let words = select_unpredictable(length >= 4, &text[..=last_byte], &[0; 4]);
    let word = |at: usize| {
        u64::from(u32::from_be_bytes(bytemuck::pod_read_unaligned(&words[at..at + 4])))
            << (32 - 8 * at)
    };
    let byte = |at: usize| u64::from(text[at]) << (56 - 8 * at);
    word(0)
        | word(words.len() - 4)
        | byte(0)
        | byte(last_byte / 2)
        | byte(last_byte)
        | length.min(PREFIX_BYTES + 1) as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{VLong, Writable};

    fn bytes(value: impl Writable) -> Vec<u8> {
        let mut out = Vec::new();
        value.write(&mut out).unwrap();
        out
    }

    fn assert_ascending<T: Writable>(values: impl IntoIterator<Item = T>) {
        let class = Class::named(T::CLASS).unwrap();
        let keys: Vec<_> = values.into_iter().map(bytes).collect();
        for pair in keys.windows(2) {
            assert_eq!(class.compare(&pair[0], &pair[1]), Ordering::Less, "{pair:?}");
            assert!(class.prefix(&pair[0], 0) < class.prefix(&pair[1], 0), "{pair:?}");
        }
    }

    #[test]
    fn hashes_as_java_does() {
        for (text, hash) in
            [("", 1), ("hello", 127_791_473), ("hadoop", -337_361_050), ("é", -1017)]
        {
            assert_eq!(Class::Text.hash(&bytes(text)).unwrap(), hash);
            assert_eq!(Class::Bytes.hash(&bytes(text.as_bytes())).unwrap(), hash);
        }
        assert_eq!(hash_partition(-337_361_050, 7), 4);
        assert_eq!(Class::Long.hash(&bytes(5i64 << 32 | 9)).unwrap(), 9);
        assert_eq!(Class::Boolean.hash(&bytes(true)).unwrap(), 0);
        assert_eq!(Class::Float.hash(&bytes(-f32::NAN)).unwrap(), 0x7FC0_0000);
    }

    #[test]
    fn orders_as_java_does() {
        assert_ascending([
            "",
            "\0",
            "\0\0",
            "a",
            "a\0",
            "abcdefg",
            "abcdefg\0",
            "b",
            "\u{FF5E}",
            "\u{1F600}",
        ]);
        assert_ascending([i32::MIN, -1, 0, i32::MAX]);
        assert_ascending([i64::MIN, -200, -1, 0, 128, i64::MAX].map(VLong));
        assert_ascending([f64::NEG_INFINITY, -1.0, -0.0, 0.0, f64::INFINITY, -f64::NAN]);
        assert_ascending([f32::NEG_INFINITY, -1.0, -0.0, 0.0, f32::INFINITY, -f32::NAN]);
        assert_ascending([false, true]);
    }
}
