//! Applies a rule: for each match, fills the variables of its rewrite in and makes those edits.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::{replace, take};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident};

use super::super::Resolver;
use super::matching::{Bindings, MAX_WORK, Search};
use super::renames::{RuleState, joined};
use super::template::{declared_states, substitute};
use crate::chart::carry::Imported;
use crate::chart::model::ROOT;
use crate::chart::parse::{self, CONTEXT, MAX_STATES};
use crate::chart::tree::{Application, Mode, Rule};
use crate::syntax::Expansion;
use crate::syntax::cfg::Conditions;
use crate::syntax::diagnostics::did_you_mean;
use crate::syntax::tokens::{camel_case, plain, snake_case};

/// One `apply` in progress.
struct Run<'a> {
    rule: &'a Rule,
    application: &'a Application,
    span: Span,
    /// The parameters and the context.
    values: BTreeMap<String, TokenStream>,
    /// The names of the places that have been rewritten.
    places: BTreeSet<String>,
}

impl Resolver<'_> {
    pub(super) fn apply(&mut self, span: Span, application: &Application) -> Option<()> {
        let rule = match self.imported(&application.rule)? {
            Imported::Rule(rule) => rule,
            Imported::Chart(_) => {
                return self.refuse(application.rule.span, "this is a chart, and `apply` takes a rule");
            }
        };
        let values = self.values(rule, application)?;
        let mut run = Run { rule, application, span, values, places: BTreeSet::new() };
        let outer = self.editing.made_by.replace(format!("rule {}", rule.name));
        let outcome = self.rewrite_matches(&mut run);
        self.editing.made_by = outer;
        if outcome.is_some() && run.places.is_empty() && !application.may_match_nothing {
            let message =
                format!("`{}` matches nothing here: change its scope or arguments, remove it", rule.name);
            self.diagnostics.warn(application.rule.span, "unmatched_rule", message);
        }
        outcome
    }

    fn values(&mut self, rule: &Rule, application: &Application) -> Option<BTreeMap<String, TokenStream>> {
        let defaults =
            rule.parameters.iter().filter_map(|(name, default)| Some((name.to_string(), default.clone()?)));
        let mut values: BTreeMap<_, _> = defaults.collect();
        values.extend(
            self.chart
                .header
                .context
                .iter()
                .map(|context| (CONTEXT.to_owned(), context.name.to_token_stream())),
        );
        let variables = rule.pattern.iter().flat_map(|clause| clause.variables().concat());
        let known: BTreeSet<_> =
            variables.chain(rule.parameters.iter().map(|(name, _)| name)).map(Ident::to_string).collect();
        for (name, value) in &application.arguments {
            if !known.contains(&name.to_string()) {
                let hint = did_you_mean(&name.to_string(), &known);
                return self.refuse(
                    name.span(),
                    format!("`{}` has no parameter or variable called `{name}`{hint}", rule.name),
                );
            }
            if rule.pattern.iter().any(|clause| clause.takes_as_state(name)) {
                let Ok(state) = syn::parse2::<Ident>(value.clone()) else {
                    return self.refuse(name.span(), format!("`{name}` takes the name of a state"));
                };
                if !self.names.contains_key(&plain(&state)) {
                    self.place_named(&state)?;
                }
            }
            values.insert(name.to_string(), value.clone());
        }
        match rule.parameters.iter().find(|(name, _)| !values.contains_key(&name.to_string())) {
            Some((name, _)) => self.refuse(
                application.rule.span,
                format!("`{0}` needs `{name}`: write `{0}({name}: ..)`", rule.name),
            ),
            None => Some(values),
        }
    }

    fn rewrite_matches(&mut self, run: &mut Run) -> Option<()> {
        // An argument that is a name also ties down the pattern's variable of that name.
        let named = run
            .values
            .iter()
            .filter_map(|(name, value)| Some((name.clone(), syn::parse2(value.clone()).ok()?)));
        let given: Bindings = named.collect();
        if let Mode::Repeatedly(bound) = run.application.mode {
            while let Some(first) = self.matches(run, &given)?.first() {
                if run.places.len() == bound {
                    let name = &run.rule.name;
                    return self.refuse(run.span, format!(
                        "`{name}` still matches after {bound} rewrites: give it an `unless` that its rewrite makes true, or raise the bound with `repeatedly(N)`"
                    ));
                }
                self.rewrite_match(run, first)?;
            }
            return Some(());
        }
        let count = if run.application.mode == Mode::First { 1 } else { usize::MAX };
        for bindings in self.matches(run, &given)?.iter().take(count) {
            // An earlier rewrite may have taken this match away.
            if !self.matches(run, bindings)?.is_empty() {
                self.rewrite_match(run, bindings)?;
            }
        }
        Some(())
    }

    fn matches(&mut self, run: &Run, given: &Bindings) -> Option<Vec<Bindings>> {
        let scope = run.application.scope.as_ref().map_or(Some(ROOT), |name| self.place_named(name))?;
        let work = Cell::new(0);
        let found = Search { chart: &self.chart, scope, work: &work }.all(&run.rule.pattern, given);
        if work.get() >= MAX_WORK || found.len() > MAX_STATES {
            return self.refuse(
                run.span,
                "this rule's pattern fits in too many ways: tie its variables together, or give it a scope",
            );
        }
        Some(found)
    }

    /// Fails if the rewrite does, so that one mistake in a rule is not reported for every match.
    fn rewrite_match(&mut self, run: &mut Run, bindings: &Bindings) -> Option<()> {
        let places = run.name_place(bindings, |name| self.spellings(name));
        let errors = self.diagnostics.error_count();
        let mut values = run.values.clone();
        for (variable, name) in bindings {
            let name = format_ident!("{name}", span = run.span);
            values.entry(variable.clone()).or_insert_with(|| name.into_token_stream());
        }
        let (mut fresh, mut states) = (BTreeMap::new(), BTreeMap::new());
        let prefixes: Vec<_> = places.iter().map(|place| camel_case(place)).collect();
        let prefix = &prefixes[0];
        for name in declared_states(run.rule.rewrite.clone()) {
            let candidates = (1..).map(|count| {
                format!("{prefix}{name}{}", if count > 1 { count.to_string() } else { String::new() })
            });
            let free = { candidates }.find(|candidate| !self.names.contains_key(candidate))?;
            states.insert(
                free.clone(),
                RuleState { name: free[prefix.len()..].to_owned(), prefixes: prefixes.clone() },
            );
            fresh.insert(name, format_ident!("{free}", span = run.span));
        }

        let diagnostics = take(self.diagnostics);
        let mut expansion = Expansion {
            walkon: self.walkon.clone(),
            conditions: Conditions::new(TokenStream::new()),
            diagnostics,
        };
        let edits = parse::edits(
            substitute(run.rule.rewrite.clone(), &values, &fresh),
            &run.rule.name,
            &mut expansion,
        );
        drop(replace(self.diagnostics, expansion.diagnostics));
        let outer = replace(&mut self.editing.rule_states, states);
        if run.application.mode == Mode::Switches {
            let rule = snake_case(&plain(&run.rule.name));
            let switch = |place: &String| format_ident!("{rule}{place}", span = run.span);
            let former: BTreeSet<_> = places.iter().filter(|&place| *place != places[0]).collect();
            self.switched(switch(&places[0]), former.into_iter().map(switch).collect(), edits);
        } else {
            edits.into_iter().for_each(|edit| self.edit(edit));
        }
        self.editing.rule_states = outer;

        let Some(error) = self.diagnostics.retract(errors).into_iter().next() else {
            let is_small = self.chart.states.len() <= MAX_STATES;
            return if is_small {
                Some(())
            } else {
                self.refuse(run.span, format!("this makes more than {MAX_STATES} states"))
            };
        };
        let matched = bindings.iter().filter(|(variable, _)| *variable != CONTEXT);
        let at: Vec<_> = matched.map(|(variable, name)| format!("?{variable} = {name}")).collect();
        let at = if at.is_empty() { String::new() } else { format!(" with {}", at.join(", ")) };
        self.refuse(run.span, format!("`{}` cannot be applied{at}: {error}", run.rule.name))
    }
}

