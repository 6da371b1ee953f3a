//! Reads the macros' own grammar, and lifts the Rust inside it out as unparsed tokens.
//!
//! Leaving guards and actions to rustc keeps half-typed code expanding for the editor, and
//! skipping to the next item after an error lets one run report them all.

use std::rc::Rc;

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Error, Result};

pub use super::tokens::is_keyword;
use super::tokens::{is_punct, list, stream};

#[derive(Clone)]
pub struct Cursor {
    /// Shared, so that a clone to look ahead with costs nothing.
    tokens: Rc<[TokenTree]>,
    at: usize,
    /// Where to point when the input is empty.
    end: Span,
}

impl Cursor {
    pub fn new(input: TokenStream, end: Span) -> Self {
        let mut tokens = Vec::new();
        unwrap_fragments(input, &mut tokens);
        Self { tokens: tokens.into(), at: 0, end }
    }

    pub fn inside(group: &Group) -> Self {
        Self::new(group.stream(), group.span_close())
    }

    pub fn is_empty(&self) -> bool {
        self.at >= self.tokens.len()
    }

    pub fn peek(&self) -> Option<&TokenTree> {
        self.peek_at(0)
    }

    pub fn peek_at(&self, ahead: usize) -> Option<&TokenTree> {
        self.tokens.get(self.at + ahead)
    }

    /// How many tokens are left.
    pub fn remaining(&self) -> usize {
        self.tokens.len().saturating_sub(self.at)
    }

    /// The token that was read last.
    pub fn previous(&self) -> Option<&TokenTree> {
        self.tokens.get(self.at.checked_sub(1)?)
    }

    /// Whether the token that was read last is a word after a `.`, as in `self.state`.
    pub fn follows_member(&self) -> bool {
        let before = |count: usize| self.tokens.get(self.at.checked_sub(count)?);
        matches!(before(1), Some(TokenTree::Ident(_)))
            && is_punct(before(2), '.')
            && !is_punct(before(3), '.')
    }

    /// Where the token that was read last ends.
    pub fn previous_span(&self) -> Span {
        match self.previous() {
            Some(TokenTree::Group(group)) => group.span_close(),
            Some(token) => token.span(),
            None => self.span(),
        }
    }

    pub fn bump(&mut self) -> Option<TokenTree> {
        let token = self.peek().cloned()?;
        self.at += 1;
        Some(token)
    }

    /// The span of the next token or, at the end, of the last one.
    pub fn span(&self) -> Span {
        let token = self.peek().or(self.tokens.last());
        token.map_or(self.end, TokenTree::span)
    }

    /// An error that says what should come next.
    pub fn expected(&self, what: &str) -> Error {
        match self.peek() {
            Some(TokenTree::Group(group)) => Error::new(group.span_open(), format!("expected {what}")),
            Some(token) => Error::new(token.span(), format!("expected {what}, found `{token}`")),
            None if self.tokens.is_empty() => Error::new(self.end, format!("expected {what}")),
            None => Error::new(self.span(), format!("expected {what} after this")),
        }
    }

    /// The next token as text, if it is a word.
    pub fn peek_word(&self) -> Option<String> {
        match self.peek()? {
            TokenTree::Ident(word) => Some(word.to_string()),
            _ => None,
        }
    }

    pub fn is_word(&self, word: &str) -> bool {
        matches!(self.peek(), Some(TokenTree::Ident(next)) if next == word)
    }

    pub fn eat_word(&mut self, word: &str) -> Option<Span> {
        self.is_word(word).then(|| self.bump())?.map(|t| t.span())
    }

    pub fn expect_word(&mut self, word: &str) -> Result<Span> {
        let span = self.eat_word(word);
        span.ok_or_else(|| self.expected(&format!("`{word}`")))
    }

    /// Whether the next tokens spell `symbol`, such as `;` or `=>`.
    pub fn is_symbol(&self, symbol: &str) -> bool {
        symbol.chars().enumerate().all(|(index, letter)| {
            matches!(self.peek_at(index), Some(TokenTree::Punct(punct))
                if punct.as_char() == letter
                    && (index + 1 == symbol.len() || punct.spacing() == Spacing::Joint))
        })
    }

    pub fn eat_symbol(&mut self, symbol: &str) -> bool {
        let found = self.is_symbol(symbol);
        if found {
            self.at += symbol.len();
        }
        found
    }

