//! Parameters across saves and patches.

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use crate::format::{ALL, Format, assert_round_trip};
use crate::log::Log;
use crate::parameters::{Carry, Errands, Pos, Walk};
use crate::support::Event::*;

#[test]
fn every_format_keeps_parameters_and_tells_them_from_arguments() {
    let (mut walk, mut errands, mut log) = (Walk::new(Pos(3)), Errands::new(), Log::default());
    log.send(&mut walk, G);
    log.send(&mut errands, Job(5));
    assert_round_trip(&ALL, &walk);
    assert_round_trip(&ALL, &errands);
    for format in ALL {
        assert_eq!(format.convert::<Carry<u8, bool>>(&Carry::<u8, bool>::new(7)).data().load, 7);
    }
    let save = serde_json::to_string(&errands).unwrap();
    assert!(save.contains(r#""Go":{"to":5,"to (parameter)":15,"steps":30}"#), "{save}");
}

statechart! {
    #[derive(Serialize, Deserialize)]
    chart Old { let to: u8 = 1; state Moving {} }

    #[derive(Debug, Serialize, Deserialize)]
    chart Patched(#[was(to)] goal: u8, via: Pos) { state Moving { let next: Pos = self.via.clone(); } }

    #[derive(Serialize)]
    chart OldHost { state Go = Old { set to = 7; } }

    #[derive(Deserialize)]
    chart NewHost { state Go = Patched(2, Pos(9)); }

    #[derive(Debug, Serialize, Deserialize)]
    chart Cached(#[serde(skip)] hits: u8, size: u8) { #[serde(skip)] let half: u8 = self.size / 2; }

    #[derive(Debug, Serialize, Deserialize)]
    chart Mapped(#[serde(skip)] map: Pos) {}
}

variants! {
    #[derive(Serialize)]
    npc OldNpc { components { legs: Old { to: 7 }; } }

    #[derive(Serialize, Deserialize)]
    npc NewNpc {
        params { far: u8 in 0..=200; }
        require far > 100;
        components {
            legs: one_of { #[was(Old)] 1 => Patched(goal: 2, via: Pos(far)) };
            eyes: Mapped(map: Pos(far + 1));
            spare: none later Cached;
        }
    }
}

#[test]
fn a_bare_chart_names_the_parameter_that_its_save_lacks() {
    let error = Format::Json.read::<Patched>(&Format::Json.write(&Old::new()).unwrap()).unwrap_err();
    assert!(
        error.starts_with("the save does not fit `Patched`: it lacks the parameter `via`; if"),
        "{error}"
    );
}

#[test]
fn a_sub_chart_keeps_data_that_became_a_parameter_and_makes_a_new_one() {
    let mut old = OldHost::new();
    old.start(&mut ()).unwrap();
    for format in ALL {
        let new: NewHost = format.convert(&old);
        let data = new.go_data().unwrap();
        assert_eq!((data.goal, &data.via), (7, &Pos(9)), "{format:?}");
    }
}

#[test]
fn a_component_gets_a_new_or_skipped_parameter_from_its_own_spawn() {
    let (mut old, spawned) = (OldNpc::spawn(3, 4).unwrap(), NewNpc::spawn(3, 4).unwrap());
    let far = spawned.params().far;
    assert_ne!(far, NewNpc::spawn(0, 0).unwrap().params().far);
    old.start(&mut ()).unwrap();
    for format in ALL {
        let mut new: NewNpc = format.convert(&old);
        assert_eq!((new.legs().data().goal, &new.legs().data().via), (7, &Pos(far)), "{format:?}");
        assert_eq!(new.legs().moving_data().unwrap().next, Pos(far));

        new.replace_spare(&mut (), Cached::new(1, 8)).unwrap();
        let again: NewNpc = format.convert(&new);
        assert_eq!(again.eyes().data().map, Pos(far + 1));
        assert_eq!(again.spare().map(|spare| (spare.data().size, spare.data().half)), Some((8, 4)));
    }
}

#[test]
fn a_skipped_parameter_of_a_bare_chart_is_its_default_or_an_error() {
    let cached: Cached = Format::Postcard.convert(&Cached::new(5, 8));
    assert_eq!((cached.data().hits, cached.data().size, cached.data().half), (0, 8, 4));
    let error = Format::Json.read::<Mapped>(&Format::Json.write(&Mapped::new(Pos(1))).unwrap()).unwrap_err();
    assert!(error.contains("`map`; it has `#[serde(skip)]`, so its type needs a `Default`"), "{error}");
}
