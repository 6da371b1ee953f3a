//! A chart's `events` line, and the paths to its events.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use walkon_model::EventNames;

use crate::syntax::attributes::Attributes;
use crate::syntax::host::in_editor;
use crate::syntax::tokens::{generated_at, located_at, plain, same_name};

#[derive(Clone)]
pub struct Events {
    pub ty: TokenStream,
    /// `ty` without its generic arguments, to put ahead of a variant.
    pub path: TokenStream,
    /// A second name for an enum declared elsewhere, which `path` then is. Through it a misspelt
    /// or unimported enum is one error, and not one for every event.
    pub alias: Option<Ident>,
    pub declaration: Option<EventEnum>,
    /// Whether they are those of a chart that this one is built from.
    pub is_inherited: bool,
    /// What that chart has declared.
    pub inherited: Option<EventNames>,
}

/// `events Event { A, B(u32) }`.
#[derive(Clone)]
pub struct EventEnum {
    pub attributes: Attributes,
    pub name: Ident,
    /// All variants, including those that a `#[cfg]` disables.
    pub variants: Vec<EventVariant>,
}

#[derive(Clone)]
pub struct EventVariant {
    pub attributes: Attributes,
    pub name: Ident,
    /// Its fields and discriminant.
    pub rest: TokenStream,
    pub has_payload: bool,
    pub may_be_unused: bool,
}

impl Events {
    /// `None` for an enum that no chart declares, whose names only rustc can check.
    pub fn names(&self) -> Option<EventNames> {
        let Some(declared) = &self.declaration else { return self.inherited.clone() };
        let mut variants = Vec::new();
        for variant in &declared.variants {
            if !variant.attributes.disabled {
                variants.push(plain(&variant.name).into());
            }
        }
        Some(EventNames { name: declared.name.to_string().into(), variants })
    }

    /// Whether there is an event called `name`, even one that a `#[cfg]` disables, if that is known.
    pub fn has(&self, name: &Ident) -> Option<bool> {
        match &self.declaration {
            Some(declared) => Some(declared.variants.iter().any(|variant| same_name(&variant.name, name))),
            None => Some(self.inherited.as_ref()?.variants.contains(&plain(name).into())),
        }
    }

    /// The alias for tuple patterns, which several functions repeat. rustc checks the variants' names once, in the
    /// alias's declaration, and is silent elsewhere if one is wrong. That does not work for `{ .. }` patterns.
    pub(crate) fn tuple_alias(&self) -> Option<Ident> {
        self.alias.as_ref().map(|alias| format_ident!("{alias}Tuple", span = generated_at(alias.span())))
    }

    /// `Event::Hit`, with all of it at the user's `Hit` so that rustc's messages point there.
    pub(crate) fn path_to(&self, variant: &Ident) -> TokenStream {
        if in_editor() {
            let path = &self.path;
            return quote!(#path::#variant);
        }
        let path = located_at(self.path.clone(), variant.span());
        quote_spanned!(variant.span()=> #path::#variant)
    }

    /// Like `path_to`, for a tuple pattern.
    pub(crate) fn tuple_path_to(&self, variant: &Ident) -> TokenStream {
        let Some(alias) = self.tuple_alias().filter(|_| !in_editor()) else { return self.path_to(variant) };
        let path = located_at(quote!(#alias), variant.span());
        quote_spanned!(variant.span()=> #path::#variant)
    }

    /// Matches every event of `variant`. It keeps the user's kind of brackets, so that rustc says the
    /// same of a misspelt name here and in the full pattern, and so says it once.
    pub(crate) fn any_of(&self, variant: &Ident, is_tuple: bool) -> TokenStream {
        let (span, path) = (
            generated_at(variant.span()),
            if is_tuple { self.tuple_path_to(variant) } else { self.path_to(variant) },
        );
        if is_tuple { quote_spanned!(span=> #path(..)) } else { quote_spanned!(span=> #path { .. }) }
    }
}
