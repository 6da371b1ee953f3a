//! The game's own types.

pub struct Yard {
    pub darkness: f32,
    pub footsteps: u32,
}

#[derive(Clone)]
pub struct Intruder {
    pub distance: f32,
}

pub enum Howl {
    /// About Scent.
    Scent(f32),
    /// About Growl.
    Growl,
}
