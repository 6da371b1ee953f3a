//! From a CSV to a network that a game loads. The arithmetic's own tests are in `perceptron.rs`.

#[cfg(feature = "cli")]
mod command;
mod csv;
mod learning;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/network-1");
