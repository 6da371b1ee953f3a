use walkon::prelude::*;
use walkon::trace::{Kind, Recorder};

use crate::cast::{Event::*, *};

#[test]
fn why_follows_causes_across_components_and_a_mapping() {
    let recorder = &mut Recorder::new(100);
    night(recorder);
    let why = recorder.trace().why("dog.Up");
    assert!(why.is_active());
    assert_eq!(
        Vec::from_iter(why.chain().iter().map(ToString::to_string)),
        [
            "dog: enter Up",
            "dog: Lying on Growl => Up",
            "dog: raise _",
            "dog: Lying on Whistle",
            "brain: emit Alarm",
            "brain: Alert on Go => Searching",
            "brain: raise Go",
            "brain: Calm on Heard => Alert",
            "ears: emit Heard",
            "ears: Ears on Noise(level) if *level > 3",
            "event Noise(9)",
        ]
    );
    assert!(!recorder.trace().why("Searching").is_active());
    let never = "Asleep is not entered in this trace. Active: dog.Up, brain.Calm\n";
    assert_eq!(recorder.trace().why("Asleep").to_string(), never);
}

#[test]
fn why_not_gives_the_last_refusal_with_its_line() {
    let recorder = &mut Recorder::new(100);
    night(recorder);
    let why_not = recorder.trace().why_not("Asleep");
    let [entry] = why_not.refusals() else { panic!("{why_not}") };
    let Kind::Refused(refusal) = &entry.kind else { panic!("{entry}") };
    assert_eq!((&*refusal.guard, entry.time, refusal.until), ("world.is_tired", 3 * SECOND, 4 * SECOND));
    let line = include_str!("cast.rs").lines().nth(refusal.line - 1).unwrap();
    assert!(refusal.file.ends_with("cast.rs") && line.contains("when world.is_tired"), "{line}");
    assert_eq!(recorder.trace().why_not("Alert").to_string(), "No guard has refused to go to Alert.\n");
}

#[test]
fn deferred_sent_joint_done_and_during_have_their_causes() {
    let (mut clerk, world, recorder) = (Clerk::new(), &mut World::default(), &mut Recorder::new(100));
    clerk.start(world).unwrap();
    clerk.dispatch_all_with(world, &[Job(7), Go], recorder).unwrap();
    clerk.tick_with(world, SECOND, recorder).unwrap();
    clerk.dispatch_with(world, &Go, recorder).unwrap();
    clerk.tick_with(world, SECOND, recorder).unwrap();
    clerk.stop_with(world, recorder).unwrap();
    assert_eq!(
        with_causes(recorder.trace()),
        [
            "event Job(7)",
            "Busy defer Job(_) <- event Job(7)",
            "event Go",
            "Busy on Go => Free <- event Go",
            "exit Busy <- Busy on Go => Free",
            "send Echo in 1s <- Busy on Go => Free",
            "enter Free <- Busy on Go => Free",
            "Free on Job(_) <- Busy defer Job(_)",
            "emit Heard <- Free on Job(_)",
            "Free on Echo => Both <- send Echo in 1s",
            "exit Free <- Free on Echo => Both",
            "enter Both <- Free on Echo => Both",
            "enter Left <- Free on Echo => Both",
            "enter A <- Free on Echo => Both",
            "enter Right <- Free on Echo => Both",
            "enter B <- Free on Echo => Both",
            "event Go",
            "B on Go => EndB <- event Go",
            "exit B <- B on Go => EndB",
            "A on Go => EndA <- event Go",
            "exit A <- A on Go => EndA",
            "emit Job(1) <- A on Go => EndA",
            "emit Job(2) <- B on Go => EndB",
            "enter EndA <- A on Go => EndA",
            "enter EndB <- B on Go => EndB",
            "Both on done => Idle <- enter EndB",
            "exit EndB <- Both on done => Idle",
            "exit Right <- Both on done => Idle",
            "exit EndA <- Both on done => Idle",
            "exit Left <- Both on done => Idle",
            "exit Both <- Both on done => Idle",
            "enter Idle <- Both on done => Idle",
            "emit Echo <- enter Idle",
            "stop Clerk",
            "exit Idle <- stop Clerk",
        ]
    );
}

fn without_states(recorder: &Recorder) -> Vec<String> {
    let mut lines = with_causes(recorder.trace());
    lines.retain(|line| !line.starts_with("enter") && !line.starts_with("exit"));
    lines
}

#[test]
fn events_that_are_sensed_together_are_told_apart() {
    let (mut mate, world, recorder) = (Mate::new(), &mut World::default(), &mut Recorder::new(100));
    mate.dispatch_all_with(world, &[Job(1), Go, Job(2)], recorder).unwrap();
    mate.tick_with(world, SECOND, recorder).unwrap();
    assert_eq!(
        without_states(recorder),
        [
            "start Mate",
            "event Job(1)",
            "event Go",
            "event Job(2)",
            "guard `*n > 1` refused C on Job(n) => D <- event Job(1)",
            "A on Go => B <- event Go",
            "raise Echo <- A on Go => B",
            "C on Job(n) if *n > 1 => D <- event Job(2)",
            "D on Echo => E <- raise Echo",
            "guard `world.flip()` refused E when => C <- enter E",
            "timer B after 1s <- enter B",
            "B after 1s => A <- timer B after 1s",
            "E when world.flip() => C <- B after 1s => A",
        ]
    );
}

#[test]
fn causes_wait_for_the_next_synchronous_step() {
    let (mut chart, recorder) = (Clocked::new(), &mut Recorder::new(100));
    for events in [&[Job(1)][..], &[Go], &[], &[]] {
        chart.dispatch_all_with(&mut (), events, recorder).unwrap();
        chart.tick_with(&mut (), SECOND, recorder).unwrap();
    }
    assert_eq!(
        without_states(recorder),
        [
            "start Clocked",
            "event Job(1)",
            "A defer Job(_) <- event Job(1)",
            "event Go",
            "A on Go => B <- event Go",
            "send Echo in 2s <- A on Go => B",
            "B on Job(_) => C <- A defer Job(_)",
            "C on Echo => A <- send Echo in 2s",
        ]
    );
}

#[test]
fn an_error_is_recorded_once_and_a_loop_is_explained_once() {
    let (mut office, world) = (Office::spawn(1, 0).unwrap(), &mut World::default());
    let recorder = &mut Recorder::new(5000);
    let error = office.dispatch_all_with(world, &[Go, Echo, Go, Spin], recorder).unwrap_err();
    let errors = recorder.trace().entries.iter().filter(|entry| matches!(entry.kind, Kind::Failed(_)));
    assert_eq!(Vec::from_iter(errors.map(ToString::to_string)), [format!("error: {error}")]);
    assert!(with_causes(recorder.trace()).contains(&"clerk: Idle on Spin => Loop <- event Spin".to_owned()));
    let why = recorder.trace().why("Loop");
    assert_eq!(why.chain().len(), 3);
    assert!(why.to_string().ends_with("Before that, the chain repeats itself.\n"));
}
