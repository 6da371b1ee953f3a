//! The function that makes a chart's or a state's data.

use quote::{format_ident, quote, quote_spanned};

use super::Resolver;
use super::function::{Draft, Role};
use crate::chart::model::{Call, Input, Output, ROOT, StateId};
use crate::chart::names::field_variable;
use crate::chart::tree::{Field, FieldValue};
use crate::syntax::tokens::generated_at;

impl Resolver<'_> {
    pub(super) fn make_data(&mut self, state: StateId, fields: &[Field]) -> Option<Call> {
        if fields.is_empty() && state != ROOT {
            return None;
        }
        let role = if state == ROOT { Role::ChartData } else { Role::Action };
        let mut draft = Draft::new(role, "make", state);
        let mut body = quote!();
        if self.chart[state].takes_arguments() {
            draft.input = Some((Input::Arguments, format_ident!("arguments")));
            body.extend(quote!(let arguments = arguments?;));
        }
        for (made, Field { name, ty, value, .. }) in fields.iter().enumerate() {
            draft.fields_made = Some(made);
            let value = match value {
                FieldValue::Argument => quote!(arguments.#name),
                FieldValue::Default => {
                    quote_spanned!(generated_at(name.span())=> ::core::default::Default::default())
                }
                FieldValue::Expression(value) => self.rewrite(value.clone(), &mut draft),
            };
            let variable = field_variable(name);
            body.extend(quote!(let #variable: #ty = #value;));
        }
        let names = fields.iter().map(|field| &field.name);
        let variables = names.clone().map(field_variable);
        let (ty, marker) = (self.chart.data_type(state), self.chart.marker_value());
        let data = quote!(#ty { #(#names: #variables,)* #marker });
        body.extend(if state == ROOT { data } else { quote!(::core::option::Option::Some(#data)) });
        Some(self.finish(draft, Output::Data(state), body))
    }
}
