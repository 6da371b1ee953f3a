//! Each `mapping`, as a constant that holds a function for each direction.
//!
//! ```text
//! const __MAPPING_0: Mapping<Event, DogEvent> = Mapping {
//!     inward: |event| match event { Event::Sighted { .. } => Some(Heard::Made(DogEvent::Scent)), _ => None },
//!     outward: |event| match event { DogEvent::Bark { .. } => Some(Event::Alarm), event => None },
//!     links: Links { .. },
//! };
//! ```

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::unit::Unit;
use crate::syntax::emit::option;
use crate::syntax::lists::List;
use crate::syntax::tokens::{generated, generated_at, plain};
use crate::variants::mapping::{Event, Mapping, Translation};
use crate::variants::outline::{self, Link};

pub fn mappings(unit: &Unit) -> TokenStream {
    let name = generated(unit.name);
    let constants =
        unit.npc.header.mappings.mapped_with_index(&|index, mapping| constant(unit, index, mapping));
    quote!(impl #name { #(#constants)* })
}

/// The path of the constant for the mapping that `via` names, or `None` if no such mapping is declared.
pub fn mapping_path(unit: &Unit, via: &Ident) -> Option<TokenStream> {
    let mappings = &unit.npc.header.mappings;
    let index = mappings.iter().position(|mapping| plain(&mapping.name) == plain(via))?;
    let (name, span) = (constant_name(index, via.span()), generated_at(via.span()));
    Some(quote_spanned!(span=> Self::#name))
}

fn constant(unit: &Unit, index: usize, mapping: &Mapping) -> TokenStream {
    let (support, header) = (&unit.support, &unit.npc.header);
    let name = constant_name(index, mapping.name.span());
    let (outer, inner) = (&header.events, mapping.events.as_ref().or(header.events.as_ref()));
    let passes_rest = mapping.events.is_none();
    let rest = |event| match passes_rest {
        true => quote!(::core::option::Option::Some(#event)),
        false => quote!(::core::option::Option::None),
    };
    let made = |event| quote!(#support::Heard::Made(#event));
    let inward = mapping.inward.mapped(&|rule| arm(rule, ["__Outer", "__Inner"], &made));
    let outward = mapping.outward.mapped(&|rule| arm(rule, ["__Inner", "__Outer"], &|event| event));
    let (rest_in, rest_out) = (rest(quote!(#support::Heard::Unchanged(event))), rest(quote!(event)));
    let (links_in, links_out) = (links(unit, &mapping.inward), links(unit, &mapping.outward));
    quote! {
        const #name: #support::Mapping<#outer, #inner> = {
            type __Outer = #outer;
            type __Inner = #inner;
            #support::Mapping::<__Outer, __Inner> {
                inward: |event| match event { #(#inward)* _ => #rest_in },
                outward: |event| match event { #(#outward)* event => #rest_out },
                links: #support::Links { inward: #links_in, outward: #links_out, passes_rest: #passes_rest },
            }
        };
    }
}

fn links(unit: &Unit, rules: &[Translation]) -> TokenStream {
    let support = &unit.support;
    let links = outline::links(rules).mapped(&|Link { from, to, is_total }| {
        let to = option(to.as_ref().map(ToTokens::to_token_stream));
        quote!(#support::Link { from: #from, to: #to, is_total: #is_total })
    });
    quote!(&[#(#links),*])
}

fn constant_name(index: usize, span: Span) -> Ident {
    Ident::new(&format!("__MAPPING_{index}"), generated_at(span))
}

fn arm(rule: &Translation, [from, to]: [&str; 2], wrap: &dyn Fn(TokenStream) -> TokenStream) -> TokenStream {
    let cases = rule.cases.mapped(&|case| match case {
        Some(Event { name, payload }) => {
            let path = variant_of(from, name);
            payload.as_ref().map_or_else(|| quote!(#path { .. }), |payload| quote!(#path #payload))
        }
        None => quote!(_),
    });
    let result = option(rule.result.as_ref().map(|Event { name, payload }| {
        let path = variant_of(to, name);
        wrap(quote!(#path #payload))
    }));
    let guard = rule.guard.as_ref().map(|guard| quote!(if #guard));
    quote!(#(#cases)|* #guard => #result,)
}

/// The path `alias::name`, spanned entirely at the user's `name` so that rustc's messages point there.
pub fn variant_of(alias: &str, name: &Ident) -> TokenStream {
    let alias = Ident::new(alias, generated_at(name.span()));
    quote_spanned!(name.span()=> #alias::#name)
}
