//! Applies a rule: for each match, substitutes the variables in its `rewrite` and applies the resulting edits.

use std::cell::Cell;
use std::mem::{replace, take};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident};
use walkon_model::Maker;
use walkon_model::check::size::MAX_STATES;
use walkon_model::suggest::did_you_mean;

use super::matching::{Bindings, MAX_WORK, Search};
use super::places::{place_named, scope_named};
use super::switches::{Apply, under_switch};
use super::template::{declared_states, substitute};
use crate::chart::parse::{self, CONTEXT};
use crate::chart::resolve::renames::{RuleState, joined, spellings};
use crate::chart::resolve::{Imported, Resolver};
use crate::chart::tree::{Application, Edit, Mode, Rule};
use crate::syntax::Expansion;
use crate::syntax::table::{Table, Taken};
use crate::syntax::tokens::{camel_case, identifier, plain, snake_case};

/// One `apply` in progress.
struct Run<'r, 'a> {
    resolver: &'r mut Resolver<'a>,
    rule: &'a Rule,
    application: &'r Application,
    span: Span,
    apply: Apply,
    /// The parameters and the context.
    values: Table<TokenStream>,
    /// The names of the places that have been rewritten.
    places: Taken,
}

pub fn apply(resolver: &mut Resolver, span: Span, application: &Application, apply: Apply) -> Option<()> {
    let Imported::Rule(rule) = resolver.imported(&application.rule)? else {
        return resolver.refuse(application.rule.span, "this is a chart, and `apply` takes a rule");
    };
    let values = values(resolver, rule, application)?;
    let outer = resolver.origin.made_by.replace(Maker::Rule(plain(&rule.name).into()));
    let mut run = Run { resolver, rule, application, span, apply, values, places: Taken::default() };
    let (outcome, has_matched) = (run.rewrite_matches(), !run.places.values().is_empty());
    resolver.origin.made_by = outer;
    if outcome.is_some() && !has_matched && !application.may_match_nothing {
        let message =
            format!("`{}` matches nothing here: change its scope or arguments, remove it", rule.name);
        resolver.diagnostics.warn(application.rule.span, "unmatched_rule", message);
    }
    outcome
}

fn values(resolver: &mut Resolver, rule: &Rule, application: &Application) -> Option<Table<TokenStream>> {
    let (mut values, mut known) = (Table::default(), Taken::default());
    for (name, default) in &rule.parameters {
        known.add(&name.to_string(), ());
        if let Some(default) = default {
            values.set(&name.to_string(), default.clone());
        }
    }
    for variable in rule.variables() {
        known.add(&variable.to_string(), ());
    }
    if let Some(context) = &resolver.header.context {
        values.set(CONTEXT, context.name.to_token_stream());
    }
    for (name, value) in &application.arguments {
        if !known.contains(&name.to_string()) {
            let hint = did_you_mean(&name.to_string(), &known.keys());
            return resolver.refuse(
                name.span(),
                &format!("`{}` has no parameter or variable called `{name}`{hint}", rule.name),
            );
        }
        if rule.pattern.iter().any(|clause| clause.takes_as_state(name)) {
            let Ok(state) = syn::parse2::<Ident>(value.clone()) else {
                return resolver.refuse(name.span(), &format!("`{name}` takes the name of a state"));
            };
            if resolver.named(&state).is_none() {
                place_named(resolver, &state)?;
            }
        }
        values.set(&name.to_string(), value.clone());
    }
    let Some((name, _)) = rule.parameters.iter().find(|(name, _)| !values.contains(&name.to_string())) else {
        return Some(values);
    };
    resolver
        .refuse(application.rule.span, &format!("`{0}` needs `{name}`: write `{0}({name}: ..)`", rule.name))
}

impl Run<'_, '_> {
    fn rewrite_matches(&mut self) -> Option<()> {
        // An argument that is a name also binds the pattern's variable of the same name.
        let mut given = Bindings::default();
        for variable in self.values.keys() {
            if let Ok(name) = syn::parse2::<Ident>(self.values.get(variable)?.clone()) {
                given.add(variable, plain(&name));
            }
        }
        if let Mode::Repeatedly(bound) = self.application.mode {
            while let Some(first) = self.matches(&given)?.first() {
                if self.places.values().len() == bound {
                    let message = format!(
                        "`{}` still matches after {bound} rewrites: give it an `unless` that its rewrite makes true, or raise the bound with `repeatedly(N)`",
                        self.rule.name
                    );
                    return self.resolver.refuse(self.span, &message);
                }
                self.rewrite_match(first)?;
            }
            return Some(());
        }
        let mut matches = self.matches(&given)?;
        if self.application.mode == Mode::First {
            matches.truncate(1);
        }
        for bindings in &matches {
            // An earlier rewrite may have taken this match away.
            if !self.matches(bindings)?.is_empty() {
                self.rewrite_match(bindings)?;
            }
        }
        Some(())
    }

