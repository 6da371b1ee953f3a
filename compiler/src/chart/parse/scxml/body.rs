//! Parses the body of a `chart .. from scxml`: the bindings and declarations that go with the file.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Error, LitStr, Result, Type};
use walkon_model::suggest::nearest;

use super::bindings::{Binding, Bindings, Declared, Invoked, Sort, normalised};
use super::send::time;
use crate::chart::parse::code::block;
use crate::chart::parse::edit::chart_body;
use crate::chart::parse::parser::Parser;
use crate::chart::parse::{parameters, pattern};
use crate::chart::tree::State;
use crate::syntax::attributes::Attributes;
use crate::syntax::cursor::{Cursor, is_keyword};
use crate::syntax::tokens::{generated_at, is_punct, plain};

const WORDS: [&str; 10] =
    ["guard", "action", "value", "invoke", "event", "outputs", "delay_unit", "context", "limits", "let"];

pub fn read_body(parser: &mut Parser, body: &mut Cursor, root: &mut State) -> Bindings {
    let mut bindings = Bindings::default();
    // After an error, do not resume at `value` or `event`: both are common identifiers in Rust code.
    let starts_item = |word: &str| WORDS.contains(&word) && !["value", "event"].contains(&word);
    let errors = body.items(starts_item, |input| item(parser, input, root, &mut bindings));
    parser.expansion.diagnostics.push_all(errors);
    bindings.data = root.fields.iter().map(|field| plain(&field.name)).collect();
    bindings
}

fn item(parser: &mut Parser, input: &mut Cursor, root: &mut State, bindings: &mut Bindings) -> Result<()> {
    const WHAT: &str = "a binding such as `guard` or `action`, or `context`, `limits` or `let`, as the rest of the chart \
                        is in its file";
    let mut start = input.clone();
    let attributes = Attributes::parse(input, &mut parser.expansion.conditions)?;
    let written = input.peek_word().unwrap_or_default();
    let word =
        nearest(&written, &WORDS).filter(|_| !written.is_empty()).ok_or_else(|| input.expected(WHAT))?;
    if ["context", "limits", "let"].contains(&word) {
        // These lines mean the same as in any chart, so the ordinary parser reads them.
        input.bump();
        if word != "limits" || input.eat_group(Delimiter::Brace).is_none() {
            rest_of_line(input);
            input.eat_symbol(";");
        }
        let item = start.take_until(|next| next.remaining() == input.remaining());
        chart_body(parser, &mut Cursor::new(item, input.span()), root);
        return Ok(());
    }
    if written != word {
        parser.error(input.span(), format!("a chart has no `{written}`; did you mean `{word}`?"));
    }
    input.bump();
    attributes.refuse_others(&format!("`{word}`"), &mut parser.expansion.diagnostics);
    let ignored = &mut Bindings::default();
    let bindings = if attributes.disabled { ignored } else { bindings };
    match [Sort::Guard, Sort::Action, Sort::Value, Sort::Invoke].into_iter().find(|sort| sort.word() == word)
    {
        Some(sort) => binding(parser, sort, &attributes, input, bindings),
        None => declaration(word, input, bindings).and_then(|()| parser.end_of_line(input)),
    }
}

/// What follows `event`, `outputs` or `delay_unit`.
fn declaration(word: &str, input: &mut Cursor, bindings: &mut Bindings) -> Result<()> {
    let (span, first) = (input.span(), name(input)?);
    match word {
        "event" => {
            let payload =
                input.eat_group(Delimiter::Parenthesis).map(|payload| syn::parse2::<Type>(payload.stream()));
            let payload = payload.transpose()?.map(ToTokens::into_token_stream);
            if first.is_empty() || first.contains([' ', '*']) {
                return Err(Error::new(span, "an event has one name, without `*`"));
            } else if bindings.events.insert(first.clone(), Declared { span, payload }).is_some() {
                return Err(Error::new(
                    span,
                    format!("there is already an `event` line for `{first}`: remove one"),
                ));
            }
        }
        "outputs" => {
            bindings.outputs.insert(first, span);
            while input.eat_symbol(",") && !input.is_symbol(";") {
                let span = input.span();
                bindings.outputs.insert(name(input)?, span);
            }
        }
        _ => {
            let unit = time(&format!("1{first}"), None).filter(|_| first.starts_with(char::is_alphabetic));
            let unknown = || Error::new(span, "the unit of a delay is `ms`, `s`, `m`, `h` or `d`");
            if bindings.delay_unit.replace(unit.ok_or_else(unknown)?).is_some() {
                return Err(Error::new(span, "a chart has one `delay_unit` line: remove this one"));
            }
        }
    }
    Ok(())
}

