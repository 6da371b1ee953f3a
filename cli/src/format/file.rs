//! Formats the macro calls in some files, and makes sure that nothing but their layout changes.

use std::ops::Range;

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use walkon_compiler::{Macro, tool};

use super::grammar::{Content, Role, items};
use super::layout;
use super::rustfmt::Rustfmt;
use super::tokens::{self, Token, substance};
use crate::source::{Source, is_macro_input, macro_call, spliced};
use crate::{Result, report};

/// Formatting is repeated, since one round can change the input of the next. In practice it settles by the third.
const MAX_ROUNDS: usize = 6;

pub struct Call {
    which: Macro,
    span: Span,
    /// The bytes of the call's brackets.
    range: Range<usize>,
    /// The text before the brackets on their line.
    before: String,
    /// The original text, with `\n` for each line end.
    pub written: String,
    pub text: String,
    is_settled: bool,
}

/// The macro calls in `source` that can be formatted. Prints a warning for each one that has a syntax error.
pub fn calls(source: &Source) -> Vec<Call> {
    let mut found = Vec::new();
    find(source.tokens.clone(), &mut found, 0);
    let calls = found.into_iter().filter_map(|(which, span, body)| {
        let range = body.span().byte_range();
        let written = source.text[range.clone()].replace("\r\n", "\n");
        let fault = tool::syntax_error(which, body.stream()).map(|error| (error.message, error.span));
        let fault = fault.or_else(|| {
            faulty_block(&tokens::read(&written)?[0], Content::Call(which))
                .map(|error| (error.to_string(), span))
        });
        if let Some((problem, at)) = fault {
            let at = if source.holds(at) { at } else { span };
            report::warning(&report::place(
                &format!("this macro call is left as it is: {problem}"),
                &source.shown,
                at,
            ));
            return None;
        }
        let before =
            source.text[..range.start].rsplit('\n').next()?.trim_start_matches('\u{feff}').to_owned();
        Some(Call { which, span, range, before, text: written.clone(), written, is_settled: false })
    });
    calls.collect()
}

fn find(tokens: TokenStream, found: &mut Vec<(Macro, Span, Group)>, depth: usize) {
    let (tokens, mut is_skipped) = (Vec::from_iter(tokens), false);
    for (at, token) in tokens.iter().enumerate() {
        let follows = |symbol: char| matches!(tokens[..at].last(), Some(TokenTree::Punct(punct)) if punct.as_char() == symbol);
        match (macro_call(&tokens[at..]), token) {
            (Some((which, body)), _) if !is_skipped => found.push((which, token.span(), body.clone())),
            (_, TokenTree::Group(group))
                if follows('#') || (follows('!') && !is_macro_input(&tokens[..at])) =>
            {
                is_skipped |= group.stream().to_string().replace(' ', "") == "rustfmt::skip";
                if is_skipped && follows('!') {
                    return;
                }
            }
            (_, TokenTree::Group(group)) => {
                if !is_skipped && !is_macro_input(&tokens[..at]) && depth < 400 {
                    find(group.stream(), found, depth + 1);
                }
                is_skipped &= group.delimiter() != proc_macro2::Delimiter::Brace;
            }
            (_, TokenTree::Punct(punct)) if punct.as_char() == ';' => is_skipped = false,
            _ => {}
        }
    }
}

/// The first syntax error in an action block. The compiler leaves actions to rustc, so it has not checked them.
fn faulty_block(brackets: &Token, content: Content) -> Option<syn::Error> {
    items(&brackets.inside.as_ref()?.tokens, content).iter().flat_map(|item| &item.parts).find_map(|part| {
        match part.role {
            Role::Brackets(content) => faulty_block(&part.tokens[0], content),
            Role::Block => syn::parse2::<syn::Block>(part.tokens[0].trees.iter().cloned().collect()).err(),
            _ => None,
        }
    })
}

/// Formats each call repeatedly until its text stops changing, for at most `MAX_ROUNDS` rounds.
pub fn settle(calls: &mut [&mut Call], rustfmt: &mut Rustfmt) -> Result<()> {
    for _ in 0..MAX_ROUNDS {
        let mut open = Vec::from_iter(
            calls.iter_mut().filter(|call| !call.is_settled).map(|call| (tokens::read(&call.text), call)),
        );
        let mut texts = Vec::new();
        // The first layout only queues the Rust for rustfmt. Repeat it until nothing new is queued.
        while texts.len() < open.len() || rustfmt.catch_up()? {
            texts = Vec::from_iter(open.iter().map(|(tokens, call)| {
                Some(layout::call(
                    tokens.as_ref()?.first()?,
                    Content::Call(call.which),
                    &call.before,
                    rustfmt,
                ))
            }));
        }
        for ((_, call), text) in open.iter_mut().zip(texts) {
            let text = text.unwrap_or_else(|| call.written.clone());
            (call.is_settled, call.text) = (text == call.text, text);
        }
    }
    Ok(())
}

/// The text of `source` with each call replaced by its formatted text.
pub fn splice(source: &Source, calls: &[Call]) -> String {
    let mut splices = Vec::new();
    for call in calls.iter().rev().filter(|call| call.text != call.written) {
        let [old, new] = [&call.written, &call.text].map(|text| tokens::read(text).unwrap_or_default());
        let still_parses = || match call.text.parse::<TokenStream>().into_iter().flatten().next() {
            Some(TokenTree::Group(body)) => tool::syntax_error(call.which, body.stream()).is_none(),
            _ => false,
        };
        if !call.is_settled || substance(&old) != substance(&new) || !still_parses() {
            let problem = "this macro call is left as it is, since no layout was found that keeps all of it";
            report::warning(&report::place(problem, &source.shown, call.span));
            continue;
        }
        splices.push((call.range.clone(), call.text.clone()));
    }
    spliced(&source.text, splices)
}
