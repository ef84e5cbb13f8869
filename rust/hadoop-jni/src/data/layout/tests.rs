use std::collections::BTreeMap;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::*;
use crate::{Field, Text, VInt, VLong};

macro_rules! types {
    ($($item:item)*) => { $(#[derive(Deserialize)] #[allow(dead_code, reason = "only traced")] $item)* };
}

types! {
    struct Point { x: f64, y: f64 }
    struct Trip { from: Point, to: Point, note: Option<String> }
    struct Meters(u32);
    struct Boxed<T> { inner: T }
    enum Sum { Add(Box<Sum>, Box<Sum>), Number(i64), Call { name: char, with: Vec<Sum> }, Nothing }
    enum Level { Low, High }
    struct Odd { #[serde(rename = "a (b), é")] a: u8, #[serde(alias = "old")] new: i8, #[serde(skip)] b: u8, c: () }
    #[serde(transparent)]
    struct Endless(Vec<Endless>);
    #[serde(untagged)]
    enum Untagged { Number(i64) }
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    #[serde(try_from = "String")]
    struct Date(String);
    struct Dated { day: Date, count: NonZeroU32 }
}

impl TryFrom<String> for Date {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.contains('-') { Ok(Self(text)) } else { Err("no date") }
    }
}

fn of<T: DeserializeOwned>() -> String {
    of_struct::<T>().unwrap()
}

fn reads<Stored: DeserializeOwned, Wanted: DeserializeOwned>() -> bool {
    check(&of::<Stored>(), &of::<Wanted>()).is_ok()
}

/// Users store these lines in files. They must never change.
#[test]
fn the_text_is_fixed() {
    let known = [
        (
            <(&Text, Vec<u8>, i32, VLong, f32, f64)>::layout().unwrap(),
            "tuple(text, bytes, i32, i64, f32, f64)",
        ),
        (<(bool, (), VInt)>::layout().unwrap(), "tuple(bool, unit, i32)"),
        (
            of::<Trip>(),
            "postcard(struct Trip(from: struct Point(x: f64, y: f64), to: struct Point, note: option(text)))",
        ),
        (
            of::<Sum>(),
            "postcard(enum Sum(Add: struct(enum Sum, enum Sum), Number: i64, Call: struct(name: char, with: list(enum Sum)), Nothing: unit))",
        ),
        (
            of::<Boxed<Boxed<Meters>>>(),
            "postcard(struct Boxed(inner: struct Boxed#2(inner: struct Meters(u32))))",
        ),
        (
            of::<BTreeMap<NonZeroU32, (char, Level, bool)>>(),
            "postcard(map(u32, struct(char, enum Level(Low: unit, High: unit), bool)))",
        ),
        (of::<Odd>(), "postcard(struct Odd(a%20%28b%29%2C%20%C3%A9: u8, new|old: i8, c: unit))"),
        (of::<Dated>(), "postcard(struct Dated(day: text, count: u32))"),
        (of::<Duration>(), "postcard(struct Duration(secs: u64, nanos: u32))"),
    ];
    for (layout, text) in known {
        assert_eq!(layout, text);
        assert_eq!(Node::parse(text).unwrap().to_string(), text);
        check(text, text).unwrap();
    }
    assert!(of::<IpAddr>().starts_with("postcard(enum IpAddr(V4: struct(u8, u8, u8, u8), V6: "));
}

#[test]
fn some_types_have_no_layout() {
    assert_eq!((<&[u8]>::layout(), i64::layout()), (None, None));
    assert_eq!(of_struct::<Endless>(), None);
    assert_eq!(of_struct::<Untagged>(), None);
    assert_eq!(of_struct::<BTreeMap<Date, i64>>(), None);
}

#[test]
fn tuples_need_parts_that_are_stored_alike() {
    let pair = <(i64, i64)>::layout().unwrap();
    let refusal = check(&pair, &<(i64, f64)>::layout().unwrap()).unwrap_err().to_string();
    assert!(refusal.contains("as tuple(i64, i64) and cannot be read as tuple(i64, f64)"));
    assert!(check(&pair, &<(i64, i32, i32)>::layout().unwrap()).is_err());
    assert!(check(&pair, &of::<(i64, i64)>()).is_err());
    check(&pair, &<(VLong, (), i64)>::layout().unwrap()).unwrap();
    check(&<(&Text, &str)>::layout().unwrap(), &<(String, &[u8])>::layout().unwrap()).unwrap();
}

#[test]
fn what_has_moved_or_changed_its_type_is_refused() {
    types! {
        struct Swapped { y: f64, x: f64 }
        struct SwappedAndRenamed { y: f64, across: f64 }
        struct Back { to: Point, from: Point, note: Option<String> }
        struct Longer { x: f64, y: f64, z: f64 }
        enum Reversed { High, Low }
        enum Inserted { Low, Middle, High }
        enum Removed { High }
        enum Floats { Add(Box<Floats>, Box<Floats>), Number(f64) }
    }
    let refusal = check(&of::<Point>(), &of::<Swapped>()).unwrap_err().to_string();
    assert!(refusal.contains("(x: f64, y: f64)") && refusal.contains("(y: f64, x: f64)"));
    assert!(refusal.contains("`x` has moved"));
    assert!(!reads::<Point, SwappedAndRenamed>() && !reads::<Point, Longer>());
    assert!(!reads::<Trip, Back>() && !reads::<Vec<Option<Point>>, Vec<Option<Swapped>>>());
    assert!(
        !reads::<Level, Reversed>() && !reads::<Level, Inserted>() && !reads::<Level, Removed>()
    );
    assert!(!reads::<Sum, Floats>() && !reads::<u32, i32>() && !reads::<u8, u16>());
    assert!(!reads::<String, char>() && !reads::<String, Vec<u16>>() && !reads::<f32, f64>());
}

#[test]
fn what_reads_rightly_passes() {
    types! {
        struct Place { east: f64, north: f64 }
        struct Aliased { #[serde(alias = "x")] east: f64, y: f64 }
        struct Flat { x: f64, y: f64, end: Place, unit: (), note: Option<Vec<u8>> }
        enum Grown { Least, High, Highest(String) }
        enum Term { Plus(Box<Term>, Box<Term>), Number(i128) }
        enum Maybe { No, Yes(u64) }
    }
    assert!(reads::<Point, Place>() && reads::<Point, Aliased>() && reads::<Point, [f64; 2]>());
    assert!(reads::<Trip, Flat>() && reads::<Flat, Trip>() && reads::<Meters, u64>());
    assert!(reads::<Level, Grown>() && reads::<Grown, Level>() && reads::<bool, Level>());
    assert!(reads::<Sum, Term>() && reads::<Option<u32>, Maybe>() && reads::<char, String>());
    assert!(reads::<BTreeMap<String, i32>, Vec<(String, i64)>>() && reads::<Option<i8>, Vec<i8>>());
}

#[test]
fn a_damaged_layout_is_refused() {
    let deep = "list(".repeat(100_000);
    for stored in ["", "tuple(i64", "tuple(i64,i64)", "tuple(i64, i64))", &deep] {
        let refusal = check(stored, "tuple(i64, i64)").unwrap_err().to_string();
        assert!(refusal.contains("does not understand"));
    }
}
