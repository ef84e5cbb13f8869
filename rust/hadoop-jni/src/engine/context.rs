//! A task's link to Hadoop.

use std::fmt::Display;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use coarsetime::{Duration, Instant};

use super::cache;
use super::host::Host;
use super::record::BLOCK_BYTES;
use super::settings::is_hadoops;
use crate::{Result, Text};

/// Settings, counters, status, progress and files. Clones are cheap and share one task.
#[derive(Clone)]
pub struct Context(Arc<Shared>);

struct Shared {
    host: Box<dyn Host>,
    job_settings: Mutex<Vec<(&'static str, String)>>,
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
            job_settings: Mutex::default(),
            counters: Mutex::default(),
            has_counters: AtomicBool::new(false),
            input_file: Mutex::default(),
            next_report: AtomicU64::new(0),
        }))
    }

    /// A setting of the job, or `None` if it is not set. Fails if it does not parse as a `T`.
    #[track_caller]
    pub fn setting<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        let Some(value) = self.0.host.setting(name)?.or_else(|| self.job_setting(name)) else {
            return Ok(None);
        };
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
        cache::find(self.host(), name)
    }

    /// Opens a path on any of Hadoop's file systems. The bytes come as they are stored.
    pub fn open(&self, path: &str) -> Result<impl BufRead + Send + use<>> {
        Ok(BufReader::with_capacity(BLOCK_BYTES, self.0.host.open(path)?))
    }

    pub(crate) fn host(&self) -> &dyn Host {
        &*self.0.host
    }

    /// Lets a job's own settings show where the run has none, however the task was set up.
    pub(crate) fn fall_back_on(&self, job_settings: &[(&'static str, String)]) {
        *lock(&self.0.job_settings) = job_settings.to_vec();
    }

    /// One of Hadoop's that the run lacks has had no effect, so it stays hidden.
    fn job_setting(&self, name: &str) -> Option<String> {
        let settings = lock(&self.0.job_settings);
        Some(settings.iter().find(|known| known.0 == name && !is_hadoops(name))?.1.clone())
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
