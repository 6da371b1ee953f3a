//! Hashes of what walkon draws and does, which must be the same on every platform.
#![no_std]
#![forbid(unsafe_code)]

mod digest;
mod run;
mod spawn;

pub use run::run_hash;
pub use spawn::spawn_hash;

/// The values are promised for ever. If one changes, the library is wrong.
#[test]
fn the_hashes_are_pinned() {
    assert_eq!(spawn_hash(2026), 3_443_543_098_012_425_598);
    assert_eq!(run_hash(2026), 14_990_505_748_831_254_474);
}
