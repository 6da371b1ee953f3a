//! The map, the hour, and the things that NPCs share.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use walkon::Pool;

/// Where the thief comes in, and must get back to.
pub const GATE: Vec2 = vec2(0.0, 0.0);
/// Where the boss stands.
pub const VAULT: Vec2 = vec2(180.0, -8.0);
pub const HOUSES_IN_STREET: usize = 20;

/// All that is not an NPC. A claim looks at each key of its pool, so the pools are small and many.
#[derive(Clone, Serialize, Deserialize)]
pub struct Town {
    /// How many frames have been played.
    pub frame: u32,
    /// Where the thief is.
    pub thief: Vec2,
    /// Whether his smoke hides him.
    pub is_smoky: bool,
    /// The right to attack him, for two at a time.
    pub attacks: Pool<()>,
    /// For each house, two beds for two.
    pub beds: Vec<Pool<Vec2>>,
    /// Twenty houses share each.
    pub streets: Vec<Street>,
}

/// A tavern and a well.
#[derive(Clone, Serialize, Deserialize)]
pub struct Street {
    /// Eight, each for one.
    pub stools: Pool<Vec2>,
    /// The well has one.
    pub bucket: Pool<()>,
}

impl Town {
    pub(super) fn new(houses: usize) -> Self {
        let beds = |index| [-1.0, 1.0].into_iter().map(|x| (house(index) + vec2(x, 1.0), 2)).collect();
        let street = |index| Street {
            stools: (0..8).map(|stool| (corner(index) + vec2(8.0 + 1.5 * stool as f32, 9.0), 1)).collect(),
            bucket: Pool::from_iter([((), 1)]),
        };
        Self {
            frame: 0,
            thief: GATE,
            is_smoky: false,
            attacks: Pool::from_iter([((), 2)]),
            beds: (0..houses).map(beds).collect(),
            streets: (0..houses.div_ceil(HOUSES_IN_STREET)).map(street).collect(),
        }
    }

    pub(super) fn release_everyone(&mut self) {
        self.attacks.release_everyone();
        self.beds.iter_mut().for_each(Pool::release_everyone);
        for Street { stools, bucket } in &mut self.streets {
            stools.release_everyone();
            bucket.release_everyone();
        }
    }

    /// The hour and the minute. The night starts at 20:00, and a minute passes in each second of play.
    pub fn time(&self) -> (u32, u32) {
        ((20 + self.frame / 600) % 24, self.frame / 10 % 60)
    }

    /// Whether the time is between these hours, which may lie either side of midnight.
    pub(crate) fn is_between(&self, from: f32, to: f32) -> bool {
        let (hour, minute) = self.time();
        let now = hour as f32 + minute as f32 / 60.0;
        if from <= to { from <= now && now < to } else { from <= now || now < to }
    }
}

/// The streets lie in rows of eight, south of the thief's way.
fn corner(street: usize) -> Vec2 {
    vec2((street % 8) as f32 * 55.0, (street / 8) as f32 * 28.0 + 8.0)
}

pub fn house(index: usize) -> Vec2 {
    corner(index / HOUSES_IN_STREET) + vec2((index % 10) as f32 * 5.0, (index / 10 % 2) as f32 * 18.0)
}

pub fn well(street: usize) -> Vec2 {
    corner(street) + vec2(32.0, 9.0)
}
