//! An NPC with its variants' edits applied, its draws ordered and its genes named.

use std::collections::BTreeMap;

use proc_macro2::Ident;
use syn::{Path, Type};

use super::declaration::{Component, Filling, Header, Heading, Later, Requirement};
use super::formula::{Choice, Site, Value};
use crate::syntax::tokens::same_name;

pub struct Npc {
    pub header: Header,
    /// Never empty: an NPC that declares no variant has one called `Base`.
    pub variants: Vec<Heading>,
    /// The draw among `variants`, in the same order. `None` if none was declared.
    pub variant_choice: Option<Choice<()>>,
    pub params: Vec<Param>,
    pub requirements: Vec<Rule>,
    /// In the order in which they hear events.
    pub slots: Vec<Slot>,
    pub plans: Vec<Plan>,
    pub genes: GeneTable,
    /// With errors, only the types and signatures can be generated.
    pub has_errors: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VariantId(pub usize);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ParamId(pub usize);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
    /// Whether only the variants that `add` it have it.
    pub is_added: bool,
    /// What it can hold, by name. With more than one, it holds an enum.
    pub kinds: Vec<(Ident, Path)>,
    /// Whether some NPC can be without it.
    pub optional: bool,
}

/// The order in which some variants draw their parameters.
pub struct Plan {
    pub variants: Vec<VariantId>,
    pub stages: Vec<Stage>,
}

/// Parameters that are drawn in this order, and again until the rules hold.
#[derive(PartialEq)]
pub struct Stage {
    pub params: Vec<ParamId>,
    pub rules: Vec<RuleId>,
}

#[derive(Default)]
pub struct GeneTable {
    /// Sorted by name.
    pub genes: Vec<Gene>,
    pub names: BTreeMap<Site, String>,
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
}

impl Npc {
    pub fn variant_ids(&self) -> impl Iterator<Item = VariantId> + use<> {
        (0..self.variants.len()).map(VariantId)
    }

    /// The parameter that `name` refers to.
    pub fn param_named(&self, name: &Ident) -> Option<ParamId> {
        let name = crate::syntax::tokens::plain(name);
        self.params.iter().position(|param| param.heading.name.text == name).map(ParamId)
    }
}

impl Slot {
    /// Every mention of a component in it.
    pub fn components(&self) -> impl Iterator<Item = &Component> {
        self.filling.all().flatten().flat_map(Filling::components).chain(&self.later.components)
    }

    /// The mapping of `kind` as `variant` fills the slot, or else as `later` or the first mention has it.
    pub fn mapping_of(&self, kind: &Ident, variant: VariantId) -> Option<&Ident> {
        let own = self.filling.get(variant).iter().flat_map(Filling::components);
        own.chain(&self.later.components)
            .chain(self.components())
            .find(|each| same_name(&each.name, kind))?
            .via
            .as_ref()
    }
}

impl<T> Varied<T> {
    pub fn new(base: T) -> Self {
        Self { base, overrides: Vec::new() }
    }

    pub fn override_in(&self, variant: VariantId) -> Option<&T> {
        self.overrides.iter().find(|(id, _)| *id == variant).map(|(_, value)| value)
    }

    pub fn get(&self, variant: VariantId) -> &T {
        self.override_in(variant).unwrap_or(&self.base)
    }

    /// The base and every override.
    pub fn all(&self) -> impl Iterator<Item = &T> {
        [&self.base].into_iter().chain(self.overrides.iter().map(|(_, value)| value))
    }
}

impl GeneTable {
    pub fn name(&self, site: Site) -> &str {
        self.names.get(&site).map_or("", String::as_str)
    }

    /// Where the gene that `site` uses is in the table.
    pub fn position(&self, site: Site) -> usize {
        self.genes.partition_point(|gene| gene.name.as_str() < self.name(site))
    }
}
