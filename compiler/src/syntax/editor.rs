//! Helpers for the special expansion that all three macros give to rust-analyzer.
//!
//! An editor runs nothing, so it gets the types without their code, and an *index*: the user's Rust, and
//! each use of a name as a Rust path that ends in the user's own token.
//!
//! To complete a name, rust-analyzer expands the macro twice, with and without a [marker](has_marker) at the cursor,
//! and assumes that the cursor is at the same offset in both. So the index comes first, and no part of it depends on
//! what the user wrote after that part.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::quote;

use super::cursor::Cursor;
use super::emit::int;
use super::fingerprint::Fingerprint;
use super::host::in_editor;
use super::tokens::{Append, group, is_keyword, is_punct, is_word, list, regroup};

/// Whether rust-analyzer is completing `word`.
pub fn has_marker(word: &Ident) -> bool {
    word.to_string().contains("raCompletionMarker")
}

/// Whether an editor is asking, and an item begins here although the line before may end in a `.`.
pub fn interrupts(input: &Cursor, starts_item: &dyn Fn(&str) -> bool) -> bool {
    in_editor()
        && input.peek_word().is_some_and(|word| starts_item(&word))
        && matches!(input.peek_at(1), Some(TokenTree::Ident(name)) if !is_keyword(&name.to_string()))
}

/// The brackets around an `$expr` that the user's own macro has passed on.
pub fn fragment_delimiter() -> Delimiter {
    if in_editor() { Delimiter::Parenthesis } else { Delimiter::None }
}

/// `made`, a name such as `DoorData`, as if the user had written it at the `declaration` of `Door`. A
/// rename that starts there reaches the uses of each such name that begins or ends with the declared one.
pub fn renamed_with(declaration: &Ident, made: &Ident) -> Ident {
    let mut made = made.clone();
    made.set_span(declaration.span());
    made
}

/// The user's `expression` in an expansion of its own, where a syntax error cannot spread.
pub fn contained(expression: TokenStream, walkon: &TokenStream) -> TokenStream {
    quote!(#walkon::__walkon_later!([] #expression))
}

/// An expression of type `ty`.
pub fn any(ty: &TokenStream, walkon: &TokenStream) -> TokenStream {
    quote!(#walkon::__private::editor::any::<#ty>())
}

/// Completes the fields of `ty` at `marked`. Without that it calls a method which every type has.
pub fn field_completion(ty: &TokenStream, marked: Option<&Ident>, walkon: &TokenStream) -> TokenStream {
    let (value, field) = (any(ty, walkon), marked.map_or_else(|| quote!(into()), |word| quote!(#word)));
    quote!(let _: #ty = #value.#field;)
}

/// The number of the `Part` that gives the type which first declares `name`, as a `kind` of thing.
pub fn declarer_key(kind: &str, name: &str) -> TokenStream {
    let mut fingerprint = Fingerprint::default();
    fingerprint.add(kind);
    fingerprint.add(name);
    // It lies above the numbers of a chart's types, and fits in 32 bits.
    int((fingerprint.finish() >> 34 | 1 << 30) as usize)
}

/// The type that first declares `name`: `owner` itself, or the base that `owner` copied it from.
pub fn declarer(owner: &TokenStream, kind: &str, name: &str, walkon: &TokenStream) -> TokenStream {
    let key = declarer_key(kind, name);
    quote!(<#owner as #walkon::__private::Part<#key>>::Type)
}

/// `items` with nothing in their functions, so that the user's tokens are found only in the index.
pub fn without_bodies(items: TokenStream) -> TokenStream {
    let (tokens, mut bare, mut in_signature) = (list(items), TokenStream::new(), false);
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1);
        in_signature |= is_word(token, &["fn"]) && matches!(next, Some(TokenTree::Ident(_)));
        in_signature &= !is_punct(Some(token), ';');
        bare.add_tree(match token {
            // Braces ahead of these are a generic argument.
            TokenTree::Group(braces)
                if braces.delimiter() == Delimiter::Brace && !is_punct(next, '>') && !is_punct(next, ',') =>
            {
                match std::mem::take(&mut in_signature) {
                    true => group(Delimiter::Brace, quote!(loop {}), Span::call_site()),
                    false => regroup(braces, without_bodies(braces.stream())),
                }
            }
            other => other.clone(),
        });
    }
    bare
}
