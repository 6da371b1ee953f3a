//! One entry of a library.

use std::any::type_name;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use walkon::{Chart, GeneKind, Genes, Npc, Tuning};
use walkon_model::ROOT;
use walkon_model::codec::Embedded;

use super::error::{CaseError, CaseErrorKind};
use super::structure::{Reading, decode, words};
use super::{Structure, Value};
use crate::score::Score;
use crate::score::spawn;

/// A chart, an NPC or any other behaviour, with what it can be found by.
///
/// It serialises as a [`Hit`](super::Hit) shows it, without its charts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[must_use]
pub struct Case {
    pub(super) name: String,
    pub(super) description: String,
    pub(super) descriptors: BTreeMap<String, Value>,
    pub(super) behaviours: BTreeSet<String>,
    pub(super) path: Option<String>,
    pub(super) usage: Option<String>,
    pub(super) genes: Option<serde_json::Value>,
    /// Each with its slot, in an NPC.
    #[serde(skip)]
    pub(super) charts: Vec<(Option<String>, Arc<Structure>)>,
}

impl Case {
    /// A case with nothing but a name.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            description: String::new(),
            descriptors: BTreeMap::new(),
            behaviours: BTreeSet::new(),
            path: None,
            usage: None,
            genes: None,
            charts: Vec::new(),
        }
    }

    /// The chart `C`, under its own name and described by its doc comments.
    ///
    /// It encloses itself, its base, and its states, sub-charts, rules and switches.
    pub fn of_chart<C: Chart>() -> Self {
        let Embedded { module, chart, .. } = decode(C::OUTLINE);
        Self::__of_model(&chart, path_of::<C>(module, &chart[ROOT].label))
    }

    /// For `cargo walkon`, which has no types.
    #[doc(hidden)]
    pub fn __of_model(chart: &walkon_model::Chart, path: String) -> Self {
        let name = &*chart[ROOT].label;
        let usage = Some(format!("state {name} = {path};"));
        let mut case = Self { description: describe(chart), path: Some(path), usage, ..Self::new(name) };
        case.enclose(None, Reading::new(chart, &BTreeMap::new()));
        case
    }

    /// The NPC that `genes` make, described by the doc comments of its components.
    ///
    /// It encloses its variant, and what each of its components that has states does. What a switch adds is
    /// left out if the switch is a `chance` that did not come up.
    ///
    /// # Errors
    ///
    /// If the genes make no NPC.
    pub fn of_npc<N: Npc>(name: impl Into<String>, genes: &Genes<N>) -> Result<Self, CaseError> {
        Self::of_genes(name, None, genes)
    }

    /// [`of_npc`](Self::of_npc) under `tuning`, which may hold the NPC's [given](Tuning::given) values.
    ///
    /// # Errors
    ///
    /// If the genes make no NPC.
    pub fn of_tuned_npc<N: Npc>(
        name: impl Into<String>,
        tuning: &Tuning<N>,
        genes: &Genes<N>,
    ) -> Result<Self, CaseError> {
        Self::of_genes(name, Some(tuning), genes)
    }

    fn of_genes<N: Npc>(
        name: impl Into<String>,
        tuning: Option<&Tuning<N>>,
        genes: &Genes<N>,
    ) -> Result<Self, CaseError> {
        let mut case = Self::new(name);
        let refuse = |error: &dyn std::error::Error| {
            CaseErrorKind::Genes.because(error.to_string()).in_case(&case.name)
        };
        let npc = spawn(tuning, genes).map_err(|error| refuse(&error))?;
        let explanation =
            tuning.unwrap_or(&Tuning::default()).explain_genes(genes).map_err(|error| refuse(&error))?;
        let stored = serde_json::to_value(genes).map_err(|error| refuse(&error))?;

        let mut present = BTreeSet::new();
        npc.for_each_state(|state| present.extend(state.slot().map(|slot| (slot, state.chart().into()))));
        let chances = N::GENES.iter().filter(|gene| gene.kind() == GeneKind::Chance);
        let mut descriptions = Vec::new();
        for &(slot, outline) in N::OUTLINES.iter().filter(|(_, outline)| !outline.is_empty()) {
            let chart = decode(outline).chart;
            if present.remove(&(slot, chart[ROOT].label.clone())) {
                let switches = chances.clone().filter_map(|gene| {
                    let field =
                        gene.name().strip_prefix(slot)?.strip_prefix('.').filter(|&field| field != "if")?;
                    Some((field, explanation.get(gene.name())?.__came_up()))
                });
                case.enclose(Some(slot), Reading::new(&chart, &switches.collect()));
                descriptions.push(describe(&chart));
            }
        }
        case.behaviours.insert(format!("{:?}", npc.variant()));

        let path = type_name::<N>().to_owned();
        let spawner = tuning.map_or_else(|| format!("{path}::"), |_| "tuning.".into());
        let usage = Some(format!("let npc = {spawner}{}?;", spawn_call(tuning, genes, &stored)));
        Ok(Self {
            description: descriptions.join("\n"),
            path: Some(path),
            usage,
            genes: Some(stored),
            ..case
        })
    }

    fn enclose(&mut self, slot: Option<&str>, reading: Reading) {
        self.behaviours.extend(reading.behaviours);
        self.charts.push((slot.map(str::to_owned), Arc::new(reading.structure)));
    }

    /// Renames it.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Replaces the text that it is found by. A displayed hit shows the first line.
    pub fn with_description(self, description: impl Into<String>) -> Self {
        Self { description: description.into(), ..self }
    }

    /// Sets a descriptor.
    pub fn with_descriptor(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.descriptors.insert(name.into(), value.into());
        self
    }

    /// Sets a descriptor to the mean of each measure in `score`.
    pub fn with_score(self, score: &Score) -> Self {
        score.measures.iter().fold(self, |case, (name, measure)| case.with_descriptor(name, measure.mean))
    }

    /// Adds an enclosed behaviour.
    pub fn with_behaviour(mut self, name: impl Into<String>) -> Self {
        self.behaviours.insert(name.into());
        self
    }

    /// Adds a chart to be found by.
    pub fn with_structure(mut self, structure: Structure) -> Self {
        self.charts.push((None, Arc::new(structure)));
        self
    }

    /// Sets its Rust path, for a type that is declared in a private module and exported from another.
    pub fn with_path(mut self, path: impl Into<String>) -> Self {
        let path = path.into();
        if let Some((old, usage)) = self.path.as_ref().zip(self.usage.as_mut()) {
            *usage = usage.replacen(old, &path, 1);
        }
        Self { path: Some(path), ..self }
    }

    /// Its name, which no other case in a library has.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text that it is found by.
    #[must_use]
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The value of one descriptor.
    #[must_use]
    pub fn descriptor(&self, name: &str) -> Option<&Value> {
        self.descriptors.get(name)
    }

    /// Its descriptors, by name.
    pub fn descriptors(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.descriptors.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Its enclosed behaviours, by name.
    pub fn behaviours(&self) -> impl Iterator<Item = &str> {
        self.behaviours.iter().map(String::as_str)
    }

    /// The structure of its chart, or of each of its components.
    pub fn structures(&self) -> impl Iterator<Item = &Structure> {
        self.charts.iter().map(|(_, chart)| &**chart)
    }

    /// The Rust path of its type.
    #[must_use]
    pub fn path(&self) -> Option<&str> {
        self.path.as_deref()
    }

    /// A line to paste: a chart as a state of another, or the statement that spawns an NPC.
    #[must_use]
    pub fn usage(&self) -> Option<&str> {
        self.usage.as_deref()
    }

    /// The genes of an NPC, for [`Npc::from_genes`].
    ///
    /// # Errors
    ///
    /// If the case is not an `N`, or `N` has changed so that they no longer fit.
    pub fn genes<N: Npc>(&self) -> Result<Genes<N>, CaseError> {
        let refuse = |message: String| CaseErrorKind::Genes.because(message).in_case(&self.name);
        let stored =
            self.genes.as_ref().ok_or_else(|| refuse("it is not an NPC, and has no genes".to_owned()))?;
        Genes::deserialize(stored).map_err(|error| refuse(error.to_string()))
    }

    pub(super) fn state_count(&self) -> usize {
        self.charts.iter().map(|(_, chart)| chart.state_count()).sum()
    }
}

