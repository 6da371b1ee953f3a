//! Finds the draws, the durations and the variables in an expression.

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use quote::quote_spanned;
use syn::parse::{ParseStream, Parser as _};
use syn::{Error, Expr, Lit, Result};

use super::Parser;
use super::variant::EDITS;
use crate::syntax::cursor::{Cursor, is_keyword};
use crate::syntax::duration;
use crate::syntax::tokens::{generated_at, group, is_punct, plain};
use crate::variants::formula::{Alternative, Choice, Formula, Name, Piece, follows_path_or_dot};

impl Parser<'_> {
    /// Reads an expression up to a `;`, a `,`, or where `stop` holds.
    pub(super) fn formula(
        &mut self,
        input: &mut Cursor,
        what: &str,
        stop: impl Fn(&Cursor) -> bool,
    ) -> Result<Formula> {
        let span = input.span();
        let tokens = take_expression(input, stop);
        if tokens.is_empty() {
            return Err(input.expected(what));
        }
        let mut formula = self.pieces(&mut Cursor::new(tokens, span))?;
        ensure_expression(&formula)?;
        // Where the expression ends up they are not needed, and rustc would warn about them.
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
        self.salvage.formulas.push(without_draws(&formula));
        self.salvage.variables.extend(formula.variables());
        Ok(formula)
    }

    fn pieces(&mut self, input: &mut Cursor) -> Result<Formula> {
        let span = input.span();
        let mut pieces = Vec::new();
        loop {
            let names_something_else = at_label(input) || follows_path_or_dot(&pieces);
            let piece = match input.bump() {
                None => return Ok(Formula { pieces, span }),
                Some(TokenTree::Ident(word)) if !names_something_else => self.word(word, input)?,
                Some(TokenTree::Literal(literal)) => match duration::parse(&literal) {
                    Some(duration) => Piece::Duration(duration?, literal.span()),
                    None => Piece::Token(literal.into()),
                },
                Some(TokenTree::Group(group)) => self.group(&group)?,
                Some(token) => Piece::Token(token),
            };
            pieces.push(piece);
        }
    }

    fn group(&mut self, group: &Group) -> Result<Piece> {
        let mut inner = self.pieces(&mut Cursor::inside(group))?;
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

    fn word(&mut self, word: Ident, input: &mut Cursor) -> Result<Piece> {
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
            let probability = self.formula(&mut arguments, "a probability", |_| false)?;
            arguments.expect_end("`)`")?;
            return Ok(Piece::Chance { site: self.site(), span: word.span(), label, probability });
        }
        if word == "one_of"
            && let Some(body) = input.eat_group(Delimiter::Brace)
        {
            return self.choice(word.span(), &body, Self::outcome).map(Piece::OneOf);
        }
        let is_item = is_macro || input.is_symbol("::") || input.is_group(Delimiter::Parenthesis);
        Ok(if is_item || is_keyword(&word.to_string()) {
            Piece::Token(word.into())
        } else {
            Piece::Variable(word)
        })
    }

    /// Reads the braces of a `one_of`. `outcome` is given the label, and returns the name to use.
    pub(super) fn choice<T>(
        &mut self,
        span: Span,
        body: &Group,
        outcome: impl Fn(&mut Self, &mut Cursor, Option<Ident>) -> Result<(String, Span, T)>,
    ) -> Result<Choice<T>> {
        let alternatives = Cursor::inside(body).list(|input| {
            let attributes = self.attributes(input)?;
            attributes.refuse_others_but_was("an alternative", &mut self.expansion.diagnostics);
            let label = label(input)?;
            let weight = self.formula(input, "a weight", |next| next.is_symbol("=>"))?;
            if !input.eat_symbol("=>") {
                // It may be a component, which is no value.
                if name_of(&weight.pieces).is_some_and(|name| name.starts_with(char::is_uppercase)) {
                    self.salvage.formulas.pop();
                }
                return Err(Error::new(
                    weight.span,
                    "an alternative needs a weight: write `1 => ` before it",
                ));
            }
            let (text, span, outcome) = outcome(self, input, label)?;
            let name = Name::new(text, span, &attributes.was);
            Ok((!attributes.disabled).then(|| Alternative { site: self.site(), name, weight, outcome }))
        })?;
        let alternatives: Vec<_> = alternatives.into_iter().flatten().collect();
        if alternatives.is_empty() {
            return Err(Error::new(span, "`one_of` needs an alternative, such as `1 => ..`"));
        }
        Ok(Choice { site: self.site(), span, alternatives })
    }

    fn outcome(&mut self, input: &mut Cursor, label: Option<Ident>) -> Result<(String, Span, Formula)> {
        let value = self.formula(input, "a value", |_| false)?;
        let name = match label {
            Some(label) => Some((plain(&label), label.span())),
            None => name_of(&value.pieces).map(|name| (name, value.span)),
        };
        let (text, span) = name.unwrap_or_else(|| {
            let message = "this alternative has no name for its gene: give it a label, as in `big: 1 => ..`";
            self.report(Error::new(value.span, message));
            (format!("#{}", self.site().0), value.span)
        });
        Ok((text, span, value))
    }
}

