//! Rating a roster, in a game whose true ratings are known.

use walkon::difficulty::{Opponent, Roster, win_chance};
use walkon::prelude::*;
use walkon_lab::rate::{Rater, save_roster};
use walkon_lab::run::{RunError, Runner};
use walkon_lab::score::{Measures, TrialError};

variants! { npc Fencer { params { skill: f64 in -2.0..=2.0; } } }

fn fencers(count: u64) -> Roster<Fencer> {
    (0..count).map(|index| Opponent::new(index.to_string(), Fencer::genes(1, index).unwrap(), 0.0)).collect()
}

fn bout(pair: [Fencer; 2], seed: u64) -> Result<[Measures; 2], TrialError> {
    let [first, second] = pair.map(|fencer| fencer.params().skill);
    let first_wins = (seed as f64 / 2_f64.powi(53)) < win_chance(first - second);
    let side = |won: bool, skill: f64| Measures::new().with(Measures::WIN, won).with("skill", skill);
    Ok([side(first_wins, first), side(!first_wins, second)])
}

#[test]
fn ratings_are_the_true_log_odds() {
    let rated = Rater::new(bout).rounds(1000).run(&Runner::new(), &fencers(9)).unwrap();
    let skills: Vec<_> = fencers(9).into_iter().map(|one| one.spawn().unwrap().params().skill).collect();
    let mean = skills.iter().sum::<f64>() / 9.0;
    assert_eq!((rated.roster.opponents().len(), rated.failures.len()), (9, 0));
    for (opponent, skill) in rated.roster.opponents().iter().zip(skills) {
        assert!((opponent.rating - (skill - mean)).abs() < 0.25, "{opponent:?}");
        assert!((opponent.measures["skill"] - skill).abs() < 1e-9);
    }
}

#[test]
fn draws_are_even_and_the_unbeaten_stay_finite() {
    let ratings = |wins: fn(f64, f64) -> f64| -> Vec<f64> {
        let duel = |[a, b]: [Fencer; 2], _| {
            let (a, b) = (a.params().skill, b.params().skill);
            Ok([wins(a, b), wins(b, a)].map(|win| Measures::new().with(Measures::WIN, win)))
        };
        Rater::new(duel).run(&Runner::new(), &fencers(2)).unwrap().roster.ratings().collect()
    };
    assert_eq!(ratings(|_, _| 0.5), [0.0, 0.0]);
    // The root of 64·σ(-2r) = r / 9.
    assert!(ratings(|ours, theirs| (ours > theirs).into()).iter().all(|r| (r.abs() - 2.683).abs() < 0.002));
}

#[test]
fn an_opponent_that_always_fails_is_reported_and_left_out() {
    let broken = Fencer::spawn(1, 2).unwrap().params().skill;
    let duel = |pair: [Fencer; 2], seed| {
        assert!(pair.iter().all(|fencer| fencer.params().skill != broken), "a snapped foil");
        bout(pair, seed)
    };
    let rated = Rater::new(duel).rounds(10).run(&Runner::new(), &fencers(4)).unwrap();
    assert!(rated.roster.opponents().iter().map(|one| &one.label).eq(["0", "1", "3"]));
    assert_eq!(rated.failures.len(), 10);
    assert!(
        rated.failures.iter().all(|one| one.entrants.contains(&2) && one.message.contains("snapped foil"))
    );
}

#[test]
fn a_checkpoint_and_a_file_give_the_roster_back() {
    let folder = tempfile::tempdir().unwrap();
    let runner = Runner::new().checkpoint(folder.path().join("checkpoint"));
    let roster = Rater::new(bout).run(&runner, &fencers(4)).unwrap().roster;
    let unplayable = |_: [Fencer; 2], _| Err("it should resume".into());
    assert_eq!(Rater::new(unplayable).run(&runner, &fencers(4)).unwrap().roster, roster);

    let path = folder.path().join("roster.json");
    save_roster(&path, &roster).unwrap();
    assert_eq!(serde_json::from_slice::<Roster<Fencer>>(&std::fs::read(path).unwrap()).unwrap(), roster);
}

#[test]
fn impossible_runs_are_refused() {
    for (count, rounds) in [(0, 1), (1, 1), (2, 0), (4, usize::MAX)] {
        let run = Rater::new(bout).rounds(rounds).run(&Runner::new(), &fencers(count));
        assert!(matches!(run, Err(RunError::Setting { .. })));
    }
}

#[test]
fn a_checkpoint_of_version_1_resumes() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/checkpoint-rating-1.json"), &file)
        .unwrap();
    let unplayable = |_: [Fencer; 2], _| Err("it should resume".into());
    let resumed =
        Rater::new(unplayable).rounds(2).run(&Runner::new().checkpoint(&file), &fencers(3)).unwrap();
    assert_eq!(resumed.roster, Rater::new(bout).rounds(2).run(&Runner::new(), &fencers(3)).unwrap().roster);
}
