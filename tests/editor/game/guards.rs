//! Charts with every kind of state, trigger, target and data.

use core::time::Duration;

use walkon::prelude::*;

use crate::world::{Howl, Intruder, Yard};

statechart! {
    /// About Sentry.
    pub chart Sentry {
        context yard: Yard;
        events Stimulus {
            /// About Noise.
            Noise,
            /// About Spotted.
            Spotted(Intruder),
            /// About Whistle.
            Whistle,
            /// About Shout.
            Shout { volume: u8 },
        }
        /// About patience.
        let patience: Duration = 2s;
        /// About courage.
        let courage: f32 = 0.5;
        initial Calm;

        /// About Calm.
        state Calm {
            deep history Resume => Strolling;
            on Noise if yard.darkness > self.courage => Wary;
            on Spotted(intruder) if intruder.distance < 9.0 => Chasing(intruder.distance) {
                emit!(Shout { volume: 3 });
            }

            /// About Strolling.
            state Strolling {
                /// About paces.
                let paces: u32 = yard.footsteps;
                during(dt) { self.paces += dt.subsec_millis(); }
                when self.paces > 900 => Resting;
            }
            /// About Resting.
            state Resting {
                after 1s..self.patience => one_of { 3 => Strolling, self.courage => Wary };
            }
        }
        /// About Wary.
        state Wary {
            defer Whistle;
            entry { send!(Noise, 1s); }
            exit { cancel!(Noise); }
            on Noise | Shout { .. } => [Ducking, Listening];
            every self.patience => Resume;
        }
        /// About Chasing.
        state Chasing(
            /// About gap.
            gap: f32,
        ) {
            always if self.gap > 8.0 => Calm;
            on Whistle => Fighting;
        }
        parallel Hiding {
            on done => Calm;
            state Legs {
                /// About Ducking.
                state Ducking { on exited(Listening) => Safe; }
                /// About Safe.
                final Safe {}
            }
            state Ears {
                /// About Listening.
                state Listening {
                    on Whistle if is_in!(Ducking) && chance!(self.courage) => Deaf { raise!(Noise); }
                }
                final Deaf {}
            }
        }
        /// About Fighting.
        state Fighting = Duel { set stamina = 4; on done => Calm; }
    }

    /// About Duel.
    pub chart Duel {
        events Stimulus;
        /// About stamina.
        let stamina: u32 = 9;
        /// About Lunging.
        state Lunging { on Whistle if self.stamina > 0 => Yielded { self.stamina -= 1; } }
        final Yielded {}
    }

    /// About Hound.
    pub chart Hound {
        events Howl;
        /// About keenness.
        let keenness: f32;
        let hunger: f32;
        state Sniffing { on Scent(strength) if *strength > self.keenness => { emit!(Growl); } }
    }

    pub chart Lookout {
        context lawn: Yard;
        state Counting {
            when let Some(spare) = lawn.footsteps.checked_sub(3)
                && spare > 1
                => Reporting(spare) { lawn.footsteps = spare; }
        }
        state Reporting(heard: u32) {}
    }

    pub chart Hoard<Loot: Clone + Default> {
        context chest: impl Extend<Loot>;
        /// About prize.
        let prize: Loot;
        entry { chest.extend([self.prize.clone()]); }
    }
}
