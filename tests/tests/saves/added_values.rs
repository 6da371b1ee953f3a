//! Data, parameters and components that a save lacks are as a spawn would make them.

use serde::{Deserialize, Serialize};
use serde_json::json;
use walkon::save::{Lenient, MisfitKind};
use walkon::{Tuning, prelude::*};

use crate::formats::{Format, charts, load, npcs, patch};
use crate::log::Log;

/// It has no `Default`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reach(u32);

charts! {
    chart Bow { state Drawn { let arrows: u32 = 3; } }
    chart Longbow {
        let range: u32;
        let spread: u32;
        state Drawn {
            let arrows: u32 = 3;
            let drop: u32 = 6000 / self.range;
            let reach: Reach = Reach(self.range + self.drop);
            every 1s..9s => {}
        }
    }
    chart Club { let range: u32 = 1; state Drawn {} }
    chart Lens { #[serde(skip)] let zoom: u32; state Look { #[serde(skip)] let far: u32 = self.zoom * 2; let blinks: u8; } }
    chart Scout {
        context log: Log;
        state Walk {
            let steps: u32 = 0;
            #[serde(skip)] let path: Vec<bool> = vec![log.flag];
            #[serde(skip)] let length: usize = self.path.len();
            entry { self.steps = 5; }
            during { log.say(format!("{} {:?} {}", self.steps, self.path, self.length)); }
        }
    }
    chart Stubborn {
        context log: Log;
        state Walk { let steps: u32; #[serde(skip)] let reach: Reach = Reach(log.flag.into()); }
    }
}

npcs! {
    npc Levy { components { arm: one_of { Ranged: 1 => Bow, 1 => Club }; spare: none later Bow; } }
    npc Veteran {
        params { range: u32 in 20..60; }
        components {
            arm: one_of { Ranged: 1 => Longbow { range, spread in 0..1000 }, 9 => Club };
            spare: none later Longbow;
        }
    }
    npc Archer {
        params { range: u32 in 20..60; }
        components { arm: one_of { Ranged: 1 => Longbow { range, spread in 0..1000 } }; }
    }
    npc Brute { components { arm: Club; } }
    npc Watcher { params { zoom: u32 in 2..90; } components { eye: Lens { zoom }; glass: Lens { zoom in 2..90 }; } }
    npc Few { variant Captain { add horn: Club; } variant Private {} }
    npc All { components { horn: Club; } variant Captain {} variant Private {} }
    npc Both { variant Captain { add horn: Club; } variant Private { add horn: Club; } variant Cook {} }
}

/// Started ones that hold a bow, with their indices.
fn bowmen() -> impl Iterator<Item = (Levy, u64)> {
    let levies = Levy::population(1).map(Result::unwrap).zip(0..);
    levies
        .filter(|(levy, _)| matches!(levy.arm(), LevyArm::Ranged(_)))
        .take(20)
        .map(|(levy, index)| (started(levy), index))
}

fn started<M: Step<()>>(mut machine: M) -> M {
    machine.start(&mut ()).unwrap();
    machine
}

#[test]
fn a_component_is_completed_as_its_own_kind_whatever_the_odds_are_now() {
    for (levy, index) in bowmen() {
        let veteran = started(patch::<Veteran>(&levy));
        let spawned = started(Archer::spawn(1, index).unwrap());
        assert_eq!(*veteran.arm(), VeteranArm::Ranged(spawned.arm().clone()));
    }
}

#[test]
fn a_component_that_was_swapped_in_gets_the_streams_of_its_slot() {
    for index in 0..5 {
        let (mut levy, mut veteran) = (Levy::spawn(1, index).unwrap(), Veteran::spawn(1, index).unwrap());
        levy.replace_spare(&mut (), Bow::new()).unwrap();
        veteran.replace_spare(&mut (), Longbow::new()).unwrap();
        assert_eq!(patch::<Veteran>(&levy).spare(), veteran.spare());
    }
}

#[test]
fn what_is_added_follows_the_tuning_that_is_loaded_with() {
    let file = "params.range = { min = 500, max = 600 }";
    let (tuning, other) = (Tuning::<Archer>::from_toml(file).unwrap(), Tuning::<Veteran>::default());
    for (levy, index) in bowmen() {
        let tuned: Archer = tuning.while_loading(|| other.while_loading(|| patch(&levy)));
        assert_eq!(started(tuned), started(tuning.spawn(1, index).unwrap()));
        let plain: Archer = patch(&levy);
        assert_eq!(plain.params(), Archer::spawn(1, index).unwrap().params());
        assert_eq!(tuning.while_loading(|| load::<Archer>(&plain)), plain);
    }
}

#[test]
fn a_removed_alternative_is_not_taken_for_the_one_that_remains() {
    let (levy, index) = bowmen().next().unwrap();
    let check = |lenient: Lenient<Brute>| {
        let found =
            Vec::from_iter(lenient.repairs().iter().map(|each| (each.kind(), each.slot(), each.name())));
        assert_eq!(found, [(MisfitKind::ComponentGone, Some("arm"), "Ranged")]);
        assert_eq!(lenient.into_inner().arm(), Brute::spawn(1, index).unwrap().arm());
    };
    check(load(&levy));

    let mut save = serde_json::to_value(&levy).unwrap();
    assert_eq!(save.as_object_mut().unwrap().remove("alternatives"), Some(json!(["arm"])));
    let text = save.to_string();
    check(serde_json::from_str(&format!(r#"{},"alternatives":["arm"]}}"#, &text[..text.len() - 1])).unwrap());
}

#[test]
fn a_slot_that_a_variant_gains_is_filled() {
    let private = started(Few::spawn_as(FewVariant::Private, 1, 0).unwrap());
    assert_eq!(*patch::<All>(&private).horn(), Club::new());
    assert_eq!(patch::<Both>(&private).horn(), Some(&Club::new()));

    let mut captain = Few::spawn_as(FewVariant::Captain, 1, 0).unwrap();
    captain.remove_horn(&mut ()).unwrap();
    assert_eq!(patch::<Both>(&captain).horn(), None);
}

#[test]
fn skipped_data_in_an_npc_is_set_again() {
    for watcher in Watcher::population(1).take(5).map(Result::unwrap).map(started) {
        assert_eq!(load::<Watcher>(&watcher), watcher);
    }
}

#[test]
fn skipped_state_data_that_needs_the_context_is_made_at_the_next_step() {
    let (mut log, mut scout) = (Log::default(), Scout::new());
    log.start(&mut scout);
    let mut loaded: Scout = patch(&scout);
    log.flag = true;
    assert_eq!(log.tick(&mut loaded, 1), "5 [true] 1");
}

#[test]
fn without_a_default_to_hold_its_place_it_is_a_misfit() {
    let mut chart = Stubborn::new();
    Log::default().start(&mut chart);
    let lenient: Lenient<Stubborn> = Format::Json.convert(&chart).unwrap();
    assert_eq!(lenient.into_exact().unwrap_err().kind(), MisfitKind::DataMissing);
}

mod own_names {
    use super::*;

    mod save {
        pub const FILES: u32 = 4;
        pub type Slot = u32;
    }
    const PLAN: u32 = 7;
    struct WalkonDeserializer;

    impl WalkonDeserializer {
        const SIZE: u32 = 2;
    }

    npcs! { npc Clerk { params { files: save::Slot = save::FILES + PLAN + WalkonDeserializer::SIZE; } } }

    #[test]
    fn a_formula_may_use_the_names_that_saves_do() {
        assert_eq!(patch::<Clerk>(&Brute::spawn(1, 0).unwrap()).params().files, 13);
    }
}
