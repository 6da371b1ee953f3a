//! One crowd's place on the link. `crowd.rs` has its methods that take a `Crowd`.

use std::fmt;
use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};
use walkon::{Host, Machine, Step, Tuning};

use crate::debug_only::DebugOnly;
use crate::group::{Group, Members, Tap};
use crate::values::{Codec, read_event};

/// Shows one crowd to the workbench. [`Link::probe`](crate::Link::probe) makes it.
///
/// Clones share one probe. `Probe::default()` is not connected, and only plays the turns and events that it
/// is given.
pub struct Probe<T: Machine>(pub(crate) DebugOnly<Group<T>>);

impl<T: Machine + 'static> Probe<T> {
    /// Lets the workbench edit the watched NPC's data, and find NPCs by their parameters.
    #[must_use]
    pub fn with_data(self) -> Self
    where
        T: Serialize + DeserializeOwned,
    {
        if let Some(group) = self.0.get() {
            group.session().codec = Some(Codec::new());
        }
        self
    }

    /// Lets the workbench send events to the watched NPC.
    #[must_use]
    pub fn with_events(self) -> Self
    where
        T::Event: DeserializeOwned,
    {
        if let Some(group) = self.0.get() {
            group.session().read_event = Some(read_event);
        }
        self
    }

    /// Tells the workbench which tuning the crowd was spawned with. It then shows those numbers instead of
    /// the declared ones.
    #[must_use]
    pub fn with_tuning(self, tuning: &Tuning<T>) -> Self {
        if let Some(group) = self.0.get() {
            group.session().tuning = tuning.clone();
        }
        self
    }
}

/// For an engine that keeps its machines in something other than a `Crowd`.
#[doc(hidden)]
impl<T: Machine + 'static> Probe<T> {
    #[inline]
    pub fn __pick(&self, id: u64) {
        if let Some(group) = self.0.get() {
            group.hub.watch(Some((group.number, id)));
        }
    }

    /// Says that the machines are about to be stepped from `began` to `now`.
    #[inline]
    pub fn __advance(&self, began: Duration, now: Duration) {
        if let Some(group) = self.0.get() {
            group.advance(began, now);
        }
    }

    /// Whether the turns of `id` must go through [`__tap`](Self::__tap).
    #[inline(always)]
    pub fn __follows(&self, id: u64) -> bool {
        match self.0.get() {
            Some(group) => group.follows(id),
            None => false,
        }
    }

    #[inline]
    pub fn __tap<'a, H: Host<T::Event>>(&'a self, id: u64, host: &'a mut H) -> Option<Tap<'a, T, H>> {
        self.0.get().map(|group| Tap::new(group, id, host))
    }

    /// Does all that needs no context.
    #[inline]
    pub fn __serve(&self, members: &mut impl Members<T>) {
        if let Some(group) = self.0.get() {
            group.serve(members);
        }
    }

    /// The NPC that is to be given each [`__next_event`](Self::__next_event), and then a [`__look`](Self::__look).
    #[inline]
    pub fn __visited(&self) -> Option<u64> {
        self.0.get()?.visited()
    }

    #[inline]
    pub fn __next_event(&self) -> Option<T::Event> {
        self.0.get()?.session().watch.as_mut()?.events.pop_front()
    }

    /// `machine` has its timers up to date.
    #[inline]
    pub fn __look<C: ?Sized>(&self, machine: &mut T, context: &mut C)
    where
        T: Step<C>,
    {
        if let Some(group) = self.0.get() {
            group.look(machine, context);
        }
    }
}

impl<T: Machine> Default for Probe<T> {
    fn default() -> Self {
        Self(DebugOnly::default())
    }
}

impl<T: Machine> Clone for Probe<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Machine> fmt::Debug for Probe<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Probe").field(&self.0.get().map(|group| &group.name)).finish()
    }
}
