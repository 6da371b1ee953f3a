//! Components that hear and emit through a `mapping`.

use walkon::{StepErrorKind, prelude::*};

/// Not `Clone`, as events need not be.
#[derive(Debug, PartialEq)]
enum Event {
    Look,
    Sighted { distance: u32 },
    Glimpsed(u32),
    Noise(u32),
    Alarm(String),
    Shoot,
}

enum DogEvent {
    Scent(u32),
    Bark(String),
    Wag,
}

type Log = Vec<String>;

statechart! {
    chart Dog {
        context log: Log;
        events DogEvent;
        on Scent(strength) => {
            log.push(format!("scent {strength}"));
            emit!(Wag);
            emit!(Bark("woof".into()));
        }
    }
    chart Eyes {
        events Event;
        on Look => { emit!(Sighted { distance: 30 }); emit!(Noise(1)); }
    }
    chart Doubt {
        context log: Log;
        events Event;
        on Glimpsed(distance) => { log.push("doubt".into()); emit!(Sighted { distance: distance + 1 }); }
    }
    chart Gunner {
        context log: Log;
        events Event;
        on Sighted { distance } => { log.push(format!("aim {distance}")); }
        on Noise(level) => { log.push(format!("noise {level}")); }
    }
    chart Together {
        semantics statemate;
        context log: Log;
        events Event;
        limits { queue: 2 }
        state Waiting { on Look => Looked { log.push("look".into()); } }
        state Looked { on Shoot => Waiting { log.push("shoot".into()); } }
    }
}

variants! {
    npc Kennel {
        context Log;
        events Event;
        mapping Canine for DogEvent {
            in Sighted { distance } if *distance < 50 => Scent(100 - distance);
            in Noise(0) | Look => Scent(0);
            out Bark(sound) => Alarm(sound);
        }
        components { dog: Dog via Canine; }
    }
    npc Soldier {
        context Log;
        events Event;
        mapping Unsure { out Sighted { distance } => Glimpsed(distance); }
        mapping Jumpy { in Noise(level) if *level > 5 => Sighted { distance: 0 }; in Sighted => _; }
        components { eyes: Eyes; brain: Gunner; }
        variant Regular {}
        variant Wary { replace eyes: Eyes via Unsure; add doubt: Doubt; }
        variant Nervous { replace brain: Gunner via Jumpy; }
    }
    npc Panel {
        context Log;
        events Event;
        mapping Loud { in Noise => Shoot; }
        components { together: Together via Loud; }
    }
}

fn run<N: Step<Log, Event = Event>>(mut npc: N, events: &[Event]) -> (Log, Vec<Event>) {
    let (mut log, mut emitted) = (Log::new(), Vec::new());
    npc.dispatch_all_with(&mut log, events, &mut emitted).unwrap();
    (log, emitted)
}

#[test]
fn a_foreign_component_gets_only_what_its_rules_make() {
    let events =
        [Event::Sighted { distance: 50 }, Event::Sighted { distance: 10 }, Event::Noise(1), Event::Noise(0)];
    let (log, emitted) = run(Kennel::spawn(1, 0).unwrap(), &events);
    assert_eq!(log, ["scent 90", "scent 0"]);
    assert_eq!(emitted, [Event::Alarm("woof".into()), Event::Alarm("woof".into())]);
}

#[test]
fn a_rename_puts_a_component_between_two_in_one_variant_only() {
    let look = |variant| run(Soldier::spawn_as(variant, 1, 0).unwrap(), &[Event::Look]);
    assert_eq!(look(SoldierVariant::Regular).0, ["aim 30", "noise 1"]);
    let (log, emitted) = look(SoldierVariant::Wary);
    assert_eq!(log, ["doubt", "noise 1", "aim 31"]);
    assert_eq!(emitted, [Event::Glimpsed(30), Event::Noise(1), Event::Sighted { distance: 31 }]);
}

#[test]
fn an_inward_rename_changes_drops_and_passes() {
    let (mut soldier, mut log) = (Soldier::spawn_as(SoldierVariant::Nervous, 1, 0).unwrap(), Log::new());
    for event in [Event::Look, Event::Noise(9)] {
        soldier.dispatch(&mut log, &event).unwrap();
    }
    assert_eq!(log, ["noise 1", "aim 0"]);
}

#[test]
fn mapped_events_that_come_together_are_sensed_together() {
    assert_eq!(run(Panel::spawn(1, 0).unwrap(), &[Event::Look, Event::Noise(1)]).0, ["look"]);

    let (mut panel, mut log) = (Panel::spawn(1, 0).unwrap(), Log::new());
    panel.dispatch(&mut log, &Event::Look).unwrap();
    panel.dispatch_all(&mut log, &[Event::Noise(1), Event::Look]).unwrap();
    assert_eq!(log, ["look", "shoot"]);

    let error = panel.dispatch_all(&mut log, &[Event::Look, Event::Look, Event::Look]).unwrap_err();
    assert_eq!((error.kind(), error.dropped_events()), (StepErrorKind::QueueFull, 3));
}
