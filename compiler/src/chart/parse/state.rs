//! Parses a state and the items in its body.

use proc_macro2::{Delimiter, Span, TokenTree};
use quote::{ToTokens, format_ident};
use syn::{Error, Result, Type};
use walkon_model::check::size::{MAX_DEPTH, MAX_STATES};
use walkon_model::suggest::nearest;

use super::claim::claim;
use super::clause::{allowed_lints, clause};
use super::code::{block, expression};
use super::header::header_line;
use super::parameters;
use super::parser::Parser;
use super::rust_item::refuse_rust_item;
use super::transition::{targets, transition};
use super::words::{EDIT_WORDS, HEADER_WORDS, ITEM_WORDS, TASK_WORDS, starts_item};
use crate::chart::tree::{Code, During, Field, FieldValue, Flow, History, Kind, State};
use crate::syntax::attributes::{Attributes, was_for_serde};
use crate::syntax::cursor::Cursor;
use crate::syntax::reflect::is_reflected;

/// Reads what follows the attributes of an item into a state.
pub type Member = fn(&mut Parser, Attributes, &mut Cursor, &mut State) -> Result<()>;

pub fn body(parser: &mut Parser, input: &mut Cursor, state: &mut State, member: Member) {
    let errors = input.items(starts_item, |input| item(parser, input, state, member));
    parser.expansion.diagnostics.push_all(errors);
}

pub fn item(parser: &mut Parser, input: &mut Cursor, state: &mut State, member: Member) -> Result<()> {
    let attributes = Attributes::parse_or_report(input, parser.expansion);
    if refuse_rust_item(parser, &attributes, input).is_some() {
        return Ok(());
    }
    member(parser, attributes, input, state)
}

/// Anything that a state can hold.
pub fn member(
    parser: &mut Parser,
    attributes: Attributes,
    input: &mut Cursor,
    state: &mut State,
) -> Result<()> {
    let span = input.span();
    if let Some(word) = input.peek_word().filter(|word| EDIT_WORDS.contains(&word.as_str())) {
        return Err(Error::new(span, format!("`{word}` edits the whole chart: move it to the top level")));
    }
    match keyword(parser, input)? {
        word @ ("state" | "parallel" | "final" | "sequence" | "select" | "failure") => {
            child(parser, word, attributes, input, state)
        }
        word @ ("history" | "deep" | "resume") => history(parser, word, attributes, input, state),
        "initial" => initial(parser, span, &attributes, input, state),
        "let" => field(parser, attributes, input, state),
        "set" => setting(parser, &attributes, input, state),
        word @ ("entry" | "exit" | "during" | "advance") => activity(parser, word, &attributes, input, state),
        "claim" => claim(parser, span, attributes, input, state),
        word if TASK_WORDS.contains(&word) => clause(parser, word, span, attributes, input, state),
        word if HEADER_WORDS.contains(&word) => header_line(parser, word, span, attributes, input),
        word => {
            let earlier = state.transitions.len();
            let outcome = transition(parser, word, span, attributes, input, state);
            if let (Err(_), Some(broken)) = (&outcome, state.transitions.get_mut(earlier)) {
                broken.action = broken.action.take().or_else(|| stranded_action(input));
            }
            outcome
        }
    }
}

/// The word that starts an item. A near miss is reported and then read as what it meant.
fn keyword(parser: &mut Parser, input: &mut Cursor) -> Result<&'static str> {
    const WHAT: &str = "a state, a transition such as `on Event => Target;`, \
                        `let`, `entry`, `exit` or `during`";
    let word = input.peek_word().ok_or_else(|| input.expected(WHAT))?;
    let known = [ITEM_WORDS, HEADER_WORDS, TASK_WORDS].concat();
    let exact = known.iter().find(|known| **known == word).copied();
    let meant = exact.or_else(|| nearest(&word, &known));
    let meant = meant.ok_or_else(|| input.expected(WHAT))?;
    if exact.is_none() {
        parser.error(input.span(), format!("a chart has no `{word}`; did you mean `{meant}`?"));
    }
    input.bump();
    Ok(meant)
}

