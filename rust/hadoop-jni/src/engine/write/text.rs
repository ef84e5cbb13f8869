//! Lines as `TextOutputFormat` writes them.

use std::borrow::Cow;

use super::{Layout, Pieces};
use crate::data::class::Class;
use crate::engine::record::{Classes, Record};
use crate::{Field, Result, VLong};

pub struct LineLayout {
    key: Class,
    value: Class,
    separator: Vec<u8>,
}

impl LineLayout {
    pub fn new([key, value]: Classes, separator: &str) -> Result<Self> {
        let (key, value) = (Class::named(key)?, Class::named(value)?);
        let has_both = key != Class::Null && value != Class::Null;
        Ok(Self { key, value, separator: if has_both { separator.into() } else { Vec::new() } })
    }
}

impl Layout for LineLayout {
    #[inline(always)]
    fn append(&self, record: Record, block: &mut Vec<u8>) -> Result<()> {
        if (self.key, self.value) != (Class::Null, Class::Null) {
            write_as_text(self.key, record.key, block)?;
            match self.separator[..] {
                [byte] => block.push(byte),
                _ => block.extend_from_slice(&self.separator),
            }
            write_as_text(self.value, record.value, block)?;
            block.push(b'\n');
        }
        Ok(())
    }

    fn pieces<'a>(&self, record: Record<'a>) -> Result<Pieces<'a>> {
        let print = |class: Class, field: &'a [u8]| -> Result<Cow<'a, [u8]>> {
            let mut text = Vec::new();
            match class {
                Class::Text => Ok(class.payload(field).into()),
                _ => write_as_text(class, field, &mut text).map(|()| text.into()),
            }
        };
        let (key, value) = (print(self.key, record.key)?, print(self.value, record.value)?);
        Ok(vec![key, self.separator.clone().into(), value, b"\n".into()])
    }
}

/// Appends what `toString` gives in Java, but text as its raw bytes and `NullWritable` as nothing.
#[inline(always)]
pub fn write_as_text(class: Class, field: &[u8], out: &mut Vec<u8>) -> Result<()> {
    let mut integer = |n: i64| out.extend_from_slice(itoa::Buffer::new().format(n).as_bytes());
    match class {
        Class::Int => integer(i32::decode(field)?.into()),
        Class::Long => integer(i64::decode(field)?),
        Class::VInt | Class::VLong => integer(VLong::decode(field)?.0),
        Class::Text => out.extend_from_slice(class.payload(field)),
        Class::Bytes => write_hex(class.payload(field), out),
        Class::Boolean => {
            out.extend_from_slice(if bool::decode(field)? { b"true" } else { b"false" })
        }
        Class::Null => {}
        Class::Float | Class::Double => {
            return Err("only Java can print floats, whose digits depend on the JDK".into());
        }
    }
    Ok(())
}

fn write_hex(bytes: &[u8], out: &mut Vec<u8>) {
    let digit = |nibble: u8| b"0123456789abcdef"[usize::from(nibble)];
    out.extend(bytes.iter().flat_map(|byte| [b' ', digit(byte >> 4), digit(byte & 15)]).skip(1));
}
