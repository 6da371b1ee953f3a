use walkon::prelude::*;
use walkon::trace::{Kind, Recorder};

use crate::cast::*;

#[test]
fn a_full_trace_says_what_was_active_at_its_start() {
    let recorder = &mut Recorder::new(3);
    night(recorder);
    let (log, why) = (recorder.trace().to_string(), recorder.trace().why("Calm").to_string());
    assert!(
        log.starts_with("Earlier entries dropped: 29.\nActive at 3.000s: brain.Searching, dog.Up\n"),
        "{log}"
    );
    assert!(why.ends_with("Entry 28 has been dropped: the trace starts at 3.000s.\n"), "{why}");
    let old = "Up has been active since before the trace starts, at 3.000s.\n";
    assert_eq!(recorder.trace().why("Up").to_string(), old);
}

#[test]
fn a_late_recording_says_what_was_active_and_counts_a_repeated_refusal() {
    let (mut guard, world) = (night(&mut Recorder::new(1)), &mut World::default());
    let recorder = &mut Recorder::new(10);
    recorder.set_time(4 * SECOND);
    for _ in 0..1000 {
        guard.tick_with(world, SECOND, recorder).unwrap();
    }
    let log = recorder.trace().to_string();
    let expected = "Recording began after the machine had started.\nActive at 4.000s: brain.Calm, dog.Up\n    \
        0    5.000s  brain: guard `world.is_tired` refused Calm when => Asleep, 1000 times until 1004.000s  (";
    assert!(log.starts_with(expected), "{log}");

    recorder.clear();
    world.is_tired = true;
    guard.tick_with(world, SECOND, recorder).unwrap();
    recorder.trace().assert_is(&[
        "brain: Calm when world.is_tired => Asleep",
        "brain: exit Calm",
        "brain: enter Asleep",
    ]);
    assert_eq!(recorder.trace().entries[0].cause, None);
}

#[test]
fn a_long_event_is_cut() {
    let recorder = &mut Recorder::new(1);
    walkon::Host::emit(recorder, "é".repeat(10_000));
    assert_eq!(recorder.trace().entries[0].kind, Kind::Emitted(format!("\"{}…", "é".repeat(199)).into()));
}
