//! After a reload of its numbers, an NPC type draws what the edited source does when it is compiled.
#![cfg(all(feature = "hot", debug_assertions))]
#![expect(clippy::excessive_precision, reason = "one `f32` would differ if it were rounded twice")]

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Serialize, de::DeserializeOwned};
use walkon::__private::reload::{Report, offer, reports};
use walkon::{Crowd, Npc, Tuning};
use walkon_compiler::{Macro, tool};

walkon::statechart! {
    #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    pub chart Eyes { let range: f32; let blinks: u8; let lazy: bool; state Open {} }

    #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    pub chart Walk(pace: u16) { state Walking {} }
}

/// Declares an NPC in a module of its own, beside its text.
macro_rules! version {
    ($module:ident: $($npc:tt)*) => {
        mod $module {
            #[allow(unused_imports, reason = "not every NPC has components")]
            use super::*;
            pub const TEXT: &str = stringify!($($npc)*);
            walkon::variants! {
                #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
                $($npc)*
            }
        }
    };
}

/// Offers `text` to the `Guard` in `module`, which must have been used.
fn reload(module: &str, text: &str) -> Report {
    let found = tool::declarations(Macro::Variants, text.parse().unwrap(), Path::new(""));
    let path = format!("numbers::{module}::Guard");
    offer(&path, &found.npcs[0].reload_source("src/guard.rs"));
    reports().into_iter().find(|report| report.path == path).unwrap()
}

/// The results of every way to draw, as text.
fn draws<N: Npc<Given: Default> + Serialize + DeserializeOwned>(old_save: &str) -> Vec<String> {
    let json = |npc: N| serde_json::to_string(&npc).unwrap();
    let tuned = Tuning::<N>::from_toml("params.sight = { max = 99 }").unwrap();
    let mut draws = vec![Tuning::<N>::default().to_toml(), tuned.to_toml()];
    for index in 0..200 {
        draws.push(json(N::spawn(7, index).unwrap()));
        draws.push(json(N::spawn_as(N::VARIANTS[1], 7, index).unwrap()));
        draws.push(json(N::given(N::Given::default()).spawn(7, index).unwrap()));
        draws.push(json(N::from_genes(&N::genes(7, index).unwrap()).unwrap()));
        draws.push(json(tuned.spawn(7, index).unwrap()));
        draws.push(N::explain(7, index).unwrap().to_string());
        draws.push(format!("{:?}", N::variants(index, 20).unwrap()));
    }
    draws.extend(N::cast(7, 20).unwrap().into_iter().map(json));
    draws.push(serde_json::to_string(&Crowd::<N>::spawn(7, 20).unwrap()).unwrap());

    let mut veteran: N = serde_json::from_str(old_save).unwrap();
    draws.push(serde_json::to_string(&veteran).unwrap());
    Tuning::default().retune(&mut veteran).unwrap();
    draws.push(json(veteran));
    draws
}

version! { built:
    pub npc Guard {
        given { level: u8 = 1; }
        params {
            sight: f32 in 20.0..=60.0 ~ normal(40.0, 8);
            mood: i16 in -5..5;
            reload: core::time::Duration in 1s..=3s ~ triangular(2s);
            gold: u64 in 1..=1000 ~ log_uniform;
            height: f64 in 1.5..=2.0 + f64::from(level);
            armour: f32 = 0.5;
            brave: bool = chance(0.1);
            cry: char = one_of { 3 => 'a', 1_u8 => 'b', 0.5_f32 => 'c' };
        }
        require sight > 30.0;
        components {
            eyes: Eyes { range in 1.0..2.0, blinks: 3, lazy: chance(0.2) } if chance(0.9);
            legs: one_of { 7 => Walk(pace: 2), 0 => Eyes };
        }
        #[weight(9)] variant Regular {}
        variant Scout { set mood in 0..=1; }
        #[count(1..3)] variant Sergeant {}
        #[count(1)] variant Captain {}
    }
}

