//! Through `select`, `sequence` and `retry`, in a `Crowd`.

use core::time::Duration;

use walkon::crowd::{Key, Outcome};
use walkon::{Crowd, prelude::*};

use super::{Folk, MARGIN, TICK, Town};

enum Event {
    Scare,
}

struct Cx<'a> {
    town: &'a mut Town,
    npc: usize,
}

statechart! {
    chart Try {
        context cx: Cx<'_>;
        events Event;
        state Trying { after 1s => Tried; }
        state Tried { when cx.town.is_unlucky(cx.npc) => fail; always => succeed; }
    }

    chart Life {
        context cx: Cx<'_>;
        events Event;

        select Living {
            every 1s => reconsider;
            margin MARGIN;
            on Scare => Cowering;

            sequence Eat {
                score cx.town.score(cx.npc, 0);
                state GoToEat { after 1500ms => succeed; }
                state TryEat = Try { retry 99 after 500ms; }
                state DoEat { after 2s => succeed { cx.town.meet(cx.npc, 0); } }
            }
            sequence Drink {
                score cx.town.score(cx.npc, 1);
                state GoToDrink { after 1500ms => succeed; }
                state TryDrink = Try { retry 99 after 500ms; }
                state DoDrink { after 2s => succeed { cx.town.meet(cx.npc, 1); } }
            }
            sequence Rest {
                score cx.town.score(cx.npc, 2);
                state GoToRest { after 1500ms => succeed; }
                state TryRest = Try { retry 99 after 500ms; }
                state DoRest { after 2s => succeed { cx.town.meet(cx.npc, 2); } }
            }
            sequence Talk {
                score cx.town.score(cx.npc, 3);
                state GoToTalk { after 1500ms => succeed; }
                state TryTalk = Try { retry 99 after 500ms; }
                state DoTalk { after 2s => succeed { cx.town.meet(cx.npc, 3); } }
            }
        }
        state Cowering { after 2s => Living; }
    }
}

#[derive(Default)]
pub(super) struct Townsfolk {
    crowd: Crowd<Life>,
    keys: Vec<Key>,
}

impl Folk for Townsfolk {
    fn join(&mut self) {
        self.keys.push(self.crowd.insert(Life::new()));
    }

    #[inline(never)]
    fn tick(&mut self, town: &mut Town, scared: &[usize]) {
        let outcome = &mut Outcome::new();
        for &npc in scared {
            self.crowd.dispatch(self.keys[npc], &mut Cx { town, npc }, &Event::Scare, outcome);
        }
        self.crowd.tick(Duration::from_millis(TICK.into()), outcome, |key, turn| {
            turn.play(&mut Cx { town, npc: key.index() })
        });
        assert!(outcome.errors.is_empty());
    }
}
