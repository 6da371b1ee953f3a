//! Parses the `context`, `events`, `limits` and `semantics` lines.

use proc_macro2::{Delimiter, Span};
use syn::{Error, Result};
use walkon_model::suggest::did_you_mean;

use super::events::events;
use super::parser::Parser;
use crate::chart::tree::{Context, Semantics};
use crate::syntax::attributes::Attributes;
use crate::syntax::context::ContextType;
use crate::syntax::cursor::Cursor;
use crate::syntax::limits;

pub fn header_line(
    parser: &mut Parser,
    word: &str,
    span: Span,
    attributes: Attributes,
    input: &mut Cursor,
) -> Result<()> {
    if parser.depth > 0 {
        let message = format!("`{word}` belongs to the whole chart: move it to the top level");
        return Err(Error::new(span, message));
    }
    if attributes.disabled {
        input.take_until(|next| next.is_symbol(";") || next.is_group(Delimiter::Brace));
        input.bump();
        return Ok(());
    }
    if parser.header_lines.iter().any(|line| line == word) {
        return Err(Error::new(span, format!("a chart has one `{word}` line: remove this one")));
    }
    parser.header_lines.push(word.to_owned());
    match word {
        "events" => return events(parser, attributes, input),
        "limits" => parser.header.limits = limits::parse(input, &["steps", "queue", "deferred", "sent"])?,
        "semantics" => {
            parser.header.semantics = semantics(input)?;
            parser.end_of_line(input)?;
        }
        _ => {
            let name = input.name("a name for the context, as in `context world: World;`")?;
            if !input.eat_symbol(":") {
                let message = format!("name the context too, as in `context world: {name};`");
                return Err(Error::new(name.span(), message));
            }
            let ty = ContextType::parse(input, "the chart", &mut parser.expansion.diagnostics)?;
            parser.header.context = Some(Context { name, ty });
            parser.end_of_line(input)?;
        }
    }
    attributes.refuse_others(&format!("`{word}`"), &mut parser.expansion.diagnostics);
    Ok(())
}

fn semantics(input: &mut Cursor) -> Result<Semantics> {
    let name = input.name("`scxml` or `statemate`")?;
    match name.to_string().as_str() {
        "scxml" => Ok(Semantics::Scxml),
        "statemate" => Ok(Semantics::Statemate { is_synchronous: input.eat_word("synchronous").is_some() }),
        other => {
            let hint = did_you_mean(other, &["scxml", "statemate"]);
            Err(Error::new(name.span(), format!("there are no semantics called `{other}`{hint}")))
        }
    }
}
