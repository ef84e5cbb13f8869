//! Turns panics into errors that name the file and line.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::{Error, Result};

thread_local! {
    static SOURCE_LINE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `body`. The outer `Err` is a panic, after which the caller must not trust what `body` touched.
/// It costs nothing, but names the line only if [`catch`] has run before.
#[inline(always)]
pub(crate) fn catch_apart<T>(body: impl FnOnce() -> T) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(body)).map_err(to_error)
}

/// Runs `body`, with a panic as one more way to fail.
pub(crate) fn catch<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    catch_apart(body)?
}

/// Lends `state` to `body` and then drops it. Dropping it during a panic could abort the process.
pub(crate) fn catch_with<S>(mut state: S, body: impl FnOnce(&mut S) -> Result<()>) -> Result<()> {
    let outcome = catch(|| body(&mut state));
    outcome.and(catch_apart(|| drop(state)))
}

fn install_hook() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let source_line = info.location().map(|at| format!("{}:{}", at.file(), at.line()));
        let _ = SOURCE_LINE.try_with(|slot| slot.replace(source_line));
        print(info);
    }));
}

#[cold]
fn to_error(payload: Box<dyn std::any::Any + Send>) -> Error {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let message = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
    let source_line = SOURCE_LINE.take().unwrap_or_else(|| "another thread".to_owned());
    let error = Error::at(format!("panic: {message}"), source_line);
    // A payload of the user's own type may panic again when dropped.
    std::mem::forget(panic::catch_unwind(AssertUnwindSafe(|| drop(payload))));
    error
}
