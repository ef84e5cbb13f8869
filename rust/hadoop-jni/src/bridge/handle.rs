//! Native state that Java holds as a `long`.

use jni::EnvUnowned;
use jni::objects::JClass;
use jni::sys::jlong;

use super::function::Attached;
use super::guard::guard;
use super::sort::Cursor;
use crate::Result;
use crate::engine::sort::SharedSorter;

pub enum Native<'a> {
    Function(Attached),
    Sorter(SharedSorter),
    Cursor(Cursor<'a>),
}

/// The address of a [`Native`], as a parameter of a native method.
///
/// Only Java makes these. Its `Handle` class passes an address only while the state is live, and
/// to one native method at a time.
#[repr(transparent)]
pub struct Handle(jlong);

impl Native<'static> {
    /// Gives the state to Java, until `JNITest.free`.
    pub fn into_address(self) -> jlong {
        Box::into_raw(Box::new(self)) as jlong
    }
}

impl Native<'_> {
    /// Lends the state to Java, which must forget the address before `call` returns.
    pub fn lend<T>(mut self, call: impl FnOnce(jlong) -> T) -> T {
        call(&raw mut self as jlong)
    }
}

impl Handle {
    /// The state, or `None` for Java's 0.
    #[inline(always)]
    pub fn get(&mut self) -> Option<&mut Native<'_>> {
        // SAFETY: the state is live and unshared until the native method returns (see `Handle`),
        // and this borrow cannot outlast that method's parameter.
        unsafe { (self.0 as *mut Native).as_mut() }
    }
}

/// Borrows the state behind a handle as one kind.
macro_rules! native {
    ($handle:expr, $kind:ident) => {
        match $handle.get() {
            Some($crate::bridge::handle::Native::$kind(state)) => Ok(state),
            _ => Err($crate::Error::from(concat!("the handle is no ", stringify!($kind)))),
        }
    };
}
pub(super) use native;

#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_free(mut env: EnvUnowned, _: JClass, handle: Handle) {
    guard(&mut env, |_| -> Result<()> {
        // SAFETY: Java frees only what `into_address` gave it, once, and never while it is in use.
        match *unsafe { Box::from_raw(handle.0 as *mut Native) } {
            Native::Function(function) => function.close(),
            Native::Sorter(_) | Native::Cursor(_) => Ok(()),
        }
    });
}
