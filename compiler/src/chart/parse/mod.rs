//! Parses tokens into a [`tree`](super::tree). This file reads each chart's heading, and the submodules its contents.

mod claim;
mod clause;
mod code;
mod edit;
mod events;
mod header;
mod parameters;
mod parser;
mod pattern;
mod rule;
mod rust_item;
#[cfg_attr(not(feature = "scxml"), path = "scxml/disabled.rs")]
mod scxml;
mod selector;
mod state;
mod transition;
mod words;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Generics, LitStr, Result, Visibility};

use super::tree::{Chart, Header, Kind, RuleDeclaration, State, Stated};
use crate::syntax::attributes::Attributes;
use crate::syntax::cursor::Cursor;
use crate::syntax::tokens::{generated_tokens, is_punct, list};
use crate::syntax::{Expansion, heading};
pub use code::argument;
pub use edit::edits;
use parser::Parser;
pub use pattern::{eat_modifier, pattern};
pub use rule::{CONTEXT, rule};
#[cfg(feature = "scxml")]
pub use scxml::{Outfit, outfit};
pub use transition::state_path;

const KEYWORDS: &[&str] = &["chart", "rule"];
const BODY: &str = "the chart's body in `{ .. }`";

pub enum Item {
    Chart(Box<Chart>),
    Rule(Box<RuleDeclaration>),
}

pub fn items(input: &mut Cursor, expansion: &mut Expansion) -> Vec<Item> {
    let mut charts = Vec::new();
    let errors = input.items(
        |_| false,
        |input| {
            if let Some(item) = item(input, expansion)? {
                charts.push(item);
            }
            Ok(())
        },
    );
    expansion.diagnostics.push_all(errors);
    charts
}

fn item(input: &mut Cursor, expansion: &mut Expansion) -> Result<Option<Item>> {
    let (start, earlier_errors) = (input.remaining(), expansion.diagnostics.error_count());
    let mut attributes = Attributes::parse_or_report(input, expansion);
    let mut carried = Vec::new();
    while let Some(text) = attributes.take("walkon_carried") {
        // Each carrier puts its model ahead of the earlier ones, so this restores their order.
        carried.insert(0, text?.stream());
    }
    let visibility = heading::visibility(input, KEYWORDS, &mut expansion.diagnostics)?;
    let visibility: Visibility = syn::parse2(generated_tokens(visibility.into_token_stream()))?;
    if input.eat_word("rule").is_some() {
        let start = input.remaining();
        let rule = rule(input)?;
        rule::check(&rule, &mut expansion.diagnostics);
        attributes.refuse_others("a rule", &mut expansion.diagnostics);
        let declaration =
            RuleDeclaration { attributes, visibility, name: rule.name, tokens: input.read_since(start) };
        return Ok((!declaration.attributes.disabled).then(|| Item::Rule(Box::new(declaration))));
    }
    input.expect_word("chart")?;
    let name = input.name("the chart's name")?;
    let mut generics = Generics::default();
    let mut parameter_list = None;
    let written = read_generics(input, &mut generics, &mut parameter_list).and_then(|()| source(input));
    let is_faulty = written.is_err();
    let source = match written {
        Ok(source) => source,
        Err(error) => {
            let mut rest = input.clone();
            rest.take_until(|next| next.is_word("from") || next.is_group(Delimiter::Brace));
            let names_file = matches!(input.previous(), Some(TokenTree::Ident(word)) if word == "scxml");
            heading::skip_to_body(input, error, KEYWORDS, &mut expansion.diagnostics)?;
            if names_file { Source::Unknown } else { source(&mut rest).unwrap_or(Source::Unknown) }
        }
    };
    let body = match source {
        Source::Scxml(_) if input.eat_symbol(";") => Cursor::new(TokenStream::new(), name.span()),
        _ => Cursor::inside(&input.expect_group(Delimiter::Brace, BODY)?),
    };
    if attributes.disabled {
        return Ok(None);
    }

    if let Some(former) = attributes.was.first() {
        let advice = format!(
            "saves do not hold its name, so remove it; in an NPC's `one_of` it goes on the alternative, as in `#[was({former})] 1 => {name}`"
        );
        attributes.refuse_was("a chart", &advice, &mut expansion.diagnostics);
    }
    let mut root = State::new(Kind::State, name.clone());
    root.may_be_unreachable = attributes.take_allow("unreachable_state");
    let may_test_exited = attributes.take_allow("is_in_after_exit");
    root.allowed = clause::allowed_lints(&mut attributes);
    let events_may_be_unused = attributes.take_allow("unused_event");
    let header = Header { attributes, visibility, generics, may_test_exited, ..Header::new(name) };
    let mut parser = Parser { events_may_be_unused, ..Parser::new(header, expansion) };
    if let Some(list) = &parameter_list {
        root.fields = parameters::declarations(&mut parser, &mut Cursor::inside(list));
    }
    let base = match &source {
        Source::Derived(path) => {
            let path = &mut path.clone();
            let base = parser.base(path);
            parameters::refuse_values_for_base(&mut parser, path);
            parser.expansion.diagnostics.ok(base)
        }
        _ => None,
    };
    match source {
        // Without its source, nearly every name in the body would be one more error.
        Source::Unknown => {}
        Source::Derived(_) if base.is_none() => {}
        Source::Inline | Source::Derived(_) => edit::chart_body(&mut parser, &mut { body }, &mut root),
        Source::Scxml(path) => scxml::read(&mut parser, &path, &mut { body }, &mut root),
    }
    if is_faulty && base.is_none() {
        // The edits may be meant for a base whose `from` is missing.
        parser.edits.clear();
    }
    let Parser { header, bases, edits, header_lines, .. } = parser;
    let has = |word| header_lines.iter().any(|line| line == word);
    let stated = Stated { semantics: has("semantics"), limits: has("limits") };
    let (tokens, errors) = (input.read_since(start), expansion.diagnostics.retract(earlier_errors));
    Ok(Some(Item::Chart(Box::new(Chart {
        header,
        root,
        base,
        stated,
        edits,
        bases,
        carried,
        tokens,
        errors,
    }))))
}

