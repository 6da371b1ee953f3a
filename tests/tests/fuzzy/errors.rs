//! What the caller is told.

use walkon::fuzzy::{FuzzyError, FuzzyErrorKind};

walkon::fuzzy! {
    rules Aim {
        let reach: f64 = 20.0;
        let most: f64 = 1.0;
        let start: f64 = 0.0;
        input wind { calm: falling(0, 5) }
        input enemy { near: falling(0, 10), far: rising(10, self.reach) }
        output care in 0..=self.most { high: rising(self.start, 9) }
        if enemy is far then high;
    }
}

fn care(aim: Aim, wind: f32, enemy: f32) -> Result<f64, FuzzyError> {
    aim.infer(AimInputs { wind, enemy })?.care.centroid()
}

fn message(aim: Aim) -> String {
    care(aim, 0.0, 15.0).unwrap_err().to_string()
}

#[test]
fn a_nan_input_is_named_even_if_no_rule_reads_it() {
    let error = care(Aim::default(), f32::NAN, 15.0).unwrap_err();
    assert_eq!(
        (error.kind(), error.rules(), error.variable(), error.set()),
        (FuzzyErrorKind::NanInput, "Aim", "wind", None)
    );
    assert_eq!(
        care(Aim::default(), 0.0, f32::NAN).unwrap_err().to_string(),
        "in `Aim`, the input `enemy` is NaN"
    );
}

#[test]
fn when_no_rule_fires_the_degrees_are_zero_and_there_is_no_centroid() {
    let verdict = |enemy| Aim::default().infer(AimInputs { wind: 0, enemy }).unwrap();
    assert_eq!(
        [10, 15].map(|enemy| (verdict(enemy).fired(), verdict(enemy).care.high)),
        [(false, 0.0), (true, 0.5)]
    );
    let error = verdict(10).care.centroid().unwrap_err();
    assert_eq!(error.kind(), FuzzyErrorKind::NoRuleFired);
    assert_eq!(error.to_string(), "in `Aim`, no rule fired for `care`");
}

#[test]
fn faulty_boundaries_are_named_and_shown() {
    let error = care(Aim { reach: 5.0, ..Aim::default() }, 0.0, 0.0).unwrap_err();
    assert_eq!(
        (error.kind(), error.variable(), error.set()),
        (FuzzyErrorKind::BadBoundaries, "enemy", Some("far"))
    );
    let faulty = [
        Aim { reach: 5.0, ..Aim::default() },
        Aim { reach: f64::NAN, ..Aim::default() },
        Aim { start: f64::NEG_INFINITY, ..Aim::default() },
        Aim { most: -1.0, ..Aim::default() },
        Aim { most: f64::NAN, ..Aim::default() },
        Aim { start: 2.0, ..Aim::default() },
    ];
    assert_eq!(
        faulty.map(message),
        [
            "in `Aim`, the set `far` of `enemy` has the boundaries [10.0, 5.0], which must be in rising order",
            "in `Aim`, the set `far` of `enemy` has the boundaries [10.0, NaN], which must be numbers within ±1e100",
            "in `Aim`, the set `high` of `care` has the boundaries [-inf, 9.0], which must be numbers within ±1e100",
            "in `Aim`, the range of `care` has the boundaries [0.0, -1.0], which must be in rising order",
            "in `Aim`, the range of `care` has the boundaries [0.0, NaN], which must be numbers within ±1e100",
            "in `Aim`, the sets that fired for `care` lie outside its range, 0.0..=1.0",
        ]
    );
}
