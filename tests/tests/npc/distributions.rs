//! Values against independent references, and populations against their distributions.

use core::time::Duration;

use approx::assert_abs_diff_eq;
use walkon::{Distribution, Gene, Npc, variants};

use crate::support::{assert_shares, assert_uniform, at_quantile, many};

struct Squared;

impl Distribution for Squared {
    fn quantile(&self, gene: f64, low: f64, high: f64) -> f64 {
        low + (high - low) * gene * gene
    }
}

variants! {
    #[derive(Clone, Debug, PartialEq)]
    npc Shapes {
        params {
            flat: f64 in -2.0..6.0;
            centred: f64 in 60.0..=90.0 ~ normal(75.0, 5.0);
            lopsided: f64 in 0.0..=1.25 ~ normal(1, 0.5);
            tail: f64 in 8.0..=10.0 ~ normal(0.0, 1.0);
            low_tail: f64 in -10.0..=-8.0 ~ normal(0.0, 1.0);
            remote: f64 in 100.0..=200.0 ~ normal(0.0, 1.0);
            broad: f64 in 0.0..=1.0 ~ normal(0.0, 1e30);
            certain: f64 in 0.0..=1.0 ~ normal(3.0, 0.0);
            peaked: f64 in 0.0..=4.0 ~ triangular(1.0);
            edge: f32 in 0.1..=0.7 ~ triangular(0.1);
            scale: f64 in 1.0..=1000.0 ~ log_uniform;
            custom: f64 in 10.0..=20.0 ~ Squared;
            die: i8 in -2..=3 ~ uniform;
            rounded: u8 in 0..=4 ~ normal(2, 1);
            pause: Duration in 1s..=3s ~ normal(2s, 500ms);
            lucky: bool = chance(0.1);
            pick: u8 = one_of { 50 => 0, 30 => 1, 19.9 => 2, 0.1 => 3, 0 => 4 };
        }
    }
}

fn shapes(quantile: f64) -> ShapesParams {
    at_quantile::<Shapes>(quantile).params().clone()
}

#[test]
fn truncated_normals_agree_with_scipy() {
    let table = [
        (0.01, 63.603_210_614, 0.055_435_370, 8.001_237_425),
        (0.25, 71.638_163_525, 0.560_919_569, 8.035_347_035),
        (0.5, 75.0, 0.816_897_823, 8.084_911_006),
        (0.75, 78.361_836_475, 1.030_454_776, 8.168_964_354),
        (0.99, 86.396_789_386, 1.240_547_259, 8.548_758_666),
    ];
    for (quantile, centred, lopsided, tail) in table {
        let drawn = shapes(quantile);
        assert_abs_diff_eq!(drawn.centred, centred, epsilon = 1e-9);
        assert_abs_diff_eq!(drawn.lopsided, lopsided, epsilon = 1e-9);
        assert_abs_diff_eq!(drawn.tail, tail, epsilon = 1e-9);
        assert_abs_diff_eq!(shapes(1.0 - quantile).low_tail, -tail, epsilon = 1e-9);
    }
}

#[test]
fn extreme_normals_reach_their_limiting_shapes() {
    let median = shapes(0.5);
    assert_abs_diff_eq!(median.remote, 100.0 + 2_f64.ln() / 100.0, epsilon = 1e-5);
    assert_abs_diff_eq!(median.broad, 0.5);
    assert_abs_diff_eq!(median.certain, 1.0);
    assert_eq!(median.pause, Duration::from_secs(2));
}

#[test]
fn a_higher_gene_never_gives_a_lower_value() {
    let values = |p: ShapesParams| {
        let (edge, die, rounded) = (p.edge.into(), p.die.into(), p.rounded.into());
        [p.flat, p.centred, p.lopsided, p.tail, p.low_tail, p.remote, p.peaked, edge, p.scale, die, rounded]
    };
    let rows: Vec<_> = (0..=2000).map(|step| values(shapes(f64::from(step) / 2000.0))).collect();
    for column in 0..rows[0].len() {
        assert!(rows.iter().map(|row| row[column]).is_sorted(), "column {column}");
    }
}

#[test]
fn populations_fit_their_continuous_distributions() {
    let all = many::<Shapes>(1, 20_000);
    let fits =
        |area_below: fn(&ShapesParams) -> f64| assert_uniform(all.iter().map(|npc| area_below(npc.params())));
    fits(|p| (p.flat + 2.0) / 8.0);
    fits(|p| if p.peaked < 1.0 { p.peaked.powi(2) / 4.0 } else { 1.0 - (4.0 - p.peaked).powi(2) / 12.0 });
    fits(|p| p.scale.log10() / 3.0);
    fits(|p| ((p.custom - 10.0) / 10.0).sqrt());

    let cuts = [63.603_210_614, 71.638_163_525, 75.0, 78.361_836_475, 86.396_789_386];
    let bands = all.iter().map(|npc| cuts.partition_point(|&cut| cut < npc.params().centred));
    assert_shares(bands, &[1.0, 24.0, 25.0, 25.0, 24.0, 1.0]);
}

#[test]
fn populations_fit_their_discrete_distributions() {
    let all = many::<Shapes>(2, 50_000);
    let params = || all.iter().map(Shapes::params);
    assert_shares(params().map(|p| usize::from(p.die.abs_diff(-2))), &[1.0; 6]);
    assert_shares(params().map(|p| p.rounded.into()), &[0.0606, 0.2417, 0.3829, 0.2417, 0.0606]);
    assert_shares(params().map(|p| p.lucky.into()), &[9.0, 1.0]);
    assert_shares(params().map(|p| p.pick.into()), &[50.0, 30.0, 19.9, 0.1]);
}

