//! `Source: TRIGGER [=> Target]`, in an edit or in the pattern of a rule.

use syn::Result;

use super::pattern::{done_pattern, pattern};
use crate::chart::tree::{Selector, Term, TriggerFilter};
use crate::syntax::cursor::Cursor;

pub fn selector(input: &mut Cursor) -> Result<Selector> {
    const TRIGGERS: &str = "`on EVENT`, `on done`, `after`, `every`, `when`, `always` or `any`";
    let (span, source) = (input.span(), term(input)?);
    if !input.eat_symbol(":") {
        return Err(input.expected("`:` and a trigger, as in `Exploring: on Lost`"));
    }
    let word = input.peek_word().ok_or_else(|| input.expected(TRIGGERS))?;
    let unknown = input.expected(TRIGGERS);
    input.bump();
    let trigger = match word.as_str() {
        "on" if input.eat_word("done").is_some() => TriggerFilter::Done(done_pattern(input)?),
        "on" if input.eat_symbol("?") => TriggerFilter::EventVariable(input.name("a variable's name")?),
        "on" => TriggerFilter::Events(pattern(input)?),
        "after" => TriggerFilter::After,
        "every" => TriggerFilter::Every,
        "when" | "always" => TriggerFilter::Eventless,
        "any" => TriggerFilter::Any,
        _ => return Err(unknown),
    };
    let target = if input.eat_symbol("=>") { term(input)? } else { Term::Any };
    Ok(Selector { source, trigger, target, span })
}

pub fn term(input: &mut Cursor) -> Result<Term> {
    if input.eat_word("_").is_some() {
        Ok(Term::Any)
    } else if input.eat_symbol("?") {
        input.name("a variable's name").map(Term::Variable)
    } else {
        input.name("a state's name, or `_` for any").map(Term::Name)
    }
}
