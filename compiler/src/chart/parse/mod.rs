//! Tokens to a [`tree`](super::tree): charts and their header lines.

mod edit;
mod events;
mod pattern;
mod rule;
mod rust_item;
#[cfg_attr(not(feature = "scxml"), path = "scxml/disabled.rs")]
mod scxml;
mod state;
mod transition;

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Error, Generics, LitStr, Result, Visibility};

use super::tree::{
    Base, Chart, Code, Context, Edit, Header, Kind, RuleDeclaration, Semantics, State, Stated,
};
use crate::syntax::attributes::Attributes;
use crate::syntax::context::ContextType;
use crate::syntax::cursor::{Cursor, Range, is_keyword};
use crate::syntax::diagnostics::did_you_mean;
use crate::syntax::tokens::generated_tokens;
use crate::syntax::{Expansion, heading, limits};
pub use edit::edits;
pub use pattern::pattern;
pub use rule::{CONTEXT, rule};
pub use transition::state_path;

const KEYWORDS: &[&str] = &["chart", "rule"];
const BODY: &str = "the chart's body in `{ .. }`";
const HEADER_WORDS: &[&str] = &["context", "events", "limits", "semantics"];
const ITEM_WORDS: &[&str] = &[
    "state", "parallel", "final", "history", "deep", "initial", "let", "entry", "exit", "during", "on",
    "when", "always", "after", "every", "defer", "set",
];

fn starts_item(word: &str) -> bool {
    ITEM_WORDS.contains(&word) || HEADER_WORDS.contains(&word)
}

pub enum Item {
    Chart(Box<Chart>),
    Rule(Box<RuleDeclaration>),
}

pub fn items(input: &mut Cursor, expansion: &mut Expansion) -> Vec<Item> {
    let mut charts = Vec::new();
    let errors = input.items(
        |_| false,
        |input| {
            charts.extend(item(input, expansion)?);
            Ok(())
        },
    );
    errors.into_iter().for_each(|error| expansion.diagnostics.push(error));
    charts
}

