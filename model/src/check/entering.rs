//! Follows every way into every state, to find those that are never entered and those that would
//! be entered without their arguments.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::replace;

use super::fault::{Fault, Problem, Way};
use crate::chart::Chart;
use crate::code::{ROOT, StateId};
use crate::name::Site;
use crate::route::{Entry, Exit};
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
        lacks_arguments: none,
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
                    if let Exit::Whole(state) = route.exit() {
                        self.need_no_arguments(state, route.arm().targets[0].site, Way::Reset);
                    }
                    self.follow(route.scope(), &chart.entry_of(route));
                }
            }
        }
    }

    fn default(&mut self, state: StateId) {
        if !replace(&mut self.is_entered_by_default[state.0], true) {
            self.follow(state, &self.chart.default_entry(state));
        }
    }

    fn follow(&mut self, outer: StateId, entry: &Entry) {
        let arrivals = match entry {
            Entry::Default => return self.default(outer),
            Entry::History(history) => return self.restore(*history),
            Entry::Children(arrivals) => arrivals,
        };
        for arrival in arrivals {
            let state = arrival.state;
            self.arrive(state);
            match (arrival.named_by, arrival.towards) {
                (Some(target), _) if target.arguments.is_some() => {}
                (Some(target), _) => self.need_no_arguments(state, target.site, Way::Default),
                (None, Some(inner)) => self.need_no_arguments(state, inner.site, Way::OnTheWay),
                (None, None) => self.need_no_arguments(state, self.chart[state].name.site, Way::Default),
            }
            self.follow(state, &arrival.inside);
        }
    }

    fn restore(&mut self, id: HistoryId) {
        if replace(&mut self.is_restored[id.0], true) {
            return;
        }
        let (chart, history) = (self.chart, &self.chart[id]);
        self.follow(history.owner, &chart.entry_without_memory(id));
        for state in chart.descendants(history.owner) {
            if history.deep {
                self.need_no_arguments(state, history.name.site, Way::History);
            } else if chart[state].parent == Some(history.owner) {
                self.need_no_arguments(state, history.name.site, Way::History);
                self.default(state);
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
