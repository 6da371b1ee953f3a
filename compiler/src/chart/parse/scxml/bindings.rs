//! The chart's body, whose `guard` and `action` items give Rust for the names in the file.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::{Error, LitStr, Result};
use walkon_model::suggest::{did_you_mean, nearest};

use super::document::{Element, Report, clip};
use crate::chart::parse::code::block;
use crate::chart::parse::edit::chart_body;
use crate::chart::parse::parser::Parser;
use crate::chart::tree::State;
use crate::syntax::attributes::Attributes;
use crate::syntax::cursor::{Cursor, is_keyword};
use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::table::borrowed;
use crate::syntax::tokens::{generated_at, is_punct, plain};

const WORDS: [&str; 5] = ["guard", "action", "context", "limits", "let"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Guard,
    Action,
}

impl Sort {
    fn word(self) -> &'static str {
        match self {
            Self::Guard => "guard",
            Self::Action => "action",
        }
    }

    /// How a binding of `name` is written.
    fn example(self, name: &str) -> String {
        let is_plain = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
            && is_name(name)
            && !is_keyword(name);
        let name = if is_plain { name.to_owned() } else { format!("{name:?}") };
        match self {
            Self::Guard => format!("guard {name} = ..;"),
            Self::Action => format!("action {name} {{ .. }}"),
        }
    }
}

struct Binding {
    span: Span,
    /// An operand for a guard, and a statement for an action.
    code: TokenStream,
    is_used: bool,
}

#[derive(Default)]
pub struct Bindings {
    bound: BTreeMap<(Sort, String), Binding>,
    /// Every name that the file requires, bound or not.
    required: BTreeSet<(Sort, String)>,
}

impl Bindings {
    pub fn get(&mut self, sort: Sort, text: &str) -> Option<TokenStream> {
        let binding = self.bound.get_mut(&(sort, normalised(text)))?;
        binding.is_used = true;
        Some(binding.code.clone())
    }

    /// As [`Self::get`], but the first use of an unbound name is reported.
    pub fn require(
        &mut self,
        sort: Sort,
        text: &str,
        element: Element,
        report: &mut Report,
    ) -> Option<TokenStream> {
        let (text, code) = (normalised(text), self.get(sort, text));
        if !self.required.insert((sort, text.clone())) || code.is_some() || report.is_full() {
            return code;
        }
        let (word, text) = (sort.word(), clip(&text));
        let example = sort.example(text);
        let candidates = self.bound.keys().filter(|(other, _)| *other == sort).map(|(_, name)| name.clone());
        let problem = if let Some(meant) = nearest(text, &borrowed(&Vec::from_iter(candidates))) {
            // One slip leaves a name unbound and a binding unused, and deserves one message.
            self.get(sort, meant);
            format!("uses `{text}`, but no such {word} is bound; did you mean `{meant}`?")
        } else if is_name(text) {
            format!("uses `{text}`, but no such {word} is bound: add `{example}` to the chart's body")
        } else {
            format!("needs a script engine for `{text}`: use a name, or add `{example}` to the chart's body")
        };
        report.error(element, problem);
        None
    }

    pub fn refuse_unused(
        &self,
        path: &str,
        may_be_used: impl Fn(&str) -> bool,
        diagnostics: &mut Diagnostics,
    ) {
        for ((sort, name), binding) in &self.bound {
            if !binding.is_used && !may_be_used(name) {
                let required = self.required.iter().filter(|(other, _)| other == sort);
                let hint = did_you_mean(name, &Vec::from_iter(required.map(|(_, name)| clip(name))));
                let hint = if hint.is_empty() { ": remove this" } else { &hint };
                diagnostics
                    .error(binding.span, format!("{path} uses no {} called `{name}`{hint}", sort.word()));
            }
        }
    }
}

