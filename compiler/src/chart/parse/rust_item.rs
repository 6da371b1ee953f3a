//! Reports a Rust item, such as a `fn`, that was written inside a chart by mistake.

use proc_macro2::Delimiter;
use syn::{Error, Item};

use super::parser::Parser;
use crate::syntax::attributes::Attributes;
use crate::syntax::cursor::Cursor;
use crate::syntax::duration;
use crate::syntax::tokens::{Append, join};

const QUALIFIERS: &[&str] = &["pub", "const", "async", "unsafe"];
/// Braces end these, if no `;` has.
const WITH_BODY: &[&str] = &["fn", "impl", "struct", "enum", "trait", "mod", "macro_rules"];
const WITHOUT_BODY: &[&str] = &["use", "static", "type"];

/// Reports the item at `input`, if there is one. It is emitted beside the chart, so that its
/// uses add no errors.
pub fn refuse_rust_item(parser: &mut Parser, attributes: &Attributes, input: &mut Cursor) -> Option<()> {
    let (start, mut ahead) = (input.remaining(), input.clone());
    let mut constant = None;
    while let Some(word) = ahead.peek_word().filter(|word| QUALIFIERS.contains(&word.as_str())) {
        constant = (word == "const").then(|| (word, ahead.span()));
        ahead.bump();
        ahead.eat_group(Delimiter::Parenthesis);
    }
    let keyword =
        ahead.peek_word().filter(|word| WITH_BODY.contains(&&**word) || WITHOUT_BODY.contains(&&**word));
    let (word, span) = keyword.map(|word| (word, ahead.span())).or(constant)?;
    ahead.take_until(|next| {
        next.is_symbol(";") || (WITH_BODY.contains(&&*word) && next.is_group(Delimiter::Brace))
    });
    ahead.bump();
    *input = ahead;

    let tokens = input.read_since(start);
    let message = format!("a chart cannot hold Rust items: put this `{word}` outside the macro");
    match syn::parse2(tokens.clone()) {
        Ok(Item::Fn(method)) if method.sig.receiver().is_some() => {
            let error = Error::new(span, message + ", and pass it the data that it needs in place of `self`");
            parser.expansion.diagnostics.push(error.clone());
            parser.header.refused_methods.push((method.sig.ident, error));
        }
        Ok(_) if !attributes.disabled => {
            parser.error(span, message);
            let item = duration::rewrite(tokens, &mut parser.expansion.diagnostics);
            parser.header.companions.add(join(&[attributes.derive(|_| true), item]));
        }
        _ => parser.error(span, message),
    }
    Some(())
}
