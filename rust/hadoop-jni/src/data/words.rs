//! Splits text into words, 64 bytes at a time, with no branch for each byte.

use super::Text;
use super::scan::{WINDOW, places_of};

const DELIMITERS: [u8; 5] = *b" \t\n\r\x0C";

/// The iterator that [`Text::words`] returns.
#[derive(Clone, Debug)]
pub struct Words<'a> {
    /// The text from the start of the window on.
    rest: &'a [u8],
    /// One bit for each word in the window that is still to come: at its first byte, and after its last.
    starts: u64,
    ends: u64,
}

impl<'a> Words<'a> {
    #[inline(always)]
    pub(super) fn new(rest: &'a [u8]) -> Self {
        let gaps = gaps(&rest[..rest.len().min(WINDOW)]);
        Self { rest, starts: !gaps & (gaps << 1 | 1), ends: gaps & (!gaps << 1) }
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a Text;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a Text> {
        while self.ends == 0 {
            // The next window starts at the word that this one cuts, if there is one.
            let skipped = self.starts.trailing_zeros() as usize;
            if skipped >= self.rest.len() {
                return None;
            }
            if skipped == 0 {
                let length = self.rest.iter().position(|byte| DELIMITERS.contains(byte));
                let (long_word, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
                *self = Self::new(rest);
                return Some(Text::new(long_word));
            }
            *self = Self::new(&self.rest[skipped..]);
        }
        let word = self.starts.trailing_zeros() as usize..self.ends.trailing_zeros() as usize;
        self.starts &= self.starts - 1;
        self.ends &= self.ends - 1;
        Some(Text::new(&self.rest[word]))
    }
}

/// One bit for each delimiter in `window`, and for each place past its end.
#[inline]
fn gaps(window: &[u8]) -> u64 {
    u64::MAX.unbounded_shl(window.len() as u32) | places_of(DELIMITERS, window)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_plain_split() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let gap_share = random.u8(..) >> random.u8(..8);
            let mut byte = || {
                if random.u8(..) < gap_share {
                    DELIMITERS[random.usize(..5)]
                } else {
                    b"a\x0B\0\xA0"[random.usize(..4)]
                }
            };
            let text: Vec<u8> =
                (0..usize::from(byte()) + usize::from(gap_share) % 150).map(|_| byte()).collect();
            let expected =
                text.split(|byte| DELIMITERS.contains(byte)).filter(|word| !word.is_empty());
            assert!(Text::new(&text).words().eq(expected.map(Text::new)), "{text:?}");
        }
    }
}
