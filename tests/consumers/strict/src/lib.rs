//! A library of charts and an NPC. Only what is declared by name has docs: the lints hold for the
//! rest of what is generated.
#![no_std]
#![deny(warnings, missing_docs, missing_debug_implementations, unused_qualifications)]
#![deny(clippy::pedantic)]
#![forbid(unsafe_code)]

pub mod language;
pub mod morale;
pub mod tasks;

use core::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::{statechart, variants};

/// What the charts act on.
#[derive(Debug, Default)]
pub struct Body {
    /// How far away the enemy is.
    pub distance: f32,
    /// The damage taken.
    pub wounds: u32,
    /// The shots fired.
    pub shots: u32,
    /// The time spent on patrol.
    pub patrolled: Duration,
}

/// Private, so a chart used from another crate must still find it here.
fn is_fatal(wounds: u32) -> bool {
    wounds >= 100
}

statechart! {
    /// Decides what to do.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub chart Pilot {
        context body: Body;
        /// What happens to a soldier.
        #[derive(Debug, PartialEq)]
        events Event {
            /// An enemy came into view.
            Sighted {
                /// Which one.
                id: u32,
            },
            /// Damage was taken.
            Hit(u32),
            /// Time to stop.
            Pause,
            /// Time to go on.
            Resume,
            /// A shot went at this enemy.
            Fired(u32),
        }
        limits { steps: 64, queue: 8 }
        /// The time between shots.
        let reload: Duration = 2s;
        let magazine: u8 = 3;

        on Hit(damage) => { body.wounds += *damage; }
        when is_fatal(body.wounds) => Dead;

        state Working {
            deep history Before => Patrolling;
            on Pause => Paused;
            state Patrolling {
                history Leg;
                after 1min => reenter Walking;
                during(dt) { body.patrolled += dt; }
                on Sighted { id } => Attacking(*id);
                state Walking { after 5s..9s => one_of { 3 => Walking, 1 => Resting }; }
                state Resting { every 1.5s if chance!(0.5) => Walking; }
            }
            state Reporting { always => Leg; }
        }
        parallel Attacking(target: u32) {
            on done => Reporting;
            state Gun {
                let shots: u8 = 0;
                state Firing {
                    entry { self.shots += 1; body.shots += 1; emit!(Fired(self.target)); }
                    after self.reload if self.shots < self.magazine => Firing;
                    when self.shots == self.magazine => Empty;
                }
                final Empty {}
            }
            state Legs {
                state Closing { exit { raise!(Resume); } when is_in!(Empty) => Halted; }
                final Halted {}
            }
        }
        state Paused { on Resume => Before; on Hit(_) | Sighted { .. } => Working; }
        final Dead {}
    }

    /// Reports an enemy in range, once.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Eyes {
        context body: Body;
        events Event;
        let range: f32 = 30.0;
        state Looking { when body.distance < self.range => Staring { emit!(Sighted { id: 7 }); } }
        state Staring {}
    }

    /// Does nothing, in any context.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Coward { state Hiding {} }
}

variants! {
    /// A soldier.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub npc Soldier {
        context Body;
        events Event;
        params {
            weight: f32 in 60.0..=90.0;
            sight: f32 in 20.0..=weight ~ normal(40.0, 8.0);
            reload: Duration in 1s..=3s ~ triangular(2s);
            gold: u32 in 1..=1000 ~ log_uniform;
            left_handed: bool = chance(0.1);
            rank: u8 = one_of { 3 => 1, 1 => 2 };
        }
        require sight > 21.0;
        inputs Sighted;
        mapping Deaf {
            in Hit(id) => Sighted { id: *id };
            in _ => _;
            out Sighted { id } if id > 0 => Hit(id);
            out Hit => _;
        }
        layer sensors { eyes: Eyes { range: sight } if chance(0.9); pet: none later Eyes via Deaf; }
        layer strategy { brain: one_of { 7 => Pilot { reload, magazine in 2..=6 }, 3 => Coward }; }

        #[weight(8)] variant Regular {}
        variant Blind { remove eyes; }
        variant Sniper {
            set sight in 80.0..=120.0;
            replace eyes: Eyes { range: sight };
            replace brain: Pilot { reload, magazine: 2 };
            add mascot: Coward to sensors;
        }
    }
}

#[cfg(test)]
mod tests {
    use walkon::prelude::*;

    use super::{Body, Duration, Soldier, SoldierVariant};

    #[test]
    fn a_sniper_empties_its_magazine_and_patrols_again() {
        let mut sniper = Soldier::spawn_as(SoldierVariant::Sniper, 1, 1).unwrap();
        let mut body = Body { distance: 70.0, ..Body::default() };
        sniper.tick(&mut body, Duration::ZERO).unwrap();
        sniper.tick(&mut body, Duration::from_secs(4)).unwrap();
        assert_eq!((body.shots, body.patrolled.as_secs()), (2, 4));
    }
}

/// What the `Scarring` rule calls, wherever it is applied.
pub fn scar(body: &mut Body) {
    body.wounds += 1;
}

statechart! {
    /// Entering a final state costs a wound.
    pub rule Scarring {
        match { final ?State; }
        rewrite { add to ?State { entry { crate::scar(?context); } } }
    }

    /// A pilot with switches.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub chart Moody from Pilot {
        context body: Body;
        events Event;
        maybe deaf: remove Working: on Pause;
        maybe slow: scale timers by 2;
        apply walkon::rules::Hesitate(From: Working) as switches;
    }
}
