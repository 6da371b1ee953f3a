//! The work that loading a save leaves for a machine's next step, because a load runs no action and has no context.

/// The most urgent kind of work that is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gaps {
    /// Nothing is left.
    None,
    /// There are timers to start, and nothing else.
    Timers,
    /// There are states to enter, data to make or events to handle.
    Urgent,
}

impl Gaps {
    /// The gaps of a machine that has just been loaded.
    #[must_use]
    pub fn new(needs_step: bool, has_unstarted_timers: bool) -> Self {
        match (needs_step, has_unstarted_timers) {
            (true, _) => Self::Urgent,
            (false, true) => Self::Timers,
            (false, false) => Self::None,
        }
    }

    /// Whether anything is left.
    #[inline]
    #[must_use]
    pub fn any(self) -> bool {
        self != Self::None
    }
}
