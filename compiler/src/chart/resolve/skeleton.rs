//! Numbers and names the states and histories, and leaves out those that cannot stand where they do.

use std::collections::btree_map::Entry;
use std::mem::take;

use proc_macro2::Ident;
use quote::format_ident;

use super::{Named, Resolver};
use crate::chart::model::{History, HistoryId, Kind, ROOT, State, StateId};
use crate::chart::tree;
use crate::syntax::tokens::plain;

/// What is in a state, to resolve once all names are known.
pub struct Body {
    pub state: StateId,
    pub written: tree::State,
    /// Which of the state's stores holds the written fields.
    pub store: Option<usize>,
    /// Whether an edit adds it to a state that was there before.
    pub is_addition: bool,
}

impl Resolver<'_> {
    /// Puts the model in document order, and says where each state went.
    pub(super) fn renumber(&mut self) -> Vec<Option<StateId>> {
        let numbers = self.chart.renumber();
        let chart = &self.chart;
        self.names.retain(|_, named| matches!(named, Named::Refused));
        let states = chart.ids().skip(1).map(|id| (&chart[id].name, Named::State(id)));
        let histories =
            (0..chart.histories.len()).map(HistoryId).map(|id| (&chart[id].name, Named::History(id)));
        for (name, named) in states.chain(histories) {
            self.names.entry(plain(name)).or_insert(named);
        }
        numbers
    }

    /// Adds `written` and its descendants, and keeps in `bodies` what needs all names to be known.
    pub(super) fn add_state(
        &mut self,
        mut written: tree::State,
        parent: Option<StateId>,
        bodies: &mut Vec<Body>,
    ) -> StateId {
        let id = StateId(self.chart.states.len());
        self.refuse_misplaced(&mut written, parent);
        let mut name = written.name.clone();
        if let Some(parent) = parent {
            name = self.declare(name, Named::State(id));
            self.chart[parent].children.push(id);
        }
        let former_labels = self.former_labels(&name, &mut written.attributes.was);
        self.chart.states.push(State {
            former_labels,
            short_name: name.clone(),
            made_by: self.editing.made_by.clone(),
            sub_chart: None,
            attributes: take(&mut written.attributes),
            may_be_unreachable: written.may_be_unreachable,
            kind: written.kind,
            name,
            label: take(&mut written.label),
            parent,
            initial_action: None,
            children: Vec::new(),
            end: id,
            histories: Vec::new(),
            initial: Vec::new(),
            stores: Vec::new(),
            entry: Vec::new(),
            exit: Vec::new(),
            during: Vec::new(),
            transitions: Vec::new(),
        });
        self.add_content(id, written, bodies);
        id
    }

    /// Adds the data, histories and children of `written` to the state `id`.
    pub(super) fn add_content(&mut self, id: StateId, mut written: tree::State, bodies: &mut Vec<Body>) {
        let store = self.add_store(id, &written.fields);
        if let Some(base) = &written.sub_chart {
            self.embed(id, base);
        }
        self.add_histories(id, &mut written);
        let children = take(&mut written.children);
        bodies.push(Body { state: id, written, store, is_addition: false });
        for child in children {
            self.add_state(child, Some(id), bodies);
        }
    }

    fn add_histories(&mut self, owner: StateId, written: &mut tree::State) {
        let problem = if owner == ROOT {
            Some("the chart itself is never left, so this history would remember nothing: move it into a state".to_owned())
        } else if written.children.is_empty() && self.chart[owner].children.is_empty() {
            Some(format!(
                "`{}` has no child states for this history to remember: move it to the parent state",
                written.name
            ))
        } else {
            None
        };
        if let Some(problem) = problem {
            for history in take(&mut written.histories) {
                self.diagnostics.error(history.name.span(), &problem);
                self.names.entry(plain(&history.name)).or_insert(Named::Refused);
            }
        }
        for history in &mut written.histories {
            let id = HistoryId(self.chart.histories.len());
            let name = self.declare(history.name.clone(), Named::History(id));
            self.chart[owner].histories.push(id);
            let former_labels = self.former_labels(&name, &mut history.was);
            self.chart.histories.push(History {
                label: plain(&name),
                former_labels,
                was: history.was.clone(),
                name,
                owner,
                deep: history.deep,
                default: Vec::new(),
                default_action: None,
            });
        }
    }

    /// Registers `name`. A second use is an error, and goes on under a name of its own.
    pub(super) fn declare(&mut self, name: Ident, named: Named) -> Ident {
        let Entry::Vacant(entry) = self.names.entry(plain(&name)) else {
            let message = format!(
                "`{}` already has a state called `{name}`: names are unique in a chart, so rename one",
                self.chart.header.name
            );
            self.diagnostics.error(name.span(), message);
            self.names.insert(plain(&name), Named::Refused);
            let number = self.chart.states.len() + self.chart.histories.len();
            return format_ident!("{name}Again{number}");
        };
        entry.insert(named);
        name
    }

    fn refuse_misplaced(&mut self, written: &mut tree::State, parent: Option<StateId>) {
        let name = written.name.clone();
        if let Some(base) = &written.sub_chart {
            if written.kind != Kind::State {
                self.diagnostics.error(base.span, "only a `state` can be a chart: put it inside this one");
                written.kind = Kind::State;
            }
            if let Some(child) = written.children.first() {
                let message = format!(
                    "the states of `{name}` are those of its chart: move this one out, or derive a chart that has it"
                );
                self.diagnostics.error(child.name.span(), message);
            }
        }
        if written.kind == Kind::Parallel && written.children.is_empty() {
            let message = format!(
                "`{name}` is parallel but has no regions: give it child states, or make it a `state`"
            );
            self.diagnostics.error(name.span(), message);
            written.kind = Kind::State;
        }
        if written.kind != Kind::Final {
            return;
        }
        if let Some(child) = written.children.first() {
            let message = format!("`{name}` is final, so it cannot hold states: make it a `state`");
            self.diagnostics.error(child.name.span(), message);
            written.kind = Kind::State;
            return;
        }
        if parent.is_some_and(|parent| self.chart[parent].kind == Kind::Parallel) {
            let message = format!(
                "a region cannot be final: put `{name}` inside one, as in `state Region {{ final {name} {{}} }}`"
            );
            self.diagnostics.error(name.span(), message);
        }
        for transition in take(&mut written.transitions) {
            let message = format!(
                "no transition can leave `{name}`, which is final: make it a `state`, or react with `on done` in its parent"
            );
            self.diagnostics.error(transition.span, message);
        }
        if parent == Some(ROOT) {
            for during in take(&mut written.during) {
                let message = format!("`{name}` finishes the chart, so this would never run: use `entry`");
                self.diagnostics.error(during.code.span, message);
            }
        }
    }
}
