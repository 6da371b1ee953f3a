//! The heist's tests.

mod carry;
#[cfg(debug_assertions)]
mod live;
mod night;
#[path = "../../../../tests/size.rs"]
mod size;
mod traps;
