//! What each word of a rule means.

use walkon::prelude::*;

fuzzy! {
    rules Words {
        if x is high then plain, twice and strongest;
        conclusion plain, twice, strongest, both, either, negated, squared, rooted, not_very, very_not;
        conclusion unbracketed, bracketed, not_first, not_whole;
        input x { high: rising(0, 16) }
        input y { high: rising(0, 16) }
        input z { high: rising(0, 16) }
        if y is high then strongest;
        if x is high and y is high and z is high then both;
        if x is high or y is high then either;
        if x is not high then negated;
        if x is very high then squared;
        if x is somewhat high then rooted;
        if x is not very high then not_very;
        if x is very not high then very_not;
        if y is high or x is high and z is high then unbracketed;
        if (y is high or x is high) and z is high then bracketed;
        if not x is high and y is high then not_first;
        if not (x is high and y is high) then not_whole;
        #[cfg(not(test))]
        if y is high then plain;
    }

    rules Sets {
        input x {
            a: triangle(0, 2, 6),
            b: trapezoid(0, 0, 2, 4),
            c: rising(2, 2),
            d: falling(-2, 2),
            e: singleton(2),
        }
        input held in 0..=6 { top: triangle(0, 6, 6) }
        conclusion a, b, c, d, e, top;
        if x is a then a;
        if x is b then b;
        if x is c then c;
        if x is d then d;
        if x is e then e;
        if held is top then top;
    }

    rules Twins {
        input r#type { high: rising(0, 4) }
        output speed in 0..=1 { low: singleton(0), high: singleton(1) }
        output top_gear in 0..=1 { low: singleton(0), high: singleton(1) }
        if r#type is high then speed is high and top_gear is low;
    }
}

#[test]
fn operators_hedges_and_precedence() {
    let expected = WordsVerdict {
        plain: 0.25,
        twice: 0.25,
        strongest: 0.5,
        both: 0.125,
        either: 0.5,
        negated: 0.75,
        squared: 0.0625,
        rooted: 0.5,
        not_very: 0.9375,
        very_not: 0.5625,
        unbracketed: 0.5,
        bracketed: 0.125,
        not_first: 0.5,
        not_whole: 0.75,
    };
    assert_eq!(Words::default().infer(WordsInputs { x: 4.0_f32, y: 8_usize, z: &2_u8 }), Ok(expected));
}

#[test]
fn shapes_at_their_corners_and_at_infinity() {
    let degrees = [f32::NEG_INFINITY, 0.0, 1.0, 2.0, 3.0, 6.0, f32::INFINITY].map(|x| {
        let SetsVerdict { a, b, c, d, e, .. } = Sets::default().infer(SetsInputs { x, held: 0 }).unwrap();
        [a, b, c, d, e]
    });
    let expected = [
        [0.0, 0.0, 0.0, 1.0, 0.0],
        [0.0, 1.0, 0.0, 0.5, 0.0],
        [0.5, 1.0, 0.0, 0.25, 0.0],
        [1.0, 1.0, 1.0, 0.0, 1.0],
        [0.75, 0.5, 1.0, 0.0, 0.0],
        [0.0, 0.0, 1.0, 0.0, 0.0],
        [0.0, 0.0, 1.0, 0.0, 0.0],
    ];
    assert_eq!(degrees, expected);
}

#[test]
fn an_input_with_a_range_is_held_within_it() {
    let top = |held| Sets::default().infer(SetsInputs { x: 0, held }).unwrap().top;
    assert_eq!([-9, 3, 99].map(top), [0.0, 0.5, 1.0]);
}

#[test]
fn outputs_can_share_set_names() {
    let TwinsVerdict { speed, top_gear } = Twins::default().infer(TwinsInputs { r#type: 1 }).unwrap();
    assert_eq!([speed.low, speed.high, top_gear.low, top_gear.high], [0.0, 0.25, 0.25, 0.0]);
    assert_eq!([speed.centroid(), top_gear.centroid()], [Ok(1.0), Ok(0.0)]);
}

#[test]
fn a_users_macro_can_supply_names_boundaries_and_ranges() {
    macro_rules! ramp {
        ($name:ident, $top:expr, $range:expr) => {
            fuzzy! {
                rules $name {
                    let start: u8 = 2;
                    input x in $range { high: rising(self.start, $top * 2) }
                    conclusion yes;
                    if x is high then yes;
                }
            }
        };
    }
    ramp!(Ramp, 2 + 3, 0..=8);
    assert_eq!(Ramp::default().infer(RampInputs { x: 50 }), Ok(RampVerdict { yes: 0.75 }));
}
