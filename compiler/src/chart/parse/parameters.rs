//! A chart's parameters, and the values that a state gives to those of its sub-chart.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::Error;

use super::code::argument;
use super::parser::Parser;
use super::state::typed_name;
use crate::chart::tree::{Field, FieldValue};
use crate::syntax::attributes::Attributes;
use crate::syntax::cursor::Cursor;
use crate::syntax::tokens::is_punct;

/// Reads the `to: Pos, ..` in the brackets after a chart's name.
pub fn declarations(parser: &mut Parser, input: &mut Cursor) -> Vec<Field> {
    let mut fields = Vec::new();
    let outcome = input.each(&mut |input| {
        let attributes = Attributes::parse(input, &mut parser.expansion.conditions)?;
        let field = Field { value: FieldValue::Parameter, ..typed_name(parser, attributes, input)? };
        if input.eat_symbol("=") {
            let name = &field.name;
            let message = format!(
                "a parameter has no default: remove this value, or declare `{name}` with `let` in the chart's body"
            );
            parser.error(input.span(), message);
            argument(input)?;
        }
        if !field.attributes.disabled {
            fields.push(field);
        }
        Ok(())
    });
    parser.expansion.diagnostics.ok(outcome);
    fields
}

/// Reads the `(well)` of `state Go = Walk(well)`, if it is there. `None` after an error.
pub fn values(parser: &mut Parser, input: &mut Cursor) -> Option<Vec<TokenStream>> {
    let Some(list) = input.eat_group(Delimiter::Parenthesis) else { return Some(Vec::new()) };
    let values = Cursor::inside(&list).list(|list| match list.peek() {
        Some(TokenTree::Ident(name)) if is_punct(list.peek_at(1), ':') && !is_punct(list.peek_at(2), ':') => {
            let message = format!("a sub-chart takes its values in order, without names: remove `{name}:`");
            Err(Error::new(name.span(), message))
        }
        _ => argument(list),
    });
    parser.expansion.diagnostics.ok(values)
}

/// Reports the `(well)` of `chart Run from Walk(well)`, if it is there.
pub fn refuse_values_for_base(parser: &mut Parser, input: &mut Cursor) {
    if let Some(list) = input.eat_group(Delimiter::Parenthesis) {
        let name = &parser.header.name;
        let message = format!(
            "a derived chart inherits the parameters of its base: remove these values, and give them where `{name}` is made"
        );
        parser.error(list.span(), message);
    }
}
