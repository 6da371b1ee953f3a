//! The names of generated items, and of the parameters that stand in for `self.x` and `is_in!`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use walkon_model::{CHART_DATA, Chart, ROOT, StateId, Store, StoreId};

use super::rust::Rust;
use super::tree::Header;
use crate::syntax::host::in_editor;
use crate::syntax::tokens::{generated, generated_at, named_at, plain};

impl Header {
    /// The chart's name with `suffix` after it, pointing at `span`.
    pub fn type_name(&self, suffix: &str, span: Span) -> Ident {
        // In an editor a state's name must lead to the state alone.
        let span = named_at(if in_editor() { self.name.span() } else { span });
        format_ident!("{}{suffix}", plain(&self.name), span = span)
    }

    /// The `_` keeps the state `DogIdle` of `Guard` apart from the state `Idle` of `GuardDog`.
    pub fn hidden_type(&self, suffix: &str, span: Span) -> Ident {
        format_ident!("__{}_{suffix}", plain(&self.name), span = generated_at(span))
    }

    pub fn id_type(&self) -> Ident {
        self.type_name("StateId", self.name.span())
    }

    pub fn data_type(&self) -> Ident {
        self.type_name("Data", self.name.span())
    }

    /// The type of what is active inside `state`.
    pub fn view_type(&self, chart: &Chart, rust: &Rust, state: StateId) -> Ident {
        let name = &chart[state].name;
        self.type_name(
            &format!("{}State", if state == ROOT { "" } else { name.plain() }),
            rust.span(name.site),
        )
    }

    /// `name` with the chart's generic arguments.
    pub fn applied(&self, name: &Ident) -> TokenStream {
        let (_, arguments, _) = self.generics.split_for_impl();
        quote!(#name #arguments)
    }

    pub fn machine_type(&self) -> TokenStream {
        self.applied(&generated(&self.name))
    }
}

/// `prefix_State`, for a private method, a field or a local.
pub fn named_after(chart: &Chart, prefix: &str, state: StateId) -> Ident {
    let name = if state == ROOT { "self" } else { chart[state].name.plain() };
    Ident::new(&format!("{prefix}_{name}"), Span::call_site())
}

/// The field of the machine, and the parameter of a function, that holds `store`.
pub fn store_name(chart: &Chart, store: StoreId) -> Ident {
    let state = chart[store].state;
    match chart[state].stores.iter().position(|&own| own == store) {
        _ if store == CHART_DATA => format_ident!("data"),
        None | Some(0) => named_after(chart, "data_of", state),
        Some(index) => named_after(chart, &format!("data_{index}_of"), state),
    }
}

/// The parameter or local that stands for `self.field`.
pub fn field_variable(field: &Ident) -> Ident {
    format_ident!("self_{}", plain(field), span = generated_at(field.span()))
}

/// A value of `ty`, which is one of the structs of `store`. The alias lets `ty` be any type expression.
pub fn struct_literal(
    store: &Store,
    ty: &TokenStream,
    fields: TokenStream,
    walkon: &TokenStream,
) -> TokenStream {
    let marker = store.has_marker.then(|| quote!(__marker: ::core::marker::PhantomData,));
    quote!(#walkon::__private::Same::<#ty> { #fields #marker })
}

/// The parameter that stands for `self.elapsed()`, which is written at `span`.
pub fn elapsed_variable(span: Span) -> Ident {
    field_variable(&Ident::new("elapsed", span))
}
