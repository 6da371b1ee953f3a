//! Turns a rule's rewrite into the edits for one match, as tokens.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};

use crate::syntax::table::Table;
use crate::syntax::tokens::{group, is_keyword, is_punct, is_word, list, plain, regroup, stream};

/// The states and histories that `rewrite` declares, which each match needs its own of.
pub fn declared_states(rewrite: TokenStream) -> Vec<String> {
    let (tokens, mut names) = (list(rewrite), Vec::new());
    for index in 0..tokens.len() {
        let is_after = |back: usize, words: &[&str]| index >= back && is_word(&tokens[index - back], words);
        // These words are keywords only where an item begins.
        let begins_item = index < 2
            || is_after(2, &["with"])
            || is_punct(tokens.get(index - 2), ';')
            || matches!(&tokens[index - 2], TokenTree::Group(group) if group.delimiter() != Delimiter::Parenthesis);
        match &tokens[index] {
            TokenTree::Group(group) => names.append(&mut declared_states(group.stream())),
            TokenTree::Ident(name)
                if is_after(1, &["state", "parallel", "final", "history"])
                    && !is_after(2, &["remove", "replace"]) =>
            {
                names.push(plain(name));
            }
            TokenTree::Ident(name)
                if is_after(1, &["sequence", "select", "failure", "resume"])
                    && begins_item
                    && !is_keyword(&name.to_string()) =>
            {
                names.push(plain(name));
            }
            _ => {}
        }
    }
    names
}

/// Whether the next word is an event or the end of a path, though a new state may share its name.
fn precedes_no_state(tokens: &[TokenTree]) -> bool {
    match tokens {
        [.., last] if is_word(last, &["on", "defer", "latest", "deferred"]) || is_punct(Some(last), '|') => {
            true
        }
        [.., first, second] => is_punct(Some(first), ':') && is_punct(Some(second), ':'),
        _ => false,
    }
}

/// Puts `values` in place of `?variables`, and `fresh` names in place of the declared ones.
pub fn substitute(tokens: TokenStream, values: &Table<TokenStream>, fresh: &Table<Ident>) -> TokenStream {
    let mut output: Vec<TokenTree> = Vec::new();
    for token in tokens {
        let word = match &token {
            TokenTree::Group(inner) => {
                let holds_event = matches!(&output[..], [.., name, TokenTree::Punct(_)] if is_word(name, &["emit", "raise", "send"]));
                let fresh = if holds_event { &Table::default() } else { fresh };
                output.push(regroup(inner, substitute(inner.stream(), values, fresh)));
                continue;
            }
            TokenTree::Ident(word) => word,
            _ => {
                output.push(token);
                continue;
            }
        };
        if let Some(value) = values.get(&word.to_string()).filter(|_| is_punct(output.last(), '?')) {
            output.pop();
            match &list(value.clone())[..] {
                [] => {}
                [only] => output.push(only.clone()),
                _ => output.push(group(Delimiter::None, value.clone(), token.span())),
            }
        } else if let Some(name) = fresh.get(&plain(word)).filter(|_| !precedes_no_state(&output)) {
            output.push(name.clone().into());
        } else {
            output.push(token);
        }
    }
    stream(&output)
}
