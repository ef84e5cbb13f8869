//! Finds which fields decide the order, in which sequence and in which direction.
//!
//! The first rule is one that the judge contradicts on no pair of keys. The keys on which it ties
//! form groups, pairs from within those give the second rule, and so on.

use std::cmp::Ordering;

use super::fields::KeyField;
use super::reading::{Reading, directed};
use super::{Guess, Judge};
use crate::Result;
use crate::engine::sort::Order;

/// About how many pairs of each kind the judge is shown for one rule.
const PAIRS: usize = 100;

type Pair<'a> = (&'a [u8], &'a [u8]);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Rule {
    field: usize,
    reading: Reading,
    is_descending: bool,
}

impl Rule {
    #[inline(always)]
    fn write(self, part: &[u8], out: &mut Vec<u8>) {
        // A long is the commonest part, and needs no loop over its bytes.
        if let (Reading::Signed, Ok(long)) = (self.reading, part.try_into()) {
            let flips = if self.is_descending { i64::MAX } else { i64::MIN };
            return out.extend_from_slice(&(i64::from_be_bytes(long) ^ flips).to_be_bytes());
        }
        directed(
            self.is_descending,
            out,
            #[inline(always)]
            |out| self.reading.write(part, out),
        );
    }

    fn sort_key(self, fields: &[KeyField], mut key: &[u8]) -> Vec<u8> {
        let (mut out, part) = (
            Vec::new(),
            fields[..=self.field].iter().fold(&[][..], |_, field| field.take(&mut key)),
        );
        self.write(part, &mut out);
        out
    }
}

/// `keys` are distinct, and sorted by their bytes.
pub fn search(fields: Vec<KeyField>, keys: &[&[u8]], judge: Judge) -> Result<Option<Guess>> {
    let (mut rules, mut groups) = (Vec::new(), vec![keys.to_vec()]);
    loop {
        groups.retain(|group| group.len() > 1);
        let mut pairs = spread_pairs(&groups);
        pairs.extend(extreme_pairs(&fields, &groups));
        let verdicts = verdicts(&pairs, judge)?;
        if verdicts.is_empty() {
            return Ok(Some(complete(fields, rules, keys)));
        }
        let decided = |rule: Rule| {
            score(&verdicts, |a, b| rule.sort_key(&fields, a).cmp(&rule.sort_key(&fields, b)))
        };
        // Among equals `max_by_key` takes the last, and the likeliest come first.
        let scored = all_rules(&fields).rev().filter_map(|rule| Some((decided(rule)?, rule)));
        let Some((1.., rule)) = scored.max_by_key(|&(score, _)| score) else { return Ok(None) };
        rules.push(rule);
        groups = groups
            .iter()
            .flat_map(|group| split(group, |key| rule.sort_key(&fields, key)))
            .collect();
    }
}

/// Whether the judge contradicts an order on none of some pairs of keys.
pub fn agrees(order: &Order, keys: &[&[u8]], judge: Judge) -> Result<bool> {
    let verdicts = verdicts(&spread_pairs(&[keys.to_vec()]), judge)?;
    let decided = score(&verdicts, |a, b| order.compare(a, b).unwrap_or(Ordering::Equal));
    Ok(decided == Some(verdicts.len()))
}

/// The pairs that the judge finds unequal. Any order will do for the others.
fn verdicts<'a>(pairs: &[Pair<'a>], judge: Judge) -> Result<Vec<(Pair<'a>, Ordering)>> {
    let judged = pairs.iter().filter(|(a, b)| a != b).map(|&(a, b)| Ok(((a, b), judge(a, b)?)));
    judged.filter(|verdict| !matches!(verdict, Ok((_, Ordering::Equal)))).collect()
}

/// How many of the verdicts `compare` gives too. `None` if it contradicts one.
fn score(
    verdicts: &[(Pair, Ordering)],
    compare: impl Fn(&[u8], &[u8]) -> Ordering,
) -> Option<usize> {
    verdicts.iter().try_fold(0, |decided, &((a, b), verdict)| match compare(a, b) {
        Ordering::Equal => Some(decided),
        found => (found == verdict).then_some(decided + 1),
    })
}

