//! The states that a transition, an `initial` or a history's default leads to.

use proc_macro2::Ident;

use super::{Named, Resolver};
use crate::chart::model::{HistoryId, Kind, StateId, Target};
use crate::chart::tree;
use crate::syntax::diagnostics::did_you_mean;
use crate::syntax::tokens::plain;

impl Resolver<'_> {
    /// The state or history called `name`, without its arguments.
    pub(super) fn target(&mut self, name: &Ident) -> Option<Target> {
        let (state, history) = match self.names.get(&plain(name)) {
            Some(&Named::State(state)) => (state, None),
            Some(&Named::History(history)) => (self.chart[history].owner, Some(history)),
            Some(Named::Refused) => return None,
            None => {
                let hint = did_you_mean(&plain(name), self.names.keys());
                let message = format!("`{}` has no state called `{name}`{hint}", self.chart.header.name);
                self.diagnostics.error(name.span(), message);
                return None;
            }
        };
        Some(Target { state, history, arguments: None, span: name.span() })
    }

    /// The name of the state that a path is meant for. Any path is reported.
    pub(super) fn without_path(&mut self, outer: &[Ident], name: &Ident) -> Ident {
        let Some(first) = outer.first() else { return name.clone() };
        // A sub-chart's states have the name of their host as a prefix.
        let mut joined =
            (0..=outer.len()).map(|start| outer[start..].iter().chain([name]).map(plain).collect::<String>());
        let Some(meant) = joined.find(|joined| self.names.contains_key(joined)) else { return name.clone() };
        let message = format!("a state is named without a path: write `{meant}`");
        self.diagnostics.push(syn::Error::new_spanned(quote::quote!(#first #name), message));
        if meant == plain(name) { name.clone() } else { Ident::new(&meant, name.span()) }
    }

    /// The state called `name`, where a history would not do.
    pub(super) fn state_named(&mut self, name: &Ident) -> Option<StateId> {
        let target = self.target(name)?;
        if target.history.is_some() {
            let owner = &self.chart[target.state].name;
            self.diagnostics.error(
                name.span(),
                format!("`{name}` is a history, which is never active: name its state, `{owner}`"),
            );
            return None;
        }
        Some(target.state)
    }

    /// Resolves the `initial` of `owner`, or the default of its `history`.
    pub(super) fn default_targets(
        &mut self,
        owner: StateId,
        written: &[tree::Target],
        history: Option<HistoryId>,
    ) -> Vec<Target> {
        let mut targets = Vec::new();
        for tree::Target { outer, name, arguments } in written {
            let name = &self.without_path(outer, name);
            let Some(target) = self.target(name) else {
                continue;
            };
            let owner_name = &self.chart[owner].name;
            let problem = if !self.chart.encloses(owner, &target) {
                format!("`{name}` is not inside `{owner_name}`: name one of the states that are")
            } else if history.is_some() && target.state == owner {
                format!(
                    "a history's default cannot be a history of the same state: name a state inside `{owner_name}`"
                )
            } else if arguments.is_some() {
                format!(
                    "only a transition can give `{name}` arguments: keep the values in chart data instead"
                )
            } else {
                self.add_target(&mut targets, target);
                continue;
            };
            self.diagnostics.error(name.span(), problem);
        }
        targets
    }

    /// Adds `target` if it can be active together with the others, and says whether it could.
    pub(super) fn add_target(&mut self, targets: &mut Vec<Target>, target: Target) -> bool {
        let Some(rival) = targets.iter().find(|other| !self.are_compatible(other, &target)) else {
            targets.push(target);
            return true;
        };
        let message = format!(
            "`{}` and `{}` are in the same region, and a list of targets takes one state from each: remove one",
            self.name_of(rival),
            self.name_of(&target),
        );
        self.diagnostics.error(target.span, message);
        false
    }

    fn are_compatible(&self, a: &Target, b: &Target) -> bool {
        let chart = &self.chart;
        // A state on the way to another target is named in order to give it arguments.
        let is_on_the_way = |outer: &Target, inner: &Target| {
            outer.history.is_none()
                && chart.takes_arguments(outer.state)
                && chart.encloses(outer.state, inner)
        };
        let common = chart.lineage(a.state).find(|&state| chart.contains(state, b.state));
        let are_orthogonal = common.is_some_and(|common| {
            chart[common].kind == Kind::Parallel && common != a.state && common != b.state
        });
        are_orthogonal || is_on_the_way(a, b) || is_on_the_way(b, a)
    }

    fn name_of(&self, target: &Target) -> &Ident {
        match target.history {
            Some(history) => &self.chart[history].name,
            None => &self.chart[target.state].name,
        }
    }
}
