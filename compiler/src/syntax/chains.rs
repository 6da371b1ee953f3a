//! Limits the length of chains such as `- - - x`, `a + b + c` and `Box<Box<T>>`.
//!
//! They have no brackets, yet each link is a level of the syntax tree, so a long chain would overflow syn's stack.

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};

use super::tokens::{is_keyword, is_punct, list};

/// An upper bound on the depth of any syntax tree in `tokens`, or the place where it passes `limit`.
pub fn depth(tokens: TokenStream, limit: usize) -> Result<usize, Span> {
    let tokens = list(tokens);
    let (mut chain, mut deepest) = (Chain::default(), 0);
    for (index, token) in tokens.iter().enumerate() {
        let previous = index.checked_sub(1).map(|index| &tokens[index]);
        if chain.ends_at(previous, token) {
            chain = Chain::default();
        }
        match token {
            TokenTree::Group(group) => {
                chain.links += usize::from(!is_punct(previous, '#'));
                chain.inside = chain.inside.max(depth(group.stream(), limit)?);
            }
            TokenTree::Punct(punct) => chain.add_symbol(punct.as_char(), previous),
            TokenTree::Ident(word) => chain.links += usize::from(is_keyword(&word.to_string())),
            TokenTree::Literal(_) => {}
        }
        deepest = deepest.max(chain.links + chain.inside);
        if deepest > limit {
            return Err(token.span());
        }
    }
    Ok(deepest)
}

/// The tokens since the last separator.
#[derive(Default)]
struct Chain {
    /// Its symbols, keywords and brackets.
    links: usize,
    /// The depth inside the deepest of those brackets.
    inside: usize,
    /// How many `<` may be open, between which a comma separates nothing.
    angles: usize,
    /// Whether the chain may hold a closure, between whose parameters a comma does not end the chain either.
    has_bar: bool,
    /// Whether the last symbol followed an operand.
    after_infix: bool,
}

impl Chain {
    fn add_symbol(&mut self, symbol: char, previous: Option<&TokenTree>) {
        let ends_and = self.after_infix && is_punct(previous, '&');
        self.after_infix = is_operand(previous);
        self.links += match symbol {
            '#' | ',' | ';' => 0,
            '&' if ends_and => 0,
            // These may open a type, for which syn needs the most stack.
            '&' if !self.after_infix => 2,
            '<' => 3,
            _ => 1,
        };
        match symbol {
            '<' => self.angles += 1,
            '>' if !is_punct(previous, '-') => self.angles = self.angles.saturating_sub(1),
            // After an operand it is an operator.
            '|' => self.has_bar |= !is_operand(previous),
            _ => {}
        }
    }

    fn ends_at(&self, previous: Option<&TokenTree>, token: &TokenTree) -> bool {
        let after_block =
            matches!(previous, Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace);
        match token {
            TokenTree::Punct(punct) => match punct.as_char() {
                ';' => true,
                ',' => self.angles == 0 && !self.has_bar,
                '>' => matches!(previous, Some(TokenTree::Punct(first))
                    if first.as_char() == '=' && first.spacing() == Spacing::Joint),
                _ => false,
            },
            TokenTree::Ident(word) => after_block && !["else", "as", "in"].iter().any(|link| word == link),
            _ => false,
        }
    }
}

fn is_operand(token: Option<&TokenTree>) -> bool {
    match token {
        Some(TokenTree::Ident(word)) => !is_keyword(&word.to_string()),
        Some(TokenTree::Group(group)) => group.delimiter() != Delimiter::Bracket,
        Some(TokenTree::Literal(_)) => true,
        Some(TokenTree::Punct(_)) | None => false,
    }
}
