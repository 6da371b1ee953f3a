//! The events that a machine stores: deferred, sent to itself, or waiting for its next step.

use core::mem::discriminant;
use core::time::Duration;

use super::audience::Audience;
use super::effects::{Effects, Envelope, Signal};
use crate::host::detail::{Detail, Origin};
use crate::{Nanos, StepErrorKind};

/// Up to `N` items in order of arrival. Unlike a `heapless::Vec` it is `Copy` when they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Backlog<T, const N: usize>([Option<T>; N]);

impl<T, const N: usize> Backlog<T, N> {
    /// Holds nothing.
    pub const EMPTY: Self = Self([const { None }; N]);

    /// The items, oldest first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.0.iter().map_while(Option::as_ref)
    }

    #[inline]
    fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map_while(Option::as_mut)
    }

    /// Whether it holds nothing.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// Adds `item`, and says whether there was room.
    pub(crate) fn push(&mut self, item: T) -> bool {
        self.0.iter_mut().find(|place| place.is_none()).map(|place| *place = Some(item)).is_some()
    }

    fn take_first(&mut self, is_wanted: impl FnMut(&T) -> bool) -> Option<(usize, T)> {
        let index = self.iter().position(is_wanted)?;
        let item = self.0[index].take()?;
        self.0[index..].rotate_left(1);
        Some((index, item))
    }

    /// Replaces each item with what `change` makes of it, if anything.
    #[cfg(feature = "serde")]
    pub(crate) fn filter_map(&mut self, change: impl FnMut(T) -> Option<T>) {
        let items = core::mem::replace(self, Self::EMPTY).0.into_iter().map_while(|item| item);
        self.0.iter_mut().zip(items.filter_map(change)).for_each(|(place, item)| *place = Some(item));
    }

    /// Drops the items for which `matches` holds, and reports each one's `event` to a recorder. `unstored` counts the
    /// newer events that the recorder has seen but that are not in this backlog yet.
    fn withdraw<E, F: Effects<E>>(
        &mut self,
        effects: &mut F,
        (origin, unstored): (Origin, usize),
        event: impl Fn(&T) -> &E,
        mut matches: impl FnMut(&T, &mut F) -> bool,
    ) {
        while let Some((index, item)) = self.take_first(|item| matches(item, effects)) {
            let newer = self.iter().count() - index + unstored;
            effects.tell(Detail::Dropped { origin, event: Some(event(&item)), newer });
        }
    }
}

/// A deferred event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Held<E, A = ()> {
    pub(crate) event: E,
    /// The node of the state that defers the event. `None` once that state is left, which releases the event.
    pub(crate) holder: Option<u16>,
    pub(crate) audience: A,
}

impl<E, const N: usize> Backlog<Signal<E>, N> {
    /// The user's events among the signals.
    pub fn events_mut(&mut self) -> impl Iterator<Item = &mut E> {
        self.iter_mut()
            .filter_map(|signal| if let Signal::Event(event) = signal { Some(event) } else { None })
    }
}

impl<E, A, const N: usize> Backlog<Letter<E, A>, N> {
    /// The events that are on their way.
    pub fn events_mut(&mut self) -> impl Iterator<Item = &mut E> {
        self.iter_mut().map(|letter| &mut letter.event)
    }
}

impl<E, A: Audience, const N: usize> Backlog<Held<E, A>, N> {
    /// The events that are held.
    pub fn events_mut(&mut self) -> impl Iterator<Item = &mut E> {
        self.iter_mut().map(|held| &mut held.event)
    }

    /// `defer`: keeps `event` until the state numbered `node` is left. `arrival` is its place among
    /// the events of this step.
    pub fn hold(&mut self, effects: &mut impl Effects<E>, node: u16, event: E, arrival: usize) {
        let place = self.place_for(effects, arrival);
        self.insert(effects, place, node, event);
    }

    /// `defer latest`: the same, but the state keeps only the newest event of this variant.
    pub fn hold_latest(&mut self, effects: &mut impl Effects<E>, node: u16, event: E, arrival: usize) {
        let (variant, place) = (discriminant(&event), self.place_for(effects, arrival));
        let is_rival = |held: &Held<E, A>| held.holder == Some(node) && discriminant(&held.event) == variant;
        if self.iter().skip(place).any(is_rival) {
            return effects.tell(Detail::Dropped { origin: Origin::Deferred, event: Some(&event), newer: 0 });
        }
        let place = place - self.iter().filter(|held| is_rival(held)).count();
        self.withdraw(effects, (Origin::Deferred, 1), |held| &held.event, |held, _| is_rival(held));
        self.insert(effects, place, node, event);
    }

    /// Where to insert a deferred event. One that is deferred again keeps its old position, which is still valid
    /// because it is the first event of its step and no action has run since it was removed.
    fn place_for(&self, effects: &impl Effects<E>, arrival: usize) -> usize {
        let former = effects.envelope().place.filter(|_| arrival == 0);
        former.map_or(N, usize::from).min(self.iter().count())
    }

    fn insert(&mut self, effects: &mut impl Effects<E>, place: usize, node: u16, event: E) {
        let (last, audience) = (self.iter().count(), A::of(effects.envelope().audience));
        if self.push(Held { event, holder: Some(node), audience }) {
            self.0[place..=last].rotate_right(1);
        } else {
            effects.refuse(StepErrorKind::DeferredFull, N);
        }
    }

    /// Releases the events that the state numbered `node` has deferred.
    #[inline]
    pub fn release(&mut self, node: u16) {
        for held in self.iter_mut() {
            held.holder.take_if(|holder| *holder == node);
        }
    }

