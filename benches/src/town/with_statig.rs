//! Through statig, which has no timers: each NPC counts its own down, and polls with an event.

use statig::blocking::InitializedStateMachine as Machine;
use statig::prelude::*;

use super::{Blueprint, Resident, Scene};
use {extra::Extra, hop::Hop, need::Need, sense::Sense, walk::Walk};

#[derive(PartialEq)]
pub enum Event {
    Timeout,
    Alarm,
    Poll,
}

/// statig learns the context's type from the handlers, so each takes it.
#[inline(always)]
fn step<S>(_: &mut Scene, event: &Event, awaited: Event, next: S) -> Outcome<S> {
    if *event == awaited { Transition(next) } else { Handled }
}

// statig allows one machine in a module.
mod walk {
    use super::*;

    pub struct Walk;

    #[state_machine(initial = "State::s0()")]
    impl Walk {
        #[state(entry_action = "enter_s0")]
        fn s0(context: &mut Scene, event: &Event) -> Outcome<State> {
            step(context, event, Event::Timeout, State::s1())
        }

        #[action]
        fn enter_s0(context: &mut Scene) {
            context.enter(1);
        }

        #[state(entry_action = "enter_s1")]
        fn s1(context: &mut Scene, event: &Event) -> Outcome<State> {
            step(context, event, Event::Timeout, State::s2())
        }

        #[action]
        fn enter_s1(context: &mut Scene) {
            context.enter(2);
        }

        #[state(entry_action = "enter_s2")]
        fn s2(context: &mut Scene, event: &Event) -> Outcome<State> {
            step(context, event, Event::Timeout, State::s0())
        }

        #[action]
        fn enter_s2(context: &mut Scene) {
            context.enter(3);
        }
    }
}

mod hop {
    use super::*;

    pub struct Hop;

    #[state_machine(initial = "State::s0()")]
    impl Hop {
        #[state(entry_action = "enter_s0")]
        fn s0(context: &mut Scene, event: &Event) -> Outcome<State> {
            step(context, event, Event::Timeout, State::s1())
        }

        #[action]
        fn enter_s0(context: &mut Scene) {
            context.enter(4);
        }

        #[state(entry_action = "enter_s1")]
        fn s1(context: &mut Scene, event: &Event) -> Outcome<State> {
            step(context, event, Event::Timeout, State::s0())
        }

        #[action]
        fn enter_s1(context: &mut Scene) {
            context.enter(5);
        }
    }
}

mod need {
    use super::*;

    pub struct Need;

    #[state_machine(initial = "State::s0()")]
    impl Need {
        #[state(entry_action = "enter_s0")]
        fn s0(context: &mut Scene, event: &Event) -> Outcome<State> {
            step(context, event, Event::Timeout, State::s1())
        }

        #[action]
        fn enter_s0(context: &mut Scene) {
            context.enter(6);
        }

        #[state(entry_action = "enter_s1")]
        fn s1(context: &mut Scene, event: &Event) -> Outcome<State> {
            step(context, event, Event::Timeout, State::s2())
        }

        #[action]
        fn enter_s1(context: &mut Scene) {
            context.enter(7);
        }

        #[state(entry_action = "enter_s2")]
        fn s2(context: &mut Scene, event: &Event) -> Outcome<State> {
            step(context, event, Event::Timeout, State::s0())
        }

        #[action]
        fn enter_s2(context: &mut Scene) {
            context.enter(8);
        }
    }
}

mod extra {
    use super::*;

    pub struct Extra<const FIRST: u8>;

    #[state_machine(initial = "State::s0()")]
    impl<const FIRST: u8> Extra<FIRST> {
        #[state(entry_action = "enter_s0")]
        fn s0(context: &mut Scene, event: &Event) -> Outcome<State> {
            step(context, event, Event::Alarm, State::s1())
        }

        #[action]
        fn enter_s0(context: &mut Scene) {
            context.enter(FIRST);
        }

        #[state(entry_action = "enter_s1")]
        fn s1(context: &mut Scene, event: &Event) -> Outcome<State> {
            step(context, event, Event::Alarm, State::s2())
        }

        #[action]
        fn enter_s1(context: &mut Scene) {
            context.enter(FIRST + 1);
        }

        #[state(entry_action = "enter_s2")]
        fn s2(context: &mut Scene, event: &Event) -> Outcome<State> {
            step(context, event, Event::Alarm, State::s0())
        }

