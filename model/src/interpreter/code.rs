//! Running guards and actions: scripts here, and any other Rust in the [`World`].

use core::time::Duration;

use super::machine::Machine;
use super::memory::Stimulus;
use super::world::{Effect, Note, Occasion, Overrun, World};
use crate::code::Call;
use crate::script::{Script, Statement, Test};
use crate::transition::Stream;

impl<W: World> Machine<'_, W> {
    pub fn in_world<T>(
        &mut self,
        method: impl FnOnce(&mut W, &Call, &Occasion<W::Event>, &[bool]) -> T,
        call: &Call,
        occasion: &Occasion<W::Event>,
    ) -> T {
        method(self.world, call, occasion, self.at_step_start.as_ref().unwrap_or(&self.memory.is_active))
    }

    pub fn run_during_blocks(&mut self, dt: Duration) {
        for state in self.running_states() {
            self.run_all(&self.chart[state].during, &Occasion { dt, ..Occasion::new(Stream::Polling) });
        }
    }

    pub fn ask(&mut self, guard: &Call, occasion: &Occasion<W::Event>) -> bool {
        match &guard.script {
            Some(Script::Guard(test)) => self.test(test, guard),
            _ => self.in_world(W::holds, guard, occasion),
        }
    }

    fn test(&self, test: &Test, call: &Call) -> bool {
        let is_in = self.at_step_start.as_ref().unwrap_or(&self.memory.is_active);
        match test {
            Test::Constant(value) => *value,
            Test::IsIn(index) => call.needs.tested_states[*index].is_some_and(|state| is_in[state.0]),
            Test::Not(inner) => !self.test(inner, call),
            Test::All(parts) => parts.iter().all(|part| self.test(part, call)),
            Test::Any(parts) => parts.iter().any(|part| self.test(part, call)),
        }
    }

    pub fn run_all(&mut self, actions: &[Call], occasion: &Occasion<W::Event>) {
        for action in actions {
            match &action.script {
                _ if !self.hold(&action.only_if) => {}
                Some(Script::Action(statements)) => self.execute(statements, action),
                _ => {
                    self.in_world(W::run, action, occasion).into_iter().for_each(|effect| self.apply(effect))
                }
            }
        }
    }

    fn execute(&mut self, statements: &[Statement], call: &Call) {
        for statement in statements {
            match statement {
                Statement::Raise(name) => self.apply(Effect::Raise(self.world.event(name))),
                Statement::Emit(name) => self.apply(Effect::Emit(self.world.event(name))),
                Statement::Send(name, delay) => self.apply(Effect::Send(self.world.event(name), *delay)),
                Statement::Cancel(name) => self.apply(Effect::Cancel(name.clone())),
                Statement::If { test, then, otherwise } => {
                    self.execute(if self.test(test, call) { then } else { otherwise }, call);
                }
            }
        }
    }

    fn apply(&mut self, effect: Effect<W::Event>) {
        match effect {
            Effect::Raise(event) => self.enqueue(Stimulus::Event(event)),
            Effect::Emit(event) => self.world.note(Note::Emitted(event)),
            Effect::Send(..) if self.memory.sent.len() == self.chart.limits.sent => self.pass(Overrun::Sent),
            Effect::Send(event, delay) => self.memory.sent.push((event, delay)),
            Effect::Cancel(name) => self.memory.sent.retain(|(event, _)| self.world.variant(event) != name),
        }
    }
}
