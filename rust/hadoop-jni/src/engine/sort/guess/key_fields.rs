//! The order that `KeyFieldBasedComparator` has, from options such as `-k2,2nr -k1.3`.

use memchr::memmem::Finder;

use super::Guess;
use super::reading::{Reading, directed};
use crate::data::class::Class;
use crate::engine::sort::Order;

/// A field and a character in it, both counted from 1. In an end, 0 stands for the last.
type Position = (usize, usize);

struct Part {
    start: Position,
    end: Position,
    flags: String,
}

pub fn order(options: &str, separator: &str) -> Option<Guess> {
    let (mut parts, mut global, mut words) =
        (Vec::new(), String::new(), options.split_whitespace());
    while let Some(word) = words.next() {
        match word.strip_prefix("-k") {
            Some("") => parts.push(Part::parse(words.next()?)?),
            Some(spec) => parts.push(Part::parse(spec)?),
            None => global.push_str(word),
        }
    }
    if parts.is_empty() {
        parts.push(Part::parse("1")?);
    }
    let parts = Vec::from_iter(parts.into_iter().map(|part| {
        let flags = if part.flags.is_empty() { &global } else { &part.flags };
        (
            if flags.contains('n') { Reading::Decimal } else { Reading::Bytes },
            flags.contains('r'),
            part,
        )
    }));
    let separator = Finder::new(separator).into_owned();
    let order = Order::by(move |key, out| {
        let text = Class::Text.payload(key);
        for (reading, is_descending, part) in &parts {
            directed(*is_descending, out, |out| match part.of(text, &separator) {
                Some(found) => {
                    out.push(1);
                    reading.write(found, out);
                }
                None => out.push(0),
            });
        }
        // Equal keys come together.
        out.extend_from_slice(text);
        Ok(())
    });
    Some(Guess { order, description: format!("the key fields {options}") })
}

impl Part {
    fn parse(spec: &str) -> Option<Self> {
        let is_flag = |letter: char| "nr".contains(letter);
        let position = |text: &str, character| -> Option<Position> {
            let digits = text.trim_end_matches(is_flag);
            match digits.split_once('.') {
                Some((field, character)) => Some((field.parse().ok()?, character.parse().ok()?)),
                None => Some((digits.parse().ok()?, character)),
            }
        };
        let (start, end) = spec.split_once(',').unwrap_or((spec, "0"));
        Some(Self {
            start: position(start, 1)?,
            end: position(end, 0)?,
            flags: spec.matches(is_flag).collect(),
        })
    }

    /// `None` if the key ends before the part starts.
    #[inline]
    fn of<'a>(&self, text: &'a [u8], separator: &Finder) -> Option<&'a [u8]> {
        let field_start = |field: usize| match field.checked_sub(2) {
            Some(earlier) => {
                Some(separator.find_iter(text).nth(earlier)? + separator.needle().len())
            }
            None => Some(0),
        };
        let start = Some(field_start(self.start.0)? + self.start.1.saturating_sub(1))
            .filter(|&at| at < text.len())?;
        let end = match self.end {
            (0, _) => None,
            (field, 0) => separator.find_iter(text).nth(field - 1),
            (field, character) => field_start(field).map(|at| at + character),
        };
        Some(&text[start..end.unwrap_or(usize::MAX).clamp(start, text.len())])
    }
}
