//! Copies another chart's structure into this one: as its base, or into a state as a sub-chart.

use std::mem::take;

use walkon_model::check::size;
use walkon_model::{
    Chart, Condition, HistoryId, MarkKind, Name, Purpose, ROOT, Renumbering, Semantics, State, StateId, Text,
};

use super::resolver::{Imported, Named, Resolver};
use super::{data, events};
use crate::chart::rust::Source;
use crate::chart::tree::{Base, Context, Stated};
use crate::syntax::context::ContextType;
use crate::syntax::host::in_editor;
use crate::syntax::tokens::{identifier, plain};

/// A chart names its bases' types through each chart between them, and each costs a level of rustc's
/// limit of 128 on recursion.
const MAX_GENERATION: usize = 126;

/// Makes the chart a copy of `base`.
pub fn derive(resolver: &mut Resolver, base: &Base, stated: Stated) -> Option<()> {
    let inherited = model_of(resolver, base)?;
    if !stated.semantics {
        resolver.chart.semantics = inherited.semantics;
    }
    if !stated.limits {
        resolver.chart.limits = inherited.limits;
    }
    let Chart { states, histories, stores, .. } = import(resolver, base)?;
    add_source(resolver, base, &states[1..]);
    let Resolver { header, chart, rust, .. } = resolver;
    (chart.states, chart.histories, chart.stores) = (states, histories, stores);
    rust.index.base = Some((base.clone(), chart[ROOT].name.site));
    chart.base = Some(chart.name().plain().to_owned().into());
    (chart[ROOT].name, chart[ROOT].label) = (rust.name(&header.name), plain(&header.name).into());
    resolver.renumber();
    Some(())
}

/// `state Fighting = Combat`. The inner chart's root merges with the state `host`, its chart data becomes state data,
/// and its states get the host's name as a prefix. Later stages treat the copy as if it were written in place.
pub fn embed(resolver: &mut Resolver, host: StateId, base: &Base) {
    // Nested sub-charts grow exponentially, so stop as soon as the chart is sure to be too large.
    if size::excess(&resolver.chart).is_some() {
        return;
    }
    let Some(mut inner) = import(resolver, base) else { return };
    stop_when_finished(&mut inner);
    let chart = &resolver.chart;
    let (first_state, first_history) = (chart.states.len(), chart.histories.len());
    let mut numbers = Renumbering::shifting(&inner, first_state - 1, first_history, chart.stores.len());
    numbers.states[ROOT.0] = Some(host.0);
    numbers.apply(&mut inner);
    inner.stores[0].is_of_sub_chart = true;
    if chart[host].is_private {
        keep_events_private(resolver, &mut inner, host, base);
    }

    let mut root = inner.states.remove(ROOT.0);
    for state in &mut inner.states {
        add_prefix(resolver, host, base, &mut state.name, &mut state.label, &mut state.former_labels);
        state.was.clear();
    }
    for history in &mut inner.histories {
        add_prefix(resolver, host, base, &mut history.name, &mut history.label, &mut history.former_labels);
    }
    add_source(resolver, base, &inner.states);
    let chart = &mut resolver.chart;
    chart.states.append(&mut inner.states);
    chart.histories.append(&mut inner.histories);
    chart.stores.append(&mut inner.stores);

    for transition in &mut root.transitions {
        transition.arms.iter_mut().for_each(|arm| arm.reenter = false);
    }
    let state = &mut chart[host];
    state.sub_chart = Some(root.label);
    state.stores.append(&mut root.stores);
    (state.children, state.initial, state.initial_action) =
        (root.children, root.initial, root.initial_action);
    (state.entry, state.exit, state.during, state.advance) =
        (root.entry, root.exit, root.during, root.advance);
    (state.transitions, state.restarts) = (root.transitions, root.restarts);
    state.allowed.append(&mut root.allowed);

    for id in first_state..resolver.chart.states.len() {
        let name = resolver.chart.states[id].name.clone();
        resolver.chart.states[id].name = resolver.declare(name, Named::State(StateId(id)));
    }
    for id in first_history..resolver.chart.histories.len() {
        let name = resolver.chart.histories[id].name.clone();
        resolver.chart.histories[id].name = resolver.declare(name, Named::History(HistoryId(id)));
    }
    data::refuse_twin_fields(resolver, host);
}

