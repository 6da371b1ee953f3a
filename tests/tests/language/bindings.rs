//! Guards that bind.

use core::cell::Cell;
use core::fmt::Display;

use walkon::prelude::*;

use crate::log::{Log, active};
use crate::support::{Event, Event::*, under};

/// Not `Copy`, so that a binding must move.
fn room(number: u8) -> Option<String> {
    (number > 0).then(|| format!("r{number}"))
}

under!(Guest: scxml, StepGuest: statemate => {
    context log: Log;
    let nights: u8 = 2;
    state Lobby {
        let tip: u8 = 5;
        exit { log.say("-Lobby"); self.nights = 0; }
        on Job(n) if *n < 9 && let Some(mut key) = room(*n) && let nights = self.nights && key != "r3"
            => Room(key.clone()) { key.push('!'); log.say(format!("{key}{nights}{n}{}", self.tip)); raise!(F); }
        on Job(n) if let Some(n) = n.checked_sub(9) => { log.say(n); }
        on Job(0..9) => { log.say("none"); }
    }
    state Room(key: String) { entry { log.say(format!("+{}", self.key)); } on F => { log.say("f"); } }
});

#[test]
fn bindings_reach_the_arguments_and_the_action_after_the_exits() {
    fn run(mut chart: impl Step<Log, Event = Event>) -> [String; 4] {
        [0, 3, 11, 1].map(|n| Log::default().send(&mut chart, Job(n)))
    }
    assert_eq!([run(Guest::new()), run(StepGuest::new())], [["none", "none", "2", "-Lobby r1!215 +r1 f"]; 2]);
}

under!(Pair: scxml, StepPair: statemate, SlowPair: statemate synchronous => {
    context log: Log;
    parallel Both {
        on Job(9) if let Some(key) = room(9) => Gone(key);
        state Left {
            state L {
                on Job(n) if *n < 9 && let Some(key) = room(*n) => { log.say(key); }
                on E if let Some(key) = room(4) => { log.say(key); }
            }
        }
        state Right {
            state R {
                on Job(n) if *n < 9 && let Some(key) = room(*n + 1) => { log.say(key); }
                on E if let Some(key) = room(5) => { log.say(key); send!(Job(9)); }
            }
        }
    }
    state Gone(key: String) { entry { log.say(&self.key); } }
});

#[test]
fn transitions_of_one_step_each_keep_their_own() {
    fn run(mut chart: impl Step<Log, Event = Event>) -> String {
        let mut log = Log::default();
        for event in [Job(1), E] {
            chart.dispatch(&mut log, &event).unwrap();
            (0..2).for_each(|_| chart.tick(&mut log, Default::default()).unwrap());
        }
        log.take()
    }
    assert_eq!([run(Pair::new()), run(StepPair::new()), run(SlowPair::new())], ["r1 r2 r4 r5 r9"; 3]);
}

pub struct Desk<'a> {
    asked: &'a Cell<u8>,
    names: Vec<String>,
}

impl Desk<'_> {
    fn ask(&self) -> Option<u8> {
        self.asked.set(self.asked.get() + 1);
        Some(self.asked.get())
    }
}

#[derive(PartialEq)]
struct Seat {
    row: u8,
}

statechart! {
    chart Usher {
        context desk: Desk<'_>;
        events Event;
        state Waiting {
            // Only the guard reads `names`, so it may borrow.
            when let [names, ..] = &desk.names[..]
                && let Some(row) = desk.ask()
                && let name = names.clone()
                => one_of { 0 => Front(name), 1 => Back(name, row) } { desk.names.clear(); }
        }
        state Front(name: String) {}
        state Back(name: String, row: u8) {
            after 1s
                if let Seat { row: row @ 1..=3 } = (Seat { row: self.row }) && Seat { row } == Seat { row: 1 }
                    && if let Some(first) = self.name.chars().next() { first == 'A' && row > 0 } else { false }
                => Front(format!("{}{row}", self.name));
        }
    }

    chart Crier<T: Display + Clone + Default, const TIMES: usize> {
        context heard: impl Extend<String>;
        events Event;
        let news: Option<T> = Some(T::default());
        on E if let Some(news) = self.news.clone() => { heard.extend([news.to_string().repeat(TIMES)]); }
    }
}

#[test]
fn a_guard_runs_once_and_any_arm_may_move_its_bindings() {
    let asked = Cell::new(0);
    let (mut usher, mut desk) = (Usher::new(), Desk { asked: &asked, names: vec!["Ann".into()] });
    usher.start(&mut desk).unwrap();
    assert_eq!((usher.back_data().unwrap().row, asked.get(), desk.names.len()), (1, 1, 0));
    usher.tick(&mut desk, crate::log::ms(1000)).unwrap();
    assert_eq!(usher.front_data().unwrap().name, "Ann1");
}

#[test]
fn the_chart_and_its_context_may_be_generic() {
    let mut heard = Vec::new();
    Crier::<u8, 3>::new().dispatch(&mut heard, &E).unwrap();
    assert_eq!(heard, ["000"]);
}

statechart! {
    chart Porter {
        context log: Log;
        events Event;
        state Idle {
            on Job(n) if let Some(key) = room(*n) => Carrying(key.clone()) { log.say(key); emit!(G); }
        }
        state Carrying(key: String) { entry { log.say(format!("+{}", self.key)); } on E => Idle; }
    }

    chart OddPorter from Porter {
        context log: Log;
        guard Idle: on Job if let true = log.flag;
        maybe lost: redirect Idle: on Job to Carrying("attic".into());
    }

    chart Hotel {
        context log: Log;
        parallel Open { state Day = Porter; state Night = OddPorter { set lost = true; } }
    }
}

#[test]
fn sub_charts_and_edits_keep_the_bindings() {
    let (mut hotel, mut log) = (Hotel::new(), Log::default());
    assert_eq!(log.send(&mut hotel, Job(1)), "r1 +r1");
    assert_eq!(active!(hotel), "Open Day Day.Carrying Night Night.Idle");
    log.flag = true;
    assert_eq!([E, Job(2)].map(|event| log.send(&mut hotel, event)), ["", "r2 r2 +r2 +attic"]);
}

statechart! {
    chart Sorter {
        context log: Log;
        events Event;
        state Shut {
            defer Job(n)
                if let Some(key) = room(*n)
                    && key != "r2";
            on E => Open {
                send!(Job(7));
                send!(Job(8));
                cancel!(Job(n) if let Some(key) = room(*n) && key == "r7");
            }
        }
        state Open { on Job(n) => { log.say(n); } }
    }
}

#[test]
fn defer_and_cancel_may_bind_for_themselves() {
    let (mut sorter, mut log) = (Sorter::new(), Log::default());
    assert_eq!(log.send_all(&mut sorter, &[Job(0), Job(1), Job(2), E]), "1");
    assert_eq!(log.tick(&mut sorter, 1), "8");
}

statechart! {
    chart Errand {
        context log: Log;
        events Event;
        sequence Round {
            on done => Home;
            state Fetch { on Job(n) if let Some(key) = room(*n) => succeed { log.say(key); } }
            state Wait { after 1s if let Some(key) = room(2) => Open(key); }
        }
        state Open(key: String) { requires log.flag; entry { log.say(&self.key); } }
        state Home {}
    }
}

#[test]
fn bindings_work_in_tasks_and_in_transitions_that_wait() {
    let (mut errand, mut log) = (Errand::new(), Log::default());
    assert_eq!([log.send(&mut errand, Job(1)), log.tick(&mut errand, 2000)], ["r1", ""]);
    log.flag = true;
    assert_eq!(log.tick(&mut errand, 1), "r2");
}
