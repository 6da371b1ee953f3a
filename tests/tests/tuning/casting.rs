//! Casts against independent draws. `--nocapture` prints the figures in `docs/tuning.md`.

use walkon::{Tuning, prelude::*};
use walkon_examples::village::Villager;

use crate::soldier::*;

variants! {
    #[derive(Debug, PartialEq)]
    npc Recruit {
        params { a: f64 in 0.0..=1.0; b: f64 in 0.0..=1.0; c: f64 in 0.0..=1.0; }
        #[weight(6)] variant Common {}
        #[weight(3)] variant Odd {}
        #[weight(1)] variant Rare {}
    }
}

const SQUADS: u64 = 1000;

fn squads<N: Npc>(are_cast: bool) -> Vec<Vec<N>> {
    let squad = |seed| if are_cast { N::cast(seed, 6) } else { N::population(seed).take(6).collect() };
    (0..SQUADS).map(|seed| squad(seed).unwrap()).collect()
}

/// The share of squads in proportion, and the mean and the least distance of a squad's closest pair.
fn measure<N: Npc>(are_cast: bool, ranks: impl Fn(&N) -> Vec<f64>) -> (f64, f64, f64) {
    let (mut in_proportion, mut closest) = (0, Vec::new());
    for squad in squads::<N>(are_cast) {
        let count = |variant| squad.iter().filter(|npc| npc.variant() == variant).count() as f64;
        let mut shares = N::VARIANTS.iter().zip([3.6, 1.8, 0.6]);
        in_proportion += u32::from(shares.all(|(&variant, share)| (count(variant) - share).abs() < 1.0));
        let points: Vec<_> = squad.iter().map(&ranks).collect();
        let distance = |a: usize, b: usize| {
            points[a].iter().zip(&points[b]).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
        };
        let pairs = (0..6).flat_map(|a| (0..a).map(move |b| (a, b)));
        closest.push(pairs.map(|(a, b)| distance(a, b)).fold(f64::MAX, f64::min));
    }
    let (mean, least) =
        (closest.iter().sum::<f64>() / SQUADS as f64, closest.into_iter().fold(f64::MAX, f64::min));
    let share = f64::from(in_proportion) / SQUADS as f64;
    println!(
        "{} cast={are_cast}: {share:.3} in proportion, closest pair {mean:.3}, worst {least:.3}",
        N::NAME
    );
    (share, mean, least)
}

#[test]
fn squads_of_six_are_in_proportion_and_have_no_twins() {
    let ranks = |recruit: &Recruit| vec![recruit.params().a, recruit.params().b, recruit.params().c];
    let (cast, independent) = (measure(true, ranks), measure(false, ranks));
    assert!(cast.0 == 1.0 && independent.0 < 0.5);
    assert!(cast.1 > 1.8 * independent.1 && cast.2 > 0.3 && independent.2 < 0.05);
}

#[test]
fn so_are_squads_of_villagers() {
    let ranks = |villager: &Villager| {
        let why = Tuning::default().explain_npc(villager).unwrap();
        let names =
            "age pace sight courage sociability stamina digestion home wakes_at morning shift evening";
        names.split(' ').map(|name| why.get(name).unwrap().rank()).collect()
    };
    let (cast, independent) = (measure(true, ranks), measure(false, ranks));
    assert!(cast.0 == 1.0 && cast.1 > independent.1 && cast.2 > independent.2);
}

#[test]
fn casting_favours_no_variant_and_no_part_of_a_range() {
    let all: Vec<Recruit> = squads(true).into_iter().flatten().collect();
    let share =
        |holds: &dyn Fn(&Recruit) -> bool| all.iter().filter(|npc| holds(npc)).count() as f64 / 6000.0;
    for (&variant, expected) in Recruit::VARIANTS.iter().zip([0.6, 0.3, 0.1]) {
        approx::assert_abs_diff_eq!(share(&|npc| npc.variant() == variant), expected, epsilon = 0.01);
    }
    for tenth in 0..10 {
        approx::assert_abs_diff_eq!(
            share(&|npc| (npc.params().a * 10.0) as u8 == tenth),
            0.1,
            epsilon = 0.015
        );
    }
}

#[test]
fn a_cast_follows_tuned_weights() {
    let cast = tuning("weights.variant = { Regular = 1, Scout = 3 }").cast(1, 100).unwrap();
    assert_eq!(cast.iter().filter(|soldier| soldier.variant() == SoldierVariant::Scout).count(), 75);
}

#[test]
fn a_seed_keeps_its_cast() {
    let index =
        |member: &Recruit| (0..192).find(|&i| Recruit::spawn_as(member.variant(), 7, i).unwrap() == *member);
    let indices: Vec<_> = Recruit::cast(7, 6).unwrap().iter().filter_map(index).collect();
    assert_eq!(indices, [0, 44, 69, 125, 158, 169]);
}

#[test]
fn any_size_up_to_the_limit_and_any_npc_will_do() {
    variants! { npc Blank {} }
    assert_eq!([0, 1, 40].map(|count| Blank::cast(1, count).unwrap().len()), [0, 1, 40]);
    let error = Recruit::cast(1, usize::MAX).unwrap_err();
    assert_eq!(error.kind().to_string(), "a cast has at most 1000000 members");
}
