//! What sets NPCs apart in kind: their variants, what their slots hold, and the chances that came up.

use std::collections::HashMap;

use serde_json::{Value, json};
use walkon::tuning::{Draw, Explanation};
use walkon::{GeneKind, Npc};
use walkon_model::ROOT;

use crate::chart;

/// Every trait that an NPC of one type can have.
pub(crate) struct Traits {
    all: Vec<Trait>,
    /// The chart of each kind of component that is one, by slot and kind.
    charts: HashMap<(&'static str, &'static str), ChartOfKind>,
}

struct Trait {
    name: String,
    test: Test,
}

#[derive(PartialEq)]
enum Test {
    Variant(usize),
    Slot(&'static str, Content),
    /// The index of a chance or an alternative that is not about a slot or the variant.
    Gene(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Kind(&'static str),
    Empty,
    /// A component without states leaves no sign of whether its slot's condition held.
    Unknown,
}

struct ChartOfKind {
    name: String,
    has_states: bool,
}

impl Traits {
    pub fn new<N: Npc>() -> Self {
        let variants = N::COMPOSITION.variants.iter().enumerate().filter(|_| N::VARIANTS.len() > 1);
        let mut all = Vec::from_iter(
            variants
                .map(|(index, name)| Trait { name: format!("variant.{name}"), test: Test::Variant(index) }),
        );
        for slot in N::SLOTS.iter().map(|slot| slot.name()) {
            let kinds = N::__PARTS.iter().filter(|part| part.slot[0] == slot).map(|part| part.kind[0]);
            let kinds = kinds.map(|kind| (format!("{slot}.{kind}"), Content::Kind(kind)));
            let others =
                [(format!("no {slot}"), Content::Empty), (format!("{slot} unknown"), Content::Unknown)];
            all.extend(
                kinds.chain(others).map(|(name, content)| Trait { name, test: Test::Slot(slot, content) }),
            );
        }
        for (index, gene) in N::GENES.iter().enumerate() {
            let is_covered = all.iter().any(|known| known.name == gene.name())
                || N::SLOTS.iter().any(|slot| gene.name().strip_suffix(".if") == Some(slot.name()));
            if matches!(gene.kind(), GeneKind::Chance | GeneKind::Alternative) && !is_covered {
                all.push(Trait { name: gene.name().to_owned(), test: Test::Gene(index) });
            }
        }
        let charts = N::__PARTS.iter().filter(|part| !part.outline.is_empty()).map(|part| {
            let chart = chart::decode(part.outline).chart;
            let known =
                ChartOfKind { name: chart[ROOT].label.to_string(), has_states: chart.states.len() > 1 };
            ((part.slot[0], part.kind[0]), known)
        });
        Self { all, charts: charts.collect() }
    }

    /// The indices of the traits of a freshly spawned `npc`.
    pub fn of<N: Npc>(&self, npc: &N, explanation: &Explanation) -> Vec<usize> {
        let variant = N::VARIANTS.iter().position(|&each| each == npc.variant()).unwrap_or(0);
        let mut running = HashMap::new();
        npc.for_each_state(|state| _ = running.insert(state.slot(), state.chart()));
        let contents = Vec::from_iter(N::SLOTS.iter().map(|slot| {
            let chart = running.get(&Some(slot.name())).copied();
            Test::Slot(slot.name(), self.content::<N>(slot.name(), variant, chart, explanation))
        }));
        let has = |&index: &usize| match &self.all[index].test {
            Test::Variant(own) => *own == variant,
            Test::Gene(gene) => explanation.get(N::GENES[*gene].name()).is_some_and(Draw::__came_up),
            slot => contents.contains(slot),
        };
        (0..self.all.len()).filter(has).collect()
    }

    /// What `slot` holds, where `chart` is the chart whose states were found in it.
    fn content<N: Npc>(&self, slot: &str, variant: usize, chart: Option<&str>, why: &Explanation) -> Content {
        let mut fillings = N::COMPOSITION.fillings.iter();
        let Some(filling) = fillings.find(|each| each.slot == slot && each.variants.contains(&variant))
        else {
            return Content::Empty;
        };
        let came_up = |name: &str| why.get(&format!("{slot}.{name}")).map(Draw::__came_up);
        let fits = |kind: &&'static str| match (self.charts.get(&(filling.slot, *kind)), chart) {
            (Some(own), Some(chart)) => own.name == chart,
            (Some(own), None) => !own.has_states,
            (None, _) => true,
        };
        let kinds = filling.occupants.iter().map(|occupant| occupant.name);
        let kinds = Vec::from_iter(kinds.filter(|kind| fits(kind) && came_up(kind) != Some(false)));
        let winner = kinds.iter().find(|kind| came_up(kind) == Some(true));
        let is_filled = chart.is_some() || !filling.may_be_empty || winner.is_some();
        match (winner.or(kinds.first()), came_up("if")) {
            (Some(kind), _) if is_filled => Content::Kind(kind),
            (Some(kind), Some(true)) => Content::Kind(kind),
            (Some(_), None) => Content::Unknown,
            _ => Content::Empty,
        }
    }

    /// `traits` of `PopulationData` in `page/types.mjs`.
    pub fn encode(&self) -> Value {
        let encode = |Trait { name, test }: &Trait| {
            let gene = if let Test::Gene(gene) = test { Some(gene) } else { None };
            let is_absence = matches!(test, Test::Slot(_, Content::Empty | Content::Unknown));
            json!({ "name": name, "gene": gene, "isAbsence": is_absence })
        };
        self.all.iter().map(encode).collect()
    }
}
