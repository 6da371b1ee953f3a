//! A trace as JSON lines: a header, and then one flat object for each entry.

mod read;
mod value;
mod write;

pub use read::ReadError;

const FORMAT: &str = "walkon-trace";
const VERSION: u64 = 1;
