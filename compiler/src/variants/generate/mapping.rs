//! Each `mapping`, as a constant that holds a function for each direction.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::Generator;
use crate::syntax::tokens::{generated, generated_at, plain};
use crate::variants::mapping::{Event, Mapping, Translation};

impl Generator<'_> {
    pub(super) fn mappings(&self) -> TokenStream {
        let name = generated(self.name);
        let constants = self.npc.header.mappings.iter().map(|mapping| self.mapping(mapping));
        quote!(impl #name { #(#constants)* })
    }

    /// The constant of the mapping that `via` names, unless there is none.
    pub(super) fn mapping_path(&self, via: &Ident) -> Option<TokenStream> {
        let mappings = &self.npc.header.mappings;
        let index = mappings.iter().position(|mapping| plain(&mapping.name) == plain(via))?;
        let (name, span) = (constant_name(index, via.span()), generated_at(via.span()));
        Some(quote_spanned!(span=> Self::#name))
    }

    fn mapping(&self, mapping: &Mapping) -> TokenStream {
        let (support, header) = (&self.support, &self.npc.header);
        let index = header.mappings.iter().take_while(|other| !std::ptr::eq(*other, mapping)).count();
        let name = constant_name(index, mapping.name.span());
        let (outer, inner) = (&header.events, mapping.events.as_ref().or(header.events.as_ref()));
        let passes_rest = mapping.events.is_none();
        let rest = |event| match passes_rest {
            true => quote!(::core::option::Option::Some(#event)),
            false => quote!(::core::option::Option::None),
        };
        let made = |event| quote!(#support::Heard::Made(#event));
        let inward = mapping.inward.iter().map(|rule| arm(rule, ["__Outer", "__Inner"], made));
        let outward = mapping.outward.iter().map(|rule| arm(rule, ["__Inner", "__Outer"], |event| event));
        let (rest_in, rest_out) = (rest(quote!(#support::Heard::Unchanged(event))), rest(quote!(event)));
        let (links_in, links_out) = (self.links(&mapping.inward), self.links(&mapping.outward));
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

    fn links(&self, rules: &[Translation]) -> TokenStream {
        let support = &self.support;
        let links = rules.iter().flat_map(|rule| {
            rule.cases.iter().map(move |case| {
                let from = case.as_ref().map_or_else(|| "_".to_owned(), |case| plain(&case.name));
                let to = super::option(rule.result.as_ref().map(|result| plain(&result.name)));
                let is_total = rule.guard.is_none() && !case.as_ref().is_some_and(Event::is_refutable);
                quote!(#support::Link { from: #from, to: #to, is_total: #is_total })
            })
        });
        quote!(&[#(#links),*])
    }
}

fn constant_name(index: usize, span: Span) -> Ident {
    Ident::new(&format!("__MAPPING_{index}"), generated_at(span))
}

fn arm(rule: &Translation, [from, to]: [&str; 2], wrap: impl Fn(TokenStream) -> TokenStream) -> TokenStream {
    let cases = rule.cases.iter().map(|case| match case {
        Some(Event { name, payload }) => {
            let path = variant_of(from, name);
            payload.as_ref().map_or_else(|| quote!(#path { .. }), |payload| quote!(#path #payload))
        }
        None => quote!(_),
    });
    let result = super::option(rule.result.as_ref().map(|Event { name, payload }| {
        let path = variant_of(to, name);
        wrap(quote!(#path #payload))
    }));
    let guard = rule.guard.iter();
    quote!(#(#cases)|* #(if #guard)* => #result,)
}

/// `alias::name`, with all of it at the user's `name` so that rustc's messages point there.
pub fn variant_of(alias: &str, name: &Ident) -> TokenStream {
    let alias = Ident::new(alias, generated_at(name.span()));
    quote_spanned!(name.span()=> #alias::#name)
}
