//! Random charts have no pools, so here fighters share two tokens as generated code and through the interpreter.

use std::time::Duration;

use walkon::{Pool, prelude::*};
use walkon_model::codec::Embedded;
use walkon_model::interpreter::{Deed, Effect, Interpreter, Note, Occasion, Request, World};
use walkon_model::{Call, Name, StoreId, Stream};

use crate::dice::Dice;
use crate::world::Event;

const TOKENS: usize = 2;

#[derive(Default)]
struct Ring {
    me: u32,
    tokens: Pool<()>,
}

statechart! {
    chart Fighter {
        context ring: Ring;
        events Event;
        state Fighting {
            resume Back;
            on A => Reeling;
            state Circling { after 2ms => Attacking; on B => Attacking; }
            state Attacking {
                claim token: () in ring.tokens by ring.me else Circling;
                after 7ms => Circling;
            }
        }
        state Reeling { after 3ms => Back; }
    }
}

/// A pool of one key, written from the manual.
#[derive(Default)]
struct PlainRing {
    me: u32,
    holders: Vec<u32>,
    line: Vec<u32>,
}

impl World for PlainRing {
    type Event = &'static str;

    fn claim(&mut self, request: &Request, _: &Occasion<Self::Event>, _: &[bool]) -> bool {
        let me = self.me;
        let ahead = self.line.iter().take_while(|&&owner| owner != me).count();
        let is_free = self.holders.len() + ahead < TOKENS;
        match request.deed {
            Deed::AskOrWait if !is_free && !self.line.contains(&me) => self.line.push(me),
            Deed::Ask | Deed::AskOrWait => {}
            Deed::Compare => return true,
            Deed::Take => {
                self.holders.push(me);
                self.line.retain(|&owner| owner != me);
            }
            Deed::GiveBack => self.holders.retain(|&owner| owner != me),
            Deed::LeaveLine => self.line.retain(|&owner| owner != me),
        }
        is_free
    }

    fn variant<'a>(&'a self, event: &'a Self::Event) -> &'a str {
        event
    }

    fn note(&mut self, _: Note<Self::Event>) {}

    fn event(&self, _: &str) -> Self::Event {
        unreachable!("the chart raises nothing")
    }

    fn holds(&mut self, _: &Call, _: &Occasion<Self::Event>, _: &[bool]) -> bool {
        unreachable!("the chart has no guard")
    }

    fn run(&mut self, _: &Call, _: &Occasion<Self::Event>, _: &[bool]) -> Vec<Effect<Self::Event>> {
        unreachable!("the chart has no action")
    }

    fn delay(&mut self, _: &Call, _: &Occasion<Self::Event>, _: &[bool]) -> Duration {
        unreachable!("its delays are fixed")
    }

    fn numbers(&mut self, _: &Call, _: &Occasion<Self::Event>, _: &[bool]) -> Vec<f64> {
        unreachable!("it has no weights")
    }

    fn is_switched_on(&self, _: StoreId, _: &Name) -> bool {
        unreachable!("it has no switch")
    }

    fn draw_delay(&mut self, _: Duration, _: Duration, _: bool) -> Duration {
        unreachable!("it draws nothing")
    }

    fn draw_arm(&mut self, _: Stream, _: &[f64]) -> Option<usize> {
        unreachable!("it draws nothing")
    }
}

#[test]
fn generated_code_and_the_interpreter_take_the_same_turns() {
    let chart = &Embedded::decode(Fighter::OUTLINE).unwrap().chart;
    let mut fighters = [(); 5].map(|()| (Fighter::new(), Interpreter::new(chart)));
    let (ring, plain) = (&mut Ring { me: 0, tokens: Pool::from_iter([((), 2)]) }, &mut PlainRing::default());
    let (dice, mut longest_line) = (&mut Dice(1), 0);
    for call in 0..3000 {
        let me = dice.below(fighters.len());
        (ring.me, plain.me) = (me as u32, me as u32);
        let ((generated, interpreted), dt) = (&mut fighters[me], Duration::from_millis(dice.below(4) as u64));
        let outcomes = match dice.below(12) {
            0 => (generated.dispatch(ring, &Event::A), interpreted.dispatch(plain, &["A"])),
            1 => (generated.dispatch(ring, &Event::B), interpreted.dispatch(plain, &["B"])),
            _ => (generated.tick(ring, dt), interpreted.tick(plain, dt)),
        };
        assert_eq!(outcomes, (Ok(()), Ok(())));
        let active = interpreted.active().into_iter().map(|state| chart[state].label.to_string());
        assert!(generated.active().map(FighterStateId::name).eq(active), "call {call}");
        assert!(ring.tokens.waiting().eq(plain.line.iter().map(|&owner| u64::from(owner))), "call {call}");
        assert_eq!(ring.tokens.holders(&()).count(), plain.holders.len(), "call {call}");
        longest_line = longest_line.max(plain.line.len());
    }
    assert!(longest_line >= 3);
}
