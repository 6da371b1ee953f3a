//! The edits that create parallel regions: adding one beside a state, and moving a state into one.

use proc_macro2::{Ident, Span};
use walkon_model::{Chart, Kind, StateId, Target};

use super::switches::require_no_switch;
use crate::chart::resolve::renames::{former_labels, joined, spellings, texts};
use crate::chart::resolve::{Resolver, states, targets};
use crate::chart::tree;
use crate::syntax::tokens::plain;

/// Wraps the state `S` as `parallel SAndNew { state SRegion { S } New }`. The state in between
/// keeps the transitions from `S` to itself from restarting the new regions.
pub fn add_beside(resolver: &mut Resolver, span: Span, mut content: tree::State) -> Option<()> {
    require_no_switch(resolver, span, "adding a region")?;
    let (name, id) = (content.name.clone(), targets::state(resolver, &content.name)?);
    let Some(first) = content.children.first() else {
        return resolver.refuse(span, "`add beside` needs a state to add, as in `{ state Humming { .. } }`");
    };
    if resolver.chart[id].kind == Kind::Final {
        return resolver.refuse(name.span(), &format!("`{name}` is final, so nothing can run beside it"));
    }
    let mut parallel = resolver.chart[id].parent?;
    if resolver.chart[parallel].kind != Kind::Parallel {
        let mut added = former_labels(resolver, &plain(&first.name), &mut first.attributes.was.clone());
        added.insert(0, plain(&first.name));
        let own = spellings(resolver, &plain(&name));
        let region = wrap(resolver, &[id], Kind::State, span, &[own.clone(), word("Region")])?;
        parallel = wrap(resolver, &[region], Kind::Parallel, span, &[own, word("And"), added])?;
    }
    content.name = resolver.rust.ident(&resolver.chart[parallel].name);
    states::extend(resolver, parallel, content);
    Some(())
}

/// Wraps the siblings of `S` and `S` as `parallel SAndRest { state SRest { .. } state SRegion { S } }`.
pub fn move_to_region(resolver: &mut Resolver, span: Span, name: &Ident) -> Option<()> {
    require_no_switch(resolver, span, "moving a state to a region")?;
    let id = targets::state(resolver, name)?;
    let (chart, parent) = (&resolver.chart, resolver.chart[id].parent?);
    // A final state stays where it is, so that it still completes its parent.
    let mut rest = chart[parent].children.clone();
    rest.retain(|&state| state != id && chart[state].kind != Kind::Final);
    if chart[parent].kind == Kind::Parallel || chart[id].kind == Kind::Final || rest.is_empty() {
        let message = format!("`{name}` is a region already, or final, or has no sibling to run beside");
        return resolver.refuse(name.span(), &message);
    }
    cut_ties(&mut resolver.chart, id, &rest);
    let own = spellings(resolver, &plain(name));
    let named = |suffix| [own.clone(), word(suffix)];
    let regions = [
        wrap(resolver, &rest, Kind::State, span, &named("Rest"))?,
        wrap(resolver, &[id], Kind::State, span, &named("Region"))?,
    ];
    wrap(resolver, &regions, Kind::Parallel, span, &named("AndRest")).map(drop)
}

/// Drops the arms between `moved` and `rest`, which would restart both once they are regions.
fn cut_ties(chart: &mut Chart, moved: StateId, rest: &[StateId]) {
    // For each state: 1 inside `moved`, -1 inside the rest, and 0 outside both.
    let mut sides = vec![0; chart.states.len()];
    sides[moved.0..chart[moved].end.0].fill(1);
    for &other in rest {
        sides[other.0..chart[other].end.0].fill(-1);
    }
    for source in chart.ids() {
        let crosses = |target: &Target| sides[source.0] * sides[target.state.0] == -1;
        for transition in &mut chart[source].transitions {
            transition.arms.retain(|arm| !arm.targets.iter().any(crosses));
        }
    }
}

/// Puts a new state around `siblings`, in the place of the first of them. Its name is the concatenation of `parts`,
/// each of which lists a current name followed by its former names.
fn wrap(
    resolver: &mut Resolver,
    siblings: &[StateId],
    kind: Kind,
    span: Span,
    parts: &[Vec<String>],
) -> Option<StateId> {
    let mut spellings = joined(parts);
    let written = tree::State::new(Kind::State, Ident::new(&spellings.remove(0), span));
    let parent = resolver.chart[*siblings.first()?].parent?;
    let wrapper = states::add(resolver, written, Some(parent), &mut Vec::new());
    let chart = &mut resolver.chart;
    let children = &mut chart[parent].children;
    children.pop();
    let place = children.iter().position(|child| siblings.contains(child))?;
    children.retain(|child| !siblings.contains(child));
    children.insert(place, wrapper);
    for &sibling in siblings {
        chart[sibling].parent = Some(wrapper);
    }
    let state = &mut chart[wrapper];
    (state.kind, state.children, state.former_labels) = (kind, siblings.to_vec(), texts(spellings));
    Some(wrapper)
}

/// A part of a name that has never been renamed.
fn word(text: &str) -> Vec<String> {
    vec![text.to_owned()]
}
