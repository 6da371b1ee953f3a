//! The driver that every macro call goes through: limits on nesting, `#[cfg]` rounds and the output of diagnostics.

use std::path::PathBuf;

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::quote;

use super::cfg::Conditions;
use super::chains;
use super::cursor::Cursor;
use super::diagnostics::Diagnostics;
use super::host::in_editor;
use super::tokens::{self, join, list, stream};

/// Every pass recurses into brackets, so their depth is bounded before any of them runs.
const MAX_NESTING: usize = 160;
/// syn also recurses at each operator, with up to 35 kB of a macro's 8 MB of stack.
const MAX_CHAIN: usize = 256;

/// The state that all stages of one expansion share.
pub struct Expansion {
    /// The path of the `walkon` crate, under whatever name the user gave it.
    pub walkon: TokenStream,
    pub conditions: Conditions,
    pub diagnostics: Diagnostics,
    /// What an [editor](super::editor) needs ahead of all else.
    pub index: TokenStream,
    pub files: Files,
    /// Whether what it generates can be reloaded while the game runs.
    pub is_hot: bool,
}

/// Where the path of an SCXML file starts.
#[derive(Clone)]
pub enum Files {
    /// In the folder of the crate that rustc is building.
    OfCrate,
    In(PathBuf),
    /// No file is read, since only the call's own syntax matters.
    Unread,
}

impl Expansion {
    /// `decided` has `true` or `false` for each `#[cfg]` that is known so far.
    pub fn new(walkon: TokenStream, decided: TokenStream) -> Self {
        let (diagnostics, index) = Default::default();
        Self {
            walkon,
            conditions: Conditions::new(decided),
            diagnostics,
            index,
            files: Files::OfCrate,
            is_hot: false,
        }
    }
}

/// Fails on input that would overflow the stack of a later stage.
pub fn check_depth(input: &TokenStream) -> syn::Result<()> {
    if let Some(span) = tokens::nested_deeper_than(MAX_NESTING, input.clone()) {
        return Err(syn::Error::new(
            span,
            format!("brackets can nest at most {MAX_NESTING} deep: flatten this part"),
        ));
    }
    if let Err(span) = chains::depth(input.clone(), MAX_CHAIN) {
        let message =
            format!("at most {MAX_CHAIN} operators and brackets can be chained: split this part up");
        return Err(syn::Error::new(span, message));
    }
    Ok(())
}

/// Runs `compile` on the user's part of `$crate [decided conditions] user's input`, and adds
/// the errors and warnings that it reports to what it generates.
pub fn expand(
    macro_name: &str,
    input: TokenStream,
    is_hot: bool,
    compile: fn(&mut Cursor, &mut Expansion) -> TokenStream,
) -> TokenStream {
    let input = list(input);
    let [walkon, TokenTree::Group(decided), input @ ..] = &input[..] else {
        return misuse(macro_name);
    };
    if decided.delimiter() != Delimiter::Bracket {
        return misuse(macro_name);
    }
    let input = stream(input);
    if let Err(error) = check_depth(&input) {
        return error.into_compile_error();
    }

    let mut expansion = Expansion::new(walkon.clone().into(), decided.stream());
    expansion.is_hot = is_hot && !in_editor();
    let mut cursor = Cursor::new(input.clone(), Span::call_site());
    let output = compile(&mut cursor, &mut expansion);

    let (walkon, name) = (&expansion.walkon, Ident::new(macro_name, Span::call_site()));
    let again = |decided| quote!(#walkon::__private::#name! { #walkon [#decided] #input });
    expansion.conditions.decide_next(&again).unwrap_or_else(|| match in_editor() {
        true => join(&[expansion.index, output, expansion.diagnostics.into_tokens()]),
        false => join(&[expansion.diagnostics.into_tokens(), output]),
    })
}

fn misuse(macro_name: &str) -> TokenStream {
    let message = format!("call this macro as `walkon::{macro_name}!`");
    syn::Error::new(Span::call_site(), message).into_compile_error()
}
