//! Questions about a name that the machine does not have.

use walkon::prelude::*;
use walkon::trace::{Recorder, Trace};

statechart! {
    chart Brain {
        #[derive(Debug)]
        events Event { Next }
        state Phase { history Resume; state One { on Next => Two; } state Two { on Next => Away; } }
        state Away { on Next => Resume; }
    }
}

variants! {
    npc Boss { events Event; components { brain: Brain; } }
}

fn in_two(mut machine: impl Step<(), Event = Event>, capacity: usize) -> Trace {
    let mut recorder = Recorder::new(capacity);
    machine.dispatch_with(&mut (), &Event::Next, &mut recorder).unwrap();
    recorder.trace().clone()
}

#[track_caller]
fn assert_unknown(trace: &Trace, name: &str, rest: &str) {
    let expected = format!("{name} is unknown: {rest}\n");
    assert_eq!([trace.why(name).to_string(), trace.why_not(name).to_string()], [&*expected; 2]);
}

#[test]
fn an_unknown_name_gets_the_nearest_known_one() {
    let recorded = in_two(Boss::spawn(1, 0).unwrap(), 1);
    let read = Trace::from_json_lines(&recorded.json_lines().to_string()).unwrap();
    for trace in [&recorded, &read] {
        for (name, meant) in
            [("Brain.Two", "brain.Two"), ("Phase.Two", "brain.Two"), ("Tow", "Two"), ("away", "Away")]
        {
            assert_unknown(trace, name, &format!("the machine has no such state. Did you mean {meant}?"));
        }
        assert_unknown(trace, "Swimming", "the machine has no such state.");
    }
    assert_unknown(&in_two(Brain::new(), 1), "Phase.Two", "the machine has no such state. Did you mean Two?");
}

#[test]
fn a_name_that_no_entry_mentions_is_still_known() {
    let trace = in_two(Boss::spawn(1, 0).unwrap(), 100);
    let never = "brain.Away is not entered in this trace. Active: brain.Phase, brain.Two\n";
    assert_eq!(trace.why("brain.Away").to_string(), never);
    assert_eq!(trace.why_not("Resume").to_string(), "No guard has refused to go to Resume.\n");
}

#[test]
fn the_header_of_a_file_lists_the_names() {
    let file = in_two(Boss::spawn(1, 0).unwrap(), 100).json_lines().to_string();
    let charts =
        r#","charts":[{"chart":"Brain","slot":"brain","names":["Phase","One","Two","Away","Resume"]}]"#;
    assert!(file.lines().next().unwrap().ends_with(&format!("{charts}}}")), "{file}");

    let error = Trace::from_json_lines(&file.replace(charts, r#","charts":[1]"#)).unwrap_err();
    assert_eq!(error.to_string(), "line 1 of the trace: `charts` is not a list of charts");

    let unlisted = Trace::from_json_lines(&file.replace(charts, "")).unwrap();
    assert_unknown(&unlisted, "Away", "this trace does not mention it.");
    assert_unknown(&unlisted, "Tow", "this trace does not mention it. Did you mean Two?");
}
