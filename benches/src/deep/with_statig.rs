//! Through statig.

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use super::Event::{self, *};
use crate::dispatch::{Stepper, Trace};

struct Tree;

#[state_machine(initial = "State::s16()")]
impl Tree {
    #[superstate(entry_action = "enter_s2", exit_action = "exit_s2")]
    fn s2(event: &Event) -> Outcome<State> {
        match event {
            E6 => Transition(State::s24()),
            E1 => Transition(State::s31()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s2(context: &mut Trace) {
        context.enter(0, 2);
    }

    #[action]
    fn exit_s2(context: &mut Trace) {
        context.exit(0, 2);
    }

    #[superstate(entry_action = "enter_s3", exit_action = "exit_s3")]
    fn s3(event: &Event) -> Outcome<State> {
        match event {
            E6 => Transition(State::s16()),
            E1 => Transition(State::s23()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s3(context: &mut Trace) {
        context.enter(0, 3);
    }

    #[action]
    fn exit_s3(context: &mut Trace) {
        context.exit(0, 3);
    }

    #[superstate(superstate = "s2", entry_action = "enter_s4", exit_action = "exit_s4")]
    fn s4(context: &mut Trace, event: &Event) -> Outcome<State> {
        match event {
            E4 => Transition(State::s20()),
            E5 if context.flag => Transition(State::s22()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s4(context: &mut Trace) {
        context.enter(0, 4);
    }

    #[action]
    fn exit_s4(context: &mut Trace) {
        context.exit(0, 4);
    }

    #[superstate(superstate = "s2", entry_action = "enter_s5", exit_action = "exit_s5")]
    fn s5(context: &mut Trace, event: &Event) -> Outcome<State> {
        match event {
            E4 => Transition(State::s16()),
            E5 if context.flag => Transition(State::s26()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s5(context: &mut Trace) {
        context.enter(0, 5);
    }

    #[action]
    fn exit_s5(context: &mut Trace) {
        context.exit(0, 5);
    }

    #[superstate(superstate = "s3", entry_action = "enter_s6", exit_action = "exit_s6")]
    fn s6(context: &mut Trace, event: &Event) -> Outcome<State> {
        match event {
            E4 => Transition(State::s28()),
            E5 if context.flag => Transition(State::s30()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s6(context: &mut Trace) {
        context.enter(0, 6);
    }

    #[action]
    fn exit_s6(context: &mut Trace) {
        context.exit(0, 6);
    }

    #[superstate(superstate = "s3", entry_action = "enter_s7", exit_action = "exit_s7")]
    fn s7(context: &mut Trace, event: &Event) -> Outcome<State> {
        match event {
            E4 => Transition(State::s24()),
            E5 if context.flag => Transition(State::s18()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s7(context: &mut Trace) {
        context.enter(0, 7);
    }

    #[action]
    fn exit_s7(context: &mut Trace) {
        context.exit(0, 7);
    }

    #[superstate(superstate = "s4", entry_action = "enter_s8", exit_action = "exit_s8")]
    fn s8(event: &Event) -> Outcome<State> {
        match event {
            E2 => Transition(State::s18()),
            E3 => Transition(State::s23()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s8(context: &mut Trace) {
        context.enter(0, 8);
    }

    #[action]
    fn exit_s8(context: &mut Trace) {
        context.exit(0, 8);
    }

    #[superstate(superstate = "s4", entry_action = "enter_s9", exit_action = "exit_s9")]
    fn s9(event: &Event) -> Outcome<State> {
        match event {
            E2 => Transition(State::s16()),
            E3 => Transition(State::s25()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s9(context: &mut Trace) {
        context.enter(0, 9);
    }

    #[action]
    fn exit_s9(context: &mut Trace) {
        context.exit(0, 9);
    }

    #[superstate(superstate = "s5", entry_action = "enter_s10", exit_action = "exit_s10")]
    fn s10(event: &Event) -> Outcome<State> {
        match event {
            E2 => Transition(State::s22()),
            E3 => Transition(State::s27()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s10(context: &mut Trace) {
        context.enter(0, 10);
    }

    #[action]
    fn exit_s10(context: &mut Trace) {
        context.exit(0, 10);
    }

    #[superstate(superstate = "s5", entry_action = "enter_s11", exit_action = "exit_s11")]
    fn s11(event: &Event) -> Outcome<State> {
        match event {
            E2 => Transition(State::s20()),
            E3 => Transition(State::s29()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s11(context: &mut Trace) {
        context.enter(0, 11);
    }

    #[action]
    fn exit_s11(context: &mut Trace) {
        context.exit(0, 11);
    }

    #[superstate(superstate = "s6", entry_action = "enter_s12", exit_action = "exit_s12")]
    fn s12(event: &Event) -> Outcome<State> {
        match event {
            E2 => Transition(State::s26()),
            E3 => Transition(State::s31()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s12(context: &mut Trace) {
        context.enter(0, 12);
    }

    #[action]
    fn exit_s12(context: &mut Trace) {
        context.exit(0, 12);
    }

    #[superstate(superstate = "s6", entry_action = "enter_s13", exit_action = "exit_s13")]
    fn s13(event: &Event) -> Outcome<State> {
        match event {
            E2 => Transition(State::s24()),
            E3 => Transition(State::s17()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s13(context: &mut Trace) {
        context.enter(0, 13);
    }

    #[action]
    fn exit_s13(context: &mut Trace) {
        context.exit(0, 13);
    }

    #[superstate(superstate = "s7", entry_action = "enter_s14", exit_action = "exit_s14")]
    fn s14(event: &Event) -> Outcome<State> {
        match event {
            E2 => Transition(State::s30()),
            E3 => Transition(State::s19()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s14(context: &mut Trace) {
        context.enter(0, 14);
    }

    #[action]
    fn exit_s14(context: &mut Trace) {
        context.exit(0, 14);
    }

    #[superstate(superstate = "s7", entry_action = "enter_s15", exit_action = "exit_s15")]
    fn s15(event: &Event) -> Outcome<State> {
        match event {
            E2 => Transition(State::s28()),
            E3 => Transition(State::s21()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s15(context: &mut Trace) {
        context.enter(0, 15);
    }

    #[action]
    fn exit_s15(context: &mut Trace) {
        context.exit(0, 15);
    }

    #[state(superstate = "s8", entry_action = "enter_s16", exit_action = "exit_s16")]
    fn s16(event: &Event) -> Outcome<State> {
        match event {
            E0 => Transition(State::s17()),
            E1 => Transition(State::s21()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s16(context: &mut Trace) {
        context.enter(0, 16);
    }

    #[action]
    fn exit_s16(context: &mut Trace) {
        context.exit(0, 16);
    }

    #[state(superstate = "s8", entry_action = "enter_s17", exit_action = "exit_s17")]
    fn s17(event: &Event) -> Outcome<State> {
        match event {
            E0 => Transition(State::s16()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s17(context: &mut Trace) {
        context.enter(0, 17);
    }

    #[action]
    fn exit_s17(context: &mut Trace) {
        context.exit(0, 17);
    }

    #[state(superstate = "s9", entry_action = "enter_s18", exit_action = "exit_s18")]
    fn s18(event: &Event) -> Outcome<State> {
        match event {
            E0 => Transition(State::s19()),
            E1 => Transition(State::s23()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s18(context: &mut Trace) {
        context.enter(0, 18);
    }

    #[action]
    fn exit_s18(context: &mut Trace) {
        context.exit(0, 18);
    }

    #[state(superstate = "s9", entry_action = "enter_s19", exit_action = "exit_s19")]
    fn s19(event: &Event) -> Outcome<State> {
        match event {
            E0 => Transition(State::s18()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s19(context: &mut Trace) {
        context.enter(0, 19);
    }

    #[action]
    fn exit_s19(context: &mut Trace) {
        context.exit(0, 19);
    }

    #[state(superstate = "s10", entry_action = "enter_s20", exit_action = "exit_s20")]
    fn s20(event: &Event) -> Outcome<State> {
        match event {
            E0 => Transition(State::s21()),
            E1 => Transition(State::s25()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s20(context: &mut Trace) {
        context.enter(0, 20);
    }

    #[action]
    fn exit_s20(context: &mut Trace) {
        context.exit(0, 20);
    }

    #[state(superstate = "s10", entry_action = "enter_s21", exit_action = "exit_s21")]
    fn s21(event: &Event) -> Outcome<State> {
        match event {
            E0 => Transition(State::s20()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s21(context: &mut Trace) {
        context.enter(0, 21);
    }

    #[action]
    fn exit_s21(context: &mut Trace) {
        context.exit(0, 21);
    }

    #[state(superstate = "s11", entry_action = "enter_s22", exit_action = "exit_s22")]
    fn s22(event: &Event) -> Outcome<State> {
        match event {
            E0 => Transition(State::s23()),
            E1 => Transition(State::s27()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s22(context: &mut Trace) {
        context.enter(0, 22);
    }

    #[action]
    fn exit_s22(context: &mut Trace) {
        context.exit(0, 22);
    }

    #[state(superstate = "s11", entry_action = "enter_s23", exit_action = "exit_s23")]
    fn s23(event: &Event) -> Outcome<State> {
        match event {
            E0 => Transition(State::s22()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s23(context: &mut Trace) {
        context.enter(0, 23);
    }

    #[action]
    fn exit_s23(context: &mut Trace) {
        context.exit(0, 23);
    }

    #[state(superstate = "s12", entry_action = "enter_s24", exit_action = "exit_s24")]
    fn s24(event: &Event) -> Outcome<State> {
        match event {
            E0 => Transition(State::s25()),
            E1 => Transition(State::s29()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s24(context: &mut Trace) {
        context.enter(0, 24);
    }

    #[action]
    fn exit_s24(context: &mut Trace) {
        context.exit(0, 24);
    }

    #[state(superstate = "s12", entry_action = "enter_s25", exit_action = "exit_s25")]
    fn s25(event: &Event) -> Outcome<State> {
        match event {
            E0 => Transition(State::s24()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s25(context: &mut Trace) {
        context.enter(0, 25);
    }

    #[action]
    fn exit_s25(context: &mut Trace) {
        context.exit(0, 25);
    }

    #[state(superstate = "s13", entry_action = "enter_s26", exit_action = "exit_s26")]
    fn s26(event: &Event) -> Outcome<State> {
        match event {
            E0 => Transition(State::s27()),
            E1 => Transition(State::s31()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s26(context: &mut Trace) {
        context.enter(0, 26);
    }

    #[action]
    fn exit_s26(context: &mut Trace) {
        context.exit(0, 26);
    }

    #[state(superstate = "s13", entry_action = "enter_s27", exit_action = "exit_s27")]
    fn s27(event: &Event) -> Outcome<State> {
        match event {
            E0 => Transition(State::s26()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s27(context: &mut Trace) {
        context.enter(0, 27);
    }

    #[action]
    fn exit_s27(context: &mut Trace) {
        context.exit(0, 27);
    }

    #[state(superstate = "s14", entry_action = "enter_s28", exit_action = "exit_s28")]
    fn s28(event: &Event) -> Outcome<State> {
        match event {
            E0 => Transition(State::s29()),
            E1 => Transition(State::s17()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s28(context: &mut Trace) {
        context.enter(0, 28);
    }

    #[action]
    fn exit_s28(context: &mut Trace) {
        context.exit(0, 28);
    }

    #[state(superstate = "s14", entry_action = "enter_s29", exit_action = "exit_s29")]
    fn s29(event: &Event) -> Outcome<State> {
        match event {
            E0 => Transition(State::s28()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s29(context: &mut Trace) {
        context.enter(0, 29);
    }

    #[action]
    fn exit_s29(context: &mut Trace) {
        context.exit(0, 29);
    }

    #[state(superstate = "s15", entry_action = "enter_s30", exit_action = "exit_s30")]
    fn s30(event: &Event) -> Outcome<State> {
        match event {
            E0 => Transition(State::s31()),
            E1 => Transition(State::s19()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s30(context: &mut Trace) {
        context.enter(0, 30);
    }

    #[action]
    fn exit_s30(context: &mut Trace) {
        context.exit(0, 30);
    }

    #[state(superstate = "s15", entry_action = "enter_s31", exit_action = "exit_s31")]
    fn s31(event: &Event) -> Outcome<State> {
        match event {
            E0 => Transition(State::s30()),
            _ => Super,
        }
    }

    #[action]
    fn enter_s31(context: &mut Trace) {
        context.enter(0, 31);
    }

    #[action]
    fn exit_s31(context: &mut Trace) {
        context.exit(0, 31);
    }
}

pub(super) struct Machine(InitializedStateMachine<Tree>);

impl Stepper<Event> for Machine {
    fn started(trace: &mut Trace) -> Self {
        Self(Tree.uninitialized_state_machine().init_with_context(trace))
    }

    #[inline(never)]
    fn step(&mut self, trace: &mut Trace, event: &Event) {
        self.0.handle_with_context(event, trace);
    }
}
