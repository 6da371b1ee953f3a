//! Finds the gaps in a composition.
//!
//! An event dangles when every other slot holds something that is no partner for it. Each slot
//! can be asked about that alone, so no configuration is ever listed.

use alloc::{vec, vec::Vec};

use super::report::{Gap, GapKind, Occupancy};
use crate::composition::{Composition, Filling, Link, Occupant};
use crate::vocabulary::ANY;
use crate::{NoEvents, Vocabulary};

type Name = &'static str;

#[inline]
pub(super) fn gaps(composition: &Composition) -> Vec<Gap> {
    let mut gaps: Vec<Gap> = Vec::new();
    for (index, &variant) in composition.variants.iter().enumerate() {
        let fillings: Vec<_> =
            composition.fillings.iter().filter(|each| each.variants.contains(&index)).collect();
        for gap in fillings.iter().flat_map(|filling| gaps_at(composition, &fillings, filling)) {
            match gaps.iter_mut().find(|known| known.is_like(&gap)) {
                Some(known) => known.variants.push(variant),
                None => gaps.push(Gap { variants: vec![variant], ..gap }),
            }
        }
    }
    gaps
}

/// The slots and names of the components that may be a partner for more than they name.
#[inline]
pub(super) fn unknowns(composition: &Composition) -> Vec<(Name, Name)> {
    let mut unknowns = Vec::new();
    for filling in composition.fillings {
        for occupant in filling.occupants {
            let Vocabulary { hears, emits, raises } = occupant.words();
            if [hears, emits, raises].iter().any(|names| names.contains(&ANY)) {
                push_new(&mut unknowns, (filling.slot, occupant.name));
            }
        }
    }
    unknowns
}

#[inline]
fn gaps_at(composition: &Composition, fillings: &[&Filling], filling: &Filling) -> Vec<Gap> {
    let mut gaps = Vec::new();
    for occupant in filling.occupants {
        for Need { kind, event, outside } in occupant.needs() {
            let (game, serves): (_, fn(&Occupant, Name) -> bool) = match kind {
                GapKind::NeverEmitted => (composition.inputs, Occupant::may_emit),
                GapKind::NeverHeard => (composition.outputs, Occupant::may_hear),
            };
            if outside.iter().any(|name| game.contains(name)) {
                continue;
            }
            let is_partner = |other: &Occupant| outside.iter().any(|name| serves(other, name));
            if let Some(when) = without_partner(fillings, filling, is_partner) {
                let (slot, component) = (filling.slot, occupant.name);
                gaps.push(Gap { kind, event, npc_events: outside, slot, component, variants: vec![], when });
            }
        }
    }
    gaps
}

/// What the other slots must hold for `own` to be filled and have no partner, if that can happen.
fn without_partner(
    fillings: &[&Filling],
    own: &Filling,
    is_partner: impl Fn(&Occupant) -> bool,
) -> Option<Vec<Occupancy>> {
    let mut assumed = Vec::from_iter(own.condition);
    let mut when = Vec::new();
    for other in fillings.iter().filter(|other| other.slot != own.slot) {
        let strangers = other.occupants.iter().filter(|occupant| !is_partner(occupant));
        let components: Vec<_> = strangers.map(|occupant| occupant.name).collect();
        if components.len() == other.occupants.len() {
            continue;
        }
        if components.is_empty() {
            if !other.may_be_empty || other.condition.is_some_and(|filled| assumed.contains(&filled)) {
                return None;
            }
            assumed.extend(other.condition.map(|(test, result)| (test, !result)));
        }
        when.push(Occupancy { slot: other.slot, components, or_empty: other.may_be_empty });
    }
    Some(when)
}

/// An event for which a component needs a partner, who may know it by any of the names `outside`.
struct Need {
    kind: GapKind,
    event: Name,
    outside: Vec<Name>,
}

impl Occupant {
    /// A component without events has no need to say so.
    #[inline]
    pub(crate) fn words(&self) -> Vocabulary {
        let is_silent = (self.event_type)() == core::any::type_name::<NoEvents>();
        if is_silent { Vocabulary::NONE } else { self.vocabulary }
    }

    #[inline]
    fn needs(&self) -> Vec<Need> {
        let Vocabulary { hears, emits, raises } = self.words();
        let (inward, outward) = (self.links.inward, self.links.outward);
        let is_dropped = |links: &[Link], event| {
            links.iter().any(|link| link.to.is_none() && [event, ANY].contains(&link.from))
        };
        let mut needs = Vec::new();
        for event in named(hears, inward.iter().filter_map(|link| link.to)) {
            let mut outside = Vec::new();
            for source in inward.iter().map(|link| link.from).chain([event]) {
                if self.translate(inward, source).contains(&event) {
                    push_new(&mut outside, source);
                }
            }
            let is_muted = outside.is_empty() && self.links.passes_rest && is_dropped(inward, event);
            if !(covers(raises, event) || outside.contains(&ANY) || is_muted) {
                needs.push(Need { kind: GapKind::NeverEmitted, event, outside });
            }
        }
        for event in named(emits, outward.iter().map(|link| link.from)) {
            let need = |outside| Need { kind: GapKind::NeverHeard, event, outside };
            let targets = self.translate(outward, event);
            if targets.is_empty() && !is_dropped(outward, event) {
                needs.push(need(Vec::new()));
            }
            needs.extend(targets.into_iter().map(|target| need(vec![target])));
        }
        needs
    }

    #[inline]
    fn may_hear(&self, event: Name) -> bool {
        let hears = self.words().hears;
        self.translate(self.links.inward, event).into_iter().any(|own| covers(hears, own))
    }

    #[inline]
    fn may_emit(&self, event: Name) -> bool {
        let (emits, outward) = (self.words().emits, self.links.outward);
        let candidates = outward.iter().map(|link| link.from).chain(emits.iter().copied()).chain([event]);
        candidates.filter(|own| covers(emits, own)).any(|own| self.translate(outward, own).contains(&event))
    }

    /// All that `links` can make of `event`.
    #[inline]
    pub(crate) fn translate(&self, links: &[Link], event: Name) -> Vec<Name> {
        let mut results = Vec::new();
        for link in links.iter().filter(|link| [event, ANY].contains(&link.from)) {
            link.to.into_iter().for_each(|to| push_new(&mut results, to));
            if link.is_total {
                return results;
            }
        }
        if self.links.passes_rest {
            push_new(&mut results, event);
        }
        results
    }
}

/// The events among `names`. Where that may be any, those that a mapping mentions count too.
fn named(names: &[Name], mentioned: impl Iterator<Item = Name>) -> Vec<Name> {
    let mut events = Vec::new();
    let all = names.iter().copied().chain(mentioned.filter(|_| names.contains(&ANY)));
    all.filter(|&name| name != ANY).for_each(|name| push_new(&mut events, name));
    events
}

#[inline]
fn covers(names: &[Name], event: Name) -> bool {
    names.contains(&event) || names.contains(&ANY)
}

fn push_new<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}
