//! Hashes of what walkon draws and does, which must be the same on every platform.
#![no_std]
#![forbid(unsafe_code)]

mod decide;
mod digest;
mod run;
mod spawn;
mod steer;

pub use decide::decide_hash;
pub use run::run_hash;
pub use spawn::spawn_hash;
pub use steer::steer_hash;

/// The values are promised for ever. If one changes, the library is wrong.
#[test]
fn the_hashes_are_pinned() {
    assert_eq!(spawn_hash(2026), 3_443_543_098_012_425_598);
    assert_eq!(run_hash(2026), 14_990_505_748_831_254_474);
    assert_eq!(steer_hash(2026), 1_182_340_757_088_095_078);
    assert_eq!(decide_hash(2026), 2_514_045_447_973_197_318);
}
