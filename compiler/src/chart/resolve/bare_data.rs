//! Has rustc suggest `self.pour` for a bare `pour`, which only it can tell from a constant or a variable.
//!
//! It suggests that in a method whose `Self` has such a field, so the code is moved into one:
//!
//! ```text
//! struct __Data { pour: () }
//! impl __Data { fn run(&self, /* parameters */) { /* the code */ } }
//! __Data { pour: () }.run(/* parameters */)
//! ```

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;

use super::Resolver;
use crate::chart::model::StateId;
use crate::syntax::tokens::{generated, is_punct, plain};

impl Resolver<'_> {
    /// The words in `body` that name data of `state` without `self.`, and are not plainly variables.
    pub(super) fn bare_data(&self, state: StateId, body: &TokenStream) -> Vec<Ident> {
        let chart = &self.chart;
        let stores = chart.lineage(state).flat_map(|state| &chart[state].stores);
        let mut fields = stores.flat_map(|&store| &chart[store].fields).peekable();
        // A nested method could not name the chart's generic parameters, or its `Self`.
        if fields.peek().is_none() || !chart.header.generics.params.is_empty() {
            return Vec::new();
        }
        let mut words = Words::default();
        words.scan(body.clone());
        if words.has_self_type {
            return Vec::new();
        }
        let names = fields.map(|field| plain(&field.name)).filter(|name| !words.bound.contains(name));
        names.filter_map(|name| words.free.remove(&name)).collect()
    }
}

#[derive(Default)]
struct Words {
    /// The first use of each word that stands alone.
    free: BTreeMap<String, Ident>,
    /// Those that look like variables. A wrong guess here only costs a hint.
    bound: BTreeSet<String>,
    has_self_type: bool,
}

impl Words {
    fn scan(&mut self, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let before = |count: usize| tokens.get(index.checked_sub(count)?);
            match token {
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Ident(word) if word == "Self" => self.has_self_type = true,
                TokenTree::Ident(word) => {
                    let is_member = is_punct(before(1), '.') && !is_punct(before(2), '.');
                    let is_in_path = is_punct(before(1), ':') && is_punct(before(2), ':');
                    let follows =
                        |text: &str| matches!(before(1), Some(TokenTree::Ident(last)) if last == text);
                    // A transition's code opens with `let _ = &binding;`.
                    let is_binding = is_punct(before(1), '&') && is_punct(before(2), '=');
                    if is_binding || follows("let") || follows("mut") || follows("for") {
                        self.bound.insert(plain(word));
                    } else if !is_member && !is_in_path && !is_punct(tokens.get(index + 1), ':') {
                        self.free.entry(plain(word)).or_insert_with(|| word.clone());
                    }
                }
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
    }
}

/// `body` in a method of a struct whose fields are `words`, and a call of it. Each of `parameters`
/// starts with its name.
pub fn with_hints(
    words: &[Ident],
    generics: &TokenStream,
    parameters: &[TokenStream],
    output: &TokenStream,
    body: &TokenStream,
) -> TokenStream {
    let fields: Vec<_> = words.iter().map(generated).collect();
    let receiver = words.first().map(|word| Ident::new("self", word.span()));
    let arguments = parameters.iter().filter_map(|parameter| parameter.clone().into_iter().next());
    quote! {
        struct __Data { #(#fields: ()),* }
        impl __Data { #[inline] fn run #generics(&#receiver, #(#parameters),*) #output { #body } }
        __Data::run(&__Data { #(#fields: ()),* }, #(#arguments),*)
    }
}
