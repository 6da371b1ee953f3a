//! The states of a random chart. State 3 is called `S3`, its history `H3` and its data `x3`.

use crate::dice::Dice;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Leaf,
    Compound,
    Parallel,
    Final,
    SubChart,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    Free,
    Sequence,
    Select,
    /// A `select` with `reconsider`.
    Reconsidering,
}

pub struct State {
    pub kind: Kind,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub has_history: bool,
    pub has_data: bool,
    /// Whether its data is an argument.
    pub has_argument: bool,
    pub flow: Flow,
    pub is_failure: bool,
    /// Whether it is given an `on done`, though nothing else would make it a task.
    pub handles_ending: bool,
    /// Its `resume` is called `R3`.
    pub has_resume: bool,
}

/// State 0 is the chart.
#[derive(Default)]
pub struct Tree(pub Vec<State>);

impl Tree {
    /// A tree of at least `size` states.
    pub fn random(dice: &mut Dice, size: usize, has_sub_charts: bool) -> Self {
        let mut tree = Self::default();
        tree.add(dice, None, Kind::Compound);
        tree.divide(dice, 0, Kind::Compound);
        while tree.0.len() < size {
            // A newer leaf is mostly deeper, and the two kinds of history differ only in a deep tree.
            let leaves = tree.all(|state| state.kind == Kind::Leaf);
            let leaf = dice.pick(&leaves).max(dice.pick(&leaves));
            // A large chart has few regions, so that the states of one need more than a byte.
            let is_region = tree.0[leaf].parent.is_some_and(|parent| tree.0[parent].kind == Kind::Parallel);
            let odds =
                if size > 100 && tree.0.len() < size - 30 { size } else { 2 + 3 * usize::from(is_region) };
            let kind = if dice.one_in(odds) { Kind::Parallel } else { Kind::Compound };
            tree.divide(dice, leaf, kind);
        }
        if has_sub_charts {
            for _ in 0..2 {
                let host = dice.pick(&tree.all(|state| state.kind == Kind::Leaf));
                (tree.0[host].kind, tree.0[host].has_data) = (Kind::SubChart, false);
            }
        }
        // Neither a default entry nor a history can give an argument.
        for id in tree.all(|state| state.kind == Kind::Leaf && state.has_data) {
            let parent = &tree.0[tree.0[id].parent.unwrap_or(0)];
            let is_default = parent.kind == Kind::Parallel || parent.children[0] == id;
            let is_remembered = tree.lineage(id).any(|outer| tree.0[outer].has_history);
            tree.0[id].has_argument = !is_default && !is_remembered;
        }
        tree
    }

    /// Makes some of the states tasks.
    pub fn add_tasks(&mut self, dice: &mut Dice) {
        for id in 1..self.0.len() {
            let is_step = self.0[id].parent.is_some_and(|parent| self.0[parent].flow != Flow::Free);
            let is_remembered = self.lineage(id).any(|outer| self.0[outer].has_history);
            let (is_large, state) = (self.0.len() > 100, &mut self.0[id]);
            if is_large && !dice.one_in(6) {
                state.has_argument &= !is_step;
                continue;
            }
            match state.kind {
                Kind::Compound => {
                    state.flow = dice.pick(&[Flow::Free, Flow::Sequence, Flow::Select, Flow::Reconsidering]);
                }
                Kind::Final => {
                    state.is_failure = dice.one_in(2);
                    (state.has_data, state.has_argument) = (!is_remembered, !is_remembered);
                    continue;
                }
                _ => {}
            }
            state.has_argument &= !is_step;
            state.handles_ending = dice.one_in(4);
            state.has_resume =
                !state.has_argument && dice.one_in(if state.kind == Kind::Leaf { 8 } else { 2 });
            // Few histories, so that more states can have arguments.
            state.has_history &= dice.one_in(2);
        }
    }

    /// Whether a rule of its parent follows its ending.
    pub fn is_part(&self, id: usize) -> bool {
        let parent = self.0[id].parent.map(|parent| &self.0[parent]);
        parent.is_some_and(|parent| parent.flow != Flow::Free || parent.kind == Kind::Parallel)
    }

    pub fn is_task(&self, id: usize) -> bool {
        let state = &self.0[id];
        id == 0
            || self.is_part(id)
            || self.can_be_done(id)
            || state.handles_ending
            || state.flow != Flow::Free
            || matches!(state.kind, Kind::Parallel | Kind::SubChart)
    }

    fn add(&mut self, dice: &mut Dice, parent: Option<usize>, kind: Kind) -> usize {
        let (id, has_data) = (self.0.len(), parent.is_none() || (kind != Kind::Final && dice.one_in(3)));
        self.0.push(State {
            kind,
            parent,
            children: Vec::new(),
            has_history: false,
            has_data,
            has_argument: false,
            flow: Flow::Free,
            is_failure: false,
            handles_ending: false,
            has_resume: false,
        });
        if let Some(parent) = parent {
            self.0[parent].children.push(id);
        }
        id
    }

    /// Gives children to a leaf.
    fn divide(&mut self, dice: &mut Dice, id: usize, kind: Kind) {
        (self.0[id].kind, self.0[id].has_history) = (kind, id != 0 && dice.one_in(2));
        for _ in 0..2 + dice.below(4) / 3 {
            let child = self.add(dice, Some(id), Kind::Leaf);
            if kind == Kind::Parallel && !dice.one_in(4) {
                self.divide(dice, child, Kind::Compound);
            }
        }
        if kind == Kind::Compound && dice.one_in(if id == 0 { 4 } else { 2 }) {
            self.add(dice, Some(id), Kind::Final);
        }
    }

    pub fn all(&self, is_wanted: impl Fn(&State) -> bool) -> Vec<usize> {
        (0..self.0.len()).filter(|&id| is_wanted(&self.0[id])).collect()
    }

    /// `id` and its ancestors, innermost first.
    pub fn lineage(&self, id: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(id), |&id| self.0[id].parent)
    }

    pub fn descendants(&self, id: usize) -> Vec<usize> {
        (id + 1..self.0.len()).filter(|&inner| self.lineage(inner).any(|outer| outer == id)).collect()
    }

    pub fn can_be_done(&self, id: usize) -> bool {
        let State { kind, children, .. } = &self.0[id];
        match kind {
            Kind::Parallel => children.iter().all(|&region| self.can_be_done(region)),
            _ => id != 0 && children.iter().any(|&child| self.0[child].kind == Kind::Final),
        }
    }
}
