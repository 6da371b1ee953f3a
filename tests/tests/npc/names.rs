//! What only generated code needs leaves a game its own names.

use core::time::Duration;

use walkon::{Chart, prelude::*};

statechart! {
    chart Lamp { state Dark { after 1s => Lit; } state Lit {} }
}

variants! {
    npc Moth { components { touch: Lamp; draw: Lamp; } }
    npc Firefly { components { tail: Lamp; } }
}

/// Every name here is also that of something that walkon does inside.
trait Sprite {
    fn draw() -> &'static str {
        "drawn"
    }
    fn touch(&self) -> &'static str {
        "touched"
    }
    fn position(&self) -> &'static str {
        "here"
    }
}

impl Sprite for Lamp {}
impl Sprite for Firefly {}

#[test]
fn a_slot_may_be_called_touch_or_draw() {
    let mut moth = Moth::spawn(1, 0).unwrap();
    moth.tick(&mut (), Duration::from_secs(1)).unwrap();
    assert_eq!([moth.touch().state(), moth.draw().state()], [Some(LampState::Lit); 2]);
}

#[test]
fn the_methods_of_a_games_own_trait_are_not_ambiguous() {
    fn locate(chart: &(impl Chart + Sprite)) -> &'static str {
        chart.position()
    }

    let firefly = Firefly::spawn(1, 0).unwrap();
    assert_eq!([Firefly::draw(), firefly.touch(), locate(&Lamp::new())], ["drawn", "touched", "here"]);
}
