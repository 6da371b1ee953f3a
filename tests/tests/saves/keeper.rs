//! A chart and an NPC whose saves use every entry. The fixtures are saves of these.

use core::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::{Host, StepError, prelude::*};

use crate::formats::{charts, npcs};
use crate::log::{Log, ms};

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Seen(u32),
    Rest,
    Quit,
}

charts! {
    pub chart Hunter {
        context log: Log;
        events Event;
        let reload: Duration = 700ms;
        on Seen(id) if chance!(0.99) => Chase(*id);
        on Quit => Gone;
        parallel Home {
            deep history Back;
            state Legs {
                history Pose;
                state Sit { entry { log.say("sit"); } after 1s..2s => Pace; }
                state Pace {
                    after 100ms => { log.say("stretch"); }
                    state Left { after 900ms => Right; }
                    state Right { entry { log.say("turn"); } after 900ms => one_of { 1 => Left, 1 => Sit }; }
                }
            }
            state Mouth {
                state Shut { when chance!(0.3) => Open; }
                state Open { every 300ms if chance!(0.5) => Shut { log.say("hum"); } }
            }
        }
        state Chase(target: u32) {
            let shots: u32 = 0;
            on Rest => Back;
            after 10ms => { log.say("shout"); }
            every self.reload => { self.shots += 1; log.say(format!("{}:{}", self.target, self.shots)); }
        }
        final Gone {}
    }

    pub chart Idler {}
}

/// A hand-written component.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pedometer {
    pub ticks: u8,
}

impl Machine for Pedometer {
    type Event = Event;
    type Data = Self;

    fn data(&self) -> &Self {
        self
    }

    fn data_mut(&mut self) -> &mut Self {
        self
    }
}

impl<C> Step<C> for Pedometer {
    fn update_with(&mut self, _: &mut C, _: Duration, _: &mut impl Host<Event>) -> Result<(), StepError> {
        self.ticks = self.ticks.wrapping_add(1);
        Ok(())
    }
}

npcs! {
    pub npc Keeper {
        context Log;
        events Event;
        params { reload: Duration in 500ms..=900ms; grit: f32 in 0.0..1.0; }
        require grit > 0.5;
        components {
            brain: one_of { 9 => Hunter { reload }, 1 => Idler };
            meter: Pedometer;
            spare: Idler if chance(0.5);
        }
        variant Warden {}
        variant Poacher { remove spare; replace brain: Hunter { reload }; }
    }
}

/// Plays the given beats of a fixed script, and returns the trace.
pub fn play(machine: &mut impl Step<Log, Event = Event>, beats: core::ops::Range<u32>) -> String {
    let mut log = Log::default();
    for beat in beats {
        match beat % 12 {
            5 => machine.dispatch(&mut log, &Event::Seen(beat)),
            9 => machine.dispatch(&mut log, &Event::Rest),
            _ => machine.tick(&mut log, ms(550)),
        }
        .unwrap();
    }
    log.take()
}
