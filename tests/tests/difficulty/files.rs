//! The stored formats. Every later release must open the fixtures: never write them again.

use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};
use walkon::difficulty::{MatchResult, Opponent, Picker, Roster};
use walkon::prelude::*;
use walkon::{Gene, Genes};

use crate::formats::{FORMATS, Format, assert_round_trip};

variants! {
    npc Archer {
        params { #[was(gold)] coins: u32 in 0..=999; brave: bool = chance(0.1); }
        variant Scout {}
        variant Sniper {}
    }
}

fn genes() -> Genes<Archer> {
    let mut genes = Archer::genes(u64::MAX, 4711).unwrap();
    *genes.get_mut("coins").unwrap() = Gene::new(0.25);
    genes
}

fn roster() -> Roster<Archer> {
    let robin = Opponent::new("Robin \"the Hood\"", genes(), 0.1 + 0.2).with_measure("range", 80.0);
    [robin, Opponent::new("Åsa", Archer::genes(7, 0).unwrap(), -1.5)].into_iter().collect()
}

fn picker() -> Picker {
    let mut picker = Picker::new(0.7, 7).unwrap();
    for result in [MatchResult::Win, MatchResult::Draw, MatchResult::Loss, MatchResult::Win] {
        let pick = picker.pick([-2.0, -1.0, 0.0, 1.0]).unwrap();
        picker.record(pick.rating, result);
    }
    picker
}

fn check_fixtures<T: Serialize + DeserializeOwned + PartialEq + Debug>(name: &str, value: &T) {
    for (format, extension) in [(Format::Json, "json"), (Format::Ron, "ron"), (Format::Postcard, "postcard")]
    {
        let path = format!("{}/fixtures/difficulty-1/{name}.{extension}", env!("CARGO_MANIFEST_DIR"));
        let file = std::fs::read(path).unwrap();
        assert_eq!(format.write(value), file, "a new layout needs a new version");
        assert_eq!(format.read::<T>(&file).unwrap(), *value);
    }
}

#[test]
fn the_fixtures_open() {
    check_fixtures("genes", &genes());
    check_fixtures("roster", &roster());
    check_fixtures("picker", &picker());
}

#[test]
fn every_bit_of_a_gene_survives() {
    for index in 0..200 {
        assert_round_trip(&Archer::genes(3, index).unwrap());
    }
    let mut extreme = genes();
    extreme.as_mut_slice()[..3].copy_from_slice(&[Gene::MIN, Gene::MAX, Gene::new(f64::EPSILON / 2.0)]);
    assert_round_trip(&extreme);
}

/// The error of loading `value` after an edit of its JSON.
#[track_caller]
fn refusal<T: Serialize + DeserializeOwned + Debug>(value: &T, from: &str, to: &str) -> String {
    let edited = serde_json::to_string(value).unwrap().replacen(from, to, 1);
    let error = serde_json::from_str::<T>(&edited).unwrap_err().to_string();
    error.split(" at line").next().unwrap().into()
}

#[test]
fn a_wrong_file_is_refused_with_the_reason() {
    let newer = |format| format!("this `{format}` has version 2, and this release of walkon reads version 1");
    assert_eq!(refusal(&genes(), "n\":1", "n\":2"), newer("walkon-genes"));
    assert_eq!(refusal(&roster(), "n\":1", "n\":2"), newer("walkon-roster"));
    assert_eq!(refusal(&picker(), "n\":1", "n\":2"), newer("walkon-picker"));
    assert_eq!(refusal(&roster(), "-roster", "-genes"), "this is a `walkon-genes`, not a `walkon-roster`");
    assert_eq!(
        refusal(&genes(), "\"npc\":\"Archer\",", ""),
        "this is no `walkon-genes`: it has no `npc` entry"
    );
    assert_eq!(refusal(&genes(), "\"index\"", "\"seed\""), "this `walkon-genes` has two `seed` entries");
    assert_eq!(refusal(&genes(), "\"0.25\"", "\"NaN\""), "the gene `coins` is NaN, outside 0 to 1");
    assert_eq!(refusal(&genes(), "brave", "gold"), "the gene `coins` is given twice");
    assert_eq!(
        refusal(&picker(), "\"0.7\"", "\"70\""),
        "a picker's target must be from 0.01 to 0.99, not 70"
    );
    assert_eq!(refusal(&picker(), "[", "[1,"), "a picker's `weights` must be 64 numbers, not all 0");
}

#[test]
fn damage_gives_an_error_or_something_usable() {
    fn damage<T: Serialize + DeserializeOwned>(value: &T, mut using: impl FnMut(T)) {
        for format in FORMATS {
            let file = format.write(value);
            for at in 0..file.len() {
                assert!(format.read::<T>(&file[..at]).is_err());
                let mut flipped = file.clone();
                flipped[at] ^= 1 << (at % 8);
                format.read(&flipped).map(&mut using).ok();
            }
        }
    }
    damage(&roster(), |roster| assert!(roster.opponents().iter().all(|opponent| opponent.spawn().is_ok())));
    damage(&picker(), |mut picker| {
        picker.record(0.0, MatchResult::Win);
        assert!(picker.pick([0.0]).unwrap().win_chance.is_finite());
    });
}
