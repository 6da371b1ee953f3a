//! Stands in for an engine's path search.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Id;
use crate::charts::Event;

/// Answers three frames late, and fails every fifth request. A path is a straight line.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Paths {
    requests: u64,
    answers_by_frame: [Vec<(Id, Event)>; 3],
}

impl Paths {
    pub fn ask(&mut self, id: Id, to: Vec2) {
        self.requests += 1;
        let answer = if self.requests.is_multiple_of(5) { Event::NoWay(to) } else { Event::Way(to) };
        self.answers_by_frame[2].push((id, answer));
    }

    /// Moves on by a frame, and returns the answers that are due.
    pub fn answer(&mut self) -> Vec<(Id, Event)> {
        self.answers_by_frame.rotate_left(1);
        std::mem::take(&mut self.answers_by_frame[2])
    }
}
