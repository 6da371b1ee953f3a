//! Races the contestants of each workload, and prints their times.

use walkon_benches::{deep, flat, orthogonal, town};

fn main() -> Result<(), String> {
    for mut workload in [
        flat::workload(),
        deep::workload(),
        orthogonal::workload(),
        town::workload(town::Polling::Some, 1_000_000, true),
        town::workload(town::Polling::None, 1_000_000, true),
        town::workload(town::Polling::All, 1_000_000, true),
    ] {
        if !workload.name.contains(&std::env::var("W").unwrap_or_default()) {
            continue;
        }
        let times = workload.race(15)?;
        println!("{}, ns per {} (checksums agree)", workload.name, workload.unit);
        for (name, time) in &times {
            println!("  {name:<8}{time:>8.2}   walkon takes {:.2}× as long", times[0].1 / time);
        }
    }
    println!("{:?}", town::bytes());
    Ok(())
}
