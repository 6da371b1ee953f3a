//! Small tools for token streams.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt};

use super::host::in_editor;

/// A name in edition 2021, but a keyword in generated code, which has walkon's edition.
const LATE_KEYWORD: &str = "gen";

/// Adds to a stream without going through it token by token, as `Extend<TokenTree>` would.
pub trait Append {
    fn add(&mut self, more: TokenStream);
    fn add_tree(&mut self, token: TokenTree);
}

impl Append for TokenStream {
    fn add(&mut self, more: TokenStream) {
        more.to_tokens(self);
    }

    fn add_tree(&mut self, token: TokenTree) {
        self.append(token);
    }
}

/// `parts`, one after another.
pub fn join(parts: &[TokenStream]) -> TokenStream {
    let mut all = TokenStream::new();
    for part in parts {
        part.to_tokens(&mut all);
    }
    all
}

pub fn list(tokens: TokenStream) -> Vec<TokenTree> {
    let mut list = Vec::new();
    for token in tokens {
        list.push(token);
    }
    list
}

pub fn stream(tokens: &[TokenTree]) -> TokenStream {
    let mut stream = TokenStream::new();
    for token in tokens {
        stream.add_tree(token.clone());
    }
    stream
}

/// A span that points at the user's token but counts as generated, so that lints pass it over.
/// In an editor it points nowhere, or else the user's token would be taken to mean that too.
pub fn generated_at(span: Span) -> Span {
    if in_editor() { Span::call_site() } else { named_at(span) }
}

/// Like `generated_at`, for a name that is made from the user's, such as `DoorData`. An editor finds its definition at
/// `span`, but refuses to rename it, which would overwrite the user's name.
pub fn named_at(span: Span) -> Span {
    Span::call_site().located_at(span)
}

/// `name` where it is declared. An editor renames only what the user's own token declares.
pub fn declared(name: &Ident) -> Ident {
    if in_editor() { name.clone() } else { generated(name) }
}

/// `name` as a generated token that still points at where the user wrote it.
pub fn generated(name: &Ident) -> Ident {
    let (mut name, span) = (name.clone(), generated_at(name.span()));
    name.set_span(span);
    if name == LATE_KEYWORD { Ident::new_raw(LATE_KEYWORD, span) } else { name }
}

/// `text`, with or without an `r#`, as an identifier in any edition. The few keywords that cannot
/// be raw get a `_` after them.
pub fn identifier(text: &str, span: Span) -> Ident {
    match text.strip_prefix("r#") {
        Some(raw) => Ident::new_raw(raw, span),
        None if ["_", "Self", "crate", "self", "super"].contains(&text) => {
            Ident::new(&format!("{text}_"), span)
        }
        None if is_keyword(text) || text == LATE_KEYWORD => Ident::new_raw(text, span),
        None => Ident::new(text, span),
    }
}

/// A visibility as generated tokens, so that lints on the items that have it pass them over.
pub fn generated_tokens(tokens: TokenStream) -> TokenStream {
    let mut marked = TokenStream::new();
    for mut token in tokens {
        token.set_span(generated_at(token.span()));
        marked.add_tree(token);
    }
    marked
}

/// A suffix that sets a generated item apart from those of other macro calls, and of other `text`.
pub fn call_site_hash(text: &str) -> String {
    let mut hasher = DefaultHasher::new();
    (format!("{:?}", Span::call_site()), text).hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// `name` without its `r#`.
pub fn plain(name: &Ident) -> String {
    let text = name.to_string();
    text.strip_prefix("r#").map(str::to_owned).unwrap_or(text)
}

/// Whether Rust takes both for one name, as it does `r#aim` and `aim`.
pub fn same_name(one: &Ident, other: &Ident) -> bool {
    plain(one) == plain(other)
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
        if let Some(first) = letters.next() {
            camel.push(first.to_ascii_uppercase());
        }
        camel.push_str(letters.as_str());
    }
    camel
}

pub fn is_punct(token: Option<&TokenTree>, symbol: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
}

/// Whether `token` is one of `words`.
pub fn is_word(token: &TokenTree, words: &[&str]) -> bool {
    matches!(token, TokenTree::Ident(word) if words.contains(&word.to_string().as_str()))
}

pub fn group(delimiter: Delimiter, content: TokenStream, span: Span) -> TokenTree {
    let mut group = Group::new(delimiter, content);
    group.set_span(span);
    group.into()
}

/// The same brackets around other content.
pub fn regroup(original: &Group, content: TokenStream) -> TokenTree {
    // rustc ignores a rebuilt invisible group, so `$e * 2` would lose its precedence.
    let is_operation = || {
        use syn::Expr::{Binary, Cast, Closure, Range, Reference, Unary};
        let parsed = syn::parse2(content.clone());
        matches!(parsed, Ok(Binary(_) | Cast(_) | Closure(_) | Range(_) | Reference(_) | Unary(_)))
    };
    if original.delimiter() == Delimiter::None && is_operation() {
        return group(Delimiter::Parenthesis, content, generated_at(original.span()));
    }
    group(original.delimiter(), content, original.span())
}

/// `tokens`, moved to `span` for error messages but resolving their names as before.
pub fn located_at(tokens: TokenStream, span: Span) -> TokenStream {
    let mut moved = TokenStream::new();
    for mut token in tokens {
        if let TokenTree::Group(group) = &token {
            token = regroup(group, located_at(group.stream(), span));
        }
        token.set_span(token.span().located_at(span));
        moved.add_tree(token);
    }
    moved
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

/// Whether `name` appears in `tokens`, as a word or in a format string.
pub fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    list(tokens).iter().any(|token| match token {
        TokenTree::Ident(word) => same_name(word, name),
        TokenTree::Group(group) => mentions(group.stream(), name),
        TokenTree::Literal(literal) => literal.to_string().contains(&plain(name)),
        TokenTree::Punct(_) => false,
    })
}

/// Adds every word in `tokens`, at any depth, to `words`.
pub fn collect_words(tokens: TokenStream, words: &mut Vec<Ident>) {
    for token in tokens {
        match token {
            TokenTree::Ident(word) => words.push(word),
            TokenTree::Group(group) => collect_words(group.stream(), words),
            TokenTree::Punct(_) | TokenTree::Literal(_) => {}
        }
    }
}

pub fn is_keyword(word: &str) -> bool {
    const KEYWORDS: &[&str] = &[
        "_", "$crate", "Self", "abstract", "as", "async", "await", "become", "box", "break", "const",
        "continue", "crate", "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "if",
        "impl", "in", "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub",
        "ref", "return", "self", "static", "struct", "super", "trait", "true", "try", "type", "typeof",
        "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
    ];
    KEYWORDS.contains(&word)
}
