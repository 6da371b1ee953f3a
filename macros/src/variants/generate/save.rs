//! `Serialize` and `Deserialize`. A load draws whatever its save lacks, as a spawn would.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::Generator;
use super::draw::Params;
use crate::syntax::saves::{self, pairs};
use crate::syntax::tokens::{generated, generated_at, plain};
use crate::variants::declaration::{Candidates, Filling};
use crate::variants::formula::Name;
use crate::variants::model::{ParamId, Slot};

impl Generator<'_> {
    pub(super) fn saves(&self) -> TokenStream {
        let name = generated(self.name);
        saves::implement(&saves::Saved {
            walkon: self.walkon,
            attributes: &self.npc.header.attributes,
            generics: &syn::Generics::default(),
            ty: &quote!(#name),
            plan: &|| self.save_plan(),
            write: &|| self.write_save(),
            load: &|| saves::Loader {
                missing: quote!([::core::primitive::bool; 0]),
                load: if self.npc.has_errors { quote!(::core::unreachable!()) } else { self.load_save() },
                load_over: None,
                complete: None,
            },
        })
    }

    fn save_plan(&self) -> TokenStream {
        let npc = self.npc;
        let spelled = |name: &Name| {
            let (text, former) = (&name.text, &name.former);
            quote!(&[#text, #(#former),*])
        };
        let name = plain(self.name);
        let variants = npc.variants.iter().map(|variant| spelled(&variant.name));
        let params = npc.params.iter().map(|param| spelled(&param.heading.name));
        let slots = npc.slots.iter().map(|slot| spelled(&slot.heading.name));
        let components = npc.slots.iter().enumerate().flat_map(|(owner, slot)| {
            slot.kinds.iter().map(move |(kind, _)| {
                let (former, kind) = (former_names(slot, kind), plain(kind));
                quote!(save::FieldPlan { owner: #owner, names: &[#kind, #(#former),*] })
            })
        });
        let [writes, reads] =
            ["Serialize", "Deserialize"].map(|name| npc.header.attributes.derived(name).is_some());
        let required = npc.slots.iter().flat_map(|slot| &slot.kinds).map(|(_, ty)| {
            quote_spanned!(generated_at(ty.span())=> save::require_saved::<#ty, #writes, #reads>();)
        });
        quote! {
            const _: () = { #(#required)* };
            const PLAN: &save::NpcPlan = &save::NpcPlan {
                name: #name,
                variants: &[#(#variants),*],
                params: &[#(save::FieldPlan { owner: 0, names: #params }),*],
                slots: &[#(#slots),*],
                components: &[#(#components),*],
            };
        }
    }

    fn write_save(&self) -> TokenStream {
        let params = self.npc.params.iter().map(|param| {
            let field = generated(&param.heading.ident);
            quote_spanned!(field.span()=> save::field(::core::option::Option::Some(&self.params.#field)))
        });
        let components = self.npc.slots.iter().flat_map(|slot| {
            slot.kinds.iter().map(move |(kind, ty)| {
                let field = generated(&slot.heading.ident);
                let component = self.extract(slot, kind, quote!(&self.#field));
                quote_spanned!(generated_at(ty.span())=> save::Probe::<#ty>::NEW.field(#component))
            })
        });
        let (params, components) =
            (pairs(&params.collect::<Vec<_>>()), pairs(&components.collect::<Vec<_>>()));
        quote! {
            let variant = self.variant as ::core::primitive::usize;
            let image = save::NpcImage { key: self.spawn_key, variant, is_started: self.is_started };
            save::write_npc(PLAN, &image, &#params, &#components, serializer)
        }
    }

    /// An `Option` of the component in `value`, a value of `slot`, if it is of this `kind`.
    pub(super) fn extract(&self, slot: &Slot, kind: &Ident, value: TokenStream) -> TokenStream {
        let pattern = self.holding(slot, kind, quote!(component));
        quote!(match #value { #pattern => ::core::option::Option::Some(component), _ => ::core::option::Option::None })
    }

    fn load_save(&self) -> TokenStream {
        let Self { npc, walkon, support, .. } = self;
        let params: Vec<_> = (0..npc.params.len()).map(|id| saved_param(ParamId(id))).collect();
        let kinds = npc.slots.iter().enumerate().flat_map(|(index, slot)| {
            slot.kinds.iter().map(move |(kind, ty)| (saved_component(index, kind), ty))
        });
        let (components, types): (Vec<_>, Vec<_>) = kinds.unzip();
        let places =
            |locals: &[Ident]| pairs(&locals.iter().map(|local| quote!(&mut #local)).collect::<Vec<_>>());
        let (param_places, component_places, slots) = (places(&params), places(&components), npc.slots.len());
        let events = quote!(<Self as #walkon::Machine>::Event);
        let component_places = saves::and_dropped_events(&component_places, &events);
        let build =
            self.build(Params::Saved, |index, slot| self.load_slot(index, slot), quote!(saved.is_started));
        quote! {
            #(let mut #params = ::core::option::Option::None;)*
            #(let mut #components = save::Probe::<#types>::NEW.place();)*
            let saved = save::read_npc::<_, #slots>(PLAN, #param_places, #component_places, deserializer, repairs)?;
            let draws = #support::Draws::<Self, _>::new(saved.source());
            let variant = saved.variant.map(|index| <Self as #walkon::Npc>::VARIANTS[index]);
            let complete = || -> ::core::result::Result<Self, #walkon::SpawnError> {
                #build
                ::core::result::Result::Ok(npc)
            };
            let mut npc = save::complete_npc::<_, WalkonDeserializer::Error>(complete)?;
            npc.is_started &= #support::are_all_started(&npc);
            ::core::result::Result::Ok((npc, []))
        }
    }

    fn load_slot(&self, index: usize, slot: &Slot) -> TokenStream {
        let walkon = self.walkon;
        let (drawn, seed) = (self.slot(slot), self.seed_slot(slot, quote!(&mut spawned)));
        let saved = slot.kinds.iter().map(|(kind, _)| {
            let (local, held) = (saved_component(index, kind), self.holding(slot, kind, quote!(component)));
            let spawned = self.extract(slot, kind, quote!(spawn().ok()?));
            quote!(if let ::core::option::Option::Some(component) = #local.complete(|| #spawned) { #held } else)
        });
        let empty =
            slot.optional.then(|| quote!(if saved.is_empty[#index] { ::core::option::Option::None } else));
        let ty = self.slot_type(slot);
        quote!({
            let spawn = || -> ::core::result::Result<#ty, #walkon::SpawnError> {
                let (mut spawned, key): (#ty, _) = (#drawn, draws.key());
                #seed
                ::core::result::Result::Ok(spawned)
            };
            #(#saved)* #empty { spawn()? }
        })
    }
}

/// Holds what the save says of a parameter.
pub fn saved_param(id: ParamId) -> Ident {
    format_ident!("saved_param_{}", id.0)
}

fn saved_component(slot: usize, kind: &Ident) -> Ident {
    format_ident!("saved_{slot}_{}", plain(kind))
}

fn former_names<'a>(slot: &'a Slot, kind: &Ident) -> Vec<&'a String> {
    let alternatives = slot.filling.all().flatten().flat_map(|Filling { candidates, .. }| match candidates {
        Candidates::One(_) => &[][..],
        Candidates::OneOf(choice) => &choice.alternatives,
    });
    alternatives.filter(|each| each.outcome.name == *kind).flat_map(|each| &each.name.former).collect()
}
