//! Tuples, stored in a `BytesWritable` so that its byte order is their natural order.

use super::bytes::write_bytes_with;
use super::class::Class;
use super::{Field, Owned, Writable, expect_end, layout};
use crate::Result;

/// A type that can be part of a tuple: text, bytes, a number or a boolean.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be part of a tuple",
    note = "a tuple holds text, bytes, numbers and booleans; for anything else, make the value a `Struct`"
)]
pub trait KeyPart {
    #[doc(hidden)]
    const PART_CLASS: Class;

    /// This type as it is when it borrows from a record.
    type Borrowed<'a>: KeyPart;

    /// Appends bytes that sort as the value does, and that show where they end.
    #[doc(hidden)]
    fn write_part(&self, out: &mut Vec<u8>);

    #[doc(hidden)]
    fn read_part<'a>(input: &mut &'a [u8]) -> Result<Self::Borrowed<'a>>;

    /// What `hashCode` gives in Java.
    fn hash_code(&self) -> i32;
}

/// A key that `Job::group_by_first` can split.
#[diagnostic::on_unimplemented(message = "`group_by_first` needs a tuple as key, not `{Self}`")]
pub trait Tuple: Field {
    /// The bytes of the first part of a serialized tuple.
    #[doc(hidden)]
    fn first(key: &[u8]) -> Result<&[u8]>;

    #[doc(hidden)]
    fn hash_first(key: &[u8]) -> Result<i32>;
}

/// Takes the names of the type parameters, of which the first is `A`.
macro_rules! tuple {
    ($($part:ident),*) => {
        #[diagnostic::do_not_recommend]
        impl<$($part: KeyPart),*> Field for ($($part,)*) {
            const JAVA_CLASS: &'static str = <&[u8]>::CLASS;
            type Borrowed<'a> = ($($part::Borrowed<'a>,)*);

            fn layout() -> Option<String> {
                Some(layout::of_tuple(&[$($part::PART_CLASS),*]))
            }

            #[inline]
            fn decode(bytes: &[u8]) -> Result<Self::Borrowed<'_>> {
                let mut parts = <&[u8]>::decode(bytes)?;
                let tuple = ($($part::read_part(&mut parts)?,)*);
                expect_end(parts, "a tuple").map(|()| tuple)
            }

            fn decode_line(_: &[u8]) -> Result<Self::Borrowed<'_>> {
                Err("the input is lines of text, not tuples".into())
            }

            #[inline]
            #[allow(non_snake_case, reason = "each part is named after its type")]
            fn encode(&self, out: &mut Vec<u8>) -> Result<()> {
                let ($($part,)*) = self;
                write_bytes_with(out, |out| {
                    $($part.write_part(out);)*
                    Ok(())
                })
            }
        }

        impl<$($part: Owned + for<'a> KeyPart<Borrowed<'a> = $part>),*> Owned for ($($part,)*) {}

        impl<$($part: KeyPart),*> Tuple for ($($part,)*) {
            fn first(key: &[u8]) -> Result<&[u8]> {
                let parts = <&[u8]>::decode(key)?;
                let mut rest = parts;
                A::read_part(&mut rest)?;
                Ok(&parts[..parts.len() - rest.len()])
            }

            fn hash_first(key: &[u8]) -> Result<i32> {
                Ok(A::read_part(&mut <&[u8]>::decode(key)?)?.hash_code())
            }
        }
    };
}

tuple!(A, B);
tuple!(A, B, C);
tuple!(A, B, C, D);
tuple!(A, B, C, D, E);
tuple!(A, B, C, D, E, F);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Text, VInt, VLong};

    fn encoded(value: &impl Field) -> Vec<u8> {
        let mut bytes = Vec::new();
        value.encode(&mut bytes).unwrap();
        bytes
    }

    /// Users store these bytes in files. They must never change.
    #[test]
    fn the_stored_format_is_fixed() {
        let wide = (Text::new("ab"), -2i32, 258i64, true, -0.0f32, 1.5f64);
        let bytes = b"\0\0\0\x1Dab\0\0\x7F\xFF\xFF\xFE\x80\0\0\0\0\0\x01\x02\x01\x7F\xFF\xFF\xFF\xBF\xF8\0\0\0\0\0\0";
        assert_eq!(encoded(&wide), bytes);
        assert_eq!(<(&Text, i32, i64, bool, f32, f64)>::decode(bytes).unwrap(), wide);

        let escaped = (&b"a\0b"[..], (), VInt(1), VLong(-1));
        let bytes = b"\0\0\0\x15a\0\xFFb\0\0a\0b\x80\0\0\x01\x7F\xFF\xFF\xFF\xFF\xFF\xFF\xFF";
        assert_eq!(encoded(&escaped), bytes);
        assert_eq!(<(&[u8], (), VInt, VLong)>::decode(bytes).unwrap(), escaped);
    }

    #[test]
    fn bytes_sort_as_the_tuples_do() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut tuple = || {
            let mut bytes = || -> Vec<u8> {
                (0..random.u8(..4)).map(|_| [0, 1, 0xFF][random.usize(..3)]).collect()
            };
            (bytes(), bytes(), random.i64(..) >> random.u8(..64))
        };
        for _ in 0..20_000 {
            let (a, b) = (tuple(), tuple());
            assert_eq!(encoded(&a)[4..].cmp(&encoded(&b)[4..]), a.cmp(&b));
            assert_eq!(<(Vec<u8>, Vec<u8>, i64)>::decode(&encoded(&a)).unwrap(), a);
        }
    }

    #[test]
    fn a_tuple_of_another_shape_is_refused() {
        let bytes = encoded(&(1i64, 2i64));
        assert!(
            <(i64, i32)>::decode(&bytes).unwrap_err().to_string().contains("4 bytes are left over")
        );
        assert!(<(i64, i64, bool)>::decode(&bytes).is_err());
    }
}
