//! The report of events that dangle.

use walkon::wiring::{GapKind, Wiring};
use walkon::{NoEvents, Vocabulary, prelude::*};

statechart! {
    chart Eyes {
        #[allow(unused_event)]
        events Event { Look, Sighted, Glimpsed, Shoot, Flee, Think, Later }
        on Look => { emit!(Sighted); }
    }
    chart Gunner {
        events Event;
        on Sighted => { raise!(Think); }
        on Think => { send!(Later, 1s); }
        on Later => { emit!(Shoot); }
    }
    chart Coward {
        events Event;
        on Sighted => { emit!(Flee); }
    }
    chart Legs {
        events Event;
        on Flee => {}
    }
    chart Dog {
        events DogEvent { Scent, Whistle, Bark, Wag, Pant }
        on Scent | Whistle => { emit!(Bark); emit!(Wag); emit!(Pant); }
    }
}

macro_rules! hand_written {
    ($name:ident: $events:ty $(= $vocabulary:expr)?) => {
        #[derive(Default)]
        struct $name;

        impl Machine for $name {
            type Event = $events;
            type Data = Self;
            $(const VOCABULARY: Vocabulary = $vocabulary;)?

            fn data(&self) -> &Self {
                self
            }

            fn data_mut(&mut self) -> &mut Self {
                self
            }
        }

        impl<C: ?Sized> Step<C> for $name {}
    };
}

hand_written!(Radar: Event = Vocabulary::NONE.emitting(&["Sighted"]));
hand_written!(Mystery: Event);
hand_written!(Pulse: NoEvents);

variants! {
    npc Soldier {
        events Event;
        inputs Look;
        outputs Shoot;
        components {
            eyes: Eyes if chance(0.9);
            radar: Radar if chance(0.1);
            brain: one_of { 1 => Gunner, 1 => Coward };
            legs: Legs;
            pulse: Pulse;
        }
        variant Regular {}
        variant Veteran {}
        variant Sniper {
            replace eyes: Eyes;
            replace brain: one_of { 1 => Gunner, 0 => Coward };
            remove legs;
        }
    }
    npc Kennel {
        events Event;
        inputs Look;
        mapping Canine for DogEvent { in Sighted => Scent; out Bark => Flee; out Pant => _; }
        mapping Unsure { out Sighted => Glimpsed; }
        components { eyes: Eyes; dog: Dog via Canine; legs: Legs later none; }
        variant Sure {}
        variant Doubtful { replace eyes: Eyes via Unsure; }
    }
    npc Linked {
        events Event;
        inputs Look;
        outputs Shoot;
        params { armed: bool = chance(0.5); }
        components { eyes: Eyes if armed; radar: Radar if !armed; brain: Gunner; }
    }
    npc Paired {
        events Event;
        inputs Sighted;
        params { fear: f32 in 0.0..1.0; }
        components { brain: Coward if fear > 0.5; legs: Legs if fear > 0.5; }
    }
    npc Murky {
        events Event;
        components { mystery: Mystery if chance(0.5); legs: Legs; }
    }
    npc Nested {
        events Event;
        inputs Look;
        components { inner: Linked; }
    }
}

impl Default for Linked {
    fn default() -> Self {
        Self::spawn(0, 0).unwrap()
    }
}

fn lines<N: Npc>() -> Vec<String> {
    Wiring::of::<N>().to_string().lines().map(str::to_owned).collect()
}

#[test]
fn a_chart_names_what_it_hears_emits_and_gives_itself() {
    let expected = Vocabulary::NONE.hearing(&["Later", "Sighted", "Think"]).emitting(&["Shoot"]);
    assert_eq!(Gunner::VOCABULARY, expected.raising(&["Later", "Think"]));
}

#[test]
fn each_gap_says_when_it_occurs() {
    assert_eq!(
        lines::<Soldier>(),
        [
            "Soldier has 3 gaps in its wiring",
            "- brain (Gunner) hears Sighted, which nothing emits when eyes is empty and radar is empty, in Regular and Veteran",
            "- brain (Coward) hears Sighted, which nothing emits when eyes is empty and radar is empty, in Regular and Veteran",
            "- legs (Legs) hears Flee, which nothing emits when brain is Gunner, in Regular and Veteran",
        ]
    );
    let wiring = Wiring::of::<Soldier>();
    let gap = &wiring.gaps()[2];
    assert_eq!((gap.kind, gap.event, gap.slot), (GapKind::NeverEmitted, "Flee", "legs"));
    assert_eq!((gap.when[0].slot, &gap.when[0].components[..]), ("brain", &["Gunner"][..]));
}

#[test]
fn it_sees_through_mappings_and_into_later() {
    assert_eq!(
        lines::<Kennel>(),
        [
            "Kennel has 5 gaps in its wiring",
            "- dog (Dog) hears Whistle, for which its mapping has no `in` rule",
            "- dog (Dog) emits Bark as Flee, which nothing hears when legs is empty",
            "- dog (Dog) emits Wag, for which its mapping has no `out` rule",
            "- eyes (Eyes) emits Sighted as Glimpsed, which nothing hears, in Doubtful",
            "- dog (Dog) hears Scent from Sighted, which nothing emits, in Doubtful",
        ]
    );
}

#[test]
fn slots_that_share_a_condition_go_together() {
    assert_eq!(lines::<Linked>(), ["Linked has no gaps in its wiring"]);
    assert_eq!(lines::<Paired>(), ["Paired has no gaps in its wiring"]);
}

#[test]
fn a_component_that_names_no_events_is_noted() {
    assert_eq!(
        lines::<Murky>(),
        [
            "Murky has 1 gap in its wiring",
            "- legs (Legs) hears Flee, which nothing emits when mystery is empty",
            "note: mystery (Mystery) does not name all its events, which may hide gaps",
        ]
    );
}

#[test]
fn an_npc_as_a_component_has_its_inputs_and_outputs() {
    assert_eq!(lines::<Nested>()[1..], ["- inner (Linked) emits Shoot, which nothing hears"]);
}

#[test]
fn forty_optional_slots_make_one_gap() {
    macro_rules! hydra {
        ($($head:ident)*) => {
            variants! {
                npc Hydra {
                    events Event;
                    outputs Shoot;
                    components { $($head: Radar if chance(0.5);)* brain: Gunner; }
                }
            }
        };
    }
    hydra!(a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 d0 d1 d2 d3 d4 d5 d6 d7 d8 d9);
    let conditions: Vec<_> = Wiring::of::<Hydra>().gaps().iter().map(|gap| gap.when.len()).collect();
    assert_eq!(conditions, [40]);
}
