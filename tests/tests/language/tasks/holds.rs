//! `requires`, `cooldown` and `commit`.

use std::time::Duration;

use walkon::Ending;
use walkon::prelude::*;

use super::play::Event::*;
use super::play::{Play, charts};

charts! { cx:
    Sentry {
        state Post {
            deep history Back;
            on Scare => Away;
            state Wait { on Go => Attack; on Go => { emit!(Calm); } on Win => Swing; }
            state Attack { requires cx.open else Wait; state Swing {} }
        }
        state Away { on Calm => Back; }
    }
}

#[test]
fn no_way_in_gets_round_a_requires() {
    let mut play = Play::started(Sentry::new(), "+Post +Wait");
    assert_eq!(play.send(Go), "Calm");
    assert_eq!(play.send(Win), "-Wait +Wait");
    play.world.open = true;
    assert_eq!(play.send(Go), "-Wait +Attack +Swing");
    play.world.open = false;
    assert_eq!(play.tick(1), "");
    assert_eq!(play.send(Scare), "-Swing -Attack -Post +Away");
    assert_eq!(play.send(Calm), "-Away +Post +Wait");
}

charts! { cx:
    Fallbacks {
        state Idle { on Go => Job; on Win => Inner; }
        parallel Job {
            on done(failure) => Idle { emit!(Lose); }
            state Left {
                let need: u32 = cx.number;
                state Plain {
                    state First { requires self.need == 1 else Second; }
                    state Second { requires self.need == 2 else Third(self.need); }
                    state Third(need: u32) { requires cx.open else fail; entry { emit!(Said(self.need)); } }
                }
            }
            state Right { let limit: u32 = 1; state Outer {} state Inner { requires cx.number > self.limit else Outer; } }
        }
    }
}

#[test]
fn an_else_is_entered_in_its_place() {
    for (event, number, open, trace) in [
        (Go, 1, false, "+First +Right +Outer"),
        (Win, 1, false, "+First +Right +Outer"),
        (Win, 2, false, "+Second +Right +Inner"),
        (Go, 3, true, "+Third 3 +Right +Outer"),
        (Go, 3, false, "-Plain +Right +Outer -Outer -Right -Left -Job Lose +Idle"),
    ] {
        let mut play = Play::started(Fallbacks::new(), "+Idle");
        (play.world.number, play.world.open) = (number, open);
        assert_eq!(play.send(event), format!("-Idle +Job +Left +Plain {trace}"));
    }
}

charts! { cx:
    Queue {
        state Wait { after 1s if cx.danger => Served; every 1500ms => Served; on Go => Served; }
        state Served { requires cx.open; }
    }

    Steps {
        sequence All {
            state A { on Win => succeed; on done if cx.danger => C; }
            state B { requires cx.number > 0; on Win => succeed; }
            state C { requires cx.open; }
        }
    }
}

#[test]
fn an_after_that_is_held_back_waits_and_an_event_is_lost() {
    let mut play = Play::started(Queue::new(), "+Wait");
    play.world.danger = true;
    assert!(!play.machine.is_polling());
    assert_eq!(play.send(Go) + &play.tick(2000), "");
    assert!(play.machine.is_polling());
    play.world.open = true;
    assert_eq!(play.tick(1), "-Wait +Served");
}

#[test]
fn a_transition_that_waits_never_fires_on_a_stale_guard() {
    let mut play = Play::started(Queue::new(), "+Wait");
    play.world.danger = true;
    assert_eq!(play.tick(2000), "");
    (play.world.danger, play.world.open) = (false, true);
    assert_eq!(play.tick(1), "");
    play.world.danger = true;
    assert_eq!(play.tick(1), "");
    assert!(!play.machine.is_polling());
}

#[test]
fn a_sequence_waits_for_a_held_on_done_and_fails_at_a_refused_step() {
    let mut play = Play::started(Steps::new(), "+All +A");
    play.world.danger = true;
    assert_eq!(play.send(Win) + &play.tick(1), "");
    let mut other = play.patched::<Steps>();
    play.world.open = true;
    assert_eq!(play.tick(1), "-A +C");

    other.world.danger = false;
    assert_eq!(other.tick(1), "-A -All");
    assert_eq!(other.machine.ending(), Some(Ending::Failure));
}

charts! { cx:
    Gunner {
        state Idle { on Go => Shoot; after 1s => Shoot; on Calm => Sneak; }
        state Shoot { cooldown 3s; on Win => Idle; }
        state Sneak {
            cooldown 5s on failure;
            retry 1 after 100ms;
            on Win => succeed;
            on Lose => fail;
            on done => Idle;
        }
    }
}

#[test]
fn a_cooldown_runs_from_the_exit_whatever_is_active() {
    let mut play = Play::started(Gunner::new(), "+Idle");
    assert_eq!(play.send(Go) + " " + &play.send(Win), "-Idle +Shoot -Shoot +Idle");
    assert_eq!(play.send(Go) + &play.tick(2999), "");
    assert_eq!(play.machine.next_deadline(), Some(Duration::from_millis(1)));
    assert_eq!(play.tick(1), "-Idle +Shoot");
    play.send(Win);
    play.stop();
    assert_eq!(play.send(Go), "+Idle -Idle +Shoot");
}

#[test]
fn a_cooldown_on_failure_counts_only_the_last_try() {
    let mut play = Play::started(Gunner::new(), "+Idle");
    play.send(Calm);
    assert_eq!(play.send(Lose) + &play.tick(100) + " " + &play.send(Win), "-Sneak +Sneak -Sneak +Idle");
    assert_eq!(play.send(Calm), "-Idle +Sneak");
    assert_eq!(play.send(Lose) + &play.tick(100) + " " + &play.send(Lose), "-Sneak +Sneak -Sneak +Idle");
    assert_eq!(play.send(Calm), "");
}

charts! { cx:
    Swing { commit for 2s; state Windup { after 5s => succeed; } }

    Ogre {
        state Fight {
            when cx.danger => Flee;
            after 1s => Flee { emit!(Calm); }
            on Scare => Flee;
            state Attack = Swing { when cx.open => Flee; on done => Attack; }
        }
        state Flee {}
    }
}

#[test]
fn a_commit_holds_back_what_is_written_outside_but_not_events() {
    const START: &str = "+Fight +Attack +Attack.Windup";
    const EXITS: &str = "-Attack.Windup -Attack -Fight";
    let mut play = Play::started(Ogre::new(), START);
    assert_eq!(play.tick(1999), "");
    assert_eq!(play.tick(1), format!("{EXITS} Calm +Flee"));

    let mut play = Play::started(Ogre::new(), START);
    play.world.danger = true;
    assert_eq!(play.tick(1), "");
    assert_eq!(play.send(Scare), format!("{EXITS} +Flee"));

    let mut play = Play::started(Ogre::new(), START);
    play.world.open = true;
    assert_eq!(play.tick(1), format!("{EXITS} +Flee"));
}
