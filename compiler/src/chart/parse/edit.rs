//! The edits of a derived chart, or of a rule's rewrite.

use proc_macro2::{Delimiter, Ident, TokenStream};
use syn::{Error, LitInt, Result};

use super::{Parser, argument, expression, pattern, transition};
use crate::chart::tree::{
    Application, Change, Edit, Header, Kind, Mode, Selector, State, Term, Transition, Trigger, TriggerFilter,
};
use crate::syntax::Expansion;
use crate::syntax::attributes::Attributes;
use crate::syntax::cursor::Cursor;
use crate::syntax::diagnostics::did_you_mean;

pub const EDIT_WORDS: &[&str] =
    &["add", "remove", "replace", "redirect", "guard", "scale", "reset", "move", "maybe", "apply"];

/// How often `repeatedly` may rewrite, unless it says otherwise, and the most that it may say.
const REPEATS: (usize, usize) = (100, 1000);

/// The edits that a rule's rewrite has become for one match.
pub fn edits(tokens: TokenStream, rule: &Ident, expansion: &mut Expansion) -> Vec<Edit> {
    let mut parser = Parser::new(Header::new(rule.clone()), expansion);
    let edits = parser.edits(&mut Cursor::new(tokens, rule.span()));
    if let Some(base) = parser.bases.first().map(|base| base.span) {
        parser.error(base, "a rule cannot apply rules or add sub-charts: do that in the chart");
    }
    edits
}

impl Parser<'_> {
    fn edits(&mut self, input: &mut Cursor) -> Vec<Edit> {
        let mut edits = Vec::new();
        let errors = input.items(
            |word| EDIT_WORDS.contains(&word),
            |input| {
                let attributes = Attributes::parse(input, &mut self.expansion.conditions)?;
                edits.extend(self.edit(attributes, input)?);
                Ok(())
            },
        );
        errors.into_iter().for_each(|error| self.expansion.diagnostics.push(error));
        edits
    }

    /// `None` if a `#[cfg]` leaves it out.
    pub(super) fn edit(&mut self, mut attributes: Attributes, input: &mut Cursor) -> Result<Option<Edit>> {
        let (span, word) = (input.span(), input.peek_word().ok_or_else(|| input.expected("an edit"))?);
        if !EDIT_WORDS.contains(&word.as_str()) {
            return Err(Error::new(
                span,
                format!("there is no edit called `{word}`{}", did_you_mean(&word, EDIT_WORDS)),
            ));
        }
        input.bump();
        let may_match_nothing = attributes.take_allow("unmatched_rule");
        attributes.refuse_others("an edit", &mut self.expansion.diagnostics);
        let change = match word.as_str() {
            "add" => self.addition(input)?,
            "replace" => self.replacement(input)?,
            "maybe" => self.switch(input)?,
            word => {
                let change = self.one_line(word, may_match_nothing, input)?;
                self.end_of_line(input)?;
                change
            }
        };
        self.header.has_disabled_parts |= attributes.disabled;
        Ok((!attributes.disabled).then_some(Edit { span, change }))
    }

    fn one_line(&mut self, word: &str, may_match_nothing: bool, input: &mut Cursor) -> Result<Change> {
        Ok(match word {
            "remove" if input.eat_word("state").is_some() => {
                Change::RemoveState(input.name("a state's name")?)
            }
            "remove" => Change::Remove(selector(input)?),
            "redirect" => {
                let selector = selector(input)?;
                input.expect_word("to")?;
                Change::Redirect(selector, self.targets(input)?)
            }
            "guard" => {
                let selector = selector(input)?;
                input.expect_word("if")?;
                Change::Guard(selector, expression(input, "a condition", |_| false)?)
            }
            "scale" => {
                input.expect_word("timers")?;
                let within = input.eat_word("in").map(|_| input.name("a state's name")).transpose()?;
                input.expect_word("by")?;
                Change::ScaleTimers { within, factor: expression(input, "a factor", |_| false)? }
            }
            "move" => {
                let state = input.name("a state's name")?;
                input.expect_word("to")?;
                input.expect_word("region")?;
                Change::MoveToRegion(state)
            }
            "reset" => Change::Reset(input.name("a state's name")?, reset(input)?),
            _ => Change::Apply(self.application(may_match_nothing, input)?),
        })
    }

    fn addition(&mut self, input: &mut Cursor) -> Result<Change> {
        let is_beside = input.eat_word("beside").is_some();
        if !is_beside && input.eat_word("to").is_none() {
            return Err(input.expected("`to State { .. }` or `beside State { .. }`"));
        }
        let mut state = State::new(Kind::State, input.name("a state's name")?);
        let body = input.expect_group(Delimiter::Brace, "what to add, in `{ .. }`")?;
        self.depth += 1;
        self.body(&mut Cursor::inside(&body), &mut state);
        self.depth -= 1;
        Ok(if is_beside { Change::AddBeside(state) } else { Change::Add(state) })
    }

    fn replacement(&mut self, input: &mut Cursor) -> Result<Change> {
        input.eat_word("state");
        let old = input.name("a state's name")?;
        input.expect_word("with")?;
        let (mut holder, span) = (State::new(Kind::State, old.clone()), input.span());
        self.depth += 1;
        let outcome = self.item(input, &mut holder);
        self.depth -= 1;
        outcome?;
        let new = holder
            .children
            .pop()
            .ok_or_else(|| Error::new(span, "expected a state, as in `state Name { .. }`"))?;
        Ok(Change::ReplaceState(old, new))
    }

    fn switch(&mut self, input: &mut Cursor) -> Result<Change> {
        let name = input.name("a name for the switch, as in `maybe forgetful: ..`")?;
        if let Some(braces) = input.eat_group(Delimiter::Brace) {
            return Ok(Change::Maybe(name, self.edits(&mut Cursor::inside(&braces))));
        }
        input.expect_symbol(":")?;
        if input.is_word("maybe") {
            return Err(Error::new(
                input.span(),
                "put a switch inside another in braces: `maybe outer { maybe inner: .. }`",
            ));
        }
        Ok(Change::Maybe(name, Vec::from_iter(self.edit(Attributes::default(), input)?)))
    }

    fn application(&mut self, may_match_nothing: bool, input: &mut Cursor) -> Result<Application> {
        let span = input.span();
        let path = input.take_until(|next| {
            let is_next_word = next.peek_word().is_some()
                && matches!(next.previous(), Some(proc_macro2::TokenTree::Ident(word)) if word != "apply");
            is_next_word || next.is_group(Delimiter::Parenthesis) || next.is_symbol(";")
        });
        let rule = self.base(&mut Cursor::new(path, span))?;
        let named = |list: &mut Cursor| {
            let name = list.name("a parameter's name")?;
            list.expect_symbol(":")?;
            Ok((name, argument(list)?))
        };
        let list = input.eat_group(Delimiter::Parenthesis);
        let arguments = list.map(|list| Cursor::inside(&list).list(named)).transpose()?.unwrap_or_default();
        let scope = input.eat_word("in").map(|_| input.name("a state's name")).transpose()?;
        Ok(Application { rule, arguments, scope, mode: mode(input)?, may_match_nothing })
    }
}

