//! `when`, `during`, and the order of the parts of a tick.

use walkon::prelude::*;

use crate::log::Log;

#[test]
fn a_tick_runs_timers_then_when_then_during_from_the_outside_in() {
    statechart! {
        chart Order {
            context log: Log;
            during(dt) { log.say(dt.as_millis()); }
            state Outer {
                during { log.say("outer"); }
                state A { after 10ms => B { log.say("timer"); } during { log.say("a"); } }
                state B { when log.flag => C { log.say("when"); } during { log.say("b"); } }
                state C { during { log.say("c"); } }
            }
        }
    }
    let (mut log, mut chart) = (Log::default(), Order::new());
    assert_eq!(log.tick(&mut chart, 5), "5 outer a");
    assert_eq!(log.tick(&mut chart, 6), "timer 6 outer b");
    log.flag = true;
    assert_eq!(log.tick(&mut chart, 0), "when 0 outer c");
    assert_eq!(log.tick(&mut Order::new(), 20), "timer when 20 outer c");
}

statechart! {
    chart Coward {
        context log: Log;
        events Event { Ignored, Calm }
        state Alive {
            when log.flag => Fleeing;
            state Idle { entry { log.say("+Idle"); } exit { log.say("-Idle"); } }
            state Fleeing {
                entry { log.say("+Fleeing"); }
                exit { log.say("-Fleeing"); }
                on Calm => Idle;
                on Ignored if false => {}
            }
        }
    }
}

#[test]
fn when_is_checked_after_the_start_and_after_an_event_that_nothing_handles() {
    let (mut log, mut chart) = (Log::default(), Coward::new());
    assert_eq!(log.start(&mut chart), "+Idle");
    log.flag = true;
    assert_eq!(log.send(&mut chart, Event::Ignored), "-Idle +Fleeing");
    assert_eq!(log.start(&mut Coward::new()), "+Idle -Idle +Fleeing");
}

#[test]
fn a_when_into_its_own_descendants_rests_while_they_are_active() {
    let (mut log, mut chart) = (Log::default(), Coward::new());
    log.flag = true;
    log.start(&mut chart);
    assert_eq!(log.tick(&mut chart, 16), "");
    assert_eq!(log.send(&mut chart, Event::Calm), "-Fleeing +Idle -Idle +Fleeing");
}

#[test]
fn a_targetless_when_repeats_until_its_guard_is_false() {
    statechart! {
        chart Countdown {
            context log: Log;
            let left: u8 = 3;
            when self.left > 0 => { log.say(self.left); self.left -= 1; }
        }
    }
    assert_eq!(Log::default().start(&mut Countdown::new()), "3 2 1");
}

#[test]
fn what_during_raises_is_handled_after_every_during_block() {
    statechart! {
        chart Raiser {
            context log: Log;
            events Event;
            state A { during { raise!(Calm); } on Calm => B; state Inner { during { log.say("inner"); } } }
            state B { entry { log.say("+B"); } exit { log.say("-B"); } }
        }
    }
    assert_eq!(Log::default().tick(&mut Raiser::new(), 1), "inner +B");
}
