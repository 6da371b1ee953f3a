//! Rewrites the user's Rust: `self.x`, the chart's macros and duration literals become
//! plain Rust over a function's parameters, and the draft learns which parameters it needs.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::quote_spanned;

use super::Resolver;
use super::function::Draft;
use super::macros::usage;
use crate::chart::model::{CHART_DATA, DataUse, StateId, StoreId, field_variable};
use crate::syntax::diagnostics::did_you_mean;
use crate::syntax::duration;
use crate::syntax::tokens::{generated_at, identifier, is_punct, plain, regroup, same_name};

impl Resolver<'_> {
    pub(super) fn rewrite(&mut self, code: TokenStream, draft: &mut Draft) -> TokenStream {
        draft.quote(code.clone());
        self.rewrite_part(code, draft)
    }

    /// The same for code inside other code, which has been quoted with it.
    pub(super) fn rewrite_part(&mut self, code: TokenStream, draft: &mut Draft) -> TokenStream {
        let tokens: Vec<_> = code.into_iter().collect();
        let mut output = Vec::with_capacity(tokens.len());
        let mut rest = &tokens[..];
        while let [first, after @ ..] = rest {
            rest = after;
            let word = match first {
                TokenTree::Ident(word) => word,
                TokenTree::Group(group) => {
                    output.push(regroup(group, self.rewrite_part(group.stream(), draft)));
                    continue;
                }
                TokenTree::Literal(literal) => {
                    let rewritten = duration::rewrite_literal(literal, self.diagnostics);
                    output.extend(rewritten.unwrap_or_else(|| first.clone().into()));
                    continue;
                }
                TokenTree::Punct(_) => {
                    output.push(first.clone());
                    continue;
                }
            };
            match (word.to_string().as_str(), after) {
                ("self", [dot, TokenTree::Ident(field), after @ ..]) if is_punct(Some(dot), '.') => {
                    // The arguments of a call that is refused would only add errors.
                    let (code, after) = match (self.refuse_method(field), after_arguments(after)) {
                        (Some(error), Some(after)) => (self.hole_for(error), after),
                        _ => (self.field(word.span(), field, draft), after),
                    };
                    output.extend(code);
                    rest = after;
                }
                ("self", _) if !is_punct(after.first(), ':') => {
                    let message = "here `self` only leads to data: write `self.name`";
                    output.extend(self.hole(word.span(), message));
                    rest = if is_punct(after.first(), '.') { &after[1..] } else { after };
                }
                // A nested function has a `self` of its own, and cannot reach the chart's.
                ("fn", [TokenTree::Ident(_), ..]) => {
                    let length = after.iter().position(is_braces).map_or(0, |body| body + 1);
                    output.push(first.clone());
                    output.extend(duration::rewrite(
                        after[..length].iter().cloned().collect(),
                        self.diagnostics,
                    ));
                    rest = &after[length..];
                }
                (name, [bang, TokenTree::Group(arguments), after @ ..])
                    if usage(name).is_some() && is_punct(Some(bang), '!') && !ends_in_path(&output) =>
                {
                    output.extend(self.chart_macro(word, arguments, draft));
                    rest = after;
                }
                _ => output.push(first.clone()),
            }
        }
        output.into_iter().collect()
    }

    /// Reports an error, and gives an expression of which rustc will say nothing more.
    pub(super) fn hole(&mut self, span: Span, message: impl std::fmt::Display) -> TokenStream {
        self.hole_for(syn::Error::new(span, message))
    }

    fn hole_for(&mut self, error: syn::Error) -> TokenStream {
        let (span, unknown) = (generated_at(error.span()), self.diagnostics.unknown_type(error));
        quote_spanned!(span=> (*#unknown::VALUE))
    }

    /// What is wrong with `self.name(..)`, unless some data has that name and may be a function.
    fn refuse_method(&self, name: &Ident) -> Option<syn::Error> {
        let text = plain(name);
        if self.chart.stores.iter().flat_map(|store| &store.fields).any(|field| plain(&field.name) == text) {
            return None;
        }
        if let Some((_, error)) =
            self.chart.header.refused_methods.iter().find(|(method, _)| same_name(method, name))
        {
            return Some(error.clone());
        }
        let message = match usage(&text) {
            Some(usage) => format!("`{name}` is a macro, and not a method of `self`: write `{usage}`"),
            None => format!(
                "here `self` only leads to data, and has no method `{name}`: call a function outside the macro, and pass it the data"
            ),
        };
        Some(syn::Error::new(name.span(), message))
    }

    fn field(&mut self, keyword: Span, name: &Ident, draft: &mut Draft) -> TokenStream {
        let chart = &self.chart;
        let mut stores: Vec<_> =
            chart.lineage(draft.state).flat_map(|state| chart[state].stores.iter().copied()).collect();
        // A sub-chart's names must not hide those that the user wrote around it.
        stores.sort_by_key(|&store| chart[store].is_of_sub_chart);
        let visible = stores.into_iter().flat_map(|store| {
            let made = match draft.making {
                Some((making, made)) if making == store => made,
                Some((making, _)) if making < store && chart[store].state == draft.state => 0,
                _ => usize::MAX,
            };
            chart[store].fields.iter().take(made).map(move |field| (store, plain(&field.name)))
        });
        let visible: Vec<(StoreId, String)> = visible.collect();
        let Some(&(store, _)) = visible.iter().find(|(_, field)| *field == plain(name)) else {
            let message = self.unknown_field(name, draft, visible.iter().map(|(_, field)| field));
            return self.hole(name.span(), message);
        };
        // One spelling, so that `self.r#aim` and `self.aim` are one parameter.
        let name = &identifier(&plain(name), name.span());
        let used = if draft.making.is_some_and(|(making, _)| making == store) {
            DataUse::Earlier(store, name.clone())
        } else if store == CHART_DATA {
            DataUse::Field(store, name.clone())
        } else {
            push_new(&mut draft.needs.data, DataUse::Store(store));
            let mut parameter = chart.store_name(store);
            parameter.set_span(generated_at(keyword));
            return quote_spanned!(parameter.span()=> #parameter.#name);
        };
        push_new(&mut draft.needs.data, used);
        let variable = field_variable(name);
        quote_spanned!(generated_at(name.span())=> (*#variable))
    }

    fn unknown_field<'a>(
        &self,
        name: &Ident,
        draft: &Draft,
        visible: impl Iterator<Item = &'a String>,
    ) -> String {
        let chart = &self.chart;
        let has_it = |&state: &StateId| {
            let mut fields = chart[state].stores.iter().flat_map(|&store| &chart[store].fields);
            fields.any(|field| plain(&field.name) == plain(name))
        };
        if has_it(&draft.state) {
            return format!("`{name}` has no value yet: declare it before the data that reads it");
        }
        if chart.header.context.as_ref().is_some_and(|context| plain(&context.name) == plain(name)) {
            return format!("`{name}` is the context, and not data: drop the `self.`");
        }
        if let Some(owner) = chart.ids().find(has_it) {
            let owner = &chart[owner].name;
            return format!(
                "`{name}` exists only inside `{owner}`: declare it in a state around both, or in the chart"
            );
        }
        let hint = did_you_mean(&plain(name), visible);
        if hint.is_empty() {
            return format!(
                "there is no data called `{name}` here: declare it with `let {name}: Type = value;`"
            );
        }
        format!("there is no data called `{name}` here{hint}")
    }
}

/// What follows the `(..)` or `!(..)` that `tokens` start with.
fn after_arguments(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    match &tokens[usize::from(is_punct(tokens.first(), '!'))..] {
        [TokenTree::Group(list), after @ ..] if list.delimiter() == Delimiter::Parenthesis => Some(after),
        _ => None,
    }
}

fn is_braces(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// Whether the next word follows a `::`, and so names some other crate's macro.
fn ends_in_path(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [.., a, b] if is_punct(Some(a), ':') && is_punct(Some(b), ':'))
}

pub fn push_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
