use crate::ai::{Event, route};
use crate::world::{Vec2, Walls};

/// What an AI means to do, as overheard from the events between its components.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plans {
    /// The waypoints ahead of it.
    pub path: Vec<Vec2>,
    /// Where it believes its enemy to be.
    pub enemy: Option<Vec2>,
}

impl Plans {
    /// Follows an event of a tank that stood at `position`.
    pub(super) fn overhear(&mut self, event: Event, walls: &Walls, position: Vec2) {
        match event {
            // The pathfinder tells only the next waypoint, but the same search gives the same route.
            Event::NewDestination(place) => self.path = route::plan(walls, position, place),
            Event::Blocked => {
                if let Some(&place) = self.path.last() {
                    self.path = route::plan(walls, position, place);
                }
            }
            Event::NewWaypoint(next) => {
                self.path.drain(..self.path.iter().position(|&waypoint| waypoint == next).unwrap_or(0));
            }
            Event::Halt | Event::RouteEnded => self.path.clear(),
            Event::EnemyAt(enemy) => self.enemy = Some(enemy.position),
            Event::EnemyLost => self.enemy = None,
            _ => {}
        }
    }
}
