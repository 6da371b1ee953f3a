//! The events that a machine stores: deferred, sent to itself, or waiting for its next step.

use core::time::Duration;

use super::effects::{Effects, Signal};
use crate::host::detail::Detail;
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

    /// Drops the items for which `keep` is false.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        while self.take_first(|item| !keep(item)).is_some() {}
    }
}

/// A deferred event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Held<E> {
    pub(crate) event: E,
    /// The node of the state that holds it, until that is left.
    pub(crate) holder: Option<u16>,
}

impl<E, const N: usize> Backlog<Held<E>, N> {
    /// `defer`: keeps `event` until the state numbered `node` is left.
    pub fn hold(&mut self, effects: &mut impl Effects<E>, node: u16, event: E) {
        if !self.push(Held { event, holder: Some(node) }) {
            effects.refuse(StepErrorKind::DeferredFull, N);
        }
    }

    /// Frees the events of the state numbered `node`.
    #[inline]
    pub fn release(&mut self, node: u16) {
        for held in self.iter_mut() {
            held.holder.take_if(|holder| *holder == node);
        }
    }

    /// Frees the events of every state for which `holds` is false.
    pub fn release_unless(&mut self, holds: impl Fn(u16) -> bool) {
        for held in self.iter_mut() {
            held.holder.take_if(|holder| !holds(*holder));
        }
    }
}

/// A machine's deferred events. The defaults are for a chart that defers nothing.
pub trait Deferred<E> {
    /// Whether any event is free.
    #[inline]
    fn has_released(&self) -> bool {
        false
    }

    /// Removes the oldest free event, with the place to give it back if it is deferred again.
    #[inline]
    fn take_released(&mut self) -> Option<(E, Position)> {
        None
    }

    /// Keeps the order of arrival, if the event that was taken from `position` has come back.
    fn restore_order(&mut self, position: Position) {
        let _ = position;
    }

    /// Drops the free events, and counts them.
    fn drop_released(&mut self) -> usize {
        core::iter::from_fn(|| self.take_released()).count()
    }
}

impl<E> Deferred<E> for [(); 0] {}

impl<E, const N: usize> Deferred<E> for Backlog<Held<E>, N> {
    #[inline]
    fn has_released(&self) -> bool {
        self.iter().any(|held| held.holder.is_none())
    }

    fn take_released(&mut self) -> Option<(E, Position)> {
        let (index, held) = self.take_first(|held| held.holder.is_none())?;
        Some((held.event, Position { index, others: self.iter().count() }))
    }

    fn restore_order(&mut self, position: Position) {
        if self.iter().count() > position.others {
            self.0[position.index..=position.others].rotate_right(1);
        }
    }
}

/// Where a released event stood among the others.
#[derive(Clone, Copy)]
pub struct Position {
    index: usize,
    others: usize,
}

/// An event on its way from a chart to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Letter<E> {
    pub(crate) event: E,
    /// `None` until the next tick begins.
    pub(crate) left: Option<Nanos>,
}

/// What `send!` and `cancel!` work on.
pub trait Post<E> {
    /// `send!`: delivers `event` after `delay`, or at the next tick.
    fn send(&mut self, effects: &mut impl Effects<E>, event: E, delay: Option<Duration>);

    /// `cancel!`: drops the events on their way that match.
    fn cancel(&mut self, matches: impl FnMut(&E) -> bool);
}

impl<E, const N: usize> Post<E> for Backlog<Letter<E>, N> {
    fn send(&mut self, effects: &mut impl Effects<E>, event: E, delay: Option<Duration>) {
        effects.tell(Detail::Sent(Some(&event), delay));
        if !self.push(Letter { event, left: delay.map(Nanos::from) }) {
            effects.refuse(StepErrorKind::SentFull, N);
        }
    }

    fn cancel(&mut self, mut matches: impl FnMut(&E) -> bool) {
        self.retain(|letter| !matches(&letter.event));
    }
}

impl<E, const N: usize> Backlog<Letter<E>, N> {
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

    /// Removes the one that was sent first of those that are due.
    pub fn take_due(&mut self) -> Option<E> {
        self.take_first(|letter| letter.left == Some(Nanos::ZERO)).map(|(_, letter)| letter.event)
    }
}

impl<E, const N: usize> Backlog<Signal<E>, N> {
    /// Removes the oldest signal.
    pub(super) fn pop(&mut self) -> Option<Signal<E>> {
        self.take_first(|_| true).map(|(_, signal)| signal)
    }
}
