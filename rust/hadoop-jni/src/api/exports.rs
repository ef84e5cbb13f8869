//! The jobs and functions of a library, by name.

use super::function::{Definition, Function};
use crate::engine::steps::Steps;
use crate::{Job, Result};

/// Lists a library's jobs and functions. Use it once, at the root of a `cdylib` named `JNITest`.
///
/// It also defines `pub fn exports() -> Exports`, for [tests](crate::testing) and Pipes.
///
/// ```
/// use hadoop_jni::{Job, Output, Result, Text};
///
/// fn words(_offset: i64, line: &Text, out: &mut Output<&Text, i64>) -> Result<()> {
///     line.words().try_for_each(|word| out.emit(word, 1))
/// }
///
/// hadoop_jni::export! {
///     job "wordcount" => Job::map(words).fold(|sum, n| *sum += n),
///     function "shout" => |line: &str| line.to_uppercase(),
/// }
/// # fn main() {}
/// ```
///
/// `include other_crate::exports` adds all that another crate lists, so that one library serves both.
#[macro_export]
macro_rules! export {
    ($($kind:ident $first:expr $(=> $definition:expr)?),* $(,)?) => {
        /// The jobs and functions of this library.
        pub fn exports() -> $crate::Exports {
            $crate::Exports::listed_in(concat!(env!("CARGO_PKG_NAME"), "::", module_path!()))
                $(.$kind($first $(, $definition)?))*
        }

        $crate::submit!($crate::Listed(exports));
        $crate::require_overflow_checks!();
    };
}

/// Makes a release build say so if the calling crate lets integers wrap.
///
/// Stable Rust has no `cfg` for that. But with overflow checks the sum below always panics, so the
/// optimiser drops what follows it, and the assembler never sees the warning.
#[doc(hidden)]
#[macro_export]
macro_rules! require_overflow_checks {
    () => {
        #[cfg(all(not(debug_assertions), any(target_arch = "x86_64", target_arch = "aarch64")))]
        const _: () = {
            #[used]
            static PROBE: fn() = || {
                #[allow(arithmetic_overflow)]
                let _sum = u8::MAX + 1;
                // SAFETY: The directive makes no instruction, and nothing calls this function.
                unsafe {
                    ::core::arch::asm!(concat!(
                        ".warning \"a sum that overflows would be wrong. ",
                        "Add `overflow-checks = true` under [profile.release.package.",
                        env!("CARGO_PKG_NAME"),
                        "] in Cargo.toml\""
                    ));
                }
            };
        };
    };
}

/// The jobs and functions that [`export!`] lists.
#[derive(Default)]
pub struct Exports {
    pub(crate) jobs: Vec<Steps>,
    pub(crate) functions: Vec<Definition>,
    /// The modules whose lists are among these.
    pub(crate) origins: Vec<&'static str>,
}

impl Exports {
    #[doc(hidden)]
    pub fn listed_in(module: &'static str) -> Self {
        Self { origins: vec![module], ..Self::default() }
    }

    /// Adds a job. Panics if the name is taken.
    #[must_use]
    #[track_caller]
    pub fn job<K, V>(mut self, name: &'static str, job: Job<K, V>) -> Self {
        self.add_job(job.steps.named(name));
        self
    }

    /// Adds the jobs and functions of another crate. Panics if a name is taken.
    #[must_use]
    #[track_caller]
    pub fn include(mut self, exports: fn() -> Self) -> Self {
        let other = exports();
        other.jobs.into_iter().for_each(|job| self.add_job(job));
        other.functions.into_iter().for_each(|function| self.add_function(function));
        self.origins.extend(other.origins);
        self
    }

    /// Adds a function. Panics if the name is taken.
    #[must_use]
    #[track_caller]
    pub fn function<Signature>(
        mut self,
        name: &'static str,
        function: impl Function<Signature>,
    ) -> Self {
        self.add_function(function.define(name));
        self
    }

    #[track_caller]
    fn add_job(&mut self, job: Steps) {
        let name = job.name;
        assert!(self.jobs.iter().all(|known| known.name != name), "two jobs are named {name}");
        self.jobs.push(job);
    }

    #[track_caller]
    fn add_function(&mut self, function: Definition) {
        let name = function.name;
        assert!(
            self.functions.iter().all(|known| known.name != name),
            "two functions are named {name}"
        );
        self.functions.push(function);
    }

    pub(crate) fn into_job(self, name: &str) -> Result<Steps> {
        pick(self.jobs, |job| job.name, "job", name)
    }

    pub(crate) fn into_function(self, name: &str) -> Result<Definition> {
        pick(self.functions, |function| function.name, "function", name)
    }
}

fn pick<T>(all: Vec<T>, name_of: fn(&T) -> &'static str, kind: &str, name: &str) -> Result<T> {
    let names = Vec::from_iter(all.iter().map(name_of)).join(", ");
    Ok(all
        .into_iter()
        .find(|one| name_of(one) == name)
        .ok_or_else(|| format!("no Rust {kind} is named {name}; there are: {names}"))?)
}
