//! Hides e-mail addresses and card numbers.

use std::borrow::Cow;

use hadoop_jni::{Context, Result, Setup, Text, TextBuf};
use regex::bytes::Regex;

const EMAIL: &str = r"[A-Za-z0-9._%+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+";
/// 13 to 19 digits, with or without single spaces or hyphens between them.
const CARD: &str = r"\b[0-9](?:[ -]?[0-9]){12,18}\b";

pub struct Masker {
    secrets: Regex,
}

impl Setup for Masker {
    fn setup(_: &Context) -> Result<Self> {
        Ok(Self { secrets: Regex::new(&format!("(?-u){EMAIL}|{CARD}"))? })
    }
}

impl Masker {
    pub fn mask<'a>(&mut self, line: &'a Text) -> Cow<'a, Text> {
        let (mut masked, mut copied) = (TextBuf::default(), 0);
        for secret in self.secrets.find_iter(line) {
            masked.extend_from_slice(&line[copied..secret.start()]);
            masked.extend_from_slice(if secret.as_bytes().contains(&b'@') {
                b"[email]"
            } else {
                b"[card]"
            });
            copied = secret.end();
        }
        if copied == 0 {
            return Cow::Borrowed(line);
        }
        masked.extend_from_slice(&line[copied..]);
        Cow::Owned(masked)
    }
}

#[cfg(test)]
mod tests {
    use hadoop_jni::{Result, TextBuf, testing};

    #[test]
    fn hides_addresses_and_cards_and_keeps_other_bytes() -> Result<()> {
        let mut mask = testing::function(crate::exports(), "mask")?;
        let line =
            TextBuf::from(b"\xFF a.b@example.org paid 4111 1111-1111 1111, order 123456789012");
        assert_eq!(
            mask.apply(line)?,
            Some(TextBuf::from(b"\xFF [email] paid [card], order 123456789012"))
        );
        Ok(())
    }
}