    pub fn expect_symbol(&mut self, symbol: &str) -> Result<()> {
        if self.eat_symbol(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    /// An identifier that generated code can use: no keyword and not `_`.
    pub fn name(&mut self, what: &str) -> Result<Ident> {
        match self.peek() {
            Some(TokenTree::Ident(name)) if !is_keyword(&name.to_string()) => {
                let name = name.clone();
                self.at += 1;
                Ok(name)
            }
            _ => Err(self.expected(what)),
        }
    }

    pub fn is_group(&self, delimiter: Delimiter) -> bool {
        matches!(self.peek(), Some(TokenTree::Group(group)) if group.delimiter() == delimiter)
    }

    pub fn eat_group(&mut self, delimiter: Delimiter) -> Option<Group> {
        match self.is_group(delimiter).then(|| self.bump())? {
            Some(TokenTree::Group(group)) => Some(group),
            _ => None,
        }
    }

    pub fn expect_group(&mut self, delimiter: Delimiter, what: &str) -> Result<Group> {
        self.eat_group(delimiter).ok_or_else(|| self.expected(what))
    }

    pub fn expect_end(&self, what: &str) -> Result<()> {
        if self.is_empty() { Ok(()) } else { Err(self.expected(what)) }
    }

    /// The tokens up to where `stop` holds, or to the end.
    pub fn take_until(&mut self, stop: impl Fn(&Self) -> bool) -> TokenStream {
        let start = self.at;
        while !self.is_empty() && !stop(self) {
            self.at += 1;
        }
        stream(&self.tokens[start..self.at])
    }

    /// The tokens that have been read since `remaining` were left.
    pub fn read_since(&self, remaining: usize) -> TokenStream {
        stream(&self.tokens[self.tokens.len() - remaining..self.at])
    }

    pub fn take_rest(&mut self) -> TokenStream {
        self.take_until(|_| false)
    }

    /// Reads as much as `T` takes, up to the next `;` at most.
    pub fn parse<T: Parse>(&mut self, what: &str) -> Result<T> {
        self.parse_with(what, T::parse)
    }

    /// Reads as much as `parser` takes, up to the next `;` at most.
    pub fn parse_with<T>(&mut self, what: &str, parser: fn(ParseStream) -> Result<T>) -> Result<T> {
        let mut parsed = None;
        self.run(what, &mut |input| {
            parsed = Some(parser(input)?);
            Ok(())
        })?;
        parsed.ok_or_else(|| self.expected(what))
    }

    /// Separate from the generic `parse_with`, so that it is compiled only once.
    fn run(&mut self, what: &str, parser: &mut dyn FnMut(ParseStream) -> Result<()>) -> Result<()> {
        let rest = &self.tokens[self.at..];
        let length = rest.iter().position(|token| is_punct(Some(token), ';'));
        let statement = &rest[..length.unwrap_or(rest.len())];
        let Some(last) = statement.last() else {
            return Err(self.expected(what));
        };
        let prefix = |input: ParseStream| match parser(input) {
            Ok(()) => Ok(list(input.parse()?).len()),
            // syn would point at the whole macro call.
            Err(error) if input.is_empty() && ran_out(&error) => {
                Err(Error::new(last.span(), format!("{what} is cut short here")))
            }
            Err(error) => Err(error),
        };
        let unread = prefix.parse2(stream(statement))?;
        self.at += statement.len().saturating_sub(unread);
        Ok(())
    }

    /// Calls `item` until the input ends, and gives the errors. After one it goes on at the next item:
    /// past a `;` or a block, or at a word for which `starts_item` holds.
    pub fn items(
        &mut self,
        starts_item: impl Fn(&str) -> bool,
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Vec<Error> {
        self.dyn_items(&starts_item, &mut item)
    }

    /// The body of `items`, without generics so that it is compiled once.
    fn dyn_items(
        &mut self,
        starts_item: &dyn Fn(&str) -> bool,
        item: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Vec<Error> {
        let mut errors = Vec::new();
        while !self.is_empty() {
            let start = self.at;
            if self.eat_symbol(";") {
                continue;
            }
            if let Err(error) = item(self) {
                errors.push(error);
                self.skip_to_item(start, starts_item);
            }
        }
        errors
    }

    /// Skips the rest of a faulty item that began at `start`.
    fn skip_to_item(&mut self, start: usize, starts_item: &dyn Fn(&str) -> bool) {
        // An unfinished item may have taken the next one's first word for a name.
        let took_word =
            matches!(self.previous(), Some(TokenTree::Ident(word)) if starts_item(&word.to_string()));
        let is_followed = !matches!(self.peek(), Some(TokenTree::Punct(_)) | None);
        if took_word && is_followed && self.at > start + 1 {
            self.at -= 1;
        }
        while !self.is_empty() {
            let at_item = self.peek_word().is_some_and(|word| starts_item(&word));
            if at_item && self.at > start && !is_punct(self.tokens.get(self.at - 1), '.') {
                break;
            }
            let block = self.is_group(Delimiter::Brace);
            let skipped = self.bump();
            let goes_on = self.is_symbol("=>") || self.is_symbol("|") || self.is_word("if");
            if is_punct(skipped.as_ref(), ';') || (block && !goes_on) {
                break;
            }
        }
    }

    /// Calls `element` for each part of a comma-separated list that fills the input.
    pub fn each(&mut self, element: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        while !self.is_empty() {
            element(self)?;
            if !self.is_empty() {
                self.expect_symbol(",")?;
            }
        }
        Ok(())
    }

    /// Like `each`, but collects the results.
    pub fn list<T>(&mut self, mut element: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut elements = Vec::new();
        self.each(&mut |input| {
            elements.push(element(input)?);
            Ok(())
        })?;
        Ok(elements)
    }
}

/// Whether syn met the end of its input, which it sometimes shows only by having no place.
pub fn ran_out(error: &Error) -> bool {
    let has_no_place = format!("{:?}", error.span()) == format!("{:?}", Span::call_site());
    has_no_place || error.to_string().starts_with("unexpected end")
}

/// A user's `macro_rules!` wraps its fragments in invisible groups. Those around a single token
/// or a visibility group nothing, and would only hide it.
fn unwrap_fragments(input: TokenStream, tokens: &mut Vec<TokenTree>) {
    for token in input {
        match &token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                let mut content = group.stream().into_iter();
                let is_pub = matches!(content.next(), Some(TokenTree::Ident(word)) if word == "pub");
                if is_pub || content.next().is_none() {
                    unwrap_fragments(group.stream(), tokens);
                } else {
                    tokens.push(token);
                }
            }
            _ => tokens.push(token),
        }
    }
}
