use std::cmp::Reverse;

use super::*;
use crate::{Field, Text, VLong, Writable};

/// A key of a `writeUTF` string, a long and a vint.
type Visit = (String, i64, i64);

fn encode((user, time, page): &Visit) -> Vec<u8> {
    let mut key =
        [&(user.len() as u16).to_be_bytes(), user.as_bytes(), &time.to_be_bytes()].concat();
    VLong(*page).write(&mut key).unwrap();
    key
}

fn decode(key: &[u8]) -> Visit {
    let (user, mut rest) = key[2..].split_at(key[1].into());
    (
        String::from_utf8(user.into()).unwrap(),
        i64::read(&mut rest).unwrap(),
        VLong::read(&mut rest).unwrap().0,
    )
}

fn visits(seed: u64, count: usize) -> Vec<Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut visit = || {
        let user = format!("{}{}", ["a", "B", "cc"][random.usize(..3)], random.u32(..300));
        (user, random.i64(-20..2000), random.i64(-500..500))
    };
    (0..count).map(|_| encode(&visit())).collect()
}

fn traced(key: &[u8]) -> Hints {
    let utf = 2 + usize::from(key[1]);
    let mut calls = vec![("readUTF".to_owned(), utf), ("readLong".to_owned(), 8)];
    calls.extend(key[utf + 8..].iter().map(|_| ("readByte".to_owned(), 1)));
    Hints { traces: vec![Trace { key: key.into(), calls }], ..Hints::default() }
}

/// Guesses from the sample, and returns the description if the order holds for `others` too.
fn found<T: Ord>(
    sample: &[Vec<u8>],
    others: &[Vec<u8>],
    hints: &Hints,
    rank: impl Fn(&[u8]) -> T,
) -> Option<String> {
    let keys = sample.iter().map(Vec::as_slice).collect();
    let Guess { order, description } =
        guess(keys, hints, &mut |a, b| Ok(rank(a).cmp(&rank(b)))).unwrap()?;
    let mut sorted = others.to_vec();
    sorted.sort_by(|a, b| order.compare(a, b).unwrap());
    assert!(sorted.is_sorted_by_key(|key| rank(key)), "{description}");
    Some(description)
}

fn found_for_visits<T: Ord>(rank: impl Fn(Visit) -> T) -> Option<String> {
    let sample = visits(1, 5000);
    found(&sample, &visits(2, 5000), &traced(&sample[0]), |key| rank(decode(key)))
}

#[test]
fn finds_the_fields_their_sequence_and_their_direction() {
    assert_eq!(
        found_for_visits(|(user, time, _)| (user, Reverse(time))).unwrap(),
        "field 1 (String), then field 2 (Signed, descending)"
    );
    assert_eq!(
        found_for_visits(|(user, time, page)| (page, time as u64, Reverse(user))).unwrap(),
        "field 3 (VInt), then field 2 (Unsigned), then field 1 (String, descending)"
    );
    assert!(found_for_visits(|(user, ..)| user.to_lowercase()).unwrap().contains("Caseless"));
    assert!(found_for_visits(|(user, ..)| (user.len(), user)).unwrap().contains("ShortFirst"));
}

#[test]
fn gives_no_order_for_a_hash() {
    assert_eq!(found_for_visits(|(_, time, page)| (time * 7919 + page * 31) % 1009), None);
}

fn texts(lines: impl Iterator<Item = String>) -> Vec<Vec<u8>> {
    let encode = |line: String| {
        let mut key = Vec::new();
        line.write(&mut key).map(|()| key).unwrap()
    };
    lines.map(encode).collect()
}

#[test]
fn cuts_text_at_a_separator_with_or_without_the_options_of_streaming() {
    let mut random = fastrand::Rng::with_seed(3);
    let keys = texts(
        (0..3000).map(|_| format!("u{}\t{:.1}", random.u8(..), random.f64() * 2000.0 - 1000.0)),
    );
    let rank = |key: &[u8]| {
        let (user, number) = <&Text>::decode(key).unwrap().split_once(b'\t').unwrap();
        (Reverse((number.parse::<f64>().unwrap() * 10.0).round() as i64), user.to_owned())
    };
    let calls = vec![("readByte".to_owned(), 1), ("readFully".to_owned(), keys[0].len() - 1)];
    let mut hints =
        Hints { traces: vec![Trace { key: keys[0].clone(), calls }], ..Hints::default() };
    assert_eq!(
        found(&keys, &keys, &hints, rank).unwrap(),
        "field 2 (Decimal, descending), then field 1 (Bytes)"
    );
    hints.key_fields = Some(("-k2,2nr -k 1,1".into(), "\t".into()));
    assert_eq!(found(&keys, &keys, &hints, rank).unwrap(), "the key fields -k2,2nr -k 1,1");
}

#[test]
fn follows_an_avro_schema() {
    let schema = r#"{"type": "record", "name": "Key", "fields": [
        {"name": "skip", "type": "int", "order": "ignore"},
        {"name": "name", "type": ["null", "string"]},
        {"name": "marks", "type": {"type": "array", "items": "long"}, "order": "descending"}]}"#;
    // In ascending order.
    let keys: [&[u8]; 6] = [
        b"\x08\0\0",
        b"\x06\x02\x02a\x02\x80\x01\0",
        b"\0\x02\x02a\x04\x02\x02\0",
        b"\0\x02\x02a\x02\x02\0",
        b"\0\x02\x02a\x02\x01\0",
        b"\0\x02\x04ab\0",
    ];
    let keys = keys.map(Vec::from);
    let hints = Hints { avro_schema: Some(schema.into()), ..Hints::default() };
    let rank = |key: &[u8]| keys.iter().position(|known| known == key);
    assert_eq!(found(&keys, &keys, &hints, rank).unwrap(), "its Avro schema");
}

#[test]
fn any_bytes_have_a_place_in_any_order() {
    let schema = r#"["null", "bytes", "double", {"type": "array", "items": {"type": "array", "items": "null"}}]"#;
    let sample = visits(4, 50);
    let keys = sample.iter().map(Vec::as_slice).collect();
    let searched =
        guess(keys, &traced(&sample[0]), &mut |a, b| Ok(decode(a).cmp(&decode(b)))).unwrap();
    let mut random = fastrand::Rng::with_seed(5);
    for guess in [avro::order(schema), key_fields::order("-k2.3,4.1n -k0 -k9r", "ab"), searched] {
        let order = guess.unwrap().order;
        for _ in 0..5000 {
            let key = Vec::from_iter(
                (0..random.u8(..20)).map(|_| [random.u8(..), 6, b'a', b'b'][random.usize(..4)]),
            );
            assert!(order.compare(&key, &key).unwrap().is_eq());
        }
    }
}
