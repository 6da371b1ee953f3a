//! The names of data fields in a save, and which fields are saved or must be recomputed.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use crate::{CHART_DATA, Call, Chart, DataUse, Field, Name, StoreId};

/// The name of `field` in a save, followed by the other names that a load accepts for it.
///
/// A sub-chart's parameter may share its name with data of its state, so it is always saved with a suffix. A load also
/// accepts the bare name if no other field has it, since the parameter may once have been a `let`.
pub fn saved_names(chart: &Chart, store: StoreId, field: &Field) -> Vec<String> {
    let mut written = vec![field.name.plain().to_owned()];
    field.was.iter().for_each(|former| written.push(former.plain().to_owned()));
    if store == CHART_DATA || !field.is_parameter {
        return written;
    }
    let mut names = Vec::new();
    for name in &written {
        names.push(format!("{name} (parameter)"));
    }
    for &other in &chart[chart[store].state].stores {
        for Field { name, was, .. } in if other == store { &[][..] } else { &chart[other].fields } {
            written.retain(|own| own != name.plain() && !was.iter().any(|former| former.plain() == own));
        }
    }
    names.append(&mut written);
    names
}

/// The fields that a save has, in the order of the plan.
pub fn saved_fields(chart: &Chart) -> Vec<(StoreId, &Field)> {
    let mut saved = Vec::new();
    for (id, store) in chart.stores.iter().enumerate() {
        for field in &store.fields {
            if field.is_saved {
                saved.push((StoreId(id), field));
            }
        }
    }
    saved
}

/// The `#[serde(skip)]` fields of state data that a load cannot initialise, so that they wait for the next step.
pub struct LateFields<'a>(Vec<(StoreId, &'a Field)>);

impl<'a> LateFields<'a> {
    pub fn of(chart: &'a Chart) -> Self {
        let mut late = Self(Vec::new());
        for store in chart.state_stores() {
            for field in &chart[store].fields {
                if !field.is_saved && field.value.as_ref().is_some_and(|value| late.needs_step(value)) {
                    late.0.push((store, field));
                }
            }
        }
        late
    }

    pub fn has(&self, store: StoreId, name: &Name) -> bool {
        self.0.iter().any(|(owner, field)| *owner == store && field.name == *name)
    }

    pub fn any_in(&self, store: StoreId) -> bool {
        self.0.iter().any(|&(owner, _)| owner == store)
    }

    pub fn needs_step(&self, call: &Call) -> bool {
        let is_late = |used: &DataUse| match used {
            DataUse::Earlier(store, name) | DataUse::Field(store, name) => self.has(*store, name),
            DataUse::Store(store) => self.any_in(*store),
        };
        call.context || call.needs.draws || call.needs.effects() || call.needs.data.iter().any(is_late)
    }

    /// Whether a load makes `field` from other data, which an NPC may have yet to set.
    pub fn is_derived_at_load(&self, field: &Field) -> bool {
        field.value.as_ref().is_some_and(|value| !self.needs_step(value) && !value.needs.data.is_empty())
    }
}
