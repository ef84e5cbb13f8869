//! The Writables that hold one number, a boolean or nothing.
//!
//! Each is at most 64 bits, so its class can read, write, hash and order it with no Rust type.

use super::class::Class;
use super::{KeyPart, Writable, take, vint};
use crate::Result;

/// A `VIntWritable`: an `i32` that takes fewer bytes when it is small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VInt(pub i32);

/// A `VLongWritable`: an `i64` that takes fewer bytes when it is small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VLong(pub i64);

/// A number, as the low bytes of `bits`. The other bytes are 0.
#[derive(Clone, Copy)]
pub(super) struct Number {
    class: Class,
    bits: u64,
}

#[inline(always)]
fn array<const N: usize>(input: &mut &[u8]) -> Result<[u8; N]> {
    Ok(take(input, N)?.try_into()?)
}

impl Number {
    #[inline(always)]
    pub fn read(class: Class, input: &mut &[u8]) -> Result<Self> {
        let bits = match class {
            Class::Int | Class::Float => u32::from_be_bytes(array(input)?).into(),
            Class::Long | Class::Double => u64::from_be_bytes(array(input)?),
            Class::VInt => (i32::try_from(vint::read(input)?)? as u32).into(),
            Class::VLong => vint::read(input)? as u64,
            Class::Boolean => (array(input)? != [0]).into(),
            Class::Null | Class::Text | Class::Bytes => 0,
        };
        Ok(Self { class, bits })
    }

    #[inline(always)]
    pub fn write(self, out: &mut Vec<u8>) {
        match self.class {
            Class::VInt => vint::write((self.bits as i32).into(), out),
            Class::VLong => vint::write(self.bits as i64, out),
            class => out.extend_from_slice(&self.java_bits().to_be_bytes()[8 - width(class)..]),
        }
    }

    #[inline(always)]
    pub fn hash_code(self) -> i32 {
        self.java_bits() as i32 ^ i32::from(self.class == Class::Boolean)
    }

    /// An unsigned integer that orders numbers as Java does.
    #[inline(always)]
    pub fn rank(self) -> u64 {
        let bits = self.java_bits();
        bits ^ flipped(self.class, bits & sign(self.class) != 0)
    }

    #[inline(always)]
    pub fn write_part(self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.rank().to_be_bytes()[8 - width(self.class)..]);
    }

    #[inline(always)]
    pub fn read_part(class: Class, input: &mut &[u8]) -> Result<Self> {
        let mut rank = [0; 8];
        rank[8 - width(class)..].copy_from_slice(take(input, width(class))?);
        let rank = u64::from_be_bytes(rank);
        Ok(Self { class, bits: rank ^ flipped(class, rank & sign(class) == 0) })
    }

    /// Java writes, hashes and compares every NaN as one and the same.
    #[inline(always)]
    fn java_bits(self) -> u64 {
        match self.class {
            Class::Float if f32::from_bits(self.bits as u32).is_nan() => 0x7FC0_0000,
            Class::Double if f64::from_bits(self.bits).is_nan() => 0x7FF8 << 48,
            _ => self.bits,
        }
    }
}

/// How many bytes the class's numbers have.
#[inline(always)]
fn width(class: Class) -> usize {
    match class {
        Class::Long | Class::VLong | Class::Double => 8,
        Class::Int | Class::VInt | Class::Float => 4,
        Class::Boolean => 1,
        Class::Null | Class::Text | Class::Bytes => 0,
    }
}

/// The sign bit, if the class has one.
#[inline(always)]
fn sign(class: Class) -> u64 {
    if width(class) >= 4 { 1 << (8 * width(class) - 1) } else { 0 }
}

/// The bits in which a number and its rank differ: the sign, or all bits of a negative float.
#[inline(always)]
fn flipped(class: Class, is_negative: bool) -> u64 {
    let is_float = matches!(class, Class::Float | Class::Double);
    if is_float && is_negative { sign(class) | (sign(class) - 1) } else { sign(class) }
}

/// Makes a type a [`Number`] of a class, given the functions to and from its bits.
macro_rules! number {
    ($type:ty, $class:expr, $to_bits:expr, $from_bits:expr) => {
        impl From<$type> for Number {
            #[inline(always)]
            fn from(value: $type) -> Self {
                Self { class: $class, bits: $to_bits(value) }
            }
        }

        impl Writable for $type {
            const CLASS: &'static str = $class.name();
            type Borrowed<'a> = Self;

            #[inline(always)]
            fn read(input: &mut &[u8]) -> Result<Self> {
                Ok($from_bits(Number::read($class, input)?.bits))
            }

            #[inline(always)]
            fn write(&self, out: &mut Vec<u8>) -> Result<()> {
                Number::from(*self).write(out);
                Ok(())
            }
        }

        impl KeyPart for $type {
            const PART_CLASS: Class = $class;
            type Borrowed<'a> = Self;

            #[inline]
            fn write_part(&self, out: &mut Vec<u8>) {
                Number::from(*self).write_part(out);
            }

            #[inline]
            fn read_part(input: &mut &[u8]) -> Result<Self> {
                Ok($from_bits(Number::read_part($class, input)?.bits))
            }

            #[inline]
            fn hash_code(&self) -> i32 {
                Number::from(*self).hash_code()
            }
        }
    };
}

number!(i32, Class::Int, |n| u64::from(n as u32), |bits| bits as i32);
number!(i64, Class::Long, |n| n as u64, |bits| bits as i64);
number!(VInt, Class::VInt, |VInt(n)| u64::from(n as u32), |bits| VInt(bits as i32));
number!(VLong, Class::VLong, |VLong(n)| n as u64, |bits| VLong(bits as i64));
number!(f32, Class::Float, |x| f32::to_bits(x).into(), |bits| f32::from_bits(bits as u32));
number!(f64, Class::Double, f64::to_bits, f64::from_bits);
number!(bool, Class::Boolean, u64::from, |bits| bits != 0);
number!((), Class::Null, |()| 0, |_| ());
