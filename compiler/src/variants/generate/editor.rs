//! The index of an NPC [for rust-analyzer](crate::syntax::editor). In a formula a parameter is a
//! variable, and elsewhere a field, so each use names both:
//!
//! ```text
//! fn __index(sight: f32) {
//!     let _ = (sight * 2.0,);
//!     let _ = any::<GuardParams>().sight;
//! }
//! ```

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::mapping::mappings;
use super::slots::slot_enum;
use super::unit::{Unit, companion};
use crate::syntax::editor::{any, contained, declarer_key, field_completion, has_marker, renamed_with};
use crate::syntax::lists::List;
use crate::syntax::tokens::{Append, generated};
use crate::variants::declaration::{Component, Recovery, Use};
use crate::variants::model::Npc;

pub fn index(npc: &Npc, written: &Recovery, walkon: &TokenStream) -> TokenStream {
    let unit = &Unit::new(npc, walkon);
    let (name, params) = (generated(unit.name), &unit.params_type);
    let formulas = written.formulas.mapped(&|formula| contained(quote!((#formula,)), walkon));
    let marked = written.uses.iter().find(|(kind, word)| *kind == Use::Setting && has_marker(word));
    let completion = field_completion(&quote!(#params), marked.map(|(_, word)| word), walkon);
    let variables = npc.params.mapped(&|param| {
        let (name, ty) = (&param.heading.ident, &param.ty);
        quote!(#name: #ty)
    });
    let (mappings, uses) = (mappings(unit), uses(unit, written));
    quote! {
        const _: () = {
            fn __completion() { #completion }
            impl #name {
                fn __index(#(#variables),*) -> ::core::result::Result<(), #walkon::SpawnError> {
                    #(let _ = #formulas;)*
                    { #uses }
                    ::core::result::Result::Ok(())
                }
            }
        };
        #mappings
    }
}

fn uses(unit: &Unit, written: &Recovery) -> TokenStream {
    let Unit { npc, walkon, params_type, .. } = unit;
    let (params, mut uses) = (any(&quote!(#params_type), walkon), made_names(unit));
    let given = any(&companion(npc, "Given").into_token_stream(), walkon);
    uses.add(quote!(use #walkon::__private::editor::OwnField as _;));
    for (kind, word) in &written.uses {
        match kind {
            Use::Setting | Use::Variable if npc.param_named(word).is_some() => {
                uses.add(quote!(let _ = (&#word, #params.#word);));
                if npc.param_named(word).is_some_and(|id| npc.params[id.0].is_given()) {
                    uses.add(quote!(let _ = #given.#word;));
                }
            }
            Use::Setting | Use::Variable => {}
            Use::Slot => uses.add(quote!(let _ = Self::#word;)),
            Use::Declaration => uses.add(quote!(#[allow(non_snake_case)] fn #word() {})),
            Use::Reference => uses.add(quote!(let _ = #word;)),
        }
    }
    for slot in &npc.slots {
        for component in slot.components() {
            uses.add(component_uses(component, walkon));
        }
    }
    uses
}

/// Mentions the types named after the NPC and the methods named after its slots, so that an editor renames them too.
fn made_names(unit: &Unit) -> TokenStream {
    let (mut types, mut methods) = (vec![unit.params_type.clone(), unit.variant_type.clone()], Vec::new());
    for slot in &unit.npc.slots {
        let name = &slot.heading.ident;
        let mut made = vec![format_ident!("{}_mut", name), format_ident!("replace_{}", name)];
        made.extend(slot.optional.then(|| format_ident!("remove_{}", name)));
        methods.append(&mut made.mapped(&|method| renamed_with(name, method)));
        types.extend(slot_enum(unit, slot));
    }
    types.extend(unit.npc.header.has_given.then(|| companion(unit.npc, "Given")));
    let types = types.mapped(&|ty| renamed_with(unit.name, ty));
    quote!(#(let _: #types;)* #(let _ = Self::#methods;)*)
}

fn component_uses(Component { ty, fields, .. }: &Component, walkon: &TokenStream) -> TokenStream {
    let mut uses = quote!(let _: #ty;);
    for field in fields {
        let (word, key) = (&field.ident, declarer_key("field", &field.name.text));
        let field =
            any(&quote!(#walkon::__private::editor::Field<<#ty as #walkon::Machine>::Data, #key>), walkon);
        uses.add(quote!(let _ = #field.declarer().#word;));
    }
    uses
}
