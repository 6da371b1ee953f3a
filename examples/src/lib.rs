//! The AI behind the examples, as a library so that tests and benchmarks can run it too.

pub mod village;
