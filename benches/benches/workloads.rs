//! Races the contestants of each workload, and prints their times.

use walkon_benches::{deep, flat, orthogonal};

fn main() -> Result<(), String> {
    for mut workload in [flat::workload(), deep::workload(), orthogonal::workload()] {
        let times = workload.race(41)?;
        println!("{}, ns per {} (checksums agree)", workload.name, workload.unit);
        for (name, time) in &times {
            println!("  {name:<8}{time:>8.2}   walkon takes {:.2}× as long", times[0].1 / time);
        }
    }
    Ok(())
}
