//! Through statig.

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use super::Event::{self, *};
use crate::dispatch::{Stepper, Trace};

struct Player;

#[state_machine(initial = "State::empty()")]
impl Player {
    #[state(entry_action = "enter_empty", exit_action = "exit_empty")]
    fn empty(context: &mut Trace, event: &Event) -> Outcome<State> {
        match event {
            OpenClose => Transition(State::open()),
            CdDetected if context.flag => Transition(State::stopped()),
            _ => Super,
        }
    }

    #[action]
    fn enter_empty(context: &mut Trace) {
        context.enter(0, 0);
    }

    #[action]
    fn exit_empty(context: &mut Trace) {
        context.exit(0, 0);
    }

    #[state(entry_action = "enter_open", exit_action = "exit_open")]
    fn open(event: &Event) -> Outcome<State> {
        match event {
            OpenClose => Transition(State::empty()),
            _ => Super,
        }
    }

    #[action]
    fn enter_open(context: &mut Trace) {
        context.enter(0, 1);
    }

    #[action]
    fn exit_open(context: &mut Trace) {
        context.exit(0, 1);
    }

    #[state(entry_action = "enter_stopped", exit_action = "exit_stopped")]
    fn stopped(context: &mut Trace, event: &Event) -> Outcome<State> {
        match event {
            Play if context.flag => Transition(State::playing()),
            OpenClose => Transition(State::open()),
            _ => Super,
        }
    }

    #[action]
    fn enter_stopped(context: &mut Trace) {
        context.enter(0, 2);
    }

    #[action]
    fn exit_stopped(context: &mut Trace) {
        context.exit(0, 2);
    }

    #[state(entry_action = "enter_playing", exit_action = "exit_playing")]
    fn playing(event: &Event) -> Outcome<State> {
        match event {
            Stop => Transition(State::stopped()),
            Pause => Transition(State::paused()),
            OpenClose => Transition(State::open()),
            _ => Super,
        }
    }

    #[action]
    fn enter_playing(context: &mut Trace) {
        context.enter(0, 3);
    }

    #[action]
    fn exit_playing(context: &mut Trace) {
        context.exit(0, 3);
    }

    #[state(entry_action = "enter_paused", exit_action = "exit_paused")]
    fn paused(event: &Event) -> Outcome<State> {
        match event {
            EndPause => Transition(State::playing()),
            Stop => Transition(State::stopped()),
            OpenClose => Transition(State::open()),
            _ => Super,
        }
    }

    #[action]
    fn enter_paused(context: &mut Trace) {
        context.enter(0, 4);
    }

    #[action]
    fn exit_paused(context: &mut Trace) {
        context.exit(0, 4);
    }
}

pub(super) struct Machine(InitializedStateMachine<Player>);

impl Stepper<Event> for Machine {
    fn started(trace: &mut Trace) -> Self {
        Self(Player.uninitialized_state_machine().init_with_context(trace))
    }

    #[inline(never)]
    fn step(&mut self, trace: &mut Trace, event: &Event) {
        self.0.handle_with_context(event, trace);
    }
}
