//! Where the opponents come from: a file, or a short search.

use std::{fs, path::Path};

use arena::ai::{Tank, default_genes};
use arena::trial::{Goal, duel};
use walkon::difficulty::Roster;
use walkon_lab::rate::Rater;
use walkon_lab::run::Runner;
use walkon_lab::score::Against;
use walkon_lab::search::{Grid, MapElites, Objective, Space};

use super::{Purpose, Result};

const BATCH_SIZE: usize = 20;

pub fn read(path: &Path) -> Result<Roster<Tank>> {
    let roster: Roster<Tank> = serde_json::from_slice(&fs::read(path)?)?;
    match roster.opponents().iter().find(|opponent| !opponent.rating.is_finite()) {
        Some(odd) => Err(format!("the rating of {:?} is {}", odd.label, odd.rating).into()),
        None if roster.opponents().is_empty() => Err("the roster is empty".into()),
        None => Ok(roster),
    }
}

/// Fills a grid of strength by speed with the tanks that give the closest fights, and rates them.
pub fn find(runner: &Runner, seed: u64, batches: usize, rounds: usize) -> Result<Roster<Tank>> {
    // Strength is a side of the grid, not the goal: a search for winners leaves nobody for a beginner.
    let grid = Grid::new().measure("margin", -0.8..=0.7, 15).measure("speed", 1.0..=2.4, 2);
    let against_anyone = Against::new(duel, |seed| Ok(Tank::spawn(seed, 1)?));
    let objective = Objective::trial(against_anyone, Goal::CloseFight).rounds(10).confirmation(16);
    let search =
        MapElites::new(grid).seed(Purpose::Search.seed(seed)).batches(batches).batch_size(BATCH_SIZE);
    let archive = search.run(runner, &Space::genes(default_genes(seed, 0)), &objective)?;

    let rated = Rater::new(duel)
        .seed(Purpose::Rating.seed(seed))
        .rounds(rounds)
        .run(runner, &archive.unrated_roster())?;
    match rated.failures.first() {
        Some(failure) => Err(format!("a duel failed: {failure}").into()),
        None => Ok(rated.roster),
    }
}
