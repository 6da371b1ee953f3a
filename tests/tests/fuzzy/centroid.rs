//! The centroid of any sets at any degrees.

use approx::assert_abs_diff_eq;
use proptest::array::uniform4;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use walkon::fuzzy::{FuzzyError, FuzzyErrorKind};

walkon::fuzzy! {
    rules Shapes {
        let range: [f64; 2];
        let at: [[f64; 4]; 4];
        input a { on: rising(0, 1) }
        input b { on: rising(0, 1) }
        input c { on: rising(0, 1) }
        input d { on: rising(0, 1) }
        output y in self.range[0]..=self.range[1] {
            a: trapezoid(self.at[0][0], self.at[0][1], self.at[0][2], self.at[0][3]),
            b: triangle(self.at[1][0], self.at[1][1], self.at[1][2]),
            c: rising(self.at[2][0], self.at[2][1]),
            d: falling(self.at[3][0], self.at[3][1]),
        }
        if a is on then a;
        if b is on then b;
        if c is on then c;
        if d is on then d;
    }

    rules Gears {
        let top: f64 = 40.0;
        input x { low: falling(0, 4), high: rising(0, 4) }
        output speed in 0..=50 { walk: singleton(10), amble: singleton(10), run: singleton(self.top) }
        if x is low then walk;
        if x is very low then amble;
        if x is high then run;
    }
}

fn exact(range: [f64; 2], at: [[f64; 4]; 4], [a, b, c, d]: [f64; 4]) -> Result<f64, FuzzyError> {
    Shapes { range, at }.infer(ShapesInputs { a, b, c, d })?.y.centroid()
}

/// By the midpoint rule. Cells end at every whole number, where the vertical sides are.
fn on_a_grid(at: [[f64; 4]; 4], degrees: [f64; 4]) -> Option<f64> {
    let (mut area, mut moment) = (0.0, 0.0);
    for cell in 0..8000 {
        let x = (f64::from(cell) + 0.5) / 1000.0;
        let (up, down) = (|foot, top| (x - foot) / (top - foot), |top, foot| (foot - x) / (foot - top));
        let [a, b, c, d] = at;
        let sets: [f64; 4] = [
            f64::min(up(a[0], a[1]), down(a[2], a[3])),
            f64::min(up(b[0], b[1]), down(b[1], b[2])),
            up(c[0], c[1]),
            down(d[0], d[1]),
        ];
        let height = (0..4).map(|set| sets[set].min(degrees[set])).fold(0.0, f64::max);
        area += height;
        moment += height * x;
    }
    (area > 0.0).then(|| moment / area)
}

fn corners(corner: impl Strategy<Value = f64> + Clone) -> impl Strategy<Value = [[f64; 4]; 4]> {
    uniform4(uniform4(corner)).prop_map(|mut sets| {
        sets.iter_mut().for_each(|corners| corners.sort_by(f64::total_cmp));
        sets
    })
}

fn extreme() -> impl Strategy<Value = f64> + Clone {
    prop::sample::select(&[-1e100, -1.0, -5e-324, 0.0, 5e-324, 1e-300, 1e-17, 1.0, 1.0 + f64::EPSILON, 1e100])
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn it_agrees_with_a_fine_grid(
        at in corners((-2..=10).prop_map(f64::from)),
        degrees in uniform4(prop_oneof![Just(0.0), Just(0.5), Just(1.0), 0.05..1.0]),
    ) {
        if let Some(expected) = on_a_grid(at, degrees) {
            let found = exact([0.0, 8.0], at, degrees).unwrap();
            prop_assert!((found - expected).abs() < 2e-5, "{found} is not {expected}");
        }
    }

    #[test]
    fn extreme_numbers_give_a_value_in_range_or_an_error(
        at in corners(extreme()), ends in (extreme(), extreme()), degrees in uniform4(extreme()),
    ) {
        let (low, high) = (ends.0.min(ends.1), ends.0.max(ends.1));
        match exact([low, high], at, degrees) {
            Ok(value) => prop_assert!((low..=high).contains(&value)),
            Err(error) if degrees.iter().any(|degree| *degree > 0.0) => {
                prop_assert_eq!(error.kind(), FuzzyErrorKind::OutsideRange);
            }
            Err(error) => prop_assert_eq!(error.kind(), FuzzyErrorKind::NoRuleFired),
        }
    }
}

#[test]
fn a_rule_that_barely_fires_gives_the_middle_of_its_set() {
    for degree in [1e-12, 1e-300, 5e-324] {
        let value = exact([0.0, 8.0], [[1.0, 1.0, 2.0, 6.0]; 4], [degree, 0.0, 0.0, 0.0]).unwrap();
        assert_abs_diff_eq!(value, 3.5, epsilon = 1e-9);
    }
}

#[test]
fn a_set_that_touches_the_range_at_one_point_gives_that_point() {
    assert_eq!(exact([0.0, 8.0], [[8.0, 8.0, 9.0, 9.0]; 4], [0.5, 0.0, 0.0, 0.0]), Ok(8.0));
}

#[test]
fn singletons_give_their_weighted_mean_and_count_once_at_one_place() {
    let speed = |top, x| Gears { top }.infer(GearsInputs { x }).unwrap().speed.centroid();
    assert_eq!([0, 1, 2, 4].map(|x| speed(40.0, x)), [10.0, 17.5, 25.0, 40.0].map(Ok));
    assert_eq!(speed(60.0, 2), Ok(10.0));
    assert_eq!(speed(60.0, 4).map_err(|error| error.kind()), Err(FuzzyErrorKind::OutsideRange));
}
