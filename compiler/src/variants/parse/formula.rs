//! Finds the draws, the durations and the variables in an expression.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::parse::{ParseStream, Parser as _};
use syn::{Error, Expr, Lit, Result};

use super::parser::{Parser, at_label};
use crate::syntax::cursor::Cursor;
use crate::syntax::duration;
use crate::syntax::host::in_editor;
use crate::syntax::lists::List;
use crate::syntax::tokens::{generated_at, group, is_keyword, is_punct, join, list, plain};
use crate::variants::declaration::Use;
use crate::variants::formula::{Alternative, Choice, Formula, Name, Piece, follows_path_or_dot};

/// Parses the outcome of an alternative, given its label. Returns the alternative's name, that name's span and the
/// outcome.
type Outcome<T> = fn(&mut Parser, &mut Cursor, Option<Ident>) -> Result<(String, Span, T)>;

/// Reads an expression up to a `;`, a `,`, or where `stop` holds.
pub fn formula(
    parser: &mut Parser,
    input: &mut Cursor,
    what: &str,
    stop: &dyn Fn(&Cursor) -> bool,
) -> Result<Formula> {
    let span = input.span();
    let tokens = take_expression(input, stop);
    if tokens.is_empty() {
        return Err(input.expected(what));
    }
    let mut formula = pieces(parser, &mut Cursor::new(tokens, span))?;
    match ensure_expression(&formula) {
        // In an editor, keep the half-typed formula so that completion works inside it.
        Err(error) if in_editor() => parser.report(error),
        checked => checked?,
    }
    // Strip outer parentheses: the generated code does not need them, and rustc would warn about them.
    while let [Piece::Group(delimiter @ (Delimiter::Parenthesis | Delimiter::None), inner)] =
        &mut formula.pieces[..]
    {
        let is_comma = |piece: &Piece| matches!(piece, Piece::Token(token) if is_punct(Some(token), ','));
        if *delimiter == Delimiter::Parenthesis
            && (inner.pieces.is_empty() || inner.pieces.iter().any(is_comma))
        {
            break;
        }
        formula.pieces = std::mem::take(&mut inner.pieces);
    }
    parser.recovery.formulas.push(without_draws(&formula));
    parser.recovery.variables.append(&mut formula.variables());
    Ok(formula)
}

fn pieces(parser: &mut Parser, input: &mut Cursor) -> Result<Formula> {
    let span = input.span();
    let mut pieces = Vec::new();
    loop {
        let names_something_else = at_label(input) || follows_path_or_dot(&pieces);
        let piece = match input.bump() {
            None => return Ok(Formula { pieces, span }),
            Some(TokenTree::Ident(next)) if !names_something_else => word(parser, next, input)?,
            Some(TokenTree::Literal(literal)) => match duration::parse(&literal) {
                Some(duration) => Piece::Duration(duration?, literal.span()),
                None => Piece::Token(literal.into()),
            },
            Some(TokenTree::Group(group)) => bracketed(parser, &group)?,
            Some(token) => Piece::Token(token),
        };
        pieces.push(piece);
    }
}

fn bracketed(parser: &mut Parser, group: &Group) -> Result<Piece> {
    let mut inner = pieces(parser, &mut Cursor::inside(group))?;
    inner.span = group.span();
    // rustc ignores a rebuilt invisible group, so `$bonus * 2` would lose its precedence.
    let is_operation =
        || !matches!(syn::parse2(without_draws(&inner)), Ok(Expr::Path(_) | Expr::Block(_)) | Err(_));
    if group.delimiter() == Delimiter::None && is_operation() {
        inner.span = generated_at(inner.span);
        return Ok(Piece::Group(Delimiter::Parenthesis, inner));
    }
    Ok(Piece::Group(group.delimiter(), inner))
}

