//! The entries about endings, holds and choices.

use alloc::boxed::Box;

use walkon_model::{self as model, Implied, Purpose, ROOT, StateId, TransitionId, Verb};

use super::TraceBuilder;
use crate::Ending;
use crate::trace::mirror::ChartMirror;
use crate::trace::{Candidate, Choice, Entry, Hold, Kind, Score, Standing, Trace};

impl ChartMirror {
    /// Learns which states were active before its chart's first recorded turn.
    #[inline]
    pub(super) fn catch_up(&mut self, trace: &Trace) {
        for active in trace.active() {
            if active.slot.as_deref() == self.slot
                && active.chart == self.chart[ROOT].label
                // By name, since a reload may have numbered the states anew.
                && let Some(state) = self.chart.descendants(ROOT).find(|&own| self.chart[own].label == active.state.name)
            {
                self.tasks[state.0].is_active = true;
            }
        }
        for state in self.chart.ids() {
            self.tasks[state.0].is_idle = self.tasks[state.0].is_active && self.active_child(state).is_none();
        }
    }
}

impl TraceBuilder {
    #[inline]
    pub(super) fn entering(&mut self, state: StateId) {
        let Some(mirror) = self.current.mirror.map(|mirror| &mut self.mirrors[mirror]) else { return };
        let chart = &mirror.chart;
        while let Some((_, actor)) = self.current.detours.pop_if(|(scope, _)| !chart.contains(*scope, state))
        {
            self.current.actor = actor;
        }
        for changed in [state, chart[state].parent.unwrap_or(ROOT)] {
            (mirror.tasks[changed.0].is_idle, mirror.tasks[changed.0].choice) = (false, None);
        }
        let task = &mut mirror.tasks[state.0];
        (task.is_active, task.polled) = (true, None);
    }

    /// Notes what an arm means for tasks. Returns whether that has dealt with its line too.
    #[inline]
    pub(super) fn takes_in_task(&mut self, index: usize, arm: usize) -> bool {
        let next = self.trace.next_id();
        let Some(mirror) = self.current.mirror.map(|mirror| &mut self.mirrors[mirror]) else { return false };
        let (transition, latest) = (&mirror.chart[TransitionId(index)], &mut mirror.transitions[index]);
        if !transition.is_hold() {
            self.current.detours.clear();
        }
        if transition.purpose == Purpose::Implied(Implied::Reconsider) {
            // The choice has said all that there is to say.
            let choice = mirror.tasks[transition.source.0].choice;
            (latest.taken[arm], self.current.actor) = (choice, choice);
            return true;
        }
        let Some(Verb::Reconsider(select)) = transition.arms.get(arm).and_then(|arm| arm.verb) else {
            return false;
        };
        let is_poll = transition.is_eventless()
            && transition.action.is_none()
            && latest.taken[arm] > mirror.entered[transition.source.0];
        let task = &mut mirror.tasks[select.0];
        task.polled = is_poll.then_some((index, arm));
        if !is_poll {
            task.asked = Some(next);
        }
        is_poll
    }

    /// Writes the `reconsider` that has been kept back, now that something comes of it.
    #[inline]
    fn asker_of(&mut self, select: StateId) -> Option<u64> {
        if let Some((index, arm)) = self.mirror()?.tasks[select.0].polled.take() {
            self.taken(index, arm);
            self.mirror()?.tasks[select.0].asked = self.current.actor;
        }
        self.mirror()?.tasks[select.0].asked
    }

    #[inline]
    pub(super) fn ended(&mut self, task: StateId, ending: Ending) {
        let (id, actor) = (self.trace.next_id(), self.current.actor);
        let Some(mirror) = self.mirror() else { return };
        let end = mirror.active_child(task).filter(|&child| mirror.chart[child].kind == model::Kind::Final);
        let (cause, kind) =
            (end.map_or(actor, |end| mirror.entered[end.0]), Kind::Ended(mirror.state(task), ending));
        mirror.tasks[task.0].ended = Some(id);
        self.write(cause, kind);
    }

