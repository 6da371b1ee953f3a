use walkon::prelude::*;
use walkon_lab::report::Diversity;
use walkon_lab::score::Measures;

use crate::noise;

/// Two measures with a noise of 1, NPCs that are `spreads` apart, and seeds that matter more than either.
fn matches(spreads: [f64; 2]) -> Vec<Vec<Vec<f64>>> {
    let value = |npc, seed, measure: u64| {
        let own = spreads[measure as usize] * noise([npc, u64::MAX, measure]);
        own + 20.0 * noise([u64::MAX, seed, measure]) + noise([npc, seed, measure])
    };
    (0..400).map(|npc| (0..6).map(|seed| vec![value(npc, seed, 0), value(npc, seed, 1)]).collect()).collect()
}

#[track_caller]
fn assert_near(value: f64, expected: f64, margin: f64) {
    assert!((value - expected).abs() <= margin, "{value} is not within {margin} of {expected}");
}

#[test]
fn noisy_clones_have_none() {
    let clones = Diversity::of(&["a", "b"], &matches([0.0, 0.0])).unwrap();
    assert_near(clones.behaviours, 1.0, 0.04);
    assert_near(clones.told_apart, 0.5, 0.03);
    clones.shares.iter().for_each(|(_, share)| assert_near(*share, 0.0, 0.04));
}

#[test]
fn a_planted_spread_is_recovered() {
    let varied = Diversity::of(&["a", "b"], &matches([3.0, 1.0])).unwrap();
    assert_near(varied.behaviours, f64::sqrt((1.0 + 9.0) * (1.0 + 1.0)), 0.4);
    assert_near(varied.shares[0].1, 0.9, 0.02);
    assert_near(varied.shares[1].1, 0.5, 0.07);
    assert!(varied.told_apart > 0.85);
}

#[test]
fn units_and_repeated_or_constant_measures_change_nothing() {
    let mut npcs = matches([3.0, 1.0]);
    let plain = Diversity::of(&["a", "b"], &npcs).unwrap();
    npcs.iter_mut().flatten().for_each(|it| *it = vec![it[0] * 1e200, it[1], it[0] - it[1], 0.1]);
    let padded = Diversity::of(&["a", "b", "difference", "constant"], &npcs).unwrap();
    assert_near(padded.behaviours, plain.behaviours, 1e-3);
    assert_near(padded.told_apart, plain.told_apart, 1e-3);
}

#[test]
fn without_noise_equals_are_one_and_others_are_all_distinct() {
    let equals = Diversity::of(&["a"], &[[[0.1], [0.7], [0.3]]; 3]).unwrap();
    assert_eq!((equals.behaviours, equals.told_apart), (1.0, 0.5));
    let others = Diversity::of(&["a"], &[[[1.0]; 3], [[2.0]; 3], [[3.0]; 3]]).unwrap();
    assert!(others.behaviours > 3.0 && others.told_apart == 1.0, "{others:?}");
}

#[test]
fn few_clones_with_many_measures_are_told_apart_by_chance_alone() {
    let told_apart = |population: u64| {
        let values =
            |npc, seed| (0..10).map(|at| noise([100 * population + npc, seed, at])).collect::<Vec<_>>();
        let npcs: Vec<Vec<_>> = (0..12).map(|npc| (0..4).map(|seed| values(npc, seed)).collect()).collect();
        Diversity::of(&["a"; 10], &npcs).unwrap().told_apart
    };
    assert_near((0..100).map(told_apart).sum::<f64>() / 100.0, 0.5, 0.015);
}

#[test]
fn bad_matches_are_refused() {
    let refusal = |spoil: fn(&mut Vec<Vec<Vec<f64>>>)| {
        let mut npcs = matches([1.0, 1.0]);
        spoil(&mut npcs);
        Diversity::of(&["a", "b"], &npcs).unwrap_err().to_string()
    };
    assert_eq!(refusal(|npcs| npcs[7][2][1] = f64::NAN), "`b` is NaN in match 2 of NPC 7");
    assert_eq!(refusal(|npcs| npcs[7].truncate(5)), "NPC 7 has 5 matches, but NPC 0 has 6");
    assert_eq!(refusal(|npcs| npcs[7][2].clear()), "match 2 of NPC 7 has 0 values, not 2");
    assert!(refusal(|npcs| npcs.truncate(1)).ends_with("but NPCs = 1 and seeds = 6"));
    assert!(refusal(Vec::clear).starts_with("too few matches"));
}

#[test]
fn an_npc_that_fails_a_trial_is_left_out() {
    variants! { npc Runner { params { pace: f64 in 0.0..=10.0; } } }
    let race = |npc: Runner, seed| {
        assert!(npc.params().pace < 8.0, "it tripped");
        Ok(Measures::new().with("speed", npc.params().pace + noise([npc.params().pace.to_bits(), seed, 0])))
    };
    let npcs: Vec<_> = (0..30).map(|index| Runner::genes(1, index).unwrap()).collect();
    let fast = Runner::population(1).take(30).flatten().filter(|npc| npc.params().pace >= 8.0).count();

    let diversity = Diversity::of_trial(&race, &["speed"], &npcs, 0..5).unwrap();
    assert_eq!((diversity.npcs, diversity.left_out), (30 - fast, fast));
    assert!(fast > 0 && diversity.behaviours > 1.8);
    let error = Diversity::of_trial(&race, &["sped"], &npcs, 0..5).unwrap_err().to_string();
    assert!(error.starts_with("too few NPCs are left, as 30 of 30 failed"), "{error}");
}
