//! Optional and alternative components, and the variants that edit them.

use std::collections::BTreeSet;

use approx::assert_abs_diff_eq;
use rand::{Rng, SeedableRng, rngs::StdRng};
use walkon::{Gene, prelude::*};

use crate::probe::{Counter, Log, Probe, Word, trace};
use crate::support::{assert_shares, assert_uniform, many};

variants! {
    #[derive(Clone, Debug, PartialEq)]
    npc Guard {
        context Log;
        events Word;

        params {
            weight: f32 in 60.0..=90.0;
            power: f32 = weight / 10.0;
        }
        layer sensors {
            eyes: Probe { name: "eyes", power };
            ears: Probe { name: "ears", power in 1.0..=2.0 } if chance(0.75);
        }
        layer strategy {
            brain: one_of {
                Bold: 5 => Probe { name: "bold" },
                Shy: 3 => Probe { name: "shy" },
                2 => Counter,
            };
            belly: Counter { ticks: if chance(0.2) { 1 } else { 0 } } if weight > 80.0;
        }

        #[weight(7)] variant Regular {}
        #[weight(2)] variant Scout {
            set weight in 60.0..=65.0;
            remove ears;
            replace brain: Probe { name: "scout" };
            add radio: Probe { name: "radio" } to sensors;
            add flag: Probe { name: "flag" };
        }
        variant Brute {
            set power in 20.0..=30.0;
            set weight = power * 5.0;
            require weight > 125.0;
            add radio: Probe { name: "radio" } if chance(0.5) to sensors;
        }
        #[weight(0)] variant Boss {}
    }
}

fn all_as(variant: GuardVariant) -> Vec<Guard> {
    (0..5000).map(|index| Guard::spawn_as(variant, 1, index).unwrap()).collect()
}

#[test]
fn variants_are_drawn_by_weight() {
    assert_shares(many::<Guard>(1, 10_000).iter().map(|guard| guard.variant() as usize), &[7.0, 2.0, 1.0]);
    let names: Vec<_> = Guard::VARIANTS.iter().map(|variant| variant.name()).collect();
    assert_eq!(names, ["Regular", "Scout", "Brute", "Boss"]);
}

#[test]
fn components_are_drawn_by_chance_weight_and_condition() {
    let all = all_as(GuardVariant::Regular);
    let brain = |guard: &Guard| match guard.brain() {
        GuardBrain::Bold(_) => 0,
        GuardBrain::Shy(_) => 1,
        GuardBrain::Counter(_) => 2,
        GuardBrain::Probe(_) => unreachable!("only scouts have it"),
    };
    let both = all.iter().map(|guard| brain(guard) + 3 * usize::from(guard.ears().is_some()));
    assert_shares(both, &[5.0, 3.0, 2.0, 15.0, 9.0, 6.0]);
    assert!(all.iter().all(|guard| guard.belly().is_some() == (guard.params().weight > 80.0)));
    assert!(all.iter().all(|guard| guard.radio().is_none()));
}

#[test]
fn a_components_data_is_set_and_drawn() {
    let all = all_as(GuardVariant::Regular);
    assert!(all.iter().all(|guard| guard.eyes().power == guard.params().power));
    assert_uniform(all.iter().filter_map(Guard::ears).map(|ears| f64::from(ears.power) - 1.0));
    assert_shares(all.iter().filter_map(Guard::belly).map(|belly| belly.ticks as usize), &[4.0, 1.0]);
}

#[test]
fn a_variant_adds_to_the_end_of_a_layer_removes_and_replaces() {
    let mut scout = Guard::spawn_as(GuardVariant::Scout, 1, 2).unwrap();
    scout.flag_mut().unwrap().name = "banner";
    assert_eq!(
        trace(|log, host| scout.start_with(log, host)).0,
        "eyes:start radio:start scout:start banner:start"
    );
}

#[test]
fn a_variant_that_narrows_a_range_keeps_each_rank() {
    for (regular, scout) in all_as(GuardVariant::Regular).iter().zip(all_as(GuardVariant::Scout)) {
        assert_abs_diff_eq!(
            (regular.params().weight - 60.0) / 30.0,
            (scout.params().weight - 60.0) / 5.0,
            epsilon = 1e-5
        );
        assert_eq!(scout.params().power, scout.params().weight / 10.0);
    }
}

#[test]
fn a_variant_can_reverse_a_dependency_and_add_a_requirement() {
    let brutes = all_as(GuardVariant::Brute);
    assert!(brutes.iter().all(|brute| brute.params().weight == brute.params().power * 5.0));
    assert_uniform(brutes.iter().map(|brute| f64::from(brute.params().power - 25.0) / 5.0));
    assert_shares(brutes.iter().map(|brute| brute.radio().is_some().into()), &[1.0, 1.0]);
}

#[test]
fn every_way_of_spawning_agrees() {
    for (index, guard) in (0..).zip(many::<Guard>(2, 200)) {
        assert_eq!(Guard::spawn(2, index).unwrap(), guard);
        assert_eq!(Guard::spawn_as(guard.variant(), 2, index).unwrap(), guard);
        assert_eq!(Guard::from_genes(&Guard::genes(2, index).unwrap()).unwrap(), guard);
    }
    assert_eq!(Guard::population(2).nth(4_000_000_000).unwrap(), Guard::spawn(2, 4_000_000_000));

    let seed = StdRng::seed_from_u64(3).next_u64();
    assert_eq!(Guard::from_rng(&mut StdRng::seed_from_u64(3)), Guard::spawn(seed, 0));
}

#[test]
fn genes_choose_the_variant_and_the_components() {
    let mut genes = Guard::genes(3, 0).unwrap();
    genes.as_mut_slice().fill(Gene::new(0.9));
    for name in ["variant.Regular", "variant.Boss", "brain.Shy", "ears.if"] {
        *genes.get_mut(name).unwrap() = Gene::MIN;
    }
    let guard = Guard::from_genes(&genes).unwrap();
    assert_eq!(guard.variant(), GuardVariant::Regular);
    assert!(matches!(guard.brain(), GuardBrain::Shy(_)) && guard.ears().is_some());
    assert_eq!(genes.get("brain.Timid"), None);
}

#[test]
fn every_component_has_a_stream_of_its_own() {
    let scouts = all_as(GuardVariant::Scout);
    let streams = scouts.iter().flat_map(|scout| [scout.eyes().seed, scout.radio().unwrap().seed]);
    assert_eq!(streams.collect::<BTreeSet<_>>().len(), 2 * scouts.len());

    let reseeded = |scout: &Guard, seed| scout.clone().seeded(seed).eyes().seed;
    assert_eq!(reseeded(&scouts[0], 9), reseeded(&scouts[1], 9));
    assert_ne!(reseeded(&scouts[0], 9), reseeded(&scouts[0], 10));
}
