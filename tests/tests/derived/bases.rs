//! Bases that are derived, generic or made of sub-charts.

use walkon::prelude::*;

use crate::trace::{Event, active, assert_same, trace};

statechart! {
    chart Door { events Event; state Shut { on A => Open; } state Open { after 1s => Shut; } }
    chart Sticky from Door { maybe stuck: guard Shut: on A if chance!(0.5); }
    chart Slow from Sticky { set stuck = true; maybe stuck: scale timers by 2; }
    chart SlowByHand {
        events Event;
        state Shut { on A if chance!(0.5) => Open; }
        state Open { after 2s => Shut; }
    }

    chart House { events Event; state Front = Sticky { on C => Back; } state Back = Door { on C => Front; } }
    chart Haunted from House {
        remove BackShut: on A;
        add to BackShut { after 1s => BackOpen; }
        add to Front { set stuck = true; }
    }
    chart HauntedByHand {
        events Event;
        state Front {
            on C => Back;
            state FrontShut { on A if chance!(0.5) => FrontOpen; }
            state FrontOpen { after 1s => FrontShut; }
        }
        state Back {
            on C => Front;
            state BackShut { after 1s => BackOpen; }
            state BackOpen { after 1s => BackShut; }
        }
    }

    chart Holder<T: Default + Clone + 'static> {
        events Event;
        let kept: Vec<T>;
        state Empty { let item: T; on A => Full { self.kept.push(self.item.clone()); } }
        state Full {}
    }
    chart Counter from Holder<u8> { add to Full { on C if self.kept.len() < 2 => Empty; } }
    chart Looping<U: Default + Clone + 'static> from Holder<U> { maybe again: reset Holder on C; }
}

#[test]
fn a_derived_base_brings_its_switches() {
    assert_same(&trace!(Slow::new()), &trace!(SlowByHand::new()));
    assert_same(&trace!(Slow::with(SlowData { stuck: false })), &trace!(Door::new()));
}

#[test]
fn edits_reach_into_sub_charts() {
    let undotted = trace!(Haunted::new())
        .into_iter()
        .map(|line| line.replace("Front.", "Front").replace("Back.", "Back"));
    assert_same(&Vec::from_iter(undotted), &trace!(HauntedByHand::new()));
}

#[test]
fn a_generic_base_is_fixed_or_stays_generic() {
    let (mut counter, mut looping) = (Counter::new(), Looping::<String>::new());
    looping.data_mut().again = true;
    for event in [Event::A, Event::C, Event::A, Event::C] {
        counter.dispatch(&mut (), &event).unwrap();
        looping.dispatch(&mut (), &event).unwrap();
    }
    assert_eq!((active!(counter).as_str(), &counter.data().kept[..]), ("Full", &[0, 0][..]));
    assert_eq!((active!(looping).as_str(), looping.data().kept.len()), ("Empty", 2));
}

statechart! {
    chart Jammed from Door { replace Open with state Stuck {} }
}

variants! {
    npc Ghost { events Event; components { house: Haunted; } }
    npc Porter { events Event; components { door: one_of { 1 => Door, 1 => Slow, 1 => Jammed }; } }
}

#[test]
fn the_ids_of_a_base_find_its_states_in_derived_charts() {
    let mut seen = std::collections::BTreeSet::new();
    for mut porter in Porter::population(1).take(40).flatten() {
        porter.start(&mut ()).unwrap();
        assert!(porter.is_in(DoorStateId::Shut) && !porter.is_in(HouseStateId::Front));
        porter.dispatch(&mut (), &Event::A).unwrap();
        let ids = [
            porter.is_in(DoorStateId::Shut),
            porter.is_in(DoorStateId::Open),
            porter.is_in(StickyStateId::Open),
        ];
        porter.for_each_active(|state| _ = seen.insert((state.chart(), state.name(), ids)));
    }
    assert_eq!(
        Vec::from_iter(seen),
        [
            ("Door", "Open", [false, true, false]),
            ("Jammed", "Stuck", [false, false, false]),
            ("Slow", "Open", [false, true, true]),
            ("Slow", "Shut", [true, false, false]),
        ]
    );
}

#[test]
fn the_ids_of_a_sub_chart_find_each_of_its_copies() {
    let mut ghost = Ghost::spawn(1, 0).unwrap();
    let ids = |ghost: &Ghost| {
        let door = [DoorStateId::Shut, DoorStateId::Open].map(|state| ghost.is_in(state));
        (door, ghost.is_in(StickyStateId::Shut), ghost.is_in(HouseStateId::BackOpen))
    };
    ghost.start(&mut ()).unwrap();
    assert_eq!(ids(&ghost), ([true, false], true, false));
    ghost.dispatch(&mut (), &Event::C).unwrap();
    assert_eq!(ids(&ghost), ([true, false], false, false));
    ghost.tick(&mut (), std::time::Duration::from_secs(1)).unwrap();
    assert_eq!(ids(&ghost), ([false, true], false, true));
}
