//! The private methods that hold sequences of exits and entries, each generated once however often
//! it is used:
//!
//! ```text
//! #[inline]
//! fn __exit_inside_Alive(&mut self, context: &mut Body, effects: &mut impl Effects<Event>) { .. }
//! ```

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::unit::Unit;
use crate::syntax::tokens::Append;

/// A chart of up to this many states, or this many transitions counted once for each leaf that
/// inherits them, gets a copy of each sequence where it is used. A larger one shares them.
pub const MAX_COPIES: usize = 256;

/// Generates some code, and the methods that it calls.
pub type Body<'a, 'b> = &'b dyn Fn(&mut Methods<'a>) -> TokenStream;

pub struct Methods<'a> {
    pub unit: &'a Unit<'a>,
    items: TokenStream,
    /// For each method that has been requested, whether it was non-empty and so was generated.
    exists: HashMap<String, bool>,
}

impl<'a> Methods<'a> {
    pub fn new(unit: &'a Unit<'a>) -> Self {
        Self { unit, items: TokenStream::new(), exists: HashMap::new() }
    }

    /// Makes sure that the method `name` exists, unless `item` is empty, and says whether it does.
    pub fn define(&mut self, name: &Ident, item: Body<'a, '_>) -> bool {
        if let Some(&exists) = self.exists.get(&name.to_string()) {
            return exists;
        }
        let item = item(self);
        let exists = !item.is_empty();
        self.exists.insert(name.to_string(), exists);
        self.items.add(item);
        exists
    }

    /// A call of the sequence `name`, or nothing if its `body` is empty.
    pub fn sequence(&mut self, name: Ident, body: Body<'a, '_>) -> TokenStream {
        self.sequence_with(name, quote!(), quote!(), body)
    }

    pub fn sequence_with(
        &mut self,
        name: Ident,
        parameters: TokenStream,
        arguments: TokenStream,
        body: Body<'a, '_>,
    ) -> TokenStream {
        let exists = self.define(&name, &|methods| {
            let (body, generics, step) =
                (body(methods), methods.unit.context.generics(), &methods.unit.step_parameters);
            if body.is_empty() {
                body
            } else {
                quote!(#[inline] fn #name<#generics>(#step, #parameters) { #body })
            }
        });
        if exists { quote!(self.#name(context, effects, #arguments);) } else { quote!() }
    }

    /// Copies in the methods that `other` has defined.
    pub fn adopt(&mut self, other: &Methods) {
        self.items.add(other.items.clone());
    }

    /// All that have been defined.
    pub fn finish(&self) -> TokenStream {
        self.unit.inherent_impl(self.items.clone())
    }
}
