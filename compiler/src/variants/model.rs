//! An NPC with its variants' edits applied, its draws ordered and its genes named.

use proc_macro2::Ident;
use syn::{Path, Type};

use super::declaration::{Component, Count, Filling, Header, Heading, Later, Requirement};
use super::formula::{Choice, Site, Value};
use crate::syntax::lists::List;
use crate::syntax::table::Table;
use crate::syntax::tokens::{plain, same_name};

pub struct Npc {
    pub header: Header,
    /// Never empty: an NPC that declares no variant has one called `Base`.
    pub variants: Vec<Heading>,
    /// The draw among `variants`, in the same order. `None` if none was declared.
    pub variant_choice: Option<Choice<()>>,
    /// The `#[count]` of each declared variant.
    pub counts: Vec<Option<Count>>,
    /// The parameters, including the `given` values.
    pub params: Vec<Param>,
    pub requirements: Vec<Rule>,
    /// The slots, in the order in which they receive events.
    pub slots: Vec<Slot>,
    pub plans: Vec<Plan>,
    pub genes: GeneTable,
    /// With errors, only the types and signatures can be generated.
    pub has_errors: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VariantId(pub usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ParamId(pub usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RuleId(pub usize);

/// Something that variants can override.
pub struct Varied<T> {
    pub base: T,
    pub overrides: Vec<(VariantId, T)>,
}

pub struct Param {
    pub heading: Heading,
    pub ty: Type,
    pub value: Varied<Value>,
}

/// A `require`, of one variant or of all.
pub struct Rule {
    pub requirement: Requirement,
    pub only_in: Option<VariantId>,
}

pub struct Slot {
    pub heading: Heading,
    pub layer: Option<Ident>,
    /// `None` where the slot is left empty.
    pub filling: Varied<Option<Filling>>,
    pub later: Later,
    /// Whether the slot is in no layer's declaration, and exists only because a variant `add`s it.
    pub is_added: bool,
    /// The name and type of each component that the slot can hold. With more than one, the slot holds an enum.
    pub kinds: Vec<(Ident, Path)>,
    /// Whether the slot can be empty, and so is stored as an `Option`.
    pub optional: bool,
}

/// The order in which a group of variants draws its parameters.
pub struct Plan {
    pub variants: Vec<VariantId>,
    pub stages: Vec<Stage>,
}

/// Parameters that are drawn in this order, and redrawn together until every `require` in `rules` holds.
#[derive(PartialEq)]
pub struct Stage {
    pub params: Vec<ParamId>,
    pub rules: Vec<RuleId>,
}

#[derive(Default)]
pub struct GeneTable {
    /// Keyed and sorted by name.
    pub genes: Table<Gene>,
    /// For each [`Site`], the name of its gene or choice.
    names: Vec<String>,
}

pub struct Gene {
    pub name: String,
    pub original_name: String,
    pub kind: GeneKind,
}

#[derive(Clone, Copy)]
pub enum GeneKind {
    Range,
    Chance,
    Alternative,
    Element,
}

impl Npc {
    pub fn variant_ids(&self) -> Vec<VariantId> {
        self.variants.mapped_with_index(&|index, _| VariantId(index))
    }

    /// The parameters that `words` refer to, with duplicates kept.
    pub fn params_among(&self, words: &[Ident]) -> Vec<ParamId> {
        let mut params = Vec::new();
        for word in words {
            if let Some(param) = self.param_named(word) {
                params.push(param);
            }
        }
        params
    }

    /// Like `params_among`, but without the `given` values, which are known before anything is drawn.
    pub fn drawn_among(&self, words: &[Ident]) -> Vec<ParamId> {
        let mut params = self.params_among(words);
        params.retain(|id| !self.params[id.0].is_given());
        params
    }

    pub fn has_counts(&self) -> bool {
        self.counts.iter().any(Option::is_some)
    }

    /// Whether any parameter is `unique`, so that each NPC must remember its place among the NPCs of its seed.
    pub fn has_unique(&self) -> bool {
        let is_unique = |value: &&Value| matches!(value, Value::List(elements) if elements.is_unique);
        self.params.iter().any(|param| param.value.all().iter().any(is_unique))
    }

    /// The position of the slot after `ends with`.
    pub fn ending_slot(&self) -> Option<usize> {
        let name = plain(self.header.ends_with.as_ref()?);
        self.slots.iter().position(|slot| slot.heading.name.text == name)
    }

    /// The parameter that `name` refers to.
    pub fn param_named(&self, name: &Ident) -> Option<ParamId> {
        let name = plain(name);
        self.params.iter().position(|param| param.heading.name.text == name).map(ParamId)
    }
}

impl Param {
    pub fn is_given(&self) -> bool {
        matches!(self.value.base, Value::Given(_))
    }

    /// Whether the base or any variant draws the parameter `from` a list.
    pub fn is_listed(&self) -> bool {
        self.value.all().iter().any(|value| matches!(value, Value::List(_)))
    }
}

impl Slot {
    /// The slot's fillings: that of the base, and that of each variant that changes the slot.
    pub fn fillings(&self) -> Vec<&Filling> {
        let mut fillings = Vec::new();
        for filling in self.filling.all() {
            fillings.extend(filling);
        }
        fillings
    }

    /// The components in the slot's fillings, followed by those listed after `later`.
    pub fn components(&self) -> Vec<&Component> {
        let mut components = self.spawned_components();
        for component in &self.later.components {
            components.push(component);
        }
        components
    }

    pub fn spawned_components(&self) -> Vec<&Component> {
        let mut components = Vec::new();
        for filling in self.fillings() {
            components.append(&mut filling.components());
        }
        components
    }

    /// The `via` mapping of `kind`. Looks in the filling for `variant`, then in `later`, then in the other fillings.
    pub fn mapping_of(&self, kind: &Ident, variant: VariantId) -> Option<&Ident> {
        let mut mentions = self.filling.get(variant).as_ref().map_or(Vec::new(), Filling::components);
        for component in &self.later.components {
            mentions.push(component);
        }
        mentions.append(&mut self.spawned_components());
        mentions.iter().find(|each| same_name(&each.name, kind))?.via.as_ref()
    }
}

impl<T> Varied<T> {
    pub fn new(base: T) -> Self {
        Self { base, overrides: Vec::new() }
    }

    pub fn override_in(&self, variant: VariantId) -> Option<&T> {
        Some(&self.overrides.iter().find(|(id, _)| *id == variant)?.1)
    }

    pub fn get(&self, variant: VariantId) -> &T {
        self.override_in(variant).unwrap_or(&self.base)
    }

    /// The base and every override.
    pub fn all(&self) -> Vec<&T> {
        let mut all = vec![&self.base];
        for (_, value) in &self.overrides {
            all.push(value);
        }
        all
    }
}

impl GeneTable {
    pub fn name(&self, site: Site) -> &str {
        self.names.get(site.0).map_or("", String::as_str)
    }

    pub fn set_name(&mut self, site: Site, name: &str) {
        while self.names.len() <= site.0 {
            self.names.push(String::new());
        }
        self.names[site.0] = name.to_owned();
    }

    /// The index in `genes` of the gene that `site` uses.
    pub fn position(&self, site: Site) -> usize {
        self.genes.values().partition_point(|gene| gene.name.as_str() < self.name(site))
    }
}
