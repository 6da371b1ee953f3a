//! A trace as JSON lines: a header, and then one flat object for each entry.

mod read;
mod value;
mod write;

pub use read::ReadError;

const FORMAT: &str = "walkon-trace";
/// Version 2 adds the kinds `ended`, `held` and `chose`. A trace of charts without tasks is still written as 1.
const VERSION: u64 = 2;
