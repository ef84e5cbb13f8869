//! Functions that a Java Mapper or Reducer calls for each record.

mod shapes;
mod types;

use std::marker::PhantomData;

pub use shapes::Function;
pub use types::{Row, Slot};

use crate::data::vint;
use crate::engine::record::BLOCK_BYTES;
use crate::error::Fuse;
use crate::{Context, Error, Result, Setup, Writable, panics};

/// A reply is a series of entries, each behind one of these bytes: a row, or a counter's id and gain.
pub(crate) const ROW: u8 = 0;
pub(crate) const COUNT: u8 = 1;

/// Takes the first part of a long reply while the call goes on.
pub(crate) type Overflow = Box<dyn FnMut(&[u8]) -> Result<()> + Send>;

/// The answer to one call.
pub struct Reply {
    bytes: Vec<u8>,
    overflow: Overflow,
    fuse: Fuse,
}

impl Reply {
    #[inline(always)]
    fn push(&mut self, row: &impl Row) -> Result<()> {
        let start = self.bytes.len();
        self.bytes.push(ROW);
        row.write_row(&mut self.bytes).inspect_err(|_| self.bytes.truncate(start))
    }
}

/// Takes a stream of results, which may be longer than memory holds. Java reads it with `forEach`.
pub struct Results<T> {
    reply: Reply,
    row: PhantomData<fn(T)>,
}

impl<T: Row> Results<T> {
    /// Adds a result to the stream.
    #[inline(always)]
    pub fn emit(&mut self, row: T::Borrowed<'_>) -> Result<()> {
        self.reply.push(&row)?;
        if self.reply.bytes.len() < BLOCK_BYTES { Ok(()) } else { self.send_early() }
    }

    #[cold]
    fn send_early(&mut self) -> Result<()> {
        let Reply { bytes, overflow, fuse } = &mut self.reply;
        let sent = if fuse.is_blown() {
            Err("the caller has already failed".into())
        } else {
            overflow(bytes)
        };
        bytes.clear();
        sent.map_err(|error| fuse.blow(error))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub arguments: Vec<Slot>,
    pub results: Vec<Slot>,
    pub streams: bool,
}

impl Signature {
    pub fn new(arguments: &[Slot], results: &[Slot], streams: bool) -> Self {
        // Java passes nothing for a function that returns `()`.
        let results = if results == <()>::SLOTS { &[] } else { results };
        Self { arguments: arguments.to_vec(), results: results.to_vec(), streams }
    }
}

type Open = dyn FnOnce(&Context, Reply) -> Result<Box<dyn Call>>;

/// A function with its types hidden.
pub struct Definition {
    pub(crate) name: &'static str,
    pub(crate) signature: Signature,
    open: Box<Open>,
}

impl Definition {
    pub(crate) fn new<S: Setup + Send, T: 'static>(
        name: &'static str,
        signature: Signature,
        call: impl Fn(&mut S, &[u8], &mut Results<T>) -> Result<()> + Send + 'static,
    ) -> Self {
        let open = |context: &Context, reply| -> Result<Box<dyn Call>> {
            Ok(Box::new((call, S::setup(context)?, Results { reply, row: PhantomData })))
        };
        Self { name, signature, open: Box::new(open) }
    }

    pub(crate) fn open(self, context: Context, overflow: Overflow) -> Result<OpenFunction> {
        let reply = Reply { bytes: Vec::new(), overflow, fuse: Fuse::default() };
        let call = panics::catch(|| (self.open)(&context, reply))
            .map_err(|error| failure(self.name, error.during("in setup")))?;
        context.report()?;
        Ok(OpenFunction { name: self.name, call, context, panic: None })
    }
}

trait Call: Send {
    fn call(&mut self, arguments: &[u8], context: &Context) -> Result<()>;

    /// Apart from `call`, so that both results fit in registers.
    fn reply(&self) -> &[u8];
}

impl<S: Send, T, F: Fn(&mut S, &[u8], &mut Results<T>) -> Result<()> + Send> Call
    for (F, S, Results<T>)
{
    fn call(&mut self, arguments: &[u8], context: &Context) -> Result<()> {
        let (function, state, results) = self;
        results.reply.bytes.clear();
        let outcome = function(state, arguments, results);
        let Reply { bytes, fuse, .. } = &mut results.reply;
        fuse.overrule(outcome)?;
        // Counts go with each reply, so that none is lost if the function is never closed.
        context.take_counts(|id, amount| {
            bytes.push(COUNT);
            vint::write(id as i64, bytes);
            amount.write(bytes)
        })
    }

    fn reply(&self) -> &[u8] {
        &self.2.reply.bytes
    }
}

/// A function with its state.
pub(crate) struct OpenFunction {
    name: &'static str,
    call: Box<dyn Call>,
    context: Context,
    /// After a panic the state may be half changed, so each later call fails with this.
    panic: Option<String>,
}

impl OpenFunction {
    #[inline(always)]
    pub fn call(&mut self, arguments: &[u8]) -> Result<&[u8]> {
        let Self { name, call, context, panic } = self;
        if let Some(panic) = panic {
            return Err(failure(name, format!("unusable since an earlier {panic}").into()));
        }
        let error = match panics::catch_apart(|| call.call(arguments, context)) {
            Ok(Ok(())) => return Ok(call.reply()),
            Ok(Err(error)) => error,
            Err(error) => {
                *panic = Some(error.to_string());
                error
            }
        };
        // The call's own error matters more than a failure to count.
        let _ = context.report();
        Err(failure(name, error))
    }

    pub fn close(self) -> Result<()> {
        panics::catch_apart(|| drop(self.call)).map_err(|error| failure(self.name, error))?;
        self.context.report()
    }
}

#[cold]
fn failure(name: &str, error: Error) -> Error {
    error.during(format_args!("Rust function {name}"))
}
