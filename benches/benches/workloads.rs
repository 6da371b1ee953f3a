//! Races the contestants of each workload, and prints their times and the table of targets.
//! An argument picks the workloads whose names contain it.

use walkon_benches::race::Workload;
use walkon_benches::town::{self, Polling};
use walkon_benches::{contested, deep, flat, large, orthogonal, spawn, tasks, threads, village};

const MILLION: usize = 1_000_000;

/// Its name, how many rounds to time, and how to set it up.
type Entry = (&'static str, usize, fn() -> Workload);

const WORKLOADS: &[Entry] = &[
    ("W1", 101, flat::workload),
    ("W2", 41, deep::workload),
    ("W3", 61, orthogonal::workload),
    ("Contested", 61, contested::workload),
    ("STATEMATE", 61, orthogonal::statemate),
    ("Large", 61, large::workload),
    ("W4 9%", 15, || town::workload(Polling::Some, MILLION, true)),
    ("W4 none", 15, || town::workload(Polling::None, MILLION, true)),
    ("W4 all", 15, || town::workload(Polling::All, MILLION, true)),
    ("Small", 31, || town::small(MILLION)),
    ("W5", 501, spawn::workload),
    ("W6", 21, || tasks::workload(100_000)),
    ("Townsfolk", 61, || threads::workload(100_000)),
    ("Village", 21, village::workload),
    ("Crowd", 301, || crowd(10_000)),
    ("Crowd", 101, || crowd(100_000)),
    ("Crowd", 21, || crowd(MILLION)),
];

fn crowd(count: usize) -> Workload {
    Workload { name: format!("Crowd of {count}, 9% polling"), ..town::workload(Polling::Some, count, false) }
}

fn main() -> Result<(), String> {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let mut verdicts = Vec::new();
    for (_, rounds, set_up) in WORKLOADS.iter().filter(|(name, ..)| name.contains(&filter)) {
        verdicts.extend(set_up().report(*rounds)?);
    }
    println!("\nAll checksums agree.");
    verdicts.iter().for_each(|verdict| println!("{verdict}"));
    Ok(())
}
