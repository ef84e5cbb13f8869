//! Finds records in streams of bytes.

mod frames;
mod lines;
mod window;

pub use frames::{Frames, Header};
pub use lines::{Lines, refuse_utf16};
pub use window::Window;