version! { edited:
    pub npc Guard {
        given { level: u8 = 4; }
        params {
            sight: f32 in 25.1..=70.3 ~ normal(50, 9.5);
            mood: i16 in 2..300;
            reload: core::time::Duration in 250ms..=1min ~ triangular(1.5);
            gold: u64 in 10..=18446744073709551615 ~ log_uniform;
            height: f64 in -0.1..=2.0 + f64::from(level);
            armour: f32 = 1.000_000_178_813_934_326_171_874_99;
            brave: bool = chance(1);
            cry: char = one_of { 0.25 => 'a', 2_u8 => 'b', 0.1_f32 => 'c' };
        }
        require sight > 30.0;
        components {
            eyes: Eyes { range in 3.0..4.5, blinks: 255, lazy: chance(0.7) } if chance(0.5);
            legs: one_of { 1 => Walk(pace: 9), 2 => Eyes };
        }
        #[weight(1.5)] variant Regular {}
        #[weight(4)] variant Scout { set mood in -9..=-7; }
        #[count(2..6)] variant Sergeant {}
        #[count(3)] variant Captain {}
    }
}

#[test]
fn every_way_to_draw_follows_the_numbers_there_and_back() {
    let veteran = built::Guard::spawn(7, 3).unwrap();
    let mut save = serde_json::to_value(veteran).unwrap();
    save["params"].as_object_mut().unwrap().remove("mood").unwrap();
    let save = &save.to_string();
    let (before, compiled) = (draws::<built::Guard>(save), draws::<edited::Guard>(save));
    assert_ne!(before, compiled);

    let report = reload("built", edited::TEXT);
    assert_eq!((report.reloads, report.refusals), (1, vec![]));
    for (reloaded, compiled) in draws::<built::Guard>(save).iter().zip(&compiled) {
        assert_eq!(reloaded, compiled);
    }

    assert_eq!(reload("built", edited::TEXT).reloads, 1);
    assert_eq!(reload("built", built::TEXT).reloads, 2);
    assert_eq!(draws::<built::Guard>(save), before);
    assert_eq!(built::Guard::spawn(7, 3).unwrap(), veteran);
}

version! { strict:
    pub npc Guard {
        params {
            arrows: u8 in 5..=5;
            sight: f32 = 2.0 * 1.5;
            nap: core::time::Duration = 1s;
            luck: f32 = 0.5;
            size: u8 = one_of { 1 => 3, 1 => 4, };
        }
        #[count(1..=MOST)] variant Sergeant {}
        variant Regular {}
    }
}

const MOST: usize = 2;

const STRICT: &str = "pub npc Guard {
    params {
        /// Docs and comments may come and go.
        arrows: u8 in 9..=9; // So may trailing commas.
        sight: f32 = 2.0 * 1.50;
        nap: core::time::Duration = 1000ms;
        luck: f32 = 0.5;
        size: u8 = one_of { 1 => 3, 1 => 4 };
    }
    #[count(1..=MOST)] variant Sergeant {}
    #[weight(1)] variant Regular {}
}";

