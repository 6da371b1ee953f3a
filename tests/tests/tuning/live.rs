//! `explain_npc` and `retune` say what a live NPC has, or fail.

use walkon::{Gene, SpawnErrorKind, Tuning, prelude::*};

use crate::soldier::*;

const HEAVY: &str = "params.weight = { min = 120, max = 150 }";

fn regular(tuning: &Tuning<Soldier>) -> Soldier {
    let is_typical = |each: &Soldier| each.ears().is_some() && each.pilot().name() == "Pilot";
    army(tuning).into_iter().find(is_typical).unwrap()
}

#[track_caller]
fn assert_unexplained(tuning: &Tuning<Soldier>, soldier: &Soldier, part: &str) {
    assert_eq!(
        tuning.explain_npc(soldier).unwrap_err().to_string(),
        format!(
            "cannot explain this Soldier: its `{part}` is not what this tuning draws for it; \
             it has been changed, or it was drawn with other numbers"
        )
    );
}

#[test]
fn an_npc_is_explained_however_it_was_spawned_or_retuned() {
    let heavy = tuning(HEAVY);
    let mut all = heavy.cast(3, 10).unwrap();
    for index in 0..50 {
        let mut retuned = tuning("params.ears.range = 1\nparams.luck = 1").spawn(3, index).unwrap();
        heavy.retune(&mut retuned).unwrap();
        let from_genes = heavy.from_genes(&heavy.genes(3, index).unwrap()).unwrap();
        all.extend([retuned, from_genes, heavy.spawn_as(SoldierVariant::Scout, 3, index).unwrap()]);
    }
    for soldier in &all {
        let why = heavy.explain_npc(soldier).unwrap();
        let number = |name| why.get(name).and_then(|draw| draw.number());
        assert_eq!(number("weight"), Some(soldier.params().weight.into()));
        assert_eq!(number("luck"), Some(soldier.params().luck));
        assert_eq!(number("ears.range"), soldier.ears().map(|ears| ears.data().range.into()));
        assert!(!why.to_string().contains("a spawn gives"), "{why}");
    }
}

#[test]
fn edited_genes_are_neither_explained_nor_reset() {
    let (plain, mut genes) = (Tuning::default(), Soldier::genes(1, 0).unwrap());
    let original = genes.clone();
    *genes.get_mut("sight").unwrap() = Gene::MAX;
    let mut retuned = Soldier::spawn(1, 0).unwrap();
    plain.retune_from_genes(&mut retuned, &genes).unwrap();
    for mut soldier in [Soldier::from_genes(&genes).unwrap(), plain.from_genes(&genes).unwrap(), retuned] {
        let before = soldier.clone();
        assert_eq!(plain.explain_npc(&soldier).unwrap_err().kind(), SpawnErrorKind::EditedGenes);
        assert_eq!(
            tuning(HEAVY).retune(&mut soldier).unwrap_err().to_string(),
            "cannot retune or explain this Soldier: it was made from edited genes, which it does not remember; \
             give them to `retune_from_genes` or `explain_genes`"
        );
        assert_eq!(soldier, before);
        plain.retune_from_genes(&mut soldier, &original).unwrap();
        plain.retune(&mut soldier).unwrap();
    }
}

#[test]
fn genes_that_only_pick_the_variant_and_components_need_not_be_remembered() {
    let mut genes = Soldier::genes(1, 0).unwrap();
    for name in ["variant.Regular", "pilot.Coward", "ears.if"] {
        *genes.get_mut(name).unwrap() = Gene::MIN;
    }
    let mut soldier = Soldier::from_genes(&genes).unwrap();
    tuning(HEAVY).retune(&mut soldier).unwrap();
    assert_eq!(soldier, tuning(HEAVY).from_genes(&genes).unwrap());
}

