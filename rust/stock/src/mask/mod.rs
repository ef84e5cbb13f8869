//! Hides e-mail addresses and card numbers.

mod addresses;
mod cards;

use std::borrow::Cow;

use hadoop_jni::{Context, Result, Setup, Text, TextBuf};

use addresses::Addresses;
use cards::Cards;

pub struct Masker {
    addresses: Addresses,
    cards: Cards,
}

impl Setup for Masker {
    fn setup(_: &Context) -> Result<Self> {
        Ok(Self { addresses: Addresses::new()?, cards: Cards::new()? })
    }
}

impl Masker {
    pub fn mask<'a>(&mut self, line: &'a Text) -> Cow<'a, Text> {
        let mut secrets = Vec::new();
        self.addresses.find(line, |span| secrets.push((span, "[email]")));
        self.cards.find(line, |span| secrets.push((span, "[card]")));
        if secrets.is_empty() {
            return Cow::Borrowed(line);
        }
        secrets.sort_by_key(|(span, _)| span.start);

        let (mut masked, mut done) = (TextBuf::from(Vec::with_capacity(line.len())), 0);
        for (span, label) in secrets {
            // Secrets that overlap share a label, so that no part of either is left.
            if span.start >= done {
                masked.extend_from_slice(&line[done..span.start]);
                masked.extend_from_slice(label.as_bytes());
            }
            done = done.max(span.end);
        }
        masked.extend_from_slice(&line[done..]);
        Cow::Owned(masked)
    }
}
