//! Makes each version from the one before it, by random rows of the table in `docs/saves.md`.

use std::collections::BTreeMap;

use crate::model::{Datum, Input, Kind, Name, Param, ROOT, State, Timer, Version};

const VERSIONS: usize = 4;

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn index<T>(&mut self, items: &[T]) -> Option<usize> {
        (!items.is_empty()).then(|| self.below(items.len()))
    }

    fn pick<T: Copy>(&mut self, items: impl Iterator<Item = T>) -> Option<T> {
        let items: Vec<_> = items.collect();
        self.index(&items).map(|index| items[index])
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for end in 1..items.len() {
            items.swap(end, self.below(end + 1));
        }
    }
}

/// The versions of the game that `seed` stands for, oldest first.
pub fn versions(seed: u64) -> Vec<Version> {
    let dice = Dice(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let game = Version {
        states: BTreeMap::new(),
        params: Vec::new(),
        variants: Vec::new(),
        brain: Name { letter: 'b', id: 0, renames: 0 },
        rival: (!seed.is_multiple_of(3)).then_some(1),
        extras: Vec::new(),
    };
    let mut author = Author { game, dice, next_id: ROOT };
    author.first_version();
    let mut versions = vec![author.game.clone()];
    while versions.len() < VERSIONS {
        author.apply(PATCHES, 14);
        versions.push(author.game.clone());
    }
    versions
}

struct Author {
    game: Version,
    dice: Dice,
    next_id: usize,
}

/// Gives `None` if it found nothing to apply to.
type Patch = fn(&mut Author) -> Option<()>;

const PATCHES: &[Patch] = &[
    Author::reorder,
    Author::rename,
    Author::rename_in_npc,
    Author::wrap,
    Author::add_child,
    Author::make_final,
    Author::remove_state,
    Author::add_timer,
    Author::change_timer,
    Author::change_timer,
    Author::remove_details,
    Author::add_chart_data,
    Author::add_state_data,
    Author::add_to_npc,
    Author::change_odds,
    Author::remove_from_npc,
];

impl Author {
    fn first_version(&mut self) {
        self.state(Kind::State);
        self.game.variants = vec![self.name('V'), self.name('V')];
        self.apply(&[Self::add_child, Self::add_child, Self::wrap], 5);
        self.apply(&[Self::add_to_npc], 3);
        self.apply(&[Self::add_chart_data], 1);
        self.apply(&[Self::add_state_data, Self::add_timer, Self::add_timer], 9);
        self.apply(&[Self::make_final], 1);
        for (&id, state) in &mut self.game.states {
            if id != ROOT && state.kind == Kind::State && !state.children.is_empty() {
                state.history = Some(self.dice.one_in(2));
            }
        }
    }

    fn apply(&mut self, patches: &[Patch], count: usize) {
        let attempts = (0..count * 10).filter_map(|_| patches[self.dice.below(patches.len())](self));
        attempts.take(count).for_each(drop);
    }

    fn name(&mut self, letter: char) -> Name {
        self.next_id += 1;
        Name { letter, id: self.next_id - 1, renames: 0 }
    }

    fn state(&mut self, kind: Kind) -> usize {
        let name = self.name('S');
        let state = State {
            name,
            kind,
            children: Vec::new(),
            data: Vec::new(),
            timers: Vec::new(),
            used_targets: Vec::new(),
            history: None,
            wants_done: !self.dice.one_in(3),
        };
        self.game.states.insert(name.id, state);
        name.id
    }

    fn edit(&mut self, id: usize) -> &mut State {
        self.game.states.get_mut(&id).expect("a state that exists")
    }

    fn find(&mut self, fits: impl Fn(&Version, usize, &State) -> bool) -> Option<usize> {
        let found = self.game.states.iter().filter(|&(&id, state)| fits(&self.game, id, state));
        self.dice.pick(found.map(|(&id, _)| id))
    }

    fn reorder(&mut self) -> Option<()> {
        for state in self.game.states.values_mut() {
            self.dice.shuffle(&mut state.children);
            self.dice.shuffle(&mut state.timers);
            self.dice.shuffle(&mut state.data);
        }
        self.dice.shuffle(&mut self.game.params);
        self.dice.shuffle(&mut self.game.variants);
        self.dice.shuffle(&mut self.game.extras);
        Some(())
    }

    fn rename(&mut self) -> Option<()> {
        for state in self.game.states.values_mut() {
            for name in state.data.iter_mut().map(|datum| &mut datum.name).chain([&mut state.name]) {
                name.renames += self.dice.below(2);
            }
        }
        Some(())
    }

    fn rename_in_npc(&mut self) -> Option<()> {
        let Version { params, variants, brain, extras, .. } = &mut self.game;
        for name in
            params.iter_mut().map(|param| &mut param.name).chain(variants).chain(extras).chain([brain])
        {
            name.renames += self.dice.below(2);
        }
        Some(())
    }

    /// Wraps a state in a plain one, or in a parallel one with a new region.
    fn wrap(&mut self) -> Option<()> {
        let id = self.find(|_, id, state| id != ROOT && state.kind != Kind::Final)?;
        let (parent, is_parallel) = (self.game.parent(id)?, self.dice.one_in(2));
        let wrapper = self.state(if is_parallel { Kind::Parallel } else { Kind::State });
        let region = is_parallel.then(|| self.state(Kind::State));
        self.edit(wrapper).children = [id].into_iter().chain(region).collect();
        *self.edit(parent).children.iter_mut().find(|child| **child == id)? = wrapper;
        Some(())
    }

    /// Adds a sibling, a region, or a leaf's first child.
    fn add_child(&mut self) -> Option<()> {
        let parent = self.find(|_, _, state| state.kind != Kind::Final)?;
        let child = self.state(Kind::State);
        self.edit(parent).children.push(child);
        Some(())
    }

    fn make_final(&mut self) -> Option<()> {
        let id = self.find(|game, id, state| {
            let parent = game.parent(id).filter(|&parent| parent != ROOT);
            state.children.is_empty() && parent.is_some_and(|parent| game.states[&parent].kind == Kind::State)
        })?;
        let state = self.edit(id);
        (state.kind, state.timers) = (Kind::Final, Vec::new());
        let parent = self.game.parent(id)?;
        self.edit(parent).wants_done = true;
        Some(())
    }

    fn remove_state(&mut self) -> Option<()> {
        let id = self.find(|game, id, state| {
            let has_sibling = game.parent(id).is_some_and(|parent| game.states[&parent].children.len() > 1);
            has_sibling && state.children.is_empty()
        })?;
        self.game.states.remove(&id);
        for state in self.game.states.values_mut() {
            state.children.retain(|&child| child != id);
            state.timers.retain(|timer| timer.target != Some(id));
        }
        Some(())
    }

    /// No target, or a sibling, that no timer of the state `id` has had.
    fn new_target(&mut self, id: usize) -> Option<Option<usize>> {
        let parent = self.game.parent(id).map(|parent| &self.game.states[&parent]);
        let siblings =
            parent.iter().filter(|parent| parent.kind == Kind::State).flat_map(|each| &each.children);
        let targets = siblings.filter(|&&sibling| sibling != id).map(|&sibling| Some(sibling)).chain([None]);
        let target =
            self.dice.pick(targets.filter(|each| !self.game.states[&id].used_targets.contains(each)))?;
        self.edit(id).used_targets.push(target);
        Some(target)
    }

    /// A delay that no timer has had.
    fn new_delay(&mut self) -> u64 {
        (1000 * (1 + self.dice.below(9)) + self.name('t').id) as u64
    }

    fn add_timer(&mut self) -> Option<()> {
        let id = self.find(|_, _, state| state.kind != Kind::Final)?;
        let target = self.new_target(id)?;
        let timer =
            Timer { id: self.name('t').id, millis: self.new_delay(), is_random: self.dice.one_in(3), target };
        let place = self.dice.below(self.game.states[&id].timers.len() + 1);
        self.edit(id).timers.insert(place, timer);
        Some(())
    }

    fn change_timer(&mut self) -> Option<()> {
        let id = self.find(|_, _, state| !state.timers.is_empty())?;
        let index = self.dice.index(&self.game.states[&id].timers)?;
        if self.dice.one_in(2) {
            self.edit(id).timers[index].millis = self.new_delay();
        } else {
            self.edit(id).timers[index].target = self.new_target(id)?;
        }
        Some(())
    }

    /// Removes a state's timer, datum or history.
    fn remove_details(&mut self) -> Option<()> {
        let id = self.find(|_, _, _| true)?;
        match self.dice.below(3) {
            0 => self.edit(id).timers.pop().map(drop),
            1 => self.edit(id).data.pop().map(drop),
            _ => self.edit(id).history.take().map(drop),
        }
    }

    fn add_chart_data(&mut self) -> Option<()> {
        let param = self.dice.pick(self.game.params.iter().map(|param| param.name.id));
        let input = param.filter(|_| !self.dice.one_in(4)).map_or(Input::Nothing, Input::Param);
        let datum = Datum { name: self.name('d'), input, is_skipped: self.dice.one_in(4) };
        self.edit(ROOT).data.push(datum);
        // Data that is added together is the hard case.
        self.add_data_from(Input::ChartData(datum.name.id))
    }

    fn add_state_data(&mut self) -> Option<()> {
        let inputs = self.game.states[&ROOT].data.iter().map(|datum| Input::ChartData(datum.name.id));
        let input = self.dice.pick(inputs.chain([Input::Nothing, Input::Context]))?;
        self.add_data_from(input)
    }

    fn add_data_from(&mut self, input: Input) -> Option<()> {
        let id = self.find(|_, id, _| id != ROOT)?;
        let datum =
            Datum { name: self.name('d'), input, is_skipped: input == Input::Context || self.dice.one_in(5) };
        self.edit(id).data.push(datum);
        Some(())
    }

    fn add_to_npc(&mut self) -> Option<()> {
        if self.dice.one_in(3) {
            let name = self.name('x');
            self.game.extras.push(name);
        } else {
            let name = self.name('p');
            self.game.params.push(Param { name, low: 0 });
        }
        Some(())
    }

    fn change_odds(&mut self) -> Option<()> {
        for param in &mut self.game.params {
            param.low += 100 * self.dice.below(2);
        }
        self.game.rival = self.game.rival.map(|weight| weight * self.dice.below(4));
        Some(())
    }

    fn remove_from_npc(&mut self) -> Option<()> {
        match self.dice.below(3) {
            0 => self.game.params.pop().map(drop),
            1 => self.game.extras.pop().map(drop),
            _ => (self.game.variants.len() > 1).then(|| self.game.variants.truncate(1)),
        }
    }
}
