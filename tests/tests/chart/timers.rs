//! `after` and `every`.

use core::time::Duration;

use proptest::prelude::{any, prop, prop_assert_eq};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use walkon::prelude::*;

use crate::log::{Log, active, ms};

use Event::*;

statechart! {
    chart Watch {
        context log: Log;
        events Event { Leave, Back, Again }
        state On {
            deep history Last;
            on Leave => Off;
            on Again => On;
            every 100ms => { log.say("beat"); }
            state A { after 30ms => B { log.say("a"); } }
            state B { after 30ms if log.flag => A { log.say("b"); } }
        }
        state Off { on Back => Last; }
    }
}

#[test]
fn a_timer_started_by_a_timer_counts_from_that_instant() {
    let (mut log, mut chart) = (Log::default(), Watch::new());
    log.flag = true;
    assert_eq!(chart.next_deadline(), None);
    assert_eq!(log.tick(&mut chart, 29), "");
    assert_eq!(log.tick(&mut chart, 1), "a");
    assert_eq!(log.tick(&mut chart, 175), "b a beat b a b beat");
    assert_eq!(chart.next_deadline(), Some(ms(5)));
}

#[test]
fn an_after_whose_guard_was_false_does_not_fire_later() {
    let (mut log, mut chart) = (Log::default(), Watch::new());
    assert_eq!(log.tick(&mut chart, 60), "a");
    log.flag = true;
    assert_eq!(log.tick(&mut chart, 140), "beat beat");
}

#[test]
fn exit_cancels_timers_and_any_entry_restarts_them() {
    let (mut log, mut chart) = (Log::default(), Watch::new());
    log.flag = true;
    assert_eq!(log.tick(&mut chart, 50), "a");
    log.send(&mut chart, Leave);
    assert_eq!(log.tick(&mut chart, 1000), "");
    log.send(&mut chart, Back);
    assert_eq!(log.tick(&mut chart, 29), "");
    assert_eq!(log.tick(&mut chart, 70), "b a b");
    log.send(&mut chart, Again);
    assert_eq!(log.tick(&mut chart, 99), "a b a");
    assert_eq!(log.tick(&mut chart, 1), "beat");
}

#[test]
fn timers_due_together_fire_outer_state_first_and_then_as_written() {
    statechart! {
        chart Tie {
            context log: Log;
            parallel P {
                state L { after 1s => { log.say("l1"); } every 1s => { log.say("l2"); } }
                state R { after 1s => Out; after 1s => { log.say("cancelled"); } }
                after 1s => { log.say("outer"); }
            }
            state Out { entry { log.say("+Out"); } exit { log.say("-Out"); } }
        }
    }
    assert_eq!(Log::default().tick(&mut Tie::new(), 1000), "outer l1 l2 +Out");
}

#[test]
fn a_delay_is_worked_out_after_entry_and_again_for_each_period() {
    statechart! {
        chart Slowing {
            let period: Duration = 1h;
            state A { entry { self.period = 10ms; } every self.period => { self.period *= 2; } }
        }
    }
    let mut chart = Slowing::new();
    chart.start(&mut ()).unwrap();
    let waits = [(); 4].map(|()| {
        let wait = chart.next_deadline().unwrap();
        chart.tick(&mut (), wait).unwrap();
        wait.as_millis()
    });
    // The next period begins before the action runs.
    assert_eq!(waits, [10, 10, 20, 40]);
}

#[test]
fn duration_literals_are_exact() {
    statechart! {
        chart Units { let all: [Duration; 6] = [7us, 0.1ms, 1.5s, 2min, 0.5h, 1_000ms]; }
    }
    let micros = Units::new().data().all.map(|duration| duration.as_micros());
    assert_eq!(micros, [7, 100, 1_500_000, 120_000_000, 1_800_000_000, 1_000_000]);
}

#[test]
fn time_neither_drifts_nor_wraps() {
    statechart! {
        chart Clock {
            let hours: u32 = 0;
            every 1h => { self.hours += 1; }
        }
        chart Patient { state A { after Duration::MAX => B; } state B {} }
    }
    let mut clock = Clock::new();
    for _ in 0..10_000 {
        clock.tick(&mut (), Duration::new(3600, 1)).unwrap();
    }
    assert_eq!(clock.data().hours, 10_000);
    assert_eq!(clock.next_deadline(), Some(Duration::new(3599, 999_990_000)));

    let mut patient = Patient::new();
    for _ in 0..3 {
        patient.tick(&mut (), Duration::MAX).unwrap();
    }
    assert_eq!(active!(patient), "A");
}

#[test]
fn the_frame_rate_changes_nothing() {
    statechart! {
        #[derive(Debug, PartialEq)]
        chart Busy {
            context log: Log;
            events Event;
            parallel P {
                state L {
                    state A {
                        entry { log.say("+A"); }
                        exit { log.say("-A"); }
                        after 1ms..40ms => one_of { 2 => A, 1 => B };
                    }
                    state B {
                        entry { log.say("+B"); }
                        exit { log.say("-B"); }
                        after 25ms => Fork { raise!(Again); }
                    }
                    state Fork { always => one_of { 1 => A, 1 => B }; }
                }
                state R {
                    every 5ms..=30ms if chance!(0.5) => { log.say("beat"); }
                    state C {
                        entry { log.say("+C"); }
                        exit { log.say("-C"); }
                        on Again if chance!(0.7) => D;
                    }
                    state D { entry { log.say("+D"); } exit { log.say("-D"); } after 25ms => C; }
                }
                // Polled once a frame, so it must not take draws from the others.
                state Idle { when chance!(0.0) => {} during { let _ = chance!(0.5); } }
            }
        }
    }
    let config = Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let frames = prop::collection::vec(0..50_000_000u64, 1..60);
    let outcome = TestRunner::new(config).run(&(any::<u64>(), frames), |(seed, frames)| {
        let run = |frames: &[u64]| {
            let (mut log, mut chart) = (Log::default(), Busy::new().seeded(seed));
            for &frame in frames {
                chart.tick(&mut log, Duration::from_nanos(frame)).unwrap();
            }
            (log.take(), chart.state(), chart.next_deadline())
        };
        prop_assert_eq!(run(&frames), run(&[frames.iter().sum()]));
        Ok(())
    });
    outcome.unwrap();
}
