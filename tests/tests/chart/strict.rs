//! Generated code draws no complaint from rustc or clippy, and needs no `allow` for that.
#![forbid(unsafe_code, missing_docs, unused, clippy::pedantic)]
#![deny(warnings)]

use core::time::Duration;

use walkon::prelude::*;

statechart! {
    /// Uses every construct.
    #[derive(Clone, Debug, PartialEq)]
    pub chart Rich {
        context health: i32;
        events Event {
            Hit(i32),
            Seen {
                /// Who was seen.
                id: u32,
                /// Whether they are in reach.
                near: bool,
            },
            Lost,
            #[allow(unused_event)]
            Spare,
        }
        let pause: Duration = 90s;
        let notes: Vec<u32>;
        let nerve: f32 = 0.5;
        let label: String;
        on Seen { id, .. } => { self.label = format!("{id:>4}"); }
        on Hit(damage) => { *health -= *damage; }
        when *health <= 0 => Dead;

        state Alive {
            deep history Last => Idle;
            state Idle {
                during(dt) { self.pause += dt; }
                after 1s..=self.pause if chance!(self.nerve) => one_of { 3 => Idle, self.nerve => Busy };
                on Seen { id, near } if *near && self.notes.is_empty() => Chase(*id);
            }
            parallel Busy {
                on done => reenter Idle;
                state Legs { state Walk { on Lost => Stand; } final Stand {} }
                state Arms {
                    let waves: u8 = 0;
                    every 250ms => { self.waves += 1; raise!(Lost); }
                    state Wave { when is_in!(Stand) && self.waves > 1 => Still; on Lost => {} }
                    final Still {}
                }
            }
        }
        state Chase(target: u32) {
            entry { self.notes.push(self.target); }
            exit { emit!(Lost); }
            on Lost => Last;
        }
        final Dead {}
        #[allow(unreachable_state)]
        state Spare {}
    }

    chart Unused {
        events Signal { Go, Stop(u8) }
        context names: Vec<String>;
        let count: u8 = 0;
        let word: String;
        let boxed: Box<u8>;
        let maybe: Option<String>;
        state A {
            on Go if names.is_empty() && self.word.is_empty() => B(*self.boxed);
            after 1s if self.maybe.is_some() && self.count == 0 => A { names.reverse(); }
        }
        state B(n: u8) { on Stop(_) => A; }
    }
}

#[test]
fn the_strict_chart_runs() {
    let (mut chart, health) = (Rich::new(), &mut 3);
    chart.dispatch(health, &Event::Seen { id: 4, near: true }).unwrap();
    chart.dispatch(health, &Event::Hit(3)).unwrap();
    assert_eq!(chart.state(), Some(RichState::Dead));
    assert_eq!(chart.data().notes, [4]);
}
