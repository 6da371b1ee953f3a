use walkon::prelude::*;

use crate::ai::Tank;
use crate::ai::quirks::QuirkyEnemyTrackerStateId::{Known, Unsure};
use crate::world::Vec2;

/// What an AI means to do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plans {
    /// The waypoints ahead of it.
    pub path: Vec<Vec2>,
    /// Where it believes its enemy to be.
    pub enemy: Option<Vec2>,
}

impl Plans {
    pub(super) fn of(tank: &Tank) -> Self {
        let (pathfinder, tracker) = (tank.pathfinder(), tank.enemy_tracker());
        let next = pathfinder.on_leg_data().map(|leg| leg.waypoint);
        let rest = pathfinder.en_route_data().into_iter().flat_map(|journey| &journey.route);
        Self {
            path: next.into_iter().chain(rest.copied()).collect(),
            enemy: (tracker.is_in(Known) || tracker.is_in(Unsure)).then(|| tracker.data().enemy.position),
        }
    }
}