    #[inline]
    pub(super) fn held(&mut self, index: usize, arm: usize, clause: usize) {
        let (event, now) =
            (self.current.sensed.get(self.current.attending).and_then(|each| each.cause), self.clock.now());
        let Some(mirror) = self.current.mirror.map(|mirror| &self.mirrors[mirror]) else { return };
        let (transition, bar) = (&mirror.chart[TransitionId(index)], &mirror.chart[TransitionId(clause)]);
        let mut cause = mirror.trigger_of(transition, event);
        // `why_not` reads no further back than a state's entry, so a count must not reach across one.
        let targets = transition.arms[arm].targets.iter().map(|target| target.state);
        let states = targets.chain([bar.source]).flat_map(|state| mirror.chart.lineage(state));
        let since = states.map(|state| mirror.entered[state.0]).max().flatten();
        let earlier =
            mirror.transitions[index].held.get(&(arm, clause)).copied().filter(|&id| Some(id) > since);
        if let Some(Kind::Held(hold)) = repeated(&mut self.trace, earlier, cause) {
            (hold.count, hold.until) = (hold.count + 1, hold.until.max(now));
            return;
        }
        let hold = Hold {
            clause: mirror.clause(bar),
            transition: Some(mirror.describe(transition, Some(arm))),
            count: 1,
            until: now,
        };
        if transition.purpose == Purpose::Implied(Implied::Reconsider) {
            cause = self.asker_of(transition.source);
        }
        let id = self.write(cause, Kind::Held(Box::new(hold)));
        self.mirror()
            .into_iter()
            .for_each(|mirror| _ = mirror.transitions[index].held.insert((arm, clause), id));
    }

    #[inline]
    pub(super) fn barred(&mut self, index: usize) {
        let Some(mirror) = self.mirror() else { return };
        let bar = &mirror.chart[TransitionId(index)];
        let (state, clause) = (bar.source, mirror.clause(bar));
        let parent = mirror.chart[state].parent.unwrap_or(ROOT);
        if self.current.choosing.is_some() {
            return self.stands(state, Standing::Barred(clause));
        }
        let hold = Hold { clause, transition: None, count: 1, until: self.clock.now() };
        self.take_over(parent, Kind::Held(Box::new(hold)));
    }

    #[inline]
    pub(super) fn stands(&mut self, child: StateId, standing: Standing) {
        if let Some(state) = self.mirror().map(|mirror| mirror.state(child))
            && let Some((_, candidates)) = &mut self.current.choosing
        {
            candidates.push(Candidate { state, standing });
        }
    }

    #[inline]
    pub(super) fn chosen(&mut self, winner: usize, margin: f64) {
        let Some((select, candidates)) = self.current.choosing.take() else { return };
        let Some(mirror) = self.current.mirror.map(|mirror| &mut self.mirrors[mirror]) else { return };
        let child = mirror.active_child(select);
        let running = candidates.iter().position(|each| Some(StateId(each.state.index)) == child);
        let winner = if winner > candidates.len() {
            running
        } else {
            Some(winner).filter(|&at| at < candidates.len())
        };
        let (margin, until) = (Score::new(margin), self.clock.now());
        let choice =
            Choice { select: mirror.state(select), candidates, winner, running, margin, count: 1, until };
        let task = &mut mirror.tasks[select.0];
        let is_asked = core::mem::replace(&mut task.is_idle, winner.is_none()) || child.is_some();
        let id = if is_asked {
            if let Some(Kind::Chose(earlier)) = repeated(&mut self.trace, task.choice, task.asked)
                && choice.changes_nothing()
                && (earlier.winner, earlier.running) == (winner, running)
            {
                *earlier = Choice { count: earlier.count + 1, ..choice };
                return;
            }
            let cause = self.asker_of(select);
            self.write(cause, Kind::Chose(choice))
        } else {
            self.take_over(select, Kind::Chose(choice))
        };
        self.mirror().into_iter().for_each(|mirror| mirror.tasks[select.0].choice = Some(id));
    }

    /// Writes the entry that what happens next inside `scope` is put down to.
    #[inline]
    fn take_over(&mut self, scope: StateId, kind: Kind) -> u64 {
        let id = self.act(kind);
        self.current.detours.push((scope, self.current.actor.replace(id)));
        id
    }
}

/// The `earlier` entry, if it is still there and has the same `cause`.
#[inline]
fn repeated(trace: &mut Trace, earlier: Option<u64>, cause: Option<u64>) -> Option<&mut Kind> {
    let Entry { cause: own, kind, .. } = trace.entries.get_mut(trace.index_of(earlier?)?)?;
    (*own == cause).then_some(kind)
}