        #[action]
        fn enter_s2(context: &mut Scene) {
            context.enter(FIRST + 2);
        }
    }
}

mod sense {
    use super::*;

    pub struct Sense<const RESTLESS: bool>;

    #[state_machine(initial = "State::calm()")]
    impl<const RESTLESS: bool> Sense<RESTLESS> {
        #[state(entry_action = "enter_calm")]
        fn calm(context: &mut Scene, event: &Event) -> Outcome<State> {
            match event {
                Event::Alarm => Transition(State::watch()),
                Event::Poll if RESTLESS && context.is_odd() => Transition(State::watch()),
                _ => Handled,
            }
        }

        #[state(entry_action = "enter_watch")]
        fn watch(context: &mut Scene, event: &Event) -> Outcome<State> {
            match event {
                Event::Poll if context.is_clear() => Transition(State::calm()),
                _ => Handled,
            }
        }

        #[action]
        fn enter_calm(context: &mut Scene) {
            context.enter(9);
        }

        #[action]
        fn enter_watch(context: &mut Scene) {
            context.enter(10);
        }
    }
}

enum Movement {
    Walk(Machine<Walk>),
    Hop(Machine<Hop>),
}

type Maybe<const FIRST: u8> = Option<Machine<Extra<FIRST>>>;

pub(super) struct Npc<const SENSES: bool, const RESTLESS: bool> {
    _params: [f32; 12],
    periods: [u16; 2],
    left: [i32; 2],
    movement: Movement,
    need: Machine<Need>,
    sense: Machine<Sense<RESTLESS>>,
    extras: (Maybe<11>, Maybe<14>, Maybe<17>, Maybe<20>, Maybe<23>),
}

macro_rules! started {
    ($machine:expr) => {
        $machine.uninitialized_state_machine().init_with_context(&mut Scene { sum: 0, npc: 0, tick: 0 })
    };
}

impl<const SENSES: bool, const RESTLESS: bool> Npc<SENSES, RESTLESS> {
    pub(super) fn new(blueprint: Blueprint) -> Self {
        let (periods, [a, b, c, d, e]) = ([blueprint.move_period, blueprint.need_period], blueprint.extras);
        Self {
            _params: blueprint.params,
            periods,
            left: periods.map(i32::from),
            movement: if blueprint.is_short {
                Movement::Hop(started!(Hop))
            } else {
                Movement::Walk(started!(Walk))
            },
            need: started!(Need),
            sense: started!(Sense),
            extras: (
                a.then(|| started!(Extra)),
                b.then(|| started!(Extra)),
                c.then(|| started!(Extra)),
                d.then(|| started!(Extra)),
                e.then(|| started!(Extra)),
            ),
        }
    }

    fn alarm(&mut self, scene: &mut Scene) {
        if SENSES {
            self.sense.handle_with_context(&Event::Alarm, scene);
            self.sense.handle_with_context(&Event::Poll, scene);
        }
        self.extras.0.iter_mut().for_each(|extra| extra.handle_with_context(&Event::Alarm, scene));
        self.extras.1.iter_mut().for_each(|extra| extra.handle_with_context(&Event::Alarm, scene));
        self.extras.2.iter_mut().for_each(|extra| extra.handle_with_context(&Event::Alarm, scene));
        self.extras.3.iter_mut().for_each(|extra| extra.handle_with_context(&Event::Alarm, scene));
        self.extras.4.iter_mut().for_each(|extra| extra.handle_with_context(&Event::Alarm, scene));
    }
}

impl<const SENSES: bool, const RESTLESS: bool> Resident for Npc<SENSES, RESTLESS> {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene, milliseconds: u32) {
        self.left = self.left.map(|left| left - milliseconds as i32);
        while self.left[0] <= 0 {
            self.left[0] += i32::from(self.periods[0]);
            match &mut self.movement {
                Movement::Walk(walk) => walk.handle_with_context(&Event::Timeout, scene),
                Movement::Hop(hop) => hop.handle_with_context(&Event::Timeout, scene),
            }
        }
        while self.left[1] <= 0 {
            self.left[1] += i32::from(self.periods[1]);
            self.need.handle_with_context(&Event::Timeout, scene);
            if matches!(self.need.state(), need::State::S0 {}) {
                self.alarm(scene);
            }
        }
        if SENSES {
            self.sense.handle_with_context(&Event::Poll, scene);
        }
    }
}
