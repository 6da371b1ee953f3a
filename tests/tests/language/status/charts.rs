//! Data, timers, guards and stored events, in every kind of chart.

use std::cell::Cell;

use walkon::prelude::*;
use walkon::status::{Reading, WaitKind};

use super::assert_shows;
use crate::log::{Log, ms};
use crate::support::Event::{self, *};
use crate::support::under;

pub struct Secret;

statechart! {
    chart Sentry {
        context log: Log;
        events Event;
        let alarms: u8 = 0;
        let secret: Secret = Secret;
        on G => { self.alarms += 1; }
        on F => Off;
        state Watching { on Job(id) => Chasing(*id); }
        state Chasing(target: u8) {
            let name: &'static str = "thief";
            entry { send!(Job(9), 4s); }
            defer F;
            on E if log.flag => Watching;
            after 1s => {}
            after 5s => Watching;
            every 2s => {}
            when log.flag && self.target > 3 => Watching;
        }
        final Off {}
    }
}

fn chasing(log: &mut Log) -> Sentry {
    let mut sentry = Sentry::new();
    sentry.dispatch_all(log, &[G, Job(7), F]).unwrap();
    sentry.tick(log, ms(1500)).unwrap();
    sentry
}

#[test]
fn a_chart_shows_all_that_it_waits_for() {
    let log = &mut Log::default();
    assert_eq!(
        chasing(log).status(log).to_string(),
        r#"Sentry
  alarms = 1
  secret = ..
  on G
  on F => Off                                     [another goes first]
  Chasing
    target = 7
    name = "thief"
    defer F
    on E if log.flag => Watching
    after 5s => Watching                          [3.5s left]
    every 2s                                      [500ms left]
    when log.flag && self.target > 3 => Watching  [false]
  event F                                         [deferred by Chasing]
  event Job(9)                                    [arrives in 2.5s]
"#
    );
}

#[test]
fn a_tool_reads_the_fields() {
    let log = &mut Log::default();
    let sentry = chasing(log);
    log.flag = true;
    let status = sentry.status(log);
    assert_eq!(status.events(), ["G", "E"]);
    assert!(status.state("Watching").is_none());
    let state = status.state("Chasing").unwrap();
    assert_eq!((state.data[0].name, state.data[0].value.as_deref()), ("target", Some("7")));
    assert_eq!(
        Vec::from_iter(state.waits.iter().map(|wait| (wait.kind, wait.time_left, wait.guard))),
        [
            (WaitKind::Defer, None, None),
            (WaitKind::Event, None, Some(Reading::NotAsked)),
            (WaitKind::Timer, Some(ms(3500)), None),
            (WaitKind::Timer, Some(ms(500)), None),
            (WaitKind::Polled, None, Some(Reading::Is(true))),
        ]
    );
    assert_eq!(state.waits[0].location.unwrap().file, file!());
}

#[test]
fn a_chart_that_is_not_running_waits_for_nothing() {
    let (mut sentry, log) = (Sentry::new(), &mut Log::default());
    assert_shows(&sentry.status(log), &["Sentry [not started]", "  alarms = 0", "  secret = .."]);
    log.send(&mut sentry, F);
    assert_shows(&sentry.status(log), &["Sentry [finished]", "  alarms = 0", "  secret = ..", "  Off"]);
}

#[test]
fn a_guard_that_draws_is_not_settled_and_changes_nothing() {
    statechart! {
        #[derive(Clone, Debug, PartialEq)]
        chart Moody {
            context is_bored: bool;
            state Calm { when *is_bored && chance!(0.5) => Cross; }
            state Cross {}
        }
    }
    let mut moody = Moody::new().seeded(3);
    moody.start(&mut false).unwrap();
    let before = moody.clone();
    let line = "    when *is_bored && chance!(0.5) => Cross";
    assert_shows(&moody.status(&false), &["Moody", "  Calm", &format!("{line} [false]")]);
    assert_shows(&moody.status(&true), &["Moody", "  Calm", &format!("{line} [random]")]);
    assert_eq!(moody, before);
}

#[test]
fn a_guard_may_rely_on_those_before_it() {
    statechart! {
        chart Hunter {
            context prey: Option<u8>;
            state Hunting { when prey.is_none() => Idle; when prey.unwrap() > 5 => Idle; }
            state Idle {}
        }
    }
    let mut hunter = Hunter::new();
    hunter.start(&mut Some(1)).unwrap();
    assert_shows(
        &hunter.status(&None),
        &[
            "Hunter",
            "  Hunting",
            "    when prey.is_none() => Idle [true]",
            "    when prey.unwrap() > 5 => Idle [another goes first]",
        ],
    );
}

#[test]
fn a_guard_that_binds_runs_once_and_its_action_never() {
    pub trait Beds {
        fn free(&self) -> Option<u8>;
    }
    struct Inn(Option<u8>, Cell<u8>);
    impl Beds for Inn {
        fn free(&self) -> Option<u8> {
            self.1.set(self.1.get() + 1);
            self.0
        }
    }
    statechart! {
        chart Guest {
            context inn: impl Beds;
            events Event;
            state Up {
                defer G;
                when let Some(bed) = inn.free() => Down(bed) {
                    emit!(Job(bed));
                    send!(E);
                    cancel!(deferred G);
                }
            }
            state Down(bed: u8) {}
        }
    }
    let mut guest = Guest::new();
    guest.start(&mut Inn(None, Cell::new(0))).unwrap();
    for bed in [None, Some(2)] {
        let inn = Inn(bed, Cell::new(0));
        let status = guest.status(&inn);
        assert_eq!(status.state("Up").unwrap().waits[1].guard, Some(Reading::Is(bed.is_some())));
        assert_eq!((inn.1.get(), status.machines[0].stored.len()), (1, 0));
    }
}

