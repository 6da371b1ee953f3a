//! Seeded charts as plain data, for the build script to write out and the interpreter to run.

pub const CHARTS: u64 = 32;
pub const EVENTS: usize = 4;

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % end
    }

    fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trigger {
    Event(usize),
    Entered(usize),
    Exited(usize),
}

#[derive(Clone, Copy)]
pub enum Target {
    State(usize),
    History(usize),
}

pub struct Transition {
    pub source: usize,
    /// None is a `when`.
    pub trigger: Option<Trigger>,
    /// The guard: this state is active, or is not.
    pub guard: (usize, bool),
    pub target: Option<Target>,
    pub raises: Option<usize>,
}

pub struct State {
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub is_parallel: bool,
    /// Whether its history is deep.
    pub is_deep: bool,
}

/// State 0 is the chart. States and transitions are in document order.
pub struct Chart {
    pub is_synchronous: bool,
    pub states: Vec<State>,
    pub transitions: Vec<Transition>,
}

impl Chart {
    pub fn random(seed: u64) -> Self {
        let dice = &mut Dice(seed);
        let mut chart = Self { is_synchronous: seed % 2 == 1, states: Vec::new(), transitions: Vec::new() };
        chart.grow(None, 0, dice);
        for source in 1..chart.states.len() {
            for _ in 0..=dice.below(2) {
                chart.transitions.push(chart.transition(source, dice));
            }
        }
        chart
    }

    fn grow(&mut self, parent: Option<usize>, depth: usize, dice: &mut Dice) -> usize {
        let id = self.states.len();
        let has_children = depth == 0 || (depth < 4 && id < 9 && !dice.one_in(4));
        let is_parallel = has_children && depth > 0 && dice.one_in(if depth % 2 == 1 { 2 } else { 5 });
        self.states.push(State { parent, children: Vec::new(), is_parallel, is_deep: dice.one_in(2) });
        if has_children {
            self.states[id].children = (0..2).map(|_| self.grow(Some(id), depth + 1, dice)).collect();
        }
        id
    }

    fn transition(&self, source: usize, dice: &mut Dice) -> Transition {
        let any_state = |dice: &mut Dice| 1 + dice.below(self.states.len() - 1);
        let trigger = match dice.below(12) {
            0 => None,
            1 => Some(Trigger::Entered(any_state(dice))),
            2 => Some(Trigger::Exited(any_state(dice))),
            _ => Some(Trigger::Event(dice.below(EVENTS))),
        };
        // Mostly near by, so that regions move side by side.
        let siblings = &self.states[self.states[source].parent.unwrap_or(0)].children;
        let state = if dice.one_in(2) { any_state(dice) } else { siblings[dice.below(siblings.len())] };
        let is_history = self.has_history(state) && dice.one_in(2);
        let target = if is_history { Target::History(state) } else { Target::State(state) };
        // A `when` into its own state rests while it is there, which is walkon's rule and not STATEMATE's.
        let is_inward = trigger.is_none() && self.lineage(state).any(|outer| outer == source);
        Transition {
            source,
            trigger: if is_inward { Some(Trigger::Event(0)) } else { trigger },
            guard: (any_state(dice), trigger.is_none() || dice.one_in(5)),
            target: (trigger.is_none() || !dice.one_in(4)).then_some(target),
            raises: dice.one_in(4).then(|| dice.below(EVENTS)),
        }
    }

    pub fn has_history(&self, state: usize) -> bool {
        state != 0 && !self.states[state].children.is_empty() && !self.states[state].is_parallel
    }

    /// `state` and its ancestors, innermost first.
    pub fn lineage(&self, state: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(state), |&state| self.states[state].parent)
    }
}
