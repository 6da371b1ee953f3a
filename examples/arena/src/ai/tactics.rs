//! Layer 5. Each goal has a planner, which sleeps while the pilot wants something else. The planners name
//! destinations, and the pathfinder finds the way.

use serde::{Deserialize, Serialize};
use std::time::Duration;
use walkon::prelude::*;

use super::{Event, geometry, route};
use crate::world::{Body, Contact, Map, StationKind, Vec2, rules};

/// How far an explorer's destinations are from the map's edge.
const MARGIN: f32 = 3.0;
/// How far they are from the tank, at least.
const SHORTEST_TRIP: f32 = 5.0;

statechart! {
    /// Explores by driving from one random place to the next.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Roamer {
        context body: Body<'_>;
        events Event;

        state Idle { on Explore => Roaming; }

        sequence Roaming {
            on done => Roaming;
            on Attack | Flee | Visit => Idle;
            // Hit by someone unseen, it had better be somewhere else.
            on Hit => Choosing;

            state Choosing {
                let x: f32 = random!(MARGIN..Map::SIZE.x - MARGIN);
                let y: f32 = random!(MARGIN..Map::SIZE.y - MARGIN);
                let place: Vec2 = geometry::floor_near(body.walls(), Vec2::new(self.x, self.y));
                when body.tank().position.distance(self.place) < SHORTEST_TRIP => Choosing;
                always => succeed { emit!(NewDestination(self.place)); }
            }
            state Travelling { on RouteEnded => succeed; }
            state Pausing { after 100ms => succeed; }
        }
    }

    /// A [`Roamer`] that saves its fuel, and lies in wait at each stop.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Lurker from Roamer {
        context body: Body<'_>;
        replace Pausing with state Lurking { after 3s..6s => succeed; }
    }

    /// Follows the enemy and shoots at it, both at once.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart AttackPlanner {
        context body: Body<'_>;
        events Event;
        /// The distance that it likes to fight at.
        let standoff: f32 = 6.0;
        /// About how long it circles one way before it doubles back.
        let weave: Duration = 2s;
        /// The enemy, as last seen.
        let enemy: Contact;
        /// Whether it is in sight now.
        let in_sight: bool;

        state Idle {
            on EnemyAt(enemy) => { (self.enemy, self.in_sight) = (*enemy, true); }
            on EnemyUnsure => { self.in_sight = false; }
            on Attack => Engaged;
        }

        parallel Engaged {
            on Explore | Flee | Visit => Idle;

            // Scores are in tiles: it closes in to one beyond its standoff, and sets off again at two.
            select Following {
                always => reconsider;
                margin 0.5;

                state Closing {
                    score self.enemy.distance;
                    entry { emit!(NewDestination(self.enemy.position)); }
                    every 500ms => { emit!(NewDestination(self.enemy.position)); }
                }
                state Circling {
                    // At a crawl it would dodge nothing.
                    score if body.tank().fuel > 0.0 { self.standoff + 1.5 } else { 0.0 };
                    let clockwise: bool = chance!(0.5);
                    every self.weave / 2..self.weave * 3 / 2 => Sidestepping {
                        self.clockwise = !self.clockwise;
                    }

                    state Sidestepping {
                        entry {
                            let place =
                                geometry::sidestep(body, self.enemy.position, self.standoff, self.clockwise);
                            emit!(NewDestination(place));
                        }
                        after 400ms => Sidestepping;
                    }
                }
                state Standing { score self.standoff + 1.5; entry { emit!(Halt); } }
                state Hunting {
                    score if self.in_sight { 0.0 } else { f32::MAX };
                    entry { emit!(NewDestination(self.enemy.position)); }
                    after 1s => { emit!(Scan); }
                }
            }

            state Shooting {
                entry { emit!(AimAt(self.enemy)); }
                exit { emit!(Scan); }
                on EnemyAt(enemy) => { (self.enemy, self.in_sight) = (*enemy, true); emit!(AimAt(*enemy)); }
                on EnemyUnsure => { self.in_sight = false; }

                state Ready { on ReadyToShoot => Reloading { emit!(Shoot); } }
                state Reloading { after rules::TICK * (rules::RELOAD_TICKS - 1) => Ready; }
            }
        }
    }

    /// Runs for a place that the enemy cannot see.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart FleePlanner {
        context body: Body<'_>;
        events Event;
        /// Where the enemy was last seen.
        let threat: Vec2;

        on EnemyAt(enemy) => { self.threat = enemy.position; }

        state Idle { on Flee => Running; }
        state Running {
            entry { emit!(NewDestination(geometry::refuge(body, self.threat))); }
            after 1500ms => Running;
            on Explore | Attack | Visit => Idle;
        }
    }

    /// Takes the tank to the nearest known station of one kind, and keeps it there.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart StationPlanner {
        context body: Body<'_>;
        events Event;
        /// The kind that it goes to.
        let kind: StationKind = StationKind::Fuel;
        /// Where the nearest is.
        let station: Vec2;

        on NearestStation(station) if station.kind == self.kind => { self.station = station.position; }

        state Idle { on Visit(kind) if *kind == self.kind => Visiting; }
        select Visiting {
            on Visit(kind) if *kind != self.kind => Idle;
            on Explore | Attack | Flee => Idle;
            always => reconsider;
            margin rules::STATION_RADIUS * 0.1;

            state Approaching {
                score body.tank().position.distance(self.station);
                entry { emit!(NewDestination(self.station)); }
            }
            state Docked { score rules::STATION_RADIUS * 0.9; entry { emit!(Halt); } }
        }
    }

    /// Finds a way round the walls, and hands it out one waypoint at a time.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Pathfinder {
        context body: Body<'_>;
        events Event;

        on NewDestination(place) => EnRoute(*place);

        state Idle {}
        state EnRoute(destination: Vec2) {
            let route: Vec<Vec2> = route::plan(body.walls(), body.tank().position, self.destination);
            on Blocked => EnRoute(self.destination);
            on Halt => Idle { emit!(RouteEnded); }

            state AtWaypoint {
                when self.route.is_empty() => Idle { emit!(RouteEnded); }
                always => OnLeg(self.route[0]) { emit!(NewWaypoint(self.route.remove(0))); }
            }
            // An answer about an earlier route may still be on its way.
            state OnLeg(waypoint: Vec2) {
                on WaypointReached(place) if *place == self.waypoint => AtWaypoint;
            }
        }
    }
}
