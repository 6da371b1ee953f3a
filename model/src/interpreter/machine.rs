//! A running chart, and the parts of a step that both semantics share: trying a transition, and
//! exiting and entering states.

use alloc::vec;
use alloc::vec::Vec;
use core::time::Duration;

use super::world::{Effect, Note, Occasion, Overrun, World};
use crate::chart::Chart;
use crate::code::{Call, Condition, ROOT, StateId};
use crate::route::{Entry, Exit, Route};
use crate::script::{Script, Statement, Test};
use crate::state::Kind;
use crate::transition::{Delay, HistoryId, Signal, SignalKind, Stream, Transition, TransitionId};

/// Something that a transition can react to.
#[derive(Clone)]
pub enum Stimulus<E> {
    Event(E),
    /// A deferred event that has returned from this place among the others.
    Returned(E, usize),
    Signal(Signal),
    Timeout(TransitionId),
}

impl<E> Stimulus<E> {
    pub fn event(&self) -> Option<&E> {
        match self {
            Self::Event(event) | Self::Returned(event, _) => Some(event),
            Self::Signal(_) | Self::Timeout(_) => None,
        }
    }
}

/// All that a chart remembers from one call to the next, besides its data.
#[derive(Clone)]
pub struct Memory<E> {
    /// By state.
    pub is_active: Vec<bool>,
    /// For each history, what was active when its state was last exited.
    pub histories: Vec<Option<Vec<bool>>>,
    /// For each transition, the time left on its timer while that runs.
    pub timers: Vec<Option<Duration>>,
    /// Each with the state that holds it, until that is exited.
    pub deferred: Vec<(E, Option<StateId>)>,
    /// Each with the time left, or none until the next tick begins.
    pub sent: Vec<(E, Option<Duration>)>,
    /// Only a synchronous chart keeps anything here between calls.
    pub queue: Vec<Stimulus<E>>,
}

impl<E> Memory<E> {
    pub fn new(chart: &Chart) -> Self {
        Self {
            is_active: vec![false; chart.states.len()],
            histories: vec![None; chart.histories.len()],
            timers: vec![None; chart.transitions().len()],
            deferred: Vec::new(),
            sent: Vec::new(),
            queue: Vec::new(),
        }
    }
}

/// A chart in the middle of a call.
pub struct Machine<'a, W: World> {
    pub chart: &'a Chart,
    pub memory: &'a mut Memory<W::Event>,
    pub world: &'a mut W,
    /// What `is_in!` reads under STATEMATE, where it does not change during a step.
    pub at_step_start: Option<Vec<bool>>,
    /// The first limit that has been passed. The step goes on, and the call then fails.
    pub overrun: Option<Overrun>,
}

/// Why code runs.
pub struct Cause<'a, E> {
    event: Option<&'a E>,
    dt: Duration,
    stream: Stream,
}

impl<'a, E> Cause<'a, E> {
    fn new(stream: Stream) -> Self {
        Self { event: None, dt: Duration::ZERO, stream }
    }

    fn of(transition: &Transition, stimulus: Option<&'a Stimulus<E>>) -> Self {
        Self { event: stimulus.and_then(Stimulus::event), ..Self::new(transition.stream()) }
    }
}

/// Choosing transitions.
impl<'a, W: World> Machine<'a, W> {
    pub fn is_active(&self, state: StateId) -> bool {
        self.memory.is_active[state.0]
    }

    /// Whether a final state directly inside `state`, or inside each of its regions, is active.
    pub fn is_done(&self, state: StateId) -> bool {
        match self.chart[state].kind {
            Kind::Parallel => self.chart[state].children.iter().all(|&region| self.is_done(region)),
            _ => self.chart.finals_of(state).into_iter().any(|end| self.is_active(end)),
        }
    }

    /// The active states in document order. A finished chart has none that does anything.
    pub fn running_states(&self) -> Vec<StateId> {
        self.chart.ids().filter(|&state| self.is_active(state) && !self.is_done(ROOT)).collect()
    }

    /// Whether `stimulus` is what `transition` waits for. Without one, whether it waits for nothing.
    pub fn triggers(&self, stimulus: Option<&Stimulus<W::Event>>, transition: &Transition) -> bool {
        match stimulus {
            None => transition.is_eventless(),
            Some(Stimulus::Event(event) | Stimulus::Returned(event, _)) => {
                transition.hears(self.world.variant(event))
            }
            Some(Stimulus::Signal(signal)) => transition.signal() == Some(*signal),
            Some(Stimulus::Timeout(id)) => transition.id == *id,
        }
    }

