//! Tasks and decisions are drawn as they were written.

use walkon::prelude::*;

use crate::assert_fixtures;

statechart! {
    chart Walk {
        events Event { Way, Scare, Tire }
        on Tire => fail;
        state Asking { restart; on Way => Moving; after 2s => Lost; }
        state Moving { after 1s => one_of no_repeat { 3 => succeed, 1 => Asking }; }
        failure Lost {}
    }

    chart Life {
        context tired: f32;
        events Event;
        select Living {
            every 1s => reconsider;
            margin 0.25;
            resume Back;
            on Scare => Cowering;
            state Idle { score 0.01; }
            sequence Sleep {
                score *tired;
                cooldown 20s on failure;
                on done(success) => Idle;
                state Going = Walk { retry 3 after 500ms..1s; }
                state Lying { requires *tired < 9.0 else Going; commit for 5s; after 5min => succeed; }
            }
        }
        state Cowering { after 3s => Back; }
    }
}

#[test]
fn tasks_and_decisions_are_drawn_as_written() {
    let life = Life::diagram();
    assert_fixtures(&[
        ("life.dot", &life.dot()),
        ("life.mmd", &life.mermaid()),
        ("life.puml", &life.plantuml()),
        ("life.scxml", &life.scxml()),
    ]);
}
