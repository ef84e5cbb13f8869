//! Guesses how a Java comparator orders its keys, by showing it a sample of them.
//!
//! A guess is only a way to sort quickly. Java checks whatever is sorted by one.

mod avro;
mod fields;
mod key_fields;
mod reading;
mod search;

use std::cmp::Ordering;

pub use fields::Trace;

use super::Order;
use crate::Result;

/// The job's comparator.
pub type Judge<'a> = &'a mut dyn FnMut(&[u8], &[u8]) -> Result<Ordering>;

/// What is known of the keys, beside a sample of them.
#[derive(Default)]
pub struct Hints {
    /// The schema of Avro keys, or of pairs of a key and a value.
    pub avro_schema: Option<String>,
    /// The options of `KeyFieldBasedComparator`, and its separator.
    pub key_fields: Option<(String, String)>,
    pub traces: Vec<Trace>,
}

pub struct Guess {
    pub order: Order,
    /// For the task's log.
    pub description: String,
}

/// The first order that agrees with the judge, if any does.
pub fn guess(mut keys: Vec<&[u8]>, hints: &Hints, judge: Judge) -> Result<Option<Guess>> {
    keys.sort_unstable();
    keys.dedup();
    let avro = hints.avro_schema.as_deref().and_then(avro::order);
    let key_fields =
        hints.key_fields.as_ref().and_then(|(options, at)| key_fields::order(options, at));
    for declared in avro.into_iter().chain(key_fields) {
        if search::agrees(&declared.order, &keys, judge)? {
            return Ok(Some(declared));
        }
    }
    for fields in fields::candidates(&hints.traces, &keys) {
        if let Some(guess) = search::search(fields, &keys, judge)? {
            return Ok(Some(guess));
        }
    }
    Ok(None)
}

/// For keys whose order is unknown. It brings equal keys together, so that Java sorts each once.
pub fn by_bytes() -> Order {
    Order::by(|key, out| {
        out.extend_from_slice(key);
        Ok(())
    })
}

#[cfg(test)]
mod tests;
