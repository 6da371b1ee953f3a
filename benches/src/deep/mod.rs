//! W2: a binary tree of states 2 to 31, in which the children of n are 2n and 2n + 1.

mod by_hand;
mod with_statig;
mod with_walkon;

use crate::dispatch::Dealer;
use crate::race::Workload;

#[derive(Clone, Copy)]
enum Event {
    E0,
    E1,
    E2,
    E3,
    E4,
    E5,
    E6,
    E7,
}

/// The workload with all its contestants.
pub fn workload() -> Workload {
    use Event::*;
    Dealer::new("W2 deep", &[E0, E1, E2, E3, E4, E5, E6, E7])
        .with::<with_walkon::Tree>("walkon")
        .with::<by_hand::Tree>("hand")
        .with::<with_statig::Machine>("statig")
        .workload
}
