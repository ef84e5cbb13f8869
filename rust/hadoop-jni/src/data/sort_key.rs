//! Turns a serde value into bytes that sort as `derive(Ord)` sorts the value.
//!
//! No value's bytes are a prefix of another's, so fields can simply follow each other. The bytes
//! are never stored, and may change from one release to the next.

use std::any::type_name;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use serde::de::value::Error;
use serde::ser::{self, Serialize, Serializer};

use super::KeyPart;
use super::bytes::write_escaped;

type Done = Result<(), Error>;

/// Each element of a list or map follows `MORE`, and `END` follows the last: a prefix sorts first.
const END: u8 = 0;
const MORE: u8 = 1;

/// Appends the sort key of `value`.
#[inline]
pub fn write<T: Serialize + ?Sized>(value: &T, out: &mut Vec<u8>) -> Done {
    let start = out.len();
    value.serialize(SortKey(out))?;
    if is_like::<T, Reverse<()>>("()>") {
        out[start..].iter_mut().for_each(|byte| *byte = !*byte);
    }
    Ok(())
}

/// Whether `T` is `Generic` with other `parameters`, or a reference to that. Serde shows `Reverse`
/// as its content and a hash table as any other collection, so only their names give them away.
#[inline(always)]
fn is_like<T: ?Sized, Generic>(parameters: &str) -> bool {
    let (name, generic) = (type_name::<T>(), type_name::<Generic>());
    let name = name.strip_prefix("&").unwrap_or(name);
    // Cutting by length leaves nothing to do at run time.
    name.starts_with(&generic[..generic.len() - parameters.len()])
}

struct SortKey<'a>(&'a mut Vec<u8>);

impl SortKey<'_> {
    /// A byte that grows with the number of bytes that matter, then those bytes.
    #[inline]
    fn integer(&mut self, is_negative: bool, bits: u128) -> Done {
        let magnitude = if is_negative { !bits } else { bits };
        let length = 16 - magnitude.leading_zeros() as u8 / 8;
        self.0.push(if is_negative { 0x7F - length } else { 0x80 + length });
        self.0.extend((0..length).rev().map(|byte| (bits >> (8 * byte)) as u8));
        Ok(())
    }

    #[inline]
    fn variant(mut self, index: u32) -> Result<Self, Error> {
        self.integer(false, index.into()).map(|()| self)
    }

    fn list(mut self, items: impl Iterator<Item: Serialize>, is_hashed: bool) -> Done {
        // Equal tables are stored as different bytes, which would go to different reducers.
        if is_hashed && items.size_hint().0 > 1 {
            return Err(ser::Error::custom(
                "a HashMap or HashSet has no order; in a key, use a BTreeMap or BTreeSet",
            ));
        }
        for item in items {
            ser::SerializeSeq::serialize_element(&mut self, &item)?;
        }
        ser::SerializeSeq::end(self)
    }

    #[inline]
    fn part(self, part: impl KeyPart) -> Done {
        part.write_part(self.0);
        Ok(())
    }
}

macro_rules! integers {
    ($($method:ident: $type:ty),*) => {$(
        #[inline]
        fn $method(mut self, n: $type) -> Done {
            self.integer(n < <$type>::default(), n as u128)
        }
    )*};
}

