//! `given`, `from`, `unique` and `#[count]`.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use walkon::save::{Lenient, MisfitKind};
use walkon::{Crowd, Gene, GeneKind, SpawnError, SpawnErrorKind, Tuning, prelude::*};

const SURNAMES: [&str; 7] = ["Ash", "Birch", "Cole", "Dale", "Elm", "Fenn", "Gale"];
const NAMES: &[&str] = &["Ada", "Bo", "Cy", "Di"];

pub enum Event {}
pub struct Cx<'a>(#[allow(dead_code)] &'a str);

statechart! {
    chart Life { context cx: Cx<'_>; events Event; state Alive {} }
    chart Eyes { state Open {} }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    chart Walk(to: u32) { state Going {} }
    #[derive(Deserialize)]
    chart Ride(to: u32, back: u32) { state Going {} }
}

variants! {
    #[derive(Clone)]
    npc Family { params { surname: &'static str from SURNAMES unique; wealth: f32 in 0.0..=1.0; } }
    npc Townie {
        context Cx<'_>;
        events Event;
        given { family: FamilyParams; level: u8 = 1; }
        params { name: &'static str from NAMES; gold: f32 in 0.0..=100.0 * family.wealth + f32::from(level); }
        components { life: Life; eyes: Eyes; }
        ends with life;
        variant Commoner {}
        #[count(1)] variant Mayor {}
        #[count(2..=4)] variant Smith {}
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    npc Clan {
        params { surname: &'static str from SURNAMES unique; wealth: u32 in 10..=20; }
        variant Common {}
        #[weight(0)] variant Royal { set surname = "Tudor"; }
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    npc Member {
        given { clan: ClanParams; level: u32 = 1; }
        params {
            name: &'static str from NAMES;
            badge: u8 from [3, 5, 8, 13, 21] unique;
            gold: u32 in 0..=clan.wealth * level;
        }
        require name != "Bo" && gold > 0;
        components { legs: Walk(to: clan.wealth); }
    }

    #[derive(Clone, Copy, Debug, PartialEq)]
    npc Recruit {
        given { level: u32 = 1; }
        params { arrows: u32 in level..=10 * level; }
        variant Green {}
        #[weight(level - 1)] variant Veteran {}
        #[count(1)] #[weight(2)] variant Cook {}
    }
    #[derive(Debug)]
    npc Band { #[count(1..3)] variant Singer {} #[count(SURNAMES.len() - 5..=4)] variant Player {} }
}

fn member(index: u64) -> Member {
    let clan = Clan::spawn(7, 0).unwrap().params().clone();
    Member::given(MemberGiven { clan, level: 3 }).spawn(7, index).unwrap()
}

fn tally<V: PartialEq>(variants: &[V], kinds: &[V]) -> Vec<usize> {
    kinds.iter().map(|kind| variants.iter().filter(|variant| *variant == kind).count()).collect()
}

#[test]
fn a_town_has_families_one_mayor_and_a_few_smiths() -> Result<(), SpawnError> {
    let (seed, mut town) = (7, Crowd::new());
    for (index, variant) in (0..).zip(Townie::variants(seed, 500)?) {
        let family = Family::spawn(seed, index / 4)?.params().clone();
        town.insert(Townie::given(TownieGiven { family, level: 2 }).spawn_as(variant, seed, index)?);
    }
    let folk: Vec<_> = town.iter().map(|(_, townie)| townie).collect();
    let variants: Vec<_> = folk.iter().map(|townie| townie.variant()).collect();
    assert!(matches!(tally(&variants, Townie::VARIANTS)[..], [495..=497, 1, 2..=4]));
    assert!(!variants.is_sorted());
    for (index, townie) in folk.iter().enumerate() {
        let TownieParams { family, gold, name, level } = townie.params();
        assert_eq!(family.surname, folk[index / 4 * 4].params().family.surname);
        assert!(*gold <= 100.0 * family.wealth + 2.0 && NAMES.contains(name) && *level == 2);
    }
    Ok(())
}

#[test]
fn the_plain_ways_use_defaults_or_name_what_is_missing() {
    assert_eq!(Recruit::spawn(7, 3), Recruit::given(RecruitGiven::default()).spawn(7, 3));
    assert_eq!(
        Member::spawn(7, 3).unwrap_err().to_string(),
        "cannot spawn Member 3 of seed 7: `clan` has no default and was not given; supply it with `given(..)`"
    );
}

#[test]
fn every_way_to_spawn_takes_given_values() -> Result<(), SpawnError> {
    let given = RecruitGiven { level: 100 };
    let (spawner, tuning) = (Recruit::given(given), Tuning::<Recruit>::default().given(given));
    let recruit = spawner.spawn(7, 2)?;
    assert!(recruit.params().arrows >= 100);
    assert_eq!(spawner.population(7).nth(2), Some(Ok(recruit)));
    assert_eq!(spawner.from_genes(&spawner.genes(7, 2)?)?, recruit);
    assert_eq!(tuning.from_genes(&tuning.genes(7, 2)?)?, recruit);
    assert_eq!(tuning.cast(7, 5)?, spawner.cast(7, 5)?);
    assert_eq!(tuning.explain(7, 2)?, spawner.explain(7, 2)?);
    assert_eq!(tally(&spawner.variants(7, 101)?, Recruit::VARIANTS), [1, 99, 1]);
    assert_eq!(tally(&Recruit::variants(7, 101)?, Recruit::VARIANTS), [100, 0, 1]);
    assert!(tuning == tuning.clone() && tuning != tuning.given(RecruitGiven { level: 2 }));
    assert_eq!(format!("{tuning:?} {spawner:?}"), r#"{"given.level": 100} Spawner { level: 100 }"#);
    Ok(())
}

#[test]
fn a_counted_variant_is_spawned_only_if_it_has_a_weight() {
    assert!(Recruit::population(7).take(20).any(|npc| npc.unwrap().variant() == RecruitVariant::Cook));
    assert!(matches!(Band::spawn(7, 0).unwrap_err().kind(), SpawnErrorKind::NothingToChoose { .. }));
}

#[test]
fn counts_cover_their_ranges_and_give_way_to_the_size() {
    let of_town = |seed, size| tally(&Townie::variants(seed, size).unwrap(), Townie::VARIANTS);
    assert_eq!((0..40).map(|seed| of_town(seed, 9)[2]).collect::<HashSet<_>>(), [2, 3, 4].into());
    for seed in 0..20 {
        assert_eq!(of_town(seed, 3), [0, 1, 2]);
        assert_eq!(tally(&Band::variants(seed, 6).unwrap(), Band::VARIANTS), [2, 4]);
        let mut variants = Band::variants(seed, 4).unwrap();
        variants.sort();
        assert!(Band::cast(seed, 4).unwrap().iter().map(Band::variant).eq(variants));
    }
    assert_eq!(
        Band::cast(7, 2).unwrap_err().to_string(),
        "cannot cast Band of seed 7: the `#[count]`s of its variants need a cast of at least 3"
    );
    let too_large = Band::variants(7, 7).unwrap_err();
    assert!(matches!(too_large.kind(), SpawnErrorKind::CastTooLarge { limit: 6, .. }));
    assert_eq!(too_large.to_string(), "cannot cast Band of seed 7: a cast has at most 6 members");
}

variants! {
    #[derive(Debug)]
    npc Numbered {
        given { numbers: Vec<u32>; }
        params { own: u32 from numbers unique; any: u32 from numbers; }
    }
}

#[test]
fn each_run_of_indexes_gets_every_unique_element() {
    for length in [1, 2, 3, 16, 101] {
        let numbers: Vec<_> = (0..length).collect();
        let spawner = Numbered::given(NumberedGiven { numbers: numbers.clone() });
        let spawned: Vec<_> = spawner.population(7).take(2 * numbers.len()).map(Result::unwrap).collect();
        for run in spawned.chunks(numbers.len()).chain([&spawner.cast(7, numbers.len()).unwrap()[..]]) {
            let mut own: Vec<_> = run.iter().map(|npc| npc.params().own).collect();
            own.sort_unstable();
            assert_eq!(own, numbers);
        }
    }
    let spawner = Numbered::given(NumberedGiven { numbers: vec![0, 1, 2, 3] });
    let order = |seed| spawner.population(seed).take(4).map(|npc| npc.unwrap().params().own).collect();
    assert_eq!((0..300).map(order).collect::<HashSet<Vec<_>>>().len(), 24);

    let error = Numbered::given(NumberedGiven { numbers: Vec::new() }).spawn(7, 0).unwrap_err();
    assert_eq!(error.to_string(), "cannot spawn Numbered 0 of seed 7: the list of `own` is empty");
}

#[test]
fn an_element_is_a_gene_unless_it_is_unique() -> Result<(), SpawnError> {
    let genes: Vec<_> = Numbered::GENES.iter().map(|gene| (gene.name(), gene.kind())).collect();
    assert_eq!(genes, [("any", GeneKind::Element)]);
    let spawner = Numbered::given(NumberedGiven { numbers: vec![10, 20, 30] });
    let mut genes = spawner.genes(7, 1)?;
    for (gene, expected) in [(Gene::MIN, 10), (Gene::new(0.5), 20), (Gene::MAX, 30)] {
        genes.as_mut_slice()[0] = gene;
        let NumberedParams { own, any, .. } = *spawner.from_genes(&genes)?.params();
        assert_eq!((own, any), (spawner.spawn(7, 1)?.params().own, expected));
    }
    Ok(())
}

#[test]
fn a_seed_keeps_its_names_and_its_variants() {
    let surnames: Vec<_> = Clan::population(7).take(7).map(|clan| clan.unwrap().params().surname).collect();
    assert_eq!(surnames, ["Dale", "Birch", "Ash", "Fenn", "Elm", "Gale", "Cole"]);
    let variants: Vec<_> = Townie::variants(7, 6).unwrap().into_iter().map(TownieVariant::name).collect();
    assert_eq!(variants, ["Mayor", "Smith", "Smith", "Commoner", "Smith", "Smith"]);
}

#[test]
fn an_explanation_shows_given_values_and_elements() {
    assert_eq!(
        Tuning::default().explain_npc(&member(1)).unwrap().to_string(),
        r#"Member of a given variant: Base
  draw                                        value   rank  from
  clan   ClanParams { surname: "Dale", wealth: 20 }         given
  level                                           3         given
  badge                                           8         a list, unique
  name                                         "Cy"  61.1%  a list of 4
  gold                                           49  80.8%  0..=60"#
    );
}

#[test]
fn a_loaded_npc_is_retuned_and_explained_with_its_own_values() {
    let clan = Clan::spawn_as(ClanVariant::Royal, 7, 0).unwrap().params().clone();
    let tuning = Tuning::<Member>::from_toml("params.gold = { min = 9 }").unwrap();
    let other = tuning.given(MemberGiven { clan: clan.clone(), level: 1000 });
    for npc in Member::given(MemberGiven { clan, level: 3 }).cast(7, 5).unwrap() {
        let copies: [Member; 4] = [
            serde_json::from_str(&serde_json::to_string(&npc).unwrap()).unwrap(),
            postcard::from_bytes(&postcard::to_allocvec(&npc).unwrap()).unwrap(),
            toml::from_str(&toml::to_string(&npc).unwrap()).unwrap(),
            ron::from_str(&ron::to_string(&npc).unwrap()).unwrap(),
        ];
        for mut loaded in copies {
            assert_eq!(loaded, npc);
            assert_eq!(Tuning::default().explain_npc(&loaded), Tuning::default().explain_npc(&npc));
            other.retune(&mut loaded).unwrap();
            assert!((9..=60).contains(&loaded.params().gold));
            assert_eq!(MemberParams { gold: npc.params().gold, ..loaded.params().clone() }, *npc.params());
        }
    }
}

#[test]
fn given_parameters_load_from_inside_a_tagged_enum_in_a_binary_format() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Saved {
        Person { npc: Member },
    }
    let saved = Saved::Person { npc: member(0) };
    assert_eq!(rmp_serde::from_slice::<Saved>(&rmp_serde::to_vec_named(&saved).unwrap()).unwrap(), saved);
}

variants! {
    #[derive(Clone, Deserialize)]
    npc NewClan {
        params {
            surname: &'static str from ["Zed"] unique;
            #[was(wealth)] riches: u32 in 0..=1;
            pride: u32 = riches + 1;
        }
    }
    #[derive(Deserialize)]
    npc Shrunk {
        given { clan: NewClanParams; }
        params { name: &'static str from ["Zoe"]; badge: u8 from [1, 2, 3, 5, 8, 13, 21, 34] unique; }
    }
    #[derive(Deserialize)]
    npc Grown {
        given { clan: ClanParams; gold: u32; home: u32; rank: u8 = 4; }
        params { name: &'static str from ["Al", "Di", "Cy", "Ada", "Ed", "Flo", "Gus", "Hal"]; }
        require name.len() > 5;
        components { legs: Ride(to: 0, back: clan.wealth + home); }
    }
}

#[test]
fn an_element_that_has_left_its_list_is_a_misfit_also_inside_a_given_value() {
    let (old, save) = (member(0), serde_json::to_string(&member(0)).unwrap());
    let error = serde_json::from_str::<Shrunk>(&save).err().unwrap().to_string();
    assert!(
        error.starts_with("the save does not fit `NewClan`: its `surname` is no longer in the list"),
        "{error}"
    );

    let loaded: Lenient<Shrunk> = serde_json::from_str(&save).unwrap();
    let repairs: Vec<_> = loaded.repairs().iter().map(|misfit| (misfit.kind(), misfit.name())).collect();
    assert_eq!(repairs, [(MisfitKind::ElementGone, "surname"), (MisfitKind::ElementGone, "name")]);
    let mut npc = loaded.into_inner();
    Tuning::default().retune(&mut npc).unwrap();
    let ShrunkParams { clan, name, badge } = npc.params();
    assert_eq!((clan.surname, *name, *badge), ("Zed", "Zoe", old.params().badge));
    assert_eq!((clan.riches, clan.pride), (old.params().clan.wealth, old.params().clan.wealth + 1));
}

#[test]
fn a_patch_adds_given_values_from_defaults_or_the_game() {
    let (old, save) = (member(0), serde_json::to_string(&member(0)).unwrap());
    assert!(serde_json::from_str::<Grown>(&save).is_err());

    let clan = ClanParams { surname: "Ash", wealth: 0 };
    let tuning = Tuning::<Grown>::default().given(GrownGiven { clan, gold: 999, home: 100, rank: 9 });
    let npc: Grown = tuning.while_loading(|| serde_json::from_str(&save)).unwrap();
    let (new, old) = (npc.params(), old.params());
    assert_eq!((&new.clan, new.gold, new.name, new.home, new.rank), (&old.clan, old.gold, old.name, 100, 9));
    assert_eq!((npc.legs().data().to, npc.legs().data().back), (old.clan.wealth, old.clan.wealth + 100));

    let npc: Grown = serde_json::from_str(&save.replace("\"level\"", "\"home\"")).unwrap();
    assert_eq!((npc.params().rank, npc.legs().data().back), (4, old.clan.wealth + 3));
}

variants! {
    npc Wordy {
        params { unique: [u8; 1] = [4]; from: u8 from unique; given: u8 = from; ends: u8 from unique unique; }
        components { given: Eyes; ending: Eyes; variants: Eyes; ends: Eyes; }
    }
}

#[test]
fn the_new_words_are_still_names() {
    let npc = Wordy::spawn(7, 0).unwrap();
    assert_eq!((npc.params().given, npc.params().ends), (4, 4));
    let _: [&Eyes; 4] = [npc.given(), npc.ending(), npc.variants(), npc.ends()];
}
