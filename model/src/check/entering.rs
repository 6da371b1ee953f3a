//! Follows every way of entering each state. Reports states that are unreachable, that could be entered without their
//! arguments, or that a `requires` or `cooldown` could refuse with no fallback to enter instead.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::replace;

use super::fault::{Fault, Problem, Way};
use crate::chart::Chart;
use crate::code::{ROOT, StateId};
use crate::name::Site;
use crate::route::{Entry, Exit};
use crate::task::{Flow, Gate, Purpose};
use crate::transition::HistoryId;

pub fn check(chart: &Chart, faults: &mut Vec<Fault>) {
    let none = vec![false; chart.states.len()];
    let mut walk = Walk {
        chart,
        faults,
        is_entered: none.clone(),
        unexplored: Vec::new(),
        is_entered_by_default: none.clone(),
        is_restored: vec![false; chart.histories.len()],
        lacks_arguments: none.clone(),
        lacks_fallback: none,
    };
    walk.arrive(ROOT);
    walk.default(ROOT);
    walk.explore();
    let is_reachable = walk.is_entered.clone();
    // A transition that is never taken is still compiled.
    for id in chart.ids() {
        walk.arrive(id);
    }
    walk.explore();

    for id in chart.ids() {
        let state = &chart[id];
        if !is_reachable[id.0] && !state.may_be_unreachable && is_reachable[state.parent.unwrap_or(ROOT).0] {
            faults.push(Fault { problem: Problem::Unreachable(state.name.clone()), site: state.name.site });
        }
    }
}

struct Walk<'a> {
    chart: &'a Chart,
    faults: &'a mut Vec<Fault>,
    is_entered: Vec<bool>,
    /// Entered states whose transitions have yet to be followed.
    unexplored: Vec<StateId>,
    is_entered_by_default: Vec<bool>,
    is_restored: Vec<bool>,
    lacks_arguments: Vec<bool>,
    lacks_fallback: Vec<bool>,
}

impl Walk<'_> {
    fn arrive(&mut self, state: StateId) {
        if !replace(&mut self.is_entered[state.0], true) {
            self.unexplored.push(state);
        }
    }

    fn explore(&mut self) {
        let chart = self.chart;
        while let Some(state) = self.unexplored.pop() {
            for transition in &chart[state].transitions {
                for route in transition.routes() {
                    let way = match (transition.purpose, route.exit()) {
                        (Purpose::Requires, _) => Way::Else,
                        (Purpose::Implied(_), _) => Way::Step,
                        (_, Exit::Whole(_)) => Way::Reset,
                        _ => Way::AfterData,
                    };
                    self.follow(route.scope(), &chart.entry_of(route), way);
                }
            }
        }
    }

    fn default(&mut self, state: StateId) {
        if !replace(&mut self.is_entered_by_default[state.0], true) {
            self.follow(state, &self.chart.default_entry(state), Way::Default);
        }
    }

    /// `named` is the `Way` to report for a state that a target names explicitly.
    fn follow(&mut self, outer: StateId, entry: &Entry, named: Way) {
        let chart = self.chart;
        let arrivals = match entry {
            Entry::Default => return self.default(outer),
            Entry::History(history) => return self.restore(*history),
            Entry::Choice => return self.choice(outer),
            Entry::End(_) => return,
            Entry::Children(arrivals) => arrivals,
        };
        for arrival in arrivals {
            let state = arrival.state;
            self.arrive(state);
            let (site, way) = match (arrival.named_by, arrival.towards) {
                (Some(target), _) => (target.site, named),
                (None, Some(inner)) if inner.state == state => (inner.site, Way::History),
                (None, Some(inner)) => (inner.site, Way::OnTheWay),
                (None, None) if chart[outer].flow == Flow::Sequence => (chart[state].name.site, Way::Step),
                (None, None) => (chart[state].name.site, Way::Default),
            };
            let has_arguments =
                arrival.named_by.is_some_and(|target| target.arguments.is_some() || target.is_retry);
            // A `resume` on a state with arguments has an error of its own.
            if !has_arguments && arrival.resume(chart).is_none() {
                self.need_no_arguments(state, site, if way == Way::History { Way::OnTheWay } else { way });
            }
            self.need_fallback(state, arrival.gate, site, way);
            self.follow(state, &arrival.inside, named);
        }
    }

    fn choice(&mut self, select: StateId) {
        for child in self.chart.steps_of(select) {
            self.arrive(child);
            self.need_no_arguments(child, self.chart[child].name.site, Way::Step);
            self.default(child);
        }
    }

    fn restore(&mut self, id: HistoryId) {
        if replace(&mut self.is_restored[id.0], true) {
            return;
        }
        let (chart, history) = (self.chart, &self.chart[id]);
        self.follow(history.owner, &chart.entry_without_memory(id), Way::Default);
        for state in chart.descendants(history.owner) {
            if history.deep || chart[state].parent == Some(history.owner) {
                self.need_fallback(state, Gate::Requires, history.name.site, Way::History);
            }
            if history.resumes {
                if chart[state].restarts || !chart.claims_of(state).is_empty() {
                    self.default(state);
                }
            } else if history.deep {
                self.need_no_arguments(state, history.name.site, Way::History);
            } else if chart[state].parent == Some(history.owner) {
                self.need_no_arguments(state, history.name.site, Way::History);
                self.default(state);
            }
        }
    }

    fn need_fallback(&mut self, id: StateId, gate: Gate, site: Site, way: Way) {
        let chart = self.chart;
        for clause in chart.clauses_at(id, gate) {
            // A `requires` on a region has an error of its own.
            let is_reported = chart.is_region(id) && clause.purpose == Purpose::Requires;
            if !is_reported
                && chart.flow_around(id) == Flow::Free
                && !chart.has_else(clause)
                && !replace(&mut self.lacks_fallback[id.0], true)
            {
                let (state, word) = (chart[id].name.clone(), clause.word().unwrap_or_default());
                self.faults.push(Fault { problem: Problem::NoFallback { state, word, way }, site });
            }
        }
    }

    fn need_no_arguments(&mut self, id: StateId, site: Site, way: Way) {
        let chart = self.chart;
        if let Some(store) = chart.arguments_of(id)
            && !replace(&mut self.lacks_arguments[id.0], true)
        {
            let (state, argument) = (chart[id].name.clone(), chart[store].fields[0].name.clone());
            self.faults.push(Fault { problem: Problem::LacksArguments { state, argument, way }, site });
        }
    }
}