fn child(
    parser: &mut Parser,
    word: &str,
    mut attributes: Attributes,
    input: &mut Cursor,
    parent: &mut State,
) -> Result<()> {
    let name = match input.name("the state's name") {
        // The state gets a placeholder name, so that its body still expands.
        Err(error) if input.is_group(Delimiter::Brace) || input.is_group(Delimiter::Parenthesis) => {
            parser.expansion.diagnostics.push(error);
            format_ident!("Unnamed{}", parser.states, span = input.previous_span())
        }
        name => name?,
    };
    let (kind, flow) = match word {
        "parallel" => (Kind::Parallel, Flow::Free),
        "final" | "failure" => (Kind::Final, Flow::Free),
        "sequence" => (Kind::State, Flow::Sequence),
        "select" => (Kind::State, Flow::Select),
        _ => (Kind::State, Flow::Free),
    };
    let mut state = State { flow, is_failure: word == "failure", ..State::new(kind, name) };
    parser.states += 1;
    if parser.states > MAX_STATES || parser.depth >= MAX_DEPTH {
        return refuse_size(parser, state.name.span(), input);
    }
    state.may_be_unreachable = attributes.take_allow("unreachable_state") || parent.may_be_unreachable;
    let may_test_exited = parser.may_test_exited;
    parser.may_test_exited |= attributes.take_allow("is_in_after_exit");
    state.allowed = allowed_lints(&mut attributes);
    refuse_on_state(parser, &attributes);
    state.attributes = attributes;
    let outcome = arguments_and_body(parser, input, &mut state);
    parser.may_test_exited = may_test_exited;
    parent.children.push(state);
    outcome
}

fn refuse_size(parser: &mut Parser, span: Span, input: &mut Cursor) -> Result<()> {
    if parser.depth >= MAX_DEPTH {
        return Err(Error::new(span, format!("states can nest at most {MAX_DEPTH} deep")));
    }
    input.take_rest();
    if parser.states == MAX_STATES + 1 {
        parser.error(span, format!("a chart can have at most {MAX_STATES} states: split it into components"));
    }
    Ok(())
}

fn refuse_on_state(parser: &mut Parser, attributes: &Attributes) {
    if let Some(span) = attributes.cfg {
        let message = "`#[cfg]` cannot remove a state: put it on the transitions into the state";
        parser.error(span, message);
    }
    attributes.refuse_others_but_was("a state", &mut parser.expansion.diagnostics);
}

fn arguments_and_body(parser: &mut Parser, input: &mut Cursor, state: &mut State) -> Result<()> {
    if let Some(list) = input.eat_group(Delimiter::Parenthesis) {
        let arguments = Cursor::inside(&list).list(|list| {
            let attributes = Attributes::parse(list, &mut parser.expansion.conditions)?;
            typed_name(parser, attributes, list)
        });
        state.fields = parser.expansion.diagnostics.ok(arguments).unwrap_or_default();
    }
    if input.eat_symbol("=") {
        state.is_private =
            matches!(input.peek_at(1), Some(TokenTree::Ident(_))) && input.eat_word("private").is_some();
        state.sub_chart = Some(parser.base(input)?);
        state.sub_chart_arguments = parameters::values(parser, input);
        if input.eat_symbol(";") {
            return Ok(());
        }
    }
    let what = format!("the body of `{}`, which may be `{{}}`", state.name);
    let braces = input.expect_group(Delimiter::Brace, &what)?;
    parser.depth += 1;
    body(parser, &mut Cursor::inside(&braces), state, member);
    parser.depth -= 1;
    Ok(())
}

fn history(
    parser: &mut Parser,
    word: &str,
    attributes: Attributes,
    input: &mut Cursor,
    state: &mut State,
) -> Result<()> {
    if word == "deep" {
        input.expect_word("history")?;
    }
    let (deep, resumes) = (word != "history", word == "resume");
    let name = input.name(if resumes {
        "a name to return by, as in `resume Back;`"
    } else {
        "the history's name"
    })?;
    refuse_on_state(parser, &attributes);
    let default = if input.eat_symbol("=>") { targets(input) } else { Ok(Vec::new()) };
    let known = default.clone().unwrap_or_default();
    state.histories.push(History {
        default_action: None,
        was: attributes.was,
        name,
        deep,
        resumes,
        default: known,
    });
    default?;
    parser.end_of_line(input)
}

fn initial(
    parser: &mut Parser,
    span: Span,
    attributes: &Attributes,
    input: &mut Cursor,
    state: &mut State,
) -> Result<()> {
    attributes.refuse_others("`initial`", &mut parser.expansion.diagnostics);
    let initial = targets(input)?;
    if attributes.disabled {
        parser.header.has_disabled_parts = true;
    } else if state.initial.is_empty() {
        state.initial = initial;
    } else {
        parser.error(span, format!("`{}` already has an `initial`: remove one", state.name));
    }
    parser.end_of_line(input)
}

