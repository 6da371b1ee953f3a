use std::collections::BTreeSet;

use walkon_lab::score::{Maximise, Measures, Tournament, TrialError, seeds};

use super::{Wrestler, bout, entrants, runner, skill};

/// The seed and entrants of every duel. Failures are the public record of who met whom.
fn duels(count: usize, rounds: usize) -> Vec<(u64, usize, usize)> {
    let fail = |_: [Wrestler; 2], _| -> Result<[Measures; 2], TrialError> { Err("off".into()) };
    let results =
        Tournament::new(fail, Maximise("win")).rounds(rounds).run(&runner(), &entrants(count)).unwrap();
    for standing in &results.standings {
        assert_eq!((standing.rating, standing.score.value), (None, None));
        let met = standing.score.failures.iter().map(|failure| failure.seed);
        assert!(met.eq(seeds(0, rounds).flat_map(|seed| [seed; 2])));
    }
    results.failures().map(|failure| (failure.seed, failure.entrants[0], failure.entrants[1])).collect()
}

#[test]
fn enough_rounds_are_a_round_robin_from_both_sides() {
    for count in 2..20 {
        let duels = duels(count, (count - 1) | 1);
        let pairs: BTreeSet<_> = duels.iter().map(|&(_, one, other)| (one, other)).collect();
        assert_eq!(pairs.len(), count * (count - 1));
        assert!(duels.iter().all(|&(seed, one, other)| one != other && duels.contains(&(seed, other, one))));
    }
}

#[test]
fn a_large_field_is_linked_by_few_duels() {
    let duels = duels(1000, 16);
    assert_eq!(duels.len(), 16_000);
    let mut linked = BTreeSet::from([0]);
    for _ in 0..6 {
        let next: Vec<_> = duels.iter().filter(|duel| linked.contains(&duel.1)).map(|duel| duel.2).collect();
        linked.extend(next);
    }
    assert_eq!(linked.len(), 1000);
}

#[test]
fn ratings_follow_skill_whatever_the_heuristic() {
    let entrants = entrants(101);
    let results = Tournament::new(bout, Maximise("win")).run(&runner(), &entrants).unwrap();
    let rated: Vec<_> =
        results.standings.iter().map(|one| (skill(&one.genes), one.rating.unwrap())).collect();
    let pairs = || rated.iter().flat_map(|one| rated.iter().map(move |other| (one, other)));
    let clear_gaps = || pairs().filter(|(one, other)| one.0 > other.0 + 0.1);
    let upsets = clear_gaps().filter(|(one, other)| one.1.value <= other.1.value).count();
    assert!(upsets * 50 < clear_gaps().count(), "{upsets} of {}", clear_gaps().count());
    let other = Tournament::new(bout, |_: &Measures| 0.0).run(&runner(), &entrants).unwrap();
    assert!(other.standings.iter().zip(&rated).all(|(one, (_, rating))| one.rating == Some(*rating)));
}

#[test]
fn swapping_sides_cancels_an_edge() {
    let twins = vec![entrants(1).remove(0); 3];
    for standing in Tournament::new(bout, Maximise("win")).run(&runner(), &twins).unwrap().standings {
        assert_eq!((standing.score.mean(), standing.rating.unwrap().value), (Some(0.5), 1500.0));
        assert_eq!(standing.score.states["stance.Stance.Bowing"].entries, 32);
    }
}

#[test]
fn impossible_settings_are_refused() {
    let refusal = |count, rounds| {
        Tournament::new(bout, Maximise("win"))
            .rounds(rounds)
            .run(&runner(), &entrants(count))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(refusal(1, 4), "a tournament needs at least 2 entrants, and has 1");
    assert_eq!(refusal(2, 0), "there must be at least 1 round");
    assert!(refusal(2, usize::MAX).ends_with("more than the limit of 10000000 trials"));
}
