//! An NPC's save opens in a later version of the NPC.

use walkon::prelude::*;

use crate::formats::{Format, charts, npcs, patch};
use crate::log::{Log, ms};

charts! {
    chart Eyes { let range: u32; state Open { after 10s => Shut; } state Shut {} }
    chart SharpEyes {
        let range: u32;
        let focus: u32;
        state Open { after 10s => Shut; }
        state Shut { every 1s..9s => {} }
    }
    chart Brave { state Firm { after 20s => Firm; } }
    chart Shy { state Hidden { after 30s => Hidden; } }
    chart Radio {
        context log: Log;
        let band: u32;
        state On { entry { log.say("radio"); } every 1s..9s => {} }
    }
}

npcs! {
    npc Shipped {
        params { sight: u32 in 0..1000; age: u32 in 0..1000; }
        components { eyes: Eyes { range: sight }; nerve: one_of { 1 => Brave, 1 => Shy } if chance(0.8); }
        variant Young {}
        variant Old {}
    }
    npc Reordered {
        params { age: u32 = 0; sight: u32 = 0; }
        components { nerve: one_of { 1 => Shy, 1 => Brave } if chance(0.1); eyes: Eyes; }
        variant Old {}
        #[weight(50)] variant Young {}
    }
    npc Renamed {
        params { #[was(sight)] vision: u32 = 0; age: u32 = 0; }
        components {
            #[was(eyes)] optics: Eyes;
            #[was(nerve)] heart: one_of { #[was(Brave)] Bold: 1 => Brave, 1 => Shy } if chance(0.1);
        }
        #[was(Young)] variant Junior {}
        #[was(Old)] #[weight(50)] variant Senior {}
    }
    npc Grown {
        context Log;
        params {
            sight: u32 in 0..1000;
            age: u32 in 0..1000;
            luck: u32 in 0..1000;
            wisdom: u32 = age * 2;
            charm: u32 in 0..1000;
        }
        require charm > 800;
        components {
            eyes: SharpEyes { range: sight, focus in 0..1000 };
            nerve: one_of { 1 => Brave, 1 => Shy } if chance(0.8);
            radio: Radio { band: luck } if chance(0.7);
        }
        variant Young {}
        variant Old { set luck in 2000..3000; }
    }
    npc Coupled {
        params { sight: u32 in 0..1000; age: u32 in 0..1000; reach: u32 in 0..2000; }
        require reach > sight;
        require sight > 500;
        variant Young {}
        variant Old {}
    }
    npc Stricter {
        params { sight: u32 in 0..1000; age: u32 in 0..1000; }
        require sight > 900;
        variant Young {}
        variant Old {}
    }
    npc Hopeless { params { age: u32 in 0..1000; years: u32 in 0..10; } require years > 20; }
    npc Nervous { components { nerve: Shy; } variant Young {} variant Old {} }
    npc Plain { params { age: u32 in 0..1000; } }
}

/// Each has lived for four seconds.
fn shipped() -> impl Iterator<Item = Shipped> {
    Shipped::population(1).take(40).map(Result::unwrap).map(|mut npc| {
        npc.tick(&mut (), ms(4000)).unwrap();
        npc
    })
}

#[test]
fn order_and_odds_do_not_matter() {
    for old in shipped() {
        let new: Reordered = patch(&old);
        assert_eq!((new.params().sight, new.params().age), (old.params().sight, old.params().age));
        assert_eq!((new.variant().name(), new.eyes()), (old.variant().name(), old.eyes()));
        assert_eq!(patch::<Shipped>(&new), old);
    }
}

#[test]
fn former_names_are_followed() {
    for old in shipped() {
        let new: Renamed = patch(&old);
        assert_eq!((new.params().vision, new.optics()), (old.params().sight, old.eyes()));
        assert_eq!(new.variant() == RenamedVariant::Junior, old.variant() == ShippedVariant::Young);
        match (new.heart(), old.nerve()) {
            (Some(RenamedHeart::Bold(new)), Some(ShippedNerve::Brave(old))) => assert_eq!(new, old),
            (Some(RenamedHeart::Shy(new)), Some(ShippedNerve::Shy(old))) => assert_eq!(new, old),
            (new, old) => assert!(new.is_none() && old.is_none()),
        }
    }
}

#[test]
fn what_was_added_is_what_a_spawn_gives() {
    for (old, index) in shipped().zip(0..) {
        let (mut new, mut spawned) = (patch::<Grown>(&old), Grown::spawn(1, index).unwrap());
        assert_eq!((new.params(), new.radio()), (spawned.params(), spawned.radio()));
        spawned.eyes_mut().tick(&mut (), ms(4000)).unwrap();
        assert_eq!(new.eyes(), spawned.eyes());

        let mut log = Log::default();
        assert_eq!(log.tick(&mut new, 0), if spawned.radio().is_some() { "radio" } else { "" });
    }
}

#[test]
fn an_added_parameter_is_derived_from_the_saved_ones() {
    let mut old = Shipped::spawn(1, 0).unwrap();
    old.data_mut().age = 5000;
    assert_eq!(patch::<Grown>(&old).params().wisdom, 10_000);
}

#[test]
fn a_new_requirement_redraws_only_what_was_added() {
    for old in shipped() {
        let coupled: Coupled = patch(&old);
        assert_eq!(coupled.params().sight, old.params().sight);
        assert!(coupled.params().reach > old.params().sight);
        assert_eq!(patch::<Stricter>(&old).params().sight, old.params().sight);
    }
}

#[test]
fn an_npc_that_had_no_variants_draws_one() {
    for index in 0..20 {
        let new: Shipped = patch(&Plain::spawn(1, index).unwrap());
        assert_eq!(new, Shipped::spawn(1, index).unwrap());
    }
}

#[test]
fn removed_parameters_and_components_are_skipped() {
    for mut grown in Grown::population(1).take(20).map(Result::unwrap) {
        Log::default().tick(&mut grown, 4000);
        let new: Shipped = patch(&grown);
        assert_eq!((new.params().age, new.eyes().next_deadline()), (grown.params().age, Some(ms(6000))));
    }
}

#[test]
fn an_added_parameter_that_cannot_be_drawn_is_an_error() {
    let error = Format::Json.convert::<Hopeless>(&Plain::spawn(1, 0).unwrap()).unwrap_err();
    assert!(
        error.starts_with("cannot draw what this save of `Hopeless` lacks") && error.contains("years > 20")
    );
}

#[test]
fn an_empty_slot_that_is_no_longer_optional_is_filled() {
    let old = shipped().find(|old| old.nerve().is_none()).unwrap();
    let mut new: Nervous = patch(&old);
    new.start(&mut ()).unwrap();
    assert_eq!(new.next_deadline(), Some(ms(30_000)));
}
