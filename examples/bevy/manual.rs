//! Compiles the program in `docs/bevy.md` against the `bevy` crate.

#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
struct Manual;
