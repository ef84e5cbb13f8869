//! What a function can take and give, and how that is laid out for Java.

use super::Reply;
use crate::data::take;
use crate::{Error, Result, Writable};

/// The Java side of one argument or result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub class: &'static str,
    pub is_optional: bool,
}

/// One argument or result: a [`Writable`], or an `Option` of one.
pub trait Value {
    #[doc(hidden)]
    const SLOT: Slot;
    #[doc(hidden)]
    type Lent<'a>: Value;

    #[doc(hidden)]
    fn read_value<'a>(input: &mut &'a [u8]) -> Result<Self::Lent<'a>>;

    #[doc(hidden)]
    fn write_value(&self, out: &mut Vec<u8>) -> Result<()>;
}

impl<T: Writable> Value for T {
    const SLOT: Slot = Slot { class: T::CLASS, is_optional: false };
    type Lent<'a> = T::Borrowed<'a>;

    #[inline(always)]
    fn read_value<'a>(input: &mut &'a [u8]) -> Result<Self::Lent<'a>> {
        T::read(input)
    }

    #[inline(always)]
    fn write_value(&self, out: &mut Vec<u8>) -> Result<()> {
        self.write(out)
    }
}

impl<T: Writable> Value for Option<T> {
    const SLOT: Slot = Slot { class: T::CLASS, is_optional: true };
    type Lent<'a> = Option<T::Borrowed<'a>>;

    #[inline]
    fn read_value<'a>(input: &mut &'a [u8]) -> Result<Self::Lent<'a>> {
        (take(input, 1)? != [0]).then(|| T::read(input)).transpose()
    }

    #[inline]
    fn write_value(&self, out: &mut Vec<u8>) -> Result<()> {
        out.push(self.is_some().into());
        self.as_ref().map_or(Ok(()), |value| value.write(out))
    }
}

/// Values that travel together: a [`Writable`], or a tuple of up to four [`Value`]s.
pub trait Row {
    #[doc(hidden)]
    const SLOTS: &'static [Slot];
    /// This type as it is when it borrows for a single call.
    type Lent<'a>: Row;

    #[doc(hidden)]
    fn read_row<'a>(input: &mut &'a [u8]) -> Result<Self::Lent<'a>>;

    #[doc(hidden)]
    fn write_row(&self, out: &mut Vec<u8>) -> Result<()>;
}

impl<T: Writable> Row for T {
    const SLOTS: &'static [Slot] = &[T::SLOT];
    type Lent<'a> = T::Borrowed<'a>;

    #[inline(always)]
    fn read_row<'a>(input: &mut &'a [u8]) -> Result<Self::Lent<'a>> {
        T::read(input)
    }

    #[inline(always)]
    fn write_row(&self, out: &mut Vec<u8>) -> Result<()> {
        self.write(out)
    }
}

macro_rules! row {
    ($($value:ident $index:tt),*) => {
        impl<$($value: Value),*> Row for ($($value,)*) {
            const SLOTS: &'static [Slot] = &[$($value::SLOT),*];
            type Lent<'a> = ($($value::Lent<'a>,)*);

            #[inline(always)]
            fn read_row<'a>(input: &mut &'a [u8]) -> Result<Self::Lent<'a>> {
                Ok(($($value::read_value(input)?,)*))
            }

            #[inline(always)]
            fn write_row(&self, out: &mut Vec<u8>) -> Result<()> {
                $(self.$index.write_value(out)?;)*
                Ok(())
            }
        }
    };
}

row!(A 0);
row!(A 0, B 1);
row!(A 0, B 1, C 2);
row!(A 0, B 1, C 2, D 3);

/// What a function returns: a [`Row`], an `Option` of one, or a `Result` of either.
pub trait Returned {
    #[doc(hidden)]
    const RESULTS: &'static [Slot];

    #[doc(hidden)]
    fn reply(self, reply: &mut Reply) -> Result<()>;
}

impl<T: Row> Returned for T {
    const RESULTS: &'static [Slot] = T::SLOTS;

    #[inline(always)]
    fn reply(self, reply: &mut Reply) -> Result<()> {
        reply.push(&self)
    }
}

impl<T: Row> Returned for Option<T> {
    const RESULTS: &'static [Slot] = T::SLOTS;

    #[inline(always)]
    fn reply(self, reply: &mut Reply) -> Result<()> {
        self.map_or(Ok(()), |row| reply.push(&row))
    }
}

impl<T: Returned, E: Into<Error>> Returned for Result<T, E> {
    const RESULTS: &'static [Slot] = T::RESULTS;

    #[inline(always)]
    fn reply(self, reply: &mut Reply) -> Result<()> {
        self.map_err(Into::into)?.reply(reply)
    }
}
