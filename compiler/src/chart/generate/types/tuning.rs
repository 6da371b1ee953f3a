//! Generates the accessors through which a tuning sets chart data. Names and docs are already in the encoded model, so
//! each field costs only one `match` arm:
//!
//! ```text
//! fn __datum(&mut self, index: usize) -> Option<&mut dyn Any> { Some(match index { 0 => &mut self.data.reel, .. }) }
//! fn __rework(&mut self, index: usize) { if index == 1 { self.data.rest = <Brain>::__value_Brain_4be0(&self.data.reel); } }
//! fn __survey(survey: &mut Survey<'_>) { survey.sample(Self::new()); }
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{CHART_DATA, DataUse, Stream};

use crate::chart::generate::calls::call;
use crate::chart::generate::unit::Unit;
use crate::syntax::emit::int;
use crate::syntax::tokens::Append;

/// Items of `Machine`.
pub fn data_access(unit: &Unit) -> TokenStream {
    let (Unit { private, rust, .. }, store) = (unit, &unit.chart[CHART_DATA]);
    if store.fields.is_empty() {
        return quote!();
    }
    let [mut places, mut reworks, mut survey]: [TokenStream; 3] = Default::default();
    for (index, field) in store.fields.iter().enumerate() {
        let (index, name) = (int(index), rust.generated(&field.name));
        places.add(quote!(#index => &mut self.data.#name,));
        if let Some(value) = field.value.as_ref().filter(|value| !value.needs.data.is_empty()) {
            let mut value = value.clone();
            for used in &mut value.needs.data {
                if let DataUse::Earlier(store, name) = used {
                    *used = DataUse::Field(*store, name.clone());
                }
            }
            let value = call(unit, &value, Stream::Steps);
            reworks.add(quote!(if index == #index { self.data.#name = #value; }));
        }
    }
    if store.parameters().is_empty() {
        survey.add(quote!(survey.sample(Self::new());));
    } else {
        let data = rust.ty(store.ty);
        for field in &store.fields {
            let name = rust.generated(&field.name);
            survey.add(quote!(survey.field(|data: &#data| &data.#name);));
        }
    }
    let bound = (!unit.header.generics.params.is_empty()).then(|| quote!(where Self: 'static));
    let mut items = quote! {
        #[inline]
        fn __datum(&mut self, index: ::core::primitive::usize) -> ::core::option::Option<&mut dyn ::core::any::Any> #bound {
            ::core::option::Option::Some(match index { #places _ => return ::core::option::Option::None })
        }

        #[inline]
        fn __survey(survey: &mut #private::Survey<'_>) #bound { #survey }
    };
    if !reworks.is_empty() {
        items.add(quote!(#[inline] fn __rework(&mut self, index: ::core::primitive::usize) { #reworks }));
    }
    items
}

/// Gives the new local `chart` the tuning that it is being loaded under. That is found by a `TypeId`,
/// which a generic chart may not have.
pub fn tune_loaded(unit: &Unit) -> Option<TokenStream> {
    let private = &unit.private;
    let can_be_tuned = unit.header.generics.params.is_empty() && !unit.chart[CHART_DATA].fields.is_empty();
    can_be_tuned.then(|| quote!(#private::save::tune_loaded(&mut chart);))
}
