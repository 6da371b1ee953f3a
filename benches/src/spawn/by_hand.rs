//! By hand: the same draws, with names hashed at compile time and no checks.

use super::{Draws, normal};

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

const UNIFORMS: [u64; 9] = hashes(["u0", "u1", "u2", "u3", "u4", "u5", "u6", "u7", "u8"]);
const NORMALS: [u64; 3] = hashes(["n0", "n1", "n2"]);
const CHOICES: [[u64; 3]; 6] = [
    hashes(["c0.0", "c0.1", "c0.2"]),
    hashes(["c1.0", "c1.1", "c1.2"]),
    hashes(["c2.0", "c2.1", "c2.2"]),
    hashes(["c3.0", "c3.1", "c3.2"]),
    hashes(["c4.0", "c4.1", "c4.2"]),
    hashes(["c5.0", "c5.1", "c5.2"]),
];

const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

const fn hashes<const N: usize>(names: [&str; N]) -> [u64; N] {
    let (mut hashes, mut index) = ([0_u64; N], 0);
    while index < N {
        let mut rest = names[index].as_bytes();
        while let [byte, tail @ ..] = rest {
            (hashes[index], rest) = (mix(hashes[index].wrapping_add(GOLDEN) ^ *byte as u64), tail);
        }
        index += 1;
    }
    hashes
}

#[inline(always)]
fn gene(key: u64, name: u64) -> f64 {
    let bits = key.wrapping_add(name);
    let product = u128::from(bits) * u128::from(bits ^ 0xe703_7ed1_a0b4_28db);
    (((product >> 64) as u64 ^ product as u64) >> 11) as f64 / (1_u64 << 53) as f64
}

/// The lowest `-ln(1 - q) / w` is the highest `(1 - q)^(300 / w)`, which needs no logarithm.
#[inline(always)]
fn choose(key: u64, names: [u64; 3]) -> u8 {
    let [a, b, c] = names.map(|name| 1.0 - gene(key, name));
    let (a, b, c) = (a.powi(6), b.powi(10), c.powi(15));
    std::hint::select_unpredictable(c > a.max(b), 2, u8::from(b > a))
}

#[inline]
pub(super) fn spawn(seed: u64, index: u64) -> Draws {
    let key = mix(mix(seed.wrapping_add(GOLDEN)).wrapping_add(index.wrapping_mul(GOLDEN)));
    let (mut numbers, mut choices) = ([0.0; 12], [0; 6]);
    for (number, name) in numbers.iter_mut().zip(UNIFORMS) {
        *number = (1.0 + 2.0 * gene(key, name)) as f32;
    }
    for (number, name) in numbers[9..].iter_mut().zip(NORMALS) {
        *number = normal(gene(key, name));
    }
    for (choice, names) in choices.iter_mut().zip(CHOICES) {
        *choice = choose(key, names);
    }
    (numbers, choices)
}
