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

    /// Goes by the book: fuel before repairs, repairs before a fight, and then back to whatever was broken off.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Veteran from Pilot {
        add to Pilot {
            state Fuelled {
                deep history BeforeRefuelling;
                when self.thirsty && self.can_refuel => Refuelling;

                state Fit {
                    history BeforeRepairing;
                    when self.battered && self.can_repair => Repairing;
                    when self.battered && self.enemy.is_some() => Fleeing;

                    state Exploring {
                        entry { emit!(Explore); }
                        when self.enemy.is_some() => Attacking;
                    }
                    state Attacking {
                        entry { emit!(Attack); }
                        when self.enemy.is_none() => Exploring;
                    }
                }
                state Fleeing {
                    entry { emit!(Flee); }
                    when self.can_repair => Repairing;
                    when self.enemy.is_none() => Exploring;
                }
                state Repairing {
                    entry { emit!(Visit(Repair)); }
                    when !self.battered => BeforeRepairing;
                }
            }
            state Refuelling {
                entry { emit!(Visit(Fuel)); }
                when !self.thirsty => BeforeRefuelling;
            }
        }
    }

    /// A [`Veteran`] who never turns its back on an enemy that a shell could reach.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Berserker from Veteran {
        guard Fuelled: when if !is_in_reach(self.enemy);
        guard Fit: when if !is_in_reach(self.enemy);
        add to Veteran { when is_in_reach(self.enemy) => Attacking; }
    }

    /// A [`Veteran`] who breaks off for a moment whenever a shell strikes.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Skirmisher from Veteran {
        add to Fit {
            state Withdrawing {
                entry { emit!(Flee); }
                after 1s..3s => Attacking;
            }
        }
        add to Attacking { on Hit => Withdrawing; }
    }
}

fn is_in_reach(enemy: Option<f32>) -> bool {
    enemy.is_some_and(|distance| distance <= SHELL_RANGE)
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

/// An urge above this takes over.
const URGENT: f64 = 0.6;
/// It lets go only below this, so that the pilot does not dither.
const SETTLED: f64 = 0.01;

statechart! {
    /// Weighs damage, fuel and danger together, by the fuzzy rules of its [`Instinct`].
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Tactician from Pilot {
        context body: Body<'_>;
        /// The rules.
        let instinct: Instinct;
        /// The urge to flee, from 0 to 1.
        let flee: f64;
        /// The urge to repair.
        let repair: f64;
        /// The urge to refuel.
        let refuel: f64;

        add to Pilot {
            every 200ms => {
                let (tank, enemy) = (body.tank(), self.enemy.unwrap_or(f32::INFINITY));
                if let Ok(urge) = self.instinct.infer(InstinctInputs { damage: tank.damage, fuel: tank.fuel, enemy }) {
                    (self.flee, self.repair, self.refuel) = (urge.flee, urge.repair, urge.refuel);
                }
            }

            state Fit {
                history Resume;
                when self.repair > URGENT && self.can_repair => Repairing;
                when self.flee > URGENT => Fleeing;
                when self.refuel > URGENT && self.can_refuel => Refuelling;

                state Exploring { entry { emit!(Explore); } when self.enemy.is_some() => Attacking; }
                state Attacking { entry { emit!(Attack); } when self.enemy.is_none() => Exploring; }
            }
            state Fleeing {
                entry { emit!(Flee); }
                when self.flee < SETTLED || (self.repair > URGENT && self.can_repair) => Resume;
            }
            state Repairing { entry { emit!(Visit(Repair)); } when self.repair < SETTLED => Resume; }
            state Refuelling { entry { emit!(Visit(Fuel)); } when self.refuel < SETTLED => Resume; }
        }
    }
}
