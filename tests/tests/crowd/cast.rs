//! An NPC that sleeps, polls, sends, finishes and sometimes runs into a limit.

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Poke,
    Echo,
    Rang,
    Spin,
    Ignored,
}

/// A checksum of everything that one NPC has done.
pub type Diary = u64;

pub fn note(diary: &mut Diary, what: u64) {
    *diary = diary.wrapping_mul(31).wrapping_add(what);
}

statechart! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Bell {
        context diary: Diary;
        events Event;
        state Waiting {
            after 10ms..3s => one_of { 30 => Waiting, 1 => Cracked } { note(diary, 1); emit!(Rang); }
            on Poke => { send!(Echo); send!(Rang, 700ms); }
            on Echo | Rang => { note(diary, 2); }
        }
        final Cracked {}
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Dog {
        context diary: Diary;
        events Event;
        limits { steps: 4 }
        state Asleep {
            on Rang if chance!(0.3) => Awake;
            on Spin if chance!(0.1) => { raise!(Spin); raise!(Spin); raise!(Echo); }
            on Echo => { raise!(Echo); }
        }
        state Awake {
            during(dt) { note(diary, dt.as_micros() as u64); }
            when chance!(0.2) => Asleep { emit!(Poke); }
        }
    }
}

variants! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub npc Yard {
        context Diary;
        events Event;
        components { bell: Bell; dog: Dog if chance(0.7); }
    }
}
