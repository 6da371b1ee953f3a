//! Writes the charts of the arena and of the village as SCXML, into the current folder. `.ci/scxml` builds it.

use arena::ai::{actuators::*, analysers::*, coordinators::*, executors::*, memorisers::*};
use arena::ai::{quirks::*, sensors::*, strategy::*, tactics::*};
use arena::{game::RandomDriver, play::Screen};
use walkon::prelude::*;
use walkon_examples::village::{limbs::*, mind::*, quirks::*, senses::*, trade::*};

macro_rules! export {
    ($($chart:ident)+) => {
        $(std::fs::write(concat!(stringify!($chart), ".scxml"), $chart::diagram().scxml().to_string())?;)+
    };
}

fn main() -> std::io::Result<()> {
    export! {
        Motor Turret RangeFinder Stabiliser Unstabilised HullSteering TurretSteering EnemyTracker StationTracker
        QuirkyAttackPlanner QuirkyEnemyTracker QuirkyHullSteering QuirkyTurretSteering FuelGauge DamageGauge Radar
        Pilot Veteran Berserker Skirmisher Tactician Roamer Lurker AttackPlanner FleePlanner StationPlanner
        Pathfinder RandomDriver Screen
        Legs Tongue Timid Bold Routine Quirky Eyes Ears Stomach Sickle Stall Halberd
    }
    Ok(())
}
