//! Tokens with the white space and the comments between them. A doc comment counts as a comment.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};

/// Longest first. `<<` and `>>` are left out, since they may close generics.
const OPERATORS: [&str; 20] = [
    "..=", "...", "..", "::", "=>", "->", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "%=",
    "^=", "&=", "|=",
];

#[derive(Clone)]
pub struct Token {
    /// The white space and comments before the token.
    pub gap: Gap,
    /// The token's text. For a group, only its opening bracket.
    pub text: String,
    /// The token's byte range in the source text.
    pub range: Range<usize>,
    pub is_word: bool,
    pub inside: Option<Inside>,
    /// The token trees to give syn when this token is parsed as Rust.
    pub trees: Vec<TokenTree>,
}

#[derive(Clone)]
pub struct Inside {
    pub tokens: Vec<Token>,
    /// The white space and comments before the closing bracket.
    pub end: Gap,
    pub close: &'static str,
}

#[derive(Clone, Default)]
pub struct Gap {
    /// Each comment, paired with the white space that comes before it.
    pub comments: Vec<(String, String)>,
    pub space: String,
}

impl Gap {
    fn read(mut text: &str) -> Self {
        let mut comments = Vec::new();
        while let Some(start) = text.find('/') {
            let (space, rest) = text.split_at(start);
            let comment = &rest[..comment_length(rest)];
            let comment =
                if is_line_comment(comment) && !is_doc(comment) { comment.trim_end() } else { comment };
            comments.push((space.to_owned(), comment.to_owned()));
            text = &rest[comment.len()..];
        }
        Self { comments, space: text.to_owned() }
    }

    pub fn is_empty(&self) -> bool {
        self.comments.is_empty() && self.space.is_empty()
    }

    /// Whether the gap contains a comment or a line break.
    pub fn parts_lines(&self) -> bool {
        !self.comments.is_empty() || self.space.contains('\n')
    }
}

pub fn is_line_comment(comment: &str) -> bool {
    comment.starts_with("//")
}

pub fn is_doc(comment: &str) -> bool {
    (comment.starts_with("///") && !comment.starts_with("////")) || comment.starts_with("//!")
}

fn comment_length(text: &str) -> usize {
    if is_line_comment(text) {
        return text.find('\n').unwrap_or(text.len());
    }
    let (bytes, mut at, mut depth) = (text.as_bytes(), 2, 1);
    while depth > 0 && at < bytes.len() {
        let pair = &bytes[at..bytes.len().min(at + 2)];
        depth += i32::from(pair == b"/*") - i32::from(pair == b"*/");
        at += if pair == b"/*" || pair == b"*/" { 2 } else { 1 };
    }
    at.min(text.len())
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text.as_str())
    }
}

/// Lexes `text`. Returns `None` if it is not valid Rust tokens.
pub fn read(text: &str) -> Option<Vec<Token>> {
    Some(Lexer { text, at: 0 }.tokens(text.parse().ok()?, false))
}