/// Where a chart's states come from.
enum Source {
    Inline,
    /// The path of the base.
    Derived(Cursor),
    Scxml(LitStr),
    /// The `from` clause could not be parsed.
    Unknown,
}

fn source(input: &mut Cursor) -> Result<Source> {
    if input.eat_word("from").is_none() {
        let is_at_body = input.is_group(Delimiter::Brace);
        return if is_at_body { Ok(Source::Inline) } else { Err(input.expected(BODY)) };
    }
    if !input.is_word("scxml") || is_punct(input.peek_at(1), ':') {
        let span = input.span();
        return Ok(Source::Derived(Cursor::new(
            input.take_until(|next| next.is_group(Delimiter::Brace)),
            span,
        )));
    }
    input.bump();
    input.parse("the file's path in quotes").map(Source::Scxml)
}

/// After an error, `generics` has as much as could be read. As in a function, the `parameters` stand
/// ahead of a `where` clause.
fn read_generics(input: &mut Cursor, generics: &mut Generics, parameters: &mut Option<Group>) -> Result<()> {
    if input.is_symbol("<") {
        let written = input.clone().take_until(|next| next.is_group(Delimiter::Brace));
        *generics =
            input.parse("generic parameters").inspect_err(|_| *generics = leading_generics(written))?;
    }
    *parameters = input.eat_group(Delimiter::Parenthesis);
    if input.is_word("where") {
        generics.where_clause = Some(input.parse("a `where` clause")?);
    }
    Ok(())
}

/// The longest start of `written` that a `>` would complete.
fn leading_generics(written: TokenStream) -> Generics {
    const MAX_TRIED: usize = 64;
    let mut start = list(written);
    start.truncate(MAX_TRIED);
    while !start.is_empty() {
        if let Ok(generics) = syn::parse2(quote!(#(#start)* >)) {
            return generics;
        }
        start.pop();
    }
    Generics::default()
}
