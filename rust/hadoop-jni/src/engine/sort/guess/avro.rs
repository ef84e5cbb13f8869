//! The order that Avro's specification gives the values of a schema, in their binary encoding.

use std::collections::HashMap;

use serde_json::Value;

use super::Guess;
use super::reading::{Reading, directed, write_integer};
use crate::data::KeyPart;
use crate::engine::sort::Order;

#[derive(Clone)]
enum Schema {
    Fixed(usize),
    /// An `int`, a `long` or an enum's index.
    Number,
    Float,
    Double,
    Bytes,
    /// The fields, each with its `order`.
    Record(Vec<(Schema, String)>),
    Union(Vec<Schema>),
    Array(Box<Schema>),
}

/// `None` for a schema that holds a map or itself.
pub fn order(json: &str) -> Option<Guess> {
    let json: Value = serde_json::from_str(json).ok()?;
    let mut schema = Schema::parse(&json, &mut HashMap::new());
    // The old API gives the schema of the key and the value together, of which only the key is read.
    if json["name"] == "Pair" && json["namespace"] == "org.apache.avro.mapred" {
        schema = Schema::parse(&json["fields"][0]["type"], &mut HashMap::new());
    }
    let schema = schema?;
    let order = Order::by(move |key, out| {
        // Bytes that are no such value get some place, which Java's check then corrects.
        schema.write(&mut &*key, out);
        Ok(())
    });
    Some(Guess { order, description: "its Avro schema".into() })
}

impl Schema {
    fn parse(json: &Value, named: &mut HashMap<String, Self>) -> Option<Self> {
        if let Some(branches) = json.as_array() {
            return branches
                .iter()
                .map(|branch| Self::parse(branch, named))
                .collect::<Option<_>>()
                .map(Self::Union);
        }
        let short = |name: &str| name.rsplit('.').next().unwrap_or(name).to_owned();
        let Some(kind) = json.as_str().or(json["type"].as_str()) else {
            return Self::parse(json.get("type")?, named);
        };
        let schema = match kind {
            "null" => Self::Fixed(0),
            "boolean" => Self::Fixed(1),
            "fixed" => Self::Fixed(json["size"].as_u64()? as usize),
            "int" | "long" | "enum" => Self::Number,
            "float" => Self::Float,
            "double" => Self::Double,
            "string" | "bytes" => Self::Bytes,
            "array" => Self::Array(Box::new(Self::parse(&json["items"], named)?)),
            "record" => {
                let field = |field: &Value| {
                    Some((
                        Self::parse(&field["type"], named)?,
                        field["order"].as_str().unwrap_or("").into(),
                    ))
                };
                Self::Record(json["fields"].as_array()?.iter().map(field).collect::<Option<_>>()?)
            }
            name => named.get(&short(name))?.clone(),
        };
        if let Some(name) = json["name"].as_str() {
            named.insert(short(name), schema.clone());
        }
        Some(schema)
    }

    /// Reads a value from the front of `key`, and appends bytes that sort as it does.
    fn write(&self, key: &mut &[u8], out: &mut Vec<u8>) -> Option<()> {
        match self {
            Self::Fixed(size) => out.extend_from_slice(key.split_off(..*size)?),
            Self::Number => write_integer(number(key)?, out),
            Self::Float => f32::from_le_bytes(key.split_off(..4)?.try_into().ok()?).write_part(out),
            Self::Double => {
                f64::from_le_bytes(key.split_off(..8)?.try_into().ok()?).write_part(out)
            }
            Self::Bytes => {
                let length = number(key)?.try_into().ok()?;
                Reading::Bytes.write(key.split_off(..length)?, out);
            }
            Self::Record(fields) => {
                for (schema, order) in fields {
                    let start = out.len();
                    directed(order == "descending", out, |out| schema.write(key, out))?;
                    if order == "ignore" {
                        out.truncate(start);
                    }
                }
            }
            Self::Union(branches) => {
                let branch = number(key)?;
                write_integer(branch, out);
                branches.get(usize::try_from(branch).ok()?)?.write(key, out)?;
            }
            Self::Array(items) => {
                while let count @ (..=-1 | 1..) = number(key)? {
                    if count < 0 {
                        // Such a block tells its size in bytes too.
                        number(key)?;
                    }
                    // Items may take no bytes, so only this keeps a damaged count from running on.
                    for _ in 0..count.unsigned_abs().min(key.len() as u64) {
                        out.push(1);
                        items.write(key, out)?;
                    }
                }
                out.push(0);
            }
        }
        Some(())
    }
}

/// Seven bits a byte, the low ones first, with the sign in the lowest bit.
#[inline]
fn number(key: &mut &[u8]) -> Option<i64> {
    let mut bits = 0;
    for shift in (0..64).step_by(7) {
        let byte = *key.split_off_first()?;
        bits |= u64::from(byte & 0x7F) << shift;
        if byte < 0x80 {
            return Some((bits >> 1) as i64 ^ -((bits & 1) as i64));
        }
    }
    None
}
