//! Loading a chart whose save lacks one of its parameters.
//!
//! A component is read before its NPC knows what a spawn would give it, and cannot exist without its
//! parameters. So it borrows them from a *stand-in*, until the NPC completes it like any other.

use serde::de::Error;

use crate::draw::source::Seeded;
use crate::{Npc, SpawnError};

/// Makes a stand-in component of type `T`. `None` if the component is not being read as part of an NPC.
pub type StandIn<'a, T> = Option<&'a dyn Fn() -> Option<T>>;

/// The component that `draw` gives for the first of a few NPCs that can be drawn.
pub fn stand_in<N: Npc, T>(draw: impl Fn(Seeded, N::Variant) -> Result<T, SpawnError>) -> Option<T> {
    const TRIES: u64 = 16;
    (0..TRIES)
        .find_map(|index| N::VARIANTS.iter().find_map(|&variant| draw(Seeded::new(0, index), variant).ok()))
}

/// The error for a parameter that nothing can give.
pub fn lacks_parameter<E: Error>(chart: &str, name: &str, is_saved: bool) -> E {
    let advice = match is_saved {
        true => "if it was renamed, add `#[was(..)]`, and if it is new, declare it with `let`",
        false => "it has `#[serde(skip)]`, so its type needs a `Default`",
    };
    E::custom(format_args!("the save does not fit `{chart}`: it lacks the parameter `{name}`; {advice}"))
}
