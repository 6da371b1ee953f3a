//! Rules as part of an NPC: varied, saved, and run without allocating.

use serde::{Deserialize, Serialize};
use walkon::fuzzy::{Band, Latch};
use walkon::prelude::*;

use crate::hysteresis::*;

variants! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    npc Guard {
        context f32;
        params { caution: f32 in 60.0..=140.0; }
        components {
            nerves: ByLatch { morale: Morale { caution } };
            mind: ByBand { morale: Morale { caution } };
        }
    }
}

#[test]
fn each_npc_takes_fright_at_its_own_distance() {
    let mut distances = Vec::new();
    for guard in Guard::population(7).take(50) {
        let mut guard = guard.unwrap();
        let distance = (0..100_u8).rev().map(f32::from).find(|distance| {
            guard.tick(&mut distance.clone(), FRAME).unwrap();
            guard.nerves().data().afraid.is_on()
        });
        assert_eq!(distance, Some((0.4 * guard.params().caution).floor()));
        distances.extend(distance.map(|distance| distance as u8));
    }
    distances.sort();
    distances.dedup();
    assert!(distances.len() > 15, "{distances:?}");
}

#[test]
fn a_save_at_any_tick_goes_on_as_the_original_does() {
    let mut guard = Guard::spawn(7, 1).unwrap();
    for mut enemy in NOISY {
        let from_json: Guard = serde_json::from_str(&serde_json::to_string(&guard).unwrap()).unwrap();
        let from_bytes: Guard = postcard::from_bytes(&postcard::to_allocvec(&guard).unwrap()).unwrap();
        guard.tick(&mut enemy, FRAME).unwrap();
        for mut loaded in [from_json, from_bytes] {
            loaded.tick(&mut enemy, FRAME).unwrap();
            assert_eq!(loaded, guard);
        }
    }
}

#[test]
fn the_saved_forms_are_plain() {
    let mut band = Band::new();
    band.update(9, [1, 2], 0);
    let (values, text) =
        ((Morale::default(), Latch::from(true), Band::new(), band), r#"[{"caution":100.0},true,null,2]"#);
    assert_eq!(serde_json::to_string(&values).unwrap(), text);
    assert_eq!(serde_json::from_str::<(Morale, Latch, Band, Band)>(text).unwrap(), values);
}

#[test]
fn inferring_and_failing_allocate_nothing() {
    let counted = allocation_counter::measure(|| {
        let mut guard = Guard::spawn(7, 1).unwrap();
        NOISY.into_iter().for_each(|mut enemy| guard.tick(&mut enemy, FRAME).unwrap());
        assert!(guard.mind().is_in(ByBandStateId::Attack));
        Morale::default().infer(MoraleInputs { enemy: f32::NAN }).unwrap_err();
    });
    assert_eq!(counted.count_total, 0);
}
