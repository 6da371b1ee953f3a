//! Compares charts by all that a game can see of them.

use core::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use walkon::prelude::*;

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    A,
    B(u8),
    C,
    Said(&'static str),
}

/// After each step of some seeded runs: the step, what was emitted, what is active, and the deadline.
pub fn runs<M: Step<(), Event = Event>>(
    make: impl Fn(u64) -> M,
    active: impl Fn(&M) -> String,
) -> Vec<String> {
    let mut lines = Vec::new();
    for seed in 0..20 {
        let (mut chart, mut random) = (make(seed), StdRng::seed_from_u64(seed));
        for _ in 0..40 {
            let mut emitted = Vec::new();
            let events = [Event::A, Event::B(1), Event::B(2), Event::C];
            let step = if let Some(event) = events.get(random.random_range(0..7u8) as usize) {
                chart.dispatch_with(&mut (), event, &mut emitted).unwrap();
                format!("{event:?}")
            } else {
                let dt = Duration::from_millis(random.random_range(0..3000));
                chart.tick_with(&mut (), dt, &mut emitted).unwrap();
                format!("{dt:?}")
            };
            lines.push(format!(
                "seed {seed}, {step}: {emitted:?} {} {:?}",
                active(&chart),
                chart.next_deadline()
            ));
        }
    }
    lines
}

#[track_caller]
pub fn assert_same(left: &[String], right: &[String]) {
    assert_eq!(left.len(), right.len());
    for (index, (one, other)) in left.iter().zip(right).enumerate() {
        assert_eq!(one, other, "after {:#?}", &left[index.saturating_sub(3)..index]);
    }
}

/// The names of a chart's active states.
macro_rules! active {
    ($chart:expr) => {
        Vec::from_iter($chart.active().map(|state| state.name())).join(" ")
    };
}

macro_rules! trace {
    ($chart:expr) => {
        $crate::trace::runs(|seed| $chart.seeded(seed), |chart| $crate::trace::active!(chart))
    };
}

/// Tests that `base` with `edits` is the chart `by_hand`. With `switch`, also that the edits under
/// `maybe` give that chart when on, and the base when off.
macro_rules! case {
    ($name:ident $(, $switch:ident)?: base $base:tt edits $edits:tt by_hand $by_hand:tt) => {
        mod $name {
            use walkon::prelude::*;
            use $crate::trace::{Event, assert_same, case, trace};

            case!(@chart Base $base);
            case!(@chart ByHand $by_hand);
            case!(@derived Edited $edits);

            #[test]
            fn plain() {
                assert_same(&trace!(Edited::new()), &trace!(ByHand::new()));
                assert!(trace!(Base::new()) != trace!(ByHand::new()), "the edit shows in no trace");
            }

            case!(@switch $edits $($switch)?);
        }
    };
    (@chart $name:ident { $($body:tt)* }) => { statechart! { chart $name { events Event; $($body)* } } };
    (@derived $name:ident { $($body:tt)* }) => { statechart! { chart $name from Base { events Event; $($body)* } } };
    (@switch $edits:tt) => {};
    (@switch $edits:tt $switch:ident) => {
        case!(@derived Switched { maybe $switch $edits });

        #[test]
        fn switched() {
            assert_same(&trace!(Switched::new()), &trace!(Base::new()));
            let on = || {
                let mut chart = Switched::new();
                chart.data_mut().$switch = true;
                chart
            };
            assert_same(&trace!(on()), &trace!(ByHand::new()));
        }
    };
}
pub(crate) use {active, case, trace};
