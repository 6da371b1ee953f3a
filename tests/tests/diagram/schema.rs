//! Charts that SCXML's schema makes hard to write. `.ci/scxml` validates their fixtures.

use walkon::prelude::*;

use crate::assert_fixtures;
use crate::round_trip::{Event, trace};

statechart! {
    chart Busy {
        events Event;
        limits { sent: 200 }
        parallel Both {
            on E => { cancel!(Ping); }
            state Bell {
                entry { send!(Ping, 2s); }
                on A => { send!(Ping, 1.25s); }
                on B => {
                    if is_in!(One) {
                        send!(Ping, 3.5s);
                    }
                }
                on Ping => { emit!(Ping); }
            }
            state Dial {
                on D => {
                    if is_in!(One) {
                        emit!(A);
                    } else if is_in!(Two) {
                        emit!(B);
                    } else if is_in!(Three) {
                        emit!(C);
                    } else if is_in!(Four) {
                        emit!(D);
                    } else {
                        emit!(E);
                    }
                }
                state One { on C => Two; }
                state Two { on C => Three; }
                state Three { on C => Four; }
                state Four { on C => Five; }
                state Five { on C => One; }
            }
        }
    }
    chart BusyCopy from scxml "fixtures/diagrams/busy.scxml" { limits { sent: 200 } }

    chart Counter {
        events Event;
        let count: usize = 0;
        state Low { on A => { self.count += "it's \\".len(); } on B if self.count > 9 => High; }
        state High { on C => Low { self.count = 0; } }
    }
    chart Wary from Counter { maybe class: add to Low { on D if is_in!(Low) => High; } }
    chart WaryCopy from scxml "fixtures/diagrams/bound.scxml" {
        let count: usize = 0;
        guard class = false;
        guard "self.count > 9" = self.count > 9;
        action r#"self.count += "it's \\".len();"# { self.count += 6; }
        action "self.count = 0;" { self.count = 0; }
    }

    #[allow(unheard_send)]
    chart Clashing from scxml "fixtures/diagrams/clashing-ids.scxml";
    chart Holder { events ClashingEvent; state Held = Clashing { on done => Free; } state Free {} }
    chart Awkward from scxml "fixtures/diagrams/awkward-names.scxml";

    chart Wörter {
        events Wort { Öffnen, Ț, Aー }
        parallel プレーヤー {
            initial [Später, Șase];
            state Links {
                on done => Früh { raise!(Ț); }
                state Früh { on Öffnen | Ț => Später; }
                final Später {}
            }
            state Rechts々 {
                history Înapoiț;
                on done => Înapoiț { emit!(Aー); }
                state Unu { on Aー if is_in!(Früh) => Șase { send!(Ț, 1s); cancel!(Ț); } }
                final Șase {}
            }
        }
    }
}

#[test]
fn one_event_sent_from_three_places_and_a_long_chain_of_branches() {
    let scxml = Busy::diagram().scxml();
    assert_fixtures(&[("busy.scxml", &scxml)]);
    assert!(!scxml.to_string().contains("NOT SCXML"));
    for seed in 0..100 {
        let copy = trace(BusyCopy::new(), |event| BusyCopyEvent::from_name(&format!("{event:?}")), seed);
        assert_eq!(copy, trace(Busy::new(), |event| event, seed), "seed {seed}");
    }
}

#[test]
fn rust_and_switches_are_bound_again_by_their_text() {
    assert_fixtures(&[("bound.scxml", &Wary::diagram().scxml())]);
    for seed in 0..100 {
        let copy = trace(WaryCopy::new(), |event| WaryCopyEvent::from_name(&format!("{event:?}")), seed);
        assert_eq!(copy, trace(Counter::new(), |event| event, seed), "seed {seed}");
    }
}

#[test]
fn any_name_gives_a_legal_id_of_its_own() {
    assert_fixtures(&[
        ("clashing.scxml", &Clashing::diagram().scxml()),
        ("held.scxml", &Holder::diagram().scxml()),
        ("names.scxml", &Awkward::diagram().scxml()),
        ("words.scxml", &Wörter::diagram().scxml()),
    ]);
}