impl Run<'_> {
    /// A name for a match that depends only on where it is, so that saves and genes can keep it.
    /// Each word has `_` before it. It is followed by what it was under the former `spellings`.
    fn name_place(&mut self, bindings: &Bindings, spellings: impl Fn(&Ident) -> Vec<String>) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let spell = |name| spellings(name).iter().map(|name| format!("_{}", words(name))).collect::<Vec<_>>();
        let [subjects, others] = [0, 1].map(|kind| {
            let variables = self.rule.pattern.iter().flat_map(|clause| clause.variables()[kind].clone());
            let names = variables
                .filter(|&variable| seen.insert(variable))
                .filter_map(|variable| bindings.get(&variable.to_string()));
            names.map(&spell).collect::<Vec<_>>()
        });
        let spelled =
            |count: usize, end: String| joined(&[&subjects, &others[..count], &[vec![end]]].concat());
        let numbered = (2..).map(|count| spelled(others.len(), format!("_{count}")));
        let mut candidates = (0..=others.len()).map(|count| spelled(count, String::new())).chain(numbered);
        candidates.find(|names| self.places.insert(names[0].clone())).unwrap_or_default()
    }
}

/// `name` in snake case. A capital before a capitalised word ends a word, as in `ReadyAHesitating`.
fn words(name: &str) -> String {
    let letters: Vec<_> = name.chars().collect();
    let mut split = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        if let Some([before, _, after]) = index.checked_sub(1).and_then(|from| letters.get(from..index + 2))
            && before.is_ascii_uppercase()
            && letter.is_ascii_uppercase()
            && after.is_ascii_lowercase()
        {
            split.push('_');
        }
        split.push(letter);
    }
    snake_case(&split)
}
