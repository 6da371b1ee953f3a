//! The names of generated items, and of the parameters that stand in for `self.x` and `is_in!`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::model::{CHART_DATA, Chart, ROOT, StateId, StoreId};
use crate::syntax::tokens::{generated_at, plain};

impl Chart {
    /// A public type: `Pilot`, the name of `state`, and `suffix`.
    fn type_name(&self, prefix: &str, state: StateId, suffix: &str) -> Ident {
        let chart = plain(&self.header.name);
        let name = &self[state].name;
        let infix = if state == ROOT { String::new() } else { plain(name) };
        format_ident!("{prefix}{chart}{infix}{suffix}", span = generated_at(name.span()))
    }

    pub fn id_type(&self) -> Ident {
        self.type_name("", ROOT, "StateId")
    }

    /// What is active inside `state`.
    pub fn view_type(&self, state: StateId) -> Ident {
        self.type_name("", state, "State")
    }

    pub fn data_type(&self, store: StoreId) -> Ident {
        self.type_name(if store == CHART_DATA { "" } else { "__" }, self[store].state, "Data")
    }

    pub fn arguments_type(&self, store: StoreId) -> Ident {
        self.type_name("__", self[store].state, "Arguments")
    }

    /// `prefix_State`, for a private method, a field or a local.
    pub fn named_after(&self, prefix: &str, state: StateId) -> Ident {
        let name = if state == ROOT { "self".to_owned() } else { plain(&self[state].name) };
        format_ident!("{prefix}_{name}", span = Span::call_site())
    }

    /// The field of the machine, and the parameter of a function, that holds `store`.
    pub fn store_name(&self, store: StoreId) -> Ident {
        if store == CHART_DATA {
            format_ident!("data")
        } else {
            self.named_after("data_of", self[store].state)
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

impl Chart {
    /// The field by which a struct of a generic chart uses every parameter.
    pub fn marker_field(&self) -> Option<TokenStream> {
        let generics = &self.header.generics;
        let lifetimes = generics.lifetimes().map(|parameter| &parameter.lifetime);
        let types = generics.type_params().map(|parameter| &parameter.ident);
        let used = quote!(#(&#lifetimes (),)* #(*const #types,)*);
        (!used.is_empty())
            .then(|| quote!(#[doc(hidden)] pub __marker: ::core::marker::PhantomData<fn() -> (#used)>,))
    }

    pub fn marker_value(&self) -> Option<TokenStream> {
        self.marker_field().map(|_| quote!(__marker: ::core::marker::PhantomData,))
    }
}
