//! Duration literals: `250ms`, `1.5s`, `2h`.

use std::time::Duration;

use proc_macro2::{Literal, Span, TokenStream, TokenTree};
use quote::quote_spanned;
use syn::{Error, Lit, Result};
use walkon_model::units;

use super::diagnostics::Diagnostics;
use super::tokens::{Append, generated_at, regroup};

/// The value of `literal`, or `None` if it is one of Rust's own.
pub fn parse(literal: &Literal) -> Option<Result<Duration>> {
    let text = literal.to_string();
    if !text.starts_with(|first: char| first.is_ascii_digit())
        || !text.ends_with(|last: char| last.is_alphabetic())
    {
        return None;
    }
    let parsed = Lit::new(literal.clone());
    let digits = match &parsed {
        Lit::Int(number) => number.base10_digits(),
        Lit::Float(number) => number.base10_digits(),
        _ => return None,
    };
    let suffix = parsed.suffix();
    if ["", "usize", "isize"].contains(&suffix) {
        return None;
    }
    let value = match units::nanoseconds(suffix) {
        Some(unit) => exact(digits, unit.into()).map_err(|problem| format!("`{text}` {problem}")),
        None => Err(format!("`{suffix}` is not a unit of time: use `us`, `ms`, `s`, `min` or `h`")),
    };
    Some(value.map_err(|message| Error::new(literal.span(), message)))
}

/// `digits` times `unit` nanoseconds. It works in integers, because `0.1s` must be exactly 100 ms.
pub fn exact(digits: &str, unit: u128) -> std::result::Result<Duration, &'static str> {
    const TOO_LONG: &str = "is longer than the 584 years that a machine can count";
    const TOO_FINE: &str = "is not a whole number of nanoseconds";
    if digits.contains(['e', 'E']) {
        return Err("has an exponent: write the digits out");
    }
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let fraction = fraction.trim_end_matches('0');
    if fraction.len() > 18 {
        return Err(TOO_FINE);
    }
    let scale = 10u128.pow(fraction.len() as u32);
    let scaled = format!("{whole}{fraction}").parse::<u128>().ok();
    let scaled = scaled.and_then(|n| n.checked_mul(unit)).ok_or(TOO_LONG)?;
    if scaled % scale != 0 {
        return Err(TOO_FINE);
    }
    let nanos = u64::try_from(scaled / scale).map_err(|_| TOO_LONG)?;
    Ok(Duration::from_nanos(nanos))
}

/// The value of `tokens`, if they are one valid duration literal.
pub fn constant(tokens: &TokenStream) -> Option<Duration> {
    let mut tokens = tokens.clone().into_iter();
    match (tokens.next()?, tokens.next()) {
        (TokenTree::Literal(literal), None) => parse(&literal)?.ok(),
        _ => None,
    }
}

/// `value` as a constant expression.
pub fn expression(value: Duration, span: Span) -> TokenStream {
    let (seconds, nanos) = (value.as_secs(), value.subsec_nanos());
    quote_spanned!(generated_at(span)=> ::core::time::Duration::new(#seconds, #nanos))
}

/// The value of `tokens`, if [`expression`] has made them.
pub fn of_expression(tokens: &TokenStream) -> Option<Duration> {
    let TokenTree::Group(arguments) = tokens.clone().into_iter().last()? else { return None };
    let arguments = arguments.stream().to_string().replace(' ', "");
    let (seconds, nanos) = arguments.strip_suffix("u32")?.split_once("u64,")?;
    let value =
        Duration::from_secs(seconds.parse().ok()?).checked_add(Duration::from_nanos(nanos.parse().ok()?))?;
    (expression(value, Span::call_site()).to_string() == tokens.to_string()).then_some(value)
}

/// The expression for `literal`, or `None` if it is one of Rust's own.
pub fn rewrite_literal(literal: &Literal, diagnostics: &mut Diagnostics) -> Option<TokenStream> {
    let value = diagnostics.ok(parse(literal)?);
    Some(expression(value.unwrap_or_default(), literal.span()))
}

/// `tokens` with every duration literal replaced by an expression.
pub fn rewrite(tokens: TokenStream, diagnostics: &mut Diagnostics) -> TokenStream {
    let mut rewritten = TokenStream::new();
    for token in tokens {
        rewritten.add(match &token {
            TokenTree::Literal(literal) => {
                rewrite_literal(literal, diagnostics).unwrap_or_else(|| token.into())
            }
            TokenTree::Group(group) => regroup(group, rewrite(group.stream(), diagnostics)).into(),
            _ => token.into(),
        });
    }
    rewritten
}
