//! What all villagers share: the road, the clock, the weather and the wolf.

use std::time::Duration;
use walkon::{StepError, prelude::*};

/// The edge of the forest, where the road begins. Places are metres from here.
pub const FOREST: f32 = 0.0;
/// The village gate. The fields lie before it, and the houses behind it.
pub const GATE: f32 = 900.0;
/// The market square.
pub const MARKET: f32 = 1200.0;
/// The tavern.
pub const TAVERN: f32 = 1500.0;

/// The length of a tick.
pub const TICK: Duration = Duration::from_mins(1);
/// The number of ticks in a day.
pub const MINUTES_PER_DAY: usize = 24 * 60;
/// The time of day at which the simulation begins and ends, when everyone is in bed.
pub const DAY_START: Duration = Duration::from_hours(4);

/// The state of the world during one minute.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outdoors {
    /// Whether it rains.
    pub is_raining: bool,
    /// Where the wolf is, unless it is in its den.
    pub wolf: Option<f32>,
    /// Whether the wolf howls.
    pub is_howling: bool,
}

statechart! {
    /// Makes the weather and moves the wolf.
    #[derive(Clone, Debug, PartialEq)]
    chart Nature {
        context outdoors: Outdoors;

        parallel Everywhere {
            state Light {
                state Daylight { after 16h => Dark; }
                state Dark {}
            }
            state Sky {
                state Dry { after 4h..11h => Raining; }
                state Raining {
                    entry { outdoors.is_raining = true; }
                    exit { outdoors.is_raining = false; }
                    after 25min..70min => Dry;
                }
            }
            state Wolf {
                state InDen { after 3h..6h => Prowling; }
                state Prowling {
                    let position: f32 = FOREST;
                    exit { outdoors.wolf = None; }
                    during { outdoors.wolf = Some(self.position); }
                    every 10min if chance!(0.3) => { outdoors.is_howling = true; }

                    state Approaching {
                        during { self.position += 25.0; }
                        // Only after dark does it dare to come all the way to the gate.
                        after 15min..30min if !is_in!(Dark) => Retreating;
                        when self.position >= GATE => Retreating;
                    }
                    state Retreating {
                        during { self.position -= 50.0; }
                        when self.position <= FOREST => InDen;
                    }
                }
            }
        }
    }
}

/// One day's weather and wolf, worked out once for the whole village.
#[derive(Clone, Debug, PartialEq)]
pub struct Almanac {
    minutes: Vec<Outdoors>,
}

impl Almanac {
    /// The day that `seed` gives.
    pub fn new(seed: u64) -> Result<Self, StepError> {
        let mut nature = Nature::new().seeded(seed);
        let mut outdoors = Outdoors::default();
        let minutes = (0..MINUTES_PER_DAY).map(|_| {
            outdoors.is_howling = false;
            nature.tick(&mut outdoors, TICK).map(|()| outdoors)
        });
        let minutes = minutes.collect::<Result<_, _>>()?;
        Ok(Self { minutes })
    }

    /// Each minute of the day, from [`DAY_START`].
    pub fn minutes(&self) -> &[Outdoors] {
        &self.minutes
    }
}
