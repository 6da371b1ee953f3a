//! Saves in each format, which every later release must open. Never write them again.

use crate::format::Format::{self, *};
use crate::samples::{World, world};
use crate::tasks::{Worker, worker};

pub const FILES: [(Format, &str); 8] = [
    (Json, "json"),
    (Ron, "ron"),
    (Toml, "toml"),
    (NamedMessagePack, "named.msgpack"),
    (CompactMessagePack, "compact.msgpack"),
    (Cbor, "cbor"),
    (Postcard, "postcard"),
    (Bincode, "bincode"),
];

#[test]
fn the_fixtures_open() {
    for (format, extension) in FILES {
        let path = format!("{}/fixtures/format-2/world.{extension}", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(format.read::<World>(&std::fs::read(path).unwrap()), Ok(world(5)), "{format:?}");
        let path = format!("{}/fixtures/format-2/tasks.{extension}", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(format.read::<Worker>(&std::fs::read(path).unwrap()), Ok(worker(5)), "{format:?}");
    }
}
