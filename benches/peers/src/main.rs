//! W6 with all its contestants: `cargo run --release --manifest-path benches/peers/Cargo.toml`.

mod with_bevy_behave;
mod with_big_brain;

use walkon_benches::tasks::{self, contestant, rival};

const COUNT: usize = 100_000;

fn main() -> Result<(), String> {
    let (mut workload, met) = (tasks::workload(COUNT), tasks::needs_met(COUNT));
    workload.contestants.extend([
        rival(contestant("bevy_behave", COUNT, with_bevy_behave::Townsfolk::new()), met),
        rival(contestant("big-brain", COUNT, with_big_brain::Townsfolk::new()), met),
    ]);
    workload.report(9)?.iter().for_each(|verdict| println!("{verdict}"));
    Ok(())
}
