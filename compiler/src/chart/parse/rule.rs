//! `rule Name(?parameter) { match { .. } rewrite { .. } }`.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use syn::{Error, Result};
use walkon_model::suggest::did_you_mean;

use super::code::argument;
use super::selector::{selector, term};
use crate::chart::tree::{Clause, Relation, Rule, Sort};
use crate::syntax::cursor::{Cursor, is_keyword};
use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::lists::List;
use crate::syntax::table::borrowed;
use crate::syntax::tokens::{is_punct, is_word, list};

/// The variable that stands for the context of whichever chart the rule is applied to.
pub const CONTEXT: &str = "context";

/// The words of a chart that `(` or `::` may follow.
const CHART_WORDS: &[&str] = &[
    "during", "entered", "exited", "allow", "was", "on", "when", "after", "every", "by", "done", "requires",
    "cooldown", "retry", "score", "margin", "advance",
];

const SORTS: [(&str, Sort); 6] = [
    ("state", Sort::Any),
    ("leaf", Sort::Leaf),
    ("final", Sort::Final),
    ("parallel", Sort::Parallel),
    ("with_arguments", Sort::Parameterised),
    ("step", Sort::Step),
];

/// Reads a rule from its name on.
pub fn rule(input: &mut Cursor) -> Result<Rule> {
    let name = input.name("the rule's name")?;
    let list = input.eat_group(Delimiter::Parenthesis);
    let body = input.expect_group(Delimiter::Brace, "`{ match { .. } rewrite { .. } }`")?;
    let parameter = |list: &mut Cursor| {
        if !list.eat_symbol("?") {
            return Err(list.expected("a parameter, such as `?delay` or `?delay = 1s`"));
        }
        Ok((list.name("the parameter's name")?, list.eat_symbol("=").then(|| argument(list)).transpose()?))
    };
    let parameters = list.map(|list| Cursor::inside(&list).list(parameter)).transpose()?.unwrap_or_default();
    let mut body = Cursor::inside(&body);
    body.expect_word("match")?;
    let pattern = clauses(&mut body)?;
    body.expect_word("rewrite")?;
    let rewrite = body.expect_group(Delimiter::Brace, "edits in `{ .. }`")?.stream();
    body.expect_end("the end of the rule")?;
    Ok(Rule { name, parameters, pattern, rewrite })
}

fn clauses(input: &mut Cursor) -> Result<Vec<Clause>> {
    let mut inside = Cursor::inside(&input.expect_group(Delimiter::Brace, "a pattern in `{ .. }`")?);
    let mut clauses = Vec::new();
    while !inside.is_empty() {
        clauses.push(match inside.eat_word("unless") {
            Some(_) if inside.is_group(Delimiter::Brace) => Clause::Unless(self::clauses(&mut inside)?),
            Some(_) => Clause::Unless(vec![clause(&mut inside)?]),
            None => clause(&mut inside)?,
        });
    }
    Ok(clauses)
}

fn clause(input: &mut Cursor) -> Result<Clause> {
    let mut ahead = input.clone();
    // A state may be called `step`.
    let is_subject = input.is_word("step")
        && (is_punct(input.peek_at(1), ':') || input.peek_at(1).is_some_and(|next| is_word(next, &["is"])));
    let sort = SORTS.iter().find(|(word, _)| !is_subject && input.eat_word(word).is_some());
    let clause = if let Some(&(_, sort)) = sort {
        let subject = term(input)?;
        let relation = [("in", Relation::Child), ("within", Relation::Descendant)];
        let relation = relation.iter().find(|(word, _)| input.eat_word(word).is_some());
        Clause::State {
            sort,
            subject,
            place: relation.map(|&(_, relation)| term(input).map(|term| (relation, term))).transpose()?,
        }
    } else if let (Ok(first), Some(_)) = (term(&mut ahead), ahead.eat_word("is")) {
        *input = ahead;
        Clause::Same(first, term(input)?)
    } else {
        Clause::Transition(selector(input)?)
    };
    input.expect_symbol(";").map(|()| clause)
}

/// Reports what would go wrong, or silently mean something else, where the rule is applied.
pub fn check(rule: &Rule, diagnostics: &mut Diagnostics) {
    let mut known = rule.variables().mapped(&|variable| variable.to_string());
    for (name, _) in &rule.parameters {
        known.push(name.to_string());
    }
    known.push(CONTEXT.to_owned());
    for (_, default) in &rule.parameters {
        check_tokens(default.clone().unwrap_or_default(), &known, diagnostics);
    }
    check_tokens(rule.rewrite.clone(), &known, diagnostics);
}

/// Whether two tokens are `::`, and not the first two colons of `x: ::core`.
fn is_separator(first: Option<&TokenTree>, second: Option<&TokenTree>) -> bool {
    let is_joined = matches!(first, Some(TokenTree::Punct(punct)) if punct.spacing() == Spacing::Joint);
    is_joined && is_punct(first, ':') && is_punct(second, ':')
}

fn check_tokens(tokens: TokenStream, known: &[String], diagnostics: &mut Diagnostics) {
    let tokens = list(tokens);
    for (index, token) in tokens.iter().enumerate() {
        let before = |back: usize| index.checked_sub(back).and_then(|index| tokens.get(index));
        let word = match token {
            TokenTree::Group(group) => {
                check_tokens(group.stream(), known, diagnostics);
                continue;
            }
            TokenTree::Ident(word) => word.to_string(),
            _ => continue,
        };
        let is_syntax = (is_keyword(&word) && !["self", "Self", "super"].contains(&word.as_str()))
            || CHART_WORDS.contains(&word.as_str());
        let is_path = !is_syntax && is_separator(tokens.get(index + 1), tokens.get(index + 2));
        let has_arguments = matches!(tokens.get(index + 1), Some(TokenTree::Group(list)) if list.delimiter() == Delimiter::Parenthesis);
        let is_call = has_arguments && word.starts_with(char::is_lowercase) && !is_syntax;
        let is_constant = word.chars().count() > 2
            && word.contains(char::is_uppercase)
            && !word.contains(char::is_lowercase)
            && !word.contains(char::is_numeric);
        let is_rooted = ["crate", "$crate"].contains(&word.as_str())
            || (is_punct(before(1), '.') && !is_punct(before(2), '.'))
            || is_separator(before(2), before(1));
        if is_punct(before(1), '?') && !is_keyword(&word) {
            if !known.contains(&word) {
                let hint = did_you_mean(&word, &borrowed(known));
                diagnostics.error(
                    token.span(),
                    format!("`?{word}` is neither a parameter nor bound by the pattern{hint}"),
                );
            }
        } else if (is_path || is_call || is_constant || word == "cfg") && !is_rooted {
            diagnostics.push(Error::new(token.span(), format!(
                "a rule is expanded where it is applied, and `{word}` may mean something else there: start its path with `crate::` or `::`, or make it a parameter"
            )));
        }
    }
}
