//! The states and events that a recorded machine can have, whether or not it has shown them.

use alloc::vec::Vec;
use core::fmt;

use walkon_model::Chart;

use crate::Vocabulary;
use crate::composition::{Link, Occupant};
use crate::embedded::{self, borrowed};
use crate::host::detail::Repertoire;
use crate::vocabulary::ANY;

/// What the program has told a recorder about its machine's type. A file does not hold it, so all are equal.
#[derive(Clone, Default)]
pub(super) struct Lexicon {
    pub npc: Option<&'static Repertoire>,
    /// The charts that have had a turn. A hand-written machine does not list those inside it.
    pub charts: Vec<Part>,
    /// Whether a hand-written machine stands around the others.
    pub is_wrapped: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Part {
    pub slot: Option<&'static str>,
    pub outline: &'static str,
    pub vocabulary: &'static Vocabulary,
}

impl Lexicon {
    /// Each chart after its slot, with every alternative of an NPC. Some come twice.
    #[inline]
    pub fn models(&self) -> Vec<(Option<&'static str>, Chart)> {
        let possible = self.components().map(|(slot, text)| (Some(slot), text));
        let all = possible.chain(self.charts.iter().map(|part| (part.slot, part.outline)));
        all.filter(|(_, text)| !text.is_empty())
            .map(|(slot, text)| (slot, embedded::decode(text).chart))
            .collect()
    }

    /// The slot and the outline of each component that the NPC can have.
    #[inline]
    pub fn components(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.npc.into_iter().flat_map(|npc| npc.outlines).copied()
    }

    /// Every event that any part names, on either side of a mapping.
    #[inline]
    pub fn events(&self) -> Vec<&'static str> {
        let mut events = Vec::new();
        for (_, vocabulary) in self.vocabularies() {
            events.extend([vocabulary.hears, vocabulary.emits, vocabulary.raises].concat());
        }
        // A vocabulary leaves out what is only deferred.
        for (_, chart) in self.models() {
            for variant in chart.heard_variants() {
                events.push(borrowed(&variant.name.text).trim_start_matches("r#"));
            }
        }
        let links = self
            .occupants()
            .flat_map(|(_, occupant)| occupant.links.inward.iter().chain(occupant.links.outward));
        events.extend(links.flat_map(|link| link.to.into_iter().chain([link.from])));
        events.extend(
            self.npc.iter().flat_map(|npc| [npc.composition.inputs, npc.composition.outputs].concat()),
        );
        events.retain(|&event| event != ANY);
        events
    }

    /// Whether the game's events may be ones that no part names.
    #[inline]
    pub fn may_hear_any(&self) -> bool {
        self.is_unknown()
            || self.vocabularies().any(|(_, vocabulary)| vocabulary.hears.contains(&ANY))
            || self.occupants().any(|(_, occupant)| occupant.links.inward.iter().any(|link| link.from == ANY))
    }

    /// Whether what `slot` emits, raises or sends may be an event that no part names.
    #[inline]
    pub fn may_make_any(&self, slot: Option<&str>) -> bool {
        let is_open =
            |vocabulary: &Vocabulary| vocabulary.emits.contains(&ANY) || vocabulary.raises.contains(&ANY);
        let hides = |link: &Link| link.to == Some(ANY);
        self.is_unknown()
            || self.vocabularies().any(|(own, vocabulary)| own == slot && is_open(vocabulary))
            || self
                .occupants()
                .any(|(own, occupant)| Some(own) == slot && occupant.links.outward.iter().any(hides))
    }

    #[inline]
    fn is_unknown(&self) -> bool {
        self.is_wrapped || (self.npc.is_none() && self.charts.is_empty())
    }

    #[inline]
    fn vocabularies(&self) -> impl Iterator<Item = (Option<&'static str>, &'static Vocabulary)> {
        let possible = self.occupants().map(|(slot, occupant)| (Some(slot), &occupant.vocabulary));
        possible.chain(self.charts.iter().map(|part| (part.slot, part.vocabulary)))
    }

    #[inline]
    fn occupants(&self) -> impl Iterator<Item = (&'static str, &'static Occupant)> {
        let fillings = self.npc.into_iter().flat_map(|npc| npc.composition.fillings);
        fillings.flat_map(|filling| filling.occupants.iter().map(|occupant| (filling.slot, occupant)))
    }
}

impl PartialEq for Lexicon {
    #[inline]
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Lexicon {}

impl fmt::Debug for Lexicon {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lexicon").finish_non_exhaustive()
    }
}
