//! What a job's author sees. Nothing here knows of JNI or Pipes.

pub mod context;
mod describe;
pub mod exports;
pub mod function;
pub mod job;
pub mod output;
pub mod steps;
pub mod values;