fn word(parser: &mut Parser, word: Ident, input: &mut Cursor) -> Result<Piece> {
    let is_macro = input.is_symbol("!") && !input.is_symbol("!=");
    if word == "chance" && is_macro {
        return Err(Error::new(
            word.span(),
            "in `variants!` a chance is a gene: write `chance(..)` without the `!`",
        ));
    }
    if word == "chance"
        && let Some(arguments) = input.eat_group(Delimiter::Parenthesis)
    {
        let mut arguments = Cursor::inside(&arguments);
        let label = label(&mut arguments)?.map(|label| Name::of(&label, &[]));
        let probability = formula(parser, &mut arguments, "a probability", &|_| false)?;
        arguments.eat_symbol(",");
        arguments.expect_end("`)`")?;
        return Ok(Piece::Chance { site: parser.site(), span: word.span(), label, probability });
    }
    if word == "one_of"
        && let Some(body) = input.eat_group(Delimiter::Brace)
    {
        return choice(parser, word.span(), &body, outcome).map(Piece::OneOf);
    }
    if !is_macro && !input.is_symbol("::") {
        parser.recovery.uses.push((Use::Variable, word.clone()));
    }
    let is_item = is_macro || input.is_symbol("::") || input.is_group(Delimiter::Parenthesis);
    Ok(if is_item || is_keyword(&word.to_string()) {
        Piece::Token(word.into())
    } else {
        Piece::Variable(word)
    })
}

/// Reads the braces of a `one_of`.
pub fn choice<T>(parser: &mut Parser, span: Span, body: &Group, outcome: Outcome<T>) -> Result<Choice<T>> {
    let mut alternatives = Vec::new();
    Cursor::inside(body).each(&mut |input| {
        let (attributes, formulas_before) = (parser.attributes(input)?, parser.recovery.formulas.len());
        attributes.refuse_others_but_was("an alternative", &mut parser.expansion.diagnostics);
        let label = label(input)?;
        let weight = formula(parser, input, "a weight", &|next| next.is_symbol("=>"))?;
        if !input.eat_symbol("=>") {
            // The supposed weight may be a component's type, which rustc would reject as an expression.
            if name_of(&weight.pieces).is_some_and(|name| name.starts_with(char::is_uppercase)) {
                parser.recovery.formulas.pop();
            }
            return Err(Error::new(weight.span, "an alternative needs a weight: write `1 => ` before it"));
        }
        let (text, span, outcome) = outcome(parser, input, label)?;
        let name = Name::new(text, span, &attributes.was);
        if attributes.disabled {
            parser.recovery.formulas.truncate(formulas_before);
        } else {
            alternatives.push(Alternative { site: parser.site(), name, weight, outcome });
        }
        Ok(())
    })?;
    if alternatives.is_empty() {
        return Err(Error::new(span, "`one_of` needs an alternative, such as `1 => ..`"));
    }
    Ok(Choice { site: parser.site(), span, alternatives })
}

fn outcome(parser: &mut Parser, input: &mut Cursor, label: Option<Ident>) -> Result<(String, Span, Formula)> {
    let value = formula(parser, input, "a value", &|_| false)?;
    let name = match label {
        Some(label) => Some((plain(&label), label.span())),
        None => name_of(&value.pieces).map(|name| (name, value.span)),
    };
    let (text, span) = name.unwrap_or_else(|| {
        let message = "this alternative has no name for its gene: give it a label, as in `big: 1 => ..`";
        parser.report(Error::new(value.span, message));
        (format!("#{}", parser.site().0), value.span)
    });
    Ok((text, span, value))
}

pub fn label(input: &mut Cursor) -> Result<Option<Ident>> {
    if !at_label(input) {
        return Ok(None);
    }
    let label = input.name("a label")?;
    input.bump();
    Ok(Some(label))
}

fn take_expression(input: &mut Cursor, stop: &dyn Fn(&Cursor) -> bool) -> TokenStream {
    let start = input.remaining();
    // Commas between `::<` and `>` separate generic arguments.
    let mut open_angles = 0_usize;
    while !input.is_symbol(";") && (open_angles > 0 || !(input.is_symbol(",") || stop(input))) {
        let mut length = 1;
        if input.is_symbol("::<") {
            (open_angles, length) = (open_angles + 1, 3);
        } else if input.is_symbol("<") && open_angles > 0 {
            open_angles += 1;
        } else if input.is_symbol(">") {
            open_angles = open_angles.saturating_sub(1);
        } else if input.is_empty() {
            break;
        }
        for _ in 0..length {
            input.bump();
        }
    }
    input.read_since(start)
}

