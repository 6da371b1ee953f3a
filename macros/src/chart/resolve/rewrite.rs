//! Rewrites the user's Rust: `self.x`, `is_in!`, `chance!`, `raise!`, `emit!` and durations become
//! plain Rust over a function's parameters, and the draft learns which parameters it needs.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};

use super::Resolver;
use super::function::{Draft, Role};
use crate::chart::model::{CHART_DATA, DataUse, StateId, StoreId};
use crate::chart::names::field_variable;
use crate::syntax::cursor::Cursor;
use crate::syntax::diagnostics::did_you_mean;
use crate::syntax::duration;
use crate::syntax::tokens::{generated_at, is_punct, number, plain, regroup};

const MACROS: &[&str] = &["is_in", "chance", "raise", "emit"];

impl Resolver<'_> {
    pub(super) fn rewrite(&mut self, code: TokenStream, draft: &mut Draft) -> TokenStream {
        let tokens: Vec<_> = code.into_iter().collect();
        let mut output = Vec::with_capacity(tokens.len());
        let mut rest = &tokens[..];
        while let [first, after @ ..] = rest {
            rest = after;
            let word = match first {
                TokenTree::Ident(word) => word,
                TokenTree::Group(group) => {
                    output.push(regroup(group, self.rewrite(group.stream(), draft)));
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
                    output.extend(self.field(word.span(), field, draft));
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
                    if MACROS.contains(&name) && is_punct(Some(bang), '!') && !ends_in_path(&output) =>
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
    fn hole(&mut self, span: Span, message: impl std::fmt::Display) -> TokenStream {
        // rustc gives an error the type that fits everywhere, and shows equal messages once.
        let error = syn::Error::new(span, message);
        self.diagnostics.push(error.clone());
        let error = error.into_compile_error();
        quote_spanned!(generated_at(span)=> (#error))
    }

    fn field(&mut self, keyword: Span, name: &Ident, draft: &mut Draft) -> TokenStream {
        let chart = &self.chart;
        let stores = chart.lineage(draft.state).flat_map(|state| chart[state].stores.iter().copied());
        let visible = stores.flat_map(|store| {
            let made =
                draft.making.filter(|&(making, _)| making == store).map_or(usize::MAX, |(_, made)| made);
            chart[store].fields.iter().take(made).map(move |field| (store, plain(&field.name)))
        });
        let visible: Vec<(StoreId, String)> = visible.collect();
        let Some(&(store, _)) = visible.iter().find(|(_, field)| *field == plain(name)) else {
            let message = self.unknown_field(name, draft, visible.iter().map(|(_, field)| field));
            return self.hole(name.span(), message);
        };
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

    fn chart_macro(&mut self, name: &Ident, arguments: &Group, draft: &mut Draft) -> TokenStream {
        if draft.role == Role::ChartData {
            let message = format!(
                "chart data gets its value before the chart runs, so it cannot use `{name}!`: set it in an `entry` block"
            );
            return self.hole(name.span(), message);
        }
        if arguments.stream().is_empty() {
            return self.hole(arguments.span(), format!("`{name}!` needs an argument"));
        }
        if name == "is_in" {
            self.is_in(arguments, draft)
        } else if name == "chance" {
            self.chance(name, arguments, draft)
        } else {
            self.raise_or_emit(name, arguments, draft)
        }
    }

    fn is_in(&mut self, arguments: &Group, draft: &mut Draft) -> TokenStream {
        let mut input = Cursor::inside(arguments);
        let name = input.name("a state's name");
        let name = name.and_then(|name| input.expect_end("`)`").map(|()| name));
        let target = self.diagnostics.ok(name).and_then(|name| self.target(&name));
        match target {
            Some(target) if target.history.is_some() => {
                let owner = &self.chart[target.state].name;
                self.hole(target.span, format!("a history is never active: test its state, `{owner}`"))
            }
            Some(target) => {
                push_new(&mut draft.needs.tested_states, target.state);
                let mut parameter = self.chart.is_in_parameter(target.state);
                parameter.set_span(generated_at(target.span));
                parameter.into_token_stream()
            }
            None => quote_spanned!(generated_at(arguments.span())=> false),
        }
    }

    fn chance(&mut self, name: &Ident, arguments: &Group, draft: &mut Draft) -> TokenStream {
        if number(&arguments.stream()).is_some_and(|chance| !(0.0..=1.0).contains(&chance)) {
            let message = "a chance is from 0.0 to 1.0: for 25% write `0.25`";
            self.diagnostics.push(syn::Error::new_spanned(arguments.stream(), message));
        }
        draft.needs.draws = true;
        let probability = self.rewrite(arguments.stream(), draft);
        quote_spanned!(generated_at(name.span())=> stream.chance(#probability))
    }

    fn raise_or_emit(&mut self, name: &Ident, arguments: &Group, draft: &mut Draft) -> TokenStream {
        let span = generated_at(name.span());
        if draft.role != Role::Action {
            let message = format!("`{name}!` can only be used in an action: move it to the block after `=>`");
            return self.hole(name.span(), message);
        }
        let Some((variant, event)) = self.event_expression(arguments.stream(), name.span(), draft) else {
            return quote_spanned!(span=> {});
        };
        let needs = &mut draft.needs;
        if name == "raise" { &mut needs.raises } else { &mut needs.emits }.push(variant);
        let method = Ident::new(&name.to_string(), span);
        quote_spanned!(span=> effects.#method(#event))
    }

    /// The event that `written` makes, and its variant if that can be seen. `None` if the variant
    /// is unknown or disabled.
    fn event_expression(
        &mut self,
        written: TokenStream,
        span: Span,
        draft: &mut Draft,
    ) -> Option<(Option<Ident>, TokenStream)> {
        let mut input = Cursor::new(written.clone(), span);
        let head = input.name("an event").ok();
        let payload = input.eat_group(Delimiter::Parenthesis);
        let payload = payload.or_else(|| input.eat_group(Delimiter::Brace));
        input.eat_symbol(",");
        match head.filter(|head| input.is_empty() && plain(head).starts_with(char::is_uppercase)) {
            Some(variant) => {
                let path = self.variant_path(&variant)?;
                let payload = self.rewrite(payload.into_token_stream(), draft);
                Some((Some(variant), quote::quote!(#path #payload)))
            }
            None => {
                self.require_events(span)?;
                Some((None, self.rewrite(written, draft)))
            }
        }
    }
}

fn is_braces(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// Whether the next word follows a `::`, and so names some other crate's macro.
fn ends_in_path(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [.., a, b] if is_punct(Some(a), ':') && is_punct(Some(b), ':'))
}

fn push_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
