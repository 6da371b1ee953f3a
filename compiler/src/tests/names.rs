//! Tests that the macros accept raw and non-ASCII identifiers wherever they take a name.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};

use super::driver::{Scope, lex, messages};
use super::samples::{BASES, SAMPLES};
use crate::syntax::tokens::{collect_words, plain, regroup};

/// The names that the samples declare.
const NAMES: &str = "Sample Event Go Hit Saw A B P H F G Old T V X Bold body gain n id dt jumpy \
                     a b c x y z w lo up no senses eyes mind range";

fn renamed(tokens: TokenStream, old: &str, new: &str) -> TokenStream {
    let each = tokens.into_iter().map(|token| match &token {
        proc_macro2::TokenTree::Ident(word) if word == old => lex(new),
        proc_macro2::TokenTree::Group(group) => regroup(group, renamed(group.stream(), old, new)).into(),
        _ => token.into(),
    });
    each.collect()
}

fn words(tokens: TokenStream) -> BTreeSet<String> {
    let mut words: Vec<Ident> = Vec::new();
    collect_words(tokens, &mut words);
    words.iter().map(plain).collect()
}

#[test]
fn any_name_may_be_raw_or_not_ascii() {
    let scope = Scope::with(BASES);
    for &(which, text) in SAMPLES {
        let used = words(lex(text));
        // A derived chart's events are named in its base too.
        let is_own = |name: &&str| used.contains(*name) && !(text.contains("Inner") && *name == "Go");
        for old in NAMES.split(' ').filter(is_own) {
            let foreign = if old.starts_with(char::is_uppercase) { "Ω" } else { "θ" };
            for new in [&format!("r#{old}"), "r#type", "gen", foreign, "名前"] {
                let output = scope.expand(which, renamed(lex(text), old, new));
                assert_eq!(messages(&output), [""; 0], "`{old}` as `{new}` in {text}");
            }
        }
    }
}
