//! Lets the interpreter initialise state data one field at a time, through local variables:
//!
//! ```text
//! let mut made_1_0 = None;
//! Order::Open(1) => if let Some(old) = self.data_of_Chase.take() { made_1_0.get_or_insert(old.steps); }
//! Order::Close(1) => { self.data_of_Chase = Some(__Guard_ChaseData { steps: made_1_0.take()? }); }
//! ```
//!
//! A field that gets no new value keeps its old one, as the arguments of a retry do.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use walkon_model::StoreId;

use crate::chart::generate::step::stores::fill;
use crate::chart::generate::unit::Unit;
use crate::chart::names::store_name;
use crate::syntax::emit::{int, none};
use crate::syntax::tokens::Append;

/// The locals, and the arms of a `match` on a store's number for each order.
#[derive(Default)]
pub struct Arms {
    pub made: TokenStream,
    pub open: TokenStream,
    pub close: TokenStream,
    pub drop: TokenStream,
    pub has: TokenStream,
}

/// Holds the field with this index until its store is made.
pub fn made(store: StoreId, index: usize) -> Ident {
    format_ident!("made_{}_{index}", store.0)
}

pub fn arms(unit: &Unit) -> Arms {
    let (mut arms, none) = (Arms::default(), none());
    for store in unit.chart.state_stores() {
        let (number, place, mut keep) = (int(store.0), store_name(unit.chart, store), TokenStream::new());
        for (index, field) in unit.chart[store].fields.iter().enumerate() {
            let (local, name) = (made(store, index), unit.rust.generated(&field.name));
            let claims = field.is_claim.then(|| quote!(.__claims));
            arms.made.add(quote!(let mut #local = #none;));
            keep.add(quote!(#local.get_or_insert(old #claims.#name);));
        }
        let mut index = 0;
        let filled = fill(unit, store, &mut |_| {
            let local = made(store, index);
            index += 1;
            quote!(#local.take()?)
        });
        arms.open
            .add(quote!(#number => if let ::core::option::Option::Some(old) = self.#place.take() { #keep },));
        arms.close.add(quote!(#number => self.#place = ::core::option::Option::Some({ #filled }),));
        arms.drop.add(quote!(#number => self.#place = #none,));
        arms.has.add(quote!(#number => self.#place.is_some(),));
    }
    arms
}

/// Puts the fields of `arguments`, an `Option` of those of `store`, in their locals.
pub fn spread(unit: &Unit, store: StoreId, arguments: TokenStream) -> TokenStream {
    let mut moves = TokenStream::new();
    for (index, field) in unit.chart[store].arguments().iter().enumerate() {
        let (local, name) = (made(store, index), unit.rust.generated(&field.name));
        moves.add(quote!(#local = ::core::option::Option::Some(arguments.#name);));
    }
    quote!(if let ::core::option::Option::Some(arguments) = #arguments { #moves })
}

/// The end of a load: drops the data and the time of the states that are neither active nor kept.
pub fn drop_inactive(unit: &Unit) -> TokenStream {
    let (private, none, mut code) = (&unit.private, none(), TokenStream::new());
    for store in unit.chart.state_stores() {
        let (number, place) = (int(store.0), store_name(unit.chart, store));
        code.add(quote!(if #private::hot::lasting_owner(edition, #number, &restored).is_none() { self.#place = #none; }));
    }
    if !unit.layout.stopwatches.is_empty() {
        code.add(quote!(restored.reset_idle(self.stopwatches.slots_mut());));
    }
    code
}