fn all_rules(fields: &[KeyField]) -> impl DoubleEndedIterator<Item = Rule> {
    fields.iter().enumerate().flat_map(|(field, kind)| {
        kind.readings().iter().flat_map(move |&reading| {
            [false, true].map(|is_descending| Rule { field, reading, is_descending })
        })
    })
}

/// Pairs of neighbours, and pairs from far apart, from all over the groups.
fn spread_pairs<'a>(groups: &[Vec<&'a [u8]>]) -> Vec<Pair<'a>> {
    let total: usize = groups.iter().map(Vec::len).sum();
    let places = groups.iter().flat_map(|group| (0..group.len()).map(move |at| (group, at)));
    let pairs = |(group, at): (&Vec<&'a [u8]>, usize)| {
        [1, at.wrapping_mul(7919) + group.len() / 2]
            .map(|step| (group[at], group[(at + step) % group.len()]))
    };
    places.step_by(total / PAIRS + 1).flat_map(pairs).collect()
}

/// Pairs with the least and the greatest value of each field, which may be rare, such as a negative one.
fn extreme_pairs<'a>(fields: &[KeyField], groups: &[Vec<&'a [u8]>]) -> Vec<Pair<'a>> {
    let mut pairs = Vec::new();
    for rule in all_rules(fields).filter(|rule| rule.reading == fields[rule.field].readings()[0]) {
        let keys = groups.iter().flat_map(|group| group.iter().map(move |&key| (key, group)));
        if let Some((extreme, group)) = keys.min_by_key(|(key, _)| rule.sort_key(fields, key)) {
            pairs.extend(group.iter().step_by(group.len() / 8 + 1).map(|&other| (extreme, other)));
        }
    }
    pairs
}

/// The keys that tie with each other, in their earlier order.
fn split<'a>(group: &[&'a [u8]], sort_key: impl Fn(&[u8]) -> Vec<u8>) -> Vec<Vec<&'a [u8]>> {
    let mut keyed = Vec::from_iter(group.iter().map(|&key| (sort_key(key), key)));
    keyed.sort_unstable();
    keyed
        .chunk_by(|a, b| a.0 == b.0)
        .map(|tied| tied.iter().map(|&(_, key)| key).collect())
        .collect()
}

/// Adds the fields of which the sample told nothing, so that only equal keys tie.
fn complete(fields: Vec<KeyField>, mut rules: Vec<Rule>, keys: &[&[u8]]) -> Guess {
    let describe = |rule: &Rule| {
        let number =
            fields[..=rule.field].iter().filter(|field| !field.readings().is_empty()).count();
        format!(
            "field {number} ({:?}{})",
            rule.reading,
            if rule.is_descending { ", descending" } else { "" }
        )
    };
    let description = match Vec::from_iter(rules.iter().map(describe)).join(", then ") {
        found if found.is_empty() => "its fields in turn".to_owned(),
        found => found,
    };
    for (field, kind) in fields.iter().enumerate() {
        let is_exact = |rule: &Rule| {
            rule.field == field && !matches!(rule.reading, Reading::Caseless | Reading::Decimal)
        };
        let Some(&reading) = kind.readings().first().filter(|_| !rules.iter().any(is_exact)) else {
            continue;
        };
        let rule = Rule { field, reading, is_descending: false };
        // A field that never varied may well decide first: most classes write in the order that they compare.
        let is_constant = keys
            .windows(2)
            .all(|pair| rule.sort_key(&fields, pair[0]) == rule.sort_key(&fields, pair[1]));
        let later = rules.iter().position(|other| is_constant && other.field > field);
        rules.insert(later.unwrap_or(rules.len()), rule);
    }
    Guess {
        order: Order::by(move |key, out| {
            write_sort_key(&fields, &rules, key, out);
            Ok(())
        }),
        description,
    }
}

/// Rules mostly follow the fields' own sequence, so the key is cut again only where one goes back.
#[inline]
fn write_sort_key(fields: &[KeyField], rules: &[Rule], key: &[u8], out: &mut Vec<u8>) {
    let (mut rest, mut next) = (key, 0);
    for rule in rules {
        if rule.field < next {
            (rest, next) = (key, 0);
        }
        let part = fields[next..=rule.field].iter().fold(&[][..], |_, field| field.take(&mut rest));
        rule.write(part, out);
        next = rule.field + 1;
    }
}
