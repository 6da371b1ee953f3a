//! What a chart tells a host that is watching. For any other host these calls are empty.

use proc_macro2::TokenStream;
use quote::quote;

use super::Generator;
use crate::chart::model::{ROOT, StateId};
use crate::syntax::tokens::generated;

impl Generator<'_> {
    pub(super) fn note_entry(&self, state: StateId) -> TokenStream {
        self.note_state(quote!(entered), state)
    }

    pub(super) fn note_exit(&self, state: StateId) -> TokenStream {
        self.note_state(quote!(exited), state)
    }

    fn note_state(&self, method: TokenStream, state: StateId) -> TokenStream {
        if state == ROOT {
            return quote!();
        }
        let (id, name) = (self.chart.id_type(), generated(&self.chart[state].name));
        quote!(effects.#method(#id::#name);)
    }
}
