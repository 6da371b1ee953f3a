//! Parses a `rules` item and its declarations.

use proc_macro2::Delimiter;
use syn::{Error, Result};
use walkon_model::suggest::did_you_mean;

use super::model::{Field, Heading, RuleSet, Variable};
use super::names::{ITEMS, named, refuse_repeat, refuse_was};
use super::{rule, sets};
use crate::syntax::attributes::Attributes;
use crate::syntax::cursor::Cursor;
use crate::syntax::lists::List;
use crate::syntax::tokens::{camel_case, plain};
use crate::syntax::{Expansion, heading};

pub fn rule_sets(input: &mut Cursor, expansion: &mut Expansion) -> Vec<RuleSet> {
    let mut all = Vec::new();
    let errors = input.items(
        |word| word == "rules",
        |input| {
            if let Some(rules) = rule_set(input, expansion)? {
                all.push(rules);
            }
            Ok(())
        },
    );
    expansion.diagnostics.push_all(errors);
    all
}

fn rule_set(input: &mut Cursor, expansion: &mut Expansion) -> Result<Option<RuleSet>> {
    let attributes = Attributes::parse_or_report(input, expansion);
    let visibility = heading::visibility(input, &["rules"], &mut expansion.diagnostics)?;
    input.expect_word("rules")?;
    let name = input.name("a name for the rules")?;
    if !input.is_group(Delimiter::Brace) {
        let error = input.expected("`{ .. }`");
        heading::skip_to_body(input, error, &["rules"], &mut expansion.diagnostics)?;
    }
    let body = input.expect_group(Delimiter::Brace, "`{ .. }`")?;
    if attributes.disabled {
        return Ok(None);
    }
    refuse_was(&attributes, &mut expansion.diagnostics);
    let mut rules = RuleSet {
        heading: Heading { attributes, name },
        visibility,
        fields: Vec::new(),
        inputs: Vec::new(),
        outputs: Vec::new(),
        conclusions: Vec::new(),
        rules: Vec::new(),
    };
    // Rules are parsed last, so that a rule can come before the declarations that it uses.
    let mut unread = Vec::new();
    let errors = Cursor::inside(&body)
        .items(|word| ITEMS.contains(&word), |input| item(input, &mut rules, &mut unread, expansion));
    expansion.diagnostics.push_all(errors);
    for text in &mut unread {
        if let Some(rule) = expansion.diagnostics.ok(rule::parse(text, &rules)) {
            rules.rules.push(rule);
        }
    }
    Ok(Some(rules))
}

fn item(
    input: &mut Cursor,
    rules: &mut RuleSet,
    unread: &mut Vec<Cursor>,
    expansion: &mut Expansion,
) -> Result<()> {
    let attributes = Attributes::parse_or_report(input, expansion);
    let (span, enabled) = (input.span(), !attributes.disabled);
    let word =
        input.peek_word().ok_or_else(|| input.expected("`let`, `input`, `output`, `conclusion` or `if`"))?;
    input.bump();
    match word.as_str() {
        "let" => {
            refuse_was(&attributes, &mut expansion.diagnostics);
            let heading = Heading { attributes, name: input.name("a name for the field")? };
            input.expect_symbol(":")?;
            let ty = input.parse("the field's type")?;
            let default = input.eat_symbol("=").then(|| input.take_until(|next| next.is_symbol(";")));
            if default.as_ref().is_some_and(|value| value.is_empty()) {
                expansion.diagnostics.push(input.expected("a default value"));
            }
            if enabled {
                refuse_repeat(&heading.name, &rules.fields.mapped(&|field| &field.heading))?;
                rules.fields.push(Field { heading, ty, default: default.filter(|value| !value.is_empty()) });
            }
            input.expect_symbol(";")
        }
        "input" | "output" => {
            let heading = named(input, attributes, &format!("an {word}"), &mut expansion.diagnostics)?;
            let variable = sets::variable(input, heading, word == "output", expansion);
            if enabled { add_variable(rules, variable, word == "output") } else { Ok(()) }
        }
        "conclusion" => loop {
            let heading = named(input, attributes.clone(), "a conclusion", &mut expansion.diagnostics)?;
            if enabled {
                refuse_repeat(&heading.name, &results(rules))?;
                rules.conclusions.push(heading);
            }
            if !input.eat_symbol(",") {
                return input.expect_symbol(";");
            }
        },
        "if" => {
            attributes.refuse_others("a rule", &mut expansion.diagnostics);
            let text = input.take_until(|next| next.is_symbol(";") || next.is_word("if"));
            if enabled {
                unread.push(Cursor::new(text, span));
            }
            if input.eat_symbol(";") {
                return Ok(());
            }
            Err(Error::new(input.previous_span(), "expected `;` after this"))
        }
        _ => {
            Err(Error::new(span, format!("nothing here starts with `{word}`{}", did_you_mean(&word, &ITEMS))))
        }
    }
}

fn add_variable(rules: &mut RuleSet, variable: Variable, is_output: bool) -> Result<()> {
    let name = &variable.heading.name;
    if !is_output {
        refuse_repeat(name, &rules.inputs.mapped(&|input| &input.heading))?;
        rules.inputs.push(variable);
        return Ok(());
    }
    refuse_repeat(name, &results(rules))?;
    if let Some(owner) = owner_of_type(rules, &camel_case(&plain(name))) {
        let message =
            format!("an output called `{name}` would share its type's name with {owner}: rename it");
        return Err(Error::new(name.span(), message));
    }
    rules.outputs.push(variable);
    Ok(())
}

/// Describes what already has the generated type whose name ends in `suffix`. An output's suffix is its name in camel
/// case.
fn owner_of_type(rules: &RuleSet, suffix: &str) -> Option<String> {
    match suffix {
        "" => Some("the rules".to_owned()),
        "Inputs" => Some("the inputs".to_owned()),
        "Verdict" => Some("the verdict".to_owned()),
        _ => {
            let owner =
                rules.outputs.iter().find(|output| camel_case(&plain(&output.heading.name)) == suffix)?;
            Some(format!("`{}`", plain(&owner.heading.name)))
        }
    }
}

/// The outputs and the conclusions, each of which becomes a field of the verdict.
fn results(rules: &RuleSet) -> Vec<&Heading> {
    let mut results = rules.outputs.mapped(&|output| &output.heading);
    for conclusion in &rules.conclusions {
        results.push(conclusion);
    }
    results
}
