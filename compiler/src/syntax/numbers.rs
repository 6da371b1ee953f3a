//! Rust's number literals, where a macro wants their values.

use proc_macro2::{TokenStream, TokenTree};
use syn::Lit;

use super::duration;

/// The value of `tokens`, if they are one number literal, with or without a minus.
pub fn number(tokens: &TokenStream) -> Option<f64> {
    literal(tokens).map(|(value, _)| value)
}

/// Like `number`, but only if Rust would give exactly this `f64`: the literal is finite, and has no suffix.
pub fn plain_number(tokens: &TokenStream) -> Option<f64> {
    literal(tokens).filter(|&(value, has_suffix)| value.is_finite() && !has_suffix).map(|(value, _)| value)
}

fn literal(tokens: &TokenStream) -> Option<(f64, bool)> {
    let mut tokens = tokens.clone().into_iter();
    let (sign, literal) = match (tokens.next()?, tokens.next(), tokens.next()) {
        (TokenTree::Literal(literal), None, _) => (1.0, literal),
        (TokenTree::Punct(minus), Some(TokenTree::Literal(literal)), None) if minus.as_char() == '-' => {
            (-1.0, literal)
        }
        _ => return None,
    };
    let parsed = Lit::new(literal.clone());
    let digits = match &parsed {
        _ if duration::parse(&literal).is_some() => return None,
        Lit::Int(number) => number.base10_digits(),
        Lit::Float(number) => number.base10_digits(),
        _ => return None,
    };
    Some((sign * digits.parse::<f64>().ok()?, !parsed.suffix().is_empty()))
}