fn field(parser: &mut Parser, attributes: Attributes, input: &mut Cursor, state: &mut State) -> Result<()> {
    if let Some(span) = input.eat_word("mut") {
        parser.error(span, "actions can always change a chart's data: remove this `mut`");
    }
    let mut field = typed_name(parser, attributes, input)?;
    field.value = FieldValue::Default;
    if input.eat_symbol("=") {
        let value = expression(input, "a value", &|_| false);
        if let Some(value) = parser.expansion.diagnostics.ok(value) {
            field.value = FieldValue::Expression(value.tokens);
        }
    }
    if !field.attributes.disabled {
        state.fields.push(field);
    }
    parser.end_of_line(input)
}

fn setting(
    parser: &mut Parser,
    attributes: &Attributes,
    input: &mut Cursor,
    state: &mut State,
) -> Result<()> {
    attributes.refuse_others("`set`", &mut parser.expansion.diagnostics);
    let name = input.name("the name of the data to set")?;
    input.expect_symbol("=")?;
    let value = expression(input, "a value", &|_| false)?;
    if !attributes.disabled {
        state.settings.push((name, value.tokens));
    }
    parser.end_of_line(input)
}

fn activity(
    parser: &mut Parser,
    word: &str,
    attributes: &Attributes,
    input: &mut Cursor,
    state: &mut State,
) -> Result<()> {
    attributes.refuse_others(&format!("`{word}`"), &mut parser.expansion.diagnostics);
    let mut dt = None;
    if ["during", "advance"].contains(&word)
        && let Some(list) = input.eat_group(Delimiter::Parenthesis)
    {
        let mut list = Cursor::inside(&list);
        if list.eat_word("_").is_none() {
            let time = if word == "during" { "the length of the tick" } else { "the time that has passed" };
            dt = Some(list.name(&format!("a name for {time}, as in `{word}(dt)`"))?);
        }
        list.expect_end("`)`")?;
    }
    let mut code = block(input, &format!("a block, as in `{word} {{ .. }}`"))?;
    code.allows = attributes.allows_and_expects();
    match word {
        _ if attributes.disabled => parser.header.has_disabled_parts = true,
        "entry" => state.entry.push(code),
        "exit" => state.exit.push(code),
        "advance" => state.advance.push(During { dt, code }),
        _ => state.during.push(During { dt, code }),
    }
    Ok(())
}

/// `name: Type`, as an argument until the caller gives it a value.
pub fn typed_name(parser: &mut Parser, mut attributes: Attributes, input: &mut Cursor) -> Result<Field> {
    let name = input.name("a name")?;
    let ty = if input.eat_symbol(":") {
        input.parse::<Type>("a type")?.into_token_stream()
    } else {
        let message = format!("`{name}` is stored in the machine, so it needs a type: `{name}: Type`");
        let error = Error::new(name.span(), message);
        if !(input.is_empty() || ["=", ";", ","].iter().any(|symbol| input.is_symbol(symbol))) {
            return Err(error);
        }
        parser.expansion.diagnostics.unknown_type(error)
    };
    let serde = attributes.take("serde").transpose()?;
    if let Some(options) = serde.as_ref().filter(|options| options.stream().to_string() != "skip") {
        let advice = was_for_serde(Cursor::inside(options));
        let advice = advice.as_deref().unwrap_or("for anything else, give it a type of your own");
        parser.error(options.span(), format!("data takes only `#[serde(skip)]`: {advice}"));
    }
    let is_reflected = is_reflected(&mut attributes, "data")?;
    attributes.refuse_others_but_was("data", &mut parser.expansion.diagnostics);
    Ok(Field { attributes, name, ty, value: FieldValue::Argument, is_saved: serde.is_none(), is_reflected })
}

/// The action block of a transition that has a syntax error earlier on, such as a missing `=>`.
fn stranded_action(input: &mut Cursor) -> Option<Code> {
    input.take_until(|next| {
        let at_item = next.peek_word().is_some_and(|word| starts_item(&word) || EDIT_WORDS.contains(&&*word));
        at_item || next.is_symbol(";") || next.is_group(Delimiter::Brace)
    });
    let holds_arms = matches!(input.previous(), Some(TokenTree::Ident(word)) if word == "one_of");
    let is_pattern =
        matches!(input.peek_at(1), Some(TokenTree::Punct(next)) if "=|".contains(next.as_char()));
    // The caller still has to skip it, to find the next item.
    block(&mut input.clone(), "an action").ok().filter(|_| !holds_arms && !is_pattern)
}
