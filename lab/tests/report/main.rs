//! Reports: their statistics, and their three forms.

mod diversity;
mod effects;
mod output;
mod results;

/// A bell-shaped number with a variance of 1, which depends on nothing but `key`.
fn noise(key: [u64; 3]) -> f64 {
    let mix = |bits: u64| {
        let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    };
    let bits =
        key.into_iter().fold(1, |bits: u64, part| mix(bits.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ part));
    let sum: f64 = (0..4).map(|quarter| f64::from((bits >> (16 * quarter)) as u16) / 65535.0).sum();
    (sum - 2.0) * 3_f64.sqrt()
}