/// Whether `NAME:` comes next.
pub fn at_label(input: &Cursor) -> bool {
    let is_path = matches!(input.peek_at(1), Some(TokenTree::Punct(colon)) if colon.spacing() == Spacing::Joint)
        && is_punct(input.peek_at(2), ':');
    input.peek_word().is_some() && is_punct(input.peek_at(1), ':') && !is_path
}

/// Whether another parameter, slot or edit begins here, so that a `;` must have been forgotten.
pub fn at_next_item(input: &Cursor) -> bool {
    let is_name = |word: String| !is_keyword(&word) && !["to", "later", "via"].contains(&word.as_str());
    let at_edit = EDITS.iter().any(|verb| input.is_word(verb))
        && matches!(input.peek_at(1), Some(TokenTree::Ident(next)) if is_name(next.to_string()))
        && !is_punct(input.previous(), '.');
    at_edit || at_label(input) || input.is_symbol("#")
}

pub fn label(input: &mut Cursor) -> Result<Option<Ident>> {
    if !at_label(input) {
        return Ok(None);
    }
    let label = input.name("a label")?;
    input.bump();
    Ok(Some(label))
}

fn take_expression(input: &mut Cursor, stop: impl Fn(&Cursor) -> bool) -> TokenStream {
    let mut tokens = TokenStream::new();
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
        tokens.extend((0..length).filter_map(|_| input.bump()));
    }
    tokens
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
            let segments = path.iter().map(|piece| match piece {
                Piece::Variable(word) | Piece::Token(TokenTree::Ident(word)) => Some(plain(word)),
                Piece::Token(colon) if is_punct(Some(colon), ':') => Some(String::new()),
                _ => None,
            });
            let segments: Vec<_> = segments.collect::<Option<_>>()?;
            let is_path = segments.windows(2).all(|pair| pair.iter().any(String::is_empty));
            segments.last().filter(|_| is_path).cloned()
        }
    }
}

/// A syntax error left for rustc would discard the whole expansion, and every use would fail too.
fn ensure_expression(formula: &Formula) -> Result<()> {
    let tokens = without_draws(formula);
    let last = tokens.clone().into_iter().last().map_or(formula.span, |token| token.span());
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

/// The error for a `Type { field in low..high }`, as only a component's own fields can be drawn so.
fn nested_range(tokens: TokenStream) -> Option<Error> {
    tokens.into_iter().find_map(|token| {
        let TokenTree::Group(group) = token else { return None };
        let mut fields = Cursor::inside(&group);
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
    let each = formula.pieces.iter().map(|piece| match piece {
        Piece::Token(token) => token.clone().into(),
        Piece::Variable(word) => TokenTree::from(word.clone()).into(),
        Piece::Group(delimiter, inner) => group(*delimiter, without_draws(inner), inner.span).into(),
        Piece::Duration(_, span) | Piece::Chance { span, .. } | Piece::OneOf(Choice { span, .. }) => {
            quote_spanned!(generated_at(*span)=> unknown)
        }
    });
    each.collect()
}
