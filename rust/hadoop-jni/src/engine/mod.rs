//! The data's path, in plain Rust that needs no JVM:
//! [`read`] → [`map`] → [`fold`] → [`sort`] → Hadoop's shuffle → [`group`] → [`reduce`] → [`write`].

pub mod fold;
pub mod group;
pub mod host;
pub mod map;
mod memory;
pub mod plan;
pub mod read;
pub mod record;
pub mod reduce;
pub mod sort;
pub mod write;
