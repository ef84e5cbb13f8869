//! Calls a function as `RustFunction` does.

use std::sync::{Arc, Mutex};

use super::host::TestHost;
use crate::api::function::{Definition, OpenFunction, ROW, Signature};
use crate::data::vint;
use crate::engine::context::lock;
use crate::engine::host::Host;
use crate::{Context, Exports, Result, Row, Writable};

/// Prepares calls of the function `name`. Its state is set up at the first call.
pub fn function(exports: Exports, name: &str) -> Result<FunctionTest> {
    let definition = exports.into_function(name)?;
    let signature = definition.signature.clone();
    Ok(FunctionTest {
        unopened: Some(definition),
        open: None,
        signature,
        host: TestHost::default(),
        replies: Arc::default(),
    })
}

/// A function with its state.
pub struct FunctionTest {
    unopened: Option<Definition>,
    open: Option<OpenFunction>,
    signature: Signature,
    host: TestHost,
    replies: Arc<Mutex<Vec<u8>>>,
}

impl FunctionTest {
    /// Sets a Hadoop setting.
    #[must_use]
    pub fn setting(self, name: &str, value: impl ToString) -> Self {
        lock(&self.host.0).settings.insert(name.into(), value.to_string());
        self
    }

    /// Calls the function with one argument or a tuple of them, and returns its result, if any.
    ///
    /// `R` is an owned type, such as `String`, or a tuple of them.
    pub fn apply<R: for<'a> Row<Borrowed<'a> = R>>(
        &mut self,
        arguments: impl Row,
    ) -> Result<Option<R>> {
        if self.signature.streams {
            return Err("this function streams its results; use `stream`".into());
        }
        Ok(self.stream(arguments)?.pop())
    }

    /// Calls the function, and returns all its results.
    pub fn stream<R: for<'a> Row<Borrowed<'a> = R>>(
        &mut self,
        arguments: impl Row,
    ) -> Result<Vec<R>> {
        let reply = self.call::<_, R>(&arguments)?;
        let (mut rest, mut results) = (&reply[..], Vec::new());
        while let Some(&kind) = rest.split_off_first() {
            if kind == ROW {
                results.push(R::read_row(&mut rest)?);
            } else {
                self.host.add_to_counter(vint::read(&mut rest)? as usize, i64::read(&mut rest)?)?;
            }
        }
        Ok(results)
    }

    /// The value of a counter, or 0 if the function never used it.
    pub fn counter(&self, group: &str, name: &str) -> i64 {
        lock(&self.host.0).counter(group, name)
    }

    fn call<A: Row, R: Row>(&mut self, arguments: &A) -> Result<Vec<u8>> {
        let called = Signature::new(A::SLOTS, R::SLOTS, self.signature.streams);
        if called != self.signature {
            return Err(format!(
                "the function has {:?}, but the call has {called:?}",
                self.signature
            )
            .into());
        }
        if let Some(definition) = self.unopened.take() {
            let replies = self.replies.clone();
            let keep = move |reply: &[u8]| {
                lock(&replies).extend_from_slice(reply);
                Ok(())
            };
            self.open = Some(definition.open(Context::new(self.host.clone()), Box::new(keep))?);
        }
        let mut bytes = Vec::new();
        arguments.write_row(&mut bytes)?;
        let last = self.open.as_mut().ok_or("the function's setup has failed")?.call(&bytes);
        let earlier = std::mem::take(&mut *lock(&self.replies));
        Ok([&earlier[..], last?].concat())
    }
}
