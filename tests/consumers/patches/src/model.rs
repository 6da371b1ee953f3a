//! One version of a chart and of the NPC that holds it. Ids last through patches, and names do not.

use std::collections::BTreeMap;

/// The id of the chart itself.
pub const ROOT: usize = 0;

/// A name such as `S7v2`: a letter, an id, and how often it has been renamed.
#[derive(Clone, Copy)]
pub struct Name {
    pub letter: char,
    pub id: usize,
    pub renames: usize,
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}v{}", self.letter, self.id, self.renames)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    State,
    Parallel,
    Final,
}

#[derive(Clone)]
pub struct State {
    pub name: Name,
    pub kind: Kind,
    pub children: Vec<usize>,
    pub data: Vec<Datum>,
    pub timers: Vec<Timer>,
    /// Every target that its timers have had. None is used again, so no two timers look alike.
    pub used_targets: Vec<Option<usize>>,
    /// Whether its history is deep, if it has one.
    pub history: Option<bool>,
    pub wants_done: bool,
}

/// A `u32` that starts at its own id plus its `input`. Entering its state adds 1,000.
#[derive(Clone, Copy)]
pub struct Datum {
    pub name: Name,
    pub input: Input,
    pub is_skipped: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    Nothing,
    /// For state data, a datum of the chart.
    ChartData(usize),
    /// For skipped state data, a number in the context.
    Context,
    /// For chart data, a parameter that the NPC puts in its place.
    Param(usize),
}

#[derive(Clone, Copy)]
pub struct Timer {
    pub id: usize,
    pub millis: u64,
    /// Whether it takes up to 50 ms longer.
    pub is_random: bool,
    /// Always outside its state.
    pub target: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Param {
    pub name: Name,
    pub low: usize,
}

#[derive(Clone)]
pub struct Version {
    pub states: BTreeMap<usize, State>,
    pub params: Vec<Param>,
    pub variants: Vec<Name>,
    /// The slot that holds the chart.
    pub brain: Name,
    /// The weight of the slot's other alternative: 0 once that is removed, and `None` if it never had one.
    pub rival: Option<usize>,
    /// Slots that hold a small chart, or nothing.
    pub extras: Vec<Name>,
}

impl Version {
    pub fn parent(&self, id: usize) -> Option<usize> {
        self.states.iter().find(|(_, state)| state.children.contains(&id)).map(|(&parent, _)| parent)
    }

    /// `id` and then its ancestors.
    pub fn lineage(&self, id: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }

    pub fn chart_datum(&self, id: usize) -> Option<&Datum> {
        self.states[&ROOT].data.iter().find(|datum| datum.name.id == id)
    }

    pub fn param(&self, id: usize) -> Option<&Param> {
        self.params.iter().find(|param| param.name.id == id)
    }

    /// Whether it has an `on done`.
    pub fn hears_done(&self, id: usize) -> bool {
        let state = &self.states[&id];
        let has_final =
            |id: &usize| self.states[id].children.iter().any(|child| self.states[child].kind == Kind::Final);
        let can_complete =
            if state.kind == Kind::Parallel { state.children.iter().all(has_final) } else { has_final(&id) };
        state.wants_done && can_complete
    }
}
