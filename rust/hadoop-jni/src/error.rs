//! The one error type, which remembers where in Rust and where in the input a failure arose.

use std::any::Any;
use std::error::Error as StdError;
use std::panic::Location;
use std::{fmt, io};

/// The result of anything that can fail a task.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a record, a call or a task failed.
///
/// `?` makes one from any error or string, and notes the file and line of that `?`.
///
/// ```
/// use hadoop_jni::{Result, Text};
///
/// fn second_number(line: &Text) -> Result<i64> {
///     line.words().nth(1).ok_or("no second field")?.parse()
/// }
/// assert!(second_number(Text::new("1")).is_err());
/// ```
pub struct Error(Box<Details>);

struct Details {
    cause: Box<dyn StdError + Send + Sync>,
    source_line: String,
    /// What was going on, outermost first.
    circumstances: String,
}

impl Error {
    pub(crate) fn at(
        cause: impl Into<Box<dyn StdError + Send + Sync>>,
        source_line: String,
    ) -> Self {
        Self(Box::new(Details { cause: cause.into(), source_line, circumstances: String::new() }))
    }

    /// Says what was going on, in front of the message.
    #[must_use]
    pub fn during(mut self, circumstance: impl fmt::Display) -> Self {
        self.0.circumstances.insert_str(0, &format!("{circumstance}: "));
        self
    }

    /// Hadoop's own failure, if this error only carries it through Rust.
    pub(crate) fn host_failure(&self) -> Option<&HostFailure> {
        let cause = &self.0.cause;
        match cause.downcast_ref::<io::Error>() {
            Some(error) => error.get_ref()?.downcast_ref(),
            None => cause.downcast_ref(),
        }
    }
}

impl<E: Into<Box<dyn StdError + Send + Sync>>> From<E> for Error {
    #[cold]
    #[track_caller]
    fn from(cause: E) -> Self {
        let caller = Location::caller();
        Self::at(cause, format!("{}:{}", caller.file(), caller.line()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0.circumstances, self.0.cause)?;
        for source in std::iter::successors(self.0.cause.source(), |&cause| cause.source()) {
            write!(f, ": {source}")?;
        }
        write!(f, " (at {})", self.0.source_line)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A failure on Hadoop's side, which the transport hands back unchanged.
#[derive(Debug)]
pub(crate) struct HostFailure {
    pub message: String,
    pub original: Box<dyn Any + Send + Sync>,
}

impl fmt::Display for HostFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl StdError for HostFailure {}

/// Keeps a failure of the engine, so that user code can neither swallow nor replace it.
#[derive(Default)]
pub(crate) struct Fuse(Option<Error>);

impl Fuse {
    /// Keeps the first error, and returns a stand-in for user code to pass up.
    #[cold]
    pub fn blow(&mut self, error: Error) -> Error {
        let stand_in = error.0.cause.to_string().into();
        self.0.get_or_insert(error);
        stand_in
    }

    #[inline]
    pub fn is_blown(&self) -> bool {
        self.0.is_some()
    }

    /// The kept error if there is one, else what user code returned.
    #[inline]
    pub fn overrule(&mut self, returned: Result<()>) -> Result<()> {
        if self.is_blown() { self.0.take().map_or(returned, Err) } else { returned }
    }
}
