//! The picker, against players who follow its model.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use walkon::difficulty::MatchResult::{Draw, Loss, Win};
use walkon::difficulty::{Picker, Reach, win_chance};

use crate::formats::load;

fn ladder() -> impl Iterator<Item = f64> + Clone {
    (-40..=40).map(|step| f64::from(step) / 8.0)
}

/// The true win chance in each match, averaged over players whose skill in match `n` is `skill(n)`.
fn curve(target: f64, ratings: &[f64], matches: usize, skill: impl Fn(usize) -> f64) -> Vec<f64> {
    const PLAYERS: u64 = 60;
    let mut curve = vec![0.0; matches];
    for seed in 0..PLAYERS {
        let (mut picker, mut dice) = (Picker::new(target, seed).unwrap(), StdRng::seed_from_u64(seed));
        for (number, mean) in curve.iter_mut().enumerate() {
            let rating = picker.pick(ratings.iter().copied()).unwrap().rating;
            let chance = win_chance(skill(number) - rating);
            picker.record(rating, if dice.random_bool(chance) { Win } else { Loss });
            *mean += chance / PLAYERS as f64;
        }
    }
    curve
}

#[track_caller]
fn assert_near(curve: &[f64], target: f64) {
    assert!(curve.iter().all(|chance| (chance - target).abs() < 0.1), "{curve:.2?}");
}

#[test]
fn the_win_rate_settles_at_the_target() {
    for target in [0.5, 0.7] {
        for skill in [-2.5, 0.0, 2.5] {
            assert_near(&curve(target, &Vec::from_iter(ladder()), 20, |_| skill)[9..], target);
        }
    }
}

#[test]
fn it_follows_a_learner_and_a_change_of_player() {
    let ratings = Vec::from_iter(ladder());
    assert_near(&curve(0.5, &ratings, 100, |number| -1.0 + 0.015 * number as f64)[10..], 0.5);
    assert_near(&curve(0.5, &ratings, 70, |number| if number < 40 { -2.0 } else { 2.0 })[60..], 0.5);
}

#[test]
fn it_mixes_the_sides_of_a_gap() {
    let curve = curve(0.7, &[-3.0, 3.0], 40, |_| 0.0);
    assert_near(&[curve[10..].iter().sum::<f64>() / 30.0], 0.7);
}

#[test]
fn one_result_gives_the_posterior_of_bayes_rule() {
    let mut picker = Picker::new(0.5, 0).unwrap().with_prior(0.0, 1.0).unwrap().with_drift(0.0).unwrap();
    picker.record(0.0, Win);
    // The mean of 2·φ(x)·σ(x), by quadrature.
    assert!((picker.skill() - 0.4132).abs() < 0.003, "{}", picker.skill());
}

#[test]
fn draws_pull_the_estimate_to_the_opponent_even_far_from_the_prior() {
    let mut picker = Picker::new(0.5, 0).unwrap();
    for rating in [12.0, -15.0] {
        (0..200).for_each(|_| picker.record(rating, Draw));
        assert!((picker.skill() - rating).abs() < 0.05 && picker.uncertainty() < 0.6, "{picker:?}");
    }
}

#[test]
fn it_varies_among_those_that_fit_and_never_repeats() {
    let mut picker = Picker::new(0.5, 1).unwrap();
    let ratings = [-3.0, -0.1, 0.0, f64::NAN, 0.1, 3.0];
    let picks: Vec<_> = (0..300).map(|_| picker.pick(ratings).unwrap().index).collect();
    assert!(picks.windows(2).all(|pair| pair[0] != pair[1]));
    let often = |index| picks.iter().filter(|&&pick| pick == index).count();
    assert_eq!([0, 3, 5].map(often), [0; 3]);
    assert!([1, 2, 4].map(often).iter().all(|count| (80..120).contains(count)));
}

#[test]
fn it_tells_when_the_target_is_out_of_reach() {
    for (result, expected) in [(Win, (2, Reach::TooEasy)), (Loss, (0, Reach::TooHard))] {
        let (mut picker, ratings) = (Picker::new(0.5, 0).unwrap(), [-1.0, 0.0, 1.0]);
        assert_eq!(picker.pick(ratings).unwrap().reach, Reach::Within);
        (0..6).for_each(|_| picker.record(0.0, result));
        assert_eq!(picker.pick(ratings).map(|pick| (pick.index, pick.reach)), Some(expected));
    }
}

#[test]
fn odd_numbers_are_refused_or_harmless() {
    let mut picker = Picker::new(0.5, 0).unwrap();
    assert!([0.0, 1.0, f64::NAN].iter().all(|&target| picker.set_target(target).is_err()));
    assert!(picker.clone().with_prior(0.0, 0.0).is_err() && picker.clone().with_drift(-1.0).is_err());
    assert_eq!((picker.pick([]), picker.pick([f64::NAN, f64::INFINITY])), (None, None));
    picker.record(f64::NAN, Win);
    assert_eq!(picker, Picker::new(0.5, 0).unwrap());
    for (rating, result) in [(f64::MAX, Win), (f64::MIN, Loss), (f64::MAX, Draw)] {
        picker.record(rating, result);
        assert!(picker.skill().abs() < 0.01 && picker.pick([f64::MIN, f64::MAX]).is_some());
    }
}

#[test]
fn a_saved_picker_goes_on_the_same_without_allocating() {
    let mut picker = Picker::new(0.6, 3).unwrap();
    for result in [Win, Win, Loss, Draw, Win, Loss] {
        let mut pickers = [load(&picker), picker];
        let allocations = allocation_counter::measure(|| {
            for picker in &mut pickers {
                let pick = picker.pick(ladder()).unwrap();
                picker.record(pick.rating, result);
            }
        });
        assert_eq!((allocations.count_total, &pickers[0]), (0, &pickers[1]));
        [picker, _] = pickers;
    }
    assert!(size_of::<Picker>() <= 184);
}
