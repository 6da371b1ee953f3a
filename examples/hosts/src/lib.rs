//! Guards who take turns to shoot at a thief. This is all the Rust that the hosts in other languages need.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::crowd::Key;
use walkon::{Pool, prelude::*};
use walkon_export::{Events, Plain, export};

/// A place on the map.
#[derive(Clone, Copy, Debug, Default, Plain)]
#[repr(C)]
pub struct Point {
    /// To the east.
    pub x: i32,
    /// To the north.
    pub y: i32,
}

/// What one guard knows in this frame.
#[derive(Clone, Copy, Default, Plain)]
#[repr(C)]
pub struct Senses {
    /// Where the thief is.
    pub thief: Point,
    /// How far away that is, in metres.
    pub distance: f32,
    /// A guard sees half as far in the dark.
    pub is_dark: bool,
}

/// What a guard shoots with.
#[derive(Clone, Copy, Debug, PartialEq, Plain, Serialize, Deserialize)]
#[repr(u8)]
pub enum Weapon {
    /// The usual one.
    Bow,
    /// A veteran's.
    Crossbow,
}

/// What guards hear, and what they tell the game to do.
#[derive(Debug, Events)]
pub enum Event {
    /// From the game. A guard searches after one that is louder than 3.
    Noise(u8),
    /// To the game.
    Shoot {
        /// The target.
        at: Point,
        /// The guard's own.
        weapon: Weapon,
    },
    /// To the game: the guard goes back to its post.
    GaveUp,
}

/// What all the guards share.
#[derive(Serialize, Deserialize)]
pub struct Watch {
    /// The right to shoot, which two have at a time.
    pub turns: Pool<()>,
}

impl Default for Watch {
    fn default() -> Self {
        Self { turns: Pool::from_iter([((), 2)]) }
    }
}

/// What a guard is lent for one step.
pub struct Cx<'a> {
    /// The guard itself.
    pub me: Key,
    /// Its row of the host's array.
    pub senses: &'a Senses,
    /// The crowd's.
    pub watch: &'a mut Watch,
}

impl Senses {
    #[inline]
    fn is_within(&self, sight: u8) -> bool {
        self.distance < f32::from(if self.is_dark { sight / 2 } else { sight })
    }
}

statechart! {
    /// Watches, searches and shoots.
    #[derive(Serialize, Deserialize)]
    pub chart Brain(sight: u8, patience: Duration, weapon: Weapon) {
        context cx: Cx<'_>;
        events Event;

        /// Stands at its post.
        state Calm {
            when cx.senses.is_within(self.sight) => Aiming;
            on Noise(level) if *level > 3 => Searching;
        }
        /// Looks for the thief.
        state Searching {
            when cx.senses.is_within(self.sight) => Aiming;
            after self.patience => Calm { emit!(GaveUp); }
        }
        /// Has a turn to shoot.
        state Aiming {
            claim turn: () in cx.watch.turns by cx.me;
            after 500ms..1500ms => Reloading { emit!(Shoot { at: cx.senses.thief, weapon: self.weapon }); }
        }
        /// Can do nothing else for a while.
        state Reloading { after 2s => Searching; }
    }
}

variants! {
    /// One of the watch.
    #[derive(Serialize, Deserialize)]
    pub npc Guard {
        context Cx<'_>;
        events Event;
        params { sight: u8 in 10..=30; patience: Duration in 1s..=3s; weapon: Weapon = Weapon::Bow; }
        components { brain: Brain(sight: sight, patience: patience, weapon: weapon); }

        #[weight(3)]
        variant Recruit {}
        variant Veteran { set weapon = Weapon::Crossbow; }
    }
}

export! {
    /// The watch.
    npc Guard {
        senses Senses;
        shared Watch;
        context |me, senses, watch| Cx { me, senses, watch };
        release |watch| watch.turns.release_everyone();
        params {
            /// How far it sees by day, in metres.
            sight,
            /// How long it searches.
            patience,
        }
    }
}