fn mode(input: &mut Cursor) -> Result<Mode> {
    if input.eat_word("once").is_some() {
        return Ok(Mode::First);
    }
    if input.eat_word("as").is_some() {
        return input.expect_word("switches").map(|_| Mode::Switches);
    }
    if input.eat_word("repeatedly").is_none() {
        return Ok(Mode::Every);
    }
    let (default, most) = REPEATS;
    let Some(bound) = input.eat_group(Delimiter::Parenthesis) else { return Ok(Mode::Repeatedly(default)) };
    let bound: LitInt = Cursor::inside(&bound).parse("a number")?;
    let count = bound.base10_parse().ok().filter(|count| (1..=most).contains(count));
    count
        .map(Mode::Repeatedly)
        .ok_or_else(|| Error::new(bound.span(), format!("the bound must be from 1 to {most}")))
}

fn reset(input: &mut Cursor) -> Result<Transition> {
    let (span, word) = (input.span(), input.peek_word().unwrap_or_default());
    if !["on", "every", "after"].contains(&word.as_str()) {
        return Err(input.expected("`every DURATION`, `after DURATION` or `on EVENT`"));
    }
    input.bump();
    let mut reset = Transition::new(span, transition::trigger(&word, input)?);
    reset.guard = input.eat_word("if").map(|_| expression(input, "a condition", |_| false)).transpose()?;
    Ok(reset)
}

pub(super) fn selector(input: &mut Cursor) -> Result<Selector> {
    const TRIGGERS: &str = "`on EVENT`, `on done`, `after`, `every`, `when`, `always` or `any`";
    let (span, source) = (input.span(), term(input)?);
    if !input.eat_symbol(":") {
        return Err(input.expected("`:` and a trigger, as in `Exploring: on Lost`"));
    }
    let word = input.peek_word().ok_or_else(|| input.expected(TRIGGERS))?;
    let unknown = input.expected(TRIGGERS);
    input.bump();
    let trigger = match word.as_str() {
        "on" if input.eat_word("done").is_some() => TriggerFilter::Done,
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

pub(super) fn term(input: &mut Cursor) -> Result<Term> {
    if input.eat_word("_").is_some() {
        Ok(Term::Any)
    } else if input.eat_symbol("?") {
        input.name("a variable's name").map(Term::Variable)
    } else {
        input.name("a state's name, or `_` for any").map(Term::Name)
    }
}

impl Selector {
    /// A transition in which a new guard or new arguments see the selector's bindings.
    pub fn stand_in(&self) -> Transition {
        let trigger = match &self.trigger {
            TriggerFilter::Events(pattern) => Trigger::Event(pattern.clone()),
            _ => Trigger::Eventless,
        };
        Transition::new(self.span, trigger)
    }
}
