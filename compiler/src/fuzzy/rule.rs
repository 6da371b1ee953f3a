//! One rule, from after its `if`: `CONDITION then CONCLUSION [and CONCLUSION ..]`.

use proc_macro2::{Delimiter, Ident};
use syn::{Error, Result};
use walkon_model::suggest::did_you_mean;

use super::model::{Condition, Rule, RuleSet, Target, Variable};
use super::names::{HEDGES, is_reserved};
use crate::syntax::cursor::Cursor;
use crate::syntax::lists::List;
use crate::syntax::table::borrowed;
use crate::syntax::tokens::plain;

/// Hedges are limited because each nests the generated expression one level deeper.
const MAX_HEDGES: usize = 8;

pub fn parse(input: &mut Cursor, rules: &RuleSet) -> Result<Rule> {
    let condition = condition(input, &rules.inputs)?;
    input.eat_word("then").ok_or_else(|| input.expected("`and`, `or` or `then`"))?;
    let (mut targets, mut target_words) = (Vec::new(), Vec::new());
    while targets.is_empty() || input.eat_word("and").is_some() || input.eat_symbol(",") {
        let (target, words) = target(input, rules)?;
        targets.push(target);
        target_words.push(words);
    }
    input.expect_end("`and` or `;`")?;
    Ok(Rule { condition, targets, target_words })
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
    while let Some(&hedge) = HEDGES.iter().find(|hedge| input.is_word(hedge)) {
        if hedges.len() == MAX_HEDGES {
            let message =
                format!("at most {MAX_HEDGES} of `not`, `very` and `somewhat` can follow one another");
            return Err(Error::new(input.span(), message));
        }
        hedges.push(hedge);
        input.bump();
    }
    let mut condition = operand(input)?;
    while let Some(hedge) = hedges.pop() {
        condition = Condition::Hedged(hedge, Box::new(condition));
    }
    Ok(condition)
}

/// `(CONDITION)` or `INPUT is [HEDGES] SET`.
fn clause(text: &mut Cursor, inputs: &[Variable]) -> Result<Condition> {
    if let Some(group) = text.eat_group(Delimiter::Parenthesis) {
        let mut inside = Cursor::inside(&group);
        let inner = condition(&mut inside, inputs)?;
        return inside.expect_end("`and` or `or`").map(|()| inner);
    }
    let variable = name(text, "an input")?;
    let input = find(&variable, "no input is", &inputs.mapped(&|input| &input.heading.name))?;
    text.expect_word("is")?;
    hedged(text, &|text| {
        let (set, word) = set_of(text, &inputs[input])?;
        Ok(Condition::Is { input, set, words: [variable.clone(), word] })
    })
}

/// `OUTPUT is SET`, or a set or conclusion by its name alone.
fn target(input: &mut Cursor, rules: &RuleSet) -> Result<(Target, Vec<Ident>)> {
    refuse_hedge(input)?;
    let name = name(input, "a conclusion")?;
    if input.eat_word("is").is_some() {
        let output = find(&name, "no output is", &rules.outputs.mapped(&|output| &output.heading.name))?;
        refuse_hedge(input)?;
        let (set, word) = set_of(input, &rules.outputs[output])?;
        return Ok((Target::Set { output, set }, vec![name, word]));
    }
    let mut known = Vec::new();
    for (index, conclusion) in rules.conclusions.iter().enumerate() {
        known.push((&conclusion.name, Target::Conclusion(index)));
    }
    for (output, variable) in rules.outputs.iter().enumerate() {
        for (set, declared) in variable.sets.iter().enumerate() {
            known.push((&declared.heading.name, Target::Set { output, set }));
        }
    }
    let first = find(&name, "no conclusion or output set is", &known.mapped(&|(name, _)| *name))?;
    let namesake = known[first + 1..].iter().find(|(other, _)| plain(other) == plain(&name));
    // A set can be qualified as `OUTPUT is SET` and a conclusion cannot, so the conclusion wins a shared name.
    if let (Target::Set { output, .. }, Some((_, Target::Set { output: other, .. }))) =
        (known[first].1, namesake)
    {
        let (one, other) = (&rules.outputs[output].heading.name, &rules.outputs[*other].heading.name);
        let message =
            format!("several outputs have this set: write `{one} is {name}` or `{other} is {name}`");
        return Err(Error::new(name.span(), message));
    }
    Ok((known[first].1, vec![name]))
}

fn refuse_hedge(input: &Cursor) -> Result<()> {
    let Some(&hedge) = HEDGES.iter().find(|hedge| input.is_word(hedge)) else { return Ok(()) };
    let message = format!("`{hedge}` belongs in the condition; after `then`, name a set that says it");
    Err(Error::new(input.span(), message))
}

fn set_of(input: &mut Cursor, variable: &Variable) -> Result<(usize, Ident)> {
    let owner = &variable.heading.name;
    let name = name(input, &format!("a set of `{owner}`"))?;
    let set = find(&name, &format!("`{owner}` has no set"), &variable.sets.mapped(&|set| &set.heading.name))?;
    Ok((set, name))
}

fn name(input: &mut Cursor, what: &str) -> Result<Ident> {
    if input.peek_word().is_some_and(|word| is_reserved(&word)) {
        return Err(input.expected(what));
    }
    input.name(what)
}

fn find(name: &Ident, lack: &str, known: &[&Ident]) -> Result<usize> {
    let (typed, known) = (plain(name), known.mapped(&|name| plain(name)));
    let missing = || {
        Error::new(name.span(), format!("{lack} called `{name}`{}", did_you_mean(&typed, &borrowed(&known))))
    };
    known.iter().position(|other| *other == typed).ok_or_else(missing)
}
