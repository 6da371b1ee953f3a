use std::time::Duration;

use walkon::crowd::Outcome;
use walkon::{Crowd, Pace, Pacer, prelude::*};

use super::said;
use crate::log::ms;
use crate::support::{self, under};
use crate::tasks::play::Event::{Go, Said, Scare, Win};
use crate::tasks::play::{Event, Play, World, charts};

statechart! {
    chart Patrol {
        context walked: Duration;
        state Walking { advance(dt) { *walked += dt; } after 3s..5s => Looking; }
        state Looking { after 1s..2s => Walking; }
    }
}

#[test]
fn a_guard_who_thinks_every_ten_seconds_walks_as_far_as_one_who_thinks_each_frame() {
    let walk = |frame: u64| {
        let (mut guard, mut walked) = (Patrol::new().seeded(3), Duration::ZERO);
        (0..600_000 / frame).for_each(|_| guard.tick(&mut walked, ms(frame)).unwrap());
        walked
    };
    assert!((420..450).contains(&walk(16).as_secs()));
    assert_eq!([walk(10_000), walk(600_000)], [walk(16); 2]);

    let (mut crowd, mut walked) = (Crowd::from_iter([Patrol::new().seeded(3)]), Duration::ZERO);
    for _ in 0..6000 {
        crowd.tick(ms(100), &mut Outcome::new(), |_, turn| turn.play(&mut walked));
    }
    assert_eq!(walked, walk(16));
}

charts! { cx:
    Order {
        advance(dt) { emit!(said(dt)); }
        state A {
            advance { emit!(said(self.elapsed() + 1s)); }
            during { emit!(Scare); }
            on Go => { send!(Win); send!(Lose, 10ms); }
            on Win => { emit!(Win); }
            on Lose => { emit!(Lose); }
            when cx.open => End;
            after 30ms => { emit!(Calm); }
        }
        final End {}
    }

    Fuse {
        state Lit { advance { raise!(Go); } on Go => Out; after 30ms => { emit!(Lose); } }
        state Out { after 0s => { emit!(Win); } }
    }

    Walk { advance(dt) { emit!(said(dt)); } state Moving { after 30ms => fail; on Win => succeed; } }
    Errand {
        state Going = Walk { advance { emit!(Go); } retry 1 after 50ms; on done if !cx.open => {} on done => Home; }
        state Home {}
    }

    Still { state A {} }
    Restless from Still { let restless: bool = false; maybe restless: add to A { advance(dt) { emit!(said(dt)); } } }

    Alarm { state Set { after 30ms => Rung { emit!(Said(cx.number)); emit!(Scare); } } state Rung {} }
    Shouter { state On { advance { emit!(Go); } on Scare => Off; } state Off {} }
    Legs {
        state Moving { advance(dt) { cx.number += dt.as_millis() as u32; } on Go => Halted; }
        state Halted {}
    }
}

#[test]
fn it_comes_before_timers_sent_events_and_whens_and_never_gets_zero() {
    let mut play = Play::started(Order::new(), "+A");
    assert_eq!(play.tick(0), "Scare");
    play.send(Go);
    assert_eq!(play.tick(30), "Win 10 1010 Lose 20 1030 Calm Scare");
    play.world.open = true;
    assert_eq!(play.tick(5), "5 1035 -A +End");
    assert_eq!(play.tick(5), "");
}

#[test]
fn time_can_pass_without_a_poll() {
    let (mut order, mut emitted) = (Order::new(), Vec::new());
    let mut pacer = Pacer::new(0);
    pacer.set_pace(Pace::every(ms(1000)));
    pacer.tick_with(&mut order, &mut World::default(), ms(40), &mut emitted).unwrap();
    assert_eq!(emitted, [Said(30), Said(1030), Event::Calm, Said(10), Said(1040)]);
}

#[test]
fn what_it_raises_is_handled_before_a_timer_of_that_instant() {
    for time in [10, 30] {
        assert_eq!(Play::started(Fuse::new(), "+Lit").tick(time), "-Lit +Out Win");
    }
}

