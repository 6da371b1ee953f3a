//! Scoring and long runs, on a game whose right answers are known.

mod estimates;
mod long_runs;
mod scoring;
mod tournaments;

use std::time::Duration;

use walkon::prelude::*;
use walkon_lab::run::Runner;
use walkon_lab::score::{Entrant, Measures, StateLog, TrialError};

statechart! {
    chart Stance {
        state Bowing { always => Circling; }
        state Circling { after 1s => Gripping; }
        state Gripping { after 1h => Fleeing; }
        state Fleeing {}
    }
}

variants! {
    npc Wrestler {
        params { skill: f64 in 0.0..=1.0; }
        components { stance: Stance; }
    }
}

fn entrants(count: usize) -> Vec<Entrant<Wrestler>> {
    Entrant::population(1, count).unwrap()
}

fn skill(genes: &walkon::Genes<Wrestler>) -> f64 {
    Wrestler::from_genes(genes).unwrap().params().skill
}

fn runner() -> Runner {
    Runner::new().quiet()
}

fn practice(mut npc: Wrestler, seed: u64) -> Result<Measures, TrialError> {
    let (mut log, dt) = (StateLog::new(&npc), Duration::from_secs(1));
    npc.start_with(&mut (), &mut log.host())?;
    for _ in 0..4 {
        log.elapse(dt);
        npc.tick_with(&mut (), dt, &mut log.host())?;
    }
    let form = npc.params().skill + (seed % 97) as f64 / 970.0;
    Ok(Measures::new().with("form", form).with_states(log))
}

/// The more skilful wins, except that the first side has an edge of 0.05.
fn bout([first, second]: [Wrestler; 2], seed: u64) -> Result<[Measures; 2], TrialError> {
    let won = first.params().skill + 0.05 > second.params().skill;
    Ok([practice(first, seed)?.with("win", won), practice(second, seed)?.with("win", !won)])
}
