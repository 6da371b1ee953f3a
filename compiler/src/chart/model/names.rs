//! The names of generated items, and of the parameters that stand in for `self.x` and `is_in!`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::{CHART_DATA, Chart, ROOT, StateId, StoreId};
use crate::syntax::tokens::{generated, generated_at, plain};

impl Chart {
    /// `prefix`, the name of `state`, and `suffix`.
    fn type_name(&self, prefix: &str, state: StateId, suffix: &str) -> Ident {
        let name = &self[state].name;
        let infix = if state == ROOT { String::new() } else { plain(name) };
        format_ident!("{prefix}{infix}{suffix}", span = generated_at(name.span()))
    }

    pub fn id_type(&self) -> Ident {
        self.type_name(&plain(&self.header.name), ROOT, "StateId")
    }

    /// What is active inside `state`.
    pub fn view_type(&self, state: StateId) -> Ident {
        self.type_name(&plain(&self.header.name), state, "State")
    }

    pub fn data_type(&self) -> Ident {
        self.type_name(&plain(&self.header.name), ROOT, "Data")
    }

    /// The `_` keeps the state `DogIdle` of `Guard` apart from the state `Idle` of `GuardDog`.
    pub fn hidden_type(&self, state: StateId, suffix: &str) -> Ident {
        self.type_name(&format!("__{}_", plain(&self.header.name)), state, suffix)
    }

    /// `name` with the chart's generic arguments.
    pub fn applied(&self, name: &Ident) -> TokenStream {
        let (_, arguments, _) = self.header.generics.split_for_impl();
        quote!(#name #arguments)
    }

    pub fn machine_type(&self) -> TokenStream {
        self.applied(&generated(&self.header.name))
    }

    pub fn event_type(&self, walkon: &TokenStream) -> TokenStream {
        self.header.events.as_ref().map_or_else(|| quote!(#walkon::NoEvents), |events| events.ty.clone())
    }

    pub fn inherent_impl(&self, items: TokenStream) -> TokenStream {
        let (machine, (parameters, _, bounds)) = (self.machine_type(), self.header.generics.split_for_impl());
        quote!(impl #parameters #machine #bounds { #items })
    }

    /// `prefix_State`, for a private method, a field or a local.
    pub fn named_after(&self, prefix: &str, state: StateId) -> Ident {
        let name = if state == ROOT { "self".to_owned() } else { plain(&self[state].name) };
        format_ident!("{prefix}_{name}", span = Span::call_site())
    }

    /// The field of the machine, and the parameter of a function, that holds `store`.
    pub fn store_name(&self, store: StoreId) -> Ident {
        let state = self[store].state;
        match self[state].stores.iter().position(|&own| own == store) {
            _ if store == CHART_DATA => format_ident!("data"),
            None | Some(0) => self.named_after("data_of", state),
            Some(index) => self.named_after(&format!("data_{index}_of"), state),
        }
    }

    pub fn is_in_parameter(&self, state: StateId) -> Ident {
        self.named_after("is_in", state)
    }
}

/// The parameter or local that stands for `self.field`.
pub fn field_variable(field: &Ident) -> Ident {
    format_ident!("self_{}", plain(field), span = generated_at(field.span()))
}
