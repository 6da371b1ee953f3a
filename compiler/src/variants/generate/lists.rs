//! `from LIST`, and the variants' counts.
//!
//! ```text
//! let name: &str = draws.element::<&str>(Pick::Gene(Site { .. }), &(NAMES)[..], |_| None)?;
//! const __COUNTS: &[Option<Count>] = &[None, Count::new("variant.Mayor count", 1, 1, true)];
//! ```

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::draw::{Params, by_variant, saved_param};
use super::formula::{pieces, site};
use super::unit::Unit;
use crate::syntax::emit::option;
use crate::syntax::lists::List;
use crate::syntax::tokens::{Append, generated, generated_at};
use crate::variants::declaration::Count;
use crate::variants::formula::{Elements, Value};
use crate::variants::model::ParamId;

/// The value of a parameter that is drawn from a list. With `unique` it reads the local `seat`.
pub fn element(unit: &Unit, id: ParamId, elements: &Elements, from: Params) -> TokenStream {
    let (support, param) = (&unit.support, &unit.npc.params[id.0]);
    let (name, ty, field) = (&param.heading.name, &param.ty, generated(&param.heading.ident));
    let pick = if elements.is_unique {
        let (text, order) = (&name.text, format!("{} order", name.original));
        quote!(#support::Pick::Unique(#text, const { #support::NameHash::of(#order) }, seat))
    } else {
        let site = site(unit, elements.site);
        quote!(#support::Pick::Gene(#site))
    };
    let saved = saved_param(id);
    let find = match from {
        Params::Drawn => quote!(|_| ::core::option::Option::None),
        Params::Saved => quote!(|__list| #saved.find(__list)),
        Params::Live => quote! {
            |__list| draws.kept(__list, |__element| {
                #support::Typed::<#ty>(::core::marker::PhantomData).differ(__element, &self.params.#field)
            })
        },
    };
    let list = pieces(unit, &elements.list);
    quote_spanned!(generated_at(elements.list.span)=> draws.element::<#ty>(#pick, &(#list)[..], #find)?)
}

/// Binds `seat`, the NPC's position among those of its seed, if any parameter is `unique`.
pub fn bind_seat(unit: &Unit, seat: TokenStream) -> Option<TokenStream> {
    unit.npc.has_unique().then(|| quote!(let seat = #seat;))
}

/// The items of the `Npc` trait whose defaults must be overridden for lists and counts.
pub fn list_items(unit: &Unit) -> TokenStream {
    let Unit { npc, support, .. } = unit;
    let (mut items, mut shown) = (TokenStream::new(), Vec::new());
    if npc.has_errors {
        return items;
    }
    for param in &npc.params {
        if param.is_listed() {
            let (name, ty, field) = (&param.heading.name.text, &param.ty, generated(&param.heading.ident));
            let show = by_variant(unit, &param.value, &npc.variant_ids(), &|value| match value {
                Value::List(_) => quote! {
                    __show(#name, #support::Typed::<#ty>(::core::marker::PhantomData).shown(&self.params.#field))
                },
                _ => quote!({}),
            });
            shown.push(show);
        }
    }
    if !shown.is_empty() {
        items.add(quote! {
            fn __show_elements(&self, __show: &mut #support::Show<'_>) {
                let variant = self.variant;
                #(#shown;)*
            }
        });
    }
    if npc.has_unique() {
        items.add(quote! {
            fn __seat(&self) -> ::core::option::Option<#support::Seat> {
                ::core::option::Option::Some(self.__seat)
            }
        });
    }
    if npc.has_counts() {
        let counts = npc.counts.mapped_with_index(&|index, count| {
            option(count.as_ref().map(|count| count_row(unit, &npc.variants[index].name.original, count)))
        });
        items.add(
            quote!(const __COUNTS: &'static [::core::option::Option<#support::Count>] = &[#(#counts),*];),
        );
    }
    items
}

/// Makes rustc evaluate the counts now. Otherwise it would report a bad count only when a cast uses it.
pub fn count_check(unit: &Unit) -> TokenStream {
    let (walkon, name) = (unit.walkon, generated(unit.name));
    if unit.npc.has_counts() {
        quote!(const _: () = { let _ = <#name as #walkon::Npc>::__COUNTS; };)
    } else {
        quote!()
    }
}

fn count_row(unit: &Unit, variant: &str, Count { low, high, inclusive }: &Count) -> TokenStream {
    let (support, name) = (&unit.support, format!("variant.{variant} count"));
    let (fewest, most) = (pieces(unit, low), pieces(unit, high.as_ref().unwrap_or(low)));
    let refuse = quote_spanned!(low.span=> ::core::panic!("the range of this count is empty"));
    quote! {
        match #support::Count::new(#name, #fewest, #most, #inclusive) {
            ::core::option::Option::Some(count) => count,
            _ => #refuse,
        }
    }
}
