//! Saves of each format version, which every later release must open. Never write them again.

use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};
use walkon::prelude::*;

use crate::formats::Format;
use crate::keeper::{Event, Hunter, Keeper, KeeperVariant, play};
use crate::log::Log;

const FILES: [(Format, &str); 3] =
    [(Format::Json, "json"), (Format::Ron, "ron"), (Format::Postcard, "postcard")];

/// The fixtures called `name` hold `machine` after eight beats, and go on to `trace`.
fn check<T>(name: &str, mut machine: T, trace: &str)
where
    T: Step<Log, Event = Event> + Serialize + DeserializeOwned + PartialEq + Debug,
{
    play(&mut machine, 0..8);
    for (format, extension) in FILES {
        let path =
            |version| format!("{}/fixtures/format-{version}/{name}.{extension}", env!("CARGO_MANIFEST_DIR"));
        let saves = [1, 2].map(|version| std::fs::read(path(version)).unwrap());
        assert_eq!(format.write(&machine), saves[1], "a new layout needs a new format version");
        for save in saves {
            let mut loaded: T = format.read(&save).unwrap();
            assert_eq!(loaded, machine);
            assert_eq!(play(&mut loaded, 8..20), trace);
        }
    }
}

#[test]
fn a_chart_opens_and_continues() {
    check("chart", Hunter::new().seeded(1), "5:2 turn stretch hum turn hum turn shout 17:1");
}

#[test]
fn an_npc_opens_and_continues() {
    check(
        "npc",
        Keeper::spawn_as(KeeperVariant::Poacher, 1, 4711).unwrap(),
        "5:2 turn stretch sit hum stretch hum turn shout 17:1",
    );
}
