//! `state Fighting = Combat`: copies another chart's structure into a state.
//!
//! The inner chart's root merges with the state, its chart data becomes state data, and its states
//! get the state's name as a prefix. From then on nothing tells it from what was written in place.

use std::mem::take;

use proc_macro2::Ident;

use super::{Named, Resolver};
use crate::chart::carry::Imported;
use crate::chart::check::size;
use crate::chart::model::{Chart, Condition, HistoryId, Kind, ROOT, Renumbering, StateId, StoreId};
use crate::chart::tree::{Base, Context};
use crate::syntax::context::ContextType;
use crate::syntax::tokens::{generated_at, identifier, plain};

/// A chart names its bases' types through each chart between them, and each costs a level of rustc's
/// limit of 128 on recursion.
const MAX_GENERATION: usize = 126;

impl<'a> Resolver<'a> {
    pub(super) fn imported(&self, base: &Base) -> Option<&'a Imported> {
        self.bases.iter().find(|(known, _)| known.is(base)).map(|(_, imported)| imported)
    }

    pub(super) fn model_of(&mut self, base: &Base) -> Option<&'a Chart> {
        match self.imported(base)? {
            Imported::Chart(chart) => Some(chart),
            Imported::Rule(_) => {
                self.diagnostics.error(base.span, "this is a rule and not a chart: use it with `apply`");
                None
            }
        }
    }

    /// The model of `base`. Where it does not fit this chart, that is reported and passed over.
    pub(super) fn import(&mut self, base: &Base) -> Option<Chart> {
        let mut inner = self.model_of(base)?.clone();
        let (header, name) = (&mut self.chart.header, &inner.header.name);
        if let Some(context) = &inner.header.context
            && header.context.is_none()
            && inner.calls().any(|call| call.context)
        {
            let message =
                format!("`{name}` has a context: give `{}` a `context` line that fits it", header.name);
            let ty = self.diagnostics.unknown_type(syn::Error::new(base.span, message));
            let mut name = context.name.clone();
            name.set_span(base.span);
            header.context = Some(Context { name, ty: ContextType::fixed(ty) });
        }
        if inner.header.semantics != header.semantics {
            let message =
                format!("`{name}` has other semantics: give `{}` the same `semantics` line", header.name);
            self.diagnostics.error(base.span, message);
        }
        header.generation = header.generation.max(inner.header.generation + 1);
        if inner.header.generation == MAX_GENERATION {
            let message = format!(
                "a chain of derived charts and sub-charts can be at most {MAX_GENERATION} long: build on a chart nearer its start"
            );
            self.diagnostics.error(base.span, message);
        }
        if header.generation > MAX_GENERATION {
            return None;
        }
        match (&header.events, &inner.header.events) {
            (None, Some(events)) => header.inherit_events(events, base.span, self.walkon),
            _ => drop(self.require_events_of(&mut inner, base.span)),
        }
        Some(inner)
    }

    pub(super) fn embed(&mut self, host: StateId, base: &Base) {
        // Copies multiply, so stop as soon as the chart is sure to be refused.
        if size::is_overfull(&self.chart) {
            return;
        }
        let Some(mut inner) = self.import(base) else { return };
        let chart = &mut self.chart;
        let numbers = Renumbering {
            states: inner
                .ids()
                .map(|id| Some(if id == ROOT { host } else { StateId(chart.states.len() + id.0 - 1) }))
                .collect(),
            histories: (0..inner.histories.len())
                .map(|id| Some(HistoryId(chart.histories.len() + id)))
                .collect(),
            stores: (0..inner.stores.len()).map(|id| Some(StoreId(chart.stores.len() + id))).collect(),
        };
        stop_when_finished(&mut inner);
        numbers.apply(&mut inner);
        inner.stores[0].is_of_sub_chart = true;

        let (prefix, label) = (chart[host].name.clone(), chart[host].label.clone());
        let (former, first_new) =
            (chart[host].former_labels.clone(), (chart.states.len(), chart.histories.len()));
        let rename = |name: &mut Ident, own_label: &mut String, was: &mut Vec<String>| {
            let olds = || [own_label.clone()].into_iter().chain(was.clone());
            let outer = [label.clone()].into_iter().chain(former.clone());
            let labels: Vec<_> =
                outer.flat_map(|outer| olds().map(move |old| format!("{outer}.{old}"))).collect();
            *name = identifier(&(plain(&prefix) + &plain(name)), generated_at(base.span));
            (*own_label, *was) = (labels[0].clone(), labels[1..].to_vec());
        };
        let mut states = take(&mut inner.states).into_iter();
        let Some(mut root) = states.next() else { return };
        let mut states: Vec<_> = states.collect();
        for state in &mut states {
            rename(&mut state.name, &mut state.label, &mut state.former_labels);
            state.attributes.was.clear();
        }
        chart.add_source(&base.ty, &states);
        chart.states.append(&mut states);
        for mut history in inner.histories {
            rename(&mut history.name, &mut history.label, &mut history.former_labels);
            chart.histories.push(history);
        }
        chart.stores.append(&mut inner.stores);

        let state = &mut chart[host];
        state.sub_chart = Some(root.label);
        state.children = root.children;
        state.initial = root.initial;
        state.initial_action = root.initial_action;
        state.stores.extend(root.stores);
        state.entry = root.entry;
        state.exit = root.exit;
        state.during = root.during;
        root.transitions
            .iter_mut()
            .flat_map(|transition| &mut transition.arms)
            .for_each(|arm| arm.reenter = false);
        state.transitions = root.transitions;

        for id in (first_new.0..self.chart.states.len()).map(StateId) {
            self.chart[id].name = self.declare(self.chart[id].name.clone(), Named::State(id));
        }
        for id in (first_new.1..self.chart.histories.len()).map(HistoryId) {
            self.chart.histories[id.0].name = self.declare(self.chart[id].name.clone(), Named::History(id));
        }
        self.refuse_twin_fields(host);
    }
}

/// What is written on a chart itself applies only until it finishes.
fn stop_when_finished(inner: &mut Chart) {
    let ends = inner[ROOT].children.iter().copied().filter(|&child| inner[child].kind == Kind::Final);
    let running: Vec<_> = ends.map(Condition::Outside).collect();
    let root = &mut inner[ROOT];
    let during = root.during.iter_mut().map(|call| &mut call.only_if);
    for conditions in root.transitions.iter_mut().map(|transition| &mut transition.only_if).chain(during) {
        conditions.extend(running.iter().cloned());
    }
}
