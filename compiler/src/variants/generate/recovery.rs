//! Generates a function that holds the formulas of an NPC with errors, so that an editor can still complete in them.
//!
//! ```text
//! fn __formulas(sight: f32) -> Result<(), SpawnError> {
//!     let unknown = compile_error!("..");
//!     let _ = (sight * 2.0,);
//!     Ok(())
//! }
//! ```

use proc_macro2::TokenStream;
use quote::quote;

use crate::syntax::lists::List;
use crate::syntax::table::Table;
use crate::syntax::tokens::{generated, plain};
use crate::variants::declaration::Recovery;
use crate::variants::model::Npc;

/// A function that is never called, with every formula that could be read.
///
/// `unknown` is bound to the `compile_error!`s. rustc gives it an error type that fits anywhere, and so reports nothing
/// more about uninferred types or moved and unused values.
pub fn recovery(npc: &Npc, recovery: Recovery, walkon: &TokenStream) -> TokenStream {
    let Recovery { errors, formulas, variables, .. } = recovery;
    if errors.is_empty() {
        return TokenStream::new();
    }
    let errors = errors.mapped(&syn::Error::to_compile_error);
    let (name, allows) = (generated(&npc.header.name), npc.header.attributes.allows());
    let names = npc.params.mapped(&|param| &param.heading.ident);
    let types = npc.params.mapped(&|param| &param.ty);
    // Bind each unknown variable too, since it may be a parameter whose declaration failed to parse.
    let mut strangers = Table::default();
    for word in &variables {
        if npc.param_named(word).is_none() && !plain(word).starts_with(char::is_uppercase) {
            strangers.set(&word.to_string(), word);
        }
    }
    let strangers = strangers.values();
    quote! {
        impl #name {
            #allows
            fn __formulas(#(#names: #types),*) -> ::core::result::Result<(), #walkon::SpawnError> {
                #(let unknown = #errors;)*
                #(let #strangers = unknown;)*
                #(let _ = (#formulas,);)*
                ::core::result::Result::Ok(())
            }
        }
    }
}
