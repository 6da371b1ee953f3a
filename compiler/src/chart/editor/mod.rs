//! The expansion of a chart [for rust-analyzer](crate::syntax::editor). All the user's Rust goes in one function, so
//! that the editor sees the context as one variable, and likewise a binding shared by a guard and its action:
//!
//! ```text
//! impl Door {
//!     fn __index(house: &mut House, ..) {
//!         match event { Event::Knock(force) => { || -> bool { any::<__Self000000>().knocks > *force }; } _ => {} }
//!         let _ = DoorStateId::Open;
//!     }
//! }
//! type __Self000000 = DoorData;
//! ```

mod completion;
mod declarers;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use walkon_model::Input;

use super::generate::{output_type, request_parameter};
use super::rust::{Function, Resolved, Rust};
use crate::syntax::editor::{contained, declarer, renamed_with};
use crate::syntax::tokens::{Append, call_site_hash, located_at, plain};
pub use declarers::declarers;

/// How many rounds of macro expansion a fallback waits. Each link in a chain of derived charts takes two or three.
const ROUNDS_TO_WAIT: usize = 64;

/// The editor's index of a chart. `text` is the whole chart, as it was written.
pub fn index(resolved: &Resolved, text: &TokenStream, walkon: &TokenStream) -> TokenStream {
    let (Resolved { header, rust, .. }, private) = (resolved, quote!(#walkon::__private));
    let event = header.events.as_ref().map_or_else(|| quote!(#walkon::NoEvents), |events| events.ty.clone());
    let (generics, context) = match &header.context {
        Some(context) => {
            let (name, ty) = (&context.name, &context.ty.ty);
            (context.ty.generics(), quote!(#name: &mut #private::Same<#ty>,))
        }
        None => Default::default(),
    };
    let ([completion, names], code) = (completion::completion(resolved, text, walkon), code(rust, walkon));
    let (uses, state_uses, receivers) =
        (&rust.index.uses, state_uses(resolved, walkon), &rust.index.receivers);
    let made_names = made_names(resolved);
    let (machine, (parameters, _, bounds)) = (header.machine_type(), header.generics.split_for_impl());
    quote! {
        const _: () = {
            impl #parameters #machine #bounds {
                fn __index<#generics>(
                    #context
                    stream: &mut #private::Stream,
                    effects: &mut impl #private::Effects<#event>,
                    post: &mut impl #private::Post<#event>,
                    deferred: &mut impl #private::Deferred<#event>,
                ) {
                    #completion #code #uses #state_uses #made_names
                }
            }
            #names #(#receivers)*
        };
    }
}

/// A closure for each function, with those of one transition under its pattern.
fn code(rust: &Rust, walkon: &TokenStream) -> TokenStream {
    let (mut code, mut closures) = (TokenStream::new(), TokenStream::new());
    let transition = |function: &Function| function.pattern.as_ref().map(|(transition, _)| *transition);
    for (index, function) in rust.functions.iter().enumerate() {
        let (output, body) = (output_type(rust, function), &function.body);
        let body = contained(quote!({ #body }), walkon);
        let dt = match &function.input {
            Some((Input::Dt, name)) => quote!(#name: ::core::time::Duration),
            Some((Input::Request, name)) => {
                request_parameter(rust, function, name, &quote!(#walkon::__private))
            }
            _ => TokenStream::new(),
        };
        closures.add(quote!(let _ = |#dt| #output { #body };));
        if rust.functions.get(index + 1).is_none_or(|next| transition(next) != transition(function)) {
            let closures = std::mem::take(&mut closures);
            code.add(match &function.pattern {
                Some((_, pattern)) => quote!(if let #pattern { #closures }),
                None => closures,
            });
        }
    }
    code
}

/// Each state is a variant of two enums. Each use names both, so that a rename can start from any use.
fn state_uses(Resolved { header, rust, .. }: &Resolved, walkon: &TokenStream) -> TokenStream {
    let (machine, mut uses) = (header.machine_type(), TokenStream::new());
    for word in &rust.index.state_uses {
        for kind in ["id", "view"] {
            let ty = declarer(&machine, kind, &plain(word), walkon);
            uses.add(quote!(let _ = <#ty>::#word;));
        }
    }
    uses
}

/// The types that are named after the chart, and the states that are named after a sub-chart's host.
fn made_names(Resolved { header, chart, rust, .. }: &Resolved) -> TokenStream {
    let own = |ty: &Ident| renamed_with(&header.name, ty);
    let (data, ids) = (header.applied(&own(&header.data_type())), header.id_type());
    let own_ids = own(&ids);
    let mut uses = quote!(let _: (#data, #own_ids););
    for state in chart.ids() {
        if !chart[state].children.is_empty() {
            let view = own(&header.view_type(chart, rust, state));
            uses.add(quote!(let _: #view;));
        }
        let host = rust.ident(&chart[state].name);
        if chart[state].sub_chart.is_some() && rust.index.follows(&host) {
            for copy in chart.descendants(state) {
                let copy = renamed_with(&host, &rust.generated(&chart[copy].name));
                uses.add(quote!(let _ = #ids::#copy;));
            }
        }
    }
    uses
}

/// Declares `types` if the chart that they stand in for never arrives, because a base is half-typed.
///
/// A real declaration shadows these glob-imported ones. But another module keeps whichever it imported first, so their
/// declaration is delayed.
pub fn fallback(
    types: TokenStream,
    name: &str,
    visibility: &syn::Visibility,
    walkon: &TokenStream,
) -> TokenStream {
    let module = format_ident!("__fallback_{}", call_site_hash(name));
    let (rounds, types) = (vec![quote!(.); ROUNDS_TO_WAIT], located_at(types, Span::call_site()));
    quote! {
        #walkon::__walkon_later! {
            [#(#rounds)*]
            mod #module { use super::*; #types }
            #visibility use #module::*;
        }
    }
}
