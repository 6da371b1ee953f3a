//! Through statig, which has no regions: four machines, with the events routed by hand.

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use super::Event::{self, *};
use crate::dispatch::{Stepper, Trace};

struct Ring<const REGION: usize>;

#[state_machine(initial = "State::s0()")]
impl<const REGION: usize> Ring<REGION> {
    #[state(entry_action = "enter_s0", exit_action = "exit_s0")]
    fn s0(event: &Event) -> Outcome<State> {
        Self::react(0, event)
    }

    #[action]
    fn enter_s0(context: &mut Trace) {
        context.enter(REGION, 0);
    }

    #[action]
    fn exit_s0(context: &mut Trace) {
        context.exit(REGION, 0);
    }

    #[state(entry_action = "enter_s1", exit_action = "exit_s1")]
    fn s1(event: &Event) -> Outcome<State> {
        Self::react(1, event)
    }

    #[action]
    fn enter_s1(context: &mut Trace) {
        context.enter(REGION, 1);
    }

    #[action]
    fn exit_s1(context: &mut Trace) {
        context.exit(REGION, 1);
    }

    #[state(entry_action = "enter_s2", exit_action = "exit_s2")]
    fn s2(event: &Event) -> Outcome<State> {
        Self::react(2, event)
    }

    #[action]
    fn enter_s2(context: &mut Trace) {
        context.enter(REGION, 2);
    }

    #[action]
    fn exit_s2(context: &mut Trace) {
        context.exit(REGION, 2);
    }

    #[state(entry_action = "enter_s3", exit_action = "exit_s3")]
    fn s3(event: &Event) -> Outcome<State> {
        Self::react(3, event)
    }

    #[action]
    fn enter_s3(context: &mut Trace) {
        context.enter(REGION, 3);
    }

    #[action]
    fn exit_s3(context: &mut Trace) {
        context.exit(REGION, 3);
    }

    #[state]
    fn paused(history: &mut u8, context: &mut Trace, event: &Event) -> Outcome<State> {
        // statig learns the context's type from the handlers.
        let _ = context;
        match event {
            E6 => Self::go(*history),
            _ => Handled,
        }
    }
}

impl<const REGION: usize> Ring<REGION> {
    #[inline(always)]
    fn react(id: u8, event: &Event) -> Outcome<State> {
        match event {
            E0 | E1 | E2 | E3 => Self::go(id + 1),
            E4 => Self::go(id + 2),
            X => Self::go(id + 3),
            E5 => Transition(State::paused(id)),
            E6 => Handled,
        }
    }

    #[inline(always)]
    fn go(id: u8) -> Outcome<State> {
        Transition(match id % 4 {
            0 => State::s0(),
            1 => State::s1(),
            2 => State::s2(),
            _ => State::s3(),
        })
    }
}

type Region<const REGION: usize> = InitializedStateMachine<Ring<REGION>>;

pub(super) struct Machine(Region<0>, Region<1>, Region<2>, Region<3>);

impl Stepper<Event> for Machine {
    fn started(trace: &mut Trace) -> Self {
        Self(
            Ring.uninitialized_state_machine().init_with_context(trace),
            Ring.uninitialized_state_machine().init_with_context(trace),
            Ring.uninitialized_state_machine().init_with_context(trace),
            Ring.uninitialized_state_machine().init_with_context(trace),
        )
    }

    #[inline(never)]
    fn step(&mut self, trace: &mut Trace, event: &Event) {
        match event {
            E0 => {
                self.0.handle_with_context(event, trace);
                if matches!(self.0.state(), State::S0 {}) {
                    self.3.handle_with_context(&X, trace);
                }
            }
            E1 => self.1.handle_with_context(event, trace),
            E2 => self.2.handle_with_context(event, trace),
            E3 | X => self.3.handle_with_context(event, trace),
            E4 | E5 | E6 => {
                self.0.handle_with_context(event, trace);
                self.1.handle_with_context(event, trace);
                self.2.handle_with_context(event, trace);
                self.3.handle_with_context(event, trace);
            }
        }
    }
}
