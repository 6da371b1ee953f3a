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
use crate::variants::model::{ParamId, Slot, VariantId};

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
        let (npc, save) = (self.npc, saves::support(self.walkon));
        let save = &save;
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
                quote!(#save::FieldPlan { owner: #owner, names: &[#kind, #(#former),*] })
            })
        });
        let unfilled = npc.slots.iter().enumerate().flat_map(|(index, slot)| {
            let variants = npc.variant_ids().filter(|&variant| slot.filling.get(variant).is_none());
            variants.map(move |VariantId(variant)| quote!((#variant, #index)))
        });
        let [writes, reads] =
            ["Serialize", "Deserialize"].map(|name| npc.header.attributes.derived(name).is_some());
        let required = npc.slots.iter().flat_map(|slot| &slot.kinds).map(|(_, ty)| {
            quote_spanned!(generated_at(ty.span())=> #save::require_saved::<#ty, #writes, #reads>();)
        });
        quote! {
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

    fn write_save(&self) -> TokenStream {
        let (save, support) = (&saves::support(self.walkon), &self.support);
        let params = self.npc.params.iter().map(|param| {
            let field = generated(&param.heading.ident);
            quote_spanned!(field.span()=> #save::field(::core::option::Option::Some(&self.params.#field)))
        });
        let components = self.npc.slots.iter().flat_map(|slot| {
            slot.kinds.iter().map(move |(kind, ty)| {
                let field = generated(&slot.heading.ident);
                let component = self.extract(slot, kind, quote!(&self.#field));
                quote_spanned!(generated_at(ty.span())=> #save::Probe::<#ty>::NEW.field(#component))
            })
        });
        let (params, components) =
            (pairs(&params.collect::<Vec<_>>()), pairs(&components.collect::<Vec<_>>()));
        quote! {
            let variant = self.variant as ::core::primitive::usize;
            let image = #save::NpcImage { key: self.spawn_key, is_edited: self.__lineage.is_edited, variant, is_started: self.is_started != #support::Started::No };
            #save::write_npc(Self::__PLAN, &image, &#params, &#components, serializer)
        }
    }

    /// An `Option` of the component in `value`, a value of `slot`, if it is of this `kind`.
    pub(super) fn extract(&self, slot: &Slot, kind: &Ident, value: TokenStream) -> TokenStream {
        let pattern = self.holding(slot, kind, quote!(component));
        quote!(match #value { #pattern => ::core::option::Option::Some(component), _ => ::core::option::Option::None })
    }

    fn load_save(&self) -> TokenStream {
        let Self { npc, walkon, support, .. } = self;
        let save = saves::support(walkon);
        let params: Vec<_> = (0..npc.params.len()).map(|id| saved_param(ParamId(id))).collect();
        let kinds = npc.slots.iter().enumerate().flat_map(|(index, slot)| {
            slot.kinds.iter().map(move |(kind, ty)| (saved_component(index, kind), ty))
        });
        let (components, types): (Vec<_>, Vec<_>) = kinds.unzip();
        let places =
            |locals: &[Ident]| pairs(&locals.iter().map(|local| quote!(&mut #local)).collect::<Vec<_>>());
        let (param_places, component_places, slots) = (places(&params), places(&components), npc.slots.len());
        let events = quote!(<Self as #walkon::Machine>::Event);
        let component_places = saves::and_dropped_events(walkon, &component_places, &events);
        let build = self.build(Params::Saved, |index, slot| self.load_slot(index, slot));
        quote! {
            #(let mut #params = ::core::option::Option::None;)*
            #(let mut #components = #save::Probe::<#types>::NEW.place();)*
            let saved = #save::read_npc::<_, #slots>(Self::__PLAN, #param_places, #component_places, deserializer, repairs)?;
            let draws = #support::Draws::<Self, _>::new(saved.source::<Self>());
            let variant = saved.variant.map(|index| <Self as #walkon::Npc>::VARIANTS[index]);
            let complete = || -> ::core::result::Result<Self, #walkon::SpawnError> {
                #build
                ::core::result::Result::Ok(npc)
            };
            let mut npc = #save::complete_npc::<_, __WalkonDeserializer::Error>(complete)?;
            npc.__lineage.is_edited = saved.is_edited;
            #support::resume(&mut npc, saved.is_started);
            ::core::result::Result::Ok((npc, []))
        }
    }

    /// The saved component, with what it lacks taken from a spawned one of its kind, or else a drawn slot.
    fn load_slot(&self, index: usize, slot: &Slot) -> TokenStream {
        let (walkon, save) = (self.walkon, saves::support(self.walkon));
        let saved = slot.kinds.iter().map(|(kind, ty)| {
            let (local, held) = (saved_component(index, kind), self.holding(slot, kind, quote!(component?)));
            let (built, seed) = (self.component_of_kind(slot, kind), self.seed_component(slot, ty));
            let spawn = quote! {
                || -> ::core::result::Result<#ty, #walkon::SpawnError> {
                    let (mut spawned, key) = (#built, draws.key());
                    let component = &mut spawned;
                    #seed;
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
            (self.slot_type(slot), self.slot(slot), self.seed_slot(slot, quote!(&mut spawned)));
        quote! {
            #(#saved)* #empty {
                let (mut spawned, key): (#ty, _) = (#drawn, draws.key());
                #seed
                spawned
            }
        }
    }

    /// A component of `kind` as the NPC's variant writes it, or else as the slot first mentions it.
    /// Today's odds may not give this NPC that kind, and yet it has one.
    fn component_of_kind(&self, slot: &Slot, kind: &Ident) -> TokenStream {
        let variants: Vec<_> = self.npc.variant_ids().collect();
        self.by_variant(&slot.filling, &variants, |filling| {
            let mut mentions = filling.iter().flat_map(Filling::components).chain(slot.components());
            mentions.find(|each| each.name == *kind).map(|each| self.bare_component(each)).unwrap_or_default()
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
