//! The values that `#[derive(Reflect)]` reaches: the data of the chart and of each state that is active or kept, and
//! the stored events.
//!
//! ```text
//! if let Some(data) = &mut machine.data_of_Chasing { visit(Label::new("Chasing", "prey"), &mut data.prey); }
//! for event in machine.deferred.events_mut() { visit(Label::new("", "deferred"), event); }
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{CHART_DATA, StoreId};

use crate::chart::generate::fields::{MachineField, backlogs};
use crate::chart::generate::unit::Unit;
use crate::chart::names::store_name;
use crate::syntax::reflect::{visit, walker};
use crate::syntax::tokens::Append;

pub fn values(unit: &Unit) -> TokenStream {
    let Unit { chart, rust, walkon, header, .. } = unit;
    walker(walkon, &header.attributes, &|_| {
        let mut code = TokenStream::new();
        for (index, store) in chart.stores.iter().enumerate() {
            let (id, mut fields) = (StoreId(index), TokenStream::new());
            let state = if id == CHART_DATA { "" } else { &*chart[store.state].label };
            for field in store.fields.iter().filter(|field| field.is_reflected) {
                let (name, claims) = (rust.generated(&field.name), field.is_claim.then(|| quote!(.__claims)));
                let place = quote!(__data #claims.#name);
                fields.add(visit(walkon, (state, field.name.plain()), place, rust.span(field.name.site)));
            }
            let place = store_name(chart, id);
            code.add(match id {
                _ if fields.is_empty() => fields,
                CHART_DATA => quote!(let __data = &mut __machine.#place; #fields),
                _ => quote!(if let ::core::option::Option::Some(__data) = &mut __machine.#place { #fields }),
            });
        }
        for MachineField { name, .. } in &backlogs(unit) {
            let each = visit(walkon, ("", &name.to_string()), quote!(*__event), header.name.span());
            code.add(quote!(for __event in __machine.#name.events_mut() { #each }));
        }
        code
    })
}