/// A private sub-chart inside `inner` keeps its events to itself.
fn keep_events_private(resolver: &mut Resolver, inner: &mut Chart, host: StateId, base: &Base) {
    if resolver.chart.semantics != Semantics::Scxml {
        let message = "under STATEMATE the whole chart senses every event, so a sub-chart cannot be `private`: \
                       make each copy a component of an NPC, or tell their events apart by a payload";
        return resolver.diagnostics.error(base.span, message);
    }
    inner.for_each_call(&mut |call| call.private_to = call.private_to.or(Some(host)));
}

/// Puts the name of `host` before `name`, and each of its labels before each of these.
fn add_prefix(
    resolver: &mut Resolver,
    host: StateId,
    base: &Base,
    name: &mut Name,
    label: &mut Text,
    former: &mut Vec<Text>,
) {
    let host = &resolver.chart[host];
    if in_editor() {
        // It leads to its host, whose name is in this chart.
        name.site = resolver.rust.site(resolver.rust.span(host.name.site));
    }
    name.text = identifier(&format!("{}{}", host.name.plain(), name.plain()), base.span).to_string().into();
    let (mut outer, mut inner) = (host.former_labels.clone(), take(former));
    outer.insert(0, host.label.clone());
    inner.insert(0, take(label));
    for outer in &outer {
        for inner in &inner {
            former.push(format!("{outer}.{inner}").into());
        }
    }
    *label = former.remove(0);
}

/// Notes that `copies` are the states of `base`, in its order and without its root.
fn add_source(resolver: &mut Resolver, base: &Base, copies: &[State]) {
    let mut labels = Vec::new();
    for state in copies {
        labels.push(state.label.clone());
    }
    resolver.rust.sources.push(Source { ty: base.ty.clone(), labels });
}

/// Disables what is written on the root of `inner` once that chart has finished.
fn stop_when_finished(inner: &mut Chart) {
    let mut running = Vec::new();
    inner.finals_of(ROOT).iter().for_each(|&end| running.push(Condition::Outside(end)));
    if inner.expanded()[ROOT].can_stop {
        running.push(MarkKind::Stopped.of(ROOT).is_clear());
    }
    let root = &mut inner[ROOT];
    for blocks in [&mut root.during, &mut root.advance] {
        blocks.iter_mut().for_each(|call| call.only_if.extend_from_slice(&running));
    }
    for transition in &mut root.transitions {
        if transition.purpose == Purpose::Transition {
            transition.only_if.extend_from_slice(&running);
        }
    }
}

fn model_of<'a>(resolver: &mut Resolver<'a>, base: &Base) -> Option<&'a Chart> {
    match resolver.imported(base)? {
        Imported::Chart(chart) => Some(chart),
        Imported::Rule(_) => {
            resolver.refuse(base.span, "this is a rule and not a chart: use it with `apply`")
        }
    }
}

/// The model of `base`. Any mismatch with this chart is reported, and the import goes on.
fn import(resolver: &mut Resolver, base: &Base) -> Option<Chart> {
    let mut inner = model_of(resolver, base)?.clone();
    let Resolver { header, chart, rust, diagnostics, walkon, .. } = resolver;
    let (outer, name) = (&header.name, inner.name());
    if let Some(context) = &inner.context
        && header.context.is_none()
        && inner.calls().iter().any(|call| call.context)
    {
        let message = format!("`{name}` has a context: give `{outer}` a `context` line that fits it");
        let ty = diagnostics.unknown_type(syn::Error::new(base.span, message));
        header.context =
            Some(Context { name: identifier(&context.text, base.span), ty: ContextType::fixed(ty) });
    }
    if inner.semantics != chart.semantics {
        diagnostics.error(
            base.span,
            format!("`{name}` has other semantics: give `{outer}` the same `semantics` line"),
        );
    }
    chart.generation = chart.generation.max(inner.generation + 1);
    if inner.generation == MAX_GENERATION {
        let message = format!(
            "a chain of derived charts and sub-charts can be at most {MAX_GENERATION} long: build on a chart nearer its start"
        );
        diagnostics.error(base.span, message);
    }
    if chart.generation > MAX_GENERATION {
        return None;
    }
    match (&header.events, &inner.events) {
        (None, Some(events)) => {
            header.inherit_events(rust.ty(events.ty), events.names.clone(), base.span, walkon)
        }
        _ => drop(events::require_those_of(resolver, &mut inner, base.span)),
    }
    Some(inner)
}
