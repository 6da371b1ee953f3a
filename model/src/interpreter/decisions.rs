//! `requires`, `cooldown` and `commit`, and the choice of a `select`.

use alloc::vec::Vec;

use super::claims::{Asking, ids};
use super::machine::Machine;
use super::world::{Occasion, World};
use crate::code::{Condition, StateId};
use crate::mark::MarkKind;
use crate::route::Exit;
use crate::state::Amount;
use crate::task::{Gate, Purpose};
use crate::transition::{Stream, Transition};

/// What a `select` decides.
pub enum Choice {
    /// By its place among the steps.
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
        let (mut running, mut eligible) = (None, Vec::new());
        for (index, child) in chart.steps_of(select).into_iter().enumerate() {
            if self.is_active(child) {
                running = Some(self.amount(&chart[child].scores, 1.0, stream));
            } else if !self.has(MarkKind::Tried.of(child))
                && self
                    .first_bar(&chart.clauses_at(child, Gate::RequiresAndCooldown), stream, asking.clone())
                    .is_none()
            {
                eligible.push((index, self.amount(&chart[child].scores, 1.0, stream)));
            }
        }
        eligible.retain(|&(_, score)| score > 0.0);
        let best = eligible.into_iter().reduce(|best, next| if next.1 > best.1 { next } else { best });
        if let Some(own) = running.filter(|&own| own > 0.0) {
            let margin = self.amount(&chart[select].margins, 0.0, stream).max(0.0);
            if !best.is_some_and(|(_, score)| score > own + margin) {
                return Choice::Stay;
            }
        }
        best.map_or(Choice::Nothing, |(index, _)| Choice::Child(index))
    }

    fn amount(&mut self, amounts: &[Amount], default: f64, stream: Stream) -> f64 {
        match amounts.iter().rfind(|amount| self.hold(&amount.call.only_if)) {
            Some(amount) => self.in_world(W::numbers, &amount.call, &Occasion::new(stream))[0],
            None => default,
        }
    }
}
