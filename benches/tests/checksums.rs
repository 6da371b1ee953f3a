//! The contestants of each workload do the same work.

use walkon_benches::town::{self, Polling};
use walkon_benches::{contested, deep, flat, large, orthogonal, spawn, tasks, threads};

#[test]
fn every_contestant_reaches_the_same_checksum() {
    let towns =
        [Polling::None, Polling::Some, Polling::All].map(|polling| town::workload(polling, 1500, true));
    let others = [
        flat::workload(),
        deep::workload(),
        orthogonal::workload(),
        orthogonal::statemate(),
        contested::workload(),
        large::workload(),
        town::small(500),
        spawn::workload(),
        tasks::workload(300),
        threads::workload(500),
    ];
    for mut workload in others.into_iter().chain(towns) {
        assert_eq!(workload.race(1).err(), None);
    }
}
