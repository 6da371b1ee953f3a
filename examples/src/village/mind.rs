//! The second layer: decides what to do.

use std::time::Duration;
use walkon::prelude::*;

use super::world::{DAY_START, MARKET, TAVERN};
use super::{Activity, Body, Event};

statechart! {
    /// The nerve of one who runs from the wolf.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub chart Timid {
        context body: Body;
        events Event;

        /// No wolf about.
        state Calm { on Wolf(_) => Scared { body.tally.frights += 1; emit!(Flee); } }
        /// Until the wolf has been out of mind for a while.
        state Scared {
            // Entering the state again restarts its timer.
            on Wolf(_) => Scared;
            after 25min..50min => Calm { emit!(AllClear); }
        }
    }

    /// The nerve of one who goes for the wolf, and may think better of it.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub chart Bold {
        context body: Body;
        events Event;
        /// The chance of standing firm, from 0 to 1.
        let courage: f32 = 0.8;

        /// No wolf about.
        state Steady {
            on Wolf(position) => Roused { body.tally.frights += 1; emit!(Confront(*position)); }
        }
        /// Until the wolf must have gone.
        state Roused {
            after 15min..30min => Steady { emit!(AllClear); }

            /// Running at the wolf.
            state Charging {
                on Arrived => one_of { self.courage => Standing, 1.0 - self.courage => Routed };
            }
            /// Its courage held.
            state Standing {}
            /// Its courage failed.
            state Routed { entry { emit!(Flee); } }
        }
    }

    /// Follows the plan for the day, and returns to it after a meal, a shower or a fright.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub chart Routine {
        context body: Body;
        events Event;
        /// Where it lives.
        let home: f32 = MARKET;
        /// Where it works.
        let workplace: f32 = MARKET;
        /// The time of day at which it gets up.
        let wakes_at: Duration = 6h;
        /// The free time between getting up and leaving for work.
        let morning: Duration = 1h;
        /// How long its working day is.
        let shift: Duration = 9h;
        /// The free time between work and bed.
        let evening: Duration = 5h;
        /// How long it works without a break.
        let stamina: Duration = 2h;
        /// How much it prefers the tavern to home, from 0 to 1.
        let sociability: f32 = 0.5;
        /// Whether rain stops its work.
        let minds_rain: bool = true;

        /// The time of day and the activity run side by side.
        parallel Living {
            /// A region of its own, so that no interruption can stop the clock.
            state Hours {
                /// The end of last night.
                state BeforeWaking { after self.wakes_at.saturating_sub(DAY_START) => Morning; }
                /// Free time before work.
                state Morning { after self.morning => Shift; }
                /// Working hours.
                state Shift { after self.shift => Evening; }
                /// Free time after work.
                state Evening { after self.evening => Night; }
                /// Bedtime.
                state Night {}
            }

            /// What it is busy with.
            state Doing {
                /// In bed, or on the way there.
                state Asleep {
                    entry { body.intent = Activity::Sleeping; emit!(WalkTo(self.home)); }
                    when !is_in!(BeforeWaking) && !is_in!(Night) => Awake;
                }
                /// The wolf interrupts anything in here.
                state Awake {
                    on Flee => Hiding;
                    on Confront(position) => Fighting(*position);

                    /// What it does when nothing interrupts.
                    state OnPlan {
                        deep history Resume => AtHome;
                        on Hungry => Meal;
                        when is_in!(Night) => Asleep;

                        /// Outside working hours.
                        state AtLeisure {
                            when is_in!(Shift) => AtWork;

                            /// Now and then tempted by the tavern.
                            state AtHome {
                                entry { body.intent = Activity::Resting; emit!(WalkTo(self.home)); }
                                every 30min..60min if !is_in!(Morning) && chance!(self.sociability)
                                    => AtTavern;
                            }
                            /// Sometimes for another round.
                            state AtTavern {
                                entry { body.intent = Activity::Drinking; emit!(WalkTo(TAVERN)); }
                                after 45min..2h => one_of { 2 => AtHome, 1 => AtTavern };
                            }
                        }
                        /// Working hours, breaks and the walk there included.
                        state AtWork {
                            entry { emit!(WalkTo(self.workplace)); }
                            when !is_in!(Shift) => AtLeisure;
                            when body.outdoors.is_raining && self.minds_rain && !body.is_moving => Sheltering;

                            /// Until its stamina runs out.
                            state Toiling {
                                entry { body.intent = Activity::Working; }
                                after self.stamina => OnBreak;
                            }
                            /// Catching its breath.
                            state OnBreak {
                                entry { body.intent = Activity::Resting; }
                                after 10min..20min => Toiling;
                            }
                        }
                    }

                    /// Ends by itself, through its final state.
                    state Meal {
                        on done => Resume { body.tally.meals += 1; emit!(Ate); }

                        /// Workers carry their food with them; the rest go home.
                        state FindingSeat {
                            entry {
                                body.intent = Activity::Eating;
                                let seat = if is_in!(Shift) { self.workplace } else { self.home };
                                emit!(WalkTo(seat));
                            }
                            on Arrived => Eating;
                        }
                        /// Seated.
                        state Eating { after 15min..35min => Fed; }
                        /// Finishes the meal.
                        final Fed {}
                    }
                    /// Waiting out a shower at the workplace.
                    state Sheltering {
                        entry { body.intent = Activity::Sheltering; }
                        when !body.outdoors.is_raining => Resume;
                    }
                    /// Until the nerve gives the all-clear.
                    state Alarmed {
                        on AllClear => Resume;

                        /// Behind its own door.
                        state Hiding {
                            entry { body.intent = Activity::Hiding; emit!(RunTo(self.home)); }
                        }
                        /// Where the wolf was last noticed.
                        state Fighting(position: f32) {
                            entry { body.intent = Activity::Fighting; emit!(RunTo(self.position)); }
                        }
                    }
                }
            }
        }
    }
}
