//! Saves and loads an NPC's parameters. Their struct gets its own `Serialize` and `Deserialize`, since it may be a
//! `given` value of another NPC.
//!
//! ```text
//! let mut saved_param_0 = Listed::<&str>::NEW.place();
//! read_params(Guard::__PLAN, &mut saved_param_0, deserializer, repairs)?;
//! let name: &str = draws.element::<&str>(.., &(NAMES)[..], |list| saved_param_0.find(list))?;
//! ```

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::draw::{Params, borrow_saved, draw_params, params_value, saved_param};
use super::given::bind_given;
use super::lists::bind_seat;
use super::unit::Unit;
use crate::syntax::lists::List;
use crate::syntax::saves::{self, pairs};
use crate::syntax::tokens::{Append, generated, generated_at};
use crate::variants::model::ParamId;

/// The generated code that surrounds the call that deserializes the parameters.
pub struct Reading {
    /// Declares a local variable for each parameter's saved value.
    pub locals: TokenStream,
    /// References to those locals, as nested pairs, for the deserializer to fill.
    pub places: TokenStream,
    /// Records in `repairs` each saved element that is no longer in its list.
    pub reports: TokenStream,
}

pub fn reading(unit: &Unit) -> Reading {
    let save = saves::support(unit.walkon);
    let (mut locals, mut places, mut reports) = (TokenStream::new(), Vec::new(), TokenStream::new());
    for (index, param) in unit.npc.params.iter().enumerate() {
        let (local, ty, name) = (saved_param(ParamId(index)), &param.ty, &param.heading.name.text);
        if param.is_given() {
            locals.add(quote!(let #local: #save::SavedGiven<#ty> = ::core::default::Default::default();));
            places.push(quote!(#local.place()));
            continue;
        }
        if param.is_listed() {
            let place = quote_spanned!(generated_at(ty.span())=> #save::Listed::<#ty>::NEW.place());
            locals.add(quote!(let mut #local = #place;));
            reports.add(quote!(#local.report(Self::__PLAN.name, #name, repairs);));
        } else {
            locals.add(quote!(let mut #local = ::core::option::Option::None;));
        }
        places.push(quote!(&mut #local));
    }
    Reading { locals, places: pairs(&places), reports }
}

/// The fields of the struct `params`, as nested pairs for the serializer.
pub fn values(unit: &Unit, params: TokenStream) -> TokenStream {
    let save = saves::support(unit.walkon);
    pairs(&unit.npc.params.mapped(&|param| {
        let field = generated(&param.heading.ident);
        quote_spanned!(field.span()=> #save::field(::core::option::Option::Some(&#params.#field)))
    }))
}

pub fn saves(unit: &Unit) -> TokenStream {
    let (name, save, params_type) = (generated(unit.name), saves::support(unit.walkon), &unit.params_type);
    let attributes = &unit.npc.header.attributes;
    saves::implement(&saves::Saved {
        walkon: unit.walkon,
        attributes,
        generics: &syn::Generics::default(),
        ty: &quote!(#params_type),
        plan: &TokenStream::new,
        write: &|| {
            let values = values(unit, quote!(self));
            quote!(#save::write_params(#name::__PLAN, &#values, serializer))
        },
        load: &|| saves::Loader {
            missing: quote!([::core::primitive::bool; 0]),
            load: quote!(::core::result::Result::Ok((#name::__load_params(deserializer, repairs)?, []))),
            load_over: None,
            load_beside: None,
            complete: None,
        },
    })
}

/// Generates `__load_params`. It goes in the NPC's own `impl`, so that `Self` in a formula means the NPC.
pub fn loader(unit: &Unit) -> Option<TokenStream> {
    let (save, params_type) = (saves::support(unit.walkon), &unit.params_type);
    let attributes = &unit.npc.header.attributes;
    attributes.derived("Deserialize")?;
    let (allows, body) =
        (attributes.allows(), if unit.npc.has_errors { quote!(::core::unreachable!()) } else { load(unit) });
    Some(quote! {
        #allows
        fn __load_params<'__de, __WalkonDeserializer: #save::Deserializer<'__de>>(
            deserializer: __WalkonDeserializer,
            repairs: &mut #save::Repairs,
        ) -> ::core::result::Result<#params_type, __WalkonDeserializer::Error> { #body }
    })
}

fn load(unit: &Unit) -> TokenStream {
    let Unit { npc, walkon, support, params_type, .. } = unit;
    let (save, Reading { locals, places, reports }) = (saves::support(walkon), reading(unit));
    let (given, seat) = (bind_given(unit, Params::Saved, &|_| true), bind_seat(unit, quote!(draws.seat())));
    let (draw_params, value) = (draw_params(unit, Params::Saved), params_value(unit));
    let attempt = quote! {
        #save::complete_npc::<_, __WalkonDeserializer::Error>(|| -> ::core::result::Result<#params_type, #walkon::SpawnError> {
            #given #seat #draw_params
            ::core::result::Result::Ok(#value)
        })?
    };
    let mut listed = Vec::new();
    for (index, param) in npc.params.iter().enumerate() {
        listed.extend(param.is_listed().then(|| saved_param(ParamId(index))));
    }
    let variants = quote!(<Self as #walkon::Npc>::VARIANTS);
    let complete = if listed.is_empty() || npc.variants.len() == 1 {
        quote!({ let variant = #variants[0]; #attempt })
    } else {
        // The struct does not store its variant, so use the first variant whose lists contain all the saved elements.
        let ids = npc.params.mapped_with_index(&|index, _| ParamId(index));
        let (note_saved, put_back) = borrow_saved(unit, &ids, &|name| {
            let field = generated(name);
            quote!(params.#field)
        });
        quote!({
            #note_saved
            let mut tried = 0;
            loop {
                let variant = #variants[tried % #variants.len()];
                let params = #attempt;
                if tried == #variants.len() || !(#(#listed.is_gone())||*) {
                    break params;
                }
                tried += 1;
                #put_back
            }
        })
    };
    quote! {
        #locals
        #save::read_params(Self::__PLAN, #places, deserializer, repairs)?;
        let draws = #support::Draws::<Self, _>::new(#save::params_source::<Self>());
        let params = #complete;
        #reports
        ::core::result::Result::Ok(params)
    }
}
