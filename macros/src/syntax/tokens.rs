//! Small tools for token streams.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

/// A span that points at the user's token but counts as generated, so that lints pass it over.
pub fn generated_at(span: Span) -> Span {
    Span::call_site().located_at(span)
}

/// `name` as a generated token that still points at where the user wrote it.
pub fn generated(name: &Ident) -> Ident {
    let mut name = name.clone();
    name.set_span(generated_at(name.span()));
    name
}

/// `name` without its `r#`.
pub fn plain(name: &Ident) -> String {
    let text = name.to_string();
    text.strip_prefix("r#").map(str::to_owned).unwrap_or(text)
}

/// `HullRadar` as `hull_radar`.
pub fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut after_word = false;
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && after_word {
            snake.push('_');
        }
        after_word = letter.is_ascii_lowercase() || letter.is_ascii_digit();
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

/// `hull_radar` as `HullRadar`.
pub fn camel_case(name: &str) -> String {
    let mut camel = String::new();
    for word in name.split('_') {
        let mut letters = word.chars();
        camel.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        camel.extend(letters);
    }
    camel
}

pub fn is_punct(token: Option<&TokenTree>, symbol: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
}

pub fn group(delimiter: Delimiter, content: TokenStream, span: Span) -> TokenTree {
    let mut group = Group::new(delimiter, content);
    group.set_span(span);
    group.into()
}

/// The same brackets around other content.
pub fn regroup(original: &Group, content: TokenStream) -> TokenTree {
    group(original.delimiter(), content, original.span())
}

/// `tokens`, moved to `span` for error messages but resolving their names as before.
pub fn located_at(tokens: TokenStream, span: Span) -> TokenStream {
    let moved = tokens.into_iter().map(|mut token| {
        if let TokenTree::Group(group) = &token {
            token = regroup(group, located_at(group.stream(), span));
        }
        token.set_span(token.span().located_at(span));
        token
    });
    moved.collect()
}

/// The first bracket that lies more than `limit` deep. It does not recurse.
pub fn nested_deeper_than(limit: usize, tokens: TokenStream) -> Option<Span> {
    let mut open = vec![tokens.into_iter()];
    while let Some(innermost) = open.last_mut() {
        match innermost.next() {
            Some(TokenTree::Group(group)) if open.len() > limit => return Some(group.span_open()),
            Some(TokenTree::Group(group)) => open.push(group.stream().into_iter()),
            Some(_) => {}
            None => drop(open.pop()),
        }
    }
    None
}
