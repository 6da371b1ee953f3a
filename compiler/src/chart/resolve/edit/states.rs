//! Adding to, removing and replacing states.

use proc_macro2::{Ident, Span};

use super::super::{Named, Resolver};
use crate::chart::model::{
    Arm, HistoryId, Kind, ROOT, Renumbering, State, StateId, StoreId, Target, Trigger,
};
use crate::chart::tree;
use crate::syntax::tokens::plain;

impl Resolver<'_> {
    pub(super) fn add(&mut self, span: Span, content: tree::State) -> Option<()> {
        let id = self.place_named(&content.name)?;
        let state = &self.chart[id];
        let adds_states = !content.children.is_empty();
        if state.kind == Kind::Final && (adds_states || !content.transitions.is_empty()) {
            return self
                .refuse(span, format!("`{}` is final, so it takes no states or transitions", content.name));
        }
        if adds_states && !state.is_compound() {
            self.require_no_switch(span, "adding a region, or a leaf's first child,")?;
        }
        if !content.initial.is_empty() || !content.settings.is_empty() {
            self.require_no_switch(span, "`initial` or `set`")?;
        }
        self.extend(id, content);
        Some(())
    }

    /// Adds `content` to a state that exists.
    pub(in super::super) fn extend(&mut self, id: StateId, content: tree::State) {
        let mut bodies = Vec::new();
        self.add_content(id, content, &mut bodies);
        bodies[0].is_addition = true;
        self.fill(bodies);
    }

    pub(super) fn remove_state(&mut self, name: &Ident) -> Option<()> {
        let id = self.state_named(name)?;
        let parent = self.chart[id].parent?;
        if self.editing.is_switch() {
            self.require_no_default(id, name)?;
            let when_off = self.editing.when_off();
            self.rewrite_arms_into(id, |mut arm| {
                arm.only_if.extend(when_off.clone());
                vec![arm]
            });
        } else if self.chart[parent].children.len() == 1 {
            let parent = &self.chart[parent].name;
            return self.refuse(
                name.span(),
                format!("`{name}` is the only state in `{parent}`: replace it, or remove that"),
            );
        } else if let Some(user) = self.named_as_default(id) {
            return self
                .refuse(name.span(), format!("`{name}` is {user}: change that first, or replace the state"));
        } else {
            self.chart[parent].children.retain(|&child| child != id);
        }
        Some(())
    }

    pub(super) fn replace_state(&mut self, name: &Ident, written: tree::State) -> Option<()> {
        let old = self.state_named(name)?;
        let (parent, is_switch) = (self.chart[old].parent?, self.editing.is_switch());
        if is_switch {
            self.require_no_default(old, name)?;
            self.require_no_watcher(old, name)?;
        } else {
            let chart = &self.chart;
            self.names.retain(|_, named| match *named {
                Named::State(state) => !chart.contains(old, state),
                Named::History(history) => !chart.contains(old, chart[history].owner),
                Named::Refused => true,
            });
        }
        let mut bodies = Vec::new();
        let new = self.add_state(written, Some(parent), &mut bodies);
        if is_switch {
            let (when_on, when_off) = (self.editing.switches.clone(), self.editing.when_off());
            let is_inside = self.chart.subtree(old).collect::<Vec<_>>();
            self.rewrite_arms_into(old, |mut kept| {
                let mut changed = kept.clone();
                retarget(&mut changed.targets, |target| {
                    is_inside.contains(&target.state).then_some((new, None))
                });
                kept.only_if.extend(when_off.clone());
                changed.only_if.extend(when_on.clone());
                vec![kept, changed]
            });
        } else {
            self.chart[parent].children.pop();
            self.inherit_former_labels(old);
            self.hand_over(old, new);
        }
        self.fill(bodies);
        Some(())
    }

    /// Gives the former names of `old` and its parts to the replacement's parts of the same names.
    fn inherit_former_labels(&mut self, old: StateId) {
        let (chart, names) = (&mut self.chart, &self.names);
        for state in chart.subtree(old) {
            let State { name, former_labels, histories, .. } = chart[state].clone();
            if let Some(&Named::State(heir)) = names.get(&plain(&name)) {
                chart[heir].former_labels.extend(former_labels);
            }
            for history in histories {
                if let Some(&Named::History(heir)) = names.get(&plain(&chart[history].name)) {
                    let former_labels = chart[history].former_labels.clone();
                    chart.histories[heir.0].former_labels.extend(former_labels);
                }
            }
        }
    }

    /// Makes all that referred to `old` or its parts refer to the part of `new` with the same
    /// name, or else to `new`.
    fn hand_over(&mut self, old: StateId, new: StateId) {
        let (chart, names) = (&mut self.chart, &self.names);
        let inside: Vec<_> = chart.subtree(old).collect();
        let heir = |state: StateId| match names.get(&plain(&chart[state].name)) {
            Some(&Named::State(namesake)) => Some(namesake),
            _ => (state == old).then_some(new),
        };
        let states: Vec<_> = chart
            .ids()
            .map(|state| if inside.contains(&state) { heir(state) } else { Some(state) })
            .collect();
        let histories: Vec<_> = chart
            .histories
            .iter()
            .map(|history| match names.get(&plain(&history.name)) {
                Some(&Named::History(namesake)) => Some((chart[namesake].owner, Some(namesake))),
                _ => None,
            })
            .collect();
        let successor = |target: &Target| {
            let namesake = target
                .history
                .map_or(states[target.state.0].map(|state| (state, None)), |history| histories[history.0]);
            inside.contains(&target.state).then(|| namesake.unwrap_or((new, None)))
        };
        for state in &mut chart.states {
            retarget(&mut state.initial, successor);
            state
                .transitions
                .iter_mut()
                .flat_map(|each| &mut each.arms)
                .for_each(|arm| retarget(&mut arm.targets, successor));
        }
        chart.histories.iter_mut().for_each(|history| retarget(&mut history.default, successor));
        let histories = (0..chart.histories.len()).map(|id| Some(HistoryId(id))).collect();
        let stores = (0..chart.stores.len()).map(|id| Some(StoreId(id))).collect();
        Renumbering { states, histories, stores }.apply(chart);
    }

    /// Puts what `rewrite` returns in place of each arm that leads into `state` from outside it.
    fn rewrite_arms_into(&mut self, state: StateId, mut rewrite: impl FnMut(Arm) -> Vec<Arm>) {
        let inside = state..self.chart[state].end;
        for source in self.chart.ids().filter(|source| !inside.contains(source)) {
            for transition in &mut self.chart[source].transitions {
                let arms = std::mem::take(&mut transition.arms).into_iter();
                let leads_in = |arm: &Arm| arm.targets.iter().any(|target| inside.contains(&target.state));
                transition.arms =
                    arms.flat_map(|arm| if leads_in(&arm) { rewrite(arm) } else { vec![arm] }).collect();
            }
        }
    }

    /// What, outside `state`, names it or a part of it as a default.
    fn named_as_default(&self, state: StateId) -> Option<String> {
        let chart = &self.chart;
        let leads_in = |targets: &[Target]| targets.iter().any(|target| chart.contains(state, target.state));
        chart.lineage(state).skip(1).find_map(|outer| {
            let history = chart[outer].histories.iter().find(|&&history| leads_in(&chart[history].default));
            let history = history.map(|&history| format!("the default of `{}`", chart[history].name));
            history.or_else(|| {
                leads_in(&chart[outer].initial).then(|| format!("the `initial` of `{}`", chart[outer].name))
            })
        })
    }

    /// What watches a state watches its replacement, and one test cannot mean both.
    fn require_no_watcher(&mut self, state: StateId, name: &Ident) -> Option<()> {
        let chart = &self.chart;
        let is_tested = chart.calls().any(|call| call.needs.tested_states.contains(&Some(state)));
        let mut outside = chart
            .ids()
            .filter(|&other| !chart.contains(state, other))
            .flat_map(|other| &chart[other].transitions);
        if is_tested
            || outside.any(|each| matches!(each.trigger, Trigger::Signal(signal) if signal.state == state))
        {
            self.require_no_switch(
                name.span(),
                &format!("the chart tests whether it is in `{name}`, so replacing it"),
            )?;
        }
        Some(())
    }

    fn require_no_default(&mut self, state: StateId, name: &Ident) -> Option<()> {
        let parent = &self.chart[self.chart[state].parent.unwrap_or(ROOT)];
        let may_take_first =
            parent.initial.is_empty() || parent.initial.iter().any(|target| target.history.is_some());
        let is_first = parent.children.first() == Some(&state) && may_take_first;
        if is_first || parent.kind == Kind::Parallel || self.named_as_default(state).is_some() {
            self.require_no_switch(
                name.span(),
                &format!("`{name}` is entered by default, so taking it away"),
            )?;
        }
        Some(())
    }
}

/// Moves each target for which `successor` has a new state and history, without its arguments.
fn retarget(targets: &mut Vec<Target>, successor: impl Fn(&Target) -> Option<(StateId, Option<HistoryId>)>) {
    let mut seen = Vec::new();
    targets.retain_mut(|target| {
        if let Some(new) = successor(target) {
            ((target.state, target.history), target.arguments) = (new, None);
        }
        let is_new = !seen.contains(&target.state);
        seen.push(target.state);
        is_new
    });
}
