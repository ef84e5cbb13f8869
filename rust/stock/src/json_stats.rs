//! Groups JSON lines by the field `json.group`, and sums up the numbers in the field `json.value`.

use std::borrow::Cow;

use hadoop_jni::{Context, Counter, Output, Result, Setup, Struct, Text, Values};
use jiter::{Jiter, JsonValue};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Stats {
    count: u64,
    sum: f64,
    min: f64,
    max: f64,
}

impl Struct for Stats {}

impl Stats {
    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.min = self.min.min(other.min);
        self.max = self.max.max(other.max);
    }
}

pub struct Fields {
    group: String,
    value: String,
    incomplete: Counter,
}

impl Setup for Fields {
    fn setup(context: &Context) -> Result<Self> {
        Ok(Self {
            group: context.setting("json.group")?.ok_or("set -D json.group=FIELD")?,
            value: context.setting("json.value")?.ok_or("set -D json.value=FIELD")?,
            incomplete: context.counter("JSON", "INCOMPLETE_RECORDS")?,
        })
    }
}

impl Fields {
    pub fn map(&mut self, _offset: i64, line: &Text, out: &mut Output<&str, Stats>) -> Result<()> {
        let Some((group, value)) = self.read(line)? else { return Ok(()) };
        out.emit(&group, Stats { count: 1, sum: value, min: value, max: value })
    }

    /// Picks the two fields out of a line, and steps over the rest without building it.
    pub fn read<'a>(&mut self, line: &'a Text) -> Result<Option<(Cow<'a, str>, f64)>> {
        if line.trim().is_empty() {
            return Ok(None);
        }
        let (mut json, mut group, mut value) = (Jiter::new(line), JsonValue::Null, JsonValue::Null);
        let mut field = json.next_object()?;
        while let Some(name) = field {
            match (name == self.group, name == self.value) {
                (false, false) => json.next_skip()?,
                (true, false) => group = json.next_value()?,
                (false, true) => value = json.next_value()?,
                (true, true) => [group, value] = std::array::repeat(json.next_value()?),
            }
            field = json.next_key()?;
        }
        json.finish()?;

        let (Some(group), Some(value)) = (label(group)?, number(value)?) else {
            self.incomplete.add(1);
            return Ok(None);
        };
        Ok(Some((group, value)))
    }
}

fn label(field: JsonValue<'_>) -> Result<Option<Cow<'_, str>>> {
    match field {
        JsonValue::Null => Ok(None),
        JsonValue::Str(text) => Ok(Some(text)),
        JsonValue::Int(number) => Ok(Some(number.to_string().into())),
        JsonValue::Bool(truth) => Ok(Some(truth.to_string().into())),
        other => Err(format!("json.group is {other:?}, not a string, integer or boolean").into()),
    }
}

fn number(field: JsonValue<'_>) -> Result<Option<f64>> {
    match field {
        JsonValue::Null => Ok(None),
        JsonValue::Int(number) => Ok(Some(number as f64)),
        JsonValue::Float(number) => Ok(Some(number)),
        other => Err(format!("json.value is {other:?}, not a number").into()),
    }
}

pub fn print(group: &str, parts: &mut Values<Stats>, out: &mut Output<&str, &str>) -> Result<()> {
    let Some(mut total) = parts.next() else { return Ok(()) };
    parts.for_each(|part| total.merge(part));
    let Stats { count, sum, min, max } = total;
    out.emit(group, &format!("{count}\t{sum}\t{min}\t{max}"))
}
