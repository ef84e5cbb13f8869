//! Partitions, sorts and merges records. Java decides when, and keeps the files.

mod buffer;
pub mod guess;
mod merge;
mod order;
mod partition;

pub use buffer::{Buffer, Cursor};
pub use merge::Merge;
pub use order::Order;
pub use partition::{Partitioner, Partitioning};
