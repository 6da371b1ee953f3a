//! The charts and variants that a group's type can have.

use std::sync::Arc;

use serde_json::{Value, json};
use walkon::__private::{IfNpc, reload};
use walkon::outline::{Outline, Target, Transition, Verb};
use walkon::{AnyState, Machine, Npc};

pub(crate) struct Catalogue<T> {
    /// That of the reloads, when it was read.
    pub generation: u64,
    pub parts: Arc<[Part]>,
    /// Empty for a chart.
    pub variants: Vec<String>,
    pub variant_of: fn(&T) -> Option<usize>,
}

/// One chart in one slot.
pub(crate) struct Part {
    pub slot: Option<&'static str>,
    /// The chart's present `OUTLINE`, by which a step says whose it is.
    pub encoded: &'static str,
    pub outline: Outline,
    pub path: String,
    /// One for each transition, and no two alike.
    pub captions: Vec<String>,
}

impl<T: Machine> Catalogue<T> {
    pub fn read() -> Self {
        let generation = reload::generation();
        let parts = Arc::from_iter(Part::read(None, T::OUTLINE));
        let mut catalogue = Self { generation, parts, variants: Vec::new(), variant_of: |_| None };
        T::__if_npc(&mut catalogue);
        catalogue
    }

    pub fn has_same_charts(&self, other: &Self) -> bool {
        self.parts.iter().map(|part| part.encoded).eq(other.parts.iter().map(|part| part.encoded))
    }

    pub fn variant(&self, machine: &T) -> Option<&str> {
        self.variants.get((self.variant_of)(machine)?).map(String::as_str)
    }

    pub fn report(&self) -> Value {
        let parts = self.parts.iter().map(|Part { slot, outline, path, captions, .. }| {
            let states = Vec::from_iter(outline.states.iter().map(|state| state.name));
            let sources = Vec::from_iter(outline.transitions.iter().map(|transition| transition.source));
            json!({ "slot": slot, "path": path, "states": states, "transitions": captions, "sources": sources })
        });
        let path = std::any::type_name::<T>();
        json!({
            "kind": "catalogue", "path": path, "parts": Value::from_iter(parts), "variants": self.variants,
            "generation": self.generation,
        })
    }
}

impl<T> IfNpc<T> for &mut Catalogue<T> {
    fn run(self)
    where
        T: Npc,
    {
        self.parts = T::OUTLINES.iter().filter_map(|&(slot, text)| Part::read(Some(slot), text)).collect();
        self.variants = T::VARIANTS.iter().map(|variant| format!("{variant:?}")).collect();
        self.variant_of = |npc| T::VARIANTS.iter().position(|&variant| variant == npc.variant());
    }
}

impl Part {
    fn read(slot: Option<&'static str>, built: &'static str) -> Option<Self> {
        let mut outline = Outline::__read(built)?;
        let path = format!("{}::{}", outline.module, outline.name);
        let is_reloaded = |report: &reload::Report| report.path == path && report.reloads > 0;
        let reloaded = reload::reports().into_iter().find(is_reloaded).map(|report| report.outline);
        if let Some(reloaded) = reloaded {
            outline = Outline::__read(reloaded)?;
        }
        let plain = Vec::from_iter(outline.transitions.iter().map(|each| caption(&outline, each)));
        let numbered = plain.iter().enumerate().map(|(index, caption)| {
            match plain[..index].iter().filter(|&earlier| earlier == caption).count() {
                0 => caption.clone(),
                earlier => format!("{caption} ({})", earlier + 1),
            }
        });
        Some(Self { slot, encoded: reloaded.unwrap_or(built), outline, path, captions: numbered.collect() })
    }

    /// A machine that has taken no step since a reload still numbers its states by the old chart.
    #[inline]
    pub fn index_of(&self, state: AnyState) -> Option<usize> {
        let index = state.__index();
        let fits = || self.outline.states.get(index).is_some_and(|own| own.name == state.name());
        if reload::generation() == 0 || fits() { Some(index) } else { self.state(state.name()) }
    }

    pub fn state(&self, name: &str) -> Option<usize> {
        self.outline.states.iter().position(|state| state.name == name)
    }
}

/// The index of the part that holds the chart called `chart` in `slot`.
pub(crate) fn find(parts: &[Part], slot: Option<&str>, chart: &str) -> Option<usize> {
    parts.iter().position(|part| part.slot == slot && part.outline.name == chart)
}

fn caption(outline: &Outline, transition: &Transition) -> String {
    let mut caption = format!("{} {}", outline.states[transition.source].name, transition.trigger_text);
    for (index, guard) in transition.guards.iter().enumerate() {
        let word = if index > 0 {
            " &&"
        } else if transition.trigger_text == "when" {
            ""
        } else {
            " if"
        };
        caption += &format!("{word} {}", guard.text);
    }
    let mut ends = Vec::new();
    for arm in &transition.arms {
        ends.extend(arm.targets.iter().map(|target| match *target {
            Target::State(state) => outline.states[state].name,
            Target::History(history) => outline.histories[history].name,
            _ => "..",
        }));
        ends.extend(arm.verb.map(|verb| match verb {
            Verb::Succeed(_) => "succeed",
            Verb::Fail(_) => "fail",
            _ => "reconsider",
        }));
    }
    if ends.is_empty() { caption } else { format!("{caption} => {}", ends.join(", ")) }
}
