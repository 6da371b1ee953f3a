//! A condition such as `let Some(spot) = cover && spot.is_dark`. Only edition 2024 has these, so
//! they become nested `match`es and `if`s. The Rust between the `&&`s is not parsed.

use proc_macro2::{Delimiter, Ident, Spacing, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::{Error, Result};

use super::cursor::Cursor;
use super::tokens::{generated_at, is_keyword, is_punct, is_word, list, same_name};

pub struct LetChain(Vec<Link>);

struct Link {
    /// `None` for a plain test.
    pattern: Option<TokenStream>,
    value: TokenStream,
    span: Span,
}

#[derive(Clone)]
pub struct Binding {
    pub name: Ident,
    pub is_mutable: bool,
}

impl LetChain {
    /// `None` if `condition` has no `let` of its own.
    pub fn parse(condition: &TokenStream) -> Result<Option<Self>> {
        let Some(first) = own_lets(condition).first().map(|(span, _)| *span) else { return Ok(None) };
        let (mut input, mut links) = (Cursor::new(condition.clone(), first), Vec::new());
        loop {
            let (span, mut pattern) = (input.span(), None);
            if input.eat_word("let").is_some() {
                pattern = Some(let_pattern(&mut input));
                input.expect_symbol("=")?;
            }
            let start = input.remaining();
            while !input.is_empty() && !at_operator(&input, "&&") {
                if at_operator(&input, "||") {
                    let message = "`||` cannot join a condition that has a `let`: \
                                   put the alternatives in parentheses, or write two transitions";
                    return Err(Error::new(input.span(), message));
                }
                skip_token_or_head(&mut input);
            }
            let value = input.read_since(start);
            if value.is_empty() {
                return Err(input.expected("an expression"));
            }
            if let Some((span, _)) = own_lets(&value).first() {
                let message = "a `let` must stand at the top of its condition, joined to the rest by `&&`: \
                               to test without binding, write `matches!(value, PATTERN)`";
                return Err(Error::new(*span, message));
            }
            links.push(Link { pattern, value, span });
            if !input.eat_symbol("&&") {
                return Ok(Some(Self(links)));
            }
        }
    }

    /// An expression that is `yes`, with the bindings in scope, if the condition holds, and else `no`.
    pub fn nest(&self, yes: TokenStream, no: &TokenStream) -> TokenStream {
        let mut code = yes;
        for Link { pattern, value, span } in self.0.iter().rev() {
            // The parentheses allow a struct literal.
            let value = quote_spanned!(generated_at(*span)=> (#value));
            code = match pattern {
                Some(pattern) => quote!(match #value { #pattern => { #code } _ => #no }),
                None => quote!(if #value { #code } else { #no }),
            };
        }
        code
    }
}

/// What the `let`s of `condition` bind, even if they are misplaced. Of two with one name, the later.
pub fn bindings(condition: &TokenStream) -> Vec<Binding> {
    let mut bindings = Vec::new();
    for (_, pattern) in own_lets(condition) {
        add_bindings(pattern, &mut bindings);
    }
    bindings
}

fn add_bindings(pattern: TokenStream, bindings: &mut Vec<Binding>) {
    let tokens = list(pattern);
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..index], tokens.get(index + 1));
        match token {
            TokenTree::Group(group) => add_bindings(group.stream(), bindings),
            TokenTree::Ident(name) => {
                let text = name.to_string();
                // By Rust's conventions `None` and `LIMIT` are values, and not new names.
                let is_value = text.starts_with(char::is_uppercase) || is_keyword(&text);
                let is_label = is_punct(after, ':') || is_punct(after, '!') || ends_in_path(before);
                if !is_value && !is_label && !matches!(after, Some(TokenTree::Group(_))) {
                    let is_mutable = before.last().is_some_and(|last| is_word(last, &["mut"]));
                    bindings.retain(|earlier| !same_name(&earlier.name, name));
                    bindings.push(Binding { name: name.clone(), is_mutable });
                }
            }
            TokenTree::Punct(_) | TokenTree::Literal(_) => {}
        }
    }
}

/// Where `code` plainly reads the variable `name`. Code that may declare its own is left to rustc.
pub fn first_read(code: &TokenStream, name: &Ident) -> Option<Span> {
    let tokens = list(code.clone());
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..index], tokens.get(index + 1));
        let is_label = is_punct(before.last(), '.') || ends_in_path(before) || is_punct(after, ':');
        match token {
            TokenTree::Group(group) => {
                if let Some(span) = first_read(&group.stream(), name) {
                    return Some(span);
                }
            }
            TokenTree::Ident(word) if same_name(word, name) && !is_label => return Some(word.span()),
            _ if is_punct(Some(token), '|') || is_word(token, &["let", "for", "match"]) => return None,
            _ => {}
        }
    }
    None
}

fn ends_in_path(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [.., a, b] if is_punct(Some(a), ':') && is_punct(Some(b), ':'))
}

/// The place and pattern of each `let` that belongs to no `if`, block, call or macro inside `condition`.
fn own_lets(condition: &TokenStream) -> Vec<(Span, TokenStream)> {
    let (mut input, mut lets) = (Cursor::new(condition.clone(), Span::call_site()), Vec::new());
    while !input.is_empty() {
        let is_call = follows_operand(&input);
        if let Some(span) = input.eat_word("let") {
            lets.push((span, let_pattern(&mut input)));
        } else if let Some(group) = input.eat_group(Delimiter::Parenthesis) {
            if !is_call {
                lets.append(&mut own_lets(&group.stream()));
            }
        } else if is_call && input.eat_symbol("!") {
            input.eat_group(Delimiter::Parenthesis);
        } else {
            skip_token_or_head(&mut input);
        }
    }
    lets
}

/// Reads up to the `=` of a `let`, which is not that of a `..=`.
fn let_pattern(input: &mut Cursor) -> TokenStream {
    input.take_until(|next| {
        let is_range = matches!(next.previous(), Some(TokenTree::Punct(dot))
            if dot.as_char() == '.' && dot.spacing() == Spacing::Joint);
        next.is_symbol("=") && !is_range
    })
}

/// Skips one token or, at an `if` or the like, all up to the end of its first block.
fn skip_token_or_head(input: &mut Cursor) {
    let mut open_heads = 0;
    while !input.is_empty() {
        let ends_head = open_heads > 0 && input.is_group(Delimiter::Brace) && follows_operand(input);
        match input.bump() {
            Some(word) if is_word(&word, &["if", "match", "while"]) => open_heads += 1,
            Some(word) if open_heads > 0 && is_word(&word, &["let"]) => drop(let_pattern(input)),
            _ => open_heads -= usize::from(ends_head),
        }
        if open_heads == 0 {
            return;
        }
    }
}

/// Whether `symbol` is next as an operator, and so not as the start of `&&value` or a closure.
fn at_operator(input: &Cursor, symbol: &str) -> bool {
    input.is_symbol(symbol)
        && (follows_operand(input) || input.peek_at(2).is_some_and(|next| is_word(next, &["let"])))
}

fn follows_operand(input: &Cursor) -> bool {
    match input.previous() {
        Some(word @ TokenTree::Ident(name)) => {
            !is_keyword(&name.to_string()) || is_word(word, &["true", "false", "self", "Self"])
        }
        Some(TokenTree::Punct(symbol)) => symbol.as_char() == '?',
        Some(TokenTree::Group(_) | TokenTree::Literal(_)) => true,
        None => false,
    }
}