fn item(input: &mut Cursor, expansion: &mut Expansion) -> Result<Option<Item>> {
    let (start, first, earlier_errors) =
        (input.remaining(), input.span(), expansion.diagnostics.error_count());
    let mut attributes = Attributes::parse_or_report(input, expansion);
    let mut carried = Vec::new();
    while let Some(text) = attributes.take("walkon_carried") {
        // Each answer is put ahead of those before it.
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
    let written = read_generics(input, &mut generics).and_then(|()| source(input));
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
    let events_may_be_unused = attributes.take_allow("unused_event");
    let header = Header { attributes, visibility, generics, ..Header::new(name) };
    let mut parser = Parser { events_may_be_unused, ..Parser::new(header, expansion) };
    let base = match &source {
        Source::Derived(path) => {
            let base = parser.base(&mut path.clone());
            parser.expansion.diagnostics.ok(base)
        }
        _ => None,
    };
    match source {
        // Without its source, nearly every name in the body would be one more error.
        Source::Unknown => {}
        Source::Derived(_) if base.is_none() => {}
        Source::Inline | Source::Derived(_) => parser.body(&mut { body }, &mut root),
        Source::Scxml(path) => parser.scxml(&path, &mut { body }, &mut root),
    }
    if is_faulty && base.is_none() {
        // They may be meant for a base whose `from` is missing.
        parser.edits.clear();
    }
    let Parser { header, bases, edits, header_lines, .. } = parser;
    let has = |word| header_lines.iter().any(|line| line == word);
    let stated = Stated { semantics: has("semantics"), limits: has("limits") };
    let (tokens, errors) = (input.read_since(start), expansion.diagnostics.retract(earlier_errors));
    let range = Range { first, last: input.previous_span() };
    Ok(Some(Item::Chart(Box::new(Chart {
        range,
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
    /// It could not be read.
    Unknown,
}

fn source(input: &mut Cursor) -> Result<Source> {
    if input.eat_word("from").is_none() {
        let is_at_body = input.is_group(Delimiter::Brace);
        return if is_at_body { Ok(Source::Inline) } else { Err(input.expected(BODY)) };
    }
    if !input.is_word("scxml") || crate::syntax::tokens::is_punct(input.peek_at(1), ':') {
        let span = input.span();
        return Ok(Source::Derived(Cursor::new(
            input.take_until(|next| next.is_group(Delimiter::Brace)),
            span,
        )));
    }
    input.bump();
    input.parse("the file's path in quotes").map(Source::Scxml)
}

/// After an error, `generics` has as much as could be read.
fn read_generics(input: &mut Cursor, generics: &mut Generics) -> Result<()> {
    if input.is_symbol("<") {
        let written = input.clone().take_until(|next| next.is_group(Delimiter::Brace));
        *generics =
            input.parse("generic parameters").inspect_err(|_| *generics = leading_generics(written))?;
    }
    if input.is_word("where") {
        generics.where_clause = Some(input.parse("a `where` clause")?);
    }
    Ok(())
}

/// The longest start of `written` that a `>` would complete.
fn leading_generics(written: TokenStream) -> Generics {
    const MAX_TRIED: usize = 64;
    let tokens: Vec<_> = written.into_iter().take(MAX_TRIED).collect();
    let mut starts = (1..=tokens.len()).rev().map(|length| &tokens[..length]);
    starts.find_map(|start| syn::parse2(quote!(#(#start)* >)).ok()).unwrap_or_default()
}

/// Reads the body of one chart.
struct Parser<'a> {
    expansion: &'a mut Expansion,
    header: Header,
    header_lines: Vec<String>,
    bases: Vec<Base>,
    edits: Vec<Edit>,
    events_may_be_unused: bool,
    /// How many states are open around the cursor.
    depth: usize,
    /// How many states have been read.
    states: usize,
}

impl<'a> Parser<'a> {
    fn new(header: Header, expansion: &'a mut Expansion) -> Self {
        let (header_lines, bases, edits) = Default::default();
        Self {
            expansion,
            header,
            header_lines,
            bases,
            edits,
            events_may_be_unused: false,
            depth: 0,
            states: 0,
        }
    }

    fn error(&mut self, span: Span, message: impl std::fmt::Display) {
        self.expansion.diagnostics.error(span, message);
    }

    /// Reports a missing `;` and reads on, since what came before it is complete.
    fn end_of_line(&mut self, input: &mut Cursor) -> Result<()> {
        let Err(error) = input.expect_symbol(";") else {
            return Ok(());
        };
        let is_edit = input.peek_word().is_some_and(|word| edit::EDIT_WORDS.contains(&word.as_str()));
        if input.is_empty()
            || is_edit
            || input.is_symbol("#")
            || input.peek_word().is_some_and(|word| starts_item(&word))
        {
            self.error(input.previous_span(), "expected `;` after this");
            return Ok(());
        }
        Err(error)
    }

    /// The path of another chart.
    fn base(&mut self, input: &mut Cursor) -> Result<Base> {
        let span = input.span();
        let mut path: syn::Path = input.parse("the name of a chart")?;
        if path.is_ident(&self.header.name) {
            return Err(Error::new(span, "a chart cannot be built from itself"));
        }
        let ty = path.to_token_stream();
        path.segments.iter_mut().for_each(|segment| segment.arguments = syn::PathArguments::None);
        let base = Base { ty, macro_path: path.into_token_stream(), span };
        if !self.bases.iter().any(|known| known.is(&base)) {
            self.bases.push(base.clone());
        }
        Ok(base)
    }

    fn header_line(
        &mut self,
        word: &str,
        span: Span,
        attributes: Attributes,
        input: &mut Cursor,
    ) -> Result<()> {
        if self.depth > 0 {
            let message = format!("`{word}` belongs to the whole chart: move it to the top level");
            return Err(Error::new(span, message));
        }
        if attributes.disabled {
            input.take_until(|next| next.is_symbol(";") || next.is_group(Delimiter::Brace));
            input.bump();
            return Ok(());
        }
        if self.header_lines.iter().any(|line| line == word) {
            return Err(Error::new(span, format!("a chart has one `{word}` line: remove this one")));
        }
        self.header_lines.push(word.to_owned());
        match word {
            "events" => return self.events(attributes, input),
            "limits" => self.header.limits = limits::parse(input, &["steps", "queue", "deferred", "sent"])?,
            "semantics" => {
                self.header.semantics = semantics(input)?;
                self.end_of_line(input)?;
            }
            _ => {
                let name = input.name("a name for the context, as in `context world: World;`")?;
                if !input.eat_symbol(":") {
                    let message = format!("name the context too, as in `context world: {name};`");
                    return Err(Error::new(name.span(), message));
                }
                let ty = ContextType::parse(input, "the chart", &mut self.expansion.diagnostics)?;
                self.header.context = Some(Context { name, ty });
                self.end_of_line(input)?;
            }
        }
        attributes.refuse_others(&format!("`{word}`"), &mut self.expansion.diagnostics);
        Ok(())
    }
}

fn semantics(input: &mut Cursor) -> Result<Semantics> {
    let name = input.name("`scxml` or `statemate`")?;
    match name.to_string().as_str() {
        "scxml" => Ok(Semantics::Scxml),
        "statemate" => Ok(Semantics::Statemate { is_synchronous: input.eat_word("synchronous").is_some() }),
        other => {
            let hint = did_you_mean(other, ["scxml", "statemate"]);
            Err(Error::new(name.span(), format!("there are no semantics called `{other}`{hint}")))
        }
    }
}

/// The tokens of an expression, up to `;`, `=>` or where `stop` holds. It also ends where the
/// next item plainly begins, so that a missing `;` does not swallow it.
fn expression(input: &mut Cursor, what: &str, stop: impl Fn(&Cursor) -> bool) -> Result<Code> {
    let span = input.span();
    let tokens: TokenStream = input.take_until(|next| {
        let after_operand = match next.previous() {
            Some(TokenTree::Ident(word)) => {
                let word = word.to_string();
                !(is_keyword(&word) || starts_item(&word)) || ["true", "false"].contains(&word.as_str())
            }
            Some(TokenTree::Punct(_)) | None => false,
            Some(_) => true,
        };
        let at_item = after_operand && next.peek_word().is_some_and(|word| starts_item(&word));
        at_item || next.is_symbol(";") || next.is_symbol("=>") || stop(next)
    });
    if tokens.is_empty() {
        return Err(input.expected(what));
    }
    Ok(Code::new(tokens, span))
}

/// One of the comma-separated expressions that fill `input`.
pub fn argument(input: &mut Cursor) -> Result<TokenStream> {
    // Only a parser can tell a separator from the comma in `f::<A, B>()` or `|a, b| a + b`.
    let mut ahead = input.clone();
    let parsed = ahead.parse::<syn::Expr>("an argument");
    if parsed.is_ok() && (ahead.is_empty() || ahead.is_symbol(",")) {
        return Ok(input.take_until(|next| next.remaining() == ahead.remaining()));
    }
    Ok(expression(input, "an argument", |next| next.is_symbol(","))?.tokens)
}

fn block(input: &mut Cursor, what: &str) -> Result<Code> {
    let braces = input.expect_group(Delimiter::Brace, what)?;
    let span = braces.span();
    Ok(Code::new(TokenTree::from(braces).into(), span))
}
