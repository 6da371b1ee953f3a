//! A save holds everything, in every format.

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use crate::formats::{Format, assert_round_trip, charts, load};
use crate::keeper::{Event, Hunter, Keeper, play};
use crate::log::{Log, ms};

charts! {
    chart Gun {
        context log: Log;
        state Reloading {
            entry { log.say("bang"); }
            exit { log.say("loaded"); }
            after 1s => Ready;
            after 100ms => { log.say("click"); }
        }
        state Ready {}
    }
    chart Wordy {
        state AStateWhoseNameIsLongerThanTheFiftySixBytesThatALoadKeepsOne {
            after 1s => AStateWhoseNameIsLongerThanTheFiftySixBytesThatALoadKeepsTwo;
        }
        state AStateWhoseNameIsLongerThanTheFiftySixBytesThatALoadKeepsTwo { let r#type: u8 = 1; }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Handle(u8);

statechart! {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    chart Carrier<T: Default + Clone> {
        let load: T;
        state Holding { let copy: T = self.load.clone(); }
    }

    #[derive(Debug, PartialEq)]
    #[cfg_attr(test, derive(Serialize, Deserialize))]
    #[cfg_attr(not(test), derive(Serialize))]
    chart Cached {
        let kept: u8 = 1;
        #[serde(skip)] let sprite: Handle = Handle(1);
        #[cfg(not(test))] let absent: Handle;
        state Shown { #[serde(skip)] let sound: Handle = Handle(2); }
    }
}

#[test]
fn a_chart_comes_back_equal_from_before_its_start_to_its_finish() {
    for seed in 0..5 {
        let mut hunter = Hunter::new().seeded(seed);
        for beat in 0..30 {
            assert_round_trip(&hunter);
            play(&mut hunter, beat..beat + 1);
        }
        hunter.dispatch(&mut Log::default(), &Event::Quit).unwrap();
        assert_round_trip(&hunter);
        assert!(load::<Hunter>(&hunter).is_finished());
    }
}

#[test]
fn an_npc_comes_back_equal() {
    for mut keeper in Keeper::population(1).take(20).map(Result::unwrap) {
        for beat in 0..12 {
            assert_round_trip(&keeper);
            play(&mut keeper, beat..beat + 1);
        }
    }
}

#[test]
fn a_load_runs_no_action_and_timers_keep_their_time() {
    let (mut log, mut gun) = (Log::default(), Gun::new());
    assert_eq!(log.start(&mut load::<Gun>(&gun)), "bang");
    assert_eq!(log.tick(&mut gun, 400), "bang click");
    let mut gun: Gun = load(&gun);
    assert_eq!(gun.next_deadline(), Some(ms(600)));
    assert_eq!(log.tick(&mut gun, 599), "");
    assert_eq!(log.tick(&mut gun, 1), "loaded");
}

#[test]
fn long_and_raw_names_are_told_apart() {
    let mut wordy = Wordy::new();
    for _ in 0..2 {
        wordy.tick(&mut (), ms(600)).unwrap();
        assert_round_trip(&wordy);
    }
}

#[test]
fn a_generic_chart_saves_its_data() {
    let mut carrier = Carrier::new();
    carrier.data_mut().load = vec![Some("hay".to_owned()), None];
    carrier.start(&mut ()).unwrap();
    assert_round_trip(&carrier);
}

#[test]
fn skipped_data_starts_afresh() {
    let mut cached = Cached::with(CachedData { kept: 9, sprite: Handle(9) });
    cached.start(&mut ()).unwrap();
    let loaded: Cached = load(&cached);
    cached.data_mut().sprite = Handle(1);
    assert_eq!(loaded, cached);
}

#[test]
fn saving_and_loading_allocate_nothing() {
    let (mut keeper, mut buffer) = (Keeper::spawn(1, 1).unwrap(), [0; 1024]);
    play(&mut keeper, 0..8);
    let allocations = allocation_counter::measure(|| {
        let save = postcard::to_slice(&keeper, &mut buffer).unwrap();
        assert_eq!(Format::Postcard.read::<Keeper>(save).unwrap(), keeper);
    });
    assert_eq!(allocations.count_total, 0);
}
