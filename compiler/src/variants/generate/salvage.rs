//! What stands in for the draws of an NPC with errors, so that an editor still completes in them.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;
use syn::Error;

use crate::syntax::tokens::{generated, plain};
use crate::variants::declaration::Salvage;
use crate::variants::model::Npc;

/// A function that is never called, with every formula that could be read.
///
/// The errors are raised inside it. rustc then gives `unknown` a type that fits anywhere, and says
/// nothing of the types that it cannot infer or of what is moved or unused.
pub fn salvage(npc: &Npc, salvage: Salvage, walkon: &TokenStream) -> TokenStream {
    let Salvage { errors, formulas, variables } = salvage;
    if errors.is_empty() {
        return TokenStream::new();
    }
    let errors = errors.into_iter().flatten().map(Error::into_compile_error);
    let (name, allows) = (generated(&npc.header.name), npc.header.attributes.allows());
    let names = npc.params.iter().map(|param| &param.heading.ident);
    let types = npc.params.iter().map(|param| &param.ty);
    // Each may be a parameter whose declaration could not be read.
    let strangers = variables.iter().filter(|word| npc.param_named(word).is_none());
    let strangers: BTreeSet<_> =
        strangers.filter(|word| !plain(word).starts_with(char::is_uppercase)).collect();
    let strangers = strangers.into_iter();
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
