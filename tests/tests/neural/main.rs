//! Networks in guards, files, saves and variants.

mod evaluate;
mod file;
mod npc;
mod save;

use walkon::neural::Network;

const WEIGHTS: [f32; 9] = [0.3, -0.7, 0.1, 0.9, 0.2, -0.4, 0.6, -0.5, 0.05];

/// What the `reference` fixtures hold.
fn reference() -> Network<2, 2, 1> {
    Network::from_weights(&WEIGHTS).unwrap().normalised([10.0, -1.0], [5.0, 4.0]).unwrap()
}
