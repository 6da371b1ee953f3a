//! Resolves `succeed`, `fail` and `reconsider`, and the pattern in `on done(..)`.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use walkon_model::suggest::did_you_mean;
use walkon_model::{DonePattern, Ending, Flow, StateId, StoreId, Verb};

use super::resolver::Resolver;
use super::targets::VERBS;
use super::uses;
use crate::chart::tree;
use crate::syntax::quotation::quotation;
use crate::syntax::tokens::{Append, plain};

/// The word that `arm` has in place of a target, if it has one.
pub fn verb_word<'a>(resolver: &Resolver, arm: &'a tree::Arm) -> Option<&'a Ident> {
    match &arm.targets[..] {
        [tree::Target { outer, name, arguments: None }] if outer.is_empty() && !arm.reenter => {
            is_verb(resolver, name).then_some(name)
        }
        _ => None,
    }
}

pub fn is_verb(resolver: &Resolver, word: &Ident) -> bool {
    VERBS.contains(&word.to_string().as_str()) && resolver.named(word).is_none()
}

/// What `word` does, looking outwards from the state `start`.
pub fn verb(resolver: &mut Resolver, word: &Ident, start: StateId) -> Option<Verb> {
    let chart = &resolver.chart;
    if word != "reconsider" {
        let ending = if word == "succeed" { Ending::Success } else { Ending::Failure };
        return Some(Verb::End { task: chart.nearest_task(start), ending });
    }
    let Some(select) = chart.lineage(start).find(|&state| chart[state].flow == Flow::Select) else {
        return resolver.refuse(
            word.span(),
            "only a `select` can `reconsider`: write this in one, or inside its children",
        );
    };
    let mut reconsiders = false;
    for transition in chart.transitions() {
        reconsiders |= transition.arms.iter().any(|arm| arm.verb == Some(Verb::Reconsider(select)));
    }
    let is_new = chart[select].made_by.is_some() && chart[select].made_by == resolver.origin.made_by;
    if !reconsiders && !is_new && !resolver.origin.switches.is_empty() {
        let message = format!(
            "a `select` with `reconsider` never ends, so the first in `{}` cannot be a switch: derive a second chart",
            chart[select].name
        );
        return resolver.refuse(word.span(), &message);
    }
    Some(Verb::Reconsider(select))
}

/// The pattern of an `on done` in `task`. If it reads a final state's arguments, also their store and
/// a Rust pattern for that.
pub fn done_pattern(
    resolver: &mut Resolver,
    task: StateId,
    written: &tree::DonePattern,
) -> Option<(DonePattern, Option<(StoreId, TokenStream)>)> {
    let (chart, name) = (&resolver.chart, &written.end.name);
    let (finals, mut known) = (chart.finals_of(task), vec!["success", "failure"]);
    finals.iter().for_each(|&end| known.push(chart[end].short_name.plain()));
    let is_named = |&end: &StateId| {
        [&chart[end].short_name, &chart[end].name].iter().any(|own| own.plain() == plain(name))
    };
    let Some(state) = finals.into_iter().find(is_named) else {
        let message = match Ending::BOTH.into_iter().find(|ending| name == ending.word()) {
            Some(ending) if written.end.payload.is_none() => return Some((DonePattern::Kind(ending), None)),
            Some(_) => format!("`{name}` has no arguments: to bind some, name a final state in its place"),
            None if resolver.named(name).is_some() => format!(
                "`{name}` is not a final state directly inside `{}`, and an ending that has risen has only its kind: \
                 write `success` or `failure`",
                chart[task].name
            ),
            None => format!(
                "`{}` has no final state called `{name}`{}",
                chart[task].name,
                did_you_mean(&plain(name), &known)
            ),
        };
        return resolver.refuse(name.span(), &message);
    };
    uses::state(resolver, name, &resolver.chart[state].name.clone());
    let matched = match written.end.payload {
        Some(_) => arguments(resolver, state, written)?,
        None => None,
    };
    let payload = written.end.payload.as_ref().map(|payload| quotation(quote!(#payload))).unwrap_or_default();
    let (store, is_refutable) = (matched.as_ref().map(|(store, _)| *store), written.end.is_refutable);
    Some((DonePattern::Final { state, payload: payload.into(), store, is_refutable }, matched))
}

/// `None` after an error, and `Some(None)` if the patterns read nothing.
fn arguments(
    resolver: &mut Resolver,
    end: StateId,
    written: &tree::DonePattern,
) -> Option<Option<(StoreId, TokenStream)>> {
    let (store, name) = (resolver.chart.arguments_of(end), &written.end.name);
    let fields = store.map_or(&[][..], |store| resolver.chart[store].arguments());
    let mut patterns = written.arguments.clone();
    if let Some(rest) = patterns.iter().position(|pattern| pattern.to_string() == "..") {
        patterns.remove(rest);
        while patterns.len() < fields.len() {
            patterns.insert(rest, quote!(_));
        }
    }
    if patterns.len() != fields.len() {
        let message = match store {
            Some(store) => {
                let list = resolver.chart[store].field_names()[..fields.len()].join(", ");
                format!(
                    "these patterns do not fit the arguments of `{name}`: write `{name}({list})`, or `{name}` alone"
                )
            }
            None => format!("`{name}` takes no arguments: remove them"),
        };
        return resolver.refuse(name.span(), &message);
    }
    let mut matched = TokenStream::new();
    for (index, pattern) in patterns.iter().enumerate() {
        let field = resolver.rust.generated(&fields[index].name);
        matched.add(quote!(#field: #pattern,));
    }
    let reads = written.end.is_refutable || !written.bindings.is_empty();
    Some(store.filter(|_| reads).map(|store| {
        let (walkon, ty) = (resolver.walkon, resolver.rust.ty(resolver.chart[store].ty));
        (store, quote!(#walkon::__private::Same::<#ty> { #matched .. }))
    }))
}
