//! Applies edits to the model, one after another. Each sees the chart as the earlier ones left it.

mod matching;
mod regions;
mod renames;
mod rules;
mod states;
mod template;
mod transitions;

use std::collections::BTreeMap;

use proc_macro2::{Ident, Span};
use quote::quote;

use super::{Named, Resolver};
use crate::chart::model::{CHART_DATA, Chart, Condition, ROOT, StateId};
use crate::chart::tree::{Base, Change, Edit, Field, FieldValue, Stated};
use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::tokens::{plain, same_name};

/// The edit that is being applied.
#[derive(Clone, Default)]
pub struct Editing {
    /// What the parts that it makes remember.
    pub made_by: Option<String>,
    /// The switches that it lies under.
    pub switches: Vec<Condition>,
    /// What the rule that is being applied declares, by the names that this match gives them.
    rule_states: BTreeMap<String, renames::RuleState>,
}

impl Editing {
    /// The conditions for what the edit replaces. One of them holds while the edit is off.
    fn when_off(&self) -> Vec<Condition> {
        vec![Condition::Not(self.switches.clone())]
    }

    fn is_switch(&self) -> bool {
        !self.switches.is_empty()
    }
}

impl Resolver<'_> {
    /// Makes the chart a copy of `base`, and says whether it could.
    pub(super) fn derive(&mut self, base: &Base, stated: Stated) -> bool {
        let Some(inherited) = self.model_of(base).map(|model| model.header.clone()) else { return false };
        let header = &mut self.chart.header;
        if !stated.semantics {
            header.semantics = inherited.semantics;
        }
        if !stated.limits {
            header.limits = inherited.limits;
        }
        let Some(Chart { states, histories, stores, .. }) = self.import(base) else { return false };
        let chart = &mut self.chart;
        chart.add_source(&base.ty, &states[1..]);
        (chart.states, chart.histories, chart.stores) = (states, histories, stores);
        self.base_name = Some(std::mem::replace(&mut chart.states[0].name, chart.header.name.clone()));
        chart[ROOT].label = plain(&chart.header.name);
        chart.stores[0].ty = chart.applied(&chart.data_type());
        chart.stores[0].origin = chart.header.name.clone();
        chart.stores[0].derives = chart.header.attributes.structural_derives().collect();
        self.renumber();
        true
    }

    /// Applies `edits`, and blames each fault that `check` finds on the edit since which it is there.
    pub(super) fn apply_all(&mut self, edits: Vec<Edit>, check: fn(&Chart, &mut Diagnostics)) {
        let faults = |chart: &Chart| {
            let mut found = Diagnostics::default();
            check(chart, &mut found);
            found.retract(0).into_iter().map(|error| error.to_string())
        };
        if edits.is_empty() {
            return;
        }
        let mut blame: BTreeMap<String, Option<Span>> =
            faults(&self.chart).map(|fault| (fault, None)).collect();
        for (number, edit) in (1..).zip(edits) {
            let span = edit.span;
            self.editing.made_by = Some(format!("edit {number} of {}", self.chart.header.name));
            self.edit(edit);
            let blamed = |fault: String| {
                let culprit = blame.get(&fault).copied().unwrap_or(Some(span));
                (fault, culprit)
            };
            blame = faults(&self.chart).map(blamed).collect();
        }
        self.chart.header.blame =
            blame.into_iter().filter_map(|(fault, span)| Some((fault, span?))).collect();
    }

    fn edit(&mut self, Edit { span, change }: Edit) {
        let declared = change.declared_names();
        let outcome = match change {
            Change::Add(content) => self.add(span, content),
            Change::AddBeside(content) => self.add_beside(span, content),
            Change::MoveToRegion(name) => self.move_to_region(span, &name),
            Change::RemoveState(name) => self.remove_state(&name),
            Change::ReplaceState(name, new) => self.replace_state(&name, new),
            Change::Remove(selector) => self.remove_transitions(&selector),
            Change::Redirect(selector, targets) => self.redirect(&selector, &targets),
            Change::Guard(selector, guard) => self.guard(&selector, &guard),
            Change::ScaleTimers { within, factor } => self.scale_timers(span, within.as_ref(), &factor),
            Change::Reset(name, transition) => self.reset(&name, transition),
            Change::Maybe(name, edits) => self.switched(name, Vec::new(), edits),
            Change::Apply(application) => self.apply(span, &application),
        };
        self.renumber();
        if outcome.is_none() {
            for name in declared {
                self.names.entry(name).or_insert(Named::Refused);
            }
        }
    }

    fn switched(&mut self, name: Ident, was: Vec<Ident>, edits: Vec<Edit>) -> Option<()> {
        if !self.chart[CHART_DATA].fields.iter().any(|field| plain(&field.name) == plain(&name)) {
            let mut field = Field::new(name.clone(), quote!(::core::primitive::bool), FieldValue::Default);
            let docs = format!("Switches on {}.", self.editing.made_by.as_deref().unwrap_or("an edit"));
            field.attributes.docs = quote!(#[doc = #docs]);
            let others = &self.chart[CHART_DATA].fields;
            let taken = || others.iter().flat_map(|other| other.attributes.was.iter().chain([&other.name]));
            field.attributes.was =
                was.into_iter().filter(|former| taken().all(|name| name != former)).collect();
            let fields = [field];
            self.add_store(ROOT, &fields);
            self.fill_store(CHART_DATA, &fields);
        }
        self.editing.switches.push(Condition::Switch { store: CHART_DATA, name });
        edits.into_iter().for_each(|edit| self.edit(edit));
        self.editing.switches.pop().map(drop)
    }

    /// The state called `name`, or the chart itself under its own name or its base's.
    fn place_named(&mut self, name: &Ident) -> Option<StateId> {
        let is_chart = self.base_name.iter().chain([&self.chart.header.name]).any(|own| same_name(own, name));
        if is_chart && !self.names.contains_key(&plain(name)) { Some(ROOT) } else { self.state_named(name) }
    }

    fn refuse<T>(&mut self, span: Span, message: impl std::fmt::Display) -> Option<T> {
        self.diagnostics.error(span, message);
        None
    }

    /// Fails under a switch, for an edit that changes what is active however the switch is set.
    fn require_no_switch(&mut self, span: Span, what: &str) -> Option<()> {
        if !self.editing.is_switch() {
            return Some(());
        }
        self.refuse(
            span,
            format!(
                "{what} cannot be a switch: derive a second chart, and let `variants!` choose with `one_of`"
            ),
        )
    }
}
