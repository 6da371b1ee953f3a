//! Patterns, `raise!` and `emit!`.

use walkon::prelude::*;

use crate::log::{Log, ms};

#[derive(Debug, PartialEq)]
enum Event {
    Jump,
    Land,
    Hit(u32),
    Heal(u32),
    Say { text: String },
}

#[test]
fn patterns_match_as_in_rust() {
    statechart! {
        chart Ear {
            context log: Log;
            events Event;
            on Hit(0) => { log.say("miss"); }
            on Hit(n @ 1..=9) | Heal(n) => { log.say(n); }
            on e @ Hit(_) => { log.say(format!("{e:?}")); }
            on Say { text } if text.len() > 1 => { log.say(text); }
            on _ => { log.say("other"); }
        }
    }
    let say = |text: &str| Event::Say { text: text.into() };
    let events =
        [Event::Hit(0), Event::Hit(9), Event::Heal(20), Event::Hit(10), say("hi"), say("x"), Event::Jump];
    let heard = events.map(|event| Log::default().send(&mut Ear::new(), event));
    assert_eq!(heard, ["miss", "9", "20", "Hit(10)", "hi", "other", "other"]);
}

#[test]
fn an_event_raised_on_entry_waits_for_the_transition_to_end() {
    statechart! {
        chart Jumper {
            context log: Log;
            events Event;
            state Ground { entry { log.say("+Ground"); } exit { log.say("-Ground"); } on Jump => Air; }
            state Air {
                entry { raise!(Land); }
                entry { log.say("+Air"); }
                exit { log.say("-Air"); }
                on Land => Ground;
            }
        }
    }
    let (mut log, mut chart) = (Log::default(), Jumper::new());
    log.start(&mut chart);
    for _ in 0..2 {
        assert_eq!(log.send(&mut chart, Event::Jump), "-Ground +Air -Air +Ground");
    }
}

#[test]
fn raised_events_keep_their_order_and_wait_for_eventless_transitions() {
    statechart! {
        chart Queue {
            context log: Log;
            events Event;
            on Hit(n) => {
                log.say(n);
                if *n == 1 {
                    raise!(Hit(3));
                }
            }
            state A { entry { raise!(Hit(1)); raise!(Hit(2)); } always => B; }
            state B { entry { log.say("B"); } }
        }
    }
    assert_eq!(Log::default().start(&mut Queue::new()), "B 1 2 3");
}

#[test]
fn emitted_events_go_to_the_host_and_not_to_the_chart() {
    statechart! {
        chart Voice {
            context log: Log;
            events Event;
            entry { emit!(Say { text: "hi".into() }); }
            on Land => { log.say("heard itself"); }
            on Jump => { let event = Event::Land; emit!(event); emit!(Event::Hit(1)); }
            after 1s => { emit!(Heal(2)); }
        }
    }
    let (log, mut chart, mut host) = (&mut Log::default(), Voice::new(), Vec::new());
    chart.start_with(log, &mut host).unwrap();
    chart.dispatch_with(log, &Event::Jump, &mut host).unwrap();
    chart.tick_with(log, ms(1000), &mut host).unwrap();
    assert_eq!(host, [Event::Say { text: "hi".into() }, Event::Land, Event::Hit(1), Event::Heal(2)]);
    assert_eq!(log.take(), "");
}