variants! {
    #[derive(Clone, Debug, PartialEq)]
    npc Twins {
        params {
            x1: usize in 0..8;
            x2: usize in 0..8;
            side: usize = one_of { 1 => 0, 1 => 1 };
        }
    }
}

#[test]
fn draws_are_independent_across_names_indices_and_seeds() {
    let of = |seed, index| Twins::spawn(seed, index).unwrap().params().clone();
    let independent = |pair: &dyn Fn(u64) -> (usize, usize)| {
        assert_shares((0..20_000).map(pair).map(|(a, b)| a * 8 + b), &[1.0; 64]);
    };
    independent(&|n| (of(3, n).x1, of(3, n).x2));
    independent(&|n| (of(3, n).x1, of(3, n).x2 / 2 * 2 + of(3, n).side));
    independent(&|n| (of(3, 2 * n).x1, of(3, 2 * n + 1).x1));
    independent(&|n| (of(2 * n, 0).x1, of(2 * n + 1, 0).x1));
    independent(&|n| (of(n, n + 1).x1, of(n + 1, n).x1));
}

variants! {
    #[derive(Clone, Debug, PartialEq)]
    npc Widest {
        params {
            byte: u8 in 0..=255;
            short: i16 in i16::MIN..i16::MAX;
            long: i64 in i64::MIN..=i64::MAX;
            huge: u128 in 0..=u128::MAX;
            thirds: u128 in 0..3 << 126;
            signed: i128 in i128::MIN..=i128::MAX;
            single: f32 in 1.0..2.0;
            double: f64 in f64::MIN..=f64::MAX;
            ages: Duration in Duration::ZERO..=Duration::MAX;
            point: i32 in 7..=7;
        }
    }
}

#[test]
fn the_extreme_genes_reach_the_ends_of_a_range_and_no_further() {
    let low = at_quantile::<Widest>(0.0).params().clone();
    assert_eq!((low.byte, low.short, low.single, low.double, low.point), (0, i16::MIN, 1.0, f64::MIN, 7));
    let high = at_quantile::<Widest>(1.0).params().clone();
    assert_eq!((high.byte, high.short, high.single, high.point), (255, i16::MAX - 1, 2_f32.next_down(), 7));
    assert!(high.double.is_finite() && high.double > f64::MAX * 0.999);
    assert!(low.long < i64::MIN + 2048 && high.long > i64::MAX - 2048);
    assert!(low.signed < i128::MIN + (1 << 75) && high.signed > i128::MAX - (1 << 75));
    assert!(high.ages > Duration::MAX - Duration::from_secs(2049));
}

#[test]
fn wide_ranges_are_even_in_their_high_and_low_bits() {
    let all = many::<Widest>(4, 10_000);
    let params = || all.iter().map(Widest::params);
    assert_shares(params().map(|p| (p.huge >> 124) as usize), &[1.0; 16]);
    assert_shares(params().map(|p| (p.huge % 16) as usize), &[1.0; 16]);
    assert_shares(params().map(|p| (p.long & 15) as usize), &[1.0; 16]);
    assert_shares(params().map(|p| (p.thirds >> 126) as usize), &[1.0; 3]);
}

variants! {
    npc Narrow { params { count: u8 in 3..=9; offset: i8 in -4..4; } }
    npc Wide { params { count: u128 in 3..=9; offset: i64 in -4..4; } }
    npc Native { params { count: usize in 3..=9; offset: isize in -4..4; } }
}

#[test]
fn an_integer_does_not_depend_on_the_width_of_its_type() {
    for index in 0..200 {
        let NarrowParams { count, offset } = *Narrow::spawn(5, index).unwrap().params();
        let (wide, native) = (Wide::spawn(5, index).unwrap(), Native::spawn(5, index).unwrap());
        assert_eq!((wide.params().count, wide.params().offset), (count.into(), offset.into()));
        assert_eq!((native.params().count, native.params().offset), (count.into(), offset.into()));
    }
}

#[test]
fn any_number_makes_a_valid_gene() {
    assert_eq!(
        [-1.0, f64::NAN, 1.0, f64::INFINITY].map(Gene::new),
        [Gene::MIN, Gene::MIN, Gene::MAX, Gene::MAX]
    );
    for &gene in <Shapes as Npc>::genes(6, 0).unwrap().as_slice() {
        assert_eq!(Gene::new(gene.quantile()), gene);
    }
}

#[test]
fn a_range_far_from_the_mean_is_drawn_at_its_near_end() {
    variants! {
        npc Far {
            params {
                above: f64 in 0.0..=1.0 ~ normal(1e30, 1.0);
                below: f32 in 0.0..=1.0 ~ normal(-1e30, 1.0);
                coarse: u8 in 0..=100 ~ normal(1e17, 1.0);
                sloped: f64 in 0.0..=1.0 ~ normal(-1e15, 1e7);
                level: f64 in 0.0..=1.0 ~ normal(1e30, 1e20);
            }
        }
    }
    for quantile in [0.0, 0.1, 0.5, 0.9] {
        let far = at_quantile::<Far>(quantile);
        let FarParams { above, below, coarse, sloped, level } = *far.params();
        assert_eq!((above, coarse), (1.0, 100));
        assert!(below < 1e-29, "{below}");
        // The density falls as e^(-10 x).
        assert_abs_diff_eq!(
            (1.0 - (-10.0 * sloped).exp()) / (1.0 - (-10.0_f64).exp()),
            quantile,
            epsilon = 1e-9
        );
        assert_abs_diff_eq!(level, quantile, epsilon = 1e-9);
    }
}