/// An editor may wrap and indent a script as it likes.
fn normalised(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The name, such as `has_key` or `door.isLocked`, that `text` starts with, and what follows it.
pub fn leading_name(text: &str) -> Option<(&str, &str)> {
    let is_part = |letter: char| letter.is_alphanumeric() || "_$.".contains(letter);
    let (name, rest) = text.split_at(text.find(|letter| !is_part(letter)).unwrap_or(text.len()));
    name.starts_with(|first: char| !first.is_numeric() && first != '.').then_some((name, rest))
}

/// The name in `creak` or `creak()`.
pub fn called_name(text: &str) -> Option<&str> {
    let (name, rest) = leading_name(text)?;
    ["", "()"].contains(&rest.replace(' ', "").as_str()).then_some(name)
}

fn is_name(text: &str) -> bool {
    called_name(text) == Some(text)
}

pub fn read_bindings(parser: &mut Parser, body: &mut Cursor, root: &mut State) -> Bindings {
    let mut bindings = Bindings::default();
    for error in
        body.items(|word| WORDS.contains(&word), |input| body_item(parser, input, root, &mut bindings))
    {
        parser.expansion.diagnostics.push(error);
    }
    bindings
}

fn body_item(
    parser: &mut Parser,
    input: &mut Cursor,
    root: &mut State,
    bindings: &mut Bindings,
) -> Result<()> {
    const WHAT: &str =
        "`guard`, `action`, `context`, `limits` or `let`, as the rest of the chart is in its file";
    let mut start = input.clone();
    let attributes = Attributes::parse(input, &mut parser.expansion.conditions)?;
    let written = input.peek_word().unwrap_or_default();
    let word =
        nearest(&written, &WORDS).filter(|_| !written.is_empty()).ok_or_else(|| input.expected(WHAT))?;
    let sort = match word {
        "guard" => Sort::Guard,
        "action" => Sort::Action,
        _ => {
            // These mean what they do in any chart.
            input.bump();
            if word != "limits" || input.eat_group(Delimiter::Brace).is_none() {
                rest_of_line(input);
                input.eat_symbol(";");
            }
            let item = start.take_until(|next| next.remaining() == input.remaining());
            chart_body(parser, &mut Cursor::new(item, input.span()), root);
            return Ok(());
        }
    };
    if written != word {
        parser.error(input.span(), format!("a chart has no `{written}`; did you mean `{word}`?"));
    }
    input.bump();
    attributes.refuse_others(&format!("`{word}`"), &mut parser.expansion.diagnostics);

    let span = input.span();
    let name = match input.peek() {
        Some(TokenTree::Literal(_)) => normalised(&input.parse::<LitStr>("a name")?.value()),
        _ => plain(&input.name("a name from the file, or its text in quotes")?),
    };
    let code = bound_code(parser, sort, &name, &attributes, input);
    if attributes.disabled {
        return code.map(drop);
    }
    // A broken binding still binds, so that the file's uses of it need no message.
    let stub = |_| if sort == Sort::Guard { quote!(false) } else { TokenStream::new() };
    let binding = Binding { span, code: code.clone().unwrap_or_else(stub), is_used: code.is_err() };
    if bindings.bound.insert((sort, name.clone()), binding).is_some() {
        parser.error(span, format!("there is already a binding of the {word} `{name}`: remove one"));
    }
    code.map(drop)
}

fn bound_code(
    parser: &mut Parser,
    sort: Sort,
    name: &str,
    attributes: &Attributes,
    input: &mut Cursor,
) -> Result<TokenStream> {
    let (example, allows) = (sort.example(name), attributes.allows());
    if sort == Sort::Action {
        let block = block(input, &format!("a block, as in `{example}`"))?.tokens;
        return Ok(quote!(#allows #block;));
    }
    if !input.eat_symbol("=") {
        return Err(input.expected(&format!("`=`, as in `{example}`")));
    }
    let span = generated_at(input.span());
    let condition = rest_of_line(input);
    if condition.is_empty() {
        return Err(Error::new(input.previous_span(), "expected a condition after this"));
    }
    if !input.eat_symbol(";") {
        parser.error(input.previous_span(), "expected `;` after this");
    }
    // With its own type, a mistake is shown in the binding and not in what the file made of it.
    Ok(quote_spanned!(span=> ({ #allows let __holds: ::core::primitive::bool = #condition; __holds })))
}

/// The tokens up to `;`, or to where the next binding plainly begins.
fn rest_of_line(input: &mut Cursor) -> TokenStream {
    input.take_until(|next| {
        let has_name = match next.peek_at(1) {
            Some(TokenTree::Ident(name)) => !is_keyword(&name.to_string()),
            other => matches!(other, Some(TokenTree::Literal(_))),
        };
        let at_binding = (next.is_word("guard") || next.is_word("action")) && has_name;
        next.is_symbol(";") || (at_binding && !is_punct(next.previous(), '.'))
    })
}
