//! The program, run on projects that each test writes.

mod bind;
mod check;
mod draw;
mod format;
mod import;
mod open;
mod shuffled;
#[path = "../../../tests/size.rs"]
mod size;
mod support;
