//! The edits that introduce orthogonality.

use proc_macro2::{Ident, Span};
use quote::format_ident;

use super::super::Resolver;
use super::renames::joined;
use crate::chart::model::{Kind, StateId, Target};
use crate::chart::tree;
use crate::syntax::tokens::plain;

impl Resolver<'_> {
    /// Wraps the state `S` as `parallel SAndNew { state SRegion { S } New }`. The state in between
    /// keeps the transitions from `S` to itself from restarting the new regions.
    pub(super) fn add_beside(&mut self, span: Span, mut content: tree::State) -> Option<()> {
        self.require_no_switch(span, "adding a region")?;
        let (name, id) = (content.name.clone(), self.state_named(&content.name)?);
        let Some(first) = content.children.first() else {
            return self.refuse(span, "`add beside` needs a state to add, as in `{ state Humming { .. } }`");
        };
        if self.chart[id].kind == Kind::Final {
            return self.refuse(name.span(), format!("`{name}` is final, so nothing can run beside it"));
        }
        let mut parallel = self.chart[id].parent?;
        if self.chart[parallel].kind != Kind::Parallel {
            let former = self.former_labels(&first.name, &mut first.attributes.was.clone());
            let (own, added) = (self.spellings(&name), [vec![plain(&first.name)], former].concat());
            let region = self.wrap(&[id], Kind::State, span, &[own.clone(), word("Region")])?;
            parallel = self.wrap(&[region], Kind::Parallel, span, &[own, word("And"), added])?;
        }
        content.name = self.chart[parallel].name.clone();
        self.extend(parallel, content);
        Some(())
    }

    /// Wraps the siblings of `S` and `S` as `parallel SAndRest { state SRest { .. } state SRegion { S } }`.
    pub(super) fn move_to_region(&mut self, span: Span, name: &Ident) -> Option<()> {
        self.require_no_switch(span, "moving a state to a region")?;
        let id = self.state_named(name)?;
        let parent = self.chart[id].parent?;
        // A final state stays where it is, so that it still completes its parent.
        let siblings = self.chart[parent].children.iter().copied();
        let rest: Vec<_> =
            siblings.filter(|&state| state != id && self.chart[state].kind != Kind::Final).collect();
        if self.chart[parent].kind == Kind::Parallel || self.chart[id].kind == Kind::Final || rest.is_empty()
        {
            let message = format!("`{name}` is a region already, or final, or has no sibling to run beside");
            return self.refuse(name.span(), message);
        }
        self.cut_ties(id, &rest);
        let own = self.spellings(name);
        let named = |suffix| [own.clone(), word(suffix)];
        let regions = [
            self.wrap(&rest, Kind::State, span, &named("Rest"))?,
            self.wrap(&[id], Kind::State, span, &named("Region"))?,
        ];
        self.wrap(&regions, Kind::Parallel, span, &named("AndRest")).map(drop)
    }

    /// Drops the arms between `state` and `rest`, which would restart both once they are regions.
    fn cut_ties(&mut self, state: StateId, rest: &[StateId]) {
        let chart = &mut self.chart;
        let side =
            |inner| (chart.contains(state, inner), rest.iter().any(|&other| chart.contains(other, inner)));
        let sides: Vec<_> = chart.ids().map(side).collect();
        for (source, &(is_moved, is_rest)) in chart.states.iter_mut().zip(&sides) {
            let crosses = |target: &Target| {
                (is_moved && sides[target.state.0].1) || (is_rest && sides[target.state.0].0)
            };
            for transition in &mut source.transitions {
                transition.arms.retain(|arm| !arm.targets.iter().any(crosses));
            }
        }
    }

    /// Puts a new state around `siblings`, in the place of the first of them. Its name is
    /// `parts` in a row, each of which is a name followed by its former names.
    fn wrap(
        &mut self,
        siblings: &[StateId],
        kind: Kind,
        span: Span,
        parts: &[Vec<String>],
    ) -> Option<StateId> {
        let mut spellings = joined(parts);
        let name = format_ident!("{}", spellings.remove(0), span = span);
        let parent = self.chart[*siblings.first()?].parent?;
        let wrapper = self.add_state(tree::State::new(Kind::State, name), Some(parent), &mut Vec::new());
        self.chart[wrapper].former_labels = spellings;
        let children = &mut self.chart[parent].children;
        children.pop();
        let place = children.iter().position(|child| siblings.contains(child))?;
        children.retain(|child| !siblings.contains(child));
        children.insert(place, wrapper);
        for &sibling in siblings {
            self.chart[sibling].parent = Some(wrapper);
        }
        (self.chart[wrapper].kind, self.chart[wrapper].children) = (kind, siblings.to_vec());
        Some(wrapper)
    }
}

/// A part of a name that has never been renamed.
fn word(text: &str) -> Vec<String> {
    vec![text.to_owned()]
}
