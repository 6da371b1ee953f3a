//! Formats × serde's wrappers × the conditions that a machine can be in.

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use crate::format::{ALL, Format, SELF_DESCRIBING, assert_round_trip};
use crate::samples::{BEATS, Clerk, World, world};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Internal<T> {
    Field { value: T },
    Newtype(T),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "content")]
enum Adjacent {
    World(World),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Number(u8),
    World(Box<World>),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flat<T> {
    id: u8,
    #[serde(flatten)]
    value: T,
    #[serde(flatten)]
    neighbour: Neighbour,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Neighbour {
    height: u8,
}

fn flat<T>(value: T) -> Flat<T> {
    Flat { id: 1, value, neighbour: Neighbour { height: 2 } }
}

#[test]
fn everything_comes_back_equal() {
    for beats in 0..=BEATS {
        assert_round_trip(&ALL, &world(beats));
    }
}

#[test]
fn everything_comes_back_equal_inside_each_wrapper() {
    for beats in 0..=BEATS {
        assert_round_trip(&SELF_DESCRIBING, &Internal::Field { value: world(beats) });
        assert_round_trip(&SELF_DESCRIBING, &Internal::Newtype(world(beats)));
        assert_round_trip(&SELF_DESCRIBING, &Adjacent::World(world(beats)));
        assert_round_trip(&SELF_DESCRIBING, &Untagged::World(Box::new(world(beats))));
        assert_round_trip(&SELF_DESCRIBING, &flat(world(beats)));
    }
}

#[test]
fn a_save_shares_its_map_with_a_tag_or_with_neighbours() {
    for beats in 0..=BEATS {
        let World { office, crowd, genes, roster, picker, vehicle, network, .. } = world(beats);
        assert_round_trip(&SELF_DESCRIBING, &Internal::Newtype(office.clerk().clone()));
        assert_round_trip(&SELF_DESCRIBING, &flat(office.clerk().clone()));
        // Only the reader differs from one type to the next, and one format shows that.
        macro_rules! in_cbor {
            ($($value:ident)*) => {$(
                let (value, mut bytes) = (flat($value), Vec::new());
                ciborium::into_writer(&value, &mut bytes).unwrap();
                assert_eq!(value, ciborium::from_reader(&bytes[..]).unwrap());
            )*};
        }
        in_cbor!(office crowd genes roster picker vehicle network);
    }
}

#[test]
fn a_chart_that_a_patch_left_unfinished_comes_back_from_a_tagged_enum() {
    let patched: Clerk = serde_json::from_str(r#"{"format":1,"active":["Open"]}"#).unwrap();
    assert!(!patched.is_started());
    assert_round_trip(&SELF_DESCRIBING, &Internal::Newtype(patched));
}

#[test]
fn two_saves_flattened_into_one_map_are_refused() {
    let save = r#"{"id":1,"format":1,"active":null,"format":1,"active":[],"height":2}"#;
    let error = Format::Json.read::<Flat<Clerk>>(save.as_bytes()).unwrap_err();
    assert!(error.starts_with("this map has two `format` entries: flatten only one save"), "{error}");
}

#[test]
fn a_long_label_comes_back() {
    let mut world = world(0);
    world.roster.opponents_mut()[0].label = "long ".repeat(2000);
    assert_round_trip(&ALL, &world);
}

#[test]
fn an_unlimited_vehicle_is_exact_wherever_infinity_can_be_written() {
    let mut world = world(0);
    world.vehicle = world.vehicle.with_max_force(f32::INFINITY);
    assert_round_trip(&ALL[1..], &world);
}

#[test]
fn damage_is_an_error_or_a_machine_that_runs() {
    for format in ALL.into_iter().filter(|&format| format != Format::Bincode) {
        let save = format.write(world(7).office.clerk()).unwrap();
        let mut loads = 0;
        for (at, bit) in (0..save.len()).flat_map(|at| [(at, 1), (at, 4)]) {
            let mut damaged = save.clone();
            damaged[at] ^= bit;
            if let Ok(mut clerk) = format.read::<Clerk>(&damaged) {
                crate::samples::play(&mut clerk, 2);
                loads += 1;
            }
        }
        assert!(0 < loads && loads < save.len(), "{format:?}: {loads}");
    }
}
