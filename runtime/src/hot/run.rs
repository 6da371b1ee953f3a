//! Does one part of a step for a machine that runs a reloaded chart. The loop around it is the compiled one.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;
use core::time::Duration;

use walkon_model::interpreter::{Addressed, Part, Stimulus, perform};
use walkon_model::{MarkKind, Semantics, SignalKind, StateId};

use super::calls::{Arrival, Caller, Driver};
use super::carry::carry_over;
use super::world::World;
use super::{Answer, Fields, Order, Source};
use crate::chart::effects::Outbox;
use crate::chart::{Effects, Gaps, Sensed, Signal};
use crate::host::detail::Detail;
use crate::pool::Deed;
use crate::{AnyState, Nanos, StepErrorKind};

/// A part of a step. Each variant corresponds to a method of generated code.
pub enum Job<'a, E> {
    CarryOver,
    Enter,
    Event(&'a E),
    Signal(u16),
    Eventless,
    Timer,
    During(Duration),
    Advance(Duration),
    Exit,
    Sense(&'a Senses<'a, E>),
    Reclaim,
    StopWaiting,
}

/// What a STATEMATE step senses.
pub struct Senses<'a, E> {
    events: Vec<&'a E>,
    has: Box<dyn Fn(u16) -> bool + 'a>,
}

impl<'a, E> Senses<'a, E> {
    pub fn of(sensed: &'a impl Sensed<E>) -> Self {
        Self { events: sensed.events().collect(), has: Box::new(|code| sensed.has(code)) }
    }
}

/// The result of a `Job`, which its generated method returns.
#[derive(Default)]
pub struct Outcome {
    pub taken: Option<u16>,
    pub has_places: bool,
    pub(super) has_taken_event: bool,
    due: Option<u16>,
}

impl Outcome {
    pub fn done(self) {}

    #[must_use]
    pub fn due<E>(self) -> Option<Signal<E>> {
        self.due.map(Signal::Code)
    }

    pub fn noted_by<E>(self, sensed: &impl Sensed<E>) -> Option<u16> {
        sensed.note_taken(|| self.has_taken_event);
        self.taken
    }
}

/// Effects that go nowhere, for a job that is not a step.
#[must_use]
pub fn no_effects<E>() -> impl Effects<E> {
    Outbox { host: Box::leak(Box::new(())), queue: Box::leak(Box::new(())) }
}

/// Generated code, which carries out an order about an event.
type Obey<'a, E, F> = &'a mut dyn FnMut(&mut F, Option<&E>, Order<'_>) -> Option<Answer>;

/// `variant` gives the build's number for an event.
pub fn run<E, F: Effects<E>>(
    source: &Source,
    mut fields: Fields<'_>,
    effects: &mut F,
    job: Job<'_, E>,
    variant: fn(&E) -> usize,
    obey: Obey<'_, E, F>,
) -> Outcome {
    let (events, has): (_, &dyn Fn(u16) -> bool) = match &job {
        Job::Event(event) => (core::slice::from_ref(event), &|_| false),
        Job::Sense(senses) => (&senses.events[..], &senses.has),
        _ => (&[][..], &|_| false),
    };
    let variants: Vec<_> = events.iter().map(|event| variant(event)).collect();
    let task = match job {
        Job::CarryOver => Task::CarryOver,
        Job::Enter => Task::Enter,
        Job::Event(_) | Job::Sense(_) => {
            Task::Sense { variants: &variants, has, audience: effects.envelope().audience }
        }
        Job::Signal(code) => Task::Signal(code),
        Job::Eventless => Task::Eventless,
        Job::Timer => Task::Timer,
        Job::During(dt) => Task::During(dt),
        Job::Advance(dt) => Task::Advance(dt),
        Job::Exit => Task::Exit,
        Job::Reclaim => Task::Reclaim,
        Job::StopWaiting => Task::StopWaiting,
    };
    let (edition, driver) = (fields.hot.edition(source), &mut Typed { effects, events, obey });
    work(source, Caller { edition, fields: &mut fields, driver }, &task)
}

/// A [`Job`] without the type of its events.
enum Task<'a> {
    CarryOver,
    Enter,
    Sense { variants: &'a [usize], has: &'a dyn Fn(u16) -> bool, audience: u16 },
    Signal(u16),
    Eventless,
    Timer,
    During(Duration),
    Advance(Duration),
    Exit,
    Reclaim,
    StopWaiting,
}

