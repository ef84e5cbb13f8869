//! What a function can take and give, and how that is laid out for Java.

use super::Reply;
use crate::{Error, Result, Writable};

/// The Java side of one argument or result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub class: &'static str,
    pub is_optional: bool,
}

/// The arguments or results of a function: a [`Writable`], an `Option` of one, or a tuple of up to
/// four of those.
pub trait Row {
    #[doc(hidden)]
    const SLOTS: &'static [Slot];
    /// [`Single`] unless this is a tuple, so that no tuple holds another.
    #[doc(hidden)]
    type Size;
    /// This type as it is when it borrows for a single call.
    type Borrowed<'a>: Row<Size = Self::Size>;

    #[doc(hidden)]
    fn read_row<'a>(input: &mut &'a [u8]) -> Result<Self::Borrowed<'a>>;

    #[doc(hidden)]
    fn write_row(&self, out: &mut Vec<u8>) -> Result<()>;
}

pub struct Single;
pub struct Several;

impl<T: Writable> Row for T {
    const SLOTS: &'static [Slot] = &[Slot { class: T::CLASS, is_optional: false }];
    type Size = Single;
    type Borrowed<'a> = T::Borrowed<'a>;

    #[inline(always)]
    fn read_row<'a>(input: &mut &'a [u8]) -> Result<Self::Borrowed<'a>> {
        T::read(input)
    }

    #[inline(always)]
    fn write_row(&self, out: &mut Vec<u8>) -> Result<()> {
        self.write(out)
    }
}

impl<T: Writable> Row for Option<T> {
    const SLOTS: &'static [Slot] = &[Slot { class: T::CLASS, is_optional: true }];
    type Size = Single;
    type Borrowed<'a> = Option<T::Borrowed<'a>>;

    #[inline]
    fn read_row<'a>(input: &mut &'a [u8]) -> Result<Self::Borrowed<'a>> {
        bool::read(input)?.then(|| T::read(input)).transpose()
    }

    #[inline]
    fn write_row(&self, out: &mut Vec<u8>) -> Result<()> {
        self.is_some().write(out)?;
        self.as_ref().map_or(Ok(()), |value| value.write(out))
    }
}

/// What a function returns: a [`Row`], an `Option` for a row that may be missing, or a `Result`.
pub trait Returned {
    const RESULTS: &'static [Slot];

    fn reply(self, reply: &mut Reply) -> Result<()>;
}

impl<T: Writable> Returned for T {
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

macro_rules! tuple {
    ($($A:ident $a:ident),*) => {
        impl<$($A: Row<Size = Single>),*> Row for ($($A,)*) {
            const SLOTS: &'static [Slot] = &[$($A::SLOTS[0]),*];
            type Size = Several;
            type Borrowed<'a> = ($($A::Borrowed<'a>,)*);

            #[inline(always)]
            fn read_row<'a>(input: &mut &'a [u8]) -> Result<Self::Borrowed<'a>> {
                Ok(($($A::read_row(input)?,)*))
            }

            #[inline(always)]
            fn write_row(&self, out: &mut Vec<u8>) -> Result<()> {
                let ($($a,)*) = self;
                $($a.write_row(out)?;)*
                Ok(())
            }
        }

        impl<$($A: Row<Size = Single>),*> Returned for ($($A,)*) {
            const RESULTS: &'static [Slot] = Self::SLOTS;

            #[inline(always)]
            fn reply(self, reply: &mut Reply) -> Result<()> {
                reply.push(&self)
            }
        }
    };
}

tuple!(A a);
tuple!(A a, B b);
tuple!(A a, B b, C c);
tuple!(A a, B b, C c, D d);
