//! Walks the user's Rust, and rewrites `is_in!`, `chance!`, `random!`, `raise!`, `emit!`, `send!` and
//! `cancel!` in it.

use proc_macro2::{Delimiter, Group, Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::Error;
use walkon_model::{ANY_EVENT, Call, CodeId, Text};

use super::draft::{Draft, Role};
use super::fields::{elapsed, field, is_claim, is_elapsed, open_receiver, refuse_method};
use super::lets::as_bool;
use super::reloadable::nanoseconds;
use crate::chart::names::named_after;
use crate::chart::parse::{argument, eat_modifier, pattern, state_path};
use crate::chart::resolve::resolver::Resolver;
use crate::chart::resolve::{events, targets};
use crate::chart::rust::Output;
use crate::chart::tree::{Code, macro_usage};
use crate::syntax::cursor::Cursor;
use crate::syntax::duration;
use crate::syntax::host::in_editor;
use crate::syntax::numbers::{number, plain_number};
use crate::syntax::tokens::{Append, generated_at, is_punct, list, plain, regroup, stream};

/// `code` as plain Rust over the parameters of `draft`.
pub fn rewrite(resolver: &mut Resolver, draft: &mut Draft, code: &TokenStream) -> TokenStream {
    let takes_literals = draft.record(resolver, code);
    Rewriter { resolver, draft, takes_literals }.tokens(code.clone())
}

/// Like `rewrite`, for code that gives a `Duration`.
pub fn duration(resolver: &mut Resolver, draft: &mut Draft, code: &TokenStream) -> TokenStream {
    let takes_literals = draft.record(resolver, code);
    Rewriter { resolver, draft, takes_literals }.duration(code)
}

/// The function for one number of any type.
pub fn number_function(resolver: &mut Resolver, mut draft: Draft, code: &Code) -> Call {
    if let Some(number) = draft.pass_in_number(resolver, &code.tokens) {
        draft.drop_unused_context(resolver, &number);
        let call =
            draft.finish(resolver, Output::Numbers(1), quote!(::core::option::Option::Some([#number])));
        return Call { id: CodeId::LITERAL, ..call };
    }
    let (walkon, value) = (resolver.walkon, rewrite(resolver, &mut draft, &code.tokens));
    let number = quote_spanned!(generated_at(code.span)=> #walkon::__private::Number::to_f64(#value));
    draft.drop_unused_context(resolver, &number);
    draft.finish(resolver, Output::Numbers(1), quote!(::core::option::Option::Some([#number])))
}

struct Rewriter<'r, 'a> {
    resolver: &'r mut Resolver<'a>,
    draft: &'r mut Draft,
    takes_literals: bool,
}

impl Rewriter<'_, '_> {
    fn tokens(&mut self, code: TokenStream) -> TokenStream {
        let (tokens, mut output) = (list(code), TokenStream::new());
        let mut rest = &tokens[..];
        while let [first, after @ ..] = rest {
            let before = &tokens[..tokens.len() - rest.len()];
            rest = after;
            let rewritten = match first {
                TokenTree::Ident(word) => self.word(before, word, &mut rest),
                TokenTree::Group(group) => Some(regroup(group, self.tokens(group.stream())).into()),
                TokenTree::Literal(literal) => self.literal(literal),
                TokenTree::Punct(_) => None,
            };
            match rewritten {
                Some(rewritten) => output.add(rewritten),
                None => output.add_tree(first.clone()),
            }
        }
        output
    }

    fn literal(&mut self, literal: &Literal) -> Option<TokenStream> {
        let Some(nanoseconds) = self.takes_literals.then(|| nanoseconds(literal)).flatten() else {
            return duration::rewrite_literal(literal, self.resolver.diagnostics);
        };
        let passed = self.draft.pass_in(nanoseconds);
        Some(quote_spanned!(generated_at(literal.span())=> ::core::time::Duration::from_nanos(#passed)))
    }

    /// What to put in place of `word`, and of as much of `rest` as this takes.
    fn word(&mut self, before: &[TokenTree], word: &Ident, rest: &mut &[TokenTree]) -> Option<TokenStream> {
        let (code, after) = match (word.to_string().as_str(), *rest) {
            ("self", [dot, TokenTree::Ident(name), TokenTree::Group(list), after @ ..])
                if is_punct(Some(dot), '.')
                    && list.delimiter() == Delimiter::Parenthesis
                    && is_elapsed(self.resolver, self.draft, name) =>
            {
                (elapsed(self.resolver, self.draft, name, list), after)
            }
            ("self", [dot, TokenTree::Ident(name), after @ ..]) if is_punct(Some(dot), '.') => {
                if let [TokenTree::Punct(sign), value @ ..] = after
                    && sign.as_char() == '='
                    && !is_punct(value.first(), '=')
                    && !is_punct(value.first(), '>')
                    && !is_punct(before.last(), '*')
                    && is_claim(self.resolver, self.draft, name)
                {
                    let message = format!(
                        "`{name}` is claimed, so it cannot be changed: enter its state again for another key"
                    );
                    *rest = value;
                    let error = self.placeholder(name.span(), &message);
                    return Some(quote!(let _ = #error; let _ =));
                }
                // The arguments of a call that is refused would only add errors.
                match after_arguments(after)
                    .and_then(|after| Some((refuse_method(self.resolver, name)?, after)))
                {
                    Some((error, after)) => (self.resolver.diagnostics.unknown_value(error), after),
                    None => (field(self.resolver, self.draft, word.span(), name), after),
                }
            }
            ("self", after) if !is_punct(after.first(), ':') => {
                let placeholder =
                    self.placeholder(word.span(), "here `self` only leads to data: write `self.name`");
                match open_receiver(self.resolver, self.draft) {
                    Some(receiver) => (receiver, after),
                    None => (placeholder, &after[usize::from(is_punct(after.first(), '.'))..]),
                }
            }
            // A nested function has a `self` of its own, and cannot reach the chart's.
            ("fn", after @ [TokenTree::Ident(_), ..]) => {
                let (function, after) =
                    after.split_at(after.iter().position(is_braces).map_or(0, |body| body + 1));
                let function = duration::rewrite(stream(function), self.resolver.diagnostics);
                (quote!(#word #function), after)
            }
            (name, [bang, TokenTree::Group(arguments), after @ ..])
                if macro_usage(name).is_some() && is_punct(Some(bang), '!') && !ends_in_path(before) =>
            {
                (self.chart_macro(word, arguments), after)
            }
            _ => return None,
        };
        *rest = after;
        Some(code)
    }

    /// Reports an error, and gives an expression of which rustc will say nothing more.
    fn placeholder(&mut self, span: Span, message: &str) -> TokenStream {
        self.draft.has_placeholders = true;
        self.resolver.diagnostics.unknown_value(Error::new(span, message))
    }

    fn duration(&mut self, code: &TokenStream) -> TokenStream {
        if number(code).is_none() {
            return self.tokens(code.clone());
        }
        let message = format!("a duration needs a unit, as in `{code}s` or `{code}ms`");
        self.resolver.diagnostics.push(Error::new_spanned(code, message));
        quote!(::core::time::Duration::ZERO)
    }

    fn chart_macro(&mut self, name: &Ident, arguments: &Group) -> TokenStream {
        if self.draft.role == Role::ChartData {
            let message = format!(
                "chart data gets its value before the chart runs, so it cannot use `{name}!`: set it in an `entry` block"
            );
            return self.placeholder(name.span(), &message);
        }
        if arguments.stream().is_empty() {
            return self.placeholder(arguments.span(), &format!("`{name}!` needs an argument"));
        }
        let span = generated_at(name.span());
        let expanded = match name.to_string().as_str() {
            "is_in" => return self.is_in(arguments),
            "chance" => return self.chance(span, arguments),
            "random" => return self.draw("within", span, arguments),
            _ if self.draft.role != Role::Action => {
                let message =
                    format!("`{name}!` can only be used in an action: move it to the block after `=>`");
                return self.placeholder(name.span(), &message);
            }
            "send" => self.send(span, arguments),
            "cancel" => self.cancel(span, arguments),
            _ => self.raise_or_emit(name, arguments),
        };
        self.draft.has_placeholders |= expanded.is_none();
        expanded.unwrap_or_else(|| quote_spanned!(span=> {}))
    }

    fn is_in(&mut self, arguments: &Group) -> TokenStream {
        let (mut input, span) = (Cursor::inside(arguments), generated_at(arguments.span()));
        let path = state_path(&mut input).and_then(|path| input.expect_end("`)`").map(|()| path));
        let state = self.resolver.diagnostics.ok(path).and_then(|(outer, name)| {
            let name = targets::without_path(self.resolver, &outer, &name);
            targets::state(self.resolver, &name)
        });
        let Some(state) = state else {
            self.draft.has_placeholders = true;
            return quote_spanned!(span=> false);
        };
        let tested = &mut self.draft.needs.tested_states;
        let known = tested.iter().position(|&other| other == Some(state));
        let index = known.unwrap_or(tested.len());
        self.draft.mentions.push(index);
        self.draft.needs.checked_tests.push((index, self.resolver.rust.site(arguments.span())));
        if known.is_none() {
            tested.push(Some(state));
        }
        if in_editor() {
            return quote!(true);
        }
        let mut parameter = named_after(&self.resolver.chart, "is_in", state);
        parameter.set_span(span);
        parameter.into_token_stream()
    }

    fn chance(&mut self, span: Span, arguments: &Group) -> TokenStream {
        if number(&arguments.stream()).is_some_and(|chance| !(0.0..=1.0).contains(&chance)) {
            let message = "a chance is from 0.0 to 1.0: for 25% write `0.25`";
            self.resolver.diagnostics.push(Error::new_spanned(arguments.stream(), message));
        }
        if let Some(odds) = plain_number(&arguments.stream()).filter(|_| self.takes_literals) {
            self.draft.needs.draws = true;
            let bits = self.draft.pass_in(odds.to_bits());
            return quote_spanned!(span=> stream.chance(::core::primitive::f64::from_bits(#bits)));
        }
        self.draw("chance", span, arguments)
    }

    /// A call of the stream's `method`. An argument that draws too is worked out before the stream is borrowed.
    fn draw(&mut self, method: &str, span: Span, arguments: &Group) -> TokenStream {
        self.draft.needs.draws = false;
        let (method, argument) = (Ident::new(method, span), self.tokens(arguments.stream()));
        if std::mem::replace(&mut self.draft.needs.draws, true) {
            quote_spanned!(span=> ::core::convert::identity({ let __drawn = #argument; stream.#method(__drawn) }))
        } else {
            quote_spanned!(span=> stream.#method(#argument))
        }
    }

    fn raise_or_emit(&mut self, name: &Ident, arguments: &Group) -> Option<TokenStream> {
        let (variant, event) = self.event(arguments.stream(), name.span())?;
        let needs = &mut self.draft.needs;
        if name == "raise" { &mut needs.raises } else { &mut needs.emits }.push(variant);
        let method = Ident::new(&name.to_string(), generated_at(name.span()));
        Some(quote_spanned!(method.span()=> effects.#method(#event)))
    }

    fn send(&mut self, span: Span, arguments: &Group) -> Option<TokenStream> {
        let parts = self.resolver.diagnostics.ok(Cursor::inside(arguments).list(argument))?;
        let (event, delay) = match &parts[..] {
            [event] => (event, quote!(::core::option::Option::None)),
            [event, delay] => {
                let delay = self.duration(delay);
                (event, quote_spanned!(span=> ::core::option::Option::Some(#delay)))
            }
            _ => {
                return Some(self.placeholder(
                    arguments.span(),
                    "`send!` takes an event and a delay, as in `send!(Ring, 2s)`",
                ));
            }
        };
        let (variant, event) = self.event(event.clone(), span)?;
        self.draft.needs.sends.push(variant);
        self.draft.needs.posts = true;
        Some(quote_spanned!(span=> post.send(effects, #event, #delay)))
    }

    fn cancel(&mut self, span: Span, arguments: &Group) -> Option<TokenStream> {
        let mut input = Cursor::inside(arguments);
        let is_deferred = eat_modifier(&mut input, "deferred");
        let mut written = self.resolver.diagnostics.ok(pattern(&mut input))?;
        let mut guard = TokenStream::new();
        if input.eat_word("if").is_some() {
            let condition = as_bool(self.tokens(input.take_rest()), self.resolver.diagnostics);
            guard = quote_spanned!(span=> if #condition);
        }
        self.resolver.diagnostics.ok(input.expect_end("`if` or `)`"))?;
        let pattern = events::pattern(self.resolver, &mut written, span)?;
        let needs = &mut self.draft.needs;
        *if is_deferred { &mut needs.cancels_deferred } else { &mut needs.posts } = true;
        let backlog = Ident::new(if is_deferred { "deferred" } else { "post" }, span);
        // The guard may use the effects too, so they are lent on to it.
        let matches = quote_spanned!(span=> { let _ = &effects; ::core::matches!(event, #pattern #guard) });
        Some(quote_spanned!(span=> #backlog.cancel(effects, |event, effects| #matches)))
    }

    /// The variant that `written` makes if that can be seen, and the expression for the event. `None`
    /// if the variant is unknown or disabled.
    fn event(&mut self, written: TokenStream, span: Span) -> Option<(Text, TokenStream)> {
        let mut input = Cursor::new(written.clone(), span);
        let head = input.name("an event").ok();
        let payload = input.eat_group(Delimiter::Parenthesis).or_else(|| input.eat_group(Delimiter::Brace));
        input.eat_symbol(",");
        // Any other word is a variable or a function, unless the chart knows an event of that name.
        let events = self.resolver.header.events.as_ref();
        let is_variant = |name: &Ident| {
            plain(name).starts_with(char::is_uppercase)
                || events.is_some_and(|events| events.has(name) == Some(true))
        };
        match head {
            Some(variant) if input.is_empty() && is_variant(&variant) => {
                let path = events::variant_path(self.resolver, &variant)?;
                let payload = self.tokens(payload.into_token_stream());
                Some((plain(&variant).into(), quote!(#path #payload)))
            }
            _ => {
                events::require(self.resolver, span)?;
                Some((ANY_EVENT.into(), self.tokens(written)))
            }
        }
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
