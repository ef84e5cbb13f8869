//! Tells a text file from others by its first bytes. Hadoop goes by the name alone, and would
//! cut any file into lines.

use crate::Result;

const RENAME: &str = "unpack it, or give it the suffix by which Hadoop decodes it";
const UNPACK: &str = "unpack it first";
const NOT_LINES: &str = "read it with its own input format";
const CONVERT: &str = "convert it first, as with `iconv -t UTF-8`";

/// Where a format has its mark, the mark, the format's name, and what to do.
const SIGNATURES: &[(usize, &[u8], &str, &str)] = &[
    (0, b"\xFF\xFE\0\0", "UTF-32 text", CONVERT),
    (0, b"\0\0\xFE\xFF", "UTF-32 text", CONVERT),
    (0, b"\xFF\xFE", "UTF-16 text", CONVERT),
    (0, b"\xFE\xFF", "UTF-16 text", CONVERT),
    (0, b"\x1F\x8B", "gzip", RENAME),
    (0, b"\x78\x01", "zlib (deflate)", RENAME),
    (0, b"\x78\x9C", "zlib (deflate)", RENAME),
    (0, b"\x78\xDA", "zlib (deflate)", RENAME),
    (4, b"1AY&SY", "bzip2", RENAME),
    (4, b"\x17rE8P\x90", "bzip2", RENAME),
    (0, b"\x28\xB5\x2F\xFD", "Zstandard (zstd)", RENAME),
    (1, b"\x2A\x4D\x18", "Zstandard (zstd) or LZ4", UNPACK),
    (0, b"\x04\x22\x4D\x18", "an LZ4 frame", UNPACK),
    (0, b"\x02\x21\x4C\x18", "an LZ4 frame", UNPACK),
    (0, b"\xFF\x06\0\0sNaPpY", "a Snappy frame", UNPACK),
    (0, b"\x82SNAPPY\0", "a Snappy stream", UNPACK),
    (0, b"\xFD7zXZ\0", "xz", UNPACK),
    (0, b"\x5D\0\0", "LZMA", UNPACK),
    (0, b"LZIP\x01", "lzip", UNPACK),
    (0, b"\x89LZO\0", "lzop", UNPACK),
    (0, b"\x1F\x9D", "compress (.Z)", UNPACK),
    (0, b"PK\x03\x04", "a zip archive", UNPACK),
    (0, b"PK\x05\x06", "a zip archive", UNPACK),
    (0, b"7z\xBC\xAF\x27\x1C", "a 7z archive", UNPACK),
    (0, b"Rar!\x1A\x07", "a RAR archive", UNPACK),
    (257, b"ustar", "a tar archive", UNPACK),
    (0, b"SEQ", "a SequenceFile", NOT_LINES),
    (0, b"PAR1", "Parquet", NOT_LINES),
    (0, b"PARE", "Parquet", NOT_LINES),
    (0, b"Obj\x01", "Avro", NOT_LINES),
    (0, b"ORC", "ORC", NOT_LINES),
    (0, b"RCF\x01", "an RCFile", NOT_LINES),
    (0, b"ARROW1\0\0", "Arrow", NOT_LINES),
    (0, b"DATABLK*", "an HFile", NOT_LINES),
    (0, b"SQLite format 3\0", "an SQLite database", NOT_LINES),
    (0, b"\xD0\xCF\x11\xE0\xA1\xB1", "an Excel or Word file", NOT_LINES),
];

/// Refuses a file that starts with `head`, if those bytes are the start of another format.
#[cold]
pub fn expect_text(head: &[u8]) -> Result<()> {
    let found = SIGNATURES.iter().find(|(at, mark, ..)| {
        head.get(*at..).is_some_and(|rest| rest.starts_with(mark) && is_no_word(mark, rest))
    });
    match found {
        Some((_, _, format, remedy)) => {
            Err(format!("the file is {format}, not lines of UTF-8 text; {remedy}").into())
        }
        None => Ok(()),
    }
}

/// Text may start with a mark like `SEQ` too, but then goes on as text does.
fn is_no_word(mark: &[u8], from_mark: &[u8]) -> bool {
    let sample = &from_mark[..from_mark.len().min(64)];
    // Hive separates its columns with Ctrl-A to Ctrl-C.
    let has_controls = sample.iter().any(|byte| matches!(byte, 0 | 4..=8 | 14..=26 | 28..=31));
    let is_word = mark.iter().all(u8::is_ascii_alphanumeric);
    has_controls
        || !is_word && str::from_utf8(sample).is_err_and(|error| error.error_len().is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_other_formats_and_passes_text_that_looks_alike() {
        let tar = [&b"a.txt"[..], &[0; 252], b"ustar\x0000"].concat();
        let others: [(&[u8], &str); 7] = [
            (b"\xFF\xFEa\0", "UTF-16"),
            (b"BZh91AY&SY\xC1", "bzip2"),
            (b"SEQ\x06\x19org.apache", "SequenceFile"),
            (b"PAR1\x15\x04\x15", "Parquet"),
            (b"Obj\x01\x04\x16avro.schema", "Avro"),
            (b"ORC\n\x0B\n\x03\0\0\0", "ORC"),
            (&tar, "tar"),
        ];
        for (head, format) in others {
            assert!(expect_text(head).unwrap_err().to_string().contains(format), "{format}");
        }
        for text in
            ["", "SEQ\tNAME\n", "SEQ\x01NAME", "PAR1,3", "ORC\nELF", "BZh9", "Obj\x01a", "xڀ"]
        {
            expect_text(text.as_bytes()).unwrap();
        }
    }
}
