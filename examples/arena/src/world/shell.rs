use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Vehicle, Walls, rules};

/// A shell in flight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shell {
    /// The index of the tank that fired it, which it cannot hit.
    pub owner: usize,
    /// Where it is.
    pub position: Vec2,
    /// The unit vector that it flies along.
    pub direction: Vec2,
    /// How much farther it can fly.
    pub range: f32,
}

/// The end of a shell's flight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Impact {
    /// Where it ended.
    pub position: Vec2,
    /// The index of the tank that it hit. `None` is a wall or the ground.
    pub victim: Option<usize>,
}

impl Shell {
    /// Flies for one tick. The whole stretch is tested, so no speed takes a shell through anything.
    pub(super) fn fly(&mut self, walls: &Walls, tanks: &[Vehicle]) -> Option<Impact> {
        let stretch = self.range.min(rules::SHELL_SPEED * rules::DT);
        let wall = walls.cast(self.position, self.position + self.direction * stretch);
        let mut flown = stretch * wall.unwrap_or(1.0);
        let mut victim = None;
        for (index, tank) in tanks.iter().enumerate() {
            if index != self.owner
                && tank.is_alive()
                && let Some(distance) = self.distance_to(tank)
                && distance <= flown
            {
                (flown, victim) = (distance, Some(index));
            }
        }
        self.position += self.direction * flown;
        self.range -= flown;
        let ended = victim.is_some() || wall.is_some() || self.range <= 0.0;
        ended.then_some(Impact { position: self.position, victim })
    }

    /// How far ahead it would touch `tank`.
    fn distance_to(&self, tank: &Vehicle) -> Option<f32> {
        let offset = tank.position - self.position;
        let (ahead, aside) = (offset.dot(self.direction), offset.perp_dot(self.direction));
        let half_chord_squared = rules::TANK_RADIUS * rules::TANK_RADIUS - aside * aside;
        let half_chord = (half_chord_squared >= 0.0).then(|| half_chord_squared.sqrt())?;
        (ahead + half_chord >= 0.0).then(|| (ahead - half_chord).max(0.0))
    }
}
