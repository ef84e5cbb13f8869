//! What a task needs from Hadoop. JNI, Pipes and the test harness each provide it.

use std::io::Read;

use super::record::{RecordType, Sink};
use crate::Result;

/// The group of Hadoop's own record counters.
pub const TASK_COUNTERS: &str = "org.apache.hadoop.mapreduce.TaskCounter";

pub trait Host: Send + Sync {
    /// A setting of the job, with `${...}` expanded.
    fn setting(&self, name: &str) -> Result<Option<String>>;

    /// Declares a counter. Ids run 0, 1, 2, ... in the order of the calls that succeed.
    fn declare_counter(&self, group: &str, name: &str) -> Result<()>;

    fn add_to_counter(&self, id: usize, amount: i64) -> Result<()>;

    fn set_status(&self, status: &str) -> Result<()>;

    /// Says that the task is alive.
    fn progress(&self) -> Result<()>;

    fn open(&self, path: &str) -> Result<Box<dyn Read + Send>>;

    fn named_output(&self, name: &str, records: RecordType) -> Result<Box<dyn Sink>>;
}
