//! Who hears what and when, the shared clock, and the limits.

use core::time::Duration;

use walkon::{StepErrorKind, prelude::*};

use crate::probe::{Counter, Log, Probe, Word, started, trace};

const MS: Duration = Duration::from_millis(1);

variants! {
    npc Chatty {
        context Log;
        events Word;
        components {
            a: Probe {
                name: "a",
                replies: &[("start", "hi"), ("go", "one"), ("go", "two")],
                finishes_on: "three",
            };
            absent: Probe { name: "absent" } if false;
            b: Probe { name: "b", replies: &[("go", "three"), ("one", "four")], finishes_on: "stop" };
            c: Probe { name: "c", finishes_on: "one" };
        }
    }
}

#[test]
fn all_start_before_any_event_is_delivered() {
    let mut npc = Chatty::spawn(0, 0).unwrap();
    let (log, host) = trace(|log, host| npc.dispatch_with(log, &Word("x"), host));
    assert_eq!(log, "a:start b:start c:start b:hi c:hi a:x b:x c:x");
    assert_eq!(host, "hi");
    assert_eq!(trace(|log, host| npc.start_with(log, host)).0, "");
}

#[test]
fn emitted_events_reach_the_others_in_order_once_the_current_one_has() {
    let mut npc = started::<Chatty>();
    let (log, host) = trace(|log, host| npc.dispatch_with(log, &Word("go"), host));
    assert_eq!(log, "a:go b:go c:go b:one c:one b:two c:two a:three c:three a:four c:four");
    assert_eq!(host, "one two three four");
}

#[test]
fn an_npc_is_finished_when_all_its_present_components_are() {
    let mut npc = started::<Chatty>();
    npc.dispatch(&mut Log::new(), &Word("go")).unwrap();
    assert!(!npc.is_finished());
    npc.dispatch(&mut Log::new(), &Word("stop")).unwrap();
    assert!(npc.is_finished());
}

variants! {
    npc Timed {
        context Log;
        events Word;
        layer first {
            a: Probe { name: "a", period: Some(30ms), replies: &[("timer", "tock"), ("update", "seen")] };
        }
        layer second {
            counter: Counter;
            b: Probe { name: "b", period: Some(20ms), replies: &[("update", "moved")] };
        }
    }
}

#[test]
fn timers_fire_by_deadline_then_component_and_updates_follow() {
    let mut npc = started::<Timed>();
    let (log, host) = trace(|log, host| npc.tick_with(log, 65 * MS, host));
    let timers = "b:timer a:timer b:tock b:timer a:timer b:tock b:timer";
    assert_eq!(log, format!("{timers} a:update b:seen b:update a:moved"));
    assert_eq!(host, "tock tock seen moved");
    assert_eq!(npc.next_deadline(), Some(15 * MS));
    assert_eq!(npc.counter().ticks, 1);
}

#[test]
fn timers_do_not_depend_on_the_frame_rate() {
    let timers = |ticks: u32| {
        let (mut npc, mut log) = (started::<Timed>(), Log::new());
        (0..ticks).for_each(|_| npc.tick(&mut log, 1000 * MS / ticks).unwrap());
        log.retain(|entry| entry.ends_with("timer") || entry.ends_with("tock"));
        log
    };
    assert_eq!(timers(1).len(), 50 + 2 * 33);
    assert_eq!(timers(1), timers(1000));
}

variants! {
    npc Echo {
        context Log;
        events Word;
        limits { steps: 3, queue: 2 }
        components {
            a: Probe {
                name: "a",
                period: Some(10ms),
                replies:
                    &[("ping", "pong"), ("timer", "pong"), ("flood", "x"), ("flood", "y"), ("flood", "z")],
            };
            b: Probe { name: "b", replies: &[("pong", "ping")] };
        }
    }
    npc Restless {
        context Log;
        events Word;
        components { idle: Counter; busy: Probe { period: Some(0s) }; }
    }
    npc Mute { components { counter: Counter; } }
}

#[test]
fn an_endless_exchange_is_an_error_and_the_npc_stays_usable() {
    let (mut npc, mut log) = (started::<Echo>(), Log::new());
    let error = npc.tick(&mut log, 15 * MS).unwrap_err();
    assert_eq!(log.join(" "), "a:timer b:pong a:ping b:pong");
    assert_eq!(
        (error.kind(), error.npc(), error.slot()),
        (StepErrorKind::EndlessLoop, Some("Echo"), Some("b"))
    );
    assert_eq!((error.dropped_events(), error.dropped_time()), (1, 5 * MS));
    assert_eq!(trace(|log, host| npc.dispatch_with(log, &Word("x"), host)).0, "a:x b:x");
}

#[test]
fn a_full_queue_is_an_error_once_the_current_event_has_reached_everyone() {
    let (mut npc, mut log) = (started::<Echo>(), Log::new());
    let error = npc.dispatch(&mut log, &Word("flood")).unwrap_err();
    assert_eq!(log.join(" "), "a:flood b:flood");
    assert_eq!(
        (error.kind(), error.slot(), error.dropped_events()),
        (StepErrorKind::QueueFull, Some("a"), 3)
    );
}

#[test]
fn a_timer_that_is_always_due_is_blamed() {
    let error = started::<Restless>().tick(&mut Log::new(), MS).unwrap_err();
    assert_eq!(
        (error.kind(), error.machine()),
        (StepErrorKind::EndlessLoop, core::any::type_name::<Probe>())
    );
}

#[test]
fn an_npc_without_a_context_or_events_runs_in_any_context() {
    let mut npc = Mute::spawn(0, 0).unwrap();
    npc.tick(&mut (), MS).unwrap();
    npc.tick(&mut [1, 2][..], MS).unwrap();
    assert_eq!((npc.counter().ticks, npc.next_deadline()), (2, None));
}
