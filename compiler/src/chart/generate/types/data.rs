//! The structs of chart data and state data, and the methods that reach the latter:
//!
//! ```text
//! pub struct DoorData { pub knocks: u32 }
//! pub const fn open_data(&self) -> Option<&__Door_OpenData> { self.data_of_Open.as_ref() }
//! impl DoorDataMut for Door { fn open_data_mut(&mut self) -> Option<&mut __Door_OpenData> { .. } }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::GenericParam;
use walkon_model::{CHART_DATA, Field};

use crate::chart::generate::positions::is_active;
use crate::chart::generate::step::stores;
use crate::chart::generate::unit::Unit;
use crate::chart::names::store_name;
use crate::chart::rust::Struct;
use crate::syntax::attributes::is_structural;
use crate::syntax::emit::int;
use crate::syntax::table::Taken;
use crate::syntax::tokens::{Append, plain, snake_case};

pub fn chart_data(unit: &Unit) -> TokenStream {
    let (header, store) = (unit.header, &unit.chart[CHART_DATA]);
    let derives = header.attributes.derive(is_structural);
    let docs = format!("The data of [`{}`], to make one with or to change.", header.name);
    declare(
        unit,
        &quote!(#[doc = #docs] #derives),
        &header.data_type(),
        &store.fields,
        quote!(),
        store.has_marker,
    )
}

pub fn state_structs(unit: &Unit) -> TokenStream {
    let mut items = TokenStream::new();
    for Struct { name, has_derives, has_marker, fields } in &unit.rust.structs {
        let derives = if *has_derives { unit.header.attributes.derive(is_structural) } else { quote!() };
        let (attributes, mut own, mut claims) =
            (quote!(#[doc(hidden)] #derives), fields.clone(), fields.clone());
        own.retain(|field| !field.is_claim);
        claims.retain(|field| field.is_claim);
        let mut more = TokenStream::new();
        if !claims.is_empty() {
            // Claims' keys are reached only through `Deref`, so that they can be read like other data but not changed.
            let inner = format_ident!("{name}Claims");
            let (ty, outer) = (unit.header.applied(&inner), unit.header.applied(name));
            let deref = quote!(type Target = #ty; #[inline] fn deref(&self) -> &#ty { &self.__claims });
            items.add(declare(unit, &attributes, &inner, &claims, quote!(), true));
            items.add(unit.trait_impl(quote!(::core::ops::Deref), &outer, deref));
            more = quote!(#[doc(hidden)] pub __claims: #ty,);
        }
        items.add(declare(unit, &attributes, name, &own, more, *has_marker));
    }
    items
}

fn declare(
    unit: &Unit,
    attributes: &TokenStream,
    name: &Ident,
    fields: &[Field],
    mut body: TokenStream,
    has_marker: bool,
) -> TokenStream {
    let (visibility, generics) = (&unit.header.visibility, &unit.header.generics);
    for field in fields {
        let (name, ty) = (unit.rust.declared(&field.name), field.ty.map(|ty| unit.rust.ty(ty)));
        let docs = unit.rust.docs(&field.name, &field.docs, &format!("`self.{name}` in the chart."));
        body.add(quote!(#docs pub #name: #ty,));
    }
    if has_marker {
        let mut uses = Vec::new();
        for parameter in &generics.params {
            match parameter {
                GenericParam::Lifetime(syn::LifetimeParam { lifetime, .. }) => {
                    uses.push(quote!(&#lifetime ()))
                }
                GenericParam::Type(syn::TypeParam { ident, .. }) => uses.push(quote!(*const #ident)),
                GenericParam::Const(_) => {}
            }
        }
        body.add(quote!(#[doc(hidden)] pub __marker: ::core::marker::PhantomData<fn() -> (#(#uses,)*)>,));
    }
    let bounds = &generics.where_clause;
    quote!(#attributes #visibility struct #name #generics #bounds { #body })
}

/// The methods that read and change state data from outside.
///
/// The mutable accessors are on a trait, so that a user's own method of the same name wins. The trait is glob-imported
/// from a module, so that a user's item with the trait's name wins too.
pub fn accessors(unit: &Unit) -> TokenStream {
    let (chart, mut taken) = (unit.chart, Taken::default());
    let [mut readers, mut declarations, mut writers]: [TokenStream; 3] = Default::default();
    for store in chart.state_stores() {
        let state = &chart[chart[store].state].name;
        // A sub-chart or an edit gives a state a second store, and `AB` and `Ab` share a name.
        let name = format_ident!("{}", taken.take_numbered(&format!("{}_data", snake_case(state.plain()))));
        let (field, ty) = (store_name(chart, store), unit.rust.ty(chart[store].ty));
        let borrowed = |method: TokenStream| match stores::is_keepable(unit, chart[store].state) {
            true => {
                let is_active = is_active(unit, chart[store].state);
                quote!(if #is_active { self.#field.#method() } else { ::core::option::Option::None })
            }
            false => quote!(self.#field.#method()),
        };
        let number = int(store.0);
        let if_reloaded = quote!(if let ::core::option::Option::Some(view) = self.__reloaded());
        let in_any_edition = |method: TokenStream| match (unit.is_hot, borrowed(method.clone())) {
            (true, built) => quote! {
                #if_reloaded { if view.shows(#number) { self.#field.#method() } else { ::core::option::Option::None } } else { #built }
            },
            (false, built) => built,
        };
        let (read, write) = (in_any_edition(quote!(as_ref)), in_any_edition(quote!(as_mut)));
        let docs = format!(
            "The data of `{state}` while it is active: `{}`.",
            chart[store].field_names().join("`, `")
        );
        readers.add(quote! {
            #[doc = #docs]
            #[inline]
            #[must_use]
            pub const fn #name(&self) -> ::core::option::Option<&#ty> { #read }
        });
        let (writer, alias) = (format_ident!("{name}_mut"), format_ident!("__Data{}", store.0));
        let signature = quote!(fn #writer(&mut self) -> ::core::option::Option<&mut Self::#alias>);
        declarations.add(quote!(#[doc(hidden)] type #alias; #[doc = #docs] #signature;));
        writers.add(quote!(type #alias = #ty; #[inline] #signature { #write }));
    }
    if readers.is_empty() {
        return readers;
    }
    let (visibility, chart_name) = (&unit.header.visibility, plain(&unit.header.name));
    let (module, name) = (format_ident!("__{chart_name}_data_mut"), format_ident!("{chart_name}DataMut"));
    let docs = format!("Changes the arguments and data of the active states of a `{chart_name}`.");
    let (readers, writers) =
        (unit.inherent_impl(readers), unit.trait_impl(quote!(#module::#name), &unit.machine, writers));
    quote! {
        #readers
        mod #module { #[doc = #docs] pub trait #name { #declarations } }
        #visibility use #module::*;
        use #module::#name as _;
        #writers
    }
}
