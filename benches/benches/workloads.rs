//! Races the contestants of each workload, and prints their times and the table of targets.
//! An argument picks the workloads whose names contain it.

use walkon_benches::race::Workload;
use walkon_benches::targets::{TARGETS, Verdict};
use walkon_benches::town::{self, Polling};
use walkon_benches::{deep, flat, orthogonal, spawn, village};

const MILLION: usize = 1_000_000;

/// Its name, how many rounds to time, and how to set it up.
type Entry = (&'static str, usize, fn() -> Workload);

const WORKLOADS: &[Entry] = &[
    ("W1", 101, flat::workload),
    ("W2", 41, deep::workload),
    ("W3", 61, orthogonal::workload),
    ("W4 9%", 15, || town::workload(Polling::Some, MILLION, true)),
    ("W4 none", 15, || town::workload(Polling::None, MILLION, true)),
    ("W4 all", 15, || town::workload(Polling::All, MILLION, true)),
    ("W5", 501, spawn::workload),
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
        let mut workload = set_up();
        let times = workload.race(*rounds)?;
        let columns: Vec<_> = times.iter().map(|(name, time)| format!("{name} {time:.2}")).collect();
        println!("{}, ns per {}: {}", workload.name, workload.unit, columns.join(", "));

        let time_of =
            |wanted| times.iter().find(|(name, _)| *name == wanted).map_or(f64::NAN, |&(_, time)| time);
        for &(name, ours, rival, target) in TARGETS.iter().filter(|(name, ..)| *name == workload.name) {
            let subject = format!("{name}: {ours} to {rival}");
            verdicts.push(Verdict { subject, ours: time_of(ours), theirs: time_of(rival), target });
        }
    }
    println!("\nAll checksums agree.");
    verdicts.iter().for_each(|verdict| println!("{verdict}"));
    Ok(())
}
