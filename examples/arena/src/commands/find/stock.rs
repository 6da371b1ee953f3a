//! The library that `find` searches unless it is given one: the arena's charts, and some measured tanks.

use arena::ai::{
    Tank, Variation, actuators, analysers, coordinators, executors, memorisers, quirks, sensors, strategy,
    tactics,
};
use arena::trial::{Goal, against_default};
use walkon::prelude::*;
use walkon_lab::cases::{Case, Library};
use walkon_lab::run::Runner;
use walkon_lab::score::{Entrant, Scorer, Standing};

use crate::commands::Result;

/// The charts, and the first `count` tanks of `seed` after `rounds` duels with the default tank.
pub fn library(seed: u64, count: usize, rounds: usize) -> Result<Library> {
    let mut library = Library::new();
    for share in ["win", "accuracy", "health", "enemy_health"] {
        library.declare(share, 0.0..=1.0)?;
    }
    charts().into_iter().try_for_each(|chart| library.add(chart))?;
    if count > 0 {
        let scorer = Scorer::new(against_default(), Goal::Wins).seed(seed).rounds(rounds);
        for standing in scorer.run(&Runner::new(), &Entrant::population(seed, count)?)?.standings {
            library.add(tank(&standing, &library)?)?;
        }
    }
    Ok(library)
}

fn charts() -> Vec<Case> {
    macro_rules! layers {
        ($($layer:ident: $($chart:ident),*;)*) => {
            vec![$($(Case::of_chart::<$layer::$chart>().with_descriptor("layer", stringify!($layer)),)*)*]
        };
    }
    layers! {
        sensors: FuelGauge, DamageGauge, Radar;
        analysers: RangeFinder;
        memorisers: EnemyTracker, StationTracker;
        strategy: Pilot, Veteran, Berserker, Skirmisher, Tactician;
        tactics: Roamer, Lurker, AttackPlanner, FleePlanner, StationPlanner, Pathfinder;
        executors: HullSteering, TurretSteering;
        coordinators: Stabiliser, Unstabilised;
        actuators: Motor, Turret;
        quirks: QuirkyAttackPlanner, QuirkyEnemyTracker, QuirkyHullSteering, QuirkyTurretSteering;
    }
}

/// Tanks share most of their charts, so a tank is described by those that were chosen for it.
fn tank(standing: &Standing<Tank>, charts: &Library) -> Result<Case> {
    let tank = Tank::from_genes(&standing.genes)?;
    let case = Case::of_npc(format!("tank {}", standing.label), &standing.genes)?;
    let chosen = [tank.pilot().name(), tank.explore_planner().name(), tank.coordinator().name()];
    let edits = Tank::GENES.iter().filter(|gene| Variation::of(gene) == Variation::Edit);
    let switches = edits.filter_map(|gene| gene.name().rsplit('.').next());
    let quirks = switches.filter(|switch| case.behaviours().any(|behaviour| behaviour == *switch));
    let traits: Vec<_> = chosen.into_iter().chain(quirks).collect();

    let summary = format!("{:?} tank: {}", tank.variant(), traits.join(", ").replace('_', " "));
    let docs = chosen.iter().filter_map(|chart| charts.get(chart)).map(Case::description);
    let description = Vec::from_iter([summary.as_str()].into_iter().chain(docs)).join("\n");
    let case = case.with_path("arena::ai::Tank").with_description(description);
    Ok(case.with_score(&standing.score).with_descriptor("pilot", tank.pilot().name()))
}
