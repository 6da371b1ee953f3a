//! A chart with every construct, one with awkward text, and an NPC.

use walkon::prelude::*;

use crate::assert_fixtures;

#[derive(Clone)]
pub enum Event {
    Look,
    Seen(u32),
    Lost,
    Hit,
    Alarm,
}

statechart! {
    chart Combat<const SHOTS: u32> {
        events Event;
        state Aiming { after 1s => Fired { emit!(Alarm); } }
        final Fired {}
    }

    chart Soldier {
        events Event;
        let nerve: f32 = 0.5;
        on Alarm => Down;

        parallel Alive {
            on Hit => one_of { 3 => Down, self.nerve => [Fighting, Running] };
            state Mind {
                deep history Before;
                on Lost => reenter Calm;
                /// Nothing to see.
                state Calm {
                    on Seen(distance) if *distance < 10 => Fighting;
                    every 2s..4s => { self.nerve += 0.1; }
                }
                state Fighting = Combat<3> { on done => Calm; }
            }
            state Legs {
                initial Sprinting;
                state Standing { defer Look; when is_in!(Fighting) => Running; }
                state Running {
                    during { self.nerve *= 0.9; }
                    on Look => Running;
                    state Jogging { on Lost => Standing; }
                    state Sprinting { after 3s => Jogging; on Alarm => Dead; }
                }
            }
        }
        state Down { entry { self.nerve = 0.0; } after 5s => Before; }
        final Dead {}
    }

    /// Has everything.
    chart Veteran from Soldier {
        maybe tough: redirect Down: after to Standing;
        maybe wary: add to Calm { on Look => Fighting; }
    }

    chart Awkward from scxml "fixtures/diagrams/awkward-names.scxml";

    chart Wordy {
        events Event;
        /// "quoted" <b>bold</b> a;b #35; &amp;
        /// %% %%{init}%% \n \N \\ \l $$x$$ $y
        /// **a** __b__ //c// ~~d~~ --e-- `f`
        /// [[g]] [h](i) {j} |k| a:b 'l' /'m'/
        /// direction LR
        /// 1. 見張り сторож حارس 🙂
        /// @enduml %date() <U+0041> &#65;
        /// --> www.a.b fa:fa-car ]]> end\
        state First { on Look if "<i>\"#;%%\n" != r"\N --> }" => Second; }
        state Second {}
    }

    chart Eyes { events Event; on Look => { emit!(Seen(5)); } }
    chart Dog { events DogEvent { Scent, Bark } on Scent => { emit!(Bark); } }
}

variants! {
    npc Patrol {
        events Event;
        inputs Look, Hit;
        outputs Alarm;
        mapping Canine for DogEvent { in Seen(_) => Scent; out Bark => Alarm; }

        layer senses { eyes: Eyes; dog: Dog via Canine if chance(0.5); }
        layer mind { brain: one_of { 3 => Soldier, 1 => Veteran }; }

        variant Day {}
        variant Night { add lamp: Eyes; }
    }
}

macro_rules! assert_pictures {
    ($name:literal, $diagram:expr) => {
        let diagram = $diagram;
        assert_fixtures(&[
            (concat!($name, ".mmd"), &diagram.mermaid()),
            (concat!($name, ".dot"), &diagram.dot()),
            (concat!($name, ".puml"), &diagram.plantuml()),
        ]);
    };
}

#[test]
fn every_construct_is_drawn_and_active_states_are_marked() {
    let mut veteran = Veteran::new();
    veteran.dispatch(&mut (), &Event::Seen(3)).unwrap();
    assert_pictures!("everything", Veteran::diagram().with_active(&veteran));
}

#[test]
fn another_charts_states_are_not_marked() {
    let mut veteran = Veteran::new();
    veteran.start(&mut ()).unwrap();
    let marked = Soldier::diagram().with_active(&veteran);
    assert_eq!(marked.dot().to_string(), Soldier::diagram().dot().to_string());
}

#[test]
fn what_scxml_cannot_say_is_marked() {
    assert_fixtures(&[
        ("everything.scxml", &Veteran::diagram().scxml()),
        ("text.scxml", &Wordy::diagram().scxml()),
    ]);
}

#[test]
fn names_are_never_keywords() {
    assert_pictures!("names", Awkward::diagram());
}

#[test]
fn markup_is_escaped() {
    assert_pictures!("text", Wordy::diagram());
}

#[test]
fn an_npc_shows_layers_alternatives_and_mapped_events() {
    let mut patrol = Patrol::spawn(1, 0).unwrap();
    for event in [Event::Look, Event::Lost, Event::Hit] {
        patrol.dispatch(&mut (), &event).unwrap();
    }
    assert_pictures!("npc", Patrol::diagram().with_active(&patrol));
}
