//! The genetic algorithm.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::PI;
use std::sync::Mutex;

use walkon::neural::Network;
use walkon_lab::run::Runner;
use walkon_lab::score::Maximise;
use walkon_lab::search::*;

use super::{Archer, cube, shoot};

/// The published example: its function, and its settings but for when to stop.
fn published(settings: impl Fn(Genetic) -> Genetic + Sync) -> Vec<Evolution<Vec<f64>>> {
    let space = Space::bounded([("x", -100.0..=100.0), ("y", -100.0..=100.0)]);
    let objective = Objective::new(|p: &Vec<f64>, _| (p[0] * p[1] * libm::sin(PI * p[1] / 4.0)).abs());
    let run = |seed| {
        let search = Genetic::new().seed(seed).population(50).elites(2).generations(500);
        let search = search.coding(Coding::Binary { bits: 22 }).crossover(Crossover::OnePoint);
        let search = search.mutation(MutationRate::Rising { from: 0.005, by: 0.001, every: 10 });
        settings(search).run(&Runner::new(), &space, &objective).unwrap()
    };
    Runner::new().map(20, |seed| run(seed as u64)).into_iter().map(Result::unwrap).collect()
}

fn passes(runs: &[Evolution<Vec<f64>>]) -> usize {
    assert!(runs.iter().all(|run| run.best.score.mean < 9800.828), "nothing beats the optimum");
    runs.iter().filter(|run| run.best.score.mean > 9797.12).count()
}

#[test]
fn it_passes_the_published_score_in_18_of_20_seeds() {
    let passes = passes(&published(|search| search));
    assert!(passes >= 18, "{passes}");
}

#[test]
#[ignore = "prints the figures of docs/search.md"]
fn figures() {
    for crossover in [Crossover::OnePoint, Crossover::TwoPoint, Crossover::Uniform] {
        for coding in [Coding::Binary { bits: 22 }, Coding::Real { sigma: 0.15 }] {
            let passes = passes(&published(|search| search.crossover(crossover).coding(coding)));
            println!("{crossover:?}, {coding:?}: {passes} of 20");
        }
    }
    let early = published(|search| search.until(Convergence::new()));
    let generations: Vec<_> = early.iter().map(|run| run.history.len()).collect();
    println!("until converged: {} of 20, after {generations:?}", passes(&early));
}

/// Every candidate of each generation of a search that has nothing to prefer.
fn generations(search: Genetic, space: &Space<Vec<f64>>) -> [Vec<Vec<f64>>; 2] {
    let seen = Mutex::new(Vec::new());
    let objective = Objective::new(|point: &Vec<f64>, _| {
        seen.lock().unwrap().push(point.clone());
        0.0
    });
    search.population(40).elites(0).generations(2).run(&Runner::new(), space, &objective).unwrap();
    let seen = seen.lock().unwrap();
    [seen[..40].to_vec(), seen[40..80].to_vec()]
}

#[test]
fn each_crossover_makes_its_number_of_cuts() {
    let cuts = |crossover| {
        let search = Genetic::new().seed(1).crossover(crossover).mutation(MutationRate::Fixed(0.0));
        let [parents, children] = generations(search, &cube(30));
        let count = |child: &Vec<f64>| {
            let source = |at: usize| parents.iter().position(|parent| parent[at] == child[at]).unwrap();
            (1..30).filter(|&at| source(at) != source(at - 1)).count()
        };
        // A parent that is picked twice shows no cut.
        children.iter().map(count).filter(|&cuts| cuts > 0).collect::<BTreeSet<_>>()
    };
    assert_eq!(cuts(Crossover::OnePoint), [1].into());
    assert_eq!(cuts(Crossover::TwoPoint), [2].into());
    assert!(cuts(Crossover::Uniform).first().unwrap() > &5);
}

#[test]
fn binary_coding_keeps_to_its_levels_and_a_rate_of_one_flips_every_bit() {
    let search = Genetic::new().seed(1).coding(Coding::Binary { bits: 2 }).mutation(MutationRate::Fixed(1.0));
    let space = Space::bounded([("x", 0.0..=3.0)]);
    let levels = |points: &[Vec<f64>]| points.iter().map(|x| x[0].to_string()).collect::<BTreeSet<_>>();
    assert!(levels(&generations(search.clone(), &space).concat()).iter().eq(["0", "1", "2", "3"]));
    // The middle rounds to 2, whose opposite is 1.
    assert!(levels(&generations(search.start(Start::Origin), &space)[0]).iter().eq(["1", "2"]));
}

fn bowl<'a>() -> Objective<'a, Vec<f64>> {
    Objective::new(|point: &Vec<f64>, _| -point.iter().map(|x| (x - 0.3) * (x - 0.3)).sum::<f64>())
}

#[test]
fn elites_keep_the_best_and_without_them_the_record_still_wins() {
    let search = Genetic::new().seed(1).generations(30).mutation(MutationRate::Fixed(1.0));
    for (elites, never_falls) in [(1, true), (0, false)] {
        let evolution = search.clone().elites(elites).run(&Runner::new(), &cube(4), &bowl()).unwrap();
        let bests: Vec<_> = evolution.history.iter().map(|generation| generation.best.unwrap()).collect();
        assert_eq!(bests.is_sorted(), never_falls);
        assert_eq!(Some(evolution.best.score.mean), bests.into_iter().reduce(f64::max));
    }
}