/// Lexes `group`, which must have been parsed from `text`.
pub fn read_group(text: &str, group: &Group) -> Option<Token> {
    Lexer { text, at: group.span().byte_range().start }
        .tokens(TokenTree::from(group.clone()).into(), false)
        .pop()
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl Lexer<'_> {
    fn gap(&mut self, until: usize, then: usize) -> Gap {
        let gap = Gap::read(&self.text[self.at..until]);
        self.at = then;
        gap
    }

    /// In a rule, `?name` is one word.
    fn tokens(&mut self, stream: TokenStream, is_in_rule: bool) -> Vec<Token> {
        let is_comment = |tree: &TokenTree| {
            let rest = &self.text[tree.span().byte_range().start..];
            rest.starts_with("//") || rest.starts_with("/*")
        };
        let trees = Vec::from_iter(stream.into_iter().filter(|tree| !is_comment(tree)));
        let (mut tokens, mut rest, mut heads_rule) = (Vec::<Token>::new(), &trees[..], false);
        while let Some(first) = rest.first() {
            let range = first.span().byte_range();
            if let TokenTree::Group(group) = first {
                let (open, close) = match group.delimiter() {
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::Bracket => ("[", "]"),
                    _ => ("(", ")"),
                };
                let gap = self.gap(range.start, range.start + 1);
                let inner = self.tokens(group.stream(), is_in_rule || heads_rule);
                let stream = inner.iter().flat_map(|token| token.trees.clone()).collect();
                let trees = vec![proc_macro2::Group::new(group.delimiter(), stream).into()];
                let inside = Some(Inside { tokens: inner, end: self.gap(range.end - 1, range.end), close });
                tokens.push(Token { gap, text: open.to_owned(), range, is_word: false, inside, trees });
                (rest, heads_rule) = (&rest[1..], heads_rule && open != "{");
                continue;
            }
            let (trees, after) = rest.split_at(self.length(rest, is_in_rule));
            let (end, is_word) = (
                trees[trees.len() - 1].span().byte_range().end,
                !matches!(trees.last(), Some(TokenTree::Punct(_))),
            );
            let text: String = trees.iter().map(|tree| &self.text[tree.span().byte_range()]).collect();
            heads_rule |= text == "rule" && matches!(after, [TokenTree::Ident(_), TokenTree::Group(_), ..]);
            let trees = trees[usize::from(is_word && text.starts_with('?'))..].to_vec();
            tokens.push(Token {
                gap: self.gap(range.start, end),
                text,
                range: range.start..end,
                is_word,
                inside: None,
                trees,
            });
            rest = after;
        }
        tokens
    }

    /// How many of `trees` make the next token.
    fn length(&self, trees: &[TokenTree], is_in_rule: bool) -> usize {
        let [TokenTree::Punct(first), second, ..] = trees else { return 1 };
        let between = &self.text[first.span().byte_range().end..second.span().byte_range().start];
        let is_variable = is_in_rule
            && first.as_char() == '?'
            && between.trim().is_empty()
            && matches!(second, TokenTree::Ident(name) if !["as", "else", "if"].iter().any(|word| name == word));
        if is_variable || first.as_char() == '\'' {
            return 2;
        }
        let rest = &self.text[first.span().byte_range().start..];
        let operator =
            OPERATORS.iter().find(|&&known| first.spacing() == Spacing::Joint && rest.starts_with(known));
        operator.map_or(1, |operator| operator.len())
    }
}

/// Each token and comment in order, without trailing commas: what formatting must not change.
pub fn substance(tokens: &[Token]) -> Vec<&str> {
    let mut all = Vec::new();
    add_substance(tokens, &mut all);
    all
}

fn add_substance<'a>(tokens: &'a [Token], all: &mut Vec<&'a str>) {
    let comments = |gap: &'a Gap| gap.comments.iter().map(|(_, comment)| comment.as_str());
    for (index, token) in tokens.iter().enumerate() {
        all.extend(comments(&token.gap));
        all.extend((!token.is(",") || index + 1 < tokens.len()).then_some(token.text.as_str()));
        if let Some(inside) = &token.inside {
            add_substance(&inside.tokens, all);
            all.extend(comments(&inside.end).chain([inside.close]));
        }
    }
}

/// The source text of `tokens`, without the leading gap, split at the line breaks outside strings and comments.
pub fn lines(tokens: &[Token]) -> Vec<String> {
    let mut lines = vec![String::new()];
    add_lines(tokens, true, &mut lines);
    lines
}

fn add_lines(tokens: &[Token], skips_first_gap: bool, lines: &mut Vec<String>) {
    for (index, token) in tokens.iter().enumerate() {
        if index > 0 || !skips_first_gap {
            add_gap(&token.gap, lines);
        }
        append(lines, &token.text);
        if let Some(inside) = &token.inside {
            add_lines(&inside.tokens, false, lines);
            add_gap(&inside.end, lines);
            append(lines, inside.close);
        }
    }
}

fn add_gap(gap: &Gap, lines: &mut Vec<String>) {
    let pieces = gap.comments.iter().map(|(space, comment)| (space, comment.as_str()));
    for (space, comment) in pieces.chain([(&gap.space, "")]) {
        let ended = space.matches('\n').count();
        lines.extend(std::iter::repeat_n(String::new(), ended.min(2)));
        append(lines, space.rsplit('\n').next().unwrap_or_default());
        append(lines, comment);
    }
}

fn append(lines: &mut [String], text: &str) {
    lines.last_mut().into_iter().for_each(|line| line.push_str(text));
}
