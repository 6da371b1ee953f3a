//! Charts that pick their state from a noisy input.

use core::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::fuzzy::{Band, Latch};
use walkon::prelude::*;

fuzzy! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub rules Morale {
        #[serde(default)]
        let caution: f32 = 100.0;
        input enemy { near: falling(0, self.caution) }
        output action in 0..=100 { retreat: falling(0, 40), attack: rising(60, 100) }
        if enemy is near then retreat;
        if enemy is not near then attack;
    }
}

impl Morale {
    fn fear(&self, enemy: f32) -> f64 {
        self.infer(MoraleInputs { enemy }).unwrap().action.retreat
    }
}

statechart! {
    chart ByThresholds {
        context enemy: f32;
        let morale: Morale;
        let margin: f64;
        state Hold { when self.morale.fear(*enemy) > 0.5 + self.margin => Flee; }
        state Flee { when self.morale.fear(*enemy) < 0.5 - self.margin => Hold; }
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart ByLatch {
        context enemy: f32;
        let morale: Morale;
        let afraid: Latch;
        during { self.afraid.update(self.morale.fear(*enemy), 0.4, 0.6); }
        state Calm { when self.afraid.is_on() => Scared; }
        state Scared { when !self.afraid.is_on() => Calm; }
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart ByBand {
        context enemy: f32;
        let morale: Morale;
        let margin: f64 = 8.0;
        let mood: Band;
        during {
            let action = self
                .morale
                .infer(MoraleInputs { enemy: *enemy })
                .and_then(|verdict| verdict.action.centroid());
            if let Ok(action) = action {
                self.mood.update(action, [50, 75], self.margin);
            }
        }
        state Deciding {
            when self.mood.is(0) => Retreat;
            when self.mood.is(1) => Watch;
            when self.mood.is(2) => Attack;
            state Unsure {}
            state Retreat {}
            state Watch {}
            state Attack {}
        }
    }
}

/// An enemy who lingers about 50 away, closes in, lingers again, and leaves.
pub const NOISY: [f32; 16] = [99., 53., 47., 54., 46., 20., 20., 47., 53., 46., 54., 65., 65., 99., 99., 99.];
pub const FRAME: Duration = Duration::from_millis(16);

/// The initial of the innermost state after each tick.
macro_rules! trace {
    ($chart:expr) => {{
        let mut chart = $chart;
        let mut step = |mut enemy: f32| {
            chart.tick(&mut enemy, FRAME).unwrap();
            &chart.active().last().unwrap().name()[..1]
        };
        NOISY.map(&mut step).concat()
    }};
}

#[test]
fn a_pair_of_thresholds_on_a_degree_stops_the_flicker() {
    let with = |margin| ByThresholds::with(ByThresholdsData { margin, ..Default::default() });
    assert_eq!(trace!(with(0.0)), "HHFHFFFFHFHHHHHH");
    assert_eq!(trace!(with(0.1)), "HHHHHFFFFFFHHHHH");
}

#[test]
fn a_latch_does_the_same_a_tick_later() {
    assert_eq!(trace!(ByLatch::new()), "CCCCCCSSSSSSCCCC");
}

#[test]
fn a_margin_on_the_centroid_stops_the_flicker() {
    let with = |margin| ByBand::with(ByBandData { margin, ..Default::default() });
    assert_eq!(trace!(with(0.0)), "UAWRWRRRRWRWWWAA");
    assert_eq!(trace!(with(8.0)), "UAWWWWRRRRRRWWAA");
}

#[test]
fn a_latch_takes_its_thresholds_in_any_order_and_ignores_nan() {
    let mut latch = Latch::new();
    let nan = f64::NAN;
    let steps = [
        (0.5, 0.6, 0.4),
        (0.6, 0.6, 0.4),
        (nan, 0.4, 0.6),
        (0.0, nan, 0.6),
        (0.4, 0.4, 0.6),
        (1.0, 0.4, nan),
        (0.5, 0.5, 0.5),
    ];
    let answers = steps.map(|(value, low, high)| latch.update(value, low, high));
    assert_eq!(answers, [false, true, true, true, false, false, true]);
}

#[test]
fn a_band_jumps_stops_short_and_ignores_nan() {
    let mut band = Band::new();
    let bands = [f32::NAN, 29.0, 34.9, 72.0, 75.0, 65.1, f32::NAN, 25.0, f32::INFINITY];
    let bands = bands.map(|value| band.update(value, [70, 30], -5));
    assert_eq!(bands, [None, Some(0), Some(0), Some(1), Some(2), Some(2), Some(2), Some(0), Some(2)]);
    assert_eq!([band.update(0, [f64::NAN], 1), band.update(0, [9], f64::NAN)], [Some(2); 2]);
    assert_eq!(band.update(31, [30], 5), Some(1), "a patch took an edge away");
}