/// The name that a value gives its alternative: a literal's text, or the last word of a path.
fn name_of(pieces: &[Piece]) -> Option<String> {
    match pieces {
        [Piece::Duration(duration, _)] => Some(format!("{}ns", duration.as_nanos())),
        [Piece::Token(TokenTree::Literal(literal))] => Some(match Lit::new(literal.clone()) {
            Lit::Str(text) => text.value(),
            Lit::Char(letter) => letter.value().into(),
            Lit::Int(number) => number.base10_digits().into(),
            Lit::Float(number) => number.base10_digits().into(),
            _ => literal.to_string(),
        }),
        [Piece::Token(minus), literal @ Piece::Token(TokenTree::Literal(_))]
            if is_punct(Some(minus), '-') =>
        {
            Some(format!("-{}", name_of(std::slice::from_ref(literal))?))
        }
        [path @ .., Piece::Group(Delimiter::Parenthesis | Delimiter::Brace, _)] | path => {
            let (mut last, mut is_after_word) = (None, false);
            for piece in path {
                let segment = match piece {
                    Piece::Variable(word) | Piece::Token(TokenTree::Ident(word)) if !is_after_word => {
                        plain(word)
                    }
                    Piece::Token(colon) if is_punct(Some(colon), ':') => String::new(),
                    _ => return None,
                };
                is_after_word = !segment.is_empty();
                last = Some(segment);
            }
            last
        }
    }
}

/// Checks the syntax here, because rustc would discard the whole expansion and then report every use of the NPC.
fn ensure_expression(formula: &Formula) -> Result<()> {
    let tokens = without_draws(formula);
    let last = list(tokens.clone()).last().map_or(formula.span, TokenTree::span);
    let whole = |input: ParseStream| match input.parse::<Expr>() {
        Ok(_) if input.is_empty() => Ok(()),
        Ok(_) => Err(input.error("the expression ends before this: is a `;` or a `,` missing?")),
        Err(error) if input.is_empty() && error.to_string().starts_with("unexpected end") => {
            Err(Error::new(last, "the expression is cut short here"))
        }
        Err(error) => Err(error),
    };
    whole.parse2(tokens.clone()).map_err(|error| nested_range(tokens).unwrap_or(error))
}

/// The error for `Type { field in low..high }` inside a formula. Only a component's own fields can take a range.
fn nested_range(tokens: TokenStream) -> Option<Error> {
    list(tokens).iter().find_map(|token| {
        let TokenTree::Group(group) = token else { return None };
        let mut fields = Cursor::inside(group);
while group.delimiter() == Delimiter::Brace && !fields.is_empty() {
            if let (Ok(name), Some(span)) = (fields.name("a field"), fields.eat_word("in")) {
                let message = format!(
                    "a range cannot be drawn inside a value: declare `{name}: Type in ..;` in `params`, and write only `{name}` here"
                );
                return Some(Error::new(span, message));
            }
            fields.take_until(|next| next.is_symbol(","));
            fields.bump();
        }
        nested_range(group.stream())
    })
}

fn without_draws(formula: &Formula) -> TokenStream {
    join(&formula.pieces.mapped(&|piece| match piece {
        Piece::Token(token) => token.clone().into(),
        Piece::Variable(word) => TokenTree::from(word.clone()).into(),
        Piece::Group(delimiter, inner) => group(*delimiter, without_draws(inner), inner.span).into(),
        Piece::Duration(value, span) if in_editor() => duration::expression(*value, *span),
        Piece::Chance { .. } if in_editor() => quote!(true),
        Piece::OneOf(_) if in_editor() => quote!(::core::default::Default::default()),
        Piece::Duration(_, span) | Piece::Chance { span, .. } | Piece::OneOf(Choice { span, .. }) => {
            quote_spanned!(generated_at(*span)=> unknown)
        }
    }))
}
