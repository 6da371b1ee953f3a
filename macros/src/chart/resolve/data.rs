//! Chart data and state data: the stores that hold them, and the functions that give their values.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::Resolver;
use super::function::{Draft, Role};
use crate::chart::model::{CHART_DATA, Call, Field, Output, ROOT, StateId, Store, StoreId};
use crate::chart::tree::{self, FieldValue};
use crate::syntax::tokens::{generated_at, mentions, plain};

impl Resolver<'_> {
    /// Gives `state` a store for `fields`. The chart itself always has one.
    pub(super) fn add_store(&mut self, state: StateId, fields: &mut Vec<tree::Field>) {
        let mut seen = Vec::new();
        fields.retain(|field| {
            let name = plain(&field.name);
            let is_new = !seen.contains(&name);
            if !is_new {
                let message =
                    format!("`{}` already has data called `{name}`: rename one", self.chart[state].name);
                self.diagnostics.error(field.name.span(), message);
            }
            seen.push(name);
            is_new
        });
        if fields.is_empty() && state != ROOT {
            return;
        }
        let fields = fields.iter().map(|field| Field {
            attributes: field.attributes.clone(),
            name: field.name.clone(),
            ty: field.ty.clone(),
            is_saved: field.is_saved,
            is_argument: matches!(field.value, FieldValue::Argument),
            value: None,
        });
        let id = StoreId(self.chart.stores.len());
        self.chart.stores.push(Store { state, fields: fields.collect() });
        self.chart[state].stores.push(id);
    }

    pub(super) fn fill_store(&mut self, store: StoreId, fields: &[tree::Field]) {
        for (index, field) in fields.iter().enumerate() {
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
        let mut draft = Draft::new(role, "value", self.chart[store].state);
        draft.making = Some((store, index));
        // A value that needs no context can also be made while loading a save.
        let context = self.chart.header.context.as_ref();
        draft.has_context &= context.is_some_and(|context| mentions(value.clone(), &context.name));
        let body = self.rewrite(value, &mut draft);
        self.finish(draft, Output::Field(store, index), quote!(#body))
    }
}
