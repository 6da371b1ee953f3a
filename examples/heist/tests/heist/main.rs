//! The heist's tests.

#[cfg(debug_assertions)]
mod live;
mod night;
#[path = "../../../../tests/size.rs"]
mod size;
mod traps;
