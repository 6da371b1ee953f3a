//! `given { .. }`: its struct, and the variables through which formulas read it.
//!
//! ```text
//! pub struct GuardGiven { pub post: Pos, pub level: u8 }
//! let level: u8 = match draws.given().map(|given| given.level.clone()) { Some(value) => value, _ => Self::__default_level() };
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::draw::{Params, saved_param};
use super::formula::formula;
use super::types::docs_or;
use super::unit::{Unit, companion};
use crate::syntax::attributes::is_structural;
use crate::syntax::lists::List;
use crate::syntax::tokens::{Append, declared, generated, generated_at};
use crate::variants::formula::Value;
use crate::variants::model::{Param, ParamId};

fn given_params<'a>(unit: &Unit<'a>) -> Vec<&'a Param> {
    let mut params = unit.npc.params.mapped(&|param| param);
    params.retain(|param| param.is_given());
    params
}

pub fn given_struct(unit: &Unit) -> TokenStream {
    let Unit { npc, support, .. } = unit;
    if !npc.header.has_given {
        return TokenStream::new();
    }
    let (name, given, params) = (generated(unit.name), companion(npc, "Given"), given_params(unit));
    let (visibility, allows) = (&npc.header.visibility, npc.header.attributes.allows());
    let derives = npc.header.attributes.derive(|name| is_structural(name) && name != "Clone");
    let docs = format!("What the game knows when it spawns a [`{}`].", unit.name);
    let declarations = params.mapped(&|param| {
        let (docs, field, ty) = (docs_or(&param.heading, "value"), declared(&param.heading.ident), &param.ty);
        quote!(#docs pub #field: #ty)
    });
    let fields = params.mapped(&|param| generated(&param.heading.ident));
    let (names, types) =
        (params.mapped(&|param| &param.heading.name.text), params.mapped(&|param| &param.ty));
    let copies = params.mapped(&|param| copy(param, quote!(self)));
    let is_copy = npc.header.attributes.derived("Copy").is_some();
    let copy = if is_copy { quote!(*self) } else { quote!(Self { #(#fields: #copies,)* }) };

    // Each default is an associated function of the NPC, so that `Self` means the NPC, as in any other formula.
    let (mut makers, mut defaults) = (Vec::new(), Vec::new());
    for param in &params {
        if let Value::Given(Some(default)) = &param.value.base {
            let (maker, ty) = (default_maker(param), &param.ty);
            let value = if npc.has_errors { quote!(::core::unreachable!()) } else { formula(unit, default) };
            makers.push(quote!(#allows fn #maker() -> #ty { #value }));
            defaults.push(quote!(#name::#maker()));
        }
    }
    let default = (defaults.len() == params.len()).then(|| {
        quote! {
            #[automatically_derived]
            impl ::core::default::Default for #given {
                fn default() -> Self { Self { #(#fields: #defaults,)* } }
            }
        }
    });
    quote! {
        #[doc = #docs]
        #derives
        #visibility struct #given { #(#declarations,)* }

        #[automatically_derived]
        impl ::core::clone::Clone for #given {
            fn clone(&self) -> Self { #copy }
        }

        #[automatically_derived]
        impl #support::GivenValues for #given {
            fn show(&self, __show: &mut #support::Show<'_>) {
                #(__show(#names, #support::Typed::<#types>(::core::marker::PhantomData).shown(&self.#fields));)*
            }

            fn differs(&self, __other: &Self) -> ::core::primitive::bool {
                false #(|| #support::Typed::<#types>(::core::marker::PhantomData).differ(&self.#fields, &__other.#fields))*
            }
        }

        impl #name { #(#makers)* }
        #default
    }
}

fn default_maker(param: &Param) -> Ident {
    format_ident!("__default_{}", param.heading.name.text)
}

/// `Npc::Given` and `Npc::__given`.
pub fn given_items(unit: &Unit) -> TokenStream {
    if !unit.npc.header.has_given {
        return quote!(
            type Given = ();
            fn __given(&self) {}
        );
    }
    let given = companion(unit.npc, "Given");
    let fields = given_params(unit).mapped(&|param| {
        let (field, value) = (generated(&param.heading.ident), copy(param, quote!(self.params)));
        quote!(#field: #value)
    });
    quote! {
        type Given = #given;

        fn __given(&self) -> #given {
            #given { #(#fields,)* }
        }
    }
}

/// A clone of the field in `owner`. Every use has the same span, so a type without `Clone` gives one error.
fn copy(param: &Param, owner: TokenStream) -> TokenStream {
    let (field, ty) = (generated(&param.heading.ident), &param.ty);
    quote_spanned!(generated_at(ty.span())=> <#ty as ::core::clone::Clone>::clone(&#owner.#field))
}

/// The given values that the variants' weights read. Only these must be known to work out a cast's variants.
pub fn read_by_weights(unit: &Unit) -> Vec<ParamId> {
    let mut read = Vec::new();
    if let Some(choice) = &unit.npc.variant_choice {
        for variant in &choice.alternatives {
            read.append(&mut unit.npc.params_among(&variant.weight.variables()));
            read.append(&mut unit.npc.params_among(&variant.weight.callees()));
        }
    }
    read
}

/// Generates a `let` for each given value for which `is_wanted` is true.
pub fn bind_given(unit: &Unit, from: Params, is_wanted: &dyn Fn(ParamId) -> bool) -> TokenStream {
    let mut code = TokenStream::new();
    for (index, param) in unit.npc.params.iter().enumerate() {
        let (Value::Given(default), true) = (&param.value.base, is_wanted(ParamId(index))) else { continue };
        let (name, text, ty) = (&param.heading.ident, &param.heading.name.text, &param.ty);
        let known = match from {
            Params::Live => {
                let own = copy(param, quote!(self.params));
                code.add(quote!(let #name: #ty = #own;));
                continue;
            }
            Params::Drawn => {
                let value = copy(param, quote!(__given));
                quote!(draws.given().map(|__given| #value))
            }
            Params::Saved => {
                let (saved, field) = (saved_param(ParamId(index)), generated(name));
                quote!(#saved.get::<Self>(|__given| __given.#field))
            }
        };
        let maker = default_maker(param);
        let otherwise = match default {
            Some(_) => quote!(Self::#maker()),
            None => quote!(draws.not_given::<#ty>(#text)?),
        };
        code.add(quote! {
            let #name: #ty = match #known { ::core::option::Option::Some(value) => value, _ => #otherwise };
        });
    }
    code
}
