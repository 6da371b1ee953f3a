use serde::{Deserialize, Serialize};
use std::time::Duration;
use walkon::prelude::*;

use super::Event;
use super::actuators::{Motor, Turret};
use super::analysers::RangeFinder;
use super::coordinators::{Stabiliser, Unstabilised};
use super::memorisers::StationTracker;
use super::quirks::{QuirkyAttackPlanner, QuirkyEnemyTracker, QuirkyHullSteering, QuirkyTurretSteering};
use super::sensors::{DamageGauge, FuelGauge, Mount, Radar};
use super::strategy::{Berserker, Instinct, Skirmisher, Tactician, Veteran};
use super::tactics::{FleePlanner, Lurker, Pathfinder, Roamer, StationPlanner};
use crate::world::Body;
use crate::world::StationKind::{Fuel, Repair};

variants! {
    /// The whole mind of one tank. Its ranges are parameters, its choices are components, and its chances are
    /// chart edits: see [`Variation`](super::Variation).
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub npc Tank {
        context Body<'_>;
        events Event;

        params {
            /// The time between sweeps of the radars.
            reaction: Duration in 70ms..=600ms ~ log_uniform;
            /// How much of the enemy's movement it aims ahead for. 1 is all of it.
            lead: f32 in 0.0..=1.4;
            /// How many tiles the gun may be off its mark when it fires.
            tolerance: f32 in 0.15..=2.0 ~ log_uniform;
            /// The distance that it likes to fight at.
            standoff: f32 in 1.5..=8.0;
            /// The farthest that it shoots. It covers every distance at which the tank stops closing in.
            range: f32 in standoff + 2.0..=11.0;
            /// About how long it circles one way before it doubles back.
            weave: Duration in 300ms..=6s ~ log_uniform;
            /// The share of full speed that it drives at.
            pace: f32 in 0.6..=1.0;
            /// How fast the turret scans, in radians per second.
            scan_rate: f32 in 1.0..=3.6;
            /// How long it hunts an enemy that is out of sight.
            memory: Duration in 2s..=12s;
            /// The damage at which it breaks off.
            nerve: f32 in 35.0..=100.0;
            /// The fuel at which it turns for a station.
            reserve: f32 in 10.0..=50.0;
        }

        layer sensors {
            fuel_gauge: FuelGauge { reserve };
            damage_gauge: DamageGauge { nerve };
            // The later echo wins, and an enemy on the hull's radar is the nearer one.
            turret_radar: Radar { mount: Mount::Turret, period: reaction };
            hull_radar: Radar { mount: Mount::Hull, period: reaction };
        }
        layer analysers {
            range_finder: RangeFinder { range, tolerance, lead };
        }
        layer memorisers {
            enemy_tracker: QuirkyEnemyTracker { memory, forgetful: chance(0.15) };
            fuel_tracker: StationTracker { kind: Fuel };
            repair_tracker: StationTracker { kind: Repair };
        }
        layer strategy {
            pilot: one_of {
                3 => Veteran,
                3 => Tactician { instinct: Instinct { nerve, reserve } },
                2 => Berserker,
                2 => Skirmisher,
            };
        }
        layer tactics {
            explore_planner: one_of { 3 => Roamer, 1 => Lurker };
            attack_planner: QuirkyAttackPlanner {
                standoff,
                weave,
                covers_retreat: chance(0.3),
                stands_ground: chance(0.2),
                charges: chance(0.15),
                jinks: chance(0.25),
                fumbles: chance(0.15),
            };
            flee_planner: FleePlanner;
            repair_planner: StationPlanner { kind: Repair };
            refuel_planner: StationPlanner { kind: Fuel };
            pathfinder: Pathfinder;
        }
        layer executors {
            hull_steering: QuirkyHullSteering { stalls: chance(0.15) };
            turret_steering: QuirkyTurretSteering { lead, scan_rate, blinkered: chance(0.15) };
        }
        layer coordinators {
            coordinator: one_of { 4 => Stabiliser, 1 => Unstabilised };
        }
        layer actuators {
            motor: Motor { pace };
            turret: Turret;
        }

        /// Has both radars.
        #[weight(8)] variant Complete {}
        /// Sees only where its gun points.
        variant TunnelVision { remove hull_radar; }
        /// Sees only what is close.
        variant ShortSighted { remove turret_radar; }
    }
}
