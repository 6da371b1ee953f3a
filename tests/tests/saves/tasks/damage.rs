//! Whatever a save's marks say, the machine comes to its end.

use serde_json::{Value, json};
use walkon::prelude::*;
use walkon::save::Lenient;

use super::{play, save, tasks};

tasks! {
    Errand {
        parallel All {
            on done => End;
            sequence Steps {
                retry 1 after 1s;
                state First { on Go => succeed; on Lose => fail; }
                state Second { state Trying { on Go => Done; on Lose => Lost; } final Done {} failure Lost {} }
            }
            select Choice {
                on Calm => reconsider;
                on Go => succeed;
                state Only { on Lose => fail; }
            }
        }
        final End {}
    }
}

#[test]
fn no_one_or_two_marks_added_or_lost_leave_a_machine_stuck() {
    let names = ["succeeded", "failed", "stopped", "handled", "waiting", "idle", "retries", "held retry"];
    for script in ["0", "Go", "Go Lose", "Lose"] {
        let whole: Value = serde_json::from_str(&save(Errand::new(), script)).unwrap();
        for state in ["", "All", "Steps", "First", "Second", "Choice", "Only"] {
            for (first, second) in
                (0..names.len()).flat_map(|first| (0..=first).map(move |second| (first, second)))
            {
                let mut marks = whole["marks"].as_array().cloned().unwrap_or_default();
                for name in [names[first], names[second]].into_iter().take(1 + usize::from(first != second)) {
                    match marks.iter().position(|mark| mark[0] == state && mark[1] == name) {
                        Some(place) => drop(marks.remove(place)),
                        None => marks.push(json!([state, name, u32::MAX])),
                    }
                }
                let mut damaged = whole.clone();
                damaged["marks"] = marks.into();
                let mut errand =
                    serde_json::from_value::<Lenient<Errand>>(damaged.clone()).unwrap().into_inner();
                play(&mut errand, "0 1000 Go Go 1000 Go Go");
                assert!(errand.is_finished(), "{damaged}\n{errand:?}");
            }
        }
    }
}