impl Serializer for SortKey<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    integers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    integers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);
    integers!(serialize_i128: i128, serialize_u128: u128, serialize_char: char);

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_bool(self, flag: bool) -> Done {
        self.part(flag)
    }

    fn serialize_f32(self, x: f32) -> Done {
        self.part(x)
    }

    fn serialize_f64(self, x: f64) -> Done {
        self.part(x)
    }

    fn serialize_str(self, text: &str) -> Done {
        self.serialize_bytes(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Done {
        write_escaped(bytes, self.0);
        Ok(())
    }

    fn serialize_none(self) -> Done {
        self.part(false)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        write(&(true, value), self.0)
    }

    fn serialize_unit(self) -> Done {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &str) -> Done {
        Ok(())
    }

    fn serialize_unit_variant(self, _: &str, index: u32, _: &str) -> Done {
        self.variant(index).map(drop)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Done {
        write(value, self.0)
    }

    fn serialize_newtype_variant<T>(self, _: &str, index: u32, _: &str, value: &T) -> Done
    where
        T: Serialize + ?Sized,
    {
        write(value, self.variant(index)?.0)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Error> {
        Ok(self)
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Done {
        self.list(items.into_iter(), is_like::<I, HashSet<(), ()>>("(), ()>"))
    }

    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(
        self,
        map: I,
    ) -> Done {
        self.list(map.into_iter(), is_like::<I, HashMap<(), (), ()>>("(), (), ()>"))
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_tuple_variant(self, _: &str, at: u32, _: &str, _: usize) -> Result<Self, Error> {
        self.variant(at)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_struct_variant(self, _: &str, at: u32, _: &str, _: usize) -> Result<Self, Error> {
        self.variant(at)
    }
}

/// Serde has five traits for a series of fields.
macro_rules! fields {
    ($trait:ident, $method:ident $(, $name:ty)?) => {
        impl ser::$trait for SortKey<'_> {
            type Ok = ();
            type Error = Error;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> Done {
                write(value, self.0)
            }

            fn end(self) -> Done {
                Ok(())
            }
        }
    };
}

fields!(SerializeTuple, serialize_element);
fields!(SerializeTupleStruct, serialize_field);
fields!(SerializeTupleVariant, serialize_field);
fields!(SerializeStruct, serialize_field, &str);
fields!(SerializeStructVariant, serialize_field, &str);

impl ser::SerializeSeq for SortKey<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.0.push(MORE);
        write(value, self.0)
    }

    fn end(self) -> Done {
        self.0.push(END);
        Ok(())
    }
}

impl ser::SerializeMap for SortKey<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        ser::SerializeSeq::serialize_element(self, key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        write(value, self.0)
    }

    fn end(self) -> Done {
        ser::SerializeSeq::end(self)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::fmt::Debug;

    use fastrand::Rng;
    use serde::{Deserialize, Serialize};

    use super::*;
    use crate::{Field, Struct};

    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    struct Key<T>(T, bool);

    impl<T: Serialize + serde::de::DeserializeOwned> Struct for Key<T> {}

    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    enum Tree {
        Leaf,
        Letter(char),
        Pair(Box<Tree>, Option<Box<Tree>>),
        Named { name: String, unit: (), children: Vec<Tree> },
        Index(BTreeMap<String, i8>),
        Descending(Reverse<String>, Vec<Reverse<i64>>),
    }

    fn sort_key<T: Struct>(key: &T) -> Vec<u8> {
        let (mut stored, mut out) = (Vec::new(), Vec::new());
        key.encode(&mut stored).unwrap();
        <T as Field>::SORT_KEY.unwrap()(&stored, &mut out).unwrap();
        out
    }

    fn assert_sorts_as_ord<T: Ord + Debug>(make: impl Fn(&mut Rng) -> T)
    where
        Key<T>: Struct,
    {
        let random = &mut Rng::with_seed(9);
        let mut keys: Vec<_> = (0..2000).map(|_| Key(make(random), random.bool())).collect();
        keys.sort();
        for pair in keys.windows(2) {
            let (a, b) = (&pair[0], &pair[1]);
            assert_eq!(sort_key(a).cmp(&sort_key(b)), a.cmp(b), "{pair:?}");
        }
    }

    fn few<T, C: FromIterator<T>>(random: &mut Rng, make: impl Fn(&mut Rng) -> T) -> C {
        (0..random.u8(..3)).map(|_| make(random)).collect()
    }

    fn letter(random: &mut Rng) -> char {
        ['\0', '\u{1}', 'a', 'é', '\u{FF5E}', char::MAX][random.usize(..6)]
    }

    fn tree(random: &mut Rng) -> Tree {
        match random.u8(..6) {
            0 => Tree::Leaf,
            1 => Tree::Letter(letter(random)),
            2 => Tree::Pair(tree(random).into(), random.bool().then(|| tree(random).into())),
            3 => Tree::Named { name: few(random, letter), unit: (), children: few(random, tree) },
            4 => Tree::Index(few(random, |random| (few(random, letter), random.i8(-1..2)))),
            _ => Tree::Descending(
                Reverse(few(random, letter)),
                few(random, |random| Reverse(random.i64(-2..2))),
            ),
        }
    }

    #[test]
    fn nested_values_sort_as_derived() {
        assert_sorts_as_ord(tree);
        assert_sorts_as_ord(|random| few::<_, Vec<_>>(random, |_| ()));
    }

    #[test]
    fn integers_of_every_width_sort_by_value() {
        macro_rules! check {
            ($($type:ident),*) => {$(
                assert_sorts_as_ord(|random| random.$type(..) >> random.u32(..$type::BITS));
            )*};
        }
        check!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
    }

    #[test]
    fn floats_sort_as_in_java() {
        let ascending = [f64::NEG_INFINITY, -1.5, -0.0, 0.0, 1e-9, f64::INFINITY, -f64::NAN];
        assert!(ascending.map(|x| sort_key(&Key(x, true))).is_sorted_by(|a, b| a < b));
        assert!(ascending.map(|x| sort_key(&Key(x as f32, true))).is_sorted_by(|a, b| a < b));
        assert_eq!(sort_key(&Key(f64::NAN, true)), sort_key(&Key(-f64::NAN, true)));
    }

    #[test]
    fn a_hash_table_is_refused_unless_it_has_only_one_order() {
        fn refusal(key: impl Serialize) -> Option<String> {
            write(&key, &mut Vec::new()).err().map(|error| error.to_string())
        }
        assert!(refusal(HashMap::from([(1, 1), (2, 2)])).unwrap().contains("use a BTreeMap"));
        assert!(refusal(Some(HashSet::from([1, 2]))).is_some());
        assert_eq!(refusal(HashSet::from([1])), None);
    }

    #[test]
    fn other_types_keep_the_order_of_their_class() {
        assert!(<&[u8] as Field>::SORT_KEY.is_none() && <(i64, i64)>::SORT_KEY.is_none());
    }
}
