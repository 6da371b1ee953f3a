//! Follows every way into every state, to find those that are never entered and those that would
//! be entered without their arguments.

use std::collections::BTreeSet;

use proc_macro2::Span;

use crate::chart::model::Inside;
use crate::chart::model::{Chart, HistoryId, ROOT, StateId};
use crate::syntax::diagnostics::Diagnostics;

pub fn check(chart: &Chart, diagnostics: &mut Diagnostics) {
    let mut walk = Walk {
        chart,
        diagnostics,
        entered: BTreeSet::from([ROOT]),
        unexplored: vec![ROOT],
        entered_by_default: BTreeSet::new(),
        restored: BTreeSet::new(),
        lacking_arguments: BTreeSet::new(),
    };
    walk.default(ROOT);
    walk.explore();
    let reachable = walk.entered.clone();
    // A transition that is never taken is still compiled.
    walk.unexplored.extend(chart.ids().filter(|state| !reachable.contains(state)));
    walk.entered.extend(chart.ids());
    walk.explore();

    if chart.header.has_disabled_parts {
        return;
    }
    for id in chart.ids().filter(|state| !reachable.contains(state)) {
        let state = &chart[id];
        if !state.may_be_unreachable && state.parent.is_some_and(|parent| reachable.contains(&parent)) {
            let message = format!("nothing leads to `{}`: add a transition to it, remove it", state.name);
            diagnostics.warn(state.name.span(), "unreachable_state", message);
        }
    }
}

struct Walk<'a> {
    chart: &'a Chart,
    diagnostics: &'a mut Diagnostics,
    entered: BTreeSet<StateId>,
    /// Entered states whose transitions have yet to be followed.
    unexplored: Vec<StateId>,
    entered_by_default: BTreeSet<StateId>,
    restored: BTreeSet<HistoryId>,
    lacking_arguments: BTreeSet<StateId>,
}

impl Walk<'_> {
    fn explore(&mut self) {
        let chart = self.chart;
        while let Some(state) = self.unexplored.pop() {
            for arm in chart[state].transitions.iter().flat_map(|transition| &transition.arms) {
                if arm.restarts {
                    self.need_no_arguments(state, arm.targets[0].span, "by a reset:");
                    self.default(state);
                } else if let Some(domain) = arm.domain {
                    self.follow(chart.inside(domain, &Vec::from_iter(&arm.targets)));
                }
            }
        }
    }

    fn default(&mut self, state: StateId) {
        if self.entered_by_default.insert(state) {
            self.follow(self.chart.inside_by_default(state));
        }
    }

    fn follow(&mut self, inside: Inside) {
        let children = match inside {
            Inside::History(history) => return self.restore(history),
            Inside::Children(children) => children,
        };
        for child in children {
            if self.entered.insert(child.state) {
                self.unexplored.push(child.state);
            }
            let name = &self.chart[child.state].name;
            match (child.named_by, child.targets.first()) {
                (Some(target), _) if target.arguments.is_some() => {}
                (None, Some(inner)) => {
                    let how = format!("on the way to this state: target `[{name}(..), ..]`, or");
                    self.need_no_arguments(child.state, inner.span, &how);
                }
                (named, _) => {
                    let span = named.map_or(name.span(), |target| target.span);
                    self.need_no_arguments(child.state, span, "by default: start in another state, or");
                }
            }
            if child.targets.is_empty() {
                self.default(child.state);
            } else {
                self.follow(self.chart.inside(child.state, &child.targets));
            }
        }
    }

    fn restore(&mut self, id: HistoryId) {
        if !self.restored.insert(id) {
            return;
        }
        let (chart, history) = (self.chart, &self.chart[id]);
        self.follow(chart.inside_without_memory(id));
        let remembered: Vec<_> = if history.deep {
            chart.subtree(history.owner).skip(1).collect()
        } else {
            chart[history.owner].children.clone()
        };
        for state in remembered {
            self.need_no_arguments(state, history.name.span(), "through this history:");
            if !history.deep {
                self.default(state);
            }
        }
    }

    fn need_no_arguments(&mut self, id: StateId, span: Span, how: &str) {
        let (state, store) = (&self.chart[id], self.chart.arguments_of(id));
        if let Some(argument) = store.and_then(|store| self.chart[store].arguments().next())
            && self.lacking_arguments.insert(id)
        {
            let (name, argument) = (&state.name, &argument.name);
            let message = format!(
                "`{name}` needs arguments, so it cannot be entered {how} keep `{argument}` in chart data"
            );
            self.diagnostics.error(span, message);
        }
    }
}
