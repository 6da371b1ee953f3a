//! The contestants of each workload do the same work.

use walkon_benches::{deep, flat, orthogonal};

#[test]
fn every_contestant_reaches_the_same_checksum() {
    for mut workload in [flat::workload(), deep::workload(), orthogonal::workload()] {
        assert_eq!(workload.race(1).err(), None);
    }
}
