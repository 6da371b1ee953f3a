//! W3: four regions of four states, which pause together and resume through deep history.
//!
//! E0 to E3 move one region by 1, and E4 all of them by 2. When region 0 wraps on E0 it raises X,
//! which moves region 3 by 3.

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
    X,
}

const DECK: [Event; 16] = {
    use Event::*;
    [E0, E1, E2, E3, E0, E1, E2, E3, E0, E1, E4, E4, E5, E6, E6, E6]
};

/// The workload with all its contestants.
pub fn workload() -> Workload {
    Dealer::new("W3 orthogonal", &DECK)
        .with::<with_walkon::Rings>("walkon")
        .with::<by_hand::Rings>("hand")
        .with::<with_statig::Machine>("statig")
        .workload
}

/// The same chart under STATEMATE's semantics, which give it the same results.
pub fn statemate() -> Workload {
    Dealer::new("STATEMATE", &DECK)
        .with::<with_walkon::StatemateRings>("walkon")
        .with::<by_hand::Rings>("hand")
        .workload
}