#[test]
fn it_is_off_while_a_task_waits_to_retry_and_once_it_has_ended() {
    let mut play = Play::started(Errand::new(), "+Going +Going.Moving");
    assert_eq!(play.tick(40), "Go 30 -Going.Moving");
    assert!(!play.machine.is_advancing());
    assert_eq!(play.tick(45), "-Going +Going +Going.Moving Go 5");
    assert_eq!(play.send(Win), "-Going.Moving");
    assert_eq!(play.tick(100), "");
}

#[test]
fn one_that_is_switched_off_lets_its_machine_sleep() {
    let mut play = Play::started(Restless::new(), "+A");
    assert_eq!((play.tick(5), play.machine.is_polling()), (String::new(), false));
    play.machine.data_mut().restless = true;
    assert_eq!((play.tick(5), play.machine.is_polling()), ("5".to_owned(), true));
}

variants! {
    npc Sentry {
        context World;
        events Event;
        components { alarm: Alarm; shouter: Shouter; legs: Legs; }
    }
}

#[test]
fn every_component_gets_its_time_before_any_hears_an_event_or_fires_a_timer() {
    let (mut sentry, mut emitted) = (Sentry::spawn(1, 0).unwrap(), Vec::new());
    sentry.tick_with(&mut World::default(), ms(100), &mut emitted).unwrap();
    assert_eq!(emitted, [Go, Said(30), Scare]);
    assert!(!sentry.is_polling());
}

under! { Asynchronous: statemate, Synchronous: statemate synchronous => {
    state A { advance(dt) { emit!(Job(dt.as_millis() as u8)); raise!(E); } on E => B; every 30ms => {} }
    state B { entry { emit!(F); } }
}}

#[test]
fn under_statemate_the_next_step_senses_what_it_raises() {
    use support::Event::{F, Job};
    let mut emitted = Vec::new();
    Asynchronous::new().tick_with(&mut (), ms(40), &mut emitted).unwrap();
    Synchronous::new().tick_with(&mut (), ms(40), &mut emitted).unwrap();
    assert_eq!(emitted, [Job(30), F, Job(30), Job(10), F]);
}

#[test]
fn diagrams_show_it_and_the_export_says_what_it_cannot_write() {
    assert!(Patrol::diagram().mermaid().to_string().contains("advance / "));
    assert!(Patrol::diagram().scxml().to_string().contains("a block that runs whenever time has passed"));
}

#[test]
fn a_trace_has_what_it_raises_at_the_end_of_its_stretch() {
    let (mut fuse, recorder) = (Fuse::new(), &mut walkon::trace::Recorder::new(100));
    fuse.tick_with(&mut World::default(), ms(50), recorder).unwrap();
    let text = recorder.trace().to_string();
    let lines: Vec<_> = text.lines().map(|line| line.split("  (").next().unwrap().trim()).collect();
    assert_eq!(
        lines,
        [
            "0    0.000s  start Fuse",
            "1    0.000s  enter Lit  <- 0",
            "2    0.030s  raise Go  <- 1",
            "3    0.030s  Lit on Go => Out  <- 2",
            "4    0.030s  exit Lit  <- 3",
            "5    0.030s  enter Out  <- 3",
            "6    0.030s  timer Out after 0s  <- 5",
            "7    0.030s  Out after 0s  <- 6",
            "8    0.030s  emit Win  <- 7",
        ]
    );
}

statechart! {
    rule Timed(?period = 1h) {
        match { ?S: after; }
        rewrite {
            add to ?S {
                advance(dt) { emit!(crate::time::said(dt + self.elapsed())); }
                every ?period staggered => {}
            }
        }
    }

    #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    chart TimedAlarm from Alarm { context cx: World; apply Timed; }
}

#[test]
fn a_rule_can_add_all_three() {
    let mut play = Play::started(TimedAlarm::new(), "+Set");
    assert_eq!([play.tick(10), play.tick(100)], ["20", "50 -Set 0 Scare +Rung"]);
}
