//! What a chart can see and do.

use std::time::Duration;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use walkon::Pool;

use super::town::{self, HOUSES_IN_STREET, Street, Town};
use super::{Id, paths::Paths};

/// What the game knows of an NPC. Only townsfolk use their house and needs.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Body {
    /// In metres.
    pub at: Vec2,
    pub(crate) house: usize,
    pub(crate) thirst: f32,
    pub(crate) boredom: f32,
}

/// What one NPC borrows for one step.
pub struct Cx<'a> {
    pub(crate) me: Id,
    pub(crate) body: &'a mut Body,
    pub(crate) town: &'a mut Town,
    pub(super) paths: &'a mut Paths,
}

impl Cx<'_> {
    pub(crate) fn distance(&self, to: Vec2) -> f32 {
        self.body.at.distance(to)
    }

    pub(crate) fn sees_thief(&self, range: f32) -> bool {
        !self.town.is_smoky && self.distance(self.town.thief) < range
    }

    pub(crate) fn ask_way(&mut self, to: Vec2) {
        self.paths.ask(self.me, to);
    }

    pub(crate) fn step(&mut self, to: Vec2, speed: f32, dt: Duration) {
        self.body.at = self.body.at.move_towards(to, speed * dt.as_secs_f32());
    }

    /// Steps to `gap` metres from the thief.
    pub(crate) fn chase(&mut self, gap: f32, speed: f32, dt: Duration) {
        self.step(self.town.thief.move_towards(self.body.at, gap), speed, dt);
    }

    pub(crate) fn home(&self) -> Vec2 {
        town::house(self.body.house)
    }

    pub(crate) fn well(&self) -> Vec2 {
        town::well(self.body.house / HOUSES_IN_STREET)
    }

    pub(crate) fn beds(&mut self) -> &mut Pool<Vec2> {
        &mut self.town.beds[self.body.house]
    }

    pub(crate) fn street(&mut self) -> &mut Street {
        &mut self.town.streets[self.body.house / HOUSES_IN_STREET]
    }
}
