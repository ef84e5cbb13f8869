//! The user's structs and enums, stored in a `BytesWritable` through serde.

use std::any::type_name;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::bytes::write_bytes_with;
use super::{Field, SortKey, Writable, expect_end, layout, sort_key};
use crate::Result;

/// Lets a serde type be a key or value. Java sees a `BytesWritable` in the postcard 1 format.
///
/// As a key it sorts field by field, as `derive(Ord)` would sort it. A SequenceFile records its
/// fields, and a job that reads the file with other fields, or in another order, is refused.
/// Serde's `flatten`, `skip_serializing_if`, `tag` and `untagged` do not work with postcard.
///
/// ```
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Visit { pages: u32, referrer: Option<String> }
///
/// impl hadoop_jni::Struct for Visit {}
/// ```
pub trait Struct: Serialize + DeserializeOwned {}

#[diagnostic::do_not_recommend]
impl<T: Struct> Writable for T {
    const CLASS: &'static str = <&[u8]>::CLASS;
    type Borrowed<'a> = Self;
    const STRUCT_SORT_KEY: Option<SortKey> = Some(|key, out| {
        sort_key::write(&T::decode(key)?, out)
            .map_err(|cause| format!("cannot sort {}: {cause}", type_name::<T>()).into())
    });

    fn struct_layout() -> Option<String> {
        layout::of_struct::<T>()
    }

    #[inline]
    fn read(input: &mut &[u8]) -> Result<Self> {
        let (value, rest) = postcard::take_from_bytes(<&[u8]>::read(input)?)
            .map_err(|cause| format!("cannot read {}: {cause}", type_name::<T>()))?;
        expect_end(rest, type_name::<T>()).map(|()| value)
    }

    #[inline]
    fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        write_bytes_with(out, |out| match postcard::to_io(self, out) {
            Ok(_) => Ok(()),
            Err(cause) => Err(format!("cannot write {}: {cause}", type_name::<T>()).into()),
        })
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Shape {
        Dot,
        Line { name: String, length: i64, width: f32, marks: Vec<u16>, end: Option<bool> },
    }

    impl Struct for Shape {}

    /// Users store these bytes in files. They must never change.
    #[test]
    fn the_stored_format_is_fixed() {
        let line = Shape::Line {
            name: "é".into(),
            length: -300,
            width: 1.0,
            marks: vec![1, 128],
            end: Some(true),
        };
        let stored: [(Shape, &[u8]); 2] = [
            (Shape::Dot, b"\0\0\0\x01\0"),
            (line, b"\0\0\0\x10\x01\x02\xC3\xA9\xD7\x04\0\0\x80\x3F\x02\x01\x80\x01\x01\x01"),
        ];
        for (shape, bytes) in stored {
            let mut written = Vec::new();
            shape.write(&mut written).unwrap();
            assert_eq!(written, bytes);
            assert_eq!(Shape::decode(bytes).unwrap(), shape);
        }
        assert!(Shape::decode(b"\0\0\0\x02\0\0").unwrap_err().to_string().contains("left over"));
    }
}
