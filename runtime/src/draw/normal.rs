//! The standard normal distribution, truncated.
//!
//! Areas use only basic arithmetic and are always inlined, so for a constant range the compiler
//! works them out and a draw costs one [`inverse_area`].

use core::f64::consts::{LN_2, LOG2_E};

/// Beyond this many deviations, areas come too close to underflow.
const REMOTE: f64 = 35.0;

/// The quantile of the standard normal distribution limited to `from..=to`.
#[inline(always)]
pub(super) fn truncated_quantile(gene: f64, from: f64, to: f64) -> f64 {
    if from > REMOTE {
        remote_quantile(gene, from, to)
    } else if to < -REMOTE {
        -remote_quantile(1.0 - gene, -to, -from)
    } else {
        // Areas near 1 have lost their precision, so a range above the mean is mirrored below it.
        let side = if from > 0.0 { -1.0 } else { 1.0 };
        let (start, end) = (area_below(side * from), area_below(side * to));
        side * inverse_area(start * (1.0 - gene) + end * gene)
    }
}

/// Far out, the normal tail is Rayleigh's to within 0.1%, and that can be inverted without areas.
fn remote_quantile(gene: f64, from: f64, to: f64) -> f64 {
    let covered = -libm::expm1((from - to) * (from + to) / 2.0);
    libm::sqrt(from * from - 2.0 * libm::log1p(-gene * covered))
}

/// The quantile in a slice of a far tail, as a fraction of its width. There the curve is an exponential,
/// whose logarithm drops by `fall` across the slice.
pub(super) fn depth_in_tail(gene: f64, fall: f64) -> f64 {
    -libm::log1p(gene.min(1.0_f64.next_down()) * libm::expm1(-fall)) / fall
}

#[inline(always)]
fn area_below(z: f64) -> f64 {
    const SQRT_TAU: f64 = 2.506_628_274_631_000_7;

    let distance = z.abs();
    let tail = if distance > REMOTE + 2.0 {
        0.0
    } else if distance < 4.0 {
        exp(-distance * distance / 2.0) * MILLS.at(distance)
    } else {
        // Laplace's continued fraction keeps its relative precision where the ratio does not.
        let mut fraction = distance;
        let mut term = 20;
        while term > 0 {
            fraction = distance + f64::from(term) / fraction;
            term -= 1;
        }
        exp(-distance * distance / 2.0) / (fraction * SQRT_TAU)
    };
    if z < 0.0 { tail } else { 1.0 - tail }
}

/// Wichura's algorithm AS 241, good to about 1e-16.
#[inline]
fn inverse_area(area: f64) -> f64 {
    let offset = area - 0.5;
    if offset.abs() <= 0.425 {
        offset * CENTRE.at(0.180_625 - offset * offset)
    } else {
        inverse_tail_area(area)
    }
}

fn inverse_tail_area(area: f64) -> f64 {
    let tail = area.min(1.0 - area).max(f64::MIN_POSITIVE);
    let depth = libm::sqrt(-libm::log(tail));
    let distance = if depth <= 5.0 { NEAR_TAIL.at(depth - 1.6) } else { FAR_TAIL.at(depth - 5.0) };
    distance.copysign(area - 0.5)
}

/// `e^x` for `x` in `-700..=0`. The compiler cannot see through `libm::exp`.
#[inline(always)]
fn exp(x: f64) -> f64 {
    let halvings = (0.5 - x * LOG2_E) as u32;
    let rest = x + f64::from(halvings) * LN_2;
    let mut series = 1.0;
    let mut term = 12;
    while term > 0 {
        series = 1.0 + series * rest * (1.0 / f64::from(term));
        term -= 1;
    }
    series * f64::from_bits(u64::from(1023 - halvings) << 52)
}

/// One polynomial of degree seven over another, highest power first.
struct Ratio {
    numerator: [f64; 8],
    denominator: [f64; 8],
}

impl Ratio {
    #[inline(always)]
    fn at(&self, x: f64) -> f64 {
        polynomial(self.numerator, x) / polynomial(self.denominator, x)
    }
}

/// Estrin's scheme, whose chain of dependent operations is half as long as Horner's.
#[inline(always)]
fn polynomial([c7, c6, c5, c4, c3, c2, c1, c0]: [f64; 8], x: f64) -> f64 {
    let square = x * x;
    let upper = (c7 * x + c6) * square + (c5 * x + c4);
    let lower = (c3 * x + c2) * square + (c1 * x + c0);
    upper * (square * square) + lower
}

/// The area of the tail over `e^(-z²/2)`, by Hart's approximation 5666.
const MILLS: Ratio = Ratio {
    numerator: [
        0.0,
        0.035_262_496_599_891_1,
        0.700_383_064_443_688,
        6.373_962_203_531_65,
        33.912_866_078_383,
        112.079_291_497_871,
        221.213_596_169_931,
        220.206_867_912_376,
    ],
    denominator: [
        0.088_388_347_648_318_4,
        1.755_667_163_182_64,
        16.064_177_579_207,
        86.780_732_202_946_1,
        296.564_248_779_674,
        637.333_633_378_831,
        793.826_512_519_948,
        440.413_735_824_752,
    ],
};

// The three pieces of AS 241.
const CENTRE: Ratio = Ratio {
    numerator: [
        2_509.080_928_730_122_7,
        33_430.575_583_588_13,
        67_265.770_927_008_7,
        45_921.953_931_549_87,
        13_731.693_765_509_46,
        1_971.590_950_306_551_3,
        133.141_667_891_784_38,
        3.387_132_872_796_366_5,
    ],
    denominator: [
        5_226.495_278_852_854,
        28_729.085_735_721_943,
        39_307.895_800_092_71,
        21_213.794_301_586_597,
        5_394.196_021_424_751,
        687.187_007_492_057_9,
        42.313_330_701_600_91,
        1.0,
    ],
};
const NEAR_TAIL: Ratio = Ratio {
    numerator: [
        0.000_774_545_014_278_341_4,
        0.022_723_844_989_269_184,
        0.241_780_725_177_450_6,
        1.270_458_252_452_368_4,
        3.647_848_324_763_204_5,
        5.769_497_221_460_691,
        4.630_337_846_156_546,
        1.423_437_110_749_683_5,
    ],
    denominator: [
        1.050_750_071_644_416_9e-9,
        0.000_547_593_808_499_534_5,
        0.015_198_666_563_616_457,
        0.148_103_976_427_480_08,
        0.689_767_334_985_1,
        1.676_384_830_183_803_8,
        2.053_191_626_637_759,
        1.0,
    ],
};
const FAR_TAIL: Ratio = Ratio {
    numerator: [
        2.010_334_399_292_288_1e-7,
        2.711_555_568_743_487_6e-5,
        0.001_242_660_947_388_078_4,
        0.026_532_189_526_576_124,
        0.296_560_571_828_504_87,
        1.784_826_539_917_291_3,
        5.463_784_911_164_114,
        6.657_904_643_501_103,
    ],
    denominator: [
        2.044_263_103_389_939_7e-15,
        1.421_511_758_316_446e-7,
        1.846_318_317_510_054_8e-5,
        0.000_786_869_131_145_613_3,
        0.014_875_361_290_850_615,
        0.136_929_880_922_735_8,
        0.599_832_206_555_888,
        1.0,
    ],
};
