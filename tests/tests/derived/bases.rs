//! Bases that are derived, generic or made of sub-charts.

use walkon::prelude::*;

use crate::trace::{Event, active, assert_same, trace};

statechart! {
    chart Door { events Event; state Shut { on A => Open; } state Open { after 1s => Shut; } }
    chart Sticky from Door { maybe stuck: guard Shut: on A if chance!(0.5); }
    chart Slow from Sticky { set stuck = true; maybe stuck: scale timers by 2; }
    chart SlowByHand { events Event; state Shut { on A if chance!(0.5) => Open; } state Open { after 2s => Shut; } }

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
        state Back { on C => Front; state BackShut { after 1s => BackOpen; } state BackOpen { after 1s => BackShut; } }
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
