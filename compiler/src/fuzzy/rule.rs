//! One rule, from after its `if`: `CONDITION then CONCLUSION [and CONCLUSION ..]`.

use proc_macro2::{Delimiter, Ident};
use syn::{Error, Result};

use super::model::{Condition, Rule, RuleSet, Target, Variable};
use crate::syntax::cursor::Cursor;
use crate::syntax::diagnostics::did_you_mean;
use crate::syntax::tokens::plain;

const HEDGES: [&str; 3] = ["not", "very", "somewhat"];
/// Each is a level of the generated expression.
const MAX_HEDGES: usize = 8;

pub fn is_reserved(word: &str) -> bool {
    HEDGES.contains(&word) || ["and", "or", "is", "then"].contains(&word)
}

pub fn parse(input: &mut Cursor, rules: &RuleSet) -> Result<Rule> {
    let condition = condition(input, &rules.inputs)?;
    input.eat_word("then").ok_or_else(|| input.expected("`and`, `or` or `then`"))?;
    let mut targets = vec![target(input, rules)?];
    while input.eat_word("and").is_some() || input.eat_symbol(",") {
        targets.push(target(input, rules)?);
    }
    input.expect_end("`and` or `;`")?;
    Ok(Rule { condition, targets })
}

fn condition(input: &mut Cursor, inputs: &[Variable]) -> Result<Condition> {
    joined(input, "or", &|input| joined(input, "and", &|input| hedged(input, &|input| clause(input, inputs))))
}

type Operand<'a> = &'a dyn Fn(&mut Cursor) -> Result<Condition>;

fn joined(input: &mut Cursor, word: &'static str, operand: Operand) -> Result<Condition> {
    let mut operands = vec![operand(input)?];
    while input.eat_word(word).is_some() {
        operands.push(operand(input)?);
    }
    Ok(if operands.len() == 1 { operands.remove(0) } else { Condition::Joined(word, operands) })
}

fn hedged(input: &mut Cursor, operand: Operand) -> Result<Condition> {
    let mut hedges = Vec::new();
    while let Some(hedge) = HEDGES.into_iter().find(|hedge| input.is_word(hedge)) {
        if hedges.len() == MAX_HEDGES {
            let message =
                format!("at most {MAX_HEDGES} of `not`, `very` and `somewhat` can follow one another");
            return Err(Error::new(input.span(), message));
        }
        hedges.push(hedge);
        input.bump();
    }
    Ok(hedges.into_iter().rfold(operand(input)?, |inner, hedge| Condition::Hedged(hedge, Box::new(inner))))
}

/// `(CONDITION)` or `INPUT is [HEDGES] SET`.
fn clause(text: &mut Cursor, inputs: &[Variable]) -> Result<Condition> {
    if let Some(group) = text.eat_group(Delimiter::Parenthesis) {
        let mut inside = Cursor::inside(&group);
        let inner = condition(&mut inside, inputs)?;
        return inside.expect_end("`and` or `or`").map(|()| inner);
    }
    let input =
        find(&name(text, "an input")?, "no input is", inputs.iter().map(|input| &input.heading.name))?;
    text.expect_word("is")?;
    hedged(text, &|text| Ok(Condition::Is { input, set: set_of(text, &inputs[input])? }))
}

/// `OUTPUT is SET`, or a set or conclusion by its name alone.
fn target(input: &mut Cursor, rules: &RuleSet) -> Result<Target> {
    refuse_hedge(input)?;
    let name = name(input, "a conclusion")?;
    if input.eat_word("is").is_some() {
        let output = find(&name, "no output is", rules.outputs.iter().map(|output| &output.heading.name))?;
        refuse_hedge(input)?;
        return Ok(Target::Set { output, set: set_of(input, &rules.outputs[output])? });
    }
    let mut known = Vec::new();
    for (index, conclusion) in rules.conclusions.iter().enumerate() {
        known.push((&conclusion.name, Target::Conclusion(index)));
    }
    for (output, variable) in rules.outputs.iter().enumerate() {
        let sets = variable.sets.iter().enumerate();
        known.extend(sets.map(|(set, declared)| (&declared.heading.name, Target::Set { output, set })));
    }
    let first = find(&name, "no conclusion or output set is", known.iter().map(|(name, _)| *name))?;
    let mut namesakes = known[first + 1..].iter().filter(|(other, _)| plain(other) == plain(&name));
    // A conclusion has no longer spelling, so it wins over a set.
    if let (Target::Set { output, .. }, Some((_, Target::Set { output: other, .. }))) =
        (known[first].1, namesakes.next())
    {
        let [one, other] = [output, *other].map(|output| &rules.outputs[output].heading.name);
        let message =
            format!("several outputs have this set: write `{one} is {name}` or `{other} is {name}`");
        return Err(Error::new(name.span(), message));
    }
    Ok(known[first].1)
}

fn refuse_hedge(input: &Cursor) -> Result<()> {
    let Some(hedge) = HEDGES.into_iter().find(|hedge| input.is_word(hedge)) else { return Ok(()) };
    let message = format!("`{hedge}` belongs in the condition; after `then`, name a set that says it");
    Err(Error::new(input.span(), message))
}

fn set_of(input: &mut Cursor, variable: &Variable) -> Result<usize> {
    let owner = &variable.heading.name;
    let name = name(input, &format!("a set of `{owner}`"))?;
    find(&name, &format!("`{owner}` has no set"), variable.sets.iter().map(|set| &set.heading.name))
}

fn name(input: &mut Cursor, what: &str) -> Result<Ident> {
    if input.peek_word().is_some_and(|word| is_reserved(&word)) {
        return Err(input.expected(what));
    }
    input.name(what)
}

fn find<'a>(name: &Ident, lack: &str, known: impl Iterator<Item = &'a Ident>) -> Result<usize> {
    let (typed, known) = (plain(name), known.map(plain).collect::<Vec<_>>());
    let missing =
        || Error::new(name.span(), format!("{lack} called `{name}`{}", did_you_mean(&typed, &known)));
    known.iter().position(|other| *other == typed).ok_or_else(missing)
}
