//! `Resolver`: a chart's model under construction, with the names that have been declared so far.

use proc_macro2::{Ident, Span, TokenStream};
use walkon_model::{Chart, Condition, HistoryId, Maker, Name, ROOT, Renumbering, StateId};

use crate::chart::rust::Rust;
use crate::chart::tree::{Base, Header, Rule};
use crate::syntax::Expansion;
use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::table::{Table, Taken};

pub struct Resolver<'a> {
    pub header: Header,
    pub chart: Chart,
    pub rust: Rust,
    pub names: Table<Named>,
    /// The names of the hidden functions and structs.
    pub hidden_names: Taken,
    pub origin: Origin,
    /// The charts and rules that this chart is built from.
    pub bases: &'a [(Base, Imported)],
    pub walkon: &'a TokenStream,
    pub diagnostics: &'a mut Diagnostics,
    pub has_reported_missing_events: bool,
    pub is_hot: bool,
}

/// What the name of a state stands for.
#[derive(Clone, Copy)]
pub enum Named {
    State(StateId),
    History(HistoryId),
    /// Its declaration was reported, so its uses need no message.
    Refused,
}

/// The edit that is adding to the chart, if one is.
#[derive(Default)]
pub struct Origin {
    /// The edit or rule to record as the maker of each new part.
    pub made_by: Option<Maker>,
    /// The switches that it lies under.
    pub switches: Vec<Condition>,
    /// What the rule that is being applied declares, by the names that this match gives them.
    pub rule_states: Table<RuleState>,
}

/// A state or history that a rule declares, such as `Hesitating`.
#[derive(Clone)]
pub struct RuleState {
    /// Its name in the rule.
    pub name: String,
    /// What is put before that for this match, such as `WatchNoise`, and then its former spellings.
    pub prefixes: Vec<String>,
}

/// Another chart, whose sites and types are in this chart's table, or a rule.
pub enum Imported {
    Chart(Box<Chart>),
    Rule(Box<Rule>),
}

impl<'a> Resolver<'a> {
    pub fn new(
        header: Header,
        rust: Rust,
        bases: &'a [(Base, Imported)],
        expansion: &'a mut Expansion,
    ) -> Self {
        Self {
            chart: Chart { semantics: header.semantics, limits: header.limits, ..Chart::default() },
            header,
            rust,
            names: Table::default(),
            hidden_names: Taken::default(),
            origin: Origin::default(),
            bases,
            walkon: &expansion.walkon,
            diagnostics: &mut expansion.diagnostics,
            has_reported_missing_events: false,
            is_hot: expansion.is_hot,
        }
    }

    pub fn imported(&self, base: &Base) -> Option<&'a Imported> {
        Some(&self.bases.iter().find(|(known, _)| known.is(base))?.1)
    }

    /// Reports an error, for a function that fails by giving `None`.
    pub fn refuse<T>(&mut self, span: Span, message: &str) -> Option<T> {
        self.diagnostics.error(span, message);
        None
    }

    /// Registers the name of a state or a history. A duplicate is reported, and given another name so that resolving
    /// can go on.
    pub fn declare(&mut self, name: Name, named: Named) -> Name {
        if self.names.add(name.plain(), named) {
            return name;
        }
        let message = format!(
            "`{}` already has a state called `{name}`: names are unique in a chart, so rename one",
            self.header.name
        );
        self.diagnostics.error(self.rust.span(name.site), message);
        self.names.set(name.plain(), Named::Refused);
        let number = self.chart.states.len() + self.chart.histories.len();
        Name { text: format!("{}Again{number}", name.plain()).into(), ..name }
    }

    /// Puts the model in document order, and says where each part went.
    pub fn renumber(&mut self) -> Renumbering {
        let numbers = self.chart.renumber();
        let old = std::mem::take(&mut self.names);
        for name in old.keys() {
            if let Some(Named::Refused) = old.get(name) {
                self.names.add(name, Named::Refused);
            }
        }
        for id in self.chart.descendants(ROOT) {
            self.names.add(self.chart[id].name.plain(), Named::State(id));
        }
        for (id, history) in self.chart.histories.iter().enumerate() {
            self.names.add(history.name.plain(), Named::History(HistoryId(id)));
        }
        numbers
    }

    pub fn named(&self, name: &Ident) -> Option<Named> {
        self.names.get(&crate::syntax::tokens::plain(name)).copied()
    }
}
