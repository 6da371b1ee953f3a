//! The searches' random streams, and normal noise.

use crate::random::Random;

/// What a stream is for. Each purpose has streams of its own, so a winner is confirmed on fresh seeds.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Breeding,
    Trials,
    Finals,
    Confirmation,
    Clustering,
}

/// The stream of one item of one step. Nothing random has to be saved, or shared between threads.
pub(super) fn stream(seed: u64, purpose: Purpose, step: usize, item: usize) -> Random {
    let of_purpose = Random::new(seed, u64::from_be_bytes(*b"search\0\0") + purpose as u64).bits();
    Random::new(Random::new(of_purpose, step as u64).bits(), item as u64)
}

/// The seeds that every candidate of one step meets.
pub(super) fn seeds(seed: u64, purpose: Purpose, step: usize, count: usize) -> Vec<u64> {
    let mut random = stream(seed, purpose, step, 0);
    (step..step + count).map(|turn| random.trial_seed(turn)).collect()
}

/// Two independent standard normal values, by Marsaglia's polar method.
pub(super) fn normals(random: &mut Random) -> [f64; 2] {
    loop {
        let (x, y) = (2.0 * random.unit() - 1.0, 2.0 * random.unit() - 1.0);
        let square = x * x + y * y;
        if square > 0.0 && square < 1.0 {
            let scale = libm::sqrt(-2.0 * libm::log(square) / square);
            return [x * scale, y * scale];
        }
    }
}