#[test]
fn events_and_generic_data_need_no_debug() {
    statechart! {
        chart Porter<T: Default> {
            events Call { Carry(()) }
            let load: T = T::default();
            state Busy { defer Carry(_); }
        }
    }
    let mut porter = Porter::<Option<Secret>>::new();
    porter.dispatch(&mut (), &Call::Carry(())).unwrap();
    assert_shows(
        &porter.status(&()),
        &["Porter", "  load = ..", "  Busy", "    defer Carry(_)", "  event Carry [deferred by Busy]"],
    );
}

#[test]
fn a_long_value_is_cut_and_cannot_drive_a_terminal() {
    pub struct Loud;
    impl std::fmt::Debug for Loud {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "\x1b\n{}", "é".repeat(200)).and(Err(std::fmt::Error))
        }
    }
    statechart! { chart Crier { let cry: Loud = Loud; } }
    let line = format!("  cry = \\u{{1b}}\\n{}…", "é".repeat(98));
    assert_shows(&Crier::new().status(&()), &["Crier [not started]", &line]);
}

statechart! {
    chart Wait {
        context log: Log;
        let patience: u8 = 2;
        state Still { when log.flag && self.patience > 0 => Over; after 2s => Over; }
        final Over {}
    }
    chart Queue {
        context log: Log;
        events Event;
        state Waiting = Wait { on done => Served; on E => Served; }
        state Served {}
    }
    chart Restless from Queue {
        context log: Log;
        maybe hasty: add to Waiting { after 1s => Served; }
        maybe deaf: remove Waiting: on E;
        maybe picky: guard WaitingStill: when if !log.flag;
    }
}

#[test]
fn a_sub_chart_shows_its_data_and_only_what_is_switched_on() {
    let status = |data: RestlessData| {
        let (mut restless, log) = (Restless::with(data), &mut Log::default());
        log.start(&mut restless);
        log.flag = true;
        restless.status(log)
    };
    assert_shows(
        &status(RestlessData { hasty: false, deaf: false, picky: false }),
        &[
            "Restless",
            "  hasty = false",
            "  deaf = false",
            "  picky = false",
            "  Waiting",
            "    patience = 2",
            "    on done => Served",
            "    on E => Served",
            "    Waiting.Still",
            "      when log.flag && self.patience > 0 => Waiting.Over [true]",
            "      after 2s => Waiting.Over [2s left]",
        ],
    );
    assert_shows(
        &status(RestlessData { hasty: true, deaf: true, picky: true }),
        &[
            "Restless",
            "  hasty = true",
            "  deaf = true",
            "  picky = true",
            "  Waiting",
            "    patience = 2",
            "    after 1s => Served [1s left]",
            "    on done => Served",
            "    Waiting.Still",
            "      when log.flag && self.patience > 0 and !log.flag => Waiting.Over [false]",
            "      after 2s => Waiting.Over [2s left]",
        ],
    );
}

#[test]
fn under_statemate_every_guard_is_asked_and_events_wait_for_the_step() {
    under! {
        Eager: statemate, Clocked: statemate synchronous => {
            context log: Log;
            state Outer {
                when log.flag => Gone;
                state Inner { when log.flag => Other; on E => Other; after 1s => Other; }
                state Other {}
            }
            state Gone {}
        }
    }
    let (mut eager, mut clocked, log) = (Eager::new(), Clocked::new(), &mut Log::default());
    log.tick(&mut eager, 400);
    log.tick(&mut clocked, 400);
    log.send(&mut clocked, E);
    log.flag = true;
    let lines = [
        "  Outer",
        "    when log.flag => Gone [true]",
        "    Inner",
        "      when log.flag => Other [true]",
        "      on E => Other",
        "      after 1s => Other [600ms left]",
    ];
    assert_shows(&eager.status(log), &[&["Eager"], &lines[..]].concat());
    let sensed = ["  event E [arrives at the next tick]"];
    assert_shows(&clocked.status(log), &[&["Clocked"], &lines[..], &sensed].concat());
}

#[test]
fn after_a_patch_nothing_is_made_up_of_what_has_yet_to_start() {
    statechart! {
        #[derive(serde::Serialize)]
        chart Old { context log: Log; state Here {} }
        #[derive(serde::Deserialize)]
        chart Patched {
            context log: Log;
            state Here {
                let seen: bool = log.flag;
                after 1s => Gone;
                when self.seen => Gone;
            }
            state Gone {}
        }
    }
    let (mut old, log) = (Old::new(), &mut Log::default());
    log.start(&mut old);
    let new: Patched = serde_json::from_str(&serde_json::to_string(&old).unwrap()).unwrap();
    assert_shows(
        &new.status(log),
        &[
            "Patched [loaded, and catches up at its next step]",
            "  Here",
            "    after 1s => Gone [starts at the next step]",
            "    when self.seen => Gone",
        ],
    );
}
