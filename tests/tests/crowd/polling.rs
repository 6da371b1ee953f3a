//! `when` guards are asked without a step. A recorder makes every poll a step, and so gives the results to match.

use std::cell::RefCell;
use std::time::Duration;

use walkon::crowd::Outcome;
use walkon::trace::Recorder;
use walkon::{Crowd, Pace, prelude::*};

const TICK: Duration = Duration::from_millis(30);

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
enum Event {
    Ring,
}

/// Each answer depends on all the questions before it, so a guard that is asked twice, or out of turn, changes the log.
#[derive(Default)]
struct Oracle(RefCell<Vec<(u32, bool)>>);

impl Oracle {
    fn says(&self, question: u32) -> bool {
        let mut log = self.0.borrow_mut();
        let answer = (log.len() as u32 + 31 * question).wrapping_mul(0x9e37_79b9) >> 28 == 0;
        log.push((question, answer));
        answer
    }
}

statechart! {
    #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    chart Nested {
        context oracle: Oracle;
        events Event;
        let first: u32 = 1;
        parallel Both {
            when oracle.says(0) => Away(7);
            state Left {
                state L0 { when oracle.says(self.first) => L1; when oracle.says(2) => L2; after 200ms => L2; }
                state L1 { when oracle.says(3) => L0 { emit!(Ring); } }
                state L2 { when oracle.says(3) => L0; }
            }
            state Right {
                state R0 { when is_in!(L0) && oracle.says(4) => R1; on Ring => R1; }
                state R1 { cooldown 100ms; after 70ms => R0; }
            }
        }
        state Away(question: u32) { when oracle.says(self.question) => Both; after 400ms => Both; }
    }

    /// Some of its states need a step on every tick.
    #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    chart Mixed {
        context oracle: Oracle;
        events Event;
        state Asking { when oracle.says(10) => Working; on Ring => Timing; }
        state Working { during { oracle.says(11); } when oracle.says(12) => Drawing; }
        state Drawing { when oracle.says(13) && chance!(0.9) => Timing; }
        state Timing { when oracle.says(self.elapsed().as_millis() as u32) => Asking { emit!(Ring); } }
    }
}

/// Two of these have more guards than have bits.
macro_rules! fussy {
    ($($question:literal)*) => {
        statechart! {
            #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
            chart Fussy {
                context oracle: Oracle;
                events Event;
                state Idle { after 300ms => Asking; }
                state Asking { $(when oracle.says($question) => Idle;)* }
            }
        }
    };
}
fussy!(20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35);

variants! {
    #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    npc Whole {
        context Oracle;
        events Event;
        components {
            either: one_of { 1 => Nested, 1 => Mixed };
            nested: Nested { first: 40 } if chance(0.5);
            fussy: Fussy if chance(0.5);
            fussier: Fussy if chance(0.5);
        }
    }
}

#[test]
fn a_loop_and_a_crowd_ask_each_guard_once_and_in_the_order_of_a_step() {
    let npcs = || Whole::population(3).take(70).map(Result::unwrap);
    let [mut stepped, mut looped]: [Vec<_>; 2] = [npcs().collect(), npcs().collect()];
    let mut crowd: Crowd<_> = npcs().collect();
    let ([mut expected, mut of_loop, mut of_crowd], mut outcome) = (<[Oracle; 3]>::default(), Outcome::new());
    let mut emitted = Vec::new();
    for tick in 0..120 {
        for (index, (stepped, looped)) in stepped.iter_mut().zip(&mut looped).enumerate() {
            stepped.tick_with(&mut expected, TICK, &mut Recorder::new(1)).unwrap();
            looped.tick_with(&mut of_loop, TICK, &mut |event| emitted.push((index, event))).unwrap();
        }
        crowd.tick(TICK, &mut outcome, |_, turn| turn.play(&mut of_crowd));
        if tick % 25 == 24 {
            crowd = serde_json::from_str(&serde_json::to_string(&crowd).unwrap()).unwrap();
        }
    }
    assert!(of_loop.0 == expected.0 && of_crowd.0 == expected.0);
    assert!(outcome.emitted.iter().map(|&(key, event)| (key.index(), event)).eq(emitted));
    crowd.catch_up();
    assert!(looped == stepped && crowd.iter().map(|(_, npc)| npc).eq(&stepped));
    for question in [0, 1, 2, 3, 4, 7, 10, 12, 13, 20, 40] {
        assert!(expected.0.borrow().contains(&(question, true)), "guard {question} has never held");
    }
}

statechart! {
    #[derive(Clone, Debug, PartialEq)]
    chart Sentry {
        context is_seen: bool;
        state Watching { when *is_seen => Chasing; after 1s => Resting; }
        state Chasing { after 500ms => Resting; }
        state Resting {}
    }
}

#[test]
fn a_poller_says_how_far_it_lags_and_catches_up_before_its_step() {
    let (mut crowd, outcome) = (Crowd::new(), &mut Outcome::new());
    let key = crowd.insert(Sentry::new());
    for _ in 0..10 {
        crowd.tick(TICK, outcome, |_, turn| turn.play(&mut false));
    }
    let answers = |crowd: &Crowd<Sentry>| {
        [crowd.lag(key), crowd.next_deadline(key), crowd.get(key).unwrap().next_deadline()]
            .map(|time| time.unwrap().as_millis())
    };
    assert_eq!(answers(&crowd), [270, 700, 970]);

    let mut caught_up = crowd.clone();
    caught_up.catch_up();
    assert_eq!(answers(&caught_up), [0, 700, 700]);

    crowd.tick(TICK, outcome, |_, turn| turn.play(&mut true));
    assert_eq!(answers(&crowd), [0, 500, 500]);
    crowd.remove(key);
    assert_eq!(crowd.lag(key), None);
}

#[test]
fn a_poller_that_lags_can_be_recorded_or_paused() {
    let (mut crowd, outcome, recorder) = (Crowd::new(), &mut Outcome::new(), &mut Recorder::new(9));
    let key = crowd.insert(Sentry::new());
    for _ in 0..10 {
        crowd.tick(TICK, outcome, |_, turn| turn.play(&mut false));
    }
    crowd.tick(TICK, outcome, |_, turn| turn.play_with(&mut false, recorder));
    assert_eq!(crowd.get(key).unwrap().next_deadline(), Some(Duration::from_millis(670)));

    crowd.tick(TICK, outcome, |_, turn| turn.play(&mut false));
    crowd.set_pace(key, Pace::PAUSED);
    crowd.tick(TICK, outcome, |_, turn| turn.play(&mut true));
    crowd.set_pace(key, Pace::FULL);
    assert_eq!(crowd.next_deadline(key), Some(Duration::from_millis(640)));
}