    /// Releases the deferred events of every state for which `holds` is false.
    pub fn release_unless(&mut self, holds: impl Fn(u16) -> bool) {
        for held in self.iter_mut() {
            held.holder.take_if(|holder| !holds(*holder));
        }
    }
}

/// A machine's deferred events. The defaults are for a chart that defers nothing.
pub trait Deferred<E> {
    /// Whether any deferred event has been released.
    #[inline]
    fn has_released(&self) -> bool {
        false
    }

    /// Removes the oldest released event.
    #[inline]
    fn take_released(&mut self) -> Option<(E, Envelope)> {
        None
    }

    /// `cancel!(deferred ..)`: drops the events that match, whether still deferred or released.
    #[inline]
    fn cancel<F: Effects<E>>(&mut self, effects: &mut F, matches: impl FnMut(&E, &mut F) -> bool) {
        let _ = (effects, matches);
    }

    /// Drops the released events, and returns their number.
    fn drop_released(&mut self) -> usize {
        core::iter::from_fn(|| self.take_released()).count()
    }
}

impl<E> Deferred<E> for [(); 0] {}

impl<E, A: Audience, const N: usize> Deferred<E> for Backlog<Held<E, A>, N> {
    #[inline]
    fn has_released(&self) -> bool {
        self.iter().any(|held| held.holder.is_none())
    }

    fn take_released(&mut self) -> Option<(E, Envelope)> {
        let (index, held) = self.take_first(|held| held.holder.is_none())?;
        Some((held.event, Envelope { place: u16::try_from(index).ok(), audience: held.audience.node() }))
    }

    fn cancel<F: Effects<E>>(&mut self, effects: &mut F, mut matches: impl FnMut(&E, &mut F) -> bool) {
        let own = effects.speaker();
        let is_cancelled = |held: &Held<E, A>, effects: &mut F| {
            // A released event may have been deferred by the state that the caller has just left.
            let audience = held.audience.node();
            let is_held_here = held.holder.map_or(audience == 0, |holder| own.contains(&holder));
            (is_held_here || own.contains(&audience)) && matches(&held.event, effects)
        };
        self.withdraw(effects, (Origin::Deferred, 0), |held| &held.event, is_cancelled);
    }
}

/// An event that a chart has sent to itself with `send!`, and that has not arrived yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Letter<E, A = ()> {
    pub(crate) event: E,
    /// The time until it arrives. For a `send!` without a delay, `None` until the next tick begins.
    pub(crate) left: Option<Nanos>,
    pub(crate) audience: A,
}

/// What `send!` and `cancel!` work on.
pub trait Post<E> {
    /// `send!`: delivers `event` after `delay`, or at the next tick.
    fn send(&mut self, effects: &mut impl Effects<E>, event: E, delay: Option<Duration>);

    /// `cancel!`: drops the events on their way that match.
    fn cancel<F: Effects<E>>(&mut self, effects: &mut F, matches: impl FnMut(&E, &mut F) -> bool);
}

impl<E, A: Audience, const N: usize> Post<E> for Backlog<Letter<E, A>, N> {
    fn send(&mut self, effects: &mut impl Effects<E>, event: E, delay: Option<Duration>) {
        effects.tell(Detail::Sent(Some(&event), delay));
        if !self.push(Letter {
            event,
            left: delay.map(Nanos::from),
            audience: A::of(effects.speaker().start),
        }) {
            effects.refuse(StepErrorKind::SentFull, N);
        }
    }

    fn cancel<F: Effects<E>>(&mut self, effects: &mut F, mut matches: impl FnMut(&E, &mut F) -> bool) {
        let own = effects.speaker();
        let is_cancelled = |letter: &Letter<E, A>, effects: &mut F| {
            own.contains(&letter.audience.node()) && matches(&letter.event, effects)
        };
        self.withdraw(effects, (Origin::Sent, 0), |letter| &letter.event, is_cancelled);
    }
}

impl<E, A: Audience, const N: usize> Backlog<Letter<E, A>, N> {
    /// The time until the first one is due.
    #[inline]
    pub fn time_left(&self) -> Nanos {
        self.iter().filter_map(|letter| letter.left).fold(Nanos::NEVER, Nanos::min)
    }

    /// Counts every delay down.
    #[inline]
    pub fn elapse(&mut self, time: Nanos) {
        for left in self.iter_mut().filter_map(|letter| letter.left.as_mut()) {
            *left = left.minus(time);
        }
    }

    /// Whether any was sent without a delay.
    #[inline]
    pub fn awaits_tick(&self) -> bool {
        self.iter().any(|letter| letter.left.is_none())
    }

    /// Makes those without a delay due.
    #[inline]
    pub fn begin_tick(&mut self) {
        for letter in self.iter_mut() {
            letter.left.get_or_insert(Nanos::ZERO);
        }
    }

    /// Removes the earliest-sent event among those that are due.
    pub fn take_due(&mut self, effects: &mut impl Effects<E>) -> Option<E> {
        let (_, letter) = self.take_first(|letter| letter.left == Some(Nanos::ZERO))?;
        effects.open(Envelope { place: None, audience: letter.audience.node() });
        Some(letter.event)
    }
}

impl<E, const N: usize> Backlog<Signal<E>, N> {
    /// Removes the oldest signal.
    pub(super) fn pop(&mut self) -> Option<Signal<E>> {
        self.take_first(|_| true).map(|(_, signal)| signal)
    }
}
