//! Chart edits. Each is a switch that [`Tank`](super::Tank) draws, and with all of them off a chart here runs
//! just as its base does.

use serde::{Deserialize, Serialize};
use walkon::prelude::*;
use walkon::rules::Hesitate;

use super::executors::{HullSteering, TurretSteering};
use super::memorisers::EnemyTracker;
use super::tactics::AttackPlanner;
use crate::world::Body;

statechart! {
    /// The [`AttackPlanner`], with five habits to choose from.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart QuirkyAttackPlanner from AttackPlanner {
        context body: Body<'_>;

        // Keeps shooting while another planner drives.
        maybe covers_retreat {
            add to Following {
                on Flee | Visit if self.in_sight => Covering;
                state Covering {
                    // Only orders start and end it.
                    score 0;
                    commit;
                    on Attack => Closing;
                    on EnemyUnsure => Idle;
                }
            }
            add to Idle { on ReadyToShoot => Covering; }
        }
        // Stops to shoot, where others circle.
        maybe stands_ground: add to Circling { score 0; }
        // Drives right up to the enemy.
        maybe charges {
            add to Following { state PointBlank { score 2; entry { emit!(Halt); } } }
            add to Circling { score 0; }
            add to Standing { score 0; }
        }
        // Doubles back on each shot, when the answer is likeliest to come.
        maybe jinks: add to Circling { on ReadyToShoot => { self.clockwise = !self.clockwise; } }
        // Is slow to reload.
        maybe fumbles: apply Hesitate(From: Ready, delay: 100ms..700ms);
    }

    /// The [`EnemyTracker`], which may forget an enemy almost as soon as it is out of sight.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart QuirkyEnemyTracker from EnemyTracker {
        context body: Body<'_>;
        maybe forgetful: scale timers in Unsure by 0.1;
    }

    /// Now and then leaves a `State` for a moment in which the tank stands still, and then asks for a new route.
    rule Stall(?spell = 2s..5s) {
        match { state ?State in ?Parent; }
        rewrite {
            add to ?Parent {
                state Stalled {
                    entry { emit!(Stop); emit!(StopTurn); }
                    after 500ms => Idle { emit!(Blocked); }
                }
            }
            add to ?State { after ?spell => Stalled; }
        }
    }

    /// The [`HullSteering`], whose engine may stall on a long leg.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart QuirkyHullSteering from HullSteering {
        context body: Body<'_>;
        maybe stalls: apply Stall(State: Steering);
    }

    /// The [`TurretSteering`], which may look where it is going and nowhere else.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart QuirkyTurretSteering from TurretSteering {
        context body: Body<'_>;
        maybe blinkered {
            add to TurretSteering {
                state FacingFront {
                    during { emit!(Swing(-body.tank().turret)); }
                    on AimAt(enemy) => Aiming(*enemy);
                    on Hit => Scanning;
                }
            }
            add to Scanning { after 3s => FacingFront; }
        }
    }
}
