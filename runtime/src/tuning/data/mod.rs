//! The part of a tuning that sets charts' own data.

pub mod fields;
pub mod write;

use alloc::vec::Vec;

use crate::draw::datum::{DataChange, Datum};
#[cfg(any(feature = "serde", feature = "toml"))]
use {super::subject::Subject, fields::Fields};

/// A value that a file gives to one field of one part (a component type in a slot).
#[derive(Clone, Copy, PartialEq)]
pub struct DataSetting {
    /// `None` if the setting applies to all variants.
    pub variant: Option<usize>,
    pub part: usize,
    pub field: usize,
    pub name: &'static str,
    pub value: Datum,
}

#[derive(Clone, Default, PartialEq)]
pub struct DataSettings {
    /// In the order of their variants, parts and fields.
    pub settings: Vec<DataSetting>,
    /// The changes that the settings imply for each variant and part, in the same order.
    changes: Vec<((usize, usize), DataChange)>,
}

impl DataSettings {
    /// `fields` holds the fields of each part of `subject`.
    #[cfg(any(feature = "serde", feature = "toml"))]
    #[inline]
    pub fn new(mut settings: Vec<DataSetting>, subject: &Subject, fields: &[Fields]) -> Self {
        settings.sort_by_key(|setting| (setting.variant, setting.part, setting.field));
        let mut data = Self { settings, changes: Vec::new() };
        for variant in 0..subject.variants.len() {
            for (part, fields) in fields.iter().enumerate() {
                let mut changed = Vec::new();
                for (index, field) in fields.own.iter().enumerate() {
                    let is_kept = subject.parts[part].is_set_by(variant, field.name());
                    let shared = data.get(None, part, index).filter(|_| !is_kept);
                    let value = data.get(Some(variant), part, index).or(shared).map(|setting| setting.value);
                    if value.is_some() || field.inputs.iter().any(|input| changed.contains(input)) {
                        changed.push(index);
                        let change = DataChange { field: index, value, is_parameter: field.is_parameter };
                        data.changes.push(((variant, part), change));
                    }
                }
            }
        }
        data
    }

    #[inline]
    pub fn get(&self, variant: Option<usize>, part: usize, field: usize) -> Option<DataSetting> {
        let found = self.settings.binary_search_by_key(&(variant, part, field), |setting| {
            (setting.variant, setting.part, setting.field)
        });
        found.ok().map(|position| self.settings[position])
    }

    /// The change with this number, among those to `part` in an NPC of `variant`.
    #[inline]
    pub fn change(&self, variant: usize, part: usize, number: usize) -> Option<DataChange> {
        let first = self.changes.partition_point(|(owner, _)| *owner < (variant, part));
        self.changes.get(first + number).filter(|(owner, _)| *owner == (variant, part)).map(|each| each.1)
    }

    /// The changes to a chart that is tuned on its own, outside an NPC.
    #[inline]
    pub fn chart_changes(&self) -> impl Iterator<Item = DataChange> {
        self.changes.iter().map(|each| each.1)
    }
}

#[cfg(any(feature = "serde", feature = "toml"))]
impl crate::npc::parts::Part {
    /// Whether a `replace` or an `add` in `variant` sets `name`. If so, only that variant's table can tune the field.
    #[inline]
    pub(super) fn is_set_by(&self, variant: usize, name: &str) -> bool {
        self.mentions.iter().any(|mention| {
            mention.is_edit
                && mention.variants.contains(&variant)
                && (mention.fixed.contains(&name) || mention.varied.contains(&name))
        })
    }
}