#[test]
fn any_other_change_is_refused_at_its_line_and_the_last_numbers_stay() {
    let arrows = || strict::Guard::spawn(7, 0).unwrap().params().arrows;
    assert_eq!(arrows(), 5);
    for same in [strict::TEXT, &STRICT.replace("9..=9", "5..=0x5")] {
        let report = reload("strict", same);
        assert_eq!((report.reloads, report.refusals), (0, vec![]));
    }
    assert_eq!(reload("strict", STRICT).reloads, 1);

    let only = "and only an NPC's numbers reload";
    let mistakes = [
        ("9..=9", "7..=256", 4, "`256` does not fit its type, which holds 0 to 255"),
        ("9..=9", "-1..=7", 4, "`-1` does not fit its type, which holds 0 to 255"),
        ("9..=9", "7..=7.5", 4, "`7.5` does not fit its type, which is a whole number"),
        ("9..=9", "7..=8_u16", 4, "`8_u16` has another type than the build's number"),
        ("9..=9", "8..=7", 4, "this range is empty: write the lower end first"),
        ("9..=9", "7..=MOST", 4, &format!("`MOST` stands where the build has `5`, {only}")),
        ("u8 in", "u16 in", 4, &format!("`u16` stands where the build has `u8`, {only}")),
        ("2.0 *", "3.0 *", 5, "`3.0` is part of a formula or a name, which is compiled"),
        ("2.0 *", "2.0 +", 5, &format!("`+` stands where the build has `*`, {only}")),
        ("1000ms", "1000", 6, "`1000` does not fit its type, which is a time such as `1s`"),
        ("0.5", "1", 7, "`1` does not fit its type, which is a float such as `1.0`"),
        ("0.5", "1e39", 7, "`1e39` is too large for its type"),
        ("luck:", "age: u8 = 1; luck:", 7, &format!("`age` stands where the build has `luck`, {only}")),
        ("=> 4", "=> 5", 8, "`5` is part of a formula or a name, which is compiled"),
        ("1 => 4", "1s => 4", 8, "`1s` is a time, and a weight or a chance is a number"),
        ("count(1", "count(3", 10, "the range of this count is empty"),
        (
            "Regular {}",
            "Regular {} variant Cook {}",
            11,
            &format!("`variant` stands where the build has `}}`, {only}"),
        ),
    ];
    for (old, new, line, reason) in mistakes {
        let report = reload("strict", &STRICT.replace(old, new));
        let refusals =
            Vec::from_iter(report.refusals.iter().map(|each| (&*each.file, each.line, &*each.reason)));
        assert_eq!((refusals, report.reloads, arrows()), (vec![("src/guard.rs", line, reason)], 1, 9));
    }
    assert_eq!(reload("strict", STRICT).refusals, []);
}

version! { unused: pub npc Guard { params { arrows: u8 = 5; } } }

#[test]
fn a_type_takes_what_was_offered_before_its_first_use() {
    let edited = unused::TEXT.replace('5', "6");
    let found = tool::declarations(Macro::Variants, edited.parse().unwrap(), Path::new(""));
    offer("numbers::unused::Guard", &found.npcs[0].reload_source("src/guard.rs"));
    assert_eq!(unused::Guard::spawn(7, 0).unwrap().params().arrows, 6);

    for damaged in ["", "src/guard.rs", "src/guard.rs\n\t\n1 \twhole  "] {
        offer("numbers::unused::Guard", damaged);
        assert_eq!(unused::Guard::spawn(7, 0).unwrap().params().arrows, 6);
    }
}

version! { tuned:
    pub npc Guard { params { arrows: u8 in 1..=9; luck: u8 in 1..=9; } }
}

#[test]
fn the_living_keep_their_values_until_retuned_and_a_tuning_still_overrides() {
    type Guard = tuned::Guard;
    let values = |guard: &Guard| (guard.params().arrows, guard.params().luck);
    let tuning = Tuning::<Guard>::from_toml("params.luck = { min = 9 }").unwrap();
    let crowd = Crowd::<Guard>::spawn(7, 50).unwrap();
    let (before, save) = (
        Vec::from_iter(crowd.iter().map(|(_, guard)| values(guard))),
        serde_json::to_string(&crowd).unwrap(),
    );

    let report = reload("tuned", &tuned::TEXT.replacen("1..=9", "101..=109", 1).replace("1..=9", "2..=10"));
    assert_eq!((report.reloads, report.refusals), (1, vec![]));
    let loaded: Crowd<Guard> = serde_json::from_str(&save).unwrap();
    assert!(loaded.iter().map(|(_, guard)| values(guard)).eq(before.iter().copied()));

    let mut lucks = BTreeSet::new();
    for ((_, &guard), (arrows, luck)) in crowd.iter().zip(before) {
        let mut guard = guard;
        Tuning::default().retune(&mut guard).unwrap();
        assert_eq!(values(&guard), (arrows + 100, luck + 1));
        tuning.retune(&mut guard).unwrap();
        assert_eq!(guard.params().arrows, arrows + 100);
        lucks.insert(guard.params().luck);
    }
    assert_eq!(lucks, [9, 10].into());
}
