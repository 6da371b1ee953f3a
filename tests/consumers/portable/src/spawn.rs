use core::time::Duration;

use walkon::prelude::*;

use crate::digest::Digest;

variants! {
    #[derive(Debug)]
    npc Sample {
        params {
            single: f32 in 60.0..=90.0;
            double: f64 in -1.0..1.0;
            index: usize in 0..=4_000_000_000;
            offset: isize in -1000..1000 ~ normal(0, 300);
            large: i64 in i64::MIN..0;
            huge: u128 in 0..=u128::MAX;
            bell: f64 in 20.0..=60.0 ~ normal(40.0, 8.0);
            tail: f64 in 5.0..=9.0 ~ normal(0, 1);
            remote: f64 in 50.0..=60.0 ~ normal(0, 1);
            dependent: f32 in 0.0..=single ~ triangular(single / 3.0);
            scale: f64 in 0.001..=1.0 ~ log_uniform;
            gold: u32 in 1..=1_000_000 ~ log_uniform;
            wait: Duration in 1s..=1h;
            peak: Duration in 1s..=3s ~ triangular(1.5s);
            reaction: Duration in 100ms..=1s ~ normal(300ms, 100ms);
            lucky: bool = chance(scale);
            pick: char = one_of { 5 => 'a', bell => 'b', gold => 'c' };
            redrawn: u8 in 0..100;
        }
        require redrawn >= 50;
        #[weight(3)] variant Common {}
        variant Rare { set single in 1.0..2.0 ~ log_uniform; }
    }
}

/// Hashes 100,000 NPCs that use every kind of draw.
pub fn spawn_hash(seed: u64) -> u64 {
    let mut digest = Digest::new();
    for sample in Sample::population(seed).take(100_000) {
        let sample = sample.expect("every range is valid");
        let p = sample.params();
        digest.add((sample.variant().name(), p.lucky, p.pick, p.redrawn));
        digest.add((p.index, p.offset, p.large, p.huge, p.gold));
        digest.add([p.single, p.dependent].map(f32::to_bits));
        digest.add([p.double, p.bell, p.tail, p.remote, p.scale].map(f64::to_bits));
        digest.add([p.wait, p.peak, p.reaction].map(|time| time.as_nanos()));
    }
    digest.0
}
