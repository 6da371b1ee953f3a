//! The values that seeds give are promised for ever. If one of these fails, the code is wrong.

use core::time::Duration;

use walkon::prelude::*;

use crate::probe::{Log, Probe, Word};

variants! {
    #[derive(Debug)]
    npc Pinned {
        context Log;
        events Word;
        params {
            single: f32 in 60.0..=90.0;
            double: f64 in -1.0..1.0;
            small: usize in 0..=9;
            large: i64 in i64::MIN..0;
            huge: u128 in 0..=u128::MAX;
            wait: Duration in 1s..=1h;
            bell: f64 in 20.0..=60.0 ~ normal(40.0, 8.0);
            tail: f64 in 5.0..=9.0 ~ normal(0, 1);
            remote: f64 in 50.0..=60.0 ~ normal(0, 1);
            peak: Duration in 1s..=3s ~ triangular(1.5s);
            gold: u32 in 1..=1_000_000 ~ log_uniform;
            scale: f64 in 0.001..=1.0 ~ log_uniform;
            lucky: bool = chance(0.3);
            pick: char = one_of { 5 => 'a', 3 => 'b', 2 => 'c' };
            redrawn: u8 in 0..100;
        }
        require redrawn >= 70;
        components { probe: Probe; }
        #[weight(3)] variant Common {}
        variant Rare {}
    }
}

/// Debug formatting of a float is exact: no other float is written the same.
fn describe(npc: &Pinned) -> String {
    format!("{:?} {:?} {}", npc.variant(), npc.params(), npc.probe().seed)
}

#[test]
fn one_npc_is_pinned_value_by_value() {
    let expected = "Rare PinnedParams { single: 66.280685, double: -0.9120656895987087, small: 3, \
        large: -8446089395893076207, huge: 29780602229371505508763313032673238748, \
        wait: 674.019191014s, bell: 38.797478587681496, tail: 5.042335155917821, \
        remote: 50.01294904049611, peak: 1.517505153s, gold: 118145, \
        scale: 0.0025511679059626053, lucky: true, pick: 'a', redrawn: 80 } 1510756363485727397";
    assert_eq!(describe(&Pinned::spawn(2026, 4711).unwrap()), expected);
}

#[test]
fn many_npcs_are_pinned_by_a_checksum() {
    let npcs = [0, 1, u64::MAX].into_iter().flat_map(|seed| Pinned::population(seed).take(5000));
    let bytes = npcs.flat_map(|npc| describe(&npc.unwrap()).into_bytes());
    let fnv = bytes
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    assert_eq!(fnv, 12_059_878_861_733_014_364);
}
