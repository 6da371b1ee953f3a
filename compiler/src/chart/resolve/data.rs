//! Chart data and state data: the stores that hold them, and the functions that give their values.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::Resolver;
use super::function::{Draft, Role};
use super::signature::Output;
use crate::chart::model::{CHART_DATA, Call, Field, ROOT, StateId, Store, StoreId};
use crate::chart::tree::{self, FieldValue};
use crate::syntax::attributes::is_structural;
use crate::syntax::diagnostics::did_you_mean;
use crate::syntax::tokens::{generated_at, mentions, plain};

impl Resolver<'_> {
    /// Gives `state` a store for `written`, and says which of its stores that is. The chart itself
    /// always has exactly one.
    pub(super) fn add_store(&mut self, state: StateId, written: &[tree::Field]) -> Option<usize> {
        if written.is_empty() && state != ROOT {
            return None;
        }
        let fields = written.iter().map(|field| Field {
            attributes: field.attributes.clone(),
            name: field.name.clone(),
            ty: Some(field.ty.clone()),
            is_saved: field.is_saved,
            is_argument: matches!(field.value, FieldValue::Argument),
            value: None,
        });
        if state != ROOT || self.chart.stores.is_empty() {
            let ty = self.chart.applied(&self.chart.data_type());
            let store = Store {
                state,
                ty,
                arguments_ty: None,
                has_marker: false,
                is_of_sub_chart: false,
                origin: self.chart.header.name.clone(),
                derives: self.chart.header.attributes.structural_derives().collect(),
                fields: Vec::new(),
            };
            let id = StoreId(self.chart.stores.len());
            self.chart.stores.push(store);
            self.chart[state].stores.push(id);
        }
        let (index, &id) = self.chart[state].stores.iter().enumerate().next_back()?;
        self.chart.stores[id.0].fields.extend(fields);
        self.refuse_twin_fields(state);
        self.declare_structs(id);
        Some(index)
    }

    /// The struct of the chart data is left to the generator, as edits may add to it.
    fn declare_structs(&mut self, id: StoreId) {
        let mut store = self.chart[id].clone();
        let (all, arguments): (Vec<_>, Vec<_>) =
            (self.chart[id].fields.iter().collect(), self.chart[id].arguments().collect());
        store.has_marker =
            self.chart.needs_marker(if arguments.is_empty() { &all } else { &arguments }.iter().copied());
        let mut items = TokenStream::new();
        let mut declare = |suffix: &str, derives: TokenStream, fields: &[&Field]| {
            let names = (1..).map(|count| self.chart.hidden_type(store.state, &format!("{suffix}{count}")));
            let name = { names }.find(|name| self.type_names.insert(name.to_string()))?;
            items.extend(self.chart.declare_struct(
                quote!(#[doc(hidden)] #derives),
                &name,
                fields,
                store.has_marker,
            ));
            Some(self.chart.applied(&name))
        };
        if id != CHART_DATA {
            let ty = declare("Data", self.chart.header.attributes.derive(is_structural), &all);
            store.arguments_ty =
                if arguments.is_empty() { None } else { declare("Arguments", quote!(), &arguments) };
            store.ty = ty.unwrap_or_default();
        }
        self.chart.items.extend([items]);
        self.chart.stores[id.0] = store;
    }

    /// Of two fields of one state with the same name, the later gets another.
    pub(super) fn refuse_twin_fields(&mut self, state: StateId) {
        let mut seen = BTreeSet::new();
        for store in self.chart[state].stores.clone() {
            let (owner, is_foreign) = (self.chart[state].name.clone(), self.chart[store].is_of_sub_chart);
            for field in &mut self.chart.stores[store.0].fields {
                let name = plain(&field.name);
                if seen.insert(name.clone()) {
                    continue;
                }
                self.diagnostics.error(
                    field.name.span(),
                    format!("`{owner}` already has data called `{name}`: rename one"),
                );
                if !is_foreign {
                    field.name = format_ident!("{name}_again_{}", seen.len());
                    seen.insert(plain(&field.name));
                }
            }
        }
    }

    /// `set name = value;`: another first value for data that a base chart declares.
    pub(super) fn set(&mut self, state: StateId, name: &Ident, value: &TokenStream) {
        let chart = &self.chart;
        let store = chart[state]
            .stores
            .iter()
            .copied()
            .find(|&store| chart[store].is_of_sub_chart || store == CHART_DATA);
        let Some(store) = store else {
            return self.diagnostics.error(
                name.span(),
                "`set` gives a value to another chart's data: to declare data, use `let`",
            );
        };
        let fields = &chart[store].fields;
        let Some(index) = fields.iter().position(|field| plain(&field.name) == plain(name)) else {
            let hint = did_you_mean(&plain(name), fields.iter().map(|field| plain(&field.name)));
            return self
                .diagnostics
                .error(name.span(), format!("that chart has no data called `{name}`{hint}"));
        };
        self.chart.stores[store.0].fields[index].value = Some(self.field_value(store, index, value.clone()));
    }

    /// Gives values to the last fields of `store`.
    pub(super) fn fill_store(&mut self, store: StoreId, fields: &[tree::Field]) {
        for (index, field) in (self.chart[store].fields.len() - fields.len()..).zip(fields) {
            let value = match &field.value {
                FieldValue::Argument => continue,
                FieldValue::Default => {
                    quote_spanned!(generated_at(field.name.span())=> ::core::default::Default::default())
                }
                FieldValue::Expression(value) => value.clone(),
            };
            self.chart.stores[store.0].fields[index].value = Some(self.field_value(store, index, value));
        }
    }

    fn field_value(&mut self, store: StoreId, index: usize, value: TokenStream) -> Call {
        let role = if store == CHART_DATA { Role::ChartData } else { Role::Action };
        // Clippy objects to a function that returns a `Box`, unless its name says so.
        let is_boxed =
            self.chart[store].fields[index].ty.iter().any(|ty| mentions(ty.clone(), &format_ident!("Box")));
        let mut draft = Draft::new(role, if is_boxed { "box" } else { "value" }, self.chart[store].state);
        draft.making = Some((store, index));
        self.drop_unused_context(&mut draft, &value);
        let body = self.rewrite(value, &mut draft);
        self.finish(draft, Output::Field(store, index), quote!(#body))
    }
}