    /// The way that `transition` goes, if `stimulus` enables it.
    pub fn try_transition(
        &mut self,
        transition: &'a Transition,
        stimulus: Option<&Stimulus<W::Event>>,
    ) -> Option<Route<'a>> {
        let is_resting = transition.arms.iter().any(|arm| {
            self.chart.rests(transition, arm) && arm.targets.iter().all(|target| self.is_active(target.state))
        });
        if !self.triggers(stimulus, transition) || !self.is_switched_on(transition) || is_resting {
            return None;
        }
        let cause = Cause::of(transition, stimulus);
        for guard in &transition.guards {
            if self.hold(&guard.only_if) && !self.ask(guard, &cause) {
                return None;
            }
        }
        if !transition.is_weighted() {
            return transition.routes().into_iter().find(|route| self.hold(&route.arm().only_if));
        }
        let computed = transition.weights.as_ref().map(|call| self.in_world(W::numbers, call, &cause));
        let weights = transition.arms.iter().map(|arm| match (&arm.weight, &computed) {
            (Some(weight), Some(computed)) if self.hold(&arm.only_if) => computed[weight.index],
            (Some(weight), None) if self.hold(&arm.only_if) => weight.literal.unwrap_or(0.0),
            _ => 0.0,
        });
        let weights: Vec<_> = weights.collect();
        self.world.draw_arm(cause.stream, &weights).map(|index| Route { transition, index })
    }

    fn is_switched_on(&self, transition: &Transition) -> bool {
        self.hold(&transition.only_if) && transition.arms.iter().any(|arm| self.hold(&arm.only_if))
    }

    fn hold(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| match condition {
            Condition::Switch { store, name } => self.world.is_switched_on(*store, name),
            Condition::Not(inner) => !self.hold(inner),
            Condition::Outside(state) => !self.is_active(*state),
        })
    }
}

/// Taking transitions.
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
            self.run_all(&state.exit, &Cause::new(Stream::Steps));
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
        let cause = Cause::of(route.transition, stimulus);
        for target in &route.arm().targets {
            self.run_all(target.arguments.as_slice(), &cause);
        }
        self.run_all(route.transition.action.as_slice(), &cause);
    }

    /// The third phase: its entries, in document order.
    pub fn enter_targets(&mut self, route: Route<'a>) {
        self.enter_inside(route.scope(), &self.chart.entry_of(route));
    }

    /// Takes a `defer`. An event that is deferred again keeps its place.
    pub fn defer(&mut self, route: Route, stimulus: &Stimulus<W::Event>) {
        self.world.note(Note::Taken(route));
        let deferred = &mut self.memory.deferred;
        let holder = Some(route.transition.source);
        match stimulus {
            _ if deferred.len() == self.chart.limits.deferred => self.pass(Overrun::Deferred),
            Stimulus::Returned(event, place) => deferred.insert(*place, (event.clone(), holder)),
            Stimulus::Event(event) => deferred.push((event.clone(), holder)),
            Stimulus::Signal(_) | Stimulus::Timeout(_) => {}
        }
    }

    fn enter_inside(&mut self, outer: StateId, entry: &Entry) {
        let chart = self.chart;
        match entry {
            Entry::Default => {
                self.run_all(chart[outer].initial_action.as_slice(), &Cause::new(Stream::Steps));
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
            self.run_all(history.default_action.as_slice(), &Cause::new(Stream::Steps));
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
        let (chart, state, cause) = (self.chart, &self.chart[id], Cause::new(Stream::Steps));
        self.memory.is_active[id.0] = true;
        if id != ROOT {
            self.world.note(Note::Entered(id));
        }
        for field in chart.stores_of(id).iter().flat_map(|&store| &chart[store].fields) {
            self.run_all(field.value.as_slice(), &cause);
        }
        self.run_all(&state.entry, &cause);
        state.transitions.iter().for_each(|transition| self.start_timer(transition));
        self.signal(SignalKind::Entered, id);

        let (Kind::Final, Some(parent)) = (state.kind, state.parent) else { return };
        let Some(grandparent) = chart[parent].parent else {
            // The chart is finished. Its states stay active, so that the game can see how it ended.
            self.run_all(&state.exit, &cause);
            self.run_all(&chart[ROOT].exit, &cause);
            *self.memory = Memory { is_active: self.memory.is_active.clone(), ..Memory::new(chart) };
            return;
        };
        self.signal(SignalKind::Done, parent);
        if chart[grandparent].kind == Kind::Parallel && self.is_done(grandparent) {
            self.signal(SignalKind::Done, grandparent);
        }
    }

    pub fn run_during_blocks(&mut self, dt: Duration) {
        for state in self.running_states() {
            self.run_all(&self.chart[state].during, &Cause { dt, ..Cause::new(Stream::Polling) });
        }
    }
}

/// Timers and stored events.
impl<W: World> Machine<'_, W> {
    fn start_timer(&mut self, transition: &Transition) {
        let Some(timer) = transition.timer().filter(|_| self.is_switched_on(transition)) else { return };
        let cause = Cause::new(Stream::Timers);
        let mut delay = match &timer.delay {
            Delay::Fixed(delay) => *delay,
            Delay::Range { start, end, inclusive } => self.world.draw_delay(*start, *end, *inclusive),
            Delay::Computed(call) => self.in_world(W::delay, call, &cause),
        };
        for scale in &timer.scales {
            if self.hold(&scale.only_if) {
                let factor = self.in_world(W::numbers, scale, &cause)[0];
                delay = Duration::from_nanos((delay.as_nanos() as f64 * factor + 0.5) as u64);
            }
        }
        self.memory.timers[transition.id.0] = Some(delay);
    }

    /// Takes the first timer that is due or, after all of those, the first sent event.
    pub fn take_due(&mut self) -> Option<Stimulus<W::Event>> {
        const DUE: Option<Duration> = Some(Duration::ZERO);
        if let Some(index) = self.memory.timers.iter().position(|&left| left == DUE) {
            let transition = &self.chart[TransitionId(index)];
            self.memory.timers[index] = None;
            if transition.timer()?.repeats {
                self.start_timer(transition);
            }
            return Some(Stimulus::Timeout(transition.id));
        }
        let index = self.memory.sent.iter().position(|&(_, left)| left == DUE)?;
        Some(Stimulus::Event(self.memory.sent.remove(index).0))
    }

    /// Takes the oldest deferred event whose state has been exited.
    pub fn take_released(&mut self) -> Option<Stimulus<W::Event>> {
        let place = self.memory.deferred.iter().position(|(_, holder)| holder.is_none())?;
        Some(Stimulus::Returned(self.memory.deferred.remove(place).0, place))
    }

    pub fn enqueue(&mut self, stimulus: Stimulus<W::Event>) {
        if self.memory.queue.len() == self.chart.limits.queue {
            return self.pass(Overrun::Queue);
        }
        self.memory.queue.push(stimulus);
    }

    /// A signal takes room in the queue only if some transition waits for it.
    fn signal(&mut self, kind: SignalKind, state: StateId) {
        if self.chart.awaited_signals().contains(&Signal { kind, state }) {
            self.enqueue(Stimulus::Signal(Signal { kind, state }));
        }
    }

    pub fn pass(&mut self, limit: Overrun) {
        self.overrun.get_or_insert(limit);
    }

    /// Fails if a limit has been passed, and then drops the deferred events that were free to return.
    pub fn check_limits(&mut self, steps: usize) -> Result<(), Overrun> {
        if steps > self.chart.limits.steps {
            self.pass(Overrun::Steps);
        }
        let Some(overrun) = self.overrun.take() else { return Ok(()) };
        self.memory.deferred.retain(|(_, holder)| holder.is_some());
        Err(overrun)
    }
}

