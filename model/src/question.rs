//! The guards, scores and switches that a status report can ask a machine to evaluate. Generated code and the runtime
//! both identify a question by its index in the same list.

use alloc::vec::Vec;

use crate::chart::Chart;
use crate::code::{Call, Condition, Input, StoreId};
use crate::name::Name;
use crate::task::Purpose;
use crate::transition::Transition;

/// A value that only generated code can compute. Computing it has no side effects.
#[derive(Clone, Copy)]
pub enum Question<'a> {
    /// The guard of this transition or clause with this index.
    Guard(&'a Transition, usize),
    /// A `score` or a `margin`.
    Amount(&'a Call),
    /// A [`Condition::Switch`].
    Switch(StoreId, &'a Name),
}

impl Chart {
    /// Every question for a machine of this expanded chart.
    pub fn questions(&self) -> Vec<Question<'_>> {
        let (mut questions, mut switches) = (Vec::new(), Vec::new());
        for state in &self.states {
            for amounts in [&state.scores, &state.margins] {
                for amount in amounts {
                    questions.push(Question::Amount(&amount.call));
                    add_switches(&amount.call.only_if, &mut switches);
                }
            }
            for transition in &state.transitions {
                let is_polled =
                    transition.is_eventless() || transition.waits || transition.purpose == Purpose::Requires;
                for index in 0..transition.guards.len() {
                    if is_polled && transition.guards[index].input == Input::None {
                        questions.push(Question::Guard(transition, index));
                    }
                    add_switches(&transition.guards[index].only_if, &mut switches);
                }
                add_switches(&transition.only_if, &mut switches);
                for arm in &transition.arms {
                    add_switches(&arm.only_if, &mut switches);
                }
            }
        }
        for switch in switches {
            if let Condition::Switch { store, name } = switch {
                questions.push(Question::Switch(*store, name));
            }
        }
        questions
    }
}

fn add_switches<'a>(conditions: &'a [Condition], switches: &mut Vec<&'a Condition>) {
    for condition in conditions {
        match condition {
            Condition::Switch { .. } if !switches.contains(&condition) => switches.push(condition),
            Condition::Not(inner) => add_switches(inner, switches),
            _ => {}
        }
    }
}
