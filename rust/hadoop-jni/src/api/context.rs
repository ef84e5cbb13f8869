//! A task's link to Hadoop.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt::Display;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use coarsetime::{Duration, Instant};
use percent_encoding::percent_decode_str;

use crate::engine::host::Host;
use crate::engine::record::BLOCK_BYTES;
use crate::{Result, Text};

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

/// Settings, counters, status, progress and files. Clones are cheap and share one task.
#[derive(Clone)]
pub struct Context(Arc<Shared>);

struct Shared {
    host: Box<dyn Host>,
    counters: Mutex<Vec<(String, String, Counter)>>,
    has_counters: AtomicBool,
    input_file: Mutex<Option<Arc<str>>>,
    /// In ticks of the coarse clock, which is cheap enough to read for each record.
    next_report: AtomicU64,
}

/// A Hadoop counter. Adding to it calls nothing: totals go out with the task's progress.
#[derive(Clone, Debug, Default)]
pub struct Counter(Arc<AtomicI64>);

impl Counter {
    /// Adds `amount`.
    #[inline]
    pub fn add(&self, amount: i64) {
        self.0.fetch_add(amount, Relaxed);
    }
}

impl Context {
    pub(crate) fn new(host: impl Host + 'static) -> Self {
        Self(Arc::new(Shared {
            host: Box::new(host),
            counters: Mutex::default(),
            has_counters: AtomicBool::new(false),
            input_file: Mutex::default(),
            next_report: AtomicU64::new(0),
        }))
    }

    /// A setting of the job, or `None` if it is not set. Fails if it does not parse as a `T`.
    #[track_caller]
    pub fn setting<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        let Some(value) = self.0.host.setting(name)? else { return Ok(None) };
        // Hadoop's own number settings may have white space around them.
        match value.parse().ok().map_or(Text::new(value.trim()).parse(), Ok) {
            Ok(parsed) => Ok(Some(parsed)),
            Err(error) => Err(error.during(format_args!("setting {name}"))),
        }
    }

    /// Finds or declares a counter. Keep it in the task's state to count without a look-up.
    pub fn counter(&self, group: &str, name: &str) -> Result<Counter> {
        let mut counters = lock(&self.0.counters);
        if let Some((.., counter)) =
            counters.iter().find(|known| known.1 == name && known.0 == group)
        {
            return Ok(counter.clone());
        }
        for (text, setting, default) in [(name, "counter.name", 64), (group, "group.name", 128)] {
            let setting = format!("mapreduce.job.counters.{setting}.max");
            let longest = self.setting(&setting)?.unwrap_or(default);
            // Hadoop would cut it short, and so merge two counters.
            if text.encode_utf16().count() > longest {
                return Err(format!(
                    "the counter name {text:?} is over {longest} characters ({setting})"
                )
                .into());
            }
        }
        self.0.host.declare_counter(group, name)?;
        let counter = Counter::default();
        counters.push((group.to_owned(), name.to_owned(), counter.clone()));
        self.0.has_counters.store(true, Relaxed);
        Ok(counter)
    }

    /// Adds to a counter by name.
    pub fn count(&self, group: &str, name: &str, amount: i64) -> Result<()> {
        self.counter(group, name).map(|counter| counter.add(amount))
    }

    /// Sets the status line that Hadoop shows for the task.
    pub fn set_status(&self, status: &str) -> Result<()> {
        self.0.host.set_status(status)
    }

    /// Tells Hadoop that the task is alive. Call it, as often as you like, inside a slow record.
    #[inline(always)]
    pub fn progress(&self) -> Result<()> {
        let now = Instant::now_without_cache_update();
        if now.as_ticks() < self.0.next_report.load(Relaxed) {
            return Ok(());
        }
        self.0.next_report.store((now + Duration::from_millis(500)).as_ticks(), Relaxed);
        self.report()
    }

    /// The file that the current record came from, in a mapper whose input format tells.
    pub fn input_file(&self) -> Option<Arc<str>> {
        lock(&self.0.input_file).clone()
    }

    /// The local path of a file or archive in the distributed cache, by its name or `#link`.
    pub fn side_file(&self, name: &str) -> Result<PathBuf> {
        fn decode(uri_part: &str) -> Cow<'_, str> {
            percent_decode_str(uri_part).decode_utf8_lossy()
        }
        let mut names = Vec::new();
        for kind in ["files", "archives"] {
            let list = |place| self.0.host.setting(&format!("mapreduce.job.cache.{place}{kind}"));
            let (sources, copies) =
                (list("")?.unwrap_or_default(), list("local.")?.unwrap_or_default());
            let mut links = Vec::from_iter(sources.split_terminator(',').map(|source| {
                decode(
                    source
                        .split_once('#')
                        .or(source.rsplit_once('/'))
                        .map_or(source, |(_, link)| link),
                )
                .into_owned()
            }));
            // Local mode gives URIs, copies a link only once, and does not name the copy after it.
            if copies.starts_with("file:") {
                let mut seen = HashSet::new();
                links.retain(|link| seen.insert(link.clone()));
            }
            if let Some((_, copy)) =
                links.iter().zip(copies.split_terminator(',')).find(|(link, _)| *link == name)
            {
                return Ok(copy
                    .strip_prefix("file:")
                    .map_or(copy.into(), decode)
                    .into_owned()
                    .into());
            }
            names.extend(links);
        }
        Err(format!("the distributed cache has no {name:?}, only {names:?}; ship it with -files")
            .into())
    }

    /// Opens a path on any of Hadoop's file systems. The bytes come as they are stored.
    pub fn open(&self, path: &str) -> Result<impl BufRead + Send + use<>> {
        Ok(BufReader::with_capacity(BLOCK_BYTES, self.0.host.open(path)?))
    }

    pub(crate) fn host(&self) -> &dyn Host {
        &*self.0.host
    }

    pub(crate) fn set_input_file(&self, file: &str) {
        *lock(&self.0.input_file) = Some(file.into());
    }

    /// Sends counts and progress now.
    #[cold]
    pub(crate) fn report(&self) -> Result<()> {
        self.take_counts(|id, amount| self.0.host.add_to_counter(id, amount))?;
        self.0.host.progress()
    }

    /// Hands out what each counter has gained since the last time.
    #[inline(always)]
    pub(crate) fn take_counts(&self, mut send: impl FnMut(usize, i64) -> Result<()>) -> Result<()> {
        if self.0.has_counters.load(Relaxed) {
            for (id, (.., counter)) in lock(&self.0.counters).iter().enumerate() {
                if counter.0.load(Relaxed) != 0 {
                    send(id, counter.0.swap(0, Relaxed))?;
                }
            }
        }
        Ok(())
    }
}

/// Ignores poison: a panic under a lock has failed its task already.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
