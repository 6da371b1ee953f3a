//! The status of a member, whose own timers lag while it sleeps.

use core::time::Duration;

use super::{Crowd, Key};
use crate::Step;
use crate::status::Status;

impl<T> Crowd<T> {
    /// [`Step::status`] of the member that `key` names, with its times up to date. A sleeper sleeps on.
    #[must_use]
    pub fn status<C: ?Sized>(&self, key: Key, context: &C) -> Option<Status>
    where
        T: Step<C>,
    {
        Some(self.get(key)?.__status_after(context, Duration::from_nanos(self.lag_at(key.index()).get())))
    }
}