fn work(source: &Source, mut caller: Caller<'_, '_>, task: &Task<'_>) -> Outcome {
    let (edition, view) = (caller.edition, caller.fields.view(caller.edition));
    let is_scxml = edition.chart.semantics == Semantics::Scxml;
    match *task {
        // Most calls find nothing to do, and need not unpack the machine.
        Task::Sense { variants: &[variant], .. } if is_scxml && view.listeners(variant).next().is_none() => {}
        Task::Eventless if edition.claims.is_empty() && !view.is_polling() => {}
        Task::During(_) if !view.is_polling() => {}

        Task::CarryOver => carry_over(source, caller),
        Task::Enter => return enter(caller),
        Task::Sense { variants, has, audience } => {
            let events = variants.iter().enumerate().map(|(arrival, &variant)| {
                let event = Arrival(arrival, edition.events.get(variant).copied().unwrap_or_default());
                Stimulus::Event(Addressed { event, audience: StateId(audience.into()) })
            });
            let signals = edition.signals.iter().map(|&signal| Stimulus::Signal(signal));
            let coded =
                (0..).zip(signals.chain(edition.timed.iter().map(|timed| Stimulus::Timeout(timed.id))));
            let sensed: Vec<_> =
                events.chain(coded.filter(|&(code, _)| has(code)).map(|(_, own)| own)).collect();
            return interpret(caller, [Part::Step(&sensed)]);
        }
        Task::Signal(code) => {
            return interpret(caller, [Part::Step(&[Stimulus::Signal(edition.signals[usize::from(code)])])]);
        }
        Task::Eventless => return interpret(caller, [Part::Step(&[])]),
        Task::Timer => return fire(caller),
        Task::During(dt) => return interpret(caller, [Part::During(dt)]),
        Task::Advance(dt) => return interpret(caller, [Part::Advance(dt)]),
        Task::Exit => return interpret(caller, [Part::Exit]),
        Task::Reclaim => {
            let held: Vec<_> =
                edition.claims.iter().filter(|(claim, _)| view.is_active(claim.source)).collect();
            let lost = held.iter().filter(|(claim, _)| !caller.tell_pool(claim, Deed::Reclaim)).count();
            return Outcome { has_places: lost == 0, ..Outcome::default() };
        }
        Task::StopWaiting => {
            for (claim, _) in &edition.claims {
                let in_line = edition.mark(MarkKind::InLine(claim.id).of(claim.source));
                if let Some(in_line) = in_line.filter(|mark| mark.read(caller.fields.marks) != 0) {
                    caller.tell_pool(claim, Deed::LeaveLine);
                    in_line.write(caller.fields.marks, 0);
                }
            }
        }
    }
    Outcome::default()
}

fn enter(Caller { edition, fields, driver }: Caller<'_, '_>) -> Outcome {
    *fields.gaps = Gaps::None;
    for (&state, is_owed) in edition.layout.awaited_done.iter().zip(&mut *fields.owed_done) {
        let code = edition.signal_code(walkon_model::Signal { kind: SignalKind::Done, state });
        code.filter(|_| core::mem::take(is_owed)).into_iter().for_each(|code| driver.signal(code));
    }
    let outcome = interpret(Caller { edition, fields, driver }, [Part::Enter]);
    fields.hot.has_placeholders = false;
    outcome
}

/// Fires the timer in the first slot that is due.
fn fire(caller: Caller<'_, '_>) -> Outcome {
    let (edition, view) = (caller.edition, caller.fields.view(caller.edition));
    let due = caller.fields.timers.iter().position(|&left| left == Nanos::ZERO);
    let first = edition.timed.iter().enumerate().find(|(_, timed)| {
        Some(edition.layout.timer_slot(timed)) == due && (timed.is_cooldown() || view.is_active(timed.source))
    });
    let Some((index, timed)) = first else { return interpret(caller, []) };
    if timed.is_hold() {
        // The transition that this timer was holding back is tried next, like any `when`.
        return interpret(caller, [Part::Ring(timed.id)]);
    }
    caller.driver.tell(Detail::Timer(timed.id.0));
    if edition.chart.semantics == Semantics::Scxml {
        return interpret(caller, [Part::Ring(timed.id), Part::Step(&[Stimulus::Timeout(timed.id)])]);
    }
    Outcome { due: Some((edition.signals.len() + index) as u16), ..interpret(caller, [Part::Ring(timed.id)]) }
}

fn interpret<const N: usize>(caller: Caller<'_, '_>, parts: [Part<'_, Arrival>; N]) -> Outcome {
    let (edition, mut memory) = (caller.edition, caller.fields.unpack(caller.edition));
    let (mut world, mut is_taken) = (World::new(caller), false);
    for part in parts {
        is_taken |= perform(edition.chart, &mut memory, &mut world, part);
    }
    let Caller { fields, driver, .. } = world.caller.into_inner();
    fields.pack(edition, &memory);
    for (store, owner) in edition.owners.iter().enumerate().skip(1) {
        if owner.is_some_and(|owner| !fields.lasts(edition, owner)) {
            driver.order(None, Order::Drop(store));
        }
    }
    Outcome { taken: is_taken.then_some(world.outcome.taken.unwrap_or_default()), ..world.outcome }
}

struct Typed<'a, 'o, E, F> {
    effects: &'a mut F,
    events: &'a [&'a E],
    obey: Obey<'o, E, F>,
}

impl<E, F: Effects<E>> Driver for Typed<'_, '_, E, F> {
    fn order(&mut self, arrival: Option<usize>, order: Order<'_>) -> Option<Answer> {
        (self.obey)(self.effects, arrival.map(|arrival| self.events[arrival]), order)
    }

    fn tell(&mut self, detail: Detail<'_, ()>) {
        detail.in_component(|()| None).into_iter().for_each(|detail| self.effects.tell(detail));
    }

    fn entered(&mut self, state: AnyState) {
        self.effects.entered(state);
    }

    fn exited(&mut self, state: AnyState) {
        self.effects.exited(state);
    }

    fn signal(&mut self, code: u16) {
        self.effects.signal(code);
    }

    fn refuse(&mut self, kind: StepErrorKind) {
        self.effects.refuse(kind, 0);
    }

    fn speak_for(&mut self, nodes: Range<u16>) {
        self.effects.speak_for(nodes);
    }
}
