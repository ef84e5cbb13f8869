//! Text as Hadoop has it: bytes that are usually, but not always, UTF-8.

use std::borrow::Borrow;
use std::ops::{Deref, DerefMut};
use std::str::FromStr;
use std::{any, fmt};

use bytemuck::TransparentWrapper;

use super::Words;
use crate::Result;

/// Borrowed text, like `str`, but not promised to be UTF-8. It dereferences to `[u8]`.
///
/// ```
/// use hadoop_jni::Text;
///
/// let line = Text::new(b"caf\xE9,42");
/// let fields: Vec<&Text> = line.split(b',').collect();
/// assert_eq!(fields[0].len(), 4);
/// assert_eq!(fields[1].parse::<i64>().unwrap(), 42);
/// ```
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash, TransparentWrapper)]
#[repr(transparent)]
pub struct Text([u8]);

/// Owned [`Text`]. It dereferences to `Vec<u8>`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextBuf(Vec<u8>);

impl Text {
    /// Views a string or bytes as text, without copying.
    #[inline(always)]
    pub fn new(bytes: &(impl AsRef<[u8]> + ?Sized)) -> &Self {
        Self::wrap_ref(bytes.as_ref())
    }

    /// The words, as Java's `StringTokenizer` splits them: at space, tab, LF, CR and form feed.
    #[inline(always)]
    pub fn words(&self) -> Words<'_> {
        Words::new(&self.0)
    }

    /// The fields between `separator`s, empty ones included.
    pub fn split(&self, separator: u8) -> impl DoubleEndedIterator<Item = &Self> {
        self.0.split(move |&byte| byte == separator).map(Self::new)
    }

    /// What stands before and after the first `separator`.
    pub fn split_once(&self, separator: u8) -> Option<(&Self, &Self)> {
        let at = memchr::memchr(separator, self)?;
        Some((Self::new(&self[..at]), Self::new(&self[at + 1..])))
    }

    /// The text without ASCII white space at its ends.
    pub fn trim(&self) -> &Self {
        Self::new(self.trim_ascii())
    }

    /// The text without byte-order marks at its start.
    ///
    /// Hadoop drops the mark on a file's first line only. Files joined by `cat` have more.
    ///
    /// ```
    /// # use hadoop_jni::Text;
    /// assert_eq!(Text::new("\u{FEFF}id,name").without_bom(), "id,name");
    /// ```
    #[inline]
    pub fn without_bom(&self) -> &Self {
        let mut text = &self.0;
        while let Some(rest) = text.strip_prefix("\u{FEFF}".as_bytes()) {
            text = rest;
        }
        Self::new(text)
    }

    /// The text as a string. Fails if it is not UTF-8.
    #[inline]
    #[track_caller]
    pub fn to_str(&self) -> Result<&str> {
        match str::from_utf8(self) {
            Ok(text) => Ok(text),
            Err(cause) => {
                Err(format!("{:?} is not UTF-8 (&Text takes any bytes): {cause}", self.excerpt())
                    .into())
            }
        }
    }

    /// Parses the text, like `str::parse`. The error quotes it.
    #[track_caller]
    pub fn parse<T: FromStr<Err: fmt::Display>>(&self) -> Result<T> {
        match self.to_str()?.parse() {
            Ok(value) => Ok(value),
            Err(cause) => {
                Err(format!("{:?} is no {}: {cause}", self.excerpt(), any::type_name::<T>()).into())
            }
        }
    }

    /// Enough of the text to recognise it in a message.
    pub(crate) fn excerpt(&self) -> &Self {
        Self::new(&self[..self.len().min(80)])
    }
}

impl Deref for Text {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl PartialEq<str> for Text {
    fn eq(&self, other: &str) -> bool {
        self.0 == *other.as_bytes()
    }
}

/// Shows bytes that are not UTF-8 as U+FFFD.
impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(self))
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("\"")?;
        for chunk in self.utf8_chunks() {
            write!(f, "{}{}", chunk.valid().escape_debug(), chunk.invalid().escape_ascii())?;
        }
        f.write_str("\"")
    }
}

impl ToOwned for Text {
    type Owned = TextBuf;

    fn to_owned(&self) -> TextBuf {
        TextBuf(self.to_vec())
    }
}

impl TextBuf {
    /// Borrows the text.
    pub fn as_text(&self) -> &Text {
        Text::new(&self.0)
    }
}

impl<T: Into<Vec<u8>>> From<T> for TextBuf {
    fn from(bytes: T) -> Self {
        Self(bytes.into())
    }
}

impl Borrow<Text> for TextBuf {
    fn borrow(&self) -> &Text {
        self.as_text()
    }
}

impl AsRef<[u8]> for TextBuf {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Deref for TextBuf {
    type Target = Vec<u8>;

    fn deref(&self) -> &Vec<u8> {
        &self.0
    }
}

impl DerefMut for TextBuf {
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }
}

impl fmt::Display for TextBuf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_text().fmt(f)
    }
}

impl fmt::Debug for TextBuf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_text().fmt(f)
    }
}
