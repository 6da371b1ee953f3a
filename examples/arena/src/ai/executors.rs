//! Layer 6. Executors turn places into movements.

use serde::{Deserialize, Serialize};
use std::f32::consts::PI;
use walkon::prelude::*;

use super::{Event, geometry};
use crate::world::{Body, Contact, Vec2, rules};

/// The hull counts as on course within this angle, which is more than half of what it turns in a tick.
const ON_COURSE: f32 = 0.06;
/// Farther off course than this, the tank turns on the spot.
const SHARP_TURN: f32 = PI / 4.0;
/// A tank that covers less than this in a second is blocked. One without fuel still covers more.
const HEADWAY: f32 = 0.3;

statechart! {
    /// Drives to a waypoint: in reverse if it is close behind, and otherwise nose first.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart HullSteering {
        context body: Body<'_>;
        events Event;
        /// Where it is going.
        let waypoint: Vec2;
        /// How the waypoint lies.
        let course: geometry::Course;

        on RouteEnded => Idle;

        state Idle {
            entry { emit!(Stop); emit!(StopTurn); }
            on NewWaypoint(place) => Steering { self.waypoint = *place; }
        }

        parallel Steering {
            entry { self.course = geometry::course(body.tank(), self.waypoint); }
            every rules::TICK => { self.course = geometry::course(body.tank(), self.waypoint); }
            on NewWaypoint(place) => {
                (self.waypoint, self.course) = (*place, geometry::course(body.tank(), *place));
            }
            when geometry::is_at(body.tank(), self.waypoint) => Idle {
                emit!(WaypointReached(self.waypoint));
            }

            state Throttle {
                state Pivoting {
                    entry { emit!(Stop); }
                    when self.course.error.abs() < SHARP_TURN => Rolling;
                }
                state Rolling {
                    let in_reverse: bool = self.course.in_reverse;
                    entry { if self.in_reverse { emit!(Backward) } else { emit!(Forward) } }
                    when self.course.error.abs() > SHARP_TURN || self.course.in_reverse != self.in_reverse
                        => Pivoting;

                    let milestone: Vec2 = body.tank().position;
                    every 1s if body.tank().position.distance(self.milestone) < HEADWAY
                        => BackingOff(self.in_reverse);
                    every 1s => { self.milestone = body.tank().position; }
                }
            }
            state Wheel {
                when self.course.error.abs() <= ON_COURSE => Straight;
                when self.course.error < -ON_COURSE => Left;
                when self.course.error > ON_COURSE => Right;

                state Straight { entry { emit!(StopTurn); } }
                state Left { entry { emit!(TurnLeft); } }
                state Right { entry { emit!(TurnRight); } }
            }
        }

        state BackingOff(was_in_reverse: bool) {
            entry {
                if self.was_in_reverse {
                    emit!(Forward)
                } else {
                    emit!(Backward)
                }
                if chance!(0.5) { emit!(TurnLeft) } else { emit!(TurnRight) }
            }
            after 300ms..700ms => Idle { emit!(Blocked); }
        }
    }

    /// Keeps the gun ahead of the enemy, or sweeps the turret's radar round.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart TurretSteering {
        context body: Body<'_>;
        events Event;
        /// How much of the enemy's movement it allows for.
        let lead: f32 = 1.0;
        /// How fast it scans, in radians per second.
        let scan_rate: f32 = 2.0;

        state Scanning {
            during(dt) { emit!(Swing(self.scan_rate * dt.as_secs_f32())); }
            on AimAt(enemy) => Aiming(*enemy);
        }
        state Aiming(enemy: Contact) {
            during(dt) {
                self.enemy = geometry::reckon(self.enemy, dt);
                emit!(Swing(geometry::swing(body.tank(), self.enemy, self.lead)));
            }
            on AimAt(enemy) => { self.enemy = *enemy; }
            on Scan => Scanning;
        }
    }
}
