//! Finds a bare `pour` that may be meant as `self.pour`. Only rustc can tell it from a constant or a
//! variable, so the generator has rustc give the hint.

use proc_macro2::{Ident, TokenStream, TokenTree};
use walkon_model::StateId;

use crate::chart::resolve::resolver::Resolver;
use crate::syntax::table::{Table, Taken};
use crate::syntax::tokens::{is_punct, is_word, list, plain};

/// The words in `body` that name data of `state` without `self.`, and are not plainly variables.
pub fn bare_data(resolver: &Resolver, state: StateId, body: &TokenStream) -> Vec<Ident> {
    let (chart, mut names) = (&resolver.chart, Vec::new());
    for state in chart.lineage(state) {
        chart[state].stores.iter().for_each(|&store| names.append(&mut chart[store].field_names()));
    }
    let (mut words, mut bare) = (Words::default(), Vec::new());
    // The hint needs a nested method, which could not name the chart's generic parameters or its `Self`.
    if !names.is_empty() && resolver.header.generics.params.is_empty() && words.scan(body.clone()).is_some() {
        for name in names {
            bare.extend(words.free.remove(name).filter(|_| !words.bound.contains(name)));
        }
    }
    bare
}

#[derive(Default)]
struct Words {
    /// The first use of each word that stands alone.
    free: Table<Ident>,
    /// The words that look like local variables. A wrong guess here only costs a hint.
    bound: Taken,
}

impl Words {
    /// Fails at a `Self`.
    fn scan(&mut self, tokens: TokenStream) -> Option<()> {
        let tokens = list(tokens);
        for (index, token) in tokens.iter().enumerate() {
            let before = |count: usize| tokens.get(index.checked_sub(count)?);
            match token {
                TokenTree::Group(group) => self.scan(group.stream())?,
                TokenTree::Ident(word) if word == "Self" => return None,
                TokenTree::Ident(word) => {
                    let is_member = is_punct(before(1), '.') && !is_punct(before(2), '.');
                    let is_in_path = is_punct(before(1), ':') && is_punct(before(2), ':');
                    // A transition's code opens with `let _ = &binding;`.
                    let is_binding = is_punct(before(1), '&') && is_punct(before(2), '=');
                    if is_binding || before(1).is_some_and(|last| is_word(last, &["let", "mut", "for"])) {
                        self.bound.add(&plain(word), ());
                    } else if !is_member && !is_in_path && !is_punct(tokens.get(index + 1), ':') {
                        self.free.add(&plain(word), word.clone());
                    }
                }
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
        Some(())
    }
}
