use std::panic::{AssertUnwindSafe, catch_unwind};

use walkon::prelude::*;
use walkon::trace::{Coverage, Recorder};

use crate::cast::*;

fn failure(check: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(check)).unwrap_err().downcast().unwrap()
}

#[test]
fn a_failed_assertion_shows_the_difference_and_the_trace() {
    let recorder = &mut Recorder::new(10);
    Dog::new().dispatch_with(&mut (), &Canine::Bark, recorder).unwrap();
    let trace = recorder.trace();
    trace.assert_has(&["start Dog", "event Bark"]);
    trace.assert_lacks("enter Up");
    let log = "\nThe trace:\n    0    0.000s  start Dog\n    1    0.000s  enter Lying  <- 0\n    2    0.000s  event Bark\n";
    assert_eq!(
        failure(|| trace.assert_is(&["start Dog", "enter Up", "event Bark"])),
        format!(
            "the trace differs (- expected, + recorded):\n  start Dog\n- enter Up\n+ enter Lying\n  event Bark\n{log}"
        )
    );
    assert_eq!(
        failure(|| trace.assert_has(&["event Bark", "start Dog"])),
        format!("the trace lacks a line (- missing):\n  event Bark  (entry 2)\n- start Dog\n{log}")
    );
    assert_eq!(
        failure(|| trace.assert_lacks("event Bark")),
        format!("the trace has a line that it should lack:\n    2    0.000s  event Bark\n{log}")
    );
}

#[test]
fn coverage_accumulates_over_machines_and_outlasts_the_bound() {
    let (mut coverage, recorder) = (Coverage::of_npc::<Guard>(), &mut Recorder::new(1));
    night(recorder);
    coverage.add(recorder);
    let line = 1 + include_str!("cast.rs").lines().position(|line| line.contains("=> Asleep")).unwrap();
    let at = format!("({}:{line})", file!().replace("testing.rs", "cast.rs"));
    let report = format!(
        "Ears: 0 of 0 states, 1 of 1 transitions\nBrain: 3 of 4 states, 3 of 4 transitions\n  never: state Asleep  {at}\n  \
         never: Calm when world.is_tired => Asleep  {at}\nDog: 2 of 2 states, 2 of 2 transitions\n"
    );
    assert_eq!(failure(|| coverage.assert_complete()), format!("not everything was exercised:\n{report}"));

    let (mut other, recorder) = (Coverage::default(), &mut Recorder::new(1));
    Brain::new().start_with(&mut World { is_tired: true, ..World::default() }, recorder).unwrap();
    other.add(recorder);
    coverage.merge(&other);
    coverage.assert_complete();
}