/// Only `type_name` knows the arguments of a generic chart.
fn path_of<C>(module: &str, name: &str) -> String {
    let arguments = type_name::<C>().find('<').map_or("", |start| &type_name::<C>()[start..]);
    format!("{module}::{name}{arguments}")
}

/// A line for the chart, which starts with the words of its name, and one for each state that has docs.
fn describe(chart: &walkon_model::Chart) -> String {
    let lines = chart.states.iter().filter_map(|state| {
        let written = state.docs_text();
        let docs = written.replace(['`', '[', ']'], "").split_whitespace().collect::<Vec<_>>().join(" ");
        let name = words(&state.label).join(" ");
        let line = if docs.is_empty() { name } else { format!("{name}: {docs}") };
        (state.parent.is_none() || !written.is_empty()).then_some(line)
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// The shortest call that makes the NPC again.
fn spawn_call<N: Npc>(tuning: Option<&Tuning<N>>, genes: &Genes<N>, stored: &serde_json::Value) -> String {
    let (seed, index) = (genes.seed(), genes.index());
    let drawn = tuning.map_or_else(|| N::genes(seed, index), |tuning| tuning.genes(seed, index));
    if drawn.is_ok_and(|drawn| drawn.as_slice() == genes.as_slice()) {
        return format!("spawn({seed}, {index})");
    }
    format!("from_genes(&serde_json::from_str({:?})?)", stored.to_string())
}
