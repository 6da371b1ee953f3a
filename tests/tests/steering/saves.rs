use core::fmt::Debug;
use core::time::Duration;

use glam::{Vec2, Vec3, vec2};
use serde::Serialize;
use serde::de::DeserializeOwned;
use walkon::steering::{Route, Vehicle, Wander};

use crate::support::at_origin;

const VEHICLE: &str = r#"{"format":1,"position":[1.0,2.0],"velocity":[0.0,-1.0],"mass":1.0,"max_force":10.0,"max_speed":5.0,"radius":0.5,"response":{"secs":0,"nanos":100000000}}"#;
const WANDER: &str = r#"{"format":1,"pace":1.0,"turn_rate":2.0,"period":{"secs":1,"nanos":0},"draw":"0000000000000002","elapsed":{"secs":0,"nanos":500000000}}"#;
const ROUTE: &str = r#"{"format":1,"radius":0.5,"looped":true,"waypoint":1,"joined":true,"finished":false}"#;

fn assert_saved_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
    assert_eq!(ron::from_str::<T>(&ron::to_string(&value).unwrap()).unwrap(), value);
    let bytes = postcard::to_allocvec(&value).unwrap();
    assert_eq!(postcard::from_bytes::<T>(&bytes).unwrap(), value);
    assert!((0..bytes.len()).all(|end| postcard::from_bytes::<T>(&bytes[..end]).is_err()));
}

#[test]
fn format_1_is_written_and_read() {
    assert_saved_as(Vehicle::new(vec2(1.0, 2.0)).with_velocity(Vec2::NEG_Y).with_radius(0.5), VEHICLE);

    let (mut whim, mut route) = (Wander::new(0), Route::looped(0.5));
    let _ = at_origin().wander(&mut whim, Duration::from_millis(2500));
    let _ = at_origin().follow(&mut route, &[Vec2::ZERO, Vec2::ONE]);
    assert_saved_as(whim, WANDER);
    assert_saved_as(route, ROUTE);

    let binary =
        b"\x06\x06format\x01\x06radius\0\0\0\x3f\x06looped\x01\x08waypoint\x01\x06joined\x01\x08finished\0";
    assert_eq!(postcard::from_bytes(binary), Ok(route));
}

#[test]
fn an_infinite_limit_survives_json() {
    let ghost = at_origin().with_max_force(f32::INFINITY).with_mass(f32::NAN);
    let loaded: Vehicle<Vec2> = serde_json::from_str(&serde_json::to_string(&ghost).unwrap()).unwrap();
    assert_eq!(loaded, ghost.with_max_force(f32::MAX).with_mass(0.0));
    assert_eq!(loaded.seek(Vec2::ONE), ghost.seek(Vec2::ONE));
}

#[test]
fn a_save_that_does_not_fit_is_refused_with_the_reason() {
    fn refusal<T: DeserializeOwned + Debug>(json: &str) -> String {
        serde_json::from_str::<T>(json).unwrap_err().to_string().split(" at line").next().unwrap().into()
    }
    assert_eq!(
        [
            refusal::<Wander>(&WANDER.replace(r#""format":1"#, r#""format":2"#)),
            refusal::<Route>(&ROUTE.replace(r#""looped":true,"#, "")),
            refusal::<Route>(WANDER),
            refusal::<Vehicle<Vec3, 3>>(VEHICLE),
        ],
        [
            "this save of `Wander` has format 2, and this version of walkon reads format 1",
            "this is no save of `Route`: it has no `looped` entry",
            "a save of `Route` has no entry called `pace`: this one is of something else, damaged, or newer",
            "a vector in the save has 2 coordinates, and this `Vehicle` has 3",
        ]
    );
}
