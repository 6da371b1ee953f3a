//! The genetic algorithm and MAP-Elites.

mod elites;
mod genetic;
mod runs;
mod tuned;

use walkon::prelude::*;
use walkon_lab::score::{Measures, TrialError};
use walkon_lab::search::Space;

variants! {
    npc Archer {
        params {
            power: f64 in 0.0..=9.0;
            speed: f64 in 0.0..=9.0;
        }
        require power + speed <= 10.0;
    }
}

fn shoot(archer: Archer, _seed: u64) -> Result<Measures, TrialError> {
    let ArcherParams { power, speed, .. } = *archer.params();
    Ok(Measures::new().with("damage", power * speed).with("speed", speed).with(Measures::WIN, speed >= 1.8))
}

fn cube(dimensions: usize) -> Space<Vec<f64>> {
    Space::bounded((0..dimensions).map(|at| (format!("x{at}"), 0.0..=1.0)))
}
