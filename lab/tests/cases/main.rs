//! The case library.

mod queries;
mod storage;
mod structure;

use walkon::prelude::*;
use walkon::rules::Hesitate;
use walkon_lab::cases::{Case, Library, Query};

statechart! {
    /// Walks a [`Beat`].
    chart Sentry {
        events Event { Noise, Hit }
        let health: u8;
        state Calm {
            history Back;
            on Noise | Hit => Searching;
            state Patrolling { after 9s => Resting; }
            /// Leans on a wall.
            state Resting { after 2s => Patrolling; }
        }
        state Searching { when self.health < 3 => Fleeing; after 5s => Back; }
        final Fleeing {}
    }
    chart Jumpy from Sentry {
        maybe hides {
            add to Jumpy { state Hiding { state Crouching {} } }
            redirect Searching: after to Hiding;
        }
        maybe slow: apply Hesitate(From: Calm, delay: 100ms..700ms);
    }
    chart Lamp { state Off { after 1s => On; } state On { after 1s => Off; } }
}

variants! {
    npc Guard {
        events Event;
        params { health: u8 in 1..=9; }
        components {
            lamp: Lamp;
            brain: one_of {
                1 => Sentry { health },
                1 => Jumpy { health, hides: chance(0.5), slow: chance(0.5) },
            };
        }
    }
}

fn library(cases: impl IntoIterator<Item = Case>) -> Library {
    let mut library = Library::new();
    cases.into_iter().for_each(|case| library.add(case).unwrap());
    library
}

/// Names, and scores to nine places.
fn ranking<'a>(library: &'a Library, query: &Query) -> Vec<(&'a str, f64)> {
    library.find(query).unwrap().iter().map(|hit| (hit.case.name(), rounded(hit.score))).collect()
}

fn rounded(score: f64) -> f64 {
    (score * 1e9).round() / 1e9
}
