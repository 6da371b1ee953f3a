//! `par_tick` beside `tick`, for the heist's townsfolk without their pools.
//!
//! A pool is shared, so those who claim cannot be ticked together. A timer stands in for the path search.

use core::time::Duration;

use walkon::crowd::Outcome;
use walkon::{Crowd, prelude::*};

use crate::race::{Contestant, Workload};

const FRAME: Duration = Duration::from_millis(100);
const TICKS_IN_A_ROUND: usize = 4;

#[derive(Clone, Default)]
struct Body {
    at: f32,
    thirst: f32,
    boredom: f32,
    tiredness: f32,
}

statechart! {
    chart Walk(to: f32) {
        context body: Body;
        sequence Trip {
            state Asking {
                retry 2 after 300ms..600ms;
                after 300ms => one_of { 4 => succeed, 1 => fail };
            }
            state Moving {
                advance(dt) {
                    body.at += (self.to - body.at).clamp(-1.4 * dt.as_secs_f32(), 1.4 * dt.as_secs_f32());
                }
                when (self.to - body.at).abs() < 0.1 => succeed;
            }
        }
    }

    chart Needs {
        context body: Body;
        entry {
            (body.thirst, body.boredom, body.tiredness) =
                (random!(0.0..0.25), random!(0.0..0.5), random!(0.0..0.5));
        }
        every 5s staggered => { body.thirst += 0.02; body.boredom += 0.02; body.tiredness += 0.01; }
    }

    chart Life {
        context body: Body;
        select Living {
            every 2s staggered => reconsider;
            margin 0.2;

            sequence Resting {
                score 0.2;
                state GoingHome = Walk(0.0);
                state AtHome { after 10s..30s => succeed; }
            }
            sequence Sleeping {
                score body.tiredness;
                cooldown 10s on failure;
                state ToBed = Walk(1.0);
                state Lying { after 1min => succeed { body.tiredness = 0.0; } }
            }
            sequence Drinking {
                score body.boredom;
                cooldown 10s on failure;
                state ToStool = Walk(15.0);
                state Sitting { commit; after 15s..25s => succeed { body.boredom = 0.0; } }
            }
            sequence FetchingWater {
                score body.thirst;
                cooldown 1min on failure;
                after 1min => fail;
                state ToWell = Walk(-20.0);
                state Drawing { commit; after 3s => succeed { body.thirst = 0.0; } }
            }
        }
    }
}

variants! {
    npc Townie {
        context Body;
        components { needs: Needs; life: Life; }
    }
}

fn contestant(name: &'static str, count: u32, is_parallel: bool) -> Contestant {
    let mut crowd = Crowd::<Townie>::spawn(1, count).expect("it draws nothing");
    let (mut bodies, mut outcome) = (vec![Body::default(); crowd.rows()], Outcome::new());
    // A minute, so that they are no longer in step.
    crowd.tick(Duration::from_secs(60), &mut outcome, |key, turn| turn.play(&mut bodies[key.index()]));
    Contestant::new(name, move || {
        for _ in 0..TICKS_IN_A_ROUND {
            if is_parallel {
                let ticked =
                    crowd.par_tick(FRAME, &mut bodies, &mut outcome, |_, body, turn| turn.play(body));
                ticked.expect("there is a body for each row");
            } else {
                crowd.tick(FRAME, &mut outcome, |key, turn| turn.play(&mut bodies[key.index()]));
            }
        }
        assert!(outcome.errors.is_empty());
        bodies.iter().step_by(64).fold(0, |sum, body| sum.rotate_left(5) ^ u64::from(body.at.to_bits()))
    })
}

/// The workload for `count` townsfolk.
#[must_use]
pub fn workload(count: u32) -> Workload {
    let contestants = vec![contestant("tick", count, false), contestant("par_tick", count, true)];
    Workload {
        name: "Townsfolk".to_owned(),
        unit: "NPC-tick",
        units: count as usize * TICKS_IN_A_ROUND,
        contestants,
    }
}
