//! Named fields, as `org.jni.internal.bridge.Message` has them. Plans and descriptions travel so.
//!
//! Each field is two of Hadoop's `Text`s: a name, and either text or another message.

use std::fmt::Display;
use std::str::FromStr;

use crate::data::vint;
use crate::{Result, Text, Writable};

#[derive(Clone, Default)]
pub struct Message(pub Vec<u8>);

impl Message {
    #[must_use]
    pub fn with(self, name: &str, value: impl Display) -> Self {
        self.with_part(name, Self(value.to_string().into()))
    }

    /// Adds a field for each of `values`, so none for a `None`.
    #[must_use]
    pub fn with_each(self, name: &str, values: impl IntoIterator<Item: Display>) -> Self {
        values.into_iter().fold(self, |message, value| message.with(name, value))
    }

    #[must_use]
    pub fn with_part(mut self, name: &str, part: Self) -> Self {
        for bytes in [name.as_bytes(), &part.0] {
            vint::write(bytes.len() as i64, &mut self.0);
            self.0.extend_from_slice(bytes);
        }
        self
    }

    #[must_use]
    pub fn with_parts(self, name: &str, parts: impl IntoIterator<Item = Self>) -> Self {
        parts.into_iter().fold(self, |message, part| message.with_part(name, part))
    }

    /// The fields of this name, as messages.
    pub fn parts(&self, name: &str) -> Result<Vec<Self>> {
        let (mut rest, mut parts) = (&self.0[..], Vec::new());
        while !rest.is_empty() {
            let (found, value) = (<&Text>::read(&mut rest)?, <&Text>::read(&mut rest)?);
            if found == name {
                parts.push(Self(value.to_vec()));
            }
        }
        Ok(parts)
    }

    pub fn part(&self, name: &str) -> Result<Option<Self>> {
        self.parts(name).map(|parts| parts.into_iter().next())
    }

    pub fn optional<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        self.part(name)?.map(|text| Text::new(&text.0).parse()).transpose()
    }

    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T> {
        Ok(self.optional(name)?.ok_or_else(|| format!("Java's message has no field {name}"))?)
    }
}
