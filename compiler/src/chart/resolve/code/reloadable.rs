//! The hashes by which hot reloading matches the code and data of a reloaded chart to those of the build.
//!
//! The hash of a piece of Rust leaves out whatever is passed to its function: the states that it tests, the stores that
//! it reads, and its literal durations and chances. So those can change, and the code can move, without a rebuild.

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use walkon_model::CodeId;

use crate::chart::tree::{Field, FieldValue, Header};
use crate::syntax::duration;
use crate::syntax::fingerprint::Fingerprint;
use crate::syntax::numbers::plain_number;
use crate::syntax::tokens::{Append, is_punct, is_word, list, plain, regroup};

/// Whether a literal in `code` can become a parameter, which no constant, item or closure could reach.
pub fn can_take_literals(code: &TokenStream) -> bool {
    let tokens = list(code.clone());
    tokens.iter().enumerate().all(|(index, token)| match token {
        TokenTree::Group(group) => can_take_literals(&group.stream()),
        TokenTree::Punct(bar) if bar.as_char() == '|' => match tokens[..index].last() {
            Some(TokenTree::Punct(before)) => "|?".contains(before.as_char()),
            before => before.is_some_and(|before| !is_word(before, &["move", "return"])),
        },
        word => !is_word(word, &["async", "const", "fn", "static"]),
    })
}

/// `code` as it is hashed.
pub fn without_inputs(code: &TokenStream, takes_literals: bool) -> TokenStream {
    let (tokens, mut output) = (list(code.clone()), TokenStream::new());
    for (index, token) in tokens.iter().enumerate() {
        let follows = |name| match &tokens[..index] {
            [before @ .., word, bang] => {
                is_word(word, &[name]) && is_punct(Some(bang), '!') && !is_path(before)
            }
            _ => false,
        };
        match token {
            TokenTree::Group(_) if follows("is_in") => {}
            TokenTree::Group(odds)
                if takes_literals && follows("chance") && plain_number(&odds.stream()).is_some() => {}
            TokenTree::Group(group) => {
                output.add_tree(regroup(group, without_inputs(&group.stream(), takes_literals)))
            }
            TokenTree::Literal(literal) if takes_literals && nanoseconds(literal).is_some() => {
                output.add(quote!($))
            }
            _ => output.add_tree(token.clone()),
        }
    }
    output
}

fn is_path(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [.., a, b] if is_punct(Some(a), ':') && is_punct(Some(b), ':'))
}

pub fn nanoseconds(literal: &Literal) -> Option<u64> {
    duration::parse(literal)?.ok()?.as_nanos().try_into().ok()
}

fn extend(id: &mut CodeId, add: &dyn Fn(&mut Fingerprint)) {
    let mut hash = Fingerprint::default();
    hash.add(&id.0.to_string());
    add(&mut hash);
    *id = CodeId(hash.finish());
}

/// Adds to the id of a store the `fields` that the chart with this `header` declares.
pub fn add_fields(id: &mut CodeId, header: &Header, fields: &[Field]) {
    extend(id, &|hash| {
        hash.add(&plain(&header.name));
        for Field { name, ty, value, is_saved, .. } in fields {
            hash.add(&plain(name));
            hash.add_tokens(ty.clone());
            hash.add(match value {
                FieldValue::Argument => "argument",
                FieldValue::Parameter => "parameter",
                FieldValue::Claim => "claim",
                FieldValue::Expression(_) | FieldValue::Default => "let",
            });
            hash.add(if *is_saved { "saved" } else { "skipped" });
        }
    });
}

/// Adds to the id of the chart data the types that all of the chart's Rust depends on.
pub fn add_header(id: &mut CodeId, header: &Header) {
    extend(id, &|hash| {
        hash.add_tokens(header.generics.to_token_stream());
        if let Some(context) = &header.context {
            hash.add(&plain(&context.name));
            hash.add_tokens(context.ty.generics());
            hash.add_tokens(context.ty.ty.clone());
        }
        for variant in
            header.events.iter().flat_map(|events| &events.declaration).flat_map(|own| &own.variants)
        {
            hash.add_tokens(variant.rest.clone());
        }
    });
}
