//! `Serialize` and `Deserialize`. A load draws whatever its save lacks, as a spawn would.
//!
//! ```text
//! let mut saved_param_0 = None;
//! let saved = read_npc::<_, 1>(Self::__PLAN, &mut saved_param_0, .., deserializer, repairs)?;
//! let sight: f32 = match saved_param_0.take() { Some(value) => value, _ => draws.uniform(..)? };
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::draw::{Params, bare_component, build, by_variant, draw_params, draw_slot};
use super::given::bind_given;
use super::lists::bind_seat;
use super::save_params::{self, Reading};
use super::slots::{extract, holding, seed_component, seed_slot, slot_type};
use super::unit::Unit;
use crate::syntax::emit::{none, some};
use crate::syntax::lists::List;
use crate::syntax::saves::{self, pairs};
use crate::syntax::tokens::{generated, generated_at, plain};
use crate::variants::declaration::{Candidates, Filling};
use crate::variants::formula::Name;
use crate::variants::model::{Slot, VariantId};

pub fn saves(unit: &Unit) -> TokenStream {
    let name = generated(unit.name);
    saves::implement(&saves::Saved {
        walkon: unit.walkon,
        attributes: &unit.npc.header.attributes,
        generics: &syn::Generics::default(),
        ty: &quote!(#name),
        plan: &|| save_plan(unit),
        write: &|| write_save(unit),
        load: &|| saves::Loader {
            missing: quote!([::core::primitive::bool; 0]),
            load: if unit.npc.has_errors { quote!(::core::unreachable!()) } else { load_save(unit) },
            load_over: None,
            load_beside: None,
            complete: None,
        },
    })
}

fn save_plan(unit: &Unit) -> TokenStream {
    let (npc, save) = (unit.npc, saves::support(unit.walkon));
    let spelled = |name: &Name| {
        let (text, former) = (&name.text, &name.former);
        quote!(&[#text, #(#former),*])
    };
    let name = plain(unit.name);
    let variants = npc.variants.mapped(&|variant| spelled(&variant.name));
    let params = npc.params.mapped(&|param| spelled(&param.heading.name));
    let slots = npc.slots.mapped(&|slot| spelled(&slot.heading.name));
    let attributes = &npc.header.attributes;
    let (writes, reads) =
        (attributes.derived("Serialize").is_some(), attributes.derived("Deserialize").is_some());
    let (mut components, mut required, mut unfilled) = (Vec::new(), Vec::new(), Vec::new());
    for (owner, slot) in npc.slots.iter().enumerate() {
        for (kind, ty) in &slot.kinds {
            let (former, kind) = (former_names(slot, kind), plain(kind));
            components.push(quote!(#save::FieldPlan { owner: #owner, names: &[#kind, #(#former),*] }));
            required.push(
                quote_spanned!(generated_at(ty.span())=> #save::require_saved::<#ty, #writes, #reads>();),
            );
        }
        for variant in 0..npc.variants.len() {
            if slot.filling.get(VariantId(variant)).is_none() {
                unfilled.push(quote!((#variant, #owner)));
            }
        }
    }
    let load_params = save_params::loader(unit);
    quote! {
        #load_params

        const __PLAN: &'static #save::NpcPlan = &#save::NpcPlan {
            name: { #(#required)* #name },
            variants: &[#(#variants),*],
            params: &[#(#save::FieldPlan { owner: 0, names: #params }),*],
            slots: &[#(#slots),*],
            components: &[#(#components),*],
            unfilled: &[#(#unfilled),*],
        };
    }
}

fn write_save(unit: &Unit) -> TokenStream {
    let (save, support) = (&saves::support(unit.walkon), &unit.support);
    let walkon = unit.walkon;
    let mut components = Vec::new();
    for slot in &unit.npc.slots {
        let field = generated(&slot.heading.ident);
        for (kind, ty) in &slot.kinds {
            let component = extract(unit, slot, kind, quote!(&self.#field));
            components
                .push(quote_spanned!(generated_at(ty.span())=> #save::Probe::<#ty>::NEW.field(#component)));
        }
    }
    let (params, components) = (save_params::values(unit, quote!(self.params)), pairs(&components));
    quote! {
        let variant = self.variant as ::core::primitive::usize;
        let image = #save::NpcImage {
            key: self.spawn_key,
            is_edited: self.__lineage.is_edited,
            variant,
            is_started: self.is_started != #support::Started::No,
            has_ended: self.is_started == #support::Started::Ended,
            seat: #walkon::Npc::__seat(self),
        };
        #save::write_npc(Self::__PLAN, &image, &#params, &#components, serializer)
    }
}

fn load_save(unit: &Unit) -> TokenStream {
    let Unit { npc, walkon, support, .. } = unit;
    let save = saves::support(walkon);
    let Reading { locals, places: param_places, reports } = save_params::reading(unit);
    let (mut components, mut declarations) = (Vec::new(), Vec::new());
    for (index, slot) in npc.slots.iter().enumerate() {
        for (kind, ty) in &slot.kinds {
            let (local, maker) = (saved_component(index, kind), stand_in(unit, slot, kind));
            let lent = if maker.is_some() { some(quote!(&stand_in)) } else { none() };
            let maker = maker.map(|maker| quote!(let stand_in = #maker;));
            declarations.push(quote!(#maker let mut #local = #save::Probe::<#ty>::NEW.place(#lent);));
            components.push(local);
        }
    }
    let places = |locals: &[Ident]| pairs(&locals.mapped(&|local| quote!(&mut #local)));
    let (component_places, slots) = (places(&components), npc.slots.len());
    let events = quote!(<Self as #walkon::Machine>::Event);
    let component_places = saves::and_dropped_events(walkon, &component_places, &events);
    let build = build(unit, Params::Saved, &|index, slot| load_slot(unit, index, slot));
    quote! {
        #locals #(#declarations)*
        let saved = #save::read_npc::<_, #slots>(Self::__PLAN, #param_places, #component_places, deserializer, repairs)?;
        let draws = #support::Draws::<Self, _>::new(saved.source::<Self>());
        let variant = saved.variant.map(|index| <Self as #walkon::Npc>::VARIANTS[index]);
        let complete = || -> ::core::result::Result<Self, #walkon::SpawnError> {
            #build
            ::core::result::Result::Ok(npc)
        };
        let mut npc = #save::complete_npc::<_, __WalkonDeserializer::Error>(complete)?;
        npc.__lineage.is_edited = saved.is_edited;
        #reports
        #support::resume(&mut npc, saved.is_started, saved.has_ended);
        ::core::result::Result::Ok((npc, []))
    }
}

/// Generates the expression that loads a slot. Data that the saved component lacks comes from a newly spawned one of
/// the same kind. If the save has nothing usable for the slot, it is drawn as in a spawn.
fn load_slot(unit: &Unit, index: usize, slot: &Slot) -> TokenStream {
    let (walkon, save) = (unit.walkon, saves::support(unit.walkon));
    let saved = slot.kinds.mapped(&|(kind, ty)| {
        let (local, held) = (saved_component(index, kind), holding(unit, slot, kind, quote!(component?)));
        let (built, seed) = (component_of_kind(unit, slot, kind), seed_component(unit, slot, ty));
        let built = match slot.spawned_components().iter().any(|each| each.name == *kind) {
            true => some(built),
            // This kind is only listed after `later`, so use its default. A chart with parameters has none.
            false => {
                let tune = super::parts::tune(unit, slot, kind, ty, quote!(&mut made), quote!(New));
                quote!(#save::Placeholder::<#ty>::NEW.make_if(true).map(|mut made| { #tune made }))
            }
        };
        let spawn = quote! {
            || -> ::core::result::Result<::core::option::Option<#ty>, #walkon::SpawnError> {
                let (mut spawned, key) = (#built, draws.key());
                if let ::core::option::Option::Some(component) = &mut spawned { #seed; }
                ::core::result::Result::Ok(spawned)
            }
        };
        quote! {
            if let (::core::option::Option::Some(component), false) = (#save::Complete::complete(#local, #spawn), saved.is_gone[#index]) {
                #held
            } else
        }
    });
    let empty =
        slot.optional.then(|| quote!(if saved.is_empty[#index] { ::core::option::Option::None } else));
    let (ty, drawn, seed) =
        (slot_type(unit, slot), draw_slot(unit, slot), seed_slot(unit, slot, quote!(&mut spawned)));
    quote! {
        #(#saved)* #empty {
            let (mut spawned, key): (#ty, _) = (#drawn, draws.key());
            #seed
            spawned
        }
    }
}

/// A component of `kind` as the NPC's variant writes it, or else as the slot first mentions it. A saved NPC may hold a
/// kind that the current odds would not give it.
fn component_of_kind(unit: &Unit, slot: &Slot, kind: &Ident) -> TokenStream {
    by_variant(unit, &slot.filling, &unit.npc.variant_ids(), &|filling| {
        let mut mentions = filling.as_ref().map_or(Vec::new(), Filling::components);
        mentions.append(&mut slot.spawned_components());
        mentions
            .iter()
            .find(|each| each.name == *kind)
            .map(|each| bare_component(unit, each))
            .unwrap_or_default()
    })
}

/// Generates a closure that builds the component with the arguments of a sample NPC. A chart with parameters has no
/// default, so a load starts from this value. Returns `None` if the component takes no arguments.
fn stand_in(unit: &Unit, slot: &Slot, kind: &Ident) -> Option<TokenStream> {
    if !slot.spawned_components().iter().any(|each| each.name == *kind && each.has_arguments()) {
        return None;
    }
    let (save, support) = (saves::support(unit.walkon), &unit.support);
    let (params, component) = (draw_params(unit, Params::Drawn), component_of_kind(unit, slot, kind));
    let names = unit.npc.params.mapped(&|param| &param.heading.ident);
    let (given, seat) = (bind_given(unit, Params::Saved, &|_| true), bind_seat(unit, quote!(draws.seat())));
    Some(quote! {
        || #save::stand_in::<Self, _>(|source, variant| {
            let draws = #support::Draws::<Self, _>::new(source);
            #given #seat #params
            let _ = (#(&#names,)*);
            ::core::result::Result::Ok(#component)
        })
    })
}

fn saved_component(slot: usize, kind: &Ident) -> Ident {
    format_ident!("saved_{slot}_{}", plain(kind))
}

pub fn former_names(slot: &Slot, kind: &Ident) -> Vec<String> {
    let mut names = Vec::new();
    for filling in slot.fillings() {
        let Candidates::OneOf(choice) = &filling.candidates else { continue };
        for alternative in &choice.alternatives {
            if alternative.outcome.name == *kind {
                names.extend_from_slice(&alternative.name.former);
            }
        }
    }
    names
}
