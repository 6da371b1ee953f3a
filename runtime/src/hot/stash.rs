//! The operations of a reloaded chart on the events that its machine stores.

use core::cell::Cell;

use crate::chart::{Audience, Backlog, Deferred, Effects, Held, Letter, Signal};

#[derive(Clone, Copy)]
pub enum Change<'a> {
    Hold { node: u16, keeps_latest: bool, arrival: usize },
    Release(u16),
    Clear,
    Renumber(&'a Renumbering<'a>),
}

/// Maps one edition's numbers to the next's. An event with no counterpart there is dropped.
pub struct Renumbering<'a> {
    pub(super) node: &'a dyn Fn(u16) -> Option<u16>,
    pub(super) code: &'a dyn Fn(u16) -> Option<u16>,
    /// Whether the state with this new number holds events.
    pub(super) holds: &'a dyn Fn(u16) -> bool,
    /// Whether the new chart defers anything, and whether it sends anything. If not, it keeps no such events.
    pub(super) defers: bool,
    pub(super) posts: bool,
    /// Set if the renumbering leaves any deferred event released.
    pub(super) has_released: Cell<bool>,
}

/// One of a machine's backlogs.
pub trait Stash<E> {
    fn apply(&mut self, effects: &mut impl Effects<E>, event: Option<&E>, change: Change<'_>);
}

impl<E: Clone, A: Audience, const N: usize> Stash<E> for Backlog<Held<E, A>, N> {
    fn apply(&mut self, effects: &mut impl Effects<E>, event: Option<&E>, change: Change<'_>) {
        match (change, event.cloned()) {
            (Change::Hold { node, keeps_latest: true, arrival }, Some(event)) => {
                self.hold_latest(effects, node, event, arrival)
            }
            (Change::Hold { node, arrival, .. }, Some(event)) => self.hold(effects, node, event, arrival),
            (Change::Hold { .. }, None) => {}
            (Change::Release(node), _) => self.release(node),
            (Change::Clear, _) => *self = Self::EMPTY,
            (Change::Renumber(new), _) if !new.defers => *self = Self::EMPTY,
            (Change::Renumber(new), _) => {
                self.filter_map(|Held { event, holder, audience }| {
                    let holder = holder.and_then(new.node).filter(|&node| (new.holds)(node));
                    Some(Held { event, holder, audience: A::of((new.node)(audience.node())?) })
                });
                new.has_released.set(self.has_released());
            }
        }
    }
}

impl<E, A: Audience, const N: usize> Stash<E> for Backlog<Letter<E, A>, N> {
    fn apply(&mut self, _: &mut impl Effects<E>, _: Option<&E>, change: Change<'_>) {
        match change {
            Change::Hold { .. } | Change::Release(_) => {}
            Change::Clear => *self = Self::EMPTY,
            Change::Renumber(new) if !new.posts => *self = Self::EMPTY,
            Change::Renumber(new) => {
                self.filter_map(|letter| {
                    Some(Letter { audience: A::of((new.node)(letter.audience.node())?), ..letter })
                });
            }
        }
    }
}

impl<E, const N: usize> Stash<E> for Backlog<Signal<E>, N> {
    fn apply(&mut self, _: &mut impl Effects<E>, _: Option<&E>, change: Change<'_>) {
        match change {
            Change::Hold { .. } | Change::Release(_) => {}
            Change::Clear => *self = Self::EMPTY,
            Change::Renumber(new) => self.filter_map(|signal| match signal {
                Signal::Code(code) => (new.code)(code).map(Signal::Code),
                event @ Signal::Event(_) => Some(event),
            }),
        }
    }
}
