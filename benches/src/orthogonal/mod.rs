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

/// The workload with all its contestants.
pub fn workload() -> Workload {
    use Event::*;
    Dealer::new("W3 orthogonal", &[E0, E1, E2, E3, E0, E1, E2, E3, E0, E1, E4, E4, E5, E6, E6, E6])
        .with::<with_walkon::Rings>("walkon")
        .with::<by_hand::Rings>("hand")
        .with::<with_statig::Machine>("statig")
        .workload
}