    fn matches(&mut self, given: &Bindings) -> Option<Vec<Bindings>> {
        let (scope, work) = (scope_named(self.resolver, self.application.scope.as_ref())?, Cell::new(0));
        let found = Search { chart: &self.resolver.chart, scope, work: &work }.all(&self.rule.pattern, given);
        if work.get() >= MAX_WORK || found.len() > MAX_STATES {
            let message =
                "this rule's pattern fits in too many ways: tie its variables together, or give it a scope";
            return self.resolver.refuse(self.span, message);
        }
        Some(found)
    }

    /// Fails if the rewrite does, so that one mistake in a rule is not reported for every match.
    fn rewrite_match(&mut self, bindings: &Bindings) -> Option<()> {
        let (places, errors) = (self.name_place(bindings), self.resolver.diagnostics.error_count());
        let (edits, states) = self.edits(bindings, &places);
        let outer = replace(&mut self.resolver.origin.rule_states, states);
        if self.application.mode == Mode::Switches {
            let (rule, mut seen, mut switches) =
                (snake_case(&plain(&self.rule.name)), Taken::default(), Vec::new());
            for place in &places {
                if seen.add(place, ()) {
                    switches.push(format_ident!("{rule}{place}", span = self.span));
                }
            }
            under_switch(self.resolver, &switches.remove(0), switches, edits, self.apply);
        } else {
            (self.apply)(self.resolver, edits);
        }
        self.resolver.origin.rule_states = outer;

        if let Some(error) = self.resolver.diagnostics.retract(errors).first() {
            let mut at = String::new();
            for variable in bindings.keys() {
                if variable != CONTEXT {
                    at += &format!(
                        "{}?{variable} = {}",
                        if at.is_empty() { " with " } else { ", " },
                        bindings.get(variable)?
                    );
                }
            }
            return self
                .resolver
                .refuse(self.span, &format!("`{}` cannot be applied{at}: {error}", self.rule.name));
        }
        if self.resolver.chart.states.len() > MAX_STATES {
            return self.resolver.refuse(self.span, &format!("this makes more than {MAX_STATES} states"));
        }
        Some(())
    }

    /// The rewrite as it reads for one match, and the states that it declares there.
    fn edits(&mut self, bindings: &Bindings, places: &[String]) -> (Vec<Edit>, Table<RuleState>) {
        let mut values = self.values.clone();
        for (variable, name) in bindings.keys().into_iter().zip(bindings.values()) {
            values.add(variable, identifier(name, self.span).into_token_stream());
        }
        let (mut fresh, mut states, mut prefixes) = (Table::default(), Table::default(), Vec::new());
        for place in places {
            prefixes.push(camel_case(place));
        }
        for declared in &declared_states(self.rule.rewrite.clone()) {
            let (mut name, mut count) = (declared.clone(), 1);
            while self.resolver.names.contains(&format!("{}{name}", prefixes[0])) {
                count += 1;
                name = format!("{declared}{count}");
            }
            let whole = format!("{}{name}", prefixes[0]);
            fresh.set(declared, identifier(&whole, self.span));
            states.set(&whole, RuleState { name, prefixes: prefixes.clone() });
        }
        let mut expansion = Expansion::new(self.resolver.walkon.clone(), TokenStream::new());
        expansion.diagnostics = take(self.resolver.diagnostics);
        let edits = parse::edits(
            substitute(self.rule.rewrite.clone(), &values, &fresh),
            &self.rule.name,
            &mut expansion,
        );
        *self.resolver.diagnostics = expansion.diagnostics;
        (edits, states)
    }

    /// Names a match only after where it is in the chart, so that the name is stable for saves and genes. Each word has
    /// `_` before it. The name is followed by its spellings under the former names of its states.
    fn name_place(&mut self, bindings: &Bindings) -> Vec<String> {
        // The spellings of each variable's state: first those that say where the match is.
        let (mut parts, mut subjects, mut seen) = (Vec::new(), 0, Taken::default());
        for kind in [0, 1] {
            subjects = parts.len();
            for clause in &self.rule.pattern {
                for variable in &clause.variables()[kind] {
                    if let Some(name) = bindings.get(&variable.to_string())
                        && seen.add(&variable.to_string(), ())
                    {
                        let mut spellings = spellings(self.resolver, name);
                        spellings.iter_mut().for_each(|name| *name = format!("_{}", words(name)));
                        parts.push(spellings);
                    }
                }
            }
        }
        let mut count = subjects;
        loop {
            let mut used = parts[..count.min(parts.len())].to_vec();
            if count > parts.len() {
                used.push(vec![format!("_{}", count - parts.len() + 1)]);
            }
            let names = joined(&used);
            if self.places.add(&names[0], ()) {
                return names;
            }
            count += 1;
        }
    }
}

/// `name` in snake case. A capital before a capitalised word ends a word, as in `ReadyAHesitating`.
fn words(name: &str) -> String {
    let mut split = String::new();
    for (index, letter) in name.char_indices() {
        let follows_capital = split.ends_with(|before: char| before.is_ascii_uppercase());
        let is_capitalised =
            letter.is_ascii_uppercase() && name.as_bytes().get(index + 1).is_some_and(u8::is_ascii_lowercase);
        if follows_capital && is_capitalised {
            split.push('_');
        }
        split.push(letter);
    }
    snake_case(&split)
}
