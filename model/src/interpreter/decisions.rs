//! Evaluates `requires`, `cooldown` and `commit`, and chooses the child of a `select`.

use super::claims::{Asking, ids};
use super::machine::Machine;
use super::world::{Detail, Occasion, World};
use crate::code::{Condition, StateId};
use crate::mark::MarkKind;
use crate::route::Exit;
use crate::state::Amount;
use crate::task::{Gate, Purpose};
use crate::transition::{Stream, Transition};

/// What a `select` decides.
pub enum Choice {
    /// The child with this index among the non-final children.
    Child(usize),
    Nothing,
    /// The running child stays.
    Stay,
}

impl<'a, W: World> Machine<'a, W> {
    /// Whether `clause` keeps its state from being entered or, if it is a `commit`, from being left.
    pub fn bars(&mut self, clause: &Transition, stream: Stream, asking: &Asking) -> bool {
        let is_running = self.memory.timers[clause.id.0].is_some_and(|left| !left.is_zero());
        match clause.purpose {
            Purpose::Cooldown { .. } => is_running,
            _ if clause.claim.is_some() => !self.finds_place(clause, stream, asking),
            _ if !self.hold(&clause.only_if) => false,
            Purpose::Commit => {
                let has_ended = self.hold(&[Condition::has_ended(clause.source)]);
                self.is_active(clause.source) && !has_ended && (is_running || clause.timer().is_none())
            }
            _ => {
                let occasion = Occasion { stream, ..Occasion::of(clause, None) };
                !clause.guards.iter().all(|guard| self.ask(guard, &occasion))
            }
        }
    }

    /// The first of `clauses` that bars the way.
    pub fn first_bar(
        &mut self,
        clauses: &[&'a Transition],
        stream: Stream,
        mut asking: Asking,
    ) -> Option<&'a Transition> {
        for &clause in clauses {
            if self.bars(clause, stream, &asking) {
                return Some(clause);
            }
            asking.earlier.push(clause.id);
        }
        None
    }

    pub fn choose(&mut self, select: StateId) -> Choice {
        let (chart, stream) = (self.chart, self.chart[select].reconsiders.unwrap_or(Stream::Steps));
        let asking =
            Asking { leaving: ids(&chart.claims_left_by(Exit::Inside(select))), ..Asking::default() };
        let (children, mut running, mut best) = (chart.steps_of(select), 0.0, (None, 0.0));
        self.world.detail(Detail::Choosing(select));
        for (index, &child) in children.iter().enumerate() {
            if self.is_active(child) {
                running = self.score(child, stream);
            } else if self.has(MarkKind::Tried.of(child)) {
                self.world.detail(Detail::LeftOut(child));
            } else if self.refusal(child, Gate::RequiresAndCooldown, stream, asking.clone()).is_none() {
                let score = self.score(child, stream);
                best = if score > best.1 { (Some(index), score) } else { best };
            }
        }
        let margin =
            if running > 0.0 { self.amount(&chart[select].margins, 0.0, stream).max(0.0) } else { 0.0 };
        let (choice, winner) = match best {
            (_, score) if running > 0.0 && score <= running + margin => (Choice::Stay, children.len() + 1),
            (Some(index), _) => (Choice::Child(index), index),
            (None, _) => (Choice::Nothing, children.len()),
        };
        self.world.detail(Detail::Chosen { winner, margin });
        choice
    }

    /// The clause that keeps `state` from being entered through `gate`.
    pub fn refusal(
        &mut self,
        state: StateId,
        gate: Gate,
        stream: Stream,
        asking: Asking,
    ) -> Option<&'a Transition> {
        let clause = self.first_bar(&self.chart.clauses_at(state, gate), stream, asking)?;
        self.world.detail(Detail::Barred(clause.id));
        Some(clause)
    }

    fn score(&mut self, child: StateId, stream: Stream) -> f64 {
        let score = self.amount(&self.chart[child].scores, 1.0, stream);
        self.world.detail(Detail::Scored(child, score));
        score
    }

    fn amount(&mut self, amounts: &[Amount], default: f64, stream: Stream) -> f64 {
        match amounts.iter().rfind(|amount| self.hold(&amount.call.only_if)) {
            Some(amount) => self.in_world(W::numbers, &amount.call, &Occasion::new(stream))[0],
            None => default,
        }
    }
}
