//! The heist's tests.

mod night;
#[path = "../../../../tests/size.rs"]
mod size;
mod traps;
