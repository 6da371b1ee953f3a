//! The body of `Npc::__draw`: the variant, then the parameters, then the components.
//!
//! Each parameter is a local variable under the user's own name, which is how formulas see it.
//!
//! ```text
//! let (sight,) = loop {
//!     draws.begin();
//!     let sight: f32 = draws.uniform::<f32>(..)?;
//!     if draws.rejects(sight > 9.0, "sight > 9.0")? { continue; }
//!     break (sight,);
//! };
//! let mut npc = Self { eyes: { .. }, params: GuardParams { sight }, variant, .. };
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::formula::{choice, formula, value};
use super::given::{bind_given, read_by_weights};
use super::lists::{bind_seat, element};
use super::parts::tune_written;
use super::slots::slot_enum;
use super::unit::Unit;
use crate::syntax::lists::List;
use crate::syntax::tokens::{generated, generated_at, join};
use crate::variants::declaration::{Candidates, Component, Filling};
use crate::variants::formula::Value;
use crate::variants::model::{ParamId, Plan, Slot, Stage, VariantId, Varied};

/// Where the parameters come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Params {
    Drawn,
    /// Drawn for a live NPC, which keeps its given values and its elements of lists.
    Live,
    /// Loaded from a save. Only the parameters that the save lacks are drawn.
    Saved,
}

pub fn draw_body(unit: &Unit) -> TokenStream {
    let support = &unit.support;
    let build = build(unit, Params::Drawn, &|_, slot| draw_slot(unit, slot));
    quote! {
        let draws = #support::Draws::<Self, _>::new(source);
        #build
        #support::Components::seed_streams(&mut npc, draws.key());
        ::core::result::Result::Ok(npc)
    }
}

