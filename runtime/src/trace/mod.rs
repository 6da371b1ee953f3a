//! Following what a machine does, through the last argument of the `_with` calls.

mod watch;

pub use watch::{Note, Watch};
