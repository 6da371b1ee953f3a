//! Reports: their statistics, and their three forms.

mod diversity;
mod effects;
mod output;
mod results;

use walkon::__private::mix;

/// A bell-shaped number with a variance of 1, which depends on nothing but `key`.
fn noise(key: [u64; 3]) -> f64 {
    let bits =
        key.into_iter().fold(1, |bits: u64, part| mix(bits.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ part));
    let sum: f64 = (0..4).map(|quarter| f64::from((bits >> (16 * quarter)) as u16) / 65535.0).sum();
    (sum - 2.0) * 3_f64.sqrt()
}
