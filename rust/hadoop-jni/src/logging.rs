//! Sends `log` output to standard error, which Hadoop keeps as the task's log.

use std::cell::Cell;

use env_logger::{Env, Logger};
use log::{LevelFilter, Log, Metadata, Record};
use once_cell::sync::Lazy;

use crate::Result;
use crate::engine::context::Context;

thread_local! {
    /// Local mode runs tasks of different levels side by side, each on its own thread.
    static TASK_LEVEL: Cell<LevelFilter> = const { Cell::new(LevelFilter::Trace) };
}

struct TaskLogger {
    stderr: Logger,
    follows_rust_log: bool,
}

static LOGGER: Lazy<TaskLogger> = Lazy::new(|| TaskLogger {
    stderr: Logger::from_env(Env::new().default_filter_or("trace")),
    follows_rust_log: std::env::var_os(env_logger::DEFAULT_FILTER_ENV).is_some(),
});

/// Starts logging for the task on this thread, at the level that its Log4j has.
pub(crate) fn start(context: &Context) -> Result<()> {
    let side =
        if context.setting("mapreduce.task.ismap")? == Some(false) { "reduce" } else { "map" };
    let task_level: String =
        context.setting(&format!("mapreduce.{side}.log.level"))?.unwrap_or_default();
    // A logger that the user installed earlier stays.
    let _ = log::set_logger(&*LOGGER);
    let level = match task_level.trim().to_ascii_uppercase().as_str() {
        _ if LOGGER.follows_rust_log => LOGGER.stderr.filter(),
        "ALL" => LevelFilter::Trace,
        "FATAL" => LevelFilter::Error,
        name => name.parse().unwrap_or(LevelFilter::Info),
    };
    TASK_LEVEL.set(level);
    log::set_max_level(log::max_level().max(level));
    Ok(())
}

impl Log for TaskLogger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        // The `jni` crate traces each call that the bridge makes.
        let is_noise = !self.follows_rust_log && metadata.target().starts_with("jni::");
        metadata.level() <= TASK_LEVEL.get() && !is_noise && self.stderr.enabled(metadata)
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            self.stderr.log(record);
        }
    }

    fn flush(&self) {}
}
