//! `Crowd::status`, which corrects for the lag of a sleeping member's timers.

use core::time::Duration;

use super::{Crowd, Key};
use crate::Step;
use crate::status::Status;

impl<T> Crowd<T> {
    /// [`Step::status`] of the member `key`, with its times up to date. This does not wake a sleeping member.
    #[must_use]
    pub fn status<C: ?Sized>(&self, key: Key, context: &C) -> Option<Status>
    where
        T: Step<C>,
    {
        Some(self.get(key)?.__status_after(context, Duration::from_nanos(self.lag_at(key.index()).get())))
    }
}
