//! What a spawn says when a declaration cannot be met.

use core::time::Duration;

use walkon::{Npc, SpawnErrorKind, variants};

variants! {
    npc Backward { params { top: f32 = 0.1; speed: f32 in 1.5..=top; } }
    npc Hollow { params { top: u8 = 0; arrows: u8 in 0..top; } }
    npc Late { params { top: Duration = 500ms; wait: Duration in 1s..top; } }
    npc Undefined { params { speed: f64 in 0.0..=f64::NAN; } }
    npc Endless { params { speed: f32 in 0.0..f32::INFINITY; } }
    npc Unspread { params { sd: f32 = -1.0; speed: f32 in 0.0..=1.0 ~ normal(0.5, sd); } }
    npc OffPeak { params { mode: f32 = 2.0; speed: f32 in 0.0..=1.0 ~ triangular(mode); } }
    npc FromZero { params { least: u32 = 0; gold: u32 in least..=9 ~ log_uniform; } }
    npc Unlucky { params { lucky: bool = chance(f32::NAN); } }
    npc Weightless { params { none: u8 = 0; side: char = one_of { none => 'l', none => 'r' }; } }
    npc Negative { params { debt: i8 = -2; side: char = one_of { 1 => 'l', debt => 'r' }; } }
    npc Impossible { params { age: u8 in 0..10; } require age >= 10; }
}

#[track_caller]
fn assert_fails<N: Npc>(reason: &str) {
    let error = N::spawn(7, 4711).err().expect("the spawn should fail");
    assert_eq!(error.to_string(), format!("cannot spawn {} 4711 of seed 7: {reason}", N::NAME));
}

#[test]
fn a_bad_range_is_shown_with_its_bounds() {
    assert_fails::<Backward>("the range of `speed` is 1.5..=0.1, which is empty");
    assert_fails::<Hollow>("the range of `arrows` is 0..0, which is empty");
    assert_fails::<Late>("the range of `wait` is 1s..500ms, which is empty");
    assert_fails::<Undefined>("the range of `speed` is 0.0..=NaN, which is not finite");
    assert_fails::<Endless>("the range of `speed` is 0.0..inf, which is not finite");
}

#[test]
fn a_distribution_that_does_not_fit_is_refused() {
    assert_fails::<Unspread>("the distribution of `speed` has no value in 0.0..=1.0; check its arguments");
    assert_fails::<OffPeak>("the distribution of `speed` has no value in 0.0..=1.0; check its arguments");
    assert_fails::<FromZero>("the distribution of `gold` has no value in 0..=9; check its arguments");
}

#[test]
fn bad_odds_are_refused() {
    assert_fails::<Unlucky>("the chance of `lucky` is NaN");
    assert_fails::<Weightless>("every weight of `side` is zero");
    assert_fails::<Negative>("the weight of `side.r` is -2, but must be finite and not negative");
}

#[test]
fn a_requirement_is_given_a_hundred_attempts() {
    assert_fails::<Impossible>("`require age >= 10` still fails after 100 attempts");
}

#[test]
fn an_error_can_be_taken_apart() {
    let error = Backward::spawn(7, 4711).err().unwrap();
    assert_eq!((error.npc(), error.seed(), error.index()), ("Backward", 7, 4711));
    assert!(matches!(error.kind(), SpawnErrorKind::BadRange { name: "speed", .. }));
}
