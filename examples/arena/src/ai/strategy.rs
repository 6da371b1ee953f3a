//! Layer 4. A pilot decides what the tank wants, and leaves the how to the planners.

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use super::Event;
use crate::world::Body;
use crate::world::StationKind::{Fuel, Repair};
use crate::world::rules::SHELL_RANGE;

statechart! {
    /// What every pilot knows. It is kept as data, so that news is not missed while the pilot is busy.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Pilot {
        events Event;
        /// How far away the enemy was last seen, until it is lost.
        let enemy: Option<f32>;
        /// Whether fuel is low.
        let thirsty: bool;
        /// Whether damage is high.
        let battered: bool;
        /// Whether a fuel station is known.
        let can_refuel: bool;
        /// Whether a repair station is known.
        let can_repair: bool;

        on EnemyAt(enemy) => { self.enemy = Some(enemy.distance); }
        on EnemyLost => { self.enemy = None; }
        on FuelLow => { self.thirsty = true; }
        on FuelFull => { self.thirsty = false; }
        on DamageHigh => { self.battered = true; }
        on Repaired => { self.battered = false; }
        on NearestStation(station) if station.kind == Fuel => { self.can_refuel = true; }
        on NearestStation(station) if station.kind == Repair => { self.can_repair = true; }
    }

    /// Goes by the book: fuel before repairs, and repairs before a fight.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Veteran from Pilot {
        add to Pilot {
            #[was(Fuelled)]
            select Deciding {
                always => reconsider;

                state Refuelling {
                    score rank(4, self.thirsty);
                    requires self.can_refuel;
                    entry { emit!(Visit(Fuel)); }
                }
                state Repairing {
                    score rank(3, self.battered);
                    requires self.can_repair;
                    entry { emit!(Visit(Repair)); }
                }
                state Fleeing {
                    score rank(2, self.battered && self.enemy.is_some());
                    entry { emit!(Flee); }
                }
                select Fit {
                    always => reconsider;
                    state Attacking { score rank(2, self.enemy.is_some()); entry { emit!(Attack); } }
                    state Exploring { entry { emit!(Explore); } }
                }
            }
        }
    }

    /// A [`Veteran`] who never turns its back on an enemy that a shell could reach.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Berserker from Veteran {
        add to Fit { score if self.enemy.is_some_and(|distance| distance <= SHELL_RANGE) { 5 } else { 1 }; }
    }

    /// A [`Veteran`] who breaks off for a moment whenever a shell strikes.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Skirmisher from Veteran {
        add to Fit {
            state Withdrawing {
                // Only a hit starts it, and an attack does not cut it short.
                score rank(3, is_in!(Withdrawing));
                entry { emit!(Flee); }
                after 1s..3s => Attacking;
            }
        }
        add to Attacking { on Hit => Withdrawing; }
    }
}

/// The score of a goal that has a fixed priority for as long as it is wanted.
fn rank(priority: u8, is_wanted: bool) -> u8 {
    if is_wanted { priority } else { 0 }
}

fuzzy! {
    /// How strongly the [`Tactician`] wants to break off. With no enemy near, it takes less.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub rules Instinct {
        /// The damage that is heavy.
        let nerve: f32 = 60.0;
        /// The fuel that is low.
        let reserve: f32 = 30.0;

        input damage { slight: rising(0, 30), heavy: rising(self.nerve - 30.0, self.nerve + 10.0) }
        input fuel { spent: falling(30, 100), low: falling(self.reserve / 2.0, self.reserve * 1.5) }
        input enemy { near: falling(6, 16) }
        conclusion flee, repair, refuel;

        if damage is heavy and enemy is somewhat near then flee;
        if damage is heavy or (damage is slight and enemy is not near) then repair;
        if fuel is low or (fuel is spent and enemy is not near) then refuel;
    }
}

statechart! {
    /// Weighs damage, fuel and danger together, by the fuzzy rules of its [`Instinct`].
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Tactician from Veteran {
        context body: Body<'_>;
        /// The rules.
        let instinct: Instinct;
        /// The urge to flee, from 0 to 1.
        let flee: f64;
        /// The urge to repair.
        let repair: f64;
        /// The urge to refuel.
        let refuel: f64;

        add to Tactician {
            every 200ms => {
                let (tank, enemy) = (body.tank(), self.enemy.unwrap_or(f32::INFINITY));
                if let Ok(urge) =
                    self.instinct.infer(InstinctInputs { damage: tank.damage, fuel: tank.fuel, enemy })
                {
                    (self.flee, self.repair, self.refuel) = (urge.flee, urge.repair, urge.refuel);
                }
            }
        }
        // An urge takes over from `Fit` above 0.6, and gives way to it below 0.01.
        add to Deciding { margin 0.295; }
        add to Fit { score 0.305; }
        add to Refuelling { score self.refuel; }
        add to Repairing { score self.repair; }
        add to Fleeing { score if self.can_repair { 0.0 } else { self.flee }; }
    }
}
