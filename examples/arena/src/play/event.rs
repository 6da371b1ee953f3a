/// A key, by what it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Drives forward.
    Forward,
    /// Reverses.
    Back,
    /// Turns the hull left.
    HullLeft,
    /// Turns the hull right.
    HullRight,
    /// Turns the turret left.
    TurretLeft,
    /// Turns the turret right.
    TurretRight,
    /// Fires.
    Fire,
    /// Pauses or resumes.
    Pause,
    /// Plays one tick of a paused match.
    OneTick,
    /// Slows the match down.
    Slower,
    /// Speeds the match up.
    Faster,
    /// Shows the next tank's states.
    Panels,
    /// Plays the same seed again.
    Replay,
    /// Plays the next seed.
    Next,
    /// Closes the window.
    Quit,
}

/// What the [`Player`](super::Player) and the [`Screen`](super::Screen) hear and emit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key went down.
    Pressed(Key),
    /// A key came up.
    Released(Key),
    /// The window no longer gets keys, so it will not hear the held ones come up.
    FocusLost,
    /// A tick of the match is to be played. The player hears it once that is done.
    Advance,
    /// The match has ended.
    MatchOver,
    /// A match is to begin, on the same seed or the next.
    NewMatch {
        /// Whether it is the next.
        next_seed: bool,
    },
}
