//! How lines are spelt, and what `assert_lacks` makes of a misspelt one.

use std::panic::{AssertUnwindSafe, catch_unwind};

use walkon::prelude::*;
use walkon::trace::{Recorder, Trace};

use crate::cast::*;

statechart! {
    chart Retry {
        let tries: u8 = 3;
        state First { always if self.tries > 3 => Last; always if self.tries == 3 => Second; }
        state Second { when self.tries == 3 => Third; }
        state Third { always => Last; }
        state Last {}
    }
    chart Patient from Retry {}
    chart Parrot { events Event; on any @ _ => { emit!(any.clone()); } }
}

variants! {
    npc Drawn { context World; events Event; components { mind: one_of { 1 => Ears, 0 => Brain }; } }
}

#[test]
fn a_transition_keeps_the_keyword_that_it_was_written_with() {
    let [base, derived] = &mut [Recorder::new(20), Recorder::new(20)];
    Retry::new().start_with(&mut (), base).unwrap();
    Patient::new().start_with(&mut (), derived).unwrap();
    for recorder in [base, derived] {
        recorder.trace().assert_has(&[
            "guard `self.tries > 3` refused First always => Last",
            "First always if self.tries == 3 => Second",
            "Second when self.tries == 3 => Third",
            "Third always => Last",
        ]);
    }
}

fn heard(mut machine: impl Step<World, Event = Event>) -> Trace {
    let mut recorder = Recorder::new(1);
    machine.dispatch_with(&mut World::default(), &Event::Noise(1), &mut recorder).unwrap();
    recorder.trace().clone()
}

#[track_caller]
fn assert_refused(trace: &Trace, line: &str, problem: &str) {
    let message = catch_unwind(AssertUnwindSafe(|| trace.assert_lacks(line))).expect_err(line);
    let message = message.downcast::<String>().unwrap();
    assert!(message.starts_with(&format!("the line `{line}` could never occur: {problem}")), "{message}");
}

#[test]
fn a_line_with_a_name_that_the_machine_lacks_is_refused() {
    let guard = heard(Guard::spawn(1, 0).unwrap());
    let state = "in `brain`, the machine has no state `Serching`. Did you mean `Searching`?";
    let event = "the machine has no event `Haerd`. Did you mean `Heard`?";
    for (line, problem) in [
        ("brain: enter Serching", state),
        ("brain: exit Serching", state),
        ("brain: timer Serching after 2s", state),
        ("brain: Alert on Go => Serching", state),
        ("brain: Calm on entered(Serching) => Alert", state),
        ("brain: guard `a` refused Serching when => Calm", state),
        ("event Haerd", event),
        ("ears: emit Haerd", event),
        ("brain: raise Haerd", event),
        ("brain: send Haerd in 1s", event),
        ("brain: Calm on Noise(1 | 2) | Haerd if a | b => Alert", event),
        ("dog: enter Calm", "in `dog`, the machine has no state `Calm`"),
        ("brain: stop Brian", "in `brain`, the machine has no chart `Brian`. Did you mean `Brain`?"),
        ("brian: enter Calm", "the machine has no slot `brian`. Did you mean `brain`?"),
        ("enter Searching", "the line of an NPC's component begins with its slot, such as `ears: `"),
        ("ears: event Heard", "an `event` line has no slot"),
        ("brain: entre Calm", "a line begins with `enter`, "),
    ] {
        assert_refused(&guard, line, problem);
    }
    assert_refused(&heard(Brain::new()), "brain: enter Alert", "the machine has no slot `brain`");
    assert_refused(&heard(Brain::new()), "emit Alram", "the machine has no event `Alram`");

    let read = Trace::from_json_lines(&guard.json_lines().to_string()).unwrap();
    assert_refused(&read, "brain: enter Serching", state);
    read.assert_lacks("brain: emit Alarm");
}

#[test]
fn every_line_that_the_machine_can_write_is_accepted() {
    let (mut office, busy, world) =
        (Office::spawn(1, 0).unwrap(), &mut Recorder::new(999), &mut World::default());
    for event in [Event::Job(2), Event::Go, Event::Heard, Event::Echo, Event::Go, Event::Echo, Event::Spin] {
        office.dispatch_with(world, &event, busy).ok();
        office.tick_with(world, SECOND, busy).ok();
    }
    let eventful = &mut Recorder::new(99);
    night(eventful);
    for (recorder, mut quiet) in
        [(busy, heard(Office::spawn(1, 0).unwrap())), (eventful, heard(Guard::spawn(1, 0).unwrap()))]
    {
        quiet.entries.clear();
        recorder.trace().lines().iter().for_each(|line| quiet.assert_lacks(line));
    }
}

#[test]
fn what_another_npc_of_the_type_or_an_expression_could_give_is_accepted() {
    heard(Drawn::spawn(1, 0).unwrap()).assert_lacks("mind: Calm on Heard => Alert");
    heard(Parrot::new()).assert_lacks("emit Spin");
    heard(Parrot::new()).assert_lacks("event Spin");
}
