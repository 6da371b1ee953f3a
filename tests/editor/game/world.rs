//! The game's own types.

pub struct Yard {
    pub darkness: f32,
    pub footsteps: u32,
}

pub struct Farm {
    pub badge: u32,
    pub daylight: f32,
    pub stools: walkon::Pool<u8>,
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
