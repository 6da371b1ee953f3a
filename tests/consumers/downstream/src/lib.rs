//! An NPC made of another crate's charts, of which it imports nothing but the names it writes.
#![cfg(test)]

use core::time::Duration;

use consumer_strict::{Body, Eyes};
use walkon::prelude::*;

statechart! {
    chart Tally {
        events consumer_strict::Event;
        let targets: Vec<u32>;
        on Fired(target) => { self.targets.push(*target); }
    }
}

variants! {
    npc Turret {
        context Body;
        events consumer_strict::Event;
        components {
            eyes: Eyes { range in 50.0..=60.0 };
            brain: one_of {
                1 => consumer_strict::Pilot { reload: 100ms, magazine: 4 },
                0 => consumer_strict::Coward,
            };
            tally: Tally;
        }
    }
}

#[test]
fn events_pass_between_foreign_and_local_components() {
    let mut turret = Turret::spawn(3, 4).unwrap();
    let mut body = Body { distance: 45.0, ..Body::default() };
    turret.tick(&mut body, Duration::ZERO).unwrap();
    turret.tick(&mut body, Duration::from_secs(1)).unwrap();
    assert_eq!(turret.tally().data().targets, [7; 4]);
}

#[test]
fn a_foreign_chart_calls_its_own_private_functions() {
    use consumer_strict::{Event, Pilot, PilotState};

    let mut pilot = Pilot::new();
    pilot.dispatch(&mut Body::default(), &Event::Hit(100)).unwrap();
    assert_eq!(pilot.state(), Some(PilotState::Dead));
}

statechart! {
    chart Captain {
        context body: Body;
        state Leading = consumer_strict::Pilot { set reload = 100ms; set magazine = 2; on done => Mourned; }
        state Mourned {}
    }
}

#[test]
fn a_foreign_chart_is_a_sub_chart() {
    use consumer_strict::Event;

    let (mut captain, mut body) = (Captain::new(), Body::default());
    captain.dispatch(&mut body, &Event::Sighted { id: 1 }).unwrap();
    captain.tick(&mut body, Duration::from_secs(1)).unwrap();
    captain.dispatch(&mut body, &Event::Hit(100)).unwrap();
    assert_eq!((body.shots, captain.state()), (2, Some(CaptainState::Mourned)));
}

/// The other crate has functions of these names, which its chart and its rule must go on calling.
fn is_fatal(wounds: u32) -> bool {
    wounds > 0
}

fn scar(body: &mut Body) {
    body.wounds += 1000;
}

statechart! {
    chart Jumpy from consumer_strict::Pilot {
        context body: Body;
        events consumer_strict::Event;
        remove state Resting;
        add to Patrolling { on Resume if is_fatal(body.wounds) => Paused { scar(body); } }
        maybe forgetful: reset Working every 30s;
        apply consumer_strict::Scarring(State: Dead);
    }
}

#[test]
fn a_derived_chart_and_a_rule_call_the_functions_of_the_crate_that_they_are_written_in() {
    use consumer_strict::Event;

    let (mut jumpy, mut body) = (Jumpy::new(), Body::default());
    jumpy.dispatch(&mut body, &Event::Hit(5)).unwrap();
    assert!(jumpy.is_in(JumpyStateId::Walking));
    jumpy.dispatch(&mut body, &Event::Resume).unwrap();
    assert_eq!((jumpy.state(), body.wounds), (Some(JumpyState::Dead), 1006));
}
