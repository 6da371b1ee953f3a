//! `succeed`, `fail`, `on done(..)`, `sequence` and `retry`.

use walkon::Ending;
use walkon::prelude::*;

use super::play::Event::*;
use super::play::{Play, charts};

charts! { cx:
    Walk(to: u32) {
        state Asking { entry { emit!(Said(self.to)); } on Go => Moving; after 2s => Lost(self.to + 1); }
        state Moving { on Win => succeed; on Lose => fail; }
        failure Lost(why: u32) {}
    }

    Errand {
        sequence Trip {
            after 10s => fail;
            state Out = Walk(1);
            state Rest { after 1s => succeed; }
            state Home = Walk(5) { on done(Lost(why)) if *why > 5 => Rest { emit!(Said(*why)); } }
        }
    }
}

#[test]
fn a_sequence_runs_its_steps_and_ends_its_chart() {
    let mut play = Play::started(Errand::new(), "+Trip +Out +Out.Asking 1");
    assert_eq!(play.send(Go), "-Out.Asking +Out.Moving");
    assert_eq!(play.send(Win), "-Out.Moving -Out +Rest");
    assert_eq!(play.machine.state(), Some(ErrandState::Trip(Some(ErrandTripState::Rest))));
    assert_eq!(play.tick(1000), "-Rest +Home +Home.Asking 5");
    // The step's own `on done` goes first, and the sequence goes on from its target.
    assert_eq!(play.tick(2000), "-Home.Asking +Home.Lost -Home.Lost -Home 6 +Rest");
    assert_eq!(play.tick(1000) + &play.send(Go), "-Rest +Home +Home.Asking 5-Home.Asking +Home.Moving");
    assert_eq!(play.machine.ending(), None);
    assert_eq!(play.send(Win), "-Home.Moving -Home -Trip");
    assert_eq!((play.machine.ending(), play.machine.state()), (Some(Ending::Success), None));
    assert_eq!((play.machine.next_deadline(), play.machine.is_polling()), (None, false));
    assert_eq!(play.tick(20_000) + &play.send(Lose) + &play.stop(), "");
}

#[test]
fn a_failure_is_the_sequences() {
    let mut play = Play::started(Errand::new(), "+Trip +Out +Out.Asking 1");
    assert_eq!(play.tick(2000), "-Out.Asking +Out.Lost -Out.Lost -Out -Trip");
    assert_eq!(play.machine.ending(), Some(Ending::Failure));

    let mut play = Play::started(Errand::new(), "+Trip +Out +Out.Asking 1");
    play.send(Go);
    assert_eq!(play.tick(10_000), "-Out.Moving -Out -Trip");
    assert_eq!(play.machine.ending(), Some(Ending::Failure));

    let mut play = Play::started(Walk::new(3), "+Asking 3");
    assert_eq!(play.tick(2000), "-Asking +Lost");
    assert_eq!(play.machine.ending(), Some(Ending::Failure));
}

charts! { cx:
    Patient {
        state Trying {
            let tries: u32 = 7;
            during { emit!(Said(self.tries)); }
            on Win => succeed;
            on Lose => fail;
            on Go => Inner;
            on done(success) if cx.open => Over;
            on done(success) if cx.danger => { emit!(Calm); }
            on done(failure) => Over;
            on done => Trying;
            state Inner {}
        }
        state Over {}
    }
}

#[test]
fn an_ended_task_stays_active_with_its_during_and_its_endings_off() {
    let mut play = Play::started(Patient::new(), "+Trying +Inner");
    play.world.danger = true;
    assert_eq!(play.tick(1), "7");
    assert_eq!(play.send(Win), "-Inner Calm");
    assert_eq!(play.machine.state(), Some(PatientState::Trying(None)));
    assert_eq!(play.machine.trying_data().map(|data| data.tries), Some(7));
    assert_eq!(play.tick(1) + &play.send(Lose) + &play.send(Win), "");
    // A transition into it sets it going again.
    assert_eq!(play.send(Go), "+Inner");
    assert_eq!(play.tick(1), "7");
    assert_eq!(play.send(Lose), "-Inner -Trying +Over");
}

charts! { cx:
    Stubborn {
        state Idle { on Go => Knock(4); }
        state Knock(force: u32) {
            retry 2 after 500ms;
            entry { emit!(Said(self.force)); }
            during { emit!(Calm); }
            after 1s => fail;
            on Win => succeed;
            on Scare => Idle;
            on done(success) => Idle;
            on done(failure) => Idle { emit!(Lose); }
        }
    }

    Spinner {
        state Try { retry 3 after 100ms; failure Broken {} }
    }
}

#[test]
fn a_retry_waits_and_enters_again_with_the_same_arguments() {
    let mut play = Play::started(Stubborn::new(), "+Idle");
    assert_eq!(play.send(Go), "-Idle +Knock 4");
    assert_eq!(play.tick(1499) + &play.send(Win), "");
    assert_eq!(play.tick(1), "-Knock +Knock 4 Calm");
    assert_eq!(play.tick(2500), "-Knock +Knock 4 -Knock Lose +Idle");
    // Any other entry resets the count, and an interruption drops the wait.
    play.send(Go);
    assert_eq!(play.tick(2600), "-Knock +Knock 4");
    assert_eq!(play.send(Scare) + &play.tick(5000), "-Knock +Idle");
    play.send(Go);
    assert_eq!(play.tick(4000), "-Knock +Knock 4 -Knock +Knock 4 -Knock Lose +Idle");
}

