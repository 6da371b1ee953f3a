//! The tipping problem, against scikit-fuzzy 0.5.

use walkon::prelude::*;

fuzzy! {
    rules Tipping {
        input quality { poor: triangle(0, 0, 5), average: triangle(0, 5, 10), good: triangle(5, 10, 10) }
        input service { poor: triangle(0, 0, 5), average: triangle(0, 5, 10), good: triangle(5, 10, 10) }
        output tip in 0..=25 {
            low: triangle(0, 0, 13),
            medium: triangle(0, 13, 25),
            high: triangle(13, 25, 25),
        }
        if quality is poor or service is poor then low;
        if service is average then medium;
        if service is good or quality is good then high;
    }
}

fn tip(quality: f64, service: f64) -> f64 {
    Tipping::default().infer(TippingInputs { quality, service }).unwrap().tip.centroid().unwrap()
}

#[test]
fn tips_agree_to_six_decimals() {
    let meals = [(6.5, 9.8), (2.0, 3.0), (9.0, 1.0), (0.0, 0.0), (5.0, 5.0), (10.0, 10.0)];
    let tips = meals.map(|(quality, service)| format!("{:.6}", tip(quality, service)));
    assert_eq!(tips, ["19.857759", "10.844925", "12.368000", "4.333333", "12.666667", "21.000000"]);
}

/// Replays depend on the last bit, so the order of the arithmetic must not change.
#[test]
fn the_bits_are_pinned() {
    let tips = (0..101 * 101).map(|meal| tip(f64::from(meal / 101) / 10.0, f64::from(meal % 101) / 10.0));
    let mix = |hash: u64, tip: f64| (hash.rotate_left(7) ^ tip.to_bits()).wrapping_mul(0x100_0000_01b3);
    assert_eq!(tips.fold(0, mix), 16_655_006_682_055_067_688);
}
