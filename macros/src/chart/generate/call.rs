//! Calls a function that holds the user's Rust, handing it the parts of the machine that it needs.

use proc_macro2::TokenStream;
use quote::quote;

use super::Generator;
use super::layout::Stream;
use crate::chart::model::{Call, Input};
use crate::syntax::tokens::generated;

impl Generator<'_> {
    pub(super) fn call(&self, call: &Call, stream: Stream) -> TokenStream {
        let Call { function, needs, .. } = call;
        let borrow = if call.mutates { quote!(&mut) } else { quote!(&) };
        let stores: Vec<_> = needs.state_data.iter().map(|&state| self.chart.store(state)).collect();
        let stream = stream.field();

        let mut arguments = Vec::new();
        arguments.extend(call.context.then(|| quote!(context)));
        arguments.extend(match call.input {
            Input::None => None,
            Input::Event => Some(quote!(event)),
            Input::Dt => Some(quote!(dt)),
            Input::Arguments => Some(quote!(arguments)),
        });
        arguments
            .extend(needs.chart_data.iter().map(generated).map(|field| quote!(#borrow self.data.#field)));
        arguments.extend(stores.iter().map(|store| quote!(#store)));
        arguments.extend(needs.tested_states.iter().map(|&state| self.is_active(state)));
        arguments.extend(needs.draws.then(|| quote!(&mut self.#stream)));
        arguments.extend(needs.effects().then(|| quote!(effects)));

        let call = quote!(Self::#function(#(#arguments),*));
        if stores.is_empty() {
            return call;
        }
        // The data is always there. Matching on it spares the machine a panic path.
        quote! {
            (match (#(#borrow self.#stores,)*) {
                (#(::core::option::Option::Some(#stores),)*) => #call,
                _ => ::core::default::Default::default(),
            })
        }
    }

    pub(super) fn statements<'c>(
        &self,
        calls: impl IntoIterator<Item = &'c Call>,
        stream: Stream,
    ) -> TokenStream {
        let calls = calls.into_iter().map(|call| self.call(call, stream));
        quote!(#(#calls;)*)
    }
}