fn name(input: &mut Cursor) -> Result<String> {
    Ok(match input.peek() {
        Some(TokenTree::Literal(_)) => normalised(&input.parse::<LitStr>("a name")?.value()),
        _ => plain(&input.name("a name from the file, or its text in quotes")?),
    })
}

fn binding(
    parser: &mut Parser,
    sort: Sort,
    attributes: &Attributes,
    input: &mut Cursor,
    bindings: &mut Bindings,
) -> Result<()> {
    let (span, name) = (input.span(), name(input)?);
    // A binding with an error keeps placeholder code, so that its uses in the file are not reported as unbound.
    let code = match sort {
        Sort::Guard => quote!(false),
        Sort::Value => quote!(::core::default::Default::default()),
        Sort::Action | Sort::Invoke => TokenStream::new(),
    };
    let mut binding = Binding { span, code, pattern: None, invoked: Invoked::default(), is_used: false };
    let outcome = match sort {
        Sort::Invoke => invoked(parser, input, &mut binding.invoked),
        _ => bound_code(parser, sort, attributes, input, &mut binding),
    };
    binding.is_used = outcome.is_err();
    if bindings.bound.insert((sort, name.clone()), binding).is_some() {
        parser.error(span, format!("there is already a binding of the {} `{name}`: remove one", sort.word()));
    }
    outcome
}

fn bound_code(
    parser: &mut Parser,
    sort: Sort,
    attributes: &Attributes,
    input: &mut Cursor,
    binding: &mut Binding,
) -> Result<()> {
    let (word, allows) = (sort.word(), attributes.allows());
    if input.eat_word("on").is_some() {
        let written = input
            .take_until(|next| next.is_symbol("=") || next.is_symbol(";") || next.is_group(Delimiter::Brace));
        let mut written = Cursor::new(written, input.previous_span());
        binding.pattern = Some(pattern(&mut written)?);
        written.expect_end("the end of the pattern")?;
    }
    if sort == Sort::Action {
        let block = block(input, "a block, as in `action creak { .. }`")?.tokens;
        binding.code = quote!(#allows #block;);
        return Ok(());
    }
    if !input.eat_symbol("=") {
        return Err(input.expected(&format!("`=`, as in `{word} name = ..;`")));
    }
    let (span, code) = (generated_at(input.span()), rest_of_line(input));
    if code.is_empty() {
        let what = if sort == Sort::Guard { "a condition" } else { "a value" };
        return Err(Error::new(input.previous_span(), format!("expected {what} after this")));
    }
    if !input.eat_symbol(";") {
        parser.error(input.previous_span(), "expected `;` after this");
    }
    // The `let` makes rustc report a type error at the user's binding, not in the code generated around it.
    binding.code = match sort {
        Sort::Guard => {
            quote_spanned!(span=> ({ #allows let __holds: ::core::primitive::bool = #code; __holds }))
        }
        _ => quote_spanned!(span=> { #allows let __value = #code; __value }),
    };
    Ok(())
}

/// `= Chart;`, or `{ entry { .. } exit { .. } }`.
fn invoked(parser: &mut Parser, input: &mut Cursor, invoked: &mut Invoked) -> Result<()> {
    if input.eat_symbol("=") {
        invoked.sub_chart = Some((parser.base(input)?, parameters::values(parser, input)));
        return parser.end_of_line(input);
    }
    let what = "`{ entry { .. } exit { .. } }`, or `= Chart;` for a sub-chart";
    let mut inside = Cursor::inside(&input.expect_group(Delimiter::Brace, what)?);
    while !inside.is_empty() {
        let blocks = match inside.eat_word("entry").or_else(|| inside.eat_word("exit")) {
            None => return Err(inside.expected("`entry` or `exit`")),
            Some(_) if inside.previous().is_some_and(|word| word.to_string() == "entry") => {
                &mut invoked.entry
            }
            Some(_) => &mut invoked.exit,
        };
        blocks.push(block(&mut inside, "a block")?);
    }
    Ok(())
}

/// Takes the tokens up to `;`, or up to the next `guard NAME` or `action NAME` if the `;` is missing.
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
