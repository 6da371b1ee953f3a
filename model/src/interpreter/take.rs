//! Taking a transition: exits, then its action, then entries.

use super::machine::Machine;
use super::memory::{Addressed, Stimulus};
use super::world::{Data, Detail, Note, Occasion, Overrun, World};
use crate::code::ROOT;
use crate::mark::MarkKind;
use crate::route::{Exit, Route};
use crate::task::{Ending, Purpose, Verb};
use crate::transition::{SignalKind, Stream};

impl<'a, W: World> Machine<'a, W> {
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
            let has_child = state.children.iter().any(|child| before[child.0]);
            for &history in &state.histories {
                self.memory.histories[history.0] =
                    (has_child || self.chart[history].resumes).then(|| before.clone());
            }
            if id != ROOT {
                self.world.note(Note::Exited(id));
            }
            self.run_all(&state.exit, &Occasion::new(Stream::Steps));
            self.give_back(id);
            for transition in &state.transitions {
                match transition.purpose {
                    Purpose::Cooldown { on_failure } => {
                        if !on_failure || self.has(MarkKind::Ended(Ending::Failure).of(id)) {
                            self.start_timer(transition);
                        }
                    }
                    _ => {
                        self.memory.kept_timers[transition.id.0] = self.memory.timers[transition.id.0].take()
                    }
                }
            }
            self.signal(SignalKind::Exited, id);
            if state.defers() {
                self.world.detail(Detail::Released(id));
            }
            for (_, holder) in &mut self.memory.deferred {
                holder.take_if(|holder| *holder == id);
            }
            self.memory.is_active[id.0] = false;
        }
    }

    /// The second phase: its targets' arguments, and its action.
    pub fn act(&mut self, route: Route, stimulus: Option<&Stimulus<W::Event>>) {
        self.world.note(Note::Taken(route));
        self.change_marks(route.arm());
        if let Some(Verb::Complete(parallel)) = route.arm().verb
            && self.is_active(parallel)
        {
            self.end(parallel, Ending::Success, false);
        }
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
        self.world.detail(Detail::Begun(route));
        stimulus
            .event()
            .into_iter()
            .for_each(|event| self.world.detail(Detail::Deferred(route.transition, event)));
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
}
