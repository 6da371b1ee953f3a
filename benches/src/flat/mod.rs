//! W1: a CD player of five states.

mod by_hand;
mod with_smlang;
mod with_statig;
mod with_walkon;

use crate::dispatch::Dealer;
use crate::race::Workload;

#[derive(Clone, Copy)]
enum Event {
    OpenClose,
    CdDetected,
    Play,
    Stop,
    Pause,
    EndPause,
}

/// The workload with all its contestants.
pub fn workload() -> Workload {
    use Event::*;
    Dealer::new("W1 flat", &[OpenClose, CdDetected, Play, Stop, Pause, EndPause])
        .with::<with_walkon::Player>("walkon")
        .with::<by_hand::Player>("hand")
        .with::<with_statig::Machine>("statig")
        .with::<with_smlang::Machine>("smlang")
        .workload
}
