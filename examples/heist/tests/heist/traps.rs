//! Seven bugs that a stealth level gets when it is written with histories, flags and counters. Each
//! test has the plain spelling, which avoids one.
//!
//! The spellings that cause three of them are refused. `deep history` around a claim (1 and 2) is the
//! error in `tests/ui/chart/claims.rs`, and `is_in!` after an exit (7) is the warning in
//! `tests/ui/chart/is_in_after_exit.rs`.

use std::time::Duration;

use walkon::{Ending, Pool, prelude::*};

const SECOND: Duration = Duration::from_secs(1);

#[derive(Clone)]
enum Event {
    Shove,
    Noise(i32),
    Spotted,
}

#[derive(Default)]
struct World {
    me: u32,
    at: i32,
    tokens: Pool<()>,
    beds: Pool<i32>,
    strikes: [u32; 5],
}

statechart! {
    chart Fighter {
        context world: World;
        events Event;
        state Fighting {
            resume Back;
            on Shove => Reeling;
            state Circling { always => Attacking; }
            state Attacking {
                claim token: () in world.tokens by world.me else Circling;
                after 3s => Circling { world.strikes[world.me as usize] += 1; }
            }
        }
        state Reeling { after 1s => Back; }
    }

    chart Sleeper {
        context world: World;
        events Event;
        select Living {
            resume Back;
            on Shove => Reeling;
            every 1min => reconsider;
            sequence Sleeping {
                claim bed: i32 in world.beds by world.me;
                state Going { after 2s => succeed { world.at = self.bed; } }
                state Lying {}
            }
        }
        state Reeling { after 1s => Back; }
    }

    chart Sentry {
        context world: World;
        events Event;
        state OnDuty {
            resume Back;
            on Shove => Reeling;
            on Spotted => Chasing;
            state Watching { on Noise(at) => Investigating(*at); }
            state Investigating(spot: i32) { after 2s => Watching { world.at = self.spot; } }
            state Chasing {}
        }
        state Reeling { defer latest Spotted; after 1s => Back; }
    }

    chart Worker {
        events Event;
        state Working {
            resume Back;
            on Shove => Reeling;
            after 10s => fail;
            state Digging { after 900s => succeed; }
        }
        state Reeling { after 1s => Back; }
    }

    chart Meal {
        context has_food: bool;
        state Chewing { after 1s if *has_food => succeed; after 2s => fail; }
    }

    chart Diner {
        context has_food: bool;
        let meals: u32;
        let misses: u32;
        state Eating = Meal {
            on done(success) => Eating { self.meals += 1; }
            on done(failure) => Eating { self.misses += 1; }
        }
    }
}

fn tick_all(fighters: &mut [Fighter], world: &mut World, dt: Duration) {
    for (me, fighter) in (0..).zip(fighters) {
        world.me = me;
        fighter.tick(world, dt).unwrap();
    }
}

#[test]
fn trap_1_a_return_does_not_make_a_third_attacker() {
    let mut world = World { tokens: Pool::from_iter([((), 2)]), ..World::default() };
    let mut fighters = [(); 3].map(|()| Fighter::new());
    tick_all(&mut fighters, &mut world, SECOND / 10);
    assert!(world.tokens.holders(&()).eq([0, 1]));

    world.me = 0;
    fighters[0].dispatch(&mut world, &Event::Shove).unwrap();
    tick_all(&mut fighters, &mut world, SECOND / 2);
    tick_all(&mut fighters, &mut world, SECOND / 2);

    use FighterStateId::{Attacking, Circling};
    assert_eq!(fighters.map(|fighter| fighter.active().last()), [Circling, Attacking, Attacking].map(Some));
    assert!(world.tokens.holders(&()).eq([1, 2]));
}

#[test]
fn trap_2_a_sleeper_who_gets_another_bed_walks_to_it() {
    let mut world = World { beds: Pool::from_iter([(5, 1), (76, 1)]), ..World::default() };
    let mut sleeper = Sleeper::new();
    sleeper.tick(&mut world, 2 * SECOND).unwrap();
    assert_eq!((sleeper.active().last(), world.at), (Some(SleeperStateId::Lying), 5));

    sleeper.dispatch(&mut world, &Event::Shove).unwrap();
    world.me = 1;
    Sleeper::new().start(&mut world).unwrap();
    world.me = 0;

    sleeper.tick(&mut world, SECOND).unwrap();
    assert_eq!((sleeper.active().last(), world.at), (Some(SleeperStateId::Going), 5));
    sleeper.tick(&mut world, 2 * SECOND).unwrap();
    assert_eq!((sleeper.active().last(), world.at), (Some(SleeperStateId::Lying), 76));
}

#[test]
fn trap_3_a_guard_still_knows_what_it_was_investigating() {
    let (mut sentry, mut world) = (Sentry::new(), World::default());
    sentry.dispatch_all(&mut world, &[Event::Noise(40), Event::Shove]).unwrap();
    sentry.tick(&mut world, 3 * SECOND).unwrap();
    assert_eq!((sentry.active().last(), world.at), (Some(SentryStateId::Watching), 40));
}

#[test]
fn trap_4_interruptions_do_not_restart_a_timeout() {
    let mut worker = Worker::new();
    for _ in 0..3 {
        worker.tick(&mut (), 3 * SECOND).unwrap();
        worker.dispatch(&mut (), &Event::Shove).unwrap();
        worker.tick(&mut (), SECOND).unwrap();
    }
    assert_eq!((worker.ending(), worker.next_deadline()), (None, Some(SECOND)));
    worker.tick(&mut (), SECOND).unwrap();
    assert_eq!(worker.ending(), Some(Ending::Failure));
}

#[test]
fn trap_5_what_is_spotted_while_reeling_is_not_lost() {
    let (mut sentry, mut world) = (Sentry::new(), World::default());
    sentry.dispatch(&mut world, &Event::Shove).unwrap();
    // More than a queue of deferred events holds.
    for _ in 0..20 {
        sentry.dispatch(&mut world, &Event::Spotted).unwrap();
    }
    assert_eq!(sentry.active().last(), Some(SentryStateId::Reeling));
    sentry.tick(&mut world, SECOND).unwrap();
    assert_eq!(sentry.active().last(), Some(SentryStateId::Chasing));
}

#[test]
fn trap_6_five_guards_share_two_tokens_evenly() {
    let mut world = World { tokens: Pool::from_iter([((), 2)]), ..World::default() };
    let mut fighters = [(); 5].map(|()| Fighter::new());
    while world.strikes.iter().sum::<u32>() < 150 {
        tick_all(&mut fighters, &mut world, SECOND / 10);
    }
    assert_eq!(world.strikes, [30; 5]);
}

#[test]
fn trap_7_a_success_is_not_counted_as_a_failure() {
    let mut diner = Diner::new();
    diner.tick(&mut true, 3 * SECOND).unwrap();
    diner.tick(&mut false, 2 * SECOND).unwrap();
    assert_eq!((diner.data().meals, diner.data().misses), (3, 1));
}
