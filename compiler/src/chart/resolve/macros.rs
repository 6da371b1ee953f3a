//! `is_in!`, `chance!`, `random!`, `raise!`, `emit!`, `send!` and `cancel!` in the user's Rust.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

use super::Resolver;
use super::function::{Draft, Role};
use super::rewrite::push_new;
use crate::chart::parse::{argument, pattern, state_path};
use crate::chart::tree::Code;
use crate::syntax::cursor::{Cursor, is_keyword};
use crate::syntax::tokens::{generated_at, is_punct, number, plain};

/// How the chart's macro called `name` is used, if there is one.
pub fn usage(name: &str) -> Option<&'static str> {
    Some(match name {
        "is_in" => "is_in!(State)",
        "chance" => "chance!(probability)",
        "random" => "random!(low..high)",
        "raise" => "raise!(Event)",
        "emit" => "emit!(Event)",
        "send" => "send!(Event)",
        "cancel" => "cancel!(Event)",
        _ => return None,
    })
}

/// Declares a macro for each of the chart's that `body` calls without the `!`. A function of that
/// name is still found, and where there is none rustc says to add the `!`.
pub fn hints(body: &TokenStream) -> TokenStream {
    /// Any other might expand to a macro of the user's that a hint would hide.
    const HARMLESS: &[&str] = &[
        "assert",
        "assert_eq",
        "assert_ne",
        "compile_error",
        "dbg",
        "eprintln",
        "format",
        "matches",
        "panic",
        "print",
        "println",
        "todo",
        "unreachable",
        "vec",
        "write",
        "writeln",
    ];
    fn scan(tokens: TokenStream, called: &mut BTreeSet<String>) -> Option<()> {
        let mut input = Cursor::new(tokens, Span::call_site());
        while !input.is_empty() {
            let is_member = is_punct(input.previous(), '.');
            match input.bump()? {
                TokenTree::Group(group) => scan(group.stream(), called)?,
                TokenTree::Ident(word) => {
                    let word = word.to_string();
                    let is_macro = input.is_symbol("!") && !input.is_symbol("!=") && !is_keyword(&word);
                    if is_macro && !HARMLESS.contains(&word.as_str()) {
                        return None;
                    }
                    if !is_member && input.is_group(Delimiter::Parenthesis) && usage(&word).is_some() {
                        called.insert(word);
                    }
                }
                _ => {}
            }
        }
        Some(())
    }
    // Nothing may come ahead of an inner attribute.
    if Cursor::new(body.clone(), Span::call_site()).is_symbol("#!") {
        return TokenStream::new();
    }
    let mut called = BTreeSet::new();
    let names = scan(body.clone(), &mut called).map(|()| called).into_iter().flatten();
    let names = names.map(|name| Ident::new(&name, Span::call_site()));
    // The call keeps the macro from being unused.
    quote!(#(macro_rules! #names { () => {} } #names! {})*)
}

impl Resolver<'_> {
    pub(super) fn chart_macro(&mut self, name: &Ident, arguments: &Group, draft: &mut Draft) -> TokenStream {
        if draft.role == Role::ChartData {
            let message = format!(
                "chart data gets its value before the chart runs, so it cannot use `{name}!`: set it in an `entry` block"
            );
            return self.hole(name.span(), message);
        }
        if arguments.stream().is_empty() {
            return self.hole(arguments.span(), format!("`{name}!` needs an argument"));
        }
        let span = generated_at(name.span());
        let expanded = match name.to_string().as_str() {
            "is_in" => return self.is_in(arguments, draft),
            "chance" => return self.chance(span, arguments, draft),
            "random" => return self.random(span, arguments, draft),
            _ if draft.role != Role::Action => {
                let message =
                    format!("`{name}!` can only be used in an action: move it to the block after `=>`");
                return self.hole(name.span(), message);
            }
            "send" => self.send(span, arguments, draft),
            "cancel" => self.cancel(span, arguments, draft),
            _ => self.raise_or_emit(name, arguments, draft),
        };
        expanded.unwrap_or_else(|| quote_spanned!(span=> {}))
    }

    fn is_in(&mut self, arguments: &Group, draft: &mut Draft) -> TokenStream {
        let mut input = Cursor::inside(arguments);
        let path = state_path(&mut input).and_then(|path| input.expect_end("`)`").map(|()| path));
        let name = path.map(|(outer, name)| self.without_path(&outer, &name));
        let Some(state) = self.diagnostics.ok(name).and_then(|name| self.state_named(&name)) else {
            return quote_spanned!(generated_at(arguments.span())=> false);
        };
        push_new(&mut draft.needs.tested_states, Some(state));
        let mut parameter = self.chart.is_in_parameter(state);
        parameter.set_span(generated_at(arguments.span()));
        parameter.into_token_stream()
    }

    fn chance(&mut self, span: Span, arguments: &Group, draft: &mut Draft) -> TokenStream {
        if number(&arguments.stream()).is_some_and(|chance| !(0.0..=1.0).contains(&chance)) {
            let message = "a chance is from 0.0 to 1.0: for 25% write `0.25`";
            self.diagnostics.push(syn::Error::new_spanned(arguments.stream(), message));
        }
        draft.needs.draws = true;
        let probability = self.rewrite_part(arguments.stream(), draft);
        quote_spanned!(span=> stream.chance(#probability))
    }

    fn random(&mut self, span: Span, arguments: &Group, draft: &mut Draft) -> TokenStream {
        draft.needs.draws = true;
        let range = self.rewrite_part(arguments.stream(), draft);
        quote_spanned!(span=> stream.within(#range))
    }

    fn raise_or_emit(&mut self, name: &Ident, arguments: &Group, draft: &mut Draft) -> Option<TokenStream> {
        let (variant, event) = self.event_expression(arguments.stream(), name.span(), draft)?;
        let needs = &mut draft.needs;
        if name == "raise" { &mut needs.raises } else { &mut needs.emits }.push(variant);
        let method = Ident::new(&name.to_string(), generated_at(name.span()));
        Some(quote_spanned!(method.span()=> effects.#method(#event)))
    }

    fn send(&mut self, span: Span, arguments: &Group, draft: &mut Draft) -> Option<TokenStream> {
        let parts = self.diagnostics.ok(Cursor::inside(arguments).list(argument))?;
        let (event, delay) =
            match &parts[..] {
                [event] => (event, quote!(::core::option::Option::None)),
                [event, delay] => {
                    let delay = self.duration(&Code::new(delay.clone(), span), draft);
                    (event, quote_spanned!(span=> ::core::option::Option::Some(#delay)))
                }
                _ => {
                    return Some(self.hole(
                        arguments.span(),
                        "`send!` takes an event and a delay, as in `send!(Ring, 2s)`",
                    ));
                }
            };
        let (variant, event) = self.event_expression(event.clone(), span, draft)?;
        draft.needs.sends.push(variant);
        draft.needs.posts = true;
        Some(quote_spanned!(span=> post.send(effects, #event, #delay)))
    }

    fn cancel(&mut self, span: Span, arguments: &Group, draft: &mut Draft) -> Option<TokenStream> {
        let mut input = Cursor::inside(arguments);
        let mut written = self.diagnostics.ok(pattern(&mut input))?;
        let guard = input.eat_word("if").map(|_| input.take_rest());
        let guard = guard.map(|guard| match self.refuse_let(&guard) {
            Some((hole, _)) => hole,
            None => self.rewrite_part(guard, draft),
        });
        let guard = guard.into_iter();
        self.diagnostics.ok(input.expect_end("`if` or `)`"))?;
        let pattern = self.pattern(&mut written, span)?;
        draft.needs.posts = true;
        Some(quote_spanned!(span=> post.cancel(|event| ::core::matches!(event, #pattern #(if #guard)*))))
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
        // Any other word is a variable or a function, unless the chart knows an event of that name.
        let events = self.chart.header.events.as_ref();
        let is_variant = |name: &Ident| {
            plain(name).starts_with(char::is_uppercase)
                || events.is_some_and(|events| events.has(name) == Some(true))
        };
        match head.filter(|head| input.is_empty() && is_variant(head)) {
            Some(variant) => {
                let path = self.variant_path(&variant)?;
                let payload = self.rewrite_part(payload.into_token_stream(), draft);
                Some((Some(variant), quote!(#path #payload)))
            }
            None => {
                self.require_events(span)?;
                Some((None, self.rewrite_part(written, draft)))
            }
        }
    }
}
