//! Numbers and names the states and histories, and leaves out those that cannot stand where they do.

use std::collections::btree_map::Entry;
use std::mem::take;

use proc_macro2::Ident;
use quote::format_ident;

use super::{Named, Resolver};
use crate::chart::model::{History, HistoryId, Kind, ROOT, State, StateId};
use crate::chart::tree;
use crate::syntax::tokens::plain;

impl Resolver<'_> {
    /// Adds `written` and its descendants, and keeps in `bodies` what needs all names to be known.
    pub(super) fn add_state(
        &mut self,
        mut written: tree::State,
        parent: Option<StateId>,
        bodies: &mut Vec<tree::State>,
    ) {
        let id = StateId(self.chart.states.len());
        self.refuse_misplaced(&mut written, parent);
        let mut name = written.name.clone();
        if let Some(parent) = parent {
            name = self.declare(name, Named::State(id));
            self.chart[parent].children.push(id);
        }
        self.chart.states.push(State {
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
        self.add_store(id, &mut written.fields);
        self.add_histories(id, &mut written);
        let children = take(&mut written.children);
        bodies.push(written);
        for child in children {
            self.add_state(child, Some(id), bodies);
        }
        self.chart[id].end = StateId(self.chart.states.len());
    }

    fn add_histories(&mut self, owner: StateId, written: &mut tree::State) {
        let problem = if owner == ROOT {
            Some("the chart itself is never left, so this history would remember nothing: move it into a state".to_owned())
        } else if written.children.is_empty() {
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
        for history in &written.histories {
            let id = HistoryId(self.chart.histories.len());
            let name = self.declare(history.name.clone(), Named::History(id));
            self.chart[owner].histories.push(id);
            self.chart.histories.push(History {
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
    fn declare(&mut self, name: Ident, named: Named) -> Ident {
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
