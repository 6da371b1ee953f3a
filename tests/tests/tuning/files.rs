//! A file gives the NPCs that the same numbers would in the declaration.

use core::time::Duration;
use walkon::{Tuning, prelude::*};
use walkon_examples::village::Villager;

use crate::soldier::*;

const VERSION_1: &str = include_str!("../../fixtures/tuning-1/soldier.toml");

variants! {
    #[derive(Debug)]
    npc Recompiled {
        events Event;
        params {
            #[was(mass)]
            weight: f32 in 55.0..=70.0;
            fitness: f32 in weight / 100.0..=1.5;
            sight: f32 in 20.0..=60.0 ~ normal(30.0, 5.0);
            grenades: u8 in 1..9 ~ log_uniform;
            reload: Duration = 1.5s;
            luck: f64 in 0.0..=1.0;
            pay: u32 = 20;
            left_handed: bool = true;
            armour: f32 = weight * 0.4;
        }
        require luck > 0.5;
        components {
            ears: Ears { range in 10.0..=20.0 ~ triangular(12.0), lazy: chance(0.75) } if chance(0.5);
            pilot: one_of { 1 => Pilot { reload, grenades, nerve in 5..=9 }, 1 => Coward { nerve: 1 } };
        }
        #[weight(8)] variant Regular {}
        #[weight(5)] variant Scout {
            set weight in 60.0..=61.0;
            remove ears;
        }
    }
}

#[test]
fn a_file_of_version_1_is_as_good_as_recompiling() {
    for (tuned, recompiled) in army(&tuning(VERSION_1)).iter().zip(Recompiled::population(7)) {
        assert_eq!(
            format!("{tuned:?}"),
            format!("{:?}", recompiled.unwrap()).replace("Recompiled", "Soldier")
        );
    }
}

#[test]
fn no_file_an_empty_one_and_the_defaults_change_nobody() {
    fn check<N: Npc + PartialEq + core::fmt::Debug>() {
        let defaults = Tuning::<N>::default().to_toml();
        for tuning in
            [Tuning::default(), Tuning::from_toml("").unwrap(), Tuning::from_toml(defaults).unwrap()]
        {
            assert!(tuning.population(3).take(500).eq(N::population(3).take(500)));
        }
    }
    check::<Soldier>();
    check::<Villager>();
}

#[test]
fn a_written_tuning_reads_back() {
    let original = tuning(VERSION_1);
    assert_eq!(army(&tuning(&original.to_toml())), army(&original));
}

#[test]
fn the_defaults_are_commented() {
    let file = Tuning::<Soldier>::default().to_toml();
    let expected = r#"
[params]
# In kilograms.
weight = { min = 60, max = 90 }
fitness = { max = 1.5 }  # the game works out min, unless given here
sight = { min = 20, max = 60, mean = 40, sd = 8 }
grenades = { min = 0, below = 4 }
reload = { min = "1s", max = "3s", mode = "1.5s" }
luck = { min = 0, max = 1 }
pay = 12
ears.range = { min = 10, max = 20 }
pilot.Pilot.nerve = { min = 5, max = 9 }
pilot.Coward.nerve = { min = 0, max = 4 }

[chances]
left_handed = 0.1
ears = 0.9
"ears.lazy" = 0.2

[weights]
pilot.Pilot = 7
pilot.Coward = 3
variant.Regular = 8
# Light on its feet.
variant.Scout = 2

[variants.Scout.params]
weight = { min = 60, max = 65 }
"#;
    assert_eq!(file.split_once("version = 1\n").unwrap().1, expected);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let wide =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{FEFF}{VERSION_1}").encode_utf16().flat_map(bytes).collect();
    let saved: [Vec<u8>; 7] = [
        format!("\u{FEFF}{VERSION_1}").into(),
        VERSION_1.replace('\n', "\r\n").into(),
        VERSION_1.replace('\n', "\r").into(),
        VERSION_1.replace(' ', "\u{A0}").into(),
        [b"# caf\xE9\n", VERSION_1.as_bytes()].concat(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
    ];
    for bytes in saved {
        assert_eq!(Tuning::from_toml(bytes), Ok(tuning(VERSION_1)));
    }
}

#[test]
fn a_value_reads_the_same_however_it_is_spelled() {
    let same: [&[&str]; 6] = [
        &["params.weight = 55.0", "params.weight = 55", "params.weight = ' 55 '", "params.mass = 5.5e1"],
        &["params.pay = 1000", "params.pay = 1000.0", "params.pay = 1_000", "params.pay = '1000'"],
        &["params.reload = '1.5s'", "params.reload = '1.5 s'", "params.reload = '1 Second 500ms'"],
        &["chances.ears = 0.5", "chances.ears = '50 %'", "chances.ears.if = 0.5"],
        &["chances.left_handed = 1", "params.left_handed = true"],
        &["weights.pilot.Coward = 1", "[weights]\n'pilot.Coward' = 1", "[weights.pilot]\nCoward = 1.0"],
    ];
    for spellings in same {
        assert_ne!(tuning(spellings[0]), Tuning::default());
        for spelling in spellings {
            assert_eq!(tuning(spelling), tuning(spellings[0]), "{spelling}");
        }
    }
}

#[test]
fn other_formats_have_the_same_layout() {
    let json = r#"{ "params": { "weight": { "min": 55 } }, "chances": { "ears": 0.1 } }"#;
    let expected = tuning("params.weight.min = 55\nchances.ears = 0.1");
    assert_eq!(serde_json::from_str::<Tuning<Soldier>>(json).unwrap(), expected);
    assert_eq!(ron::from_str::<Tuning<Soldier>>(json).unwrap(), expected);
    let error = serde_json::from_str::<Tuning<Soldier>>(&json.replace("ears", "eers")).unwrap_err();
    assert_eq!(error.to_string(), "there is no `eers` in [chances]: did you mean `ears`?");
}

#[test]
fn a_tuned_spawn_allocates_nothing() {
    let tuning = tuning(VERSION_1);
    let count = allocation_counter::measure(|| tuning.retune(&mut tuning.spawn(1, 2).unwrap()).unwrap());
    assert_eq!(count.count_total, 0);
}
