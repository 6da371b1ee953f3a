//! A [`tree`] to a [`model`](super::model): numbers the states, then resolves what is in them.

mod bare_data;
mod data;
mod edit;
mod events;
mod function;
mod guard;
mod macros;
mod rewrite;
mod signature;
mod skeleton;
mod sub_chart;
mod targets;
mod transition;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use proc_macro2::{Ident, TokenStream};

use super::carry::Imported;
use super::model::{Call, Chart, HistoryId, Input, ROOT, StateId};
use super::tree::{self, Base, Code};
use crate::syntax::Expansion;
use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::tokens::{plain, same_name};
use edit::Editing;
use function::Draft;
use signature::Output;
use skeleton::Body;

/// `bases` are the charts and rules that `tree` is built from. `check` is run after each edit.
pub fn chart(
    tree: tree::Chart,
    bases: &[(Base, Imported)],
    check: fn(&Chart, &mut Diagnostics),
    expansion: &mut Expansion,
) -> Chart {
    let mut resolver = Resolver {
        chart: Chart::new(tree.header),
        bases,
        names: BTreeMap::new(),
        walkon: &expansion.walkon,
        diagnostics: &mut expansion.diagnostics,
        functions: Vec::new(),
        type_names: BTreeSet::new(),
        reported_missing_events: false,
        editing: Editing::default(),
        base_name: None,
    };
    let is_derived = tree.base.as_ref().is_some_and(|base| resolver.derive(base, tree.stated));
    if is_derived {
        resolver.chart.header.base = resolver.base_name.as_ref().map(plain);
        resolver.editing.made_by = Some(plain(&resolver.chart.header.name));
        resolver.extend(ROOT, tree.root);
    } else if tree.base.is_some() {
        // Without its base, all else would be errors too.
        resolver.add_state(tree::State::new(tree.root.kind, tree.root.name), None, &mut Vec::new());
        resolver.renumber();
        return resolver.into_chart();
    } else {
        let mut bodies = Vec::new();
        resolver.add_state(tree.root, None, &mut bodies);
        resolver.fill(bodies);
    }
    resolver.apply_all(tree.edits, check);
    resolver.into_chart()
}

#[derive(Clone, Copy)]
enum Named {
    State(StateId),
    History(HistoryId),
    /// Its declaration was reported, so its uses need no message.
    Refused,
}

struct Resolver<'a> {
    chart: Chart,
    bases: &'a [(Base, Imported)],
    names: BTreeMap<String, Named>,
    walkon: &'a TokenStream,
    diagnostics: &'a mut Diagnostics,
    /// The functions that hold the user's Rust.
    functions: Vec<TokenStream>,
    /// The hidden structs that have been declared.
    type_names: BTreeSet<String>,
    reported_missing_events: bool,
    editing: Editing,
    /// The name of the chart that this one is derived from.
    base_name: Option<Ident>,
}

impl Resolver<'_> {
    fn into_chart(mut self) -> Chart {
        let functions = self.chart.inherent_impl(take(&mut self.functions).into_iter().collect());
        self.chart.items.extend([functions]);
        // Other charts must not name these types, which may be private. A sub-chart's are public.
        let own = self.chart.stores.iter_mut().skip(1).filter(|store| !store.is_of_sub_chart);
        for field in own.flat_map(|store| &mut store.fields) {
            field.ty = None;
        }
        self.chart
    }

    /// Resolves the content of states that have been added to the tree.
    fn fill(&mut self, bodies: Vec<Body>) {
        let numbers = self.renumber();
        for body in bodies {
            if let Some(id) = numbers[body.state.0] {
                self.fill_state(id, body);
            }
        }
        self.chart.set_domains();
    }

    fn fill_state(&mut self, id: StateId, Body { written, store, is_addition, .. }: Body) {
        if !written.initial.is_empty() {
            self.chart[id].initial = self.default_targets(id, &written.initial, None);
        }
        if let Some(code) = &written.initial_action {
            self.chart[id].initial_action = Some(self.activity(Draft::action("initial", id), code));
        }
        for history in &written.histories {
            self.fill_history(id, history);
        }
        if let Some(store) = store {
            self.fill_store(self.chart[id].stores[store], &written.fields);
        }
        for (name, value) in &written.settings {
            self.set(id, name, value);
        }
        let mut entry: Vec<_> =
            written.entry.iter().map(|code| self.activity(Draft::action("entry", id), code)).collect();
        let mut exit: Vec<_> =
            written.exit.iter().map(|code| self.activity(Draft::action("exit", id), code)).collect();
        let during = written.during.iter().map(|during| {
            let mut draft = Draft::action("during", id);
            draft.input = during.dt.clone().map(|name| (Input::Dt, name));
            self.activity(draft, &during.code)
        });
        let mut during: Vec<_> = during.collect();
        let mut transitions: Vec<_> =
            written.transitions.into_iter().filter_map(|each| self.transition(id, each)).collect();

        let state = &mut self.chart[id];
        if is_addition {
            let blocks = entry.iter_mut().chain(&mut exit).chain(&mut during).map(|call| &mut call.only_if);
            for conditions in blocks.chain(transitions.iter_mut().map(|transition| &mut transition.only_if)) {
                conditions.clone_from(&self.editing.switches);
            }
            state.entry.extend(entry);
            state.during.extend(during);
            state.transitions.splice(..0, transitions);
        } else {
            // A sub-chart's own blocks and transitions are already there, and lie further in.
            state.entry.splice(..0, entry);
            state.during.splice(..0, during);
            state.transitions.extend(transitions);
        }
        state.exit.extend(exit);
    }

    fn fill_history(&mut self, owner: StateId, written: &tree::History) {
        let mut histories = self.chart[owner].histories.iter().copied();
        let Some(id) = histories.find(|&id| same_name(&self.chart[id].name, &written.name)) else { return };
        let default = self.default_targets(owner, &written.default, Some(id));
        let action =
            written.default_action.as_ref().map(|code| self.activity(Draft::action("default", owner), code));
        let history = &mut self.chart.histories[id.0];
        (history.default, history.default_action) = (default, action);
    }

    fn activity(&mut self, mut draft: Draft, code: &Code) -> Call {
        draft.allows = code.allows.clone();
        let body = self.rewrite(code.tokens.clone(), &mut draft);
        self.finish(draft, Output::Nothing, function::statements(body))
    }
}
