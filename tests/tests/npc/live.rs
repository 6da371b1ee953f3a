//! Stopping a chart, and changing the components of a running NPC.

use core::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::{StepErrorKind, prelude::*};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Event {
    Dark,
    Light,
    Quit,
    Roll,
}

type Log = Vec<&'static str>;

statechart! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    chart Eyes {
        context log: Log;
        events Event;
        exit { log.push("-Eyes"); }
        parallel Open {
            entry { log.push("+Open"); send!(Quit, 5s); }
            exit { log.push("-Open"); emit!(Dark); raise!(Quit); }
            on Quit => Shut;
            state Left { state Near { exit { log.push("-Near"); } after 1s => Far; } state Far {} }
            state Right { let blinks: u8 = 0; exit { log.push("-Right"); } defer Roll; }
        }
        final Shut {}
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    chart Lamp {
        context log: Log;
        events Event;
        entry { log.push("+Lamp"); emit!(Light); }
        on Dark => { log.push("lamp hears Dark"); }
        on Roll => { log.push(if chance!(0.5) { "heads" } else { "tails" }); }
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    chart Brain {
        context log: Log;
        events Event;
        on Dark => { log.push("brain hears Dark"); }
        on Light => { log.push("brain hears Light"); }
    }
}

variants! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    npc Guard {
        context Log;
        events Event;
        components { eyes: Eyes later Lamp | none; torch: none later Lamp; brain: Brain; }
        variant Day {}
        variant Night { replace torch: Lamp; }
    }
    npc Cramped {
        context Log;
        events Event;
        limits { queue: 1 }
        components { eyes: Eyes later Lamp; }
    }
}

fn started() -> Guard {
    let mut guard = Guard::spawn_as(GuardVariant::Day, 3, 4).unwrap();
    guard.start(&mut Log::new()).unwrap();
    guard
}

#[test]
fn a_stop_exits_innermost_first_and_leaves_a_new_chart() {
    let (mut eyes, mut log, mut emitted) = (Eyes::new(), Log::new(), Vec::new());
    eyes.dispatch(&mut log, &Event::Roll).unwrap();
    eyes.stop_with(&mut log, &mut emitted).unwrap();
    assert_eq!(log, ["+Open", "-Right", "-Near", "-Open", "-Eyes"]);
    assert_eq!((emitted, eyes), (vec![Event::Dark], Eyes::new()));
}

#[test]
fn an_unstarted_or_finished_chart_runs_no_exits() {
    let (mut eyes, mut log) = (Eyes::new(), Log::new());
    eyes.stop(&mut log).unwrap();
    eyes.dispatch(&mut Log::new(), &Event::Quit).unwrap();
    eyes.stop(&mut log).unwrap();
    assert_eq!((log, eyes.is_finished()), (vec![], true));
}

#[test]
fn a_removed_component_is_heard_leaving_and_takes_its_timers() {
    let (mut guard, mut log, mut emitted) = (started(), Log::new(), Vec::new());
    assert_eq!(guard.next_deadline(), Some(Duration::from_secs(1)));
    guard.remove_eyes_with(&mut log, &mut emitted).unwrap();
    guard.remove_eyes_with(&mut log, &mut emitted).unwrap();
    assert_eq!(log, ["-Right", "-Near", "-Open", "-Eyes", "brain hears Dark"]);
    assert_eq!((emitted, guard.eyes(), guard.next_deadline()), (vec![Event::Dark], None, None));
}

#[test]
fn a_replacement_starts_before_anything_is_delivered() {
    let (mut guard, mut log) = (started(), Log::new());
    guard.replace_eyes(&mut log, GuardEyes::Lamp(Lamp::new())).unwrap();
    assert_eq!(log, ["-Right", "-Near", "-Open", "-Eyes", "+Lamp", "brain hears Dark", "brain hears Light"]);
    assert_eq!(guard.eyes().map(GuardEyes::name), Some("Lamp"));
}

#[test]
fn a_change_before_the_start_runs_nothing() {
    let (mut guard, mut log) = (Guard::spawn_as(GuardVariant::Day, 3, 4).unwrap(), Log::new());
    guard.replace_eyes(&mut log, GuardEyes::Lamp(Lamp::new())).unwrap();
    assert_eq!(log, Log::new());
    guard.start(&mut log).unwrap();
    assert_eq!(log, ["+Lamp", "brain hears Light"]);
}

#[test]
fn an_added_component_is_seeded_like_a_spawned_one() {
    let (mut added, mut spawned) = (started(), Guard::spawn_as(GuardVariant::Night, 3, 4).unwrap());
    added.replace_torch(&mut Log::new(), Lamp::new().seeded(99)).unwrap();
    spawned.start(&mut Log::new()).unwrap();
    assert_eq!(added.torch(), spawned.torch());
}

#[test]
fn changes_survive_a_save() {
    let mut guard = started();
    let changes: [fn(&mut Guard, &mut Log) -> _; 3] = [
        |guard, log| guard.replace_eyes(log, GuardEyes::Lamp(Lamp::new())),
        |guard, log| guard.replace_torch(log, Lamp::new()),
        Guard::remove_eyes,
    ];
    for change in changes {
        change(&mut guard, &mut Log::new()).unwrap();
        assert_eq!(serde_json::from_str::<Guard>(&serde_json::to_string(&guard).unwrap()).unwrap(), guard);
    }
}

#[test]
fn a_fault_does_not_undo_the_change() {
    let (mut npc, mut log) = (Cramped::spawn(1, 0).unwrap(), Log::new());
    npc.start(&mut log).unwrap();
    let error = npc.replace_eyes(&mut log, CrampedEyes::Lamp(Lamp::new())).unwrap_err();
    assert_eq!((error.kind(), error.dropped_events()), (StepErrorKind::QueueFull, 2));
    assert!(matches!(npc.eyes(), CrampedEyes::Lamp(lamp) if lamp.is_started()));
}

#[test]
fn a_stopped_npc_tells_only_its_host() {
    let (mut guard, mut log, mut emitted) = (started(), Log::new(), Vec::new());
    guard.stop_with(&mut log, &mut emitted).unwrap();
    assert_eq!(log, ["-Right", "-Near", "-Open", "-Eyes"]);
    assert_eq!((emitted, guard), (vec![Event::Dark], Guard::spawn_as(GuardVariant::Day, 3, 4).unwrap()));
}
