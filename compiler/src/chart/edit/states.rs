//! Adding to, removing and replacing states.

use std::mem::take;

use proc_macro2::{Ident, Span};
use quote::quote;
use walkon_model::{
    Amount, Arm, Call, Chart, Condition, Flow, HistoryId, Kind, ROOT, Renumbering, StateId, Target,
};

use super::places::place_named;
use super::switches::{is_switched, require_no_switch, when_off};
use crate::chart::resolve::code::{Draft, Role, number_function};
use crate::chart::resolve::{Named, Resolver, states, targets};
use crate::chart::tree::{self, Code};

/// A state, or one of its histories.
type Place = (StateId, Option<HistoryId>);

pub fn add(resolver: &mut Resolver, span: Span, content: tree::State) -> Option<()> {
    let id = place_named(resolver, &content.name)?;
    let (state, adds_states) = (&resolver.chart[id], !content.children.is_empty());
    if state.kind == Kind::Final && (adds_states || !content.transitions.is_empty()) {
        return resolver
            .refuse(span, &format!("`{}` is final, so it takes no states or transitions", content.name));
    }
    if state.flow == Flow::Sequence && content.children.iter().any(|child| child.kind != Kind::Final) {
        require_no_switch(resolver, span, "adding a step to a `sequence`")?;
    } else if state.flow == Flow::Select && content.children.iter().any(|child| child.kind != Kind::Final) {
        return add_choices(resolver, span, id, content);
    } else if adds_states && !state.is_compound() {
        require_no_switch(resolver, span, "adding a region, or a leaf's first child,")?;
    }
    if !content.initial.is_empty() || !content.settings.is_empty() {
        require_no_switch(resolver, span, "`initial` or `set`")?;
    }
    states::extend(resolver, id, content);
    Some(())
}

/// Adds `content` to a `select`. Under a switch, its new children are eligible only while that is on.
fn add_choices(resolver: &mut Resolver, span: Span, select: StateId, content: tree::State) -> Option<()> {
    let earlier = resolver.chart[select].children.len();
    states::extend(resolver, select, content);
    if is_switched(resolver) {
        for index in earlier..resolver.chart[select].children.len() {
            let child = resolver.chart[select].children[index];
            never_choose(resolver, span, child, vec![when_off(resolver)]);
        }
    }
    Some(())
}

/// Gives `child` a score of zero while all of `only_if` hold.
fn never_choose(resolver: &mut Resolver, span: Span, child: StateId, only_if: Vec<Condition>) {
    if resolver.chart[child].kind != Kind::Final {
        let call =
            number_function(resolver, Draft::new(Role::Query, "score", child), &Code::new(quote!(0), span));
        resolver.chart[child].scores.push(Amount { call: Call { only_if, ..call }, literal: Some(0.0) });
    }
}

pub fn remove(resolver: &mut Resolver, name: &Ident) -> Option<()> {
    let id = targets::state(resolver, name)?;
    let parent = resolver.chart[id].parent?;
    if is_switched(resolver) {
        if resolver.chart[parent].flow == Flow::Select {
            never_choose(resolver, name.span(), id, resolver.origin.switches.clone());
        } else {
            require_no_default(resolver, id, name)?;
        }
        let when_off = when_off(resolver);
        rewrite_arms_into(&mut resolver.chart, id, &|mut arm| {
            arm.only_if.push(when_off.clone());
            vec![arm]
        });
    } else if resolver.chart[parent].children.len() == 1 {
        let parent = &resolver.chart[parent].name;
        return resolver.refuse(
            name.span(),
            &format!("`{name}` is the only state in `{parent}`: replace it, or remove that"),
        );
    } else if let Some(user) = named_as_default(&resolver.chart, id) {
        return resolver
            .refuse(name.span(), &format!("`{name}` is {user}: change that first, or replace the state"));
    } else {
        resolver.chart[parent].children.retain(|&child| child != id);
    }
    Some(())
}

pub fn replace(resolver: &mut Resolver, name: &Ident, written: tree::State) -> Option<()> {
    let old = targets::state(resolver, name)?;
    let (parent, mut bodies) = (resolver.chart[old].parent?, Vec::new());
    if is_switched(resolver) {
        require_no_default(resolver, old, name)?;
        require_no_watcher(resolver, old, name)?;
        let new = states::add(resolver, written, Some(parent), &mut bodies);
        let (when_on, when_off) = (resolver.origin.switches.clone(), when_off(resolver));
        let inside = old..resolver.chart[old].end;
        rewrite_arms_into(&mut resolver.chart, old, &|mut kept| {
            let mut changed = kept.clone();
            retarget(&mut changed.targets, &|target| inside.contains(&target.state).then_some((new, None)));
            kept.only_if.push(when_off.clone());
            changed.only_if.extend_from_slice(&when_on);
            vec![kept, changed]
        });
    } else {
        free_names(resolver, old);
        let new = states::add(resolver, written, Some(parent), &mut bodies);
        resolver.chart[parent].children.pop();
        hand_over(resolver, old, new);
    }
    states::fill(resolver, bodies);
    Some(())
}

/// Unregisters the names inside `old`, so that its replacement can use them.
fn free_names(resolver: &mut Resolver, old: StateId) {
    let Resolver { chart, names, .. } = resolver;
    let mut free = |name: &str| {
        if !matches!(names.get(name), Some(Named::Refused)) {
            names.remove(name);
        }
    };
    for state in chart.subtree(old) {
        free(chart[state].name.plain());
        chart[state].histories.iter().for_each(|&history| free(chart[history].name.plain()));
    }
}

