//! A chart as a graph, and finding a partial one in it.

mod beam;
mod fit;
mod names;
mod parse;
mod reading;
mod switches;

use serde::{Deserialize, Serialize};

use super::error::{CaseError, CaseErrorKind};
use crate::quote::quoted;
pub(super) use fit::Pattern;
pub(super) use names::words;
pub(super) use reading::{Reading, decode};

/// The most states and transitions in a query, and in a stored chart. Together they bound a search.
const QUERY_LIMITS: (usize, usize) = (128, 512);
const STORED_LIMITS: (usize, usize) = (10_000, 50_000);

/// The states of a chart, how they nest, and the transitions between them.
///
/// [`of`](Self::of) takes it from a `statechart!`, and `parse` from the short form in `docs/cases.md`.
///
/// ```
/// use walkon_lab::cases::Structure;
///
/// let sketch: Structure = "Calm { Patrolling after => ?rest }; Calm on Noise => Searching".parse()?;
/// # Ok::<(), walkon_lab::cases::CaseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Structure(pub(super) Graph);

/// State 0 is the chart itself, and every other comes after its parent.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Graph {
    states: Vec<State>,
    transitions: Vec<Transition>,
}

const ROOT: usize = 0;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct State {
    name: String,
    kind: Kind,
    parent: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    State,
    Parallel,
    Final,
    History,
}

/// A written transition with several targets is one of these for each.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Transition {
    source: usize,
    trigger: Trigger,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    events: Vec<String>,
    /// The condition of a `when`, or what follows `if`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    guard: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Trigger {
    /// The short form leaves it open. In a chart, it is an `else` or the choice of a `select`.
    Any,
    On,
    /// `always` too.
    When,
    After,
    Every,
    Defer,
}

impl Trigger {
    const WRITTEN: [Self; 5] = [Self::On, Self::When, Self::After, Self::Every, Self::Defer];

    fn keyword(self) -> &'static str {
        match self {
            Self::Any => "",
            Self::On => "on",
            Self::When => "when",
            Self::After => "after",
            Self::Every => "every",
            Self::Defer => "defer",
        }
    }
}

impl Structure {
    /// Takes a graph from a file, or says what is wrong with it.
    pub(super) fn checked(graph: Graph) -> Result<Self, String> {
        let chart = quoted(&graph.states.first().ok_or("a chart has no root state")?.name);
        if let Some((state, _)) = graph.states.iter().zip(0..).find(|(state, at)| state.parent >= 1.max(*at))
        {
            return Err(format!(
                "in chart {chart}, state {} does not follow its parent",
                quoted(&state.name)
            ));
        }
        let mut ends = graph.transitions.iter().flat_map(|edge| edge.target.into_iter().chain([edge.source]));
        match ends.find(|&end| end >= graph.states.len()) {
            Some(end) => Err(format!("in chart {chart}, a transition needs state {end}, which is missing")),
            None => Ok(Self(graph)),
        }
    }

    pub(super) fn check_stored(&self) -> Result<(), CaseError> {
        self.0.check_size("a stored chart", STORED_LIMITS)
    }

    pub(super) fn state_count(&self) -> usize {
        self.0.states.len() - 1
    }
}

/// `Aiming`, of a sub-chart's `Fighting.Aiming`.
fn short_name(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(_, last)| last)
}

impl Graph {
    fn new(name: &str) -> Self {
        let root = State { name: name.to_owned(), kind: Kind::State, parent: ROOT };
        Self { states: vec![root], transitions: Vec::new() }
    }

    fn check_size(&self, what: &str, (states, transitions): (usize, usize)) -> Result<(), CaseError> {
        if self.states.len() - 1 <= states && self.transitions.len() <= transitions {
            return Ok(());
        }
        let message = format!("{what} may have up to {states} states and {transitions} transitions");
        Err(CaseErrorKind::TooLarge.because(message))
    }

    /// The transition in the short form.
    fn show(&self, transition: &Transition) -> String {
        let Transition { source, trigger, events, guard, target } = transition;
        let name = |state: usize| self.states[state].name.as_str();
        let events = events.join(" | ");
        let condition = if guard.is_empty() || *trigger == Trigger::When { "" } else { "if" };
        let (arrow, target) = target.map_or(("", ""), |target| ("=>", name(target)));
        let words = [name(*source), trigger.keyword(), &events, condition, guard, arrow, target];
        words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }
}
