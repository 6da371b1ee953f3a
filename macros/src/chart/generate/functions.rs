//! The functions that hold the user's Rust. They take what they use as parameters, in the order
//! in which [`call`](super::call) passes it.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::{Generator, int};
use crate::chart::model::{DataUse, Function, Input, Output, StoreId};
use crate::chart::names::field_variable;
use crate::syntax::tokens::{generated_at, plain};

impl Generator<'_> {
    pub(super) fn functions(&self) -> TokenStream {
        self.inherent_impl(self.chart.functions.iter().map(|function| self.function(function)).collect())
    }

    fn function(&self, function: &Function) -> TokenStream {
        let Function { call, allows, body, .. } = function;
        let name = &call.function;
        let context = self.chart.header.context.as_ref().filter(|_| call.context);
        let generics = context.map(|context| context.ty.generics());
        let use_context = context.map(|context| &context.name).map(|name| quote!(let _ = #name;));
        let (parameters, output) = (self.parameters(function), self.output(function));
        quote! {
            #[doc(hidden)]
            #[inline]
            #allows
            pub fn #name<#generics>(#(#parameters),*) #output { #use_context #body }
        }
    }

    fn parameters(&self, function: &Function) -> Vec<TokenStream> {
        let Self { chart, private, event, .. } = self;
        let Function { call, input_name, .. } = function;
        let borrow = if call.mutates { quote!(&mut) } else { quote!(&) };
        let mut parameters = Vec::new();
        if let Some(context) = chart.header.context.as_ref().filter(|_| call.context) {
            let (name, ty) = (&context.name, &context.ty.ty);
            parameters.push(quote!(#name: #borrow #private::Same<#ty>));
        }
        let input = match call.input {
            Input::Event => Some(quote!(&#event)),
            Input::Dt => Some(quote!(::core::time::Duration)),
            Input::None => None,
        };
        parameters.extend(input.map(|ty| quote!(#input_name: #ty)));
        let field = |store: StoreId, name, borrow| {
            let field = chart[store].fields.iter().find(|field| plain(&field.name) == plain(name));
            let (variable, ty) = (field_variable(name), field.map(|field| &field.ty));
            quote!(#variable: #borrow #private::Same<#ty>)
        };
        parameters.extend(call.needs.data.iter().map(|used| match used {
            DataUse::Earlier(store, name) => field(*store, name, quote!(&)),
            DataUse::Field(store, name) => field(*store, name, borrow.clone()),
            DataUse::Store(store) => {
                let (name, ty) = (chart.store_name(*store), self.applied(&chart.data_type(*store)));
                quote!(#name: #borrow #ty)
            }
        }));
        let tests = call.needs.tested_states.iter().map(|&state| chart.is_in_parameter(state));
        parameters.extend(tests.map(|name| quote!(#name: ::core::primitive::bool)));
        parameters.extend(call.needs.draws.then(|| quote!(stream: &mut #private::Stream)));
        parameters.extend(call.needs.effects().then(|| quote!(effects: &mut impl #private::Effects<#event>)));
        parameters
    }

    fn output(&self, function: &Function) -> TokenStream {
        let span = generated_at(function.span);
        let ty = match function.output {
            Output::Nothing => return quote!(),
            Output::Bool => quote_spanned!(span=> ::core::primitive::bool),
            Output::Duration => quote_spanned!(span=> ::core::time::Duration),
            Output::Weights(count) => {
                let count = int(count);
                optional(quote!([::core::primitive::f64; #count]))
            }
            Output::Arguments(store) => optional(self.applied(&self.chart.arguments_type(store))),
            Output::Field(store, index) => self.chart[store].fields[index].ty.clone(),
        };
        quote!(-> #ty)
    }
}

pub fn optional(ty: TokenStream) -> TokenStream {
    quote!(::core::option::Option<#ty>)
}
