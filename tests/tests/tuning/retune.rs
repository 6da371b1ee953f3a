//! Retuning a live NPC.

use core::time::Duration;
use walkon::{Gene, Tuning, prelude::*};

use crate::soldier::*;

const RANGES: &str = "
    [params]
    weight = { min = 120, max = 150 }
    reload = '10s'
    ears.range = { min = 100, max = 200 }
    pilot.Coward.nerve = 77
    [chances]
    ears.lazy = 0.9
";

#[test]
fn a_retuned_npc_is_the_one_that_would_be_spawned_and_can_go_back() {
    let (tuning, plain) = (tuning(RANGES), army(&Tuning::default()));
    let mut live = plain.clone();
    live.iter_mut().for_each(|soldier| tuning.retune(soldier).unwrap());
    assert_eq!(live, army(&tuning));
    for (new, old) in live.iter().zip(&plain).filter(|(new, _)| new.variant() == SoldierVariant::Regular) {
        approx::assert_abs_diff_eq!(new.params().weight, old.params().weight + 60.0, epsilon = 1e-4);
    }
    live.iter_mut().for_each(|soldier| Tuning::default().retune(soldier).unwrap());
    assert_eq!(live, plain);
}

#[test]
fn it_keeps_its_variant_and_components_and_still_tunes_them() {
    let tuning =
        tuning("chances.ears = 0\nparams.ears.range = 5\nweights = { pilot.Pilot = 0, variant.Regular = 0 }");
    for mut old in army(&Tuning::default()) {
        let mut new = old.clone();
        tuning.retune(&mut new).unwrap();
        if let Some(ears) = old.ears_mut() {
            ears.data_mut().range = 5.0;
        }
        assert_eq!(new, old);
    }
}

#[test]
fn it_keeps_its_state_its_timers_and_data_whose_parameter_is_unchanged() {
    let mut soldier = tuning("params.reload = '2s'\nweights.pilot.Coward = 0").spawn(1, 0).unwrap();
    soldier.dispatch(&mut (), &Event::Fire).unwrap();
    soldier.tick(&mut (), Duration::from_millis(500)).unwrap();
    tuning(RANGES).retune(&mut soldier).unwrap();

    let SoldierPilot::Pilot(pilot) = soldier.pilot() else { panic!("{soldier:?}") };
    assert!(pilot.is_in(PilotStateId::Reloading));
    assert_eq!(pilot.time_left().to_duration(), Some(Duration::from_millis(1500)));
    assert_eq!((pilot.data().reload, pilot.data().grenades), (Duration::from_secs(10), 99));
}

#[test]
fn changed_genes_survive_when_they_are_given_and_an_error_changes_nothing() {
    let mut genes = Soldier::genes(1, 0).unwrap();
    *genes.get_mut("weight").unwrap() = Gene::MIN;
    *genes.get_mut("variant.Regular").unwrap() = Gene::MIN;
    let mut soldier = Soldier::from_genes(&genes).unwrap();
    tuning(RANGES).retune_from_genes(&mut soldier, &genes).unwrap();
    assert_eq!(soldier.params().weight, 120.0);
    assert_eq!(soldier, tuning(RANGES).from_genes(&genes).unwrap());

    let before = soldier.clone();
    *genes.get_mut("luck").unwrap() = Gene::MIN;
    assert!(Tuning::default().retune_from_genes(&mut soldier, &genes).is_err());
    assert_eq!(soldier, before);
}

#[test]
fn a_member_of_a_cast_keeps_its_ranks() {
    let (tuning, mut squad) = (tuning(RANGES), Soldier::cast(5, 6).unwrap());
    squad.iter_mut().for_each(|soldier| tuning.retune(soldier).unwrap());
    assert_eq!(squad, tuning.cast(5, 6).unwrap());
}