#[test]
fn a_rising_rate_steps_up_to_one() {
    let search = Genetic::new().seed(1).generations(7).mutation(MutationRate::Rising {
        from: 0.25,
        by: 0.5,
        every: 2,
    });
    let history = search.run(&Runner::new(), &cube(1), &bowl()).unwrap().history;
    assert!(history.iter().map(|generation| generation.mutation).eq([0.25, 0.25, 0.75, 0.75, 1.0, 1.0, 1.0]));
}

#[test]
fn it_stops_once_converged_and_not_while_spread_out() {
    let search = Genetic::new().seed(1).generations(60).until(Convergence::new());
    let settled =
        search.clone().mutation(MutationRate::Fixed(0.05)).run(&Runner::new(), &cube(3), &bowl()).unwrap();
    assert!(settled.converged && settled.history.len() < 60 && settled.history.len().is_multiple_of(5));
    assert!(settled.best.score.mean > -0.01);
    let shaken = search.mutation(MutationRate::Fixed(1.0)).run(&Runner::new(), &cube(3), &bowl()).unwrap();
    assert_eq!((shaken.converged, shaken.history.len()), (false, 60));
}

#[test]
fn a_generation_shares_its_seeds_and_no_seed_comes_back() {
    let uses = Mutex::new(BTreeMap::<u64, usize>::new());
    let objective = Objective::new(|_: &Vec<f64>, seed| {
        *uses.lock().unwrap().entry(seed).or_default() += 1;
        0.0
    });
    let search = Genetic::new().seed(1).population(10).generations(3).mutation(MutationRate::Fixed(1.0));
    search.run(&Runner::new(), &cube(2), &objective.rounds(2).confirmation(5)).unwrap();
    let mut uses: Vec<_> = uses.into_inner().unwrap().into_values().collect();
    uses.sort_unstable();
    // The winner alone, the six finalists, and three generations of ten.
    assert_eq!(uses, [vec![1; 5], vec![6; 5], vec![10; 6]].concat());
}

#[test]
fn luck_does_not_inflate_the_winners_score() {
    let coin = |point: &Vec<f64>, seed: u64| {
        f64::from((point[0].to_bits() ^ seed).wrapping_mul(0x9e37_79b9_7f4a_7c15).count_ones() % 2)
    };
    let objective = Objective::new(coin).rounds(2).confirmation(400);
    let evolution = Genetic::new().seed(1).generations(5).run(&Runner::new(), &cube(1), &objective).unwrap();
    assert_eq!(evolution.history[4].best, Some(1.0));
    assert!((evolution.best.score.mean - 0.5).abs() < 0.08, "{}", evolution.best.score);
}

#[test]
fn an_npc_evolves_up_to_its_requirement() {
    let space = Space::genes(Archer::genes(0, 0).unwrap());
    let objective = Objective::trial(shoot, Maximise("damage"));
    let evolution = Genetic::new().seed(1).generations(40).run(&Runner::new(), &space, &objective).unwrap();
    assert!((24.5..=25.0).contains(&evolution.best.score.mean), "{}", evolution.best.score);
    assert!(evolution.effort.invalid > 100);
    assert_eq!((evolution.effort.failed, evolution.objective.as_str()), (0, "most damage"));
}

#[test]
fn genes_that_are_left_out_stay_at_the_origin() {
    let origin = Archer::genes(0, 0).unwrap();
    let space = Space::genes(origin.clone()).only(|name| name == "speed");
    let objective = Objective::trial(shoot, Maximise("damage"));
    let best = Genetic::new().seed(1).generations(5).run(&Runner::new(), &space, &objective).unwrap().best;
    assert_eq!((best.candidate.get("power"), best.values.len()), (origin.get("power"), 1));
    assert!(best.candidate.get("speed") > origin.get("speed"));
}

#[test]
fn a_network_evolves_exclusive_or_and_keeps_its_normalisation() {
    let cases = [([0.0, 0.0], false), ([0.0, 8.0], true), ([8.0, 0.0], true), ([8.0, 8.0], false)];
    let origin = Network::<2, 3, 1>::default().normalised([4.0; 2], [4.0; 2]).unwrap();
    let objective = Objective::new(|network: &Network<2, 3, 1>, _| {
        let errors = cases.map(|(inputs, wanted)| network.evaluate(inputs).unwrap()[0] - f32::from(wanted));
        -errors.iter().map(|&error| f64::from(error * error)).sum::<f64>()
    });
    let space = Space::weights(origin, 8.0);
    let best = Genetic::new()
        .seed(1)
        .generations(60)
        .run(&Runner::new(), &space, &objective)
        .unwrap()
        .best
        .candidate;
    assert_eq!(cases.map(|(inputs, _)| (inputs, best.decide(inputs).unwrap())), cases);
    assert_eq!(best.normalisation(), origin.normalisation());
}
