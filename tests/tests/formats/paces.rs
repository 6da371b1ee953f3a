//! A crowd with paces, which is format 2.

use core::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::crowd::Outcome;
use walkon::{Crowd, Pace};

use crate::fixtures::FILES;
use crate::format::{ALL, Format, SELF_DESCRIBING};
use crate::samples::Clerk;

/// A vacant row, and members at full pace, paused, and slowed between two polls.
fn crowd() -> Crowd<Clerk> {
    let mut crowd = Crowd::new();
    let [leaver, _, paused, slowed] = [(); 4].map(|()| crowd.insert(Clerk::new()));
    crowd.remove(leaver);
    crowd.set_pace(paused, Pace::PAUSED);
    crowd.set_pace(slowed, Pace::every(Duration::from_secs(10)).scaled(1, 3));
    run(&mut crowd, 2);
    crowd
}

fn run(crowd: &mut Crowd<Clerk>, ticks: u32) {
    for _ in 0..ticks {
        crowd.tick(Duration::from_millis(100), &mut Outcome::new(), |_, turn| turn.play(&mut ()));
    }
}

/// All that a crowd holds after one more tick.
fn future(mut crowd: Crowd<Clerk>) -> String {
    run(&mut crowd, 1);
    let keys: Vec<_> = crowd.iter().map(|(key, _)| key).collect();
    keys.into_iter().for_each(|key| _ = crowd.get_mut(key));
    String::from_utf8(Format::Json.write(&crowd).unwrap()).unwrap()
}

#[test]
fn paces_come_back_in_every_format_and_from_serdes_buffer() {
    #[derive(Serialize, Deserialize)]
    struct Flat {
        #[serde(flatten)]
        crowd: Crowd<Clerk>,
    }

    let expected = future(crowd());
    for format in ALL {
        assert_eq!(future(format.convert(&crowd())), expected, "{format:?}");
    }
    for format in SELF_DESCRIBING {
        assert_eq!(future(format.convert::<Flat>(&Flat { crowd: crowd() }).crowd), expected, "{format:?}");
    }
}

#[test]
fn the_fixtures_open() {
    for (format, extension) in FILES {
        let path = format!("{}/fixtures/crowd-2/paced.{extension}", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(
            future(format.read(&std::fs::read(path).unwrap()).unwrap()),
            future(crowd()),
            "{format:?}"
        );
    }
}

#[test]
fn a_damaged_pace_is_an_error_that_names_it() {
    let save = include_str!("../../fixtures/crowd-2/paced.json");
    for (sound, damaged, message) in [
        (r#"{"format":2,"rows""#, r#"{"format":3,"rows""#, "this version of walkon reads up to format 2"),
        (r#""paces":[[2,"#, r#""paces":[[0,"#, "it has a pace for row 0, which is vacant or has one already"),
        (r#""paces":[[2,"#, r#""paces":[[3,"#, "it has a pace for row 3, which is vacant or has one already"),
        ("[10000000000,1,3]", "[10000000000,1,0]", "its denominator is zero"),
        ("[10000000000,1,3]", "[10000000000,1,2]", "its `carry` does not fit its `pace`"),
        ("[10000000000,1,3]", "[5,1,3]", "its `wait` does not fit its `pace`"),
        (r#""number":3,"#, "", "this is no save of `Pacer`: it has no `number` entry"),
    ] {
        let error = Format::Json.read::<Crowd<Clerk>>(save.replace(sound, damaged).as_bytes()).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}
