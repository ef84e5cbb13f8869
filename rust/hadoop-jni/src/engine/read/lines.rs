//! Finds the lines of a split, with the same ends, offsets and ownership as `LineRecordReader`.

use std::io::Read;

use super::signature::expect_text;
use super::window::Window;
use crate::Result;
use crate::data::scan::{WINDOW, places_of};
use crate::engine::record::BLOCK_BYTES;

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

pub struct Lines {
    window: Window,
    /// The file offset of the current line.
    offset: u64,
    /// The size of the current line with its terminator.
    size: usize,
    /// The split owns a line that starts at this offset, and none after it.
    last_offset: u64,
}

impl Lines {
    /// `stream` stands at `start` and runs to the end of the file.
    pub fn new(stream: Box<dyn Read + Send>, start: u64, end: u64) -> Result<Self> {
        // A task may read thousands of small files.
        let size = end.saturating_sub(start).clamp(4 << 10, BLOCK_BYTES as u64 - 1) + 1;
        let window = Window::new(stream, size as usize);
        let mut lines = Self { window, offset: start, size: 0, last_offset: end };
        if start > 0 {
            // That line belongs to the split before.
            lines.find_end()?;
        }
        Ok(lines)
    }

    /// The offset of the line that was last returned, or that could not be read.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    #[inline(always)]
    pub fn next(&mut self) -> Result<Option<(u64, &[u8])>> {
        self.window.consume(self.size);
        self.offset += std::mem::take(&mut self.size) as u64;
        if self.offset > self.last_offset {
            return Ok(None);
        }
        let length = self.find_end()?;
        let mut line = &self.window.bytes()[..length];
        if self.offset == 0 {
            expect_text(self.window.bytes())?;
            line = line.strip_prefix(UTF8_MARK).unwrap_or(line);
        }
        let is_at_end = line.is_empty() && self.size == length;
        Ok((!is_at_end).then_some((self.offset, line)))
    }

    /// Sets the size of the line at the front of the window, and returns its length.
    #[inline(always)]
    fn find_end(&mut self) -> Result<usize> {
        let mut searched = 0;
        loop {
            let bytes = self.window.bytes();
            let available = bytes.len();
            searched = find_terminator(&bytes[searched..]).map_or(available, |at| searched + at);
            self.size = match bytes[searched..] {
                [b'\r', b'\n', ..] => searched + 2,
                [b'\n', ..] | [b'\r', _, ..] => searched + 1,
                // A CR at the end of the window may be half of a CRLF.
                _ => {
                    if self.window.extend()? {
                        continue;
                    }
                    available
                }
            };
            return Ok(searched);
        }
    }
}

/// Most lines are so short that a call would cost more than the search.
#[inline(always)]
fn find_terminator(bytes: &[u8]) -> Option<usize> {
    match bytes.first_chunk::<WINDOW>().map_or(0, |window| places_of(*b"\n\r", window)) {
        0 => memchr::memchr2(b'\n', b'\r', bytes),
        places => Some(places.trailing_zeros() as usize),
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, Cursor};

    use super::*;

    /// Gives one byte at a time, so that every terminator meets the end of the window.
    struct Trickle(Cursor<Vec<u8>>);

    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn read(file: &[u8], split_size: usize) -> Result<Vec<(u64, Vec<u8>)>> {
        let mut found = Vec::new();
        for start in (0..file.len()).step_by(split_size) {
            let stream = Box::new(Trickle(Cursor::new(file[start..].to_vec())));
            let mut lines =
                Lines::new(stream, start as u64, (start + split_size).min(file.len()) as u64)?;
            while let Some((offset, line)) = lines.next()? {
                found.push((offset, line.to_vec()));
            }
        }
        Ok(found)
    }

    #[test]
    fn each_line_comes_once_at_every_split_size() {
        type Expected = &'static [(u64, &'static str)];
        let cases: [(&[u8], Expected); 5] = [
            (b"\xEF\xBB\xBFa\r\nb\rc\na", &[(0, "a"), (6, "b"), (8, "c"), (10, "a")]),
            (b"\r\r\n\n\r", &[(0, ""), (1, ""), (3, ""), (4, "")]),
            (b"\xEF\xBB\xBF", &[]),
            (b"\xEF\xBB\xBF\n\xEF\xBB\xBF", &[(0, ""), (4, "\u{FEFF}")]),
            (b"one long line\n", &[(0, "one long line")]),
        ];
        for (file, expected) in cases {
            let expected: Vec<_> =
                expected.iter().map(|&(offset, line)| (offset, line.as_bytes().to_vec())).collect();
            for split_size in 1..=file.len() {
                assert_eq!(
                    read(file, split_size).unwrap(),
                    expected,
                    "{file:?} in splits of {split_size}"
                );
            }
        }
    }

    #[test]
    fn utf16_is_refused() {
        assert!(read(b"\xFF\xFEa\0\n\0", 6).unwrap_err().to_string().contains("UTF-16"));
    }
}
