//! What a villager's components tell each other.

/// Everything that a villager hears or says to itself. Positions are metres along the road.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// From the world: the wolf howled at this position.
    Howl(f32),
    /// From the eyes or ears: the wolf is at this position.
    Wolf(f32),
    /// From the stomach, again and again until it is fed.
    Hungry,
    /// From the routine: a meal is over.
    Ate,
    /// From the nerve: run home.
    Flee,
    /// From the nerve: face the wolf at this position.
    Confront(f32),
    /// From the nerve: the fright is over.
    AllClear,
    /// To the legs: walk to this position.
    WalkTo(f32),
    /// To the legs: run to this position.
    RunTo(f32),
    /// From the legs: the journey is over.
    Arrived,
}
