//! Taking a transition: exits, then its action, then entries.

use super::machine::Machine;
use super::memory::{Addressed, Memory, Stimulus};
use super::world::{Data, Note, Occasion, Overrun, World};
use crate::code::{ROOT, StateId};
use crate::route::{Entry, Exit, Route};
use crate::state::Kind;
use crate::transition::{HistoryId, SignalKind, Stream};

impl<'a, W: World> Machine<'a, W> {
    pub fn start(&mut self) {
        self.enter(ROOT);
        self.enter_inside(ROOT, &Entry::Default);
    }

    /// The first phase of a transition: its exits, in reverse document order.
    pub fn exit(&mut self, exit: Exit) {
        let states = match exit {
            Exit::Nothing => return,
            Exit::Inside(domain) => self.chart.descendants(domain),
            Exit::Whole(state) => self.chart.subtree(state),
        };
        let before = self.memory.is_active.clone();
        for id in states.rev().filter(|state| before[state.0]) {
            let state = &self.chart[id];
            for history in &state.histories {
                self.memory.histories[history.0] = Some(before.clone());
            }
            if id != ROOT {
                self.world.note(Note::Exited(id));
            }
            self.run_all(&state.exit, &Occasion::new(Stream::Steps));
            for transition in &state.transitions {
                self.memory.timers[transition.id.0] = None;
            }
            self.signal(SignalKind::Exited, id);
            for (_, holder) in &mut self.memory.deferred {
                holder.take_if(|holder| *holder == id);
            }
            self.memory.is_active[id.0] = false;
        }
    }

    /// The second phase: its targets' arguments, and its action.
    pub fn act(&mut self, route: Route, stimulus: Option<&Stimulus<W::Event>>) {
        self.world.note(Note::Taken(route));
        let occasion = Occasion::of(route.transition, stimulus.and_then(Stimulus::event));
        for target in &route.arm().targets {
            let makes = Some(Data::Arguments(target.state));
            self.run_all(target.arguments.as_slice(), &Occasion { makes, ..occasion });
        }
        self.run_all(route.transition.action.as_slice(), &occasion);
    }

    /// The third phase: its entries, in document order.
    pub fn enter_targets(&mut self, route: Route<'a>) {
        self.enter_inside(route.scope(), &self.chart.entry_of(route));
    }

    /// Takes a `defer`. An event that is deferred again keeps its place.
    pub fn defer(&mut self, route: Route, stimulus: &Stimulus<W::Event>) {
        self.world.note(Note::Taken(route));
        let (deferred, holder) = (&mut self.memory.deferred, Some(route.transition.source));
        let (new, mut place) = match stimulus {
            Stimulus::Returned(event, place) => (event, *place),
            Stimulus::Event(event) => (event, deferred.len()),
            Stimulus::Signal(_) | Stimulus::Timeout(_) => return,
        };
        if route.transition.keeps_latest {
            let is_rival = |(held, own): &(Addressed<W::Event>, _)| {
                *own == holder && self.world.variant(&held.event) == self.world.variant(&new.event)
            };
            if deferred[place..].iter().any(is_rival) {
                return;
            }
            place -= deferred.iter().filter(|held| is_rival(held)).count();
            deferred.retain(|held| !is_rival(held));
        }
        if deferred.len() == self.chart.limits.deferred {
            return self.pass(Overrun::Deferred);
        }
        deferred.insert(place, (new.clone(), holder));
    }

    fn enter_inside(&mut self, outer: StateId, entry: &Entry) {
        let chart = self.chart;
        match entry {
            Entry::Default => {
                self.run_all(chart[outer].initial_action.as_slice(), &Occasion::new(Stream::Steps));
                self.enter_inside(outer, &chart.default_entry(outer));
            }
            Entry::History(history) => self.restore(*history),
            Entry::Children(arrivals) => {
                for arrival in arrivals {
                    self.enter(arrival.state);
                    self.enter_inside(arrival.state, &arrival.inside);
                }
            }
        }
    }

    fn restore(&mut self, id: HistoryId) {
        let (chart, history) = (self.chart, &self.chart[id]);
        let Some(was_active) = self.memory.histories[id.0].clone() else {
            self.run_all(history.default_action.as_slice(), &Occasion::new(Stream::Steps));
            return self.enter_inside(history.owner, &chart.entry_without_memory(id));
        };
        for state in chart.descendants(history.owner).filter(|state| was_active[state.0]) {
            if history.deep {
                self.enter(state);
            } else if chart[state].parent == Some(history.owner) {
                self.enter(state);
                self.enter_inside(state, &Entry::Default);
            }
        }
    }

    fn enter(&mut self, id: StateId) {
        let (chart, state, occasion) = (self.chart, &self.chart[id], Occasion::new(Stream::Steps));
        self.memory.is_active[id.0] = true;
        if id != ROOT {
            self.world.note(Note::Entered(id));
        }
        for &store in chart.stores_of(id) {
            for (index, field) in chart[store].fields.iter().enumerate() {
                let makes = Some(Data::Field(store, index));
                self.run_all(field.value.as_slice(), &Occasion { makes, ..occasion });
            }
        }
        self.run_all(&state.entry, &occasion);
        state.transitions.iter().for_each(|transition| self.start_timer(transition));
        self.signal(SignalKind::Entered, id);
        if let (Kind::Final, Some(parent)) = (state.kind, state.parent) {
            self.complete(parent, id);
        }
    }

    /// What follows from entering `end`, a final state of `parent`.
    fn complete(&mut self, parent: StateId, end: StateId) {
        let (chart, occasion) = (self.chart, Occasion::new(Stream::Steps));
        let Some(grandparent) = chart[parent].parent else {
            // The chart is finished. Its states stay active, so that the game can see how it ended.
            self.run_all(&chart[end].exit, &occasion);
            self.run_all(&chart[ROOT].exit, &occasion);
            *self.memory = Memory { is_active: self.memory.is_active.clone(), ..Memory::new(chart) };
            return;
        };
        self.signal(SignalKind::Done, parent);
        if chart[grandparent].kind == Kind::Parallel && self.is_done(grandparent) {
            self.signal(SignalKind::Done, grandparent);
        }
    }
}
