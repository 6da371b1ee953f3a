use std::process::Command;

use walkon_lab::score::{Against, Heuristic, Maximise, Measures, Minimise, Near, Scorer, seeds};

use super::{Wrestler, bout, entrants, practice, runner, skill};

#[test]
fn entrants_meet_the_same_seeds_and_a_batch_scores_as_a_run_does() {
    let (entrants, scorer) = (entrants(5), Scorer::new(practice, Maximise("form")).seed(9).rounds(6));
    let results = scorer.run(&runner(), &entrants).unwrap();
    let luck = seeds(9, 6).map(|seed| (seed % 97) as f64 / 970.0).sum::<f64>() / 6.0;
    for standing in &results.standings {
        assert!((standing.score.mean().unwrap() - skill(&standing.genes) - luck).abs() < 1e-12);
    }
    let genes: Vec<_> = entrants.into_iter().map(|entrant| entrant.genes).collect();
    assert!(scorer.score(&genes).iter().eq(results.standings.iter().map(|standing| &standing.score)));
}

#[test]
fn heuristics_are_interchangeable() {
    let entrants = entrants(9);
    let mut skills: Vec<_> = entrants.iter().map(|entrant| skill(&entrant.genes)).collect();
    skills.sort_by(f64::total_cmp);
    let best = |heuristic: Box<dyn Heuristic>| {
        let trial = |npc: Wrestler, _| Ok(Measures::new().with("skill", npc.params().skill));
        skill(&Scorer::new(trial, heuristic).run(&runner(), &entrants).unwrap().ranked()[0].genes)
    };
    assert_eq!(best(Box::new(Maximise("skill"))), skills[8]);
    assert_eq!(best(Box::new(Minimise("skill"))), skills[0]);
    assert_eq!(best(Box::new(Near("skill", skills[4]))), skills[4]);
    assert_eq!(best(Box::new(|measures: &Measures| 1.0 / measures["skill"])), skills[0]);
}

#[test]
fn states_have_their_entries_and_share_of_time() {
    let score =
        Scorer::new(practice, Maximise("form")).rounds(3).score(&[entrants(1).remove(0).genes]).remove(0);
    let states: Vec<_> =
        score.states.iter().map(|(name, used)| (&**name, used.entries, used.share)).collect();
    let expected = [
        ("stance.Stance.Bowing", 3, 0.0),
        ("stance.Stance.Circling", 3, 0.25),
        ("stance.Stance.Fleeing", 0, 0.0),
        ("stance.Stance.Gripping", 3, 0.75),
    ];
    assert_eq!(states, expected);
    assert!(score.unreached().eq(["stance.Stance.Fleeing"]));
}

#[test]
fn a_fixed_opponent_is_met_from_each_side_equally() {
    let mirror = Against::new(bout, |_| Ok(Wrestler::spawn(1, 0)?));
    let scores = Scorer::new(mirror, Maximise("win")).rounds(10).score(&[entrants(1).remove(0).genes]);
    assert_eq!(scores[0].mean(), Some(0.5));
}

#[test]
fn failures_are_recorded_and_the_run_goes_on() {
    let seeds: Vec<_> = seeds(0, 5).collect();
    let trial = |_: Wrestler, seed| match seeds.iter().position(|&other| other == seed) {
        Some(0) => panic!("slipped"),
        Some(1) => Err("no ring".into()),
        Some(2) => Ok(Measures::new().with("form", f64::NAN)),
        Some(3) => Ok(Measures::new().with("from", 2)),
        _ => Ok(Measures::new().with("form", 3)),
    };
    let results = Scorer::new(trial, Maximise("form")).rounds(5).run(&runner(), &entrants(2)).unwrap();
    let score = &results.standings[1].score;
    assert_eq!((score.mean(), results.failures().count()), (Some(3.0), 8));
    assert!(
        score
            .failures
            .iter()
            .zip(&seeds)
            .all(|(failure, &seed)| failure.seed == seed && failure.entrants == [1])
    );

    let messages: Vec<_> = score.failures.iter().map(|failure| &*failure.message).collect();
    assert!(
        messages[0].starts_with("panicked at lab/tests/score/scoring.rs:")
            && messages[0].ends_with(": slipped")
    );
    let rest =
        ["no ring", "the measure `form` is NaN", "the heuristic `most form` scored NaN from [from = 2]"];
    assert_eq!(messages[1..], rest);
}

#[test]
#[ignore = "a child process of the next test"]
fn panics_inside_and_outside_a_trial() {
    assert!(runner().map(4, |_| panic!("inside")).iter().all(Result::<(), _>::is_err));
    panic!("outside");
}

#[test]
fn only_panics_outside_trials_are_printed() {
    let mut child = Command::new(std::env::current_exe().unwrap());
    let output = child.args(["--ignored", "--nocapture", "panics_inside_and_outside"]).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(errors.contains("\noutside\n") && !errors.contains("\ninside\n"), "{errors}");
}
