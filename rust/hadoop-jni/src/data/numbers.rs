//! The Writables that hold one number, a boolean or nothing.

use super::{KeyPart, Writable, take, vint};
use crate::Result;

/// A `VIntWritable`: an `i32` that takes fewer bytes when it is small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VInt(pub i32);

/// A `VLongWritable`: an `i64` that takes fewer bytes when it is small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VLong(pub i64);

/// A type whose order in Java is that of one unsigned integer, its rank.
pub(crate) trait Ranked: Sized {
    /// How many low bytes of the rank are in use.
    const WIDTH: usize;
    fn rank(&self) -> u64;
    fn from_rank(rank: u64) -> Self;
}

#[inline(always)]
fn array<const N: usize>(input: &mut &[u8]) -> Result<[u8; N]> {
    Ok(take(input, N)?.try_into()?)
}

macro_rules! number {
    ($type:ty, $class:literal, $width:literal,
     read($input:pat) $read:expr, write($value:pat, $out:pat) $write:expr,
     hash $hash:expr, rank $rank:expr, from_rank($ranked:pat) $from_rank:expr) => {
        impl Writable for $type {
            const CLASS: &'static str = concat!("org.apache.hadoop.io.", $class);
            type Borrowed<'a> = Self;

            #[inline(always)]
            fn read($input: &mut &[u8]) -> Result<Self> {
                Ok($read)
            }

            #[inline(always)]
            fn write(&self, $out: &mut Vec<u8>) -> Result<()> {
                let $value = *self;
                $write;
                Ok(())
            }
        }

        #[allow(unused_variables, reason = "NullWritable has no value")]
        impl Ranked for $type {
            const WIDTH: usize = $width;

            #[inline]
            fn rank(&self) -> u64 {
                let $value = *self;
                $rank
            }

            #[inline]
            fn from_rank($ranked: u64) -> Self {
                $from_rank
            }
        }

        impl KeyPart for $type {
            type Part<'a> = Self;

            #[inline]
            fn write_part(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(&self.rank().to_be_bytes()[8 - Self::WIDTH..]);
            }

            #[inline]
            fn read_part(input: &mut &[u8]) -> Result<Self> {
                let mut rank = [0; 8];
                rank[8 - Self::WIDTH..].copy_from_slice(take(input, Self::WIDTH)?);
                Ok(Self::from_rank(u64::from_be_bytes(rank)))
            }

            #[inline]
            fn hash_code(&self) -> i32 {
                let $value = *self;
                $hash
            }
        }
    };
}

const SIGN_32: u32 = 1 << 31;
const SIGN_64: u64 = 1 << 63;

/// Java writes, hashes and compares every NaN as one canonical NaN.
fn float_bits(value: f32) -> u32 {
    if value.is_nan() { 0x7FC0_0000 } else { value.to_bits() }
}

fn double_bits(value: f64) -> u64 {
    if value.is_nan() { 0x7FF8 << 48 } else { value.to_bits() }
}

number!(i32, "IntWritable", 4,
    read(input) i32::from_be_bytes(array(input)?),
    write(n, out) out.extend_from_slice(&n.to_be_bytes()),
    hash n,
    rank (n as u32 ^ SIGN_32).into(),
    from_rank(rank) (rank as u32 ^ SIGN_32) as i32);

number!(i64, "LongWritable", 8,
    read(input) i64::from_be_bytes(array(input)?),
    write(n, out) out.extend_from_slice(&n.to_be_bytes()),
    hash n as i32,
    rank n as u64 ^ SIGN_64,
    from_rank(rank) (rank ^ SIGN_64) as i64);

number!(VInt, "VIntWritable", 4,
    read(input) VInt(vint::read(input)?.try_into()?),
    write(VInt(n), out) vint::write(n.into(), out),
    hash n,
    rank n.rank(),
    from_rank(rank) VInt(i32::from_rank(rank)));

number!(VLong, "VLongWritable", 8,
    read(input) VLong(vint::read(input)?),
    write(VLong(n), out) vint::write(n, out),
    hash n as i32,
    rank n.rank(),
    from_rank(rank) VLong(i64::from_rank(rank)));

number!(f32, "FloatWritable", 4,
    read(input) f32::from_be_bytes(array(input)?),
    write(x, out) out.extend_from_slice(&float_bits(x).to_be_bytes()),
    hash float_bits(x) as i32,
    rank match float_bits(x) { bits @ SIGN_32.. => !bits, bits => bits ^ SIGN_32 }.into(),
    from_rank(rank) f32::from_bits(match rank as u32 { rank @ SIGN_32.. => rank ^ SIGN_32, rank => !rank }));

number!(f64, "DoubleWritable", 8,
    read(input) f64::from_be_bytes(array(input)?),
    write(x, out) out.extend_from_slice(&double_bits(x).to_be_bytes()),
    hash double_bits(x) as i32,
    rank match double_bits(x) { bits @ SIGN_64.. => !bits, bits => bits ^ SIGN_64 },
    from_rank(rank) f64::from_bits(if rank >= SIGN_64 { rank ^ SIGN_64 } else { !rank }));

number!(bool, "BooleanWritable", 1,
    read(input) array(input)? != [0],
    write(flag, out) out.push(flag.into()),
    hash (!flag).into(),
    rank flag.into(),
    from_rank(rank) rank != 0);

number!((), "NullWritable", 0, read(_) (), write((), _) {}, hash 0, rank 0, from_rank(_) ());
