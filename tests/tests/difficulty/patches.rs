//! Stored genes in later versions of a game.

use walkon::difficulty::{Opponent, Roster};
use walkon::prelude::*;
use walkon::save::{Lenient, MisfitKind};
use walkon::{Gene, Genes};

use crate::formats::{FORMATS, Format, load, patch};

/// Each version of the NPC has the same name, in a module of its own.
macro_rules! versions {
    ($($module:ident { $($params:tt)* } $([$($rule:tt)*])?)*) => {$(
        mod $module {
            walkon::variants! { pub npc Archer { params { $($params)* } $($($rule)*)? } }
        }
    )*};
}

versions! {
    shipped { gold: u32 in 0..=999; pace: f32 = one_of { 1 => 1.5, 1 => 2.5 }; }
    renamed { pace: f32 = one_of { 1 => 2.5, 1 => 1.5 }; #[was(gold)] coins: u32 in 0..=999; }
    renamed_again { #[was(gold, coins)] purse: u32 in 0..=999; pace: f32 = one_of { 1 => 1.5, 1 => 2.5 }; }
    tidied { coins: u32 in 0..=999; pace: f32 = one_of { 1 => 1.5, 1 => 2.5 }; }
    shrunk { pace: f32 = one_of { 1 => 1.5, 1 => 2.5 }; }
    grown {
        gold: u32 in 0..=999;
        pace: f32 = one_of { 1 => 1.5, 1 => 2.5, 50 => 9.25 };
        arrows: u32 in 0..=999;
        quiver: u8 = one_of { 1 => 10, 1 => 20 };
    } [require arrows > 700;]
}

/// Genes that no spawn gave.
fn found(index: u64) -> Genes<shipped::Archer> {
    let mut genes = shipped::Archer::genes(7, index).unwrap();
    *genes.get_mut("gold").unwrap() = Gene::new(0.1235);
    genes
}

fn repairs<T>(loaded: &Lenient<T>) -> Vec<(MisfitKind, &str)> {
    loaded.repairs().iter().map(|misfit| (misfit.kind(), misfit.name())).collect()
}

#[test]
fn a_gene_is_found_under_each_of_its_names() {
    let once: Genes<renamed::Archer> = patch(&found(0));
    assert_eq!(renamed::Archer::from_genes(&once).unwrap().params().coins, 123);
    for twice in [patch(&found(0)), patch(&once)] {
        assert_eq!(renamed_again::Archer::from_genes(&twice).unwrap().params().purse, 123);
    }
    assert_eq!(tidied::Archer::from_genes(&patch(&once)).unwrap().params().coins, 123);
}

#[test]
fn added_genes_are_a_spawns_but_a_new_alternative_steals_nobody() {
    let mut stolen_at_spawn = 0;
    for index in 0..40 {
        let old = shipped::Archer::from_genes(&found(index)).unwrap();
        let new = grown::Archer::from_genes(&patch(&found(index))).unwrap();
        let spawned = grown::Archer::spawn(7, index).unwrap();
        let (old, new, spawned) = (old.params(), new.params(), spawned.params());
        assert_eq!((new.gold, new.pace), (123, old.pace));
        assert_eq!((new.arrows, new.quiver), (spawned.arrows, spawned.quiver));
        stolen_at_spawn += u32::from(spawned.pace == 9.25);
    }
    assert!(stolen_at_spawn > 30);
}

#[test]
fn a_new_variant_steals_nobody() {
    mod two {
        walkon::variants! { pub npc Orc { variant Grunt {} variant Chief {} } }
    }
    mod three {
        walkon::variants! {
            pub npc Orc { variant Grunt {} variant Chief {} #[weight(99)] variant Shaman {} }
        }
    }
    for index in 0..20 {
        let new = three::Orc::from_genes(&patch(&two::Orc::genes(7, index).unwrap())).unwrap();
        assert_eq!(new.variant().name(), two::Orc::spawn(7, index).unwrap().variant().name());
    }
}

#[test]
fn a_removed_gene_is_an_error_or_a_repair() {
    assert!(FORMATS.iter().all(|format| format.convert::<Genes<shrunk::Archer>>(&found(0)).is_err()));
    let error = Format::Json.convert::<Genes<shrunk::Archer>>(&found(0)).unwrap_err();
    assert!(error.contains("`Archer`: its gene `gold` no longer exists"), "{error}");

    let loaded: Lenient<Genes<shrunk::Archer>> = load(&found(0));
    assert_eq!(repairs(&loaded), [(MisfitKind::GeneGone, "gold")]);
    assert_eq!(loaded.into_inner(), shrunk::Archer::genes(7, 0).unwrap());
}

#[test]
fn another_npcs_genes_are_told_first_even_if_they_fit() {
    variants! {
        npc Twin { params { gold: u32 in 0..=999; pace: f32 = one_of { 1 => 1.5, 1 => 2.5 }; } }
        npc Miser { params { gold: u32 in 0..=999; } }
    }
    let error = Format::Json.convert::<Genes<Twin>>(&found(0)).unwrap_err();
    assert!(error.contains("does not fit `Twin`: it holds the genes of `Archer`"), "{error}");

    let loaded: Lenient<Genes<Miser>> = load(&found(0));
    assert_eq!((repairs(&loaded)[0], loaded.repair_count()), ((MisfitKind::OtherNpc, "Archer"), 3));
    assert_eq!(Miser::from_genes(&loaded.into_inner()).unwrap().params().gold, 123);
}

#[test]
fn a_roster_reports_the_repairs_of_all_its_opponents() {
    let roster: Roster<_> = (0..10).map(|index| Opponent::new("archer", found(index), 0.5)).collect();
    assert!(Format::Ron.convert::<Roster<shrunk::Archer>>(&roster).is_err());
    let loaded: Lenient<Roster<shrunk::Archer>> = load(&roster);
    assert_eq!((loaded.repair_count(), loaded.into_inner().opponents().len()), (10, 10));
}
