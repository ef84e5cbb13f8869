//! How a key or value travels. Stock Pipes makes each one a `Text`, whatever its type in Rust.

use super::float::write_float;
use crate::data::class::Class;
use crate::data::{SortKey, vint};
use crate::engine::write::write_as_text;
use crate::{Field, Result, Writable};

pub const TEXT: &str = String::CLASS;

const CUT_KEY: &str = "a shuffled key is cut short";

#[derive(Clone, Copy, Debug)]
pub enum Coding {
    /// The bytes of a `Text` or `BytesWritable`, without their length.
    Payload(Class),
    /// What the class's `write` gives.
    Serialized,
    /// Bytes that sort, as a `Text`, in the order of the class.
    Ordered(Class),
    /// A struct key: the bytes that sort it, then its payload, then the payload's length.
    Sorted(SortKey),
    /// A serialized key behind the mark that `ChildReducer` gave it, which the job has no use for.
    Unmarked,
    /// What `TextOutputFormat` writes for the class.
    Printed(Class),
}

impl Coding {
    /// For a field that Java holds in its true class, and for any shuffled value.
    pub fn plain(class: &str) -> Self {
        match Class::named(class) {
            Ok(class @ (Class::Text | Class::Bytes)) => Self::Payload(class),
            _ => Self::Serialized,
        }
    }

    /// For a shuffled key that Java holds as a `Text`.
    pub fn ordered(class: Class) -> Self {
        match class {
            Class::Text | Class::Bytes => Self::Payload(class),
            _ => Self::Ordered(class),
        }
    }

    /// Appends a serialized field as a length and bytes.
    #[inline]
    pub fn send(self, field: &[u8], out: &mut Vec<u8>) -> Result<()> {
        let start = out.len();
        out.push(0);
        match self {
            Self::Payload(class) => out.extend_from_slice(class.payload(field)),
            Self::Serialized | Self::Unmarked => out.extend_from_slice(field),
            Self::Sorted(sort_key) => {
                sort_key(field, out)?;
                out.extend_from_slice(&field[4..]);
                out.extend_from_slice(&field[..4]);
            }
            Self::Ordered(class) => class.write_ordered(field, out)?,
            Self::Printed(Class::Float) => write_float(f32::decode(field)?, out)?,
            Self::Printed(Class::Double) => write_float(f64::decode(field)?, out)?,
            Self::Printed(class) => write_as_text(class, field, out)?,
        }
        match i32::try_from(out.len() - start - 1)? {
            short @ ..=127 => out[start] = short as u8,
            long => {
                let mut length = Vec::new();
                vint::write(long.into(), &mut length);
                out.splice(start..=start, length);
            }
        }
        Ok(())
    }

    /// Sets `field` to the serialized form of bytes that were sent.
    #[inline]
    pub fn receive(self, sent: &[u8], field: &mut Vec<u8>) -> Result<()> {
        field.clear();
        match self {
            Self::Payload(Class::Text) => crate::Text::new(sent).write(field),
            Self::Payload(_) => sent.write(field),
            Self::Ordered(class) => class.read_ordered(sent, field),
            Self::Sorted(_) => {
                let (rest, length) = sent.split_last_chunk().ok_or(CUT_KEY)?;
                let start = rest.len().checked_sub(u32::from_be_bytes(*length) as usize);
                (&rest[start.ok_or(CUT_KEY)?..]).write(field)
            }
            Self::Unmarked => Self::Serialized.receive(sent.get(1..).ok_or(CUT_KEY)?, field),
            Self::Serialized | Self::Printed(_) => {
                field.extend_from_slice(sent);
                Ok(())
            }
        }
    }
}
