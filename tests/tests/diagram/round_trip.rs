//! Each chart is exported to a fixture, which is imported again and must behave in the same way.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::time::Duration;

use rand::{RngExt, SeedableRng, rngs::StdRng};
use walkon::prelude::*;

use crate::assert_fixtures;

statechart! {
    pub chart Nested {
        events Event { A, B, C, D, E, In, Out, Ping }
        state Outer {
            entry { emit!(In); }
            exit { emit!(Out); }
            history Shallow;
            deep history Deep => Y;
            on A => Inner;
            on B => reenter Inner;
            on C => Both;
            state Plain { on D => Y; on E => Outer; }
            state Inner {
                entry { emit!(Ping); }
                on E => Shallow;
                state X { on D => Y { raise!(Ping); } }
                state Y { on D => Plain; on Ping if !is_in!(X) && (is_in!(Y) || is_in!(X)) => { emit!(A); } }
            }
        }
        parallel Both {
            exit {
                if is_in!(L2) {
                    emit!(B);
                } else if is_in!(R1) {
                    emit!(C);
                } else {
                    emit!(D);
                }
            }
            on done => Deep;
            on C => Shallow;
            on E => [L2, R2];
            state Left {
                when is_in!(R3) => L3;
                state L1 { on A => L2; }
                state L2 { entry { raise!(In); } on A => L1; on D => Deep; }
                final L3 {}
            }
            state Right {
                on entered(L2) => { emit!(E); }
                on exited(L1) => { emit!(Out); }
                on In => { emit!(In); }
                state R1 { on A | B => R2; }
                state R2 { on B => R3; }
                final R3 {}
            }
        }
    }

    chart Timed {
        events Event;
        limits { sent: 64 }
        entry { emit!(In); }
        on E => Idle;
        state Idle {
            on A => Busy { send!(Ping, 1.5s); }
            on B => { cancel!(Ping); send!(C); }
            on C => { emit!(C); }
        }
        state Busy {
            every 700_001us if is_in!(Slow) => { emit!(Out); }
            every 1100.003ms => Slow;
            after 0.1min => Over;
            on Ping => { emit!(Ping); }
            state Quick { after 250ms => Slow; }
            state Slow { on D => Quick; every 900ms => Slow { emit!(D); } }
        }
        final Over {}
    }

    chart Step2 { events Event; on D => { emit!(D); } state One { on A if is_in!(One) => Two; } final Two {} }
    chart Job {
        events Event;
        state Work = Step2 { on done => Rest; }
        state Rest { on B => End; }
        final End {}
    }
    chart Base {
        events Event;
        state Doing = Job { on done => Free; on E => Gone; }
        state Free { on C => Doing; }
        state Gone {}
    }
    chart Derived from Base { remove state Gone; reset Doing on E; guard Free: on C if !is_in!(Doing); }

    chart NestedCopy from scxml "fixtures/diagrams/nested.scxml";
    chart TimedCopy from scxml "fixtures/diagrams/timed.scxml" { limits { sent: 64 } }
    chart DerivedCopy from scxml "fixtures/diagrams/derived.scxml";
    chart CopyOfCopy from scxml "fixtures/diagrams/again.scxml" { limits { sent: 64 } }
}

const INPUTS: [Event; 5] = [Event::A, Event::B, Event::C, Event::D, Event::E];

/// What was emitted, and what is then active, after each of 60 random events and ticks.
pub fn trace<M: Step<(), Event: Debug>>(
    mut machine: M,
    event: impl Fn(Event) -> M::Event,
    seed: u64,
) -> Vec<(String, Vec<String>)> {
    let mut rng = StdRng::seed_from_u64(seed);
    let steps = (0..60).map(|_| {
        let (mut emitted, mut active) = (Vec::new(), Vec::new());
        match INPUTS.get(rng.random_range(0..8)) {
            Some(&input) => machine.dispatch_with(&mut (), &event(input), &mut emitted),
            None => {
                machine.tick_with(&mut (), Duration::from_millis(rng.random_range(0..3000)), &mut emitted)
            }
        }
        .unwrap();
        machine.for_each_active(|state| active.push(state.name().replace('-', ".")));
        // The state that stands for a chart with behaviour of its own.
        active.retain(|name| name != "Timed");
        (format!("{emitted:?}, finished: {}", machine.is_finished()), active)
    });
    steps.collect()
}

macro_rules! assert_same_traces {
    ($original:ident, $copy:ident, $events:ident) => {
        let mut visited = BTreeSet::new();
        for seed in 0..200 {
            let expected = trace($original::new(), |event| event, seed);
            let actual = trace($copy::new(), |event| $events::from_name(&format!("{event:?}")), seed);
            assert_eq!(actual, expected, "seed {seed}");
            visited.extend(expected.into_iter().flat_map(|(_, active)| active));
        }
        assert!(visited.len() >= 5, "only {visited:?} were visited");
    };
}

#[test]
fn regions_history_signals_and_reentry() {
    let scxml = Nested::diagram().scxml();
    assert_fixtures(&[("nested.scxml", &scxml)]);
    assert!(!scxml.to_string().contains("NOT SCXML"));
    assert_same_traces!(Nested, NestedCopy, NestedCopyEvent);
}

#[test]
fn timers_sends_and_the_charts_own_behaviour() {
    assert_fixtures(&[("timed.scxml", &Timed::diagram().scxml())]);
    assert_same_traces!(Timed, TimedCopy, TimedCopyEvent);
}

#[test]
fn a_derived_chart_with_sub_charts() {
    assert_fixtures(&[("derived.scxml", &Derived::diagram().scxml())]);
    assert_same_traces!(Derived, DerivedCopy, DerivedCopyEvent);
}

#[test]
fn an_imported_chart() {
    assert_fixtures(&[("again.scxml", &TimedCopy::diagram().scxml())]);
    assert!(!NestedCopy::diagram().scxml().to_string().contains("NOT SCXML"));
    assert_same_traces!(Timed, CopyOfCopy, CopyOfCopyEvent);
}
