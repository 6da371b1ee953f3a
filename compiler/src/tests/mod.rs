//! Tests of the expansion itself. Behaviour is tested in the `tests` package.

mod driver;
mod editing;
mod library;
mod limits;
mod mutations;
mod names;
mod samples;
#[path = "../../../tests/size.rs"]
mod size;
mod snapshots;
