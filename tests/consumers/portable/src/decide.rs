use walkon::neural::Network;

use crate::digest::Digest;

walkon::fuzzy! {
    rules Morale {
        input enemy { near: falling(10, 30), middling: triangle(5, 20, 35), far: rising(10, 30) }
        input ammo { low: falling(0, 8), full: rising(4, 12) }
        output action in 0..=100 {
            retreat: falling(20, 60),
            hold: triangle(30, 50, 70),
            attack: rising(40, 80),
        }

        if enemy is far and ammo is full then attack;
        if enemy is somewhat middling then hold;
        if enemy is very near or ammo is low then retreat;
    }
}

/// Hashes what fuzzy rules and 100 random networks make of a grid of inputs.
pub fn decide_hash(seed: u64) -> u64 {
    let mut digest = Digest::new();
    for row in 0..100_u8 {
        let network = Network::<2, 6, 2, 1>::default().nudged(seed ^ u64::from(row), 3.0);
        for column in 0..100_u8 {
            let (enemy, ammo) = (f32::from(row) * 0.41, f32::from(column) * 0.13);
            let verdict = Morale::default().infer(MoraleInputs { enemy, ammo }).expect("no input is NaN");
            digest.add(verdict.action.centroid().expect("some rule always fires").to_bits());
            let outputs = network.evaluate([enemy / 10.0 - 2.0, ammo - 6.0]).expect("no input is NaN");
            digest.add(outputs.map(f32::to_bits));
        }
    }
    digest.0
}
