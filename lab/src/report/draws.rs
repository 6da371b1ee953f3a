//! NPCs' draws as the columns of a CSV.

use std::collections::BTreeSet;

use super::Cell;
use crate::score::Drawn;

/// A column for each draw that some NPC made.
pub(super) struct DrawColumns<'a>(BTreeSet<&'a str>);

impl<'a> DrawColumns<'a> {
    pub fn of(npcs: impl Iterator<Item = &'a Vec<Drawn>>) -> Self {
        Self(npcs.flatten().map(|draw| &*draw.name).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn headings(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|name| format!("draw.{name}"))
    }

    pub fn cells(&self, draws: &[Drawn]) -> impl Iterator<Item = Cell> {
        self.0.iter().map(|&name| {
            let draw = draws.iter().find(|draw| draw.name == name);
            draw.map(|draw| draw.number.map_or_else(|| draw.text.as_str().into(), Cell::from)).into()
        })
    }
}
