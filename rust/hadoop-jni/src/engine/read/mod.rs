//! Finds records in streams of bytes.

mod frames;
mod lines;
mod signature;
mod window;

pub use frames::{Frames, Header, Next};
pub use lines::Lines;
pub use signature::expect_text;
pub use window::Window;
