//! A [`tree`] to a [`model`](super::model): numbers the states, then resolves what is in them.

mod data;
mod events;
mod function;
mod rewrite;
mod skeleton;
mod targets;
mod transition;

use std::collections::BTreeMap;

use proc_macro2::TokenStream;

use super::model::{Call, Chart, HistoryId, Input, Output, StateId};
use super::tree::{self, Code};
use crate::syntax::Expansion;
use crate::syntax::diagnostics::Diagnostics;
use function::Draft;

pub fn chart(tree: tree::Chart, expansion: &mut Expansion) -> Chart {
    let mut resolver = Resolver {
        chart: Chart {
            header: tree.header,
            states: Vec::new(),
            histories: Vec::new(),
            stores: Vec::new(),
            functions: Vec::new(),
        },
        names: BTreeMap::new(),
        walkon: &expansion.walkon,
        diagnostics: &mut expansion.diagnostics,
        reported_missing_events: false,
    };
    let mut bodies = Vec::new();
    resolver.add_state(tree.root, None, &mut bodies);
    for (index, body) in bodies.into_iter().enumerate() {
        resolver.fill_state(StateId(index), body);
    }
    resolver.chart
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
    names: BTreeMap<String, Named>,
    walkon: &'a TokenStream,
    diagnostics: &'a mut Diagnostics,
    reported_missing_events: bool,
}

impl Resolver<'_> {
    fn fill_state(&mut self, id: StateId, body: tree::State) {
        self.chart[id].initial = self.default_targets(id, &body.initial, None);
        for (history, written) in self.chart[id].histories.clone().into_iter().zip(&body.histories) {
            self.chart.histories[history.0].default =
                self.default_targets(id, &written.default, Some(history));
            self.chart.histories[history.0].default_action =
                written.default_action.as_ref().map(|code| self.activity(Draft::action("default", id), code));
        }
        if let Some(&store) = self.chart[id].stores.first() {
            self.fill_store(store, &body.fields);
        }
        self.chart[id].initial_action =
            body.initial_action.as_ref().map(|code| self.activity(Draft::action("initial", id), code));
        for code in &body.entry {
            let call = self.activity(Draft::action("entry", id), code);
            self.chart[id].entry.push(call);
        }
        for code in &body.exit {
            let call = self.activity(Draft::action("exit", id), code);
            self.chart[id].exit.push(call);
        }
        for during in &body.during {
            let mut draft = Draft::action("during", id);
            draft.input = during.dt.clone().map(|name| (Input::Dt, name));
            let call = self.activity(draft, &during.code);
            self.chart[id].during.push(call);
        }
        for written in body.transitions {
            let transition = self.transition(id, written);
            self.chart[id].transitions.extend(transition);
        }
    }

    fn activity(&mut self, mut draft: Draft, code: &Code) -> Call {
        draft.allows = code.allows.clone();
        let body = self.rewrite(code.tokens.clone(), &mut draft);
        self.finish(draft, Output::Nothing, function::statements(body))
    }
}
