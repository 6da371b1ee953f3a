//! Collects errors and warnings, so that one run reports them all.

use std::fmt::Display;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::tokens::call_site_hash;

#[derive(Default)]
pub struct Diagnostics {
    errors: Vec<syn::Error>,
    warnings: TokenStream,
    /// The name of [`Self::unknown_type`], once it has been asked for.
    unknown_type: Option<Ident>,
}

impl Diagnostics {
    pub fn error(&mut self, span: Span, message: impl Display) {
        self.push(syn::Error::new(span, message));
    }

    pub fn push(&mut self, error: syn::Error) {
        self.errors.push(error);
    }

    /// The value of `result`, or `None` after noting its error.
    pub fn ok<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    /// Notes `error`, and gives a type that fits everywhere, of which rustc will say nothing.
    pub fn unknown_type(&mut self, error: syn::Error) -> TokenStream {
        self.push(error);
        let name = self.unknown_type.get_or_insert_with(|| format_ident!("__Unknown{}", call_site_hash("")));
        quote!(#name)
    }

    /// Takes back the errors after the first `count`.
    pub fn retract(&mut self, count: usize) -> Vec<syn::Error> {
        self.errors.split_off(count)
    }

    /// How many errors there are so far.
    pub fn error_count(&self) -> usize {
        self.errors.len()
    }

    /// Stable Rust gives a macro no warnings, so this uses a deprecated function named `lint`.
    pub fn warn(&mut self, span: Span, lint: &str, message: impl Display) {
        let note = format!("{message}, or add `#[allow({lint})]`");
        let function = Ident::new(lint, Span::call_site());
        let used = Ident::new(lint, span);
        let call = quote_spanned!(span=> #used());
        self.warnings.extend(quote! {
            const _: () = {
                #[deprecated(note = #note)]
                const fn #function() {}
                #call
            };
        });
    }

    /// The errors or, if there are none, the warnings: an error often causes false warnings.
    pub fn into_tokens(self) -> TokenStream {
        if self.errors.is_empty() {
            return self.warnings;
        }
        let mut errors = self.errors.into_iter().flatten().map(syn::Error::into_compile_error);
        // An error in a type's place would stand for `()`, but one in a length spreads to the type.
        let unknown = self.unknown_type.map(|name| {
            let first = errors.next();
            quote!(type #name = <[(); #first] as ::core::iter::IntoIterator>::Item;)
        });
        unknown.into_iter().chain(errors).collect()
    }
}

/// The candidate that `typed` is most likely a slip for.
pub fn nearest<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let typed = typed.to_lowercase();
    let tolerance = typed.chars().count().max(3) / 3 + usize::from(typed.len() > 4);
    let distance = |name: &S| strsim::osa_distance(&typed, &name.as_ref().to_lowercase());
    let scored = candidates.into_iter().map(|name| (distance(&name), name));
    let close = scored.filter(|(distance, _)| *distance <= tolerance);
    let best = close.min_by_key(|(distance, _)| *distance);
    best.map(|(_, name)| name)
}

/// The end of a message about an unknown name: the nearest candidate, or else the first few.
pub fn did_you_mean<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> String {
    const MAX_LISTED: usize = 8;
    let candidates: Vec<S> = candidates.into_iter().collect();
    if let Some(name) = nearest(typed, &candidates) {
        return format!("; did you mean `{}`?", name.as_ref());
    }
    let listed = candidates.iter().take(MAX_LISTED);
    let listed: Vec<_> = listed.map(|name| format!("`{}`", name.as_ref())).collect();
    match candidates.len() {
        0 => String::new(),
        1 => format!("; there is only {}", listed[0]),
        2..=MAX_LISTED => format!("; use one of {}", listed.join(", ")),
        _ => format!("; use one of {}, …", listed.join(", ")),
    }
}
