//! One chart as different editors save it, and ids that are no Rust names.

use walkon::prelude::*;

use crate::log::active;

macro_rules! loads {
    ($($test:ident: $path:literal,)*) => {$(
        #[test]
        fn $test() {
            statechart! { chart Lamp from scxml $path; }
            assert!(LampStateId::ALL.iter().map(|state| state.name()).eq(["dunkel", "grün"]));
            let mut lamp = Lamp::new();
            lamp.start(&mut ()).unwrap();
            assert_eq!(active!(lamp), "dunkel");
            lamp.dispatch(&mut (), &LampEvent::from_name("drücken")).unwrap();
            assert_eq!(lamp.state(), Some(LampState::Grün));
        }
    )*};
}

loads! {
    with_a_bom_and_crlf: "tests/scxml/charts/bom-crlf.scxml",
    in_utf_16_with_a_bom: "tests/scxml/charts/utf-16le.scxml",
    in_utf_16_without_a_bom: "tests/scxml/charts/utf-16be.scxml",
    in_latin_1: "tests/scxml/charts/latin-1.scxml",
    with_a_prefix_and_a_doctype: "tests/scxml/charts/prefixed.scxml",
    with_qt_creators_layout: "tests/scxml/charts/qt.scxml",
}

#[test]
fn every_id_gets_a_rust_name_and_keeps_its_own() {
    statechart! { chart Odd from scxml "tests/scxml/charts/names.scxml"; }
    let names = Vec::from_iter(OddStateId::ALL.iter().map(|state| format!("{state:?}={}", state.name())));
    assert_eq!(
        names.join(" "),
        "StateSelf=self Idle3=idle State2nd=2nd Idle=Idle StateALL=a_l_l Type=type Idle2=idle2 \
         Super=super DoorOpen=DOOR_OPEN State=? Unnamed1=unnamed1 Crate=crate"
    );
    let events = ["1", "self", "a-b", "a_b", "name"].map(OddEvent::from_name);
    assert_eq!(format!("{events:?}"), "[Event1, EventSelf, AB, AB2, Name]");
}