/// Generates code that binds the local `npc`. It reads the locals `draws` and `variant`, an `Option`.
pub fn build(unit: &Unit, from: Params, fill: &dyn Fn(usize, &Slot) -> TokenStream) -> TokenStream {
    let support = &unit.support;
    let drawn_variant = match &unit.npc.variant_choice {
        Some(variants) => choice(unit, variants, &|index| unit.variant_path(VariantId(index))),
        None => unit.variant_path(VariantId(0)),
    };
    let draw_params = draw_params(unit, from);
    let early = read_by_weights(unit);
    let given_early = bind_given(unit, from, &|id| early.contains(&id));
    let given_late = bind_given(unit, from, &|id| !early.contains(&id));
    let seat =
        bind_seat(unit, if from == Params::Saved { quote!(saved.seat()) } else { quote!(draws.seat()) });
    let keep_seat = seat.as_ref().map(|_| quote!(__seat: seat,));
    let params = params_value(unit);
    let slots = unit.npc.slots.mapped_with_index(&|index, slot| {
        let (field, value) = (generated(&slot.heading.ident), fill(index, slot));
        quote!(#field: #value)
    });
    quote! {
        #given_early
        let variant = match variant {
            ::core::option::Option::Some(given) => given,
            ::core::option::Option::None => #drawn_variant,
        };
        #given_late #seat #draw_params
        // The slots come first, because they read the parameters.
        let mut npc = Self {
            #(#slots,)*
            params: #params,
            variant,
            #keep_seat
            __lineage: draws.lineage(draws.key()),
            spawn_key: draws.key(),
            is_started: #support::Started::No,
        };
    }
}

/// An expression that builds the parameters' struct from the local variables of the same names.
pub fn params_value(unit: &Unit) -> TokenStream {
    let fields = unit.npc.params.mapped(&|param| {
        let (field, variable) = (generated(&param.heading.ident), &param.heading.ident);
        quote!(#field: #variable)
    });
    let params_type = &unit.params_type;
    quote!(#params_type { #(#fields,)* })
}

pub fn draw_params(unit: &Unit, from: Params) -> TokenStream {
    if let [only] = &unit.npc.plans[..] {
        return draw_plan(unit, only, from);
    }
    let names = unit.npc.params.mapped(&|param| &param.heading.ident);
    let all = quote!((#(#names,)*));
    let arms = unit.npc.plans.mapped(&|plan| {
        let variants = plan.variants.mapped(&|&variant| unit.variant_path(variant));
        let body = draw_plan(unit, plan, from);
        quote!(#(#variants)|* => { #body #all })
    });
    quote!(let #all = match variant { #(#arms)* };)
}

fn draw_plan(unit: &Unit, plan: &Plan, from: Params) -> TokenStream {
    join(&plan.stages.mapped(&|stage| draw_stage(unit, stage, &plan.variants, from)))
}

fn draw_stage(unit: &Unit, stage: &Stage, variants: &[VariantId], from: Params) -> TokenStream {
    let draws = stage.params.mapped(&|id| {
        let param = &unit.npc.params[id.0];
        let (name, ty) = (&param.heading.ident, &param.ty);
        let (saved, some) = (saved_param(*id), quote!(::core::option::Option::Some));
        let value = by_variant(unit, &param.value, variants, &|written| {
            if let Value::List(elements) = written {
                return element(unit, *id, elements, from);
            }
            let value = value(unit, written, Some(ty));
            if from == Params::Saved && param.is_listed() {
                return quote!(match #saved.standing() { #some(value) => value, _ => #saved.agree(#value) });
            }
            value
        });
        if from == Params::Saved && !param.is_listed() {
            return quote!(let #name: #ty = match #saved.take() { #some(value) => value, _ => #value };);
        }
        quote!(let #name: #ty = #value;)
    });
    if stage.rules.is_empty() {
        return join(&draws);
    }
    let names = stage.params.mapped(&|id| &unit.npc.params[id.0].heading.ident);
    let (note_saved, put_back) = borrow_saved(unit, &stage.params, &|name| quote!(#name));
    let checks = stage.rules.mapped(&|id| {
        let requirement = &unit.npc.requirements[id.0].requirement;
        let (condition, text) = (formula(unit, &requirement.condition), &requirement.text);
        let rejects = quote!(draws.rejects(#condition, #text)?);
        if from != Params::Saved {
            return quote!(if #rejects { continue; });
        }
        // Saved values are kept, so a `require` applies only if it reads a parameter that was not saved.
        let mentioned = unit.npc.params_among(&requirement.condition.variables());
        let mut were_saved = Vec::new();
        for (index, &id) in stage.params.iter().enumerate() {
            if mentioned.contains(&id) {
                let (saved, is_listed) = (saved_param(id), unit.npc.params[id.0].is_listed());
                were_saved.push(if is_listed { quote!(#saved.is_kept()) } else { quote!(was_saved[#index]) });
            }
        }
        quote! {
            if [#(#were_saved),*].contains(&false) && #rejects {
                #put_back
                continue;
            }
        }
    });
    let drawn = quote!((#(#names,)*));
    let prelude = (from == Params::Saved).then_some(note_saved);
    quote! {
        #prelude
        let #drawn = loop { draws.begin(); #(#draws)* #(#checks)* break #drawn; };
        draws.accept();
    }
}

/// Lets a load retry its draws, although each attempt moves the saved values out of their locals. Returns code that
/// records in `was_saved` which values were saved, and code that moves each back from the expression that `holds`
/// gives. Given values and list elements are never moved out.
pub fn borrow_saved(
    unit: &Unit,
    params: &[ParamId],
    holds: &dyn Fn(&Ident) -> TokenStream,
) -> (TokenStream, TokenStream) {
    let (mut flags, mut put_back) = (Vec::new(), Vec::new());
    for (index, &id) in params.iter().enumerate() {
        let (param, saved) = (&unit.npc.params[id.0], saved_param(id));
        if param.is_listed() || param.is_given() {
            flags.push(quote!(false));
        } else {
            let value = holds(&param.heading.ident);
            flags.push(quote!(#saved.is_some()));
            put_back.push(quote!(#saved = was_saved[#index].then_some(#value);));
        }
    }
    let count = params.len();
    (quote!(let was_saved: [::core::primitive::bool; #count] = [#(#flags),*];), join(&put_back))
}

/// An expression that evaluates `varied` for whichever of `variants` is being spawned.
pub fn by_variant<T>(
    unit: &Unit,
    varied: &Varied<T>,
    variants: &[VariantId],
    expression: &dyn Fn(&T) -> TokenStream,
) -> TokenStream {
    let mut cases = Vec::new();
    for (variant, value) in &varied.overrides {
        if variants.contains(variant) {
            cases.push((*variant, expression(value)));
        }
    }
    // Omit the base if every variant overrides it: the parameters that it reads may not be drawn yet.
    let last = if cases.len() == variants.len() { cases.pop() } else { None };
    let otherwise = last.map_or_else(|| expression(&varied.base), |(_, value)| value);
    if cases.is_empty() {
        return otherwise;
    }
    let arms = cases.mapped(&|(variant, value)| {
        let variant = unit.variant_path(*variant);
        quote!(#variant => #value,)
    });
    quote!(match variant { #(#arms)* _ => #otherwise })
}

pub fn draw_slot(unit: &Unit, slot: &Slot) -> TokenStream {
    by_variant(unit, &slot.filling, &unit.npc.variant_ids(), &|filling| match filling {
        Some(filling) => draw_filling(unit, slot, filling),
        None => quote!(::core::option::Option::None),
    })
}

fn draw_filling(unit: &Unit, slot: &Slot, filling: &Filling) -> TokenStream {
    let occupant = match &filling.candidates {
        Candidates::One(component) => draw_component(unit, slot, component),
        Candidates::OneOf(one_of) => {
            choice(unit, one_of, &|index| draw_component(unit, slot, &one_of.alternatives[index].outcome))
        }
    };
    let present = quote!(::core::option::Option::Some(#occupant));
    match filling.condition.as_ref().map(|condition| formula(unit, condition)) {
        Some(condition) => quote!({
            let is_present: ::core::primitive::bool = #condition;
            if is_present { #present } else { ::core::option::Option::None }
        }),
        None if slot.optional => present,
        None => occupant,
    }
}

fn draw_component(unit: &Unit, slot: &Slot, component: &Component) -> TokenStream {
    let (kind, built) = (generated(&component.name), bare_component(unit, component));
    match slot_enum(unit, slot) {
        Some(alternatives) => quote!(#alternatives::#kind(#built)),
        None => built,
    }
}

/// An expression that builds a component with its data set, not yet wrapped in the slot's enum or `Option`.
pub fn bare_component(unit: &Unit, component: &Component) -> TokenStream {
    let (walkon, ty) = (unit.walkon, &component.ty);
    let span = generated_at(ty.span());
    let (mut names, mut values, mut fields) = (Vec::new(), Vec::new(), Vec::new());
    for field in &component.fields {
        let (name, value) = (&field.ident, value(unit, &field.value, None));
        if field.is_argument {
            names.push(name);
            values.push(value);
        } else {
            fields.push(
                quote_spanned!(span=> <#ty as #walkon::Machine>::data_mut(&mut component).#name = #value;),
            );
        }
    }
    let support = &unit.support;
    let made = if names.is_empty() {
        quote_spanned!(span=> <#ty as #support::Plain>::make())
    } else {
        // The checks sit in an array length: if one fails, rustc reports nothing more about uses of `__Chart`. A
        // misspelt name is reported as an unknown field of the data, like elsewhere in the NPC, so rustc shows it once.
        quote_spanned!(span=> {
            type __Chart = <[#ty; {
                let () = <#ty as #support::Parameterised>::REQUIRED;
                let _ = |__component: &mut #ty| { #(let _ = &mut <#ty as #walkon::Machine>::data_mut(__component).#names;)* };
                1
            }] as ::core::iter::IntoIterator>::Item;
            type __Given = <__Chart as #support::Parameterised>::Parameters;
            <__Chart as #support::Parameterised>::from_parameters(__Given { #(#names: #values),* })
        })
    };
    // Apply the tuning twice: first so that data computed from tuned fields follows them, and again at the end so that
    // the tuning overrides the fields that the slot sets.
    let tune = tune_written(unit, component, quote!(New));
    let tune_again = (!fields.is_empty()).then(|| tune_written(unit, component, quote!(Named)));
    quote_spanned!(span=> {
        let mut component = #made;
        #tune
        #(#fields)*
        #tune_again
        component
    })
}

/// The name of the local variable that holds a parameter's saved value during a load.
pub fn saved_param(id: ParamId) -> Ident {
    format_ident!("saved_param_{}", id.0)
}
