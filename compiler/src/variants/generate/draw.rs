//! The body of `Npc::__draw`: the variant, then the parameters, then the components.
//!
//! Each parameter is a local variable under the user's own name, which is how formulas see it.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::Generator;
use super::save::saved_param;
use crate::syntax::tokens::{generated, generated_at};
use crate::variants::declaration::{Candidates, Component, Filling};
use crate::variants::model::{ParamId, Plan, Slot, Stage, VariantId, Varied};

/// Where the parameters come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Params {
    Drawn,
    /// From a save, and drawn only where it has none.
    Saved,
}

impl Generator<'_> {
    pub(super) fn draw_body(&self) -> TokenStream {
        let support = &self.support;
        let build = self.build(Params::Drawn, |_, slot| self.slot(slot));
        quote! {
            let draws = #support::Draws::<Self, _>::new(source);
            #build
            #support::Components::seed_streams(&mut npc, draws.key());
            ::core::result::Result::Ok(npc)
        }
    }

    /// Makes the local `npc` from `draws` and an optional `variant`.
    pub(super) fn build(&self, from: Params, fill: impl Fn(usize, &Slot) -> TokenStream) -> TokenStream {
        let Self { params_type, support, .. } = self;
        let drawn_variant = match &self.npc.variant_choice {
            Some(choice) => self.choice(choice, |index, ()| self.variant_path(VariantId(index))),
            None => self.variant_path(VariantId(0)),
        };
        let draw_params = self.params(from);
        let params = self.npc.params.iter().map(|param| {
            let (field, variable) = (generated(&param.heading.ident), &param.heading.ident);
            quote!(#field: #variable)
        });
        let slots = self.npc.slots.iter().enumerate().map(|(index, slot)| {
            let (field, value) = (generated(&slot.heading.ident), fill(index, slot));
            quote!(#field: #value)
        });
        quote! {
            let variant = match variant {
                ::core::option::Option::Some(given) => given,
                ::core::option::Option::None => #drawn_variant,
            };
            #draw_params
            // The slots come first, because they read the parameters.
            let mut npc = Self {
                #(#slots,)*
                params: #params_type { #(#params,)* },
                variant,
                __lineage: draws.lineage(draws.key()),
                spawn_key: draws.key(),
                is_started: #support::Started::No,
            };
        }
    }

    pub(super) fn params(&self, from: Params) -> TokenStream {
        if let [only] = &self.npc.plans[..] {
            return self.plan(only, from);
        }
        let all = self.tuple((0..self.npc.params.len()).map(ParamId));
        let arms = self.npc.plans.iter().map(|plan| {
            let variants = plan.variants.iter().map(|&variant| self.variant_path(variant));
            let body = self.plan(plan, from);
            quote!(#(#variants)|* => { #body #all })
        });
        quote!(let #all = match variant { #(#arms)* };)
    }

    fn plan(&self, plan: &Plan, from: Params) -> TokenStream {
        plan.stages.iter().map(|stage| self.stage(stage, &plan.variants, from)).collect()
    }

    fn stage(&self, stage: &Stage, variants: &[VariantId], from: Params) -> TokenStream {
        let draws = stage.params.iter().map(|id| {
            let param = &self.npc.params[id.0];
            let (name, ty) = (&param.heading.ident, &param.ty);
            let value = self.by_variant(&param.value, variants, |value| self.value(value, Some(ty)));
            let saved = saved_param(*id);
            match from {
                Params::Drawn => quote!(let #name: #ty = #value;),
                Params::Saved => quote! {
                    let #name: #ty = match #saved.take() { ::core::option::Option::Some(value) => value, _ => #value };
                },
            }
        });
        if stage.rules.is_empty() {
            return draws.collect();
        }
        let saved: Vec<_> = stage.params.iter().map(|&id| saved_param(id)).collect();
        let checks = stage.rules.iter().map(|id| {
            let requirement = &self.npc.requirements[id.0].requirement;
            let (condition, text) = (self.formula(&requirement.condition), &requirement.text);
            let rejects = quote!(draws.rejects(#condition, #text)?);
            if from == Params::Drawn {
                return quote!(if #rejects { continue; });
            }
            // What was saved stands, so a rule counts only if it reads something that was not.
            let variables = requirement.condition.variables();
            let read: Vec<_> = variables.iter().filter_map(|name| self.npc.param_named(name)).collect();
            let read = (0..saved.len()).filter(|&index| read.contains(&stage.params[index]));
            let names = stage.params.iter().map(|id| &self.npc.params[id.0].heading.ident);
            let indices = 0..saved.len();
            quote! {
                if [#(was_saved[#read]),*].contains(&false) && #rejects {
                    #(#saved = was_saved[#indices].then_some(#names);)*
                    continue;
                }
            }
        });
        let (drawn, count) = (self.tuple(stage.params.iter().copied()), saved.len());
        let prelude = (from == Params::Saved)
            .then(|| quote!(let was_saved: [::core::primitive::bool; #count] = [#(#saved.is_some()),*];));
        quote! {
            #prelude
            let #drawn = loop { draws.begin(); #(#draws)* #(#checks)* break #drawn; };
            draws.accept();
        }
    }

    fn tuple(&self, params: impl Iterator<Item = ParamId>) -> TokenStream {
        let names = params.map(|id| &self.npc.params[id.0].heading.ident);
        quote!((#(#names,)*))
    }

    /// The expression for whichever of `variants` is being spawned.
    pub(super) fn by_variant<T>(
        &self,
        varied: &Varied<T>,
        variants: &[VariantId],
        expression: impl Fn(&T) -> TokenStream,
    ) -> TokenStream {
        let mut cases: Vec<_> =
            varied.overrides.iter().filter(|(variant, _)| variants.contains(variant)).collect();
        // A base that none of them uses is left out: its parameters may not be drawn yet.
        let last = if cases.len() == variants.len() { cases.pop().map(|(_, value)| value) } else { None };
        let otherwise = expression(last.unwrap_or(&varied.base));
        if cases.is_empty() {
            return otherwise;
        }
        let arms = cases.into_iter().map(|(variant, value)| {
            let (variant, value) = (self.variant_path(*variant), expression(value));
            quote!(#variant => #value,)
        });
        quote!(match variant { #(#arms)* _ => #otherwise })
    }

    pub(super) fn slot(&self, slot: &Slot) -> TokenStream {
        let variants: Vec<_> = self.npc.variant_ids().collect();
        self.by_variant(&slot.filling, &variants, |filling| match filling {
            Some(filling) => self.filling(slot, filling),
            None => quote!(::core::option::Option::None),
        })
    }

    fn filling(&self, slot: &Slot, filling: &Filling) -> TokenStream {
        let occupant = match &filling.candidates {
            Candidates::One(component) => self.component(slot, component),
            Candidates::OneOf(choice) => self.choice(choice, |_, component| self.component(slot, component)),
        };
        let present = quote!(::core::option::Option::Some(#occupant));
        match filling.condition.as_ref().map(|condition| self.formula(condition)) {
            Some(condition) => quote!({
                let is_present: ::core::primitive::bool = #condition;
                if is_present { #present } else { ::core::option::Option::None }
            }),
            None if slot.optional => present,
            None => occupant,
        }
    }

    fn component(&self, slot: &Slot, component: &Component) -> TokenStream {
        let (kind, built) = (generated(&component.name), self.bare_component(component));
        match self.slot_enum(slot) {
            Some(alternatives) => quote!(#alternatives::#kind(#built)),
            None => built,
        }
    }

    /// A new component with its data set.
    pub(super) fn bare_component(&self, component: &Component) -> TokenStream {
        let (walkon, ty) = (self.walkon, &component.ty);
        let span = generated_at(ty.span());
        let fields = component.fields.iter().map(|field| {
            let (name, value) = (&field.ident, self.value(&field.value, None));
            quote_spanned!(span=> <#ty as #walkon::Machine>::data_mut(&mut component).#name = #value;)
        });
        quote_spanned!(span=> {
            let mut component = <#ty as ::core::default::Default>::default();
            #(#fields)*
            component
        })
    }
}
