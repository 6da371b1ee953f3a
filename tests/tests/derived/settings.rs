//! Every setting of three switches that touch the same transitions, against charts written by hand.

use walkon::prelude::*;

use crate::trace::{Event, assert_same, trace};

statechart! {
    chart Base {
        events Event;
        state X { after 1s => one_of { 1 => X, 2 => Y, 3 => Z }; on A => Z; }
        state Y { after 1s..3s => X; }
        state Z { on C if chance!(0.5) => X; }
    }
    chart Switched from Base {
        maybe a: redirect X: any => Z to Y;
        maybe b: remove state Y;
        maybe c { scale timers in X by 2; maybe d: reset X on C; }
    }

    chart A {
        events Event;
        state X { after 1s => one_of { 1 => X, 2 => Y, 3 => Y }; on A => Y; }
        state Y { after 1s..3s => X; }
    }
    chart B {
        events Event;
        state X { after 1s => one_of { 1 => X, 3 => Z }; on A => Z; }
        state Z { on C if chance!(0.5) => X; }
    }
    chart Ab { events Event; state X { after 1s => one_of { 1 => X }; } }
    chart C {
        events Event;
        state X { on C => X; after 2s => one_of { 1 => X, 2 => Y, 3 => Z }; on A => Z; }
        state Y { after 1s..3s => X; }
        state Z { on C if chance!(0.5) => X; }
    }
    chart Ac {
        events Event;
        state X { on C => X; after 2s => one_of { 1 => X, 2 => Y, 3 => Y }; on A => Y; }
        state Y { after 1s..3s => X; }
    }
    chart Bc {
        events Event;
        state X { on C => X; after 2s => one_of { 1 => X, 3 => Z }; on A => Z; }
        state Z { on C if chance!(0.5) => X; }
    }
    chart Abc { events Event; state X { on C => X; after 2s => one_of { 1 => X }; } }
}

#[test]
fn each_setting_is_the_chart_written_by_hand() {
    let by_hand = [
        trace!(Base::new()),
        trace!(A::new()),
        trace!(B::new()),
        trace!(Ab::new()),
        trace!(C::new()),
        trace!(Ac::new()),
        trace!(Bc::new()),
        trace!(Abc::new()),
    ];
    for (bits, expected) in by_hand.iter().enumerate() {
        // `d` counts only while `c` is on.
        let data = || SwitchedData { a: bits & 1 != 0, b: bits & 2 != 0, c: bits & 4 != 0, d: true };
        assert_same(&trace!(Switched::with(data())), expected);
    }
}

#[test]
fn an_inner_switch_can_be_off_while_the_outer_is_on() {
    statechart! { chart Slow { events Event; state X { after 2s => one_of { 1 => X }; } } }
    let data = || SwitchedData { a: true, b: true, c: true, d: false };
    assert_same(&trace!(Switched::with(data())), &trace!(Slow::new()));
}

#[test]
fn a_scaled_range_multiplies_what_is_drawn() {
    statechart! {
        chart Napper { state Napping { after 1s..2s => Napping; } }
        chart Sleeper from Napper { let depth: u32 = 3; scale timers by self.depth; }
    }
    let (mut napper, mut sleeper) = (Napper::new(), Sleeper::new());
    napper.start(&mut ()).unwrap();
    sleeper.start(&mut ()).unwrap();
    assert_eq!(sleeper.next_deadline(), Some(napper.next_deadline().unwrap() * 3));
}
