//! Runs guards and actions. Scripts are interpreted here, and any other Rust is passed to the [`World`].

use core::time::Duration;

use super::machine::Machine;
use super::memory::{Addressed, Stimulus};
use super::world::{Detail, Effect, Note, Occasion, Overrun, World};
use crate::code::{Call, Condition, ROOT};
use crate::script::{Script, Statement, Test};
use crate::state::State;
use crate::transition::Stream;

impl<W: World> Machine<'_, W> {
    pub fn in_world<T>(
        &mut self,
        method: impl FnOnce(&mut W, &Call, &Occasion<W::Event>, &[bool]) -> T,
        call: &Call,
        occasion: &Occasion<W::Event>,
    ) -> T {
        let elapsed = call.needs.stopwatch.map_or(Duration::ZERO, |state| self.memory.elapsed[state.0]);
        let occasion = &Occasion { elapsed, ..*occasion };
        method(self.world, call, occasion, self.at_step_start.as_ref().unwrap_or(&self.memory.is_active))
    }

    pub fn run_during_blocks(&mut self, dt: Duration) {
        self.running_states().into_iter().for_each(|state| self.signal_if_unhandled(state));
        self.run_with_time(|state| &state.during, dt);
    }

    pub fn run_advance_blocks(&mut self, dt: Duration) {
        self.run_with_time(|state| &state.advance, dt);
    }

    fn run_with_time(&mut self, blocks: fn(&State) -> &[Call], dt: Duration) {
        for state in self.running_states() {
            if !blocks(&self.chart[state]).is_empty() && self.hold(&Condition::is_under_way(state)) {
                self.world.detail(Detail::During(state));
                self.run_all(blocks(&self.chart[state]), &Occasion { dt, ..Occasion::new(Stream::Polling) });
            }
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
        test.holds(&|index| call.needs.tested_states[index].is_some_and(|state| is_in[state.0]))
    }

    pub fn run_all(&mut self, actions: &[Call], occasion: &Occasion<W::Event>) {
        for action in actions {
            match &action.script {
                _ if !self.hold(&action.only_if) => {}
                Some(Script::Action(statements)) => self.execute(statements, action),
                _ => self
                    .in_world(W::run, action, occasion)
                    .into_iter()
                    .for_each(|effect| self.apply(effect, action)),
            }
        }
    }

    fn execute(&mut self, statements: &[Statement], call: &Call) {
        for statement in statements {
            match statement {
                Statement::Raise(name) => self.apply(Effect::Raise(self.world.event(name)), call),
                Statement::Emit(name) => self.apply(Effect::Emit(self.world.event(name)), call),
                Statement::Send(name, delay) => {
                    self.apply(Effect::Send(self.world.event(name), *delay), call)
                }
                Statement::Cancel(name) => self.apply(Effect::Cancel(name.clone()), call),
                Statement::CancelDeferred(name) => self.apply(Effect::CancelDeferred(name.clone()), call),
                Statement::If { test, then, otherwise } => {
                    self.execute(if self.test(test, call) { then } else { otherwise }, call);
                }
            }
        }
    }

    /// Carries out one effect of `call`: a raise, emit, send or cancel.
    fn apply(&mut self, effect: Effect<W::Event>, call: &Call) {
        let (chart, audience) = (self.chart, call.private_to.unwrap_or(ROOT));
        match effect {
            Effect::Raise(event) => self.enqueue(Stimulus::Event(Addressed { event, audience })),
            Effect::Emit(event) => self.world.note(Note::Emitted(event)),
            Effect::Send(..) if self.memory.sent.len() == self.chart.limits.sent => self.pass(Overrun::Sent),
            Effect::Send(event, delay) => self.memory.sent.push((Addressed { event, audience }, delay)),
            Effect::Cancel(name) => self.memory.sent.retain(|(sent, _)| {
                !chart.contains(audience, sent.audience) || self.world.variant(&sent.event) != name
            }),
            Effect::CancelDeferred(name) => self.memory.deferred.retain(|(held, holder)| {
                let is_held_here =
                    holder.map_or(held.audience == ROOT, |holder| chart.contains(audience, holder));
                let is_own = is_held_here || chart.contains(audience, held.audience);
                !is_own || self.world.variant(&held.event) != name
            }),
        }
    }
}
