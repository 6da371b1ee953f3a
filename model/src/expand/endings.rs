//! Works out whether each state can succeed or fail, and whether anything handles each of those endings.

use alloc::vec;
use alloc::vec::Vec;

use crate::chart::Chart;
use crate::code::{ROOT, StateId};
use crate::state::Kind;
use crate::task::{DonePattern, Ending, Flow, Gate, Purpose, Verb};
use crate::transition::{Stream, Transition};

/// The possible endings of every state, computed from a chart before expansion.
pub struct Endings {
    /// By state, and then by ending.
    ways: Vec<[Ways; 2]>,
    /// By state: for a `select` with `reconsider`, the stream that its choices draw from.
    pub reconsiders: Vec<Option<Stream>>,
}

/// How one state can reach one ending (success or failure).
#[derive(Clone, Copy, Default)]
pub struct Ways {
    /// The ending can happen at all.
    pub is_possible: bool,
    /// The ending can happen with nothing left active inside the state.
    pub stops: bool,
    /// The ending can *rise*: happen without one of the state's own `on done`s leading elsewhere.
    pub rises: bool,
    /// If the ending rises, an enclosing state must handle it. Reaching a plain `final` is exempt.
    pub is_owed: bool,
    /// The ending can happen other than by reaching a final child.
    has_only_kind: bool,
}

impl Endings {
    pub fn of(chart: &Chart) -> Self {
        let count = chart.states.len();
        let mut endings = Self { ways: vec![Default::default(); count], reconsiders: vec![None; count] };
        for transition in chart.transitions() {
            for arm in &transition.arms {
                match arm.verb {
                    Some(Verb::End { task, ending }) => endings.stop(task, ending, true),
                    Some(Verb::Reconsider(select)) => {
                        let stream = endings.reconsiders[select.0].get_or_insert(Stream::Steps);
                        if transition.is_eventless() {
                            *stream = Stream::Polling;
                        }
                    }
                    _ => {}
                }
            }
        }
        for state in chart.ids().rev() {
            endings.gather(chart, state);
            for ending in Ending::BOTH {
                endings.conclude(chart, state, ending);
            }
        }
        endings
    }

    pub fn get(&self, state: StateId, ending: Ending) -> Ways {
        self.ways[state.0][ending as usize]
    }

    pub fn can_end(&self, state: StateId) -> bool {
        self.get(state, Ending::Success).is_possible || self.get(state, Ending::Failure).is_possible
    }

    /// If `state` is the only state of a chart or sub-chart, that chart, which inherits its endings.
    pub fn heir_of(chart: &Chart, state: StateId) -> Option<StateId> {
        chart[state].parent.filter(|&parent| chart.is_chart(parent) && chart.steps_of(parent) == [state])
    }

    /// Whether `ending` of `state` needs a handler that it does not have.
    pub fn is_unhandled(&self, chart: &Chart, state: StateId, ending: Ending) -> bool {
        let has_rule = chart.is_region(state)
            || chart.flow_around(state) != Flow::Free
            || Self::heir_of(chart, state).is_some();
        self.get(state, ending).is_owed && !has_rule
    }

    fn stop(&mut self, state: StateId, ending: Ending, is_possible: bool) {
        let ways = &mut self.ways[state.0][ending as usize];
        ways.stops |= is_possible;
        ways.has_only_kind |= is_possible;
        ways.is_owed |= is_possible;
    }

    /// Adds the endings that the children of `state` pass up to it.
    fn gather(&mut self, chart: &Chart, state: StateId) {
        use Ending::{Failure, Success};
        let steps = chart.steps_of(state);
        let (mut any_succeeds, mut any_fails, mut any_is_owed) = (false, false, false);
        let (mut all_succeed, mut any_is_refused, mut any_is_sure) = (true, false, false);
        for &step in &steps {
            let [success, failure] = self.ways[step.0];
            any_succeeds |= success.rises;
            any_fails |= failure.rises;
            any_is_owed |= success.is_owed;
            all_succeed &= success.is_possible;
            let clauses = chart.clauses_at(step, Gate::RequiresAndCooldown);
            any_is_refused |= clauses.iter().any(|clause| !chart.has_else(clause));
            any_is_sure |= chart[state].flow == Flow::Select
                && clauses.is_empty()
                && !failure.rises
                && stays_eligible(chart, state, step);
        }
        match (chart[state].flow, steps.last()) {
            (_, None) => {}
            (Flow::Sequence, Some(&last)) => {
                self.stop(state, Success, self.get(last, Success).rises);
                self.stop(state, Failure, any_fails || any_is_refused);
            }
            (Flow::Select, _) if self.reconsiders[state.0].is_none() => {
                self.stop(state, Success, any_succeeds);
                self.stop(state, Failure, !any_is_sure);
            }
            (Flow::Free, _) if chart[state].kind == Kind::Parallel => {
                self.stop(state, Failure, any_fails);
                let success = &mut self.ways[state.0][Success as usize];
                success.has_only_kind |= all_succeed;
                success.is_owed |= any_is_owed;
            }
            (Flow::Free, Some(&only)) if Self::heir_of(chart, only).is_some() => {
                self.stop(state, Success, any_is_owed);
                self.stop(state, Failure, any_fails);
            }
            _ => {}
        }
    }

    /// Adds the endings by the final children of `state`, and discounts those that its own `on done`s handle.
    fn conclude(&mut self, chart: &Chart, state: StateId, ending: Ending) {
        let ways = &mut self.ways[state.0][ending as usize];
        let is_handled = |end| chart[state].transitions.iter().any(|each| handles(each, ending, end));
        ways.is_possible = ways.has_only_kind;
        ways.rises = ways.has_only_kind && !is_handled(None);
        ways.is_owed &= !is_handled(None);
        for end in chart.finals_of(state) {
            if chart.ending_of(end) == ending && state != ROOT {
                let rises = !is_handled(Some(end));
                ways.is_possible = true;
                ways.rises |= rises;
                ways.is_owed |= rises && (ending == Ending::Failure || chart[state].flow != Flow::Free);
            }
        }
    }
}

/// Whether `transition` is sure to lead on from `ending`, by the final state `end` or by none.
fn handles(transition: &Transition, ending: Ending, end: Option<StateId>) -> bool {
    let matches = match transition.done {
        None => true,
        Some(DonePattern::Kind(kind)) => kind == ending,
        Some(DonePattern::Final { state, is_refutable, .. }) => Some(state) == end && !is_refutable,
    };
    transition.is_on_done() && (transition.is_broken || (matches && transition.is_sure_way_on()))
}

/// Whether the score of `child` is always above zero, and no transition can leave it for a sibling.
fn stays_eligible(chart: &Chart, select: StateId, child: StateId) -> bool {
    let mut may_be_left = false;
    for source in chart.subtree(select) {
        for transition in &chart[source].transitions {
            may_be_left |= (source == select || chart.contains(child, source))
                && transition.purpose == Purpose::Transition
                && transition.arms.iter().any(|arm| arm.domain == Some(select) && arm.verb.is_none());
        }
    }
    !may_be_left && chart[child].scores.iter().all(|score| score.literal.is_some_and(|score| score > 0.0))
}
