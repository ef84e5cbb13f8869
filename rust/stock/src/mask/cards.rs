//! Finds payment card numbers: an issuer's prefix, one of its lengths, and a valid Luhn sum.

use std::ops::Range;

use hadoop_jni::Result;
use regex::bytes::Regex;

/// 13 digits or more, with short gaps. A card may start and end at any of the gaps.
const RUN: &str =
    r"[0-9](?:(?:%20|[ +./_\u{A0}\u{2009}\u{202F}\u{2010}-\u{2015}-]){0,3}[0-9]){12,}";

pub struct Cards {
    runs: Regex,
}

impl Cards {
    pub fn new() -> Result<Self> {
        Ok(Self { runs: Regex::new(RUN)? })
    }

    /// The spans may overlap.
    pub fn find(&self, line: &[u8], mut found: impl FnMut(Range<usize>)) {
        let mut done = 0;
        while let Some(run) = skip_words(line, done).and_then(|at| self.runs.find_at(line, at)) {
            done = run.end();
            for start in run.range().filter(|&at| starts_number(&line[..at], &line[at..])) {
                if let Some(length) = longest_card(&line[start..run.end()]) {
                    found(start..start + length);
                }
            }
        }
    }
}

/// The next place with room for a card. Looking at the room's far end first skips most bytes.
fn skip_words(line: &[u8], mut at: usize) -> Option<usize> {
    while let Some(last) =
        line.get(at..at + 13)?.iter().rposition(|b| matches!(b, b':'..=b'Z' | b'a'..=b'z'))
    {
        at += last + 1;
    }
    Some(at)
}

fn starts_number(before: &[u8], rest: &[u8]) -> bool {
    match before {
        _ if !rest[0].is_ascii_digit() => false,
        // The digits of an escape, such as %22, are no part of the number after it.
        [.., b'%', _, _] | [.., b'\\', b'u', _, _, _, _] => true,
        // Nor is the fraction of 0.4111111111111111 a number of its own.
        [whole @ .., b'.'] if (1..=3).contains(&digits(whole.iter().rev())) => digits(rest) < 13,
        [.., previous] => !previous.is_ascii_digit(),
        [] => true,
    }
}

/// The length in bytes of the longest card at the start of a run.
fn longest_card(run: &[u8]) -> Option<usize> {
    let (mut number, mut count, mut at, mut longest) = ([0; 19], 0, 0, None);
    let (first, mut widest, mut has_marks) = (digits(run), 0, false);
    while at < run.len() {
        let group = digits(&run[at..]);
        if group == 0 {
            has_marks |= b"./_".contains(&run[at]);
            at += if run[at] == b'%' { "%20".len() } else { 1 };
            continue;
        }
        let Some(place) = number.get_mut(count..count + group) else { break };
        place.copy_from_slice(&run[at..at + group]);
        (count, at, widest) = (count + group, at + group, widest.max(group));
        // This leaves out decimals and paths, and the end of a time before a longer number.
        let fits = if has_marks { first == 4 && widest <= 6 } else { first >= widest.min(4) };
        if fits && is_issued(&number[..count]) && has_luhn_sum(&number[..count]) {
            longest = Some(at);
        }
    }
    longest
}

/// Counts leading digits, up to one more than a card can have.
fn digits<'a>(bytes: impl IntoIterator<Item = &'a u8>) -> usize {
    bytes.into_iter().take(20).take_while(|byte| byte.is_ascii_digit()).count()
}

fn is_issued(number: &[u8]) -> bool {
    let prefix = number.iter().take(4).fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'));
    match prefix {
        4000..=4999 => matches!(number.len(), 13 | 16 | 19), // Visa
        2221..=2720 | 5100..=5599 => number.len() == 16,     // Mastercard
        3400..=3499 | 3700..=3799 => number.len() == 15,     // American Express
        3000..=3099 | 3600..=3699 | 3800..=3999 => number.len() >= 14, // Diners Club
        5000..=5099 | 5600..=6999 => number.len() >= 13,     // Maestro, Discover, UnionPay
        2200..=2205 | 3500..=3599 | 8100..=8299 => number.len() >= 16, // Mir, JCB, RuPay
        8600 | 9792 | 9860 => number.len() == 16,            // Uzcard, Troy, Humo
        _ => false,
    }
}

fn has_luhn_sum(number: &[u8]) -> bool {
    let weighted = number.iter().rev().zip([1, 2].iter().cycle()).map(|(n, by)| (n - b'0') * by);
    weighted.map(|n| n / 10 + n % 10).sum::<u8>() % 10 == 0
}
