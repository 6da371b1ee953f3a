//! Resolves the targets of a transition, an `initial` or a history's default.

use proc_macro2::Ident;
use quote::quote;
use walkon_model::suggest::{did_you_mean, nearest};
use walkon_model::{Chart, HistoryId, Kind, StateId, Target};

use super::resolver::{Named, Resolver};
use super::uses;
use crate::chart::tree;
use crate::syntax::tokens::plain;

/// What can follow `=>` in place of a state, unless a state has that name.
pub const VERBS: &[&str] = &["succeed", "fail", "reconsider"];

/// The state or history called `name`, without its arguments.
pub fn target(resolver: &mut Resolver, name: &Ident) -> Option<Target> {
    let (state, history) = match resolver.named(name) {
        Some(Named::State(state)) => (state, None),
        Some(Named::History(history)) => (resolver.chart[history].owner, Some(history)),
        Some(Named::Refused) => return None,
        None if VERBS.contains(&name.to_string().as_str()) => {
            let message = format!("`{name}` is not a state: it stands alone after a transition's `=>`");
            return resolver.refuse(name.span(), &message);
        }
        None => {
            let mut hint = did_you_mean(&plain(name), &resolver.names.keys());
            if let Some(verb) = nearest(&plain(name), VERBS).filter(|_| !hint.contains("did you mean")) {
                hint = format!("; did you mean `{verb}`?");
            }
            let message = format!("`{}` has no state called `{name}`{hint}", resolver.header.name);
            return resolver.refuse(name.span(), &message);
        }
    };
    let target = Target { history, ..Target::new(state, resolver.rust.site(name.span())) };
    uses::state(resolver, name, &resolver.chart.name_of(&target).clone());
    Some(target)
}

/// The state called `name`, where a history would not do.
pub fn state(resolver: &mut Resolver, name: &Ident) -> Option<StateId> {
    let target = target(resolver, name)?;
    if target.history.is_some() {
        let owner = &resolver.chart[target.state].name;
        let message = format!("`{name}` is a history, which is never active: name its state, `{owner}`");
        return resolver.refuse(name.span(), &message);
    }
    Some(target.state)
}

/// The name of the state that a path is meant for. Any path is reported.
pub fn without_path(resolver: &mut Resolver, outer: &[Ident], name: &Ident) -> Ident {
    let Some(first) = outer.first() else { return name.clone() };
    for start in 0..outer.len() + 1 {
        // A sub-chart's states have the name of their host as a prefix.
        let mut meant = String::new();
        for part in &outer[start..] {
            meant += &plain(part);
        }
        meant += &plain(name);
        if resolver.names.contains(&meant) {
            let message = format!("a state is named without a path: write `{meant}`");
            resolver.diagnostics.push(syn::Error::new_spanned(quote!(#first #name), message));
            return if start == outer.len() { name.clone() } else { Ident::new(&meant, name.span()) };
        }
    }
    name.clone()
}

/// Resolves the `initial` of `owner`, or the default of its `history`.
pub fn defaults(
    resolver: &mut Resolver,
    owner: StateId,
    written: &[tree::Target],
    history: Option<HistoryId>,
) -> Vec<Target> {
    let mut targets = Vec::new();
    for tree::Target { outer, name, arguments } in written {
        let name = &without_path(resolver, outer, name);
        let Some(target) = target(resolver, name) else { continue };
        let owner_name = &resolver.chart[owner].name;
        let problem = if !resolver.chart.encloses(owner, &target) {
            format!("`{name}` is not inside `{owner_name}`: name one of the states that are")
        } else if history.is_some() && target.state == owner {
            format!(
                "a history's default cannot be a history of the same state: name a state inside `{owner_name}`"
            )
        } else if arguments.is_some() {
            format!("only a transition can give `{name}` arguments: keep the values in chart data instead")
        } else {
            add(resolver, &mut targets, target);
            continue;
        };
        resolver.diagnostics.error(name.span(), problem);
    }
    targets
}

/// Adds `target` to `targets` if it can be active together with them.
pub fn add(resolver: &mut Resolver, targets: &mut Vec<Target>, target: Target) {
    let chart = &resolver.chart;
    let Some(rival) = targets.iter().find(|other| !are_compatible(chart, other, &target)) else {
        return targets.push(target);
    };
    let message = format!(
        "`{}` and `{}` are in the same region, and a list of targets takes one state from each: remove one",
        chart.name_of(rival),
        chart.name_of(&target),
    );
    resolver.diagnostics.error(resolver.rust.span(target.site), message);
}

fn are_compatible(chart: &Chart, a: &Target, b: &Target) -> bool {
    // A state on the way to another target is named in order to give it arguments.
    let is_on_the_way = |outer: &Target, inner: &Target| {
        outer.history.is_none() && chart.takes_arguments(outer.state) && chart.encloses(outer.state, inner)
    };
    let common = chart.common_ancestor(a.state, b.state);
    let are_orthogonal = chart[common].kind == Kind::Parallel && common != a.state && common != b.state;
    are_orthogonal || is_on_the_way(a, b) || is_on_the_way(b, a)
}