#[test]
fn a_retry_of_an_instant_failure_does_not_spin_within_a_tick() {
    let mut play = Play::started(Spinner::new(), "+Try +Broken");
    assert_eq!(play.tick(0) + &play.tick(99), "");
    assert_eq!(play.tick(1), "-Broken -Try +Try +Broken");
    assert_eq!(play.tick(200), "-Broken -Try +Try +Broken -Broken -Try +Try +Broken -Broken -Try");
    assert_eq!(play.machine.ending(), Some(Ending::Failure));
}

charts! { cx:
    Both {
        parallel Job {
            on done(success) => Over { emit!(Win); }
            on done(failure) => Over { emit!(Lose); }
            sequence Legs { state Left { on Go => succeed; on Lose => fail; } state Right { on Go => succeed; } }
            state Arms {
                retry 1 after 1s;
                state Lift { on Win => Lifted; on Scare => fail; }
                final Lifted {}
            }
        }
        state Over {}
    }
}

#[test]
fn a_parallel_succeeds_with_all_its_regions_and_fails_with_one() {
    const START: &str = "+Job +Legs +Left +Arms +Lift";
    let mut play = Play::started(Both::new(), START);
    assert_eq!(play.send(Go) + " " + &play.send(Go), "-Left +Right -Right");
    assert!(!play.machine.is_polling());
    assert_eq!(play.send(Win), "-Lift +Lifted -Lifted -Arms -Legs -Job Win +Over");

    let mut play = Play::started(Both::new(), START);
    assert_eq!(play.send(Lose), "-Left -Lift -Arms -Legs -Job Lose +Over");

    // A region that retries has not failed yet, and the others run on.
    let mut play = Play::started(Both::new(), START);
    assert_eq!(play.send(Scare) + " " + &play.tick(1000), "-Lift -Arms +Arms +Lift");
    assert_eq!(play.send(Scare), "-Lift -Arms -Left -Legs -Job Lose +Over");
}

charts! { cx:
    Nested {
        state Idle { on Go => Inner; }
        sequence Outer {
            on Scare => Idle;
            on done => Idle { emit!(Calm); }
            sequence Middle { state Plain { state Inner { on Win => succeed { raise!(Scare); } on Lose => fail; } } }
            state Never { on Win => succeed; }
        }
    }
}

#[test]
fn an_interruption_is_no_ending_and_cleans_up_once() {
    let mut play = Play::started(Nested::new(), "+Idle");
    assert_eq!(play.send(Go), "-Idle +Outer +Middle +Plain +Inner");
    assert_eq!(play.send(Scare), "-Inner -Plain -Middle -Outer +Idle");
    // The raised event comes before the `done`, which is then stale.
    play.send(Go);
    assert_eq!(play.send(Win), "-Inner -Plain -Middle -Outer +Idle");
    play.send(Go);
    assert_eq!(play.send(Lose), "-Inner -Plain -Middle -Outer Calm +Idle");
}

charts! { cx:
    Hasty {
        limits { steps: 3 }
        sequence All {
            state A { on Go => succeed; }
            state B { always => succeed; }
            state C { always => succeed; }
            state D {}
        }
    }
}

#[test]
fn a_sequence_goes_on_after_an_error_has_cut_it_short() {
    let mut play = Play::started(Hasty::new(), "+All +A");
    assert_eq!(play.send(Go), "-A +B -B +C EndlessLoop");
    assert_eq!(play.tick(0), "-C +D");
}

charts! { cx:
    #[allow(non_camel_case_types)]
    Words {
        let after: u32 = 1;
        state retry { on Go => fail; on Win => restart; }
        state fail { on Go => restart; }
        state restart { retry self.after after 1s; on Go => succeed; on done => retry; }
    }

    Longer from Errand {
        let wary: bool;
        add to Trip { state Unpack { on Win => succeed; } }
        maybe wary {
            redirect Rest: after => succeed to fail;
            add to Rest { retry 1 after 1s; }
        }
        remove state Out;
    }
}

#[test]
fn the_new_words_still_name_states_and_data() {
    let mut play = Play::started(Words::new(), "+retry");
    assert_eq!(play.send(Go) + " " + &play.send(Go), "-retry +fail -fail +restart");
    assert_eq!(play.send(Go), "-restart +retry");
}

#[test]
fn edits_reach_steps_and_endings() {
    let mut play = Play::started(Longer::new(), "+Trip +Rest");
    assert_eq!(play.tick(1000), "-Rest +Home +Home.Asking 5");
    play.send(Go);
    assert_eq!(play.send(Win), "-Home.Moving -Home +Unpack");
    let mut play = Play::started(Longer::with(LongerData { wary: true }), "+Trip +Rest");
    assert_eq!(play.tick(3000), "-Rest +Rest -Rest -Trip");
    assert_eq!(play.machine.ending(), Some(Ending::Failure));
}

charts! { cx:
    Chores {
        sequence Tidy { state Sweep { on Win => succeed; } state Dust { on Win => Sweep; } }
    }
    Dreamy from Chores { #[allow(unmatched_rule)] apply walkon::rules::Distract; }
}

#[test]
fn the_ready_rules_leave_steps_alone() {
    let mut play = Play::started(Dreamy::new(), "+Tidy +Sweep");
    assert_eq!(play.tick(60_000), "");
    assert_eq!(play.send(Win), "-Sweep +Dust");
}

charts! { cx:
    Once { state Work { on Lose => fail; on done => Rest; } state Rest {} }
    Dogged from Once { maybe dogged: add to Work { retry 5 after 1s; } }
}

#[test]
fn a_retry_that_is_switched_off_while_it_waits_is_the_last() {
    let mut play = Play::started(Dogged::with(DoggedData { dogged: true }), "+Work");
    assert_eq!(play.send(Lose), "");
    walkon::Machine::data_mut(&mut play.machine).dogged = false;
    assert_eq!(play.tick(1000), "-Work +Work");
    assert_eq!(play.send(Lose), "-Work +Rest");
}
