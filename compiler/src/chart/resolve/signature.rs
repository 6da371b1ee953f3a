//! Writes out a function that holds the user's Rust. It takes what it uses as parameters, in the
//! order in which a [`Call`] passes it.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::{Resolver, bare_data, macros};
use crate::chart::model::{Call, DataUse, Input, StateId, StoreId, field_variable};
use crate::syntax::tokens::{generated_at, plain};

/// What a function returns.
#[derive(Clone, Copy)]
pub enum Output {
    Nothing,
    Bool,
    Duration,
    /// `Option<[f64; N]>`.
    Numbers(usize),
    /// An `Option` of the arguments among a store's fields.
    Arguments(StoreId),
    /// The type of a store's field.
    Field(StoreId, usize),
}

impl Resolver<'_> {
    /// `span` is where the return type is said to be written.
    pub(super) fn function(
        &self,
        call: &Call,
        state: StateId,
        input: &Ident,
        output: Output,
        span: Span,
        body: TokenStream,
    ) -> TokenStream {
        let name = &call.function;
        let context = self.chart.header.context.as_ref().filter(|_| call.context);
        let generics = context.map(|context| context.ty.generics());
        let use_context = context.map(|context| &context.name).map(|name| quote!(let _ = #name;));
        let (parameters, output) = (self.parameters(call, input), self.output(output, generated_at(span)));
        let hints = macros::hints(&body);
        let bare_data = self.bare_data(state, &body);
        let (mut body, generics) = (quote!(#hints #use_context #body), quote!(<#generics>));
        if !bare_data.is_empty() {
            body = bare_data::with_hints(&bare_data, &generics, &parameters, &output, &body);
        }
        quote!(#[doc(hidden)] #[inline] pub fn #name #generics(#(#parameters),*) #output { #body })
    }

    fn parameters(&self, call: &Call, input_name: &Ident) -> Vec<TokenStream> {
        let (chart, walkon, needs) = (&self.chart, self.walkon, &call.needs);
        let event = || chart.event_type(walkon);
        let borrow = if call.mutates { quote!(&mut) } else { quote!(&) };
        let mut parameters = Vec::new();
        if let Some(context) = chart.header.context.as_ref().filter(|_| call.context) {
            let (name, ty) = (&context.name, &context.ty.ty);
            parameters.push(quote!(#name: #borrow #walkon::__private::Same<#ty>));
        }
        let input = match call.input {
            Input::Event => Some(TokenStream::from_iter([quote!(&), event()])),
            Input::Dt => Some(quote!(::core::time::Duration)),
            Input::None => None,
        };
        parameters.extend(input.map(|ty| quote!(#input_name: #ty)));
        let field = |store: StoreId, name, borrow: &TokenStream| {
            let field = chart[store].fields.iter().find(|field| plain(&field.name) == plain(name));
            let (variable, ty) = (field_variable(name), field.and_then(|field| field.ty.as_ref()));
            quote!(#variable: #borrow #walkon::__private::Same<#ty>)
        };
        parameters.extend(needs.data.iter().map(|used| match used {
            DataUse::Earlier(store, name) => field(*store, name, &quote!(&)),
            DataUse::Field(store, name) => field(*store, name, &borrow),
            DataUse::Store(store) => {
                let (name, ty) = (chart.store_name(*store), &chart[*store].ty);
                quote!(#name: #borrow #ty)
            }
        }));
        let tests = needs.tested_states.iter().flatten().map(|&state| chart.is_in_parameter(state));
        parameters.extend(tests.map(|name| quote!(#name: ::core::primitive::bool)));
        parameters.extend(needs.draws.then(|| quote!(stream: &mut #walkon::__private::Stream)));
        parameters.extend(
            needs
                .effects()
                .then(event)
                .map(|event| quote!(effects: &mut impl #walkon::__private::Effects<#event>)),
        );
        parameters.extend(
            needs.posts.then(event).map(|event| quote!(post: &mut impl #walkon::__private::Post<#event>)),
        );
        parameters
    }

    fn output(&self, output: Output, span: Span) -> TokenStream {
        match output {
            Output::Nothing => quote!(),
            Output::Bool => quote_spanned!(span=> -> ::core::primitive::bool),
            Output::Duration => quote_spanned!(span=> -> ::core::time::Duration),
            Output::Numbers(count) => {
                let count = Literal::usize_unsuffixed(count);
                quote!(-> ::core::option::Option<[::core::primitive::f64; #count]>)
            }
            Output::Arguments(store) => {
                let ty = &self.chart[store].arguments_ty;
                quote!(-> ::core::option::Option<#ty>)
            }
            Output::Field(store, index) => {
                let ty = &self.chart[store].fields[index].ty;
                quote!(-> #ty)
            }
        }
    }
}