/// Redirects every reference to `old` or its descendants to the part of `new` with the same name, or else to `new`. A
/// part with the same name inherits the former names too.
fn hand_over(resolver: &mut Resolver, old: StateId, new: StateId) {
    let Resolver { chart, names, .. } = resolver;
    let inside = old..chart[old].end;
    let mut numbers = Renumbering::shifting(chart, 0, 0, 0);
    let mut history_heirs: Vec<Option<Place>> = vec![None; chart.histories.len()];
    for state in chart.subtree(old) {
        numbers.states[state.0] = (state == old).then_some(new.0);
        if let Some(&Named::State(heir)) = names.get(chart[state].name.plain()) {
            numbers.states[state.0] = Some(heir.0);
            let mut former = take(&mut chart[state].former_labels);
            chart[heir].former_labels.append(&mut former);
        }
        for history in chart[state].histories.clone() {
            if let Some(&Named::History(heir)) = names.get(chart[history].name.plain()) {
                history_heirs[history.0] = Some((chart[heir].owner, Some(heir)));
                let mut former = take(&mut chart.histories[history.0].former_labels);
                chart.histories[heir.0].former_labels.append(&mut former);
            }
        }
    }
    let successor = |target: &Target| {
        let namesake = match target.history {
            Some(history) => history_heirs[history.0],
            None => numbers.state(target.state).map(|state| (state, None)),
        };
        inside.contains(&target.state).then(|| namesake.unwrap_or((new, None)))
    };
    for state in &mut chart.states {
        retarget(&mut state.initial, &successor);
        for transition in &mut state.transitions {
            transition.arms.iter_mut().for_each(|arm| retarget(&mut arm.targets, &successor));
        }
    }
    chart.histories.iter_mut().for_each(|history| retarget(&mut history.default, &successor));
    numbers.apply(chart);
}

/// Moves each target for which `successor` has a new place, without its arguments.
fn retarget(targets: &mut Vec<Target>, successor: &dyn Fn(&Target) -> Option<Place>) {
    for mut target in take(targets) {
        if let Some(new) = successor(&target) {
            ((target.state, target.history), target.arguments) = (new, None);
        }
        if targets.iter().all(|other| other.state != target.state) {
            targets.push(target);
        }
    }
}

/// Puts what `rewrite` returns in place of each arm that leads into `state` from outside it.
fn rewrite_arms_into(chart: &mut Chart, state: StateId, rewrite: &dyn Fn(Arm) -> Vec<Arm>) {
    let inside = state..chart[state].end;
    for source in chart.ids() {
        for transition in &mut chart[source].transitions {
            for arm in take(&mut transition.arms) {
                if !inside.contains(&source)
                    && arm.targets.iter().any(|target| inside.contains(&target.state))
                {
                    transition.arms.append(&mut rewrite(arm));
                } else {
                    transition.arms.push(arm);
                }
            }
        }
    }
}

/// Describes the `initial` or history default outside `state` that leads into it, if there is one.
fn named_as_default(chart: &Chart, state: StateId) -> Option<String> {
    let leads_in = |targets: &[Target]| targets.iter().any(|target| chart.contains(state, target.state));
    for outer in chart.ancestors(state) {
        if let Some(&history) =
            chart[outer].histories.iter().find(|&&history| leads_in(&chart[history].default))
        {
            return Some(format!("the default of `{}`", chart[history].name));
        }
        if leads_in(&chart[outer].initial) {
            return Some(format!("the `initial` of `{}`", chart[outer].name));
        }
    }
    None
}

/// Refuses a switched `replace` of a state that an `is_in!` or a signal watches. Those move to the replacement, and one
/// test cannot cover both states.
fn require_no_watcher(resolver: &mut Resolver, state: StateId, name: &Ident) -> Option<()> {
    let chart = &resolver.chart;
    let is_tested = chart.calls().iter().any(|call| call.needs.tested_states.contains(&Some(state)));
    let is_awaited = chart.transitions().iter().any(|transition| {
        !chart.contains(state, transition.source)
            && transition.signal().is_some_and(|signal| signal.state == state)
    });
    if is_tested || is_awaited {
        require_no_switch(
            resolver,
            name.span(),
            &format!("the chart tests whether it is in `{name}`, so replacing it"),
        )?;
    }
    Some(())
}

fn require_no_default(resolver: &mut Resolver, state: StateId, name: &Ident) -> Option<()> {
    let chart = &resolver.chart;
    let parent = &chart[chart[state].parent.unwrap_or(ROOT)];
    if parent.flow != Flow::Free && chart[state].kind != Kind::Final {
        let what = format!("a `sequence` or `select` enters `{name}` by itself, so taking it away");
        return require_no_switch(resolver, name.span(), &what);
    }
    let may_take_first =
        parent.initial.is_empty() || parent.initial.iter().any(|target| target.history.is_some());
    let is_first = parent.children.first() == Some(&state) && may_take_first;
    if is_first || parent.kind == Kind::Parallel || named_as_default(chart, state).is_some() {
        require_no_switch(
            resolver,
            name.span(),
            &format!("`{name}` is entered by default, so taking it away"),
        )?;
    }
    Some(())
}