/// Running code.
impl<W: World> Machine<'_, W> {
    fn in_world<T>(
        &mut self,
        method: fn(&mut W, &Call, &Occasion<W::Event>) -> T,
        call: &Call,
        cause: &Cause<W::Event>,
    ) -> T {
        let is_in = self.at_step_start.as_ref().unwrap_or(&self.memory.is_active);
        method(self.world, call, &Occasion { event: cause.event, dt: cause.dt, stream: cause.stream, is_in })
    }

    fn ask(&mut self, guard: &Call, cause: &Cause<W::Event>) -> bool {
        match &guard.script {
            Some(Script::Guard(test)) => self.test(test, guard),
            _ => self.in_world(W::holds, guard, cause),
        }
    }

    fn test(&self, test: &Test, call: &Call) -> bool {
        let is_in = self.at_step_start.as_ref().unwrap_or(&self.memory.is_active);
        match test {
            Test::Constant(value) => *value,
            Test::IsIn(index) => call.needs.tested_states[*index].is_some_and(|state| is_in[state.0]),
            Test::Not(inner) => !self.test(inner, call),
            Test::All(parts) => parts.iter().all(|part| self.test(part, call)),
            Test::Any(parts) => parts.iter().any(|part| self.test(part, call)),
        }
    }

    fn run_all(&mut self, actions: &[Call], cause: &Cause<W::Event>) {
        for action in actions {
            match &action.script {
                _ if !self.hold(&action.only_if) => {}
                Some(Script::Action(statements)) => self.execute(statements, action),
                _ => self.in_world(W::run, action, cause).into_iter().for_each(|effect| self.apply(effect)),
            }
        }
    }

    fn execute(&mut self, statements: &[Statement], call: &Call) {
        for statement in statements {
            match statement {
                Statement::Raise(name) => self.apply(Effect::Raise(self.world.event(name))),
                Statement::Emit(name) => self.apply(Effect::Emit(self.world.event(name))),
                Statement::Send(name, delay) => self.apply(Effect::Send(self.world.event(name), *delay)),
                Statement::Cancel(name) => self.apply(Effect::Cancel(name.clone())),
                Statement::If { test, then, otherwise } => {
                    self.execute(if self.test(test, call) { then } else { otherwise }, call);
                }
            }
        }
    }

    fn apply(&mut self, effect: Effect<W::Event>) {
        match effect {
            Effect::Raise(event) => self.enqueue(Stimulus::Event(event)),
            Effect::Emit(event) => self.world.note(Note::Emitted(event)),
            Effect::Send(..) if self.memory.sent.len() == self.chart.limits.sent => self.pass(Overrun::Sent),
            Effect::Send(event, delay) => self.memory.sent.push((event, delay)),
            Effect::Cancel(name) => self.memory.sent.retain(|(event, _)| self.world.variant(event) != name),
        }
    }
}