#[test]
fn what_another_tuning_drew_or_the_game_has_changed_is_an_error() {
    let plain = &Tuning::default();
    assert_unexplained(plain, &regular(&tuning(HEAVY)), "weight");
    let changed = |change: fn(&mut Soldier)| {
        let mut soldier = regular(plain);
        change(&mut soldier);
        soldier
    };
    assert_unexplained(plain, &changed(|soldier| soldier.data_mut().left_handed ^= true), "left_handed");
    assert_unexplained(plain, &changed(|soldier| soldier.remove_ears(&mut ()).unwrap()), "ears");
    let replaced =
        changed(|soldier| soldier.replace_pilot(&mut (), SoldierPilot::Coward(Coward::new())).unwrap());
    assert_unexplained(plain, &replaced, "pilot");

    let (cowardly, mut kept) = (tuning("weights.pilot.Pilot = 0"), regular(plain));
    cowardly.retune(&mut kept).unwrap();
    assert_unexplained(&cowardly, &kept, "pilot");
    // No row is about `pay`.
    assert_eq!(
        plain.explain_npc(&changed(|soldier| soldier.data_mut().pay += 1)),
        plain.explain_npc(&regular(plain))
    );
}

#[test]
fn a_components_data_is_shown_as_it_is_now() {
    let (plain, mut soldier) = (Tuning::default(), regular(&Tuning::default()));
    let drawn = plain.explain_npc(&soldier).unwrap();
    let lazy = !soldier.ears().unwrap().data().lazy;
    soldier.replace_ears(&mut (), Ears::with(EarsData { range: 99.0, lazy })).unwrap();
    let why = plain.explain_npc(&soldier).unwrap();
    assert_eq!(why.get("ears.range").unwrap().number(), Some(99.0));
    assert_eq!(why.get("ears.lazy").unwrap().value(), lazy.to_string());
    for name in ["ears.range", "ears.lazy"] {
        let row = why.to_string().lines().find(|row| row.contains(name)).unwrap().to_owned();
        assert!(row.ends_with(&format!("a spawn gives {}", drawn.get(name).unwrap().value())), "{why}");
    }
}

#[test]
fn an_enum_without_partial_eq_is_compared_too() {
    #[derive(Clone)]
    enum Mood {
        Calm,
        Cross,
    }
    variants! { npc Cook { params { mood: Mood = one_of { 1 => Mood::Calm, 0 => Mood::Cross }; } } }
    let (plain, mut cook) = (Tuning::default(), Cook::spawn(1, 0).unwrap());
    assert_eq!(plain.explain_npc(&cook).unwrap().get("mood.Calm").unwrap().value(), "chosen");
    cook.data_mut().mood = Mood::Cross;
    assert!(matches!(
        plain.explain_npc(&cook).unwrap_err().kind(),
        SpawnErrorKind::NotAsDrawn { name: "mood", .. }
    ));
}

#[test]
fn a_save_remembers_that_genes_were_edited_and_a_patch_shows() {
    variants! {
        #[derive(serde::Serialize, serde::Deserialize)]
        npc Kin { params { surname: u16 in 0..200; } }
        #[derive(serde::Deserialize)]
        npc Patched { params { surname: u16 in 200..400; } }
    }
    let mut genes = Kin::genes(7, 1).unwrap();
    let save = |genes: &_| serde_json::to_string(&Kin::from_genes(genes).unwrap()).unwrap();
    let (plain, unedited) = (Tuning::<Kin>::default(), save(&genes));
    let loaded = serde_json::from_str(&unedited).unwrap();
    assert_eq!(plain.explain_npc(&loaded).unwrap().draws(), Kin::explain(7, 1).unwrap().draws());
    let error =
        Tuning::<Patched>::default().explain_npc(&serde_json::from_str(&unedited).unwrap()).unwrap_err();
    assert!(matches!(error.kind(), SpawnErrorKind::NotAsDrawn { name: "surname", .. }));

    *genes.get_mut("surname").unwrap() = Gene::MAX;
    let binary = postcard::to_allocvec(&Kin::from_genes(&genes).unwrap()).unwrap();
    for mut loaded in [serde_json::from_str(&save(&genes)).unwrap(), postcard::from_bytes(&binary).unwrap()] {
        assert_eq!(plain.retune(&mut loaded).unwrap_err().kind(), SpawnErrorKind::EditedGenes);
        assert_eq!(loaded.params().surname, 199);
    }
}
