//! The values of one key, streamed to a reducer.

use std::marker::PhantomData;

use crate::engine::group::Groups;
use crate::{Field, Owned};

/// The values of one key. There may be more of them than memory holds.
///
/// It is an `Iterator` when the values are owned, as numbers and structs are. Borrowed values last
/// only until the next one, so read those with `while let Some(value) = values.next()`.
///
/// If Hadoop fails while reading, the values end early and the task fails.
pub struct Values<V: Field>(Groups, PhantomData<fn() -> V>);

/// Like [`Values`], but each value comes with its own key, which varies under a secondary sort.
pub struct Pairs<K: Field, V: Field>(Groups, PhantomData<fn() -> (K, V)>);

#[allow(clippy::should_implement_trait, reason = "an Iterator cannot lend")]
impl<V: Field> Values<V> {
    /// The next value.
    #[inline(always)]
    pub fn next(&mut self) -> Option<V::Borrowed<'_>> {
        self.0.next_record(|record| V::decode(record.value))
    }
}

#[allow(clippy::should_implement_trait, reason = "an Iterator cannot lend")]
impl<K: Field, V: Field> Pairs<K, V> {
    /// The next key and value.
    #[inline(always)]
    pub fn next(&mut self) -> Option<(K::Borrowed<'_>, V::Borrowed<'_>)> {
        self.0.next_record(|record| Ok((K::decode(record.key)?, V::decode(record.value)?)))
    }
}

impl<V: Owned> Iterator for Values<V> {
    type Item = V;

    #[inline(always)]
    fn next(&mut self) -> Option<V> {
        Self::next(self)
    }
}

impl<K: Owned, V: Owned> Iterator for Pairs<K, V> {
    type Item = (K, V);

    #[inline(always)]
    fn next(&mut self) -> Option<(K, V)> {
        Self::next(self)
    }
}

/// A reducer's view of a group with keys of type `K`.
#[diagnostic::on_unimplemented(
    message = "a reducer of `{K}` keys takes `&mut Values<V>` or `&mut Pairs<{K}, V>`, not `&mut {Self}`"
)]
pub trait Group<K> {
    type Value: Field;
    const HAS_KEYS: bool;

    fn new(groups: Groups) -> Self;

    fn groups(&mut self) -> &mut Groups;
}

impl<K: Field, V: Field> Group<K> for Values<V> {
    type Value = V;
    const HAS_KEYS: bool = false;

    fn new(groups: Groups) -> Self {
        Self(groups, PhantomData)
    }

    #[inline(always)]
    fn groups(&mut self) -> &mut Groups {
        &mut self.0
    }
}

impl<K: Field, V: Field> Group<K> for Pairs<K, V> {
    type Value = V;
    const HAS_KEYS: bool = true;

    fn new(groups: Groups) -> Self {
        Self(groups, PhantomData)
    }

    #[inline(always)]
    fn groups(&mut self) -> &mut Groups {
        &mut self.0
    }
}
