//! The state of a mapper, reducer or function.

use crate::{Context, Result};

/// State that lives as long as a task or an open function, which takes `&mut` it as first parameter.
///
/// Every `Default` type has it. Implement it to read settings or side files:
///
/// ```
/// use hadoop_jni::{Context, Counter, Result, Setup};
///
/// struct Limits { longest: usize, dropped: Counter }
///
/// impl Setup for Limits {
///     fn setup(context: &Context) -> Result<Self> {
///         Ok(Limits {
///             longest: context.setting("limits.longest")?.unwrap_or(80),
///             dropped: context.counter("Limits", "DROPPED")?,
///         })
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the state of a task",
    note = "derive `Default` for it, or implement `hadoop_jni::Setup`"
)]
pub trait Setup: Sized + 'static {
    /// Makes the state, before the first record.
    fn setup(context: &Context) -> Result<Self>;
}

#[diagnostic::do_not_recommend]
impl<T: Default + 'static> Setup for T {
    fn setup(_: &Context) -> Result<Self> {
        Ok(Self::default())
    }
}
