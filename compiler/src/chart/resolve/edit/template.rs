//! Turns a rule's rewrite into the edits for one match, as tokens.

use std::collections::BTreeMap;

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};

use crate::syntax::tokens::{group, is_punct, plain, regroup};

/// The states and histories that `rewrite` declares, which each match needs its own of.
pub fn declared_states(rewrite: TokenStream) -> Vec<String> {
    let tokens: Vec<_> = rewrite.into_iter().collect();
    let is_word = |index: Option<usize>, words: &[&str]| matches!(index.and_then(|index| tokens.get(index)), Some(TokenTree::Ident(word)) if words.iter().any(|known| word == known));
    let each = tokens.iter().enumerate().flat_map(|(index, token)| match token {
        TokenTree::Group(group) => declared_states(group.stream()),
        TokenTree::Ident(name)
            if is_word(index.checked_sub(1), &["state", "parallel", "final", "history"])
                && !is_word(index.checked_sub(2), &["remove", "replace"]) =>
        {
            vec![plain(name)]
        }
        _ => Vec::new(),
    });
    each.collect()
}

/// Whether the next word is an event or the end of a path, though a new state may share its name.
fn precedes_no_state(tokens: &[TokenTree]) -> bool {
    match tokens {
        [.., TokenTree::Ident(word)] => word == "on" || word == "defer",
        [.., last] if is_punct(Some(last), '|') => true,
        [.., first, second] => is_punct(Some(first), ':') && is_punct(Some(second), ':'),
        _ => false,
    }
}

/// Puts `values` in place of `?variables`, and `fresh` names in place of the declared ones.
pub fn substitute(
    tokens: TokenStream,
    values: &BTreeMap<String, TokenStream>,
    fresh: &BTreeMap<String, Ident>,
) -> TokenStream {
    let mut output: Vec<TokenTree> = Vec::new();
    for token in tokens {
        let word = match &token {
            TokenTree::Group(inner) => {
                let holds_event = matches!(&output[..], [.., TokenTree::Ident(name), TokenTree::Punct(_)]
                    if ["emit", "raise", "send"].iter().any(|known| name == known));
                let fresh = if holds_event { &BTreeMap::new() } else { fresh };
                output.push(regroup(inner, substitute(inner.stream(), values, fresh)));
                continue;
            }
            TokenTree::Ident(word) => word.to_string(),
            _ => String::new(),
        };
        match values.get(&word).filter(|_| is_punct(output.last(), '?')) {
            Some(value) if value.clone().into_iter().nth(1).is_some() => {
                output.pop();
                output.push(group(Delimiter::None, value.clone(), token.span()));
            }
            Some(value) => {
                output.pop();
                output.extend(value.clone());
            }
            None if precedes_no_state(&output) => output.push(token),
            None => output.push(fresh.get(&word).cloned().map_or(token, TokenTree::from)),
        }
    }
    output.into_iter().collect()
}
