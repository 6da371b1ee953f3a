//! The soldier: a network says whom to fight, fuzzy rules say when to stop, and steering moves.

use walkon::neural::Network;
use walkon::prelude::*;
use walkon::steering::Route;

use crate::duel::COLUMNS;
use crate::field::{BEAT, FULL_AMMO, FULL_HEALTH, Field, HOME};

/// The chance of winning a duel. `docs/neural.md` has the commands that trained it.
pub const DUELS: Network<6, 10, 1> = walkon::include_network!("duels.network", COLUMNS, ["won"]);

fuzzy! {
    pub rules Morale {
        /// The health at which it feels not hurt at all.
        let hardiness: f32 = 70.0;

        input health { low: falling(20, self.hardiness), high: rising(20, self.hardiness) }
        input ammo { low: falling(0, 10), full: rising(5, 20) }
        input enemy { near: falling(10, 40), far: rising(10, 40) }
        input chance { good: rising(0.6, 0.95) }
        output action in 0..=100 { retreat: falling(20, 60), attack: rising(40, 80) }

        if health is low and enemy is somewhat near and chance is not good then retreat;
        if (health is very low or ammo is low) and chance is not very good then retreat;
        if chance is good then attack;
        if health is high and ammo is not low then attack;
        if enemy is far and ammo is full then attack;
    }
}

impl Morale {
    /// From 0, to run, to 100, to fight on. Where no rule speaks, it does not care.
    pub fn will_to_fight(&self, field: &Field) -> f64 {
        let own = &field.own.fighter;
        let (enemy, chance) = (field.raider_distance(), chance_to_win(field).unwrap_or(0.0));
        let inputs = MoraleInputs { health: own.health, ammo: own.ammo, enemy, chance };
        self.infer(inputs).and_then(|verdict| verdict.action.centroid()).unwrap_or(50.0)
    }
}

/// What the network makes of the raider, if there is one.
pub fn chance_to_win(field: &Field) -> Option<f32> {
    let [chance] = DUELS.evaluate(field.own.fighter.against(&field.raider.as_ref()?.fighter)).ok()?;
    Some(chance)
}

statechart! {
    pub chart Mind {
        context field: Field;
        let morale: Morale;
        let sight: f32 = 30.0;
        /// The least chance of winning that it will attack on.
        let odds: f32 = 0.5;

        when field.own.fighter.is_down() => Fallen;

        state Home {
            during(dt) { field.own.steer(field.own.legs.arrive(HOME), dt); }
            every 200ms => {
                let own = &mut field.own.fighter;
                own.health = (own.health + 2.0).min(FULL_HEALTH);
                own.ammo = (own.ammo + 1).min(FULL_AMMO);
            }
            // It leaves above 70 and turns back below 45, so no small change sends it to and fro.
            every 3s if self.morale.will_to_fight(field) > 70.0 && field.own.fighter.health > 80.0 => Patrol;
        }
        state Out {
            when self.morale.will_to_fight(field) < 45.0 => Retreat;

            state Patrol {
                let route: Route = Route::looped(2.0);
                during(dt) { field.own.steer(field.own.legs.follow(&mut self.route, &BEAT), dt); }
                when field.raider_distance() < self.sight && chance_to_win(field) >= Some(self.odds)
                    => Attack;
                when field.raider_distance() < self.sight => Retreat;
            }
            state Attack {
                entry { field.is_firing = true; }
                exit { field.is_firing = false; }
                during(dt) {
                    if let Some(raider) = &field.raider {
                        field.own.close_with(raider, dt);
                    }
                }
                when field.raider.is_none() => Patrol;
            }
        }
        state Retreat {
            during(dt) {
                let legs = &field.own.legs;
                let dodge = field
                    .raider
                    .iter()
                    .map(|raider| (0.3, legs.evade(raider.legs.position, raider.legs.velocity)));
                let force = legs.blend(dodge.chain([(1.0, legs.arrive(HOME))]));
                field.own.steer(force, dt);
            }
            when field.own.distance_to(HOME) < 2.0 => Home;
        }
        final Fallen {}
    }
}

variants! {
    pub npc Soldier {
        context Field;
        params {
            speed: f32 in 4.0..=6.0;
            hardiness: f32 in 50.0..=90.0;
            odds: f32 in 0.3..=0.8;
        }
        components { mind: Mind { morale: Morale { hardiness }, odds, sight in 20.0..=35.0 }; }
    }
}
