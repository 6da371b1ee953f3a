//! `select`, and `one_of no_repeat`.

use walkon::Ending;
use walkon::prelude::*;

use super::play::Event::*;
use super::play::{Play, charts};

charts! { cx:
    Fallback {
        select Ways {
            state Door { requires cx.open; on Win => succeed; on Lose => fail; }
            state Window { on Win => succeed; on Lose => fail; }
            state Chimney { score cx.scores[0]; on Lose => fail; }
        }
    }
}

#[test]
fn a_select_tries_its_children_until_one_succeeds() {
    let mut play = Play::started(Fallback::new(), "+Ways +Window");
    play.world.open = true;
    assert_eq!(play.send(Lose), "-Window +Door");
    assert_eq!(play.send(Win), "-Door -Ways");
    assert_eq!(play.machine.ending(), Some(Ending::Success));
}

#[test]
fn a_select_fails_when_none_is_left() {
    for (score, trace) in [(f32::NAN, "+Window -Window -Ways"), (2.0, "+Chimney -Chimney +Window")] {
        let mut play = Play::new(Fallback::new());
        play.world.scores[0] = score;
        assert_eq!(play.start() + " " + &play.send(Lose), format!("+Ways {trace}"));
        play.send(Lose);
        assert_eq!(play.machine.ending(), Some(Ending::Failure));
    }
}

charts! { cx:
    Life {
        select Living {
            every 1s => reconsider;
            on Scare => reconsider { cx.scores[2] = 9.0; }
            on Go => Flee;
            margin 0.25;
            state Idle { score cx.scores[0]; on Win => succeed; on Lose => fail; }
            sequence Eat {
                score cx.scores[1];
                state Fetch { after 1500ms => succeed; }
                state Chew { commit; after 2s => succeed; }
            }
            state Flee { score cx.scores[2]; }
        }
    }
}

fn life(scores: [f32; 3], expected: &str) -> Play<Life> {
    let mut play = Play::new(Life::new());
    play.world.scores = scores;
    assert_eq!(play.start(), expected);
    play
}

#[test]
fn a_running_child_stays_unless_beaten_by_more_than_the_margin() {
    let mut play = life([0.5, 0.5, 0.0], "+Living +Idle");
    assert!(!play.machine.is_polling());
    play.world.scores[1] = 0.75;
    assert_eq!(play.tick(1000), "");
    play.world.scores[1] = 0.8;
    assert_eq!(play.tick(999), "");
    assert_eq!(play.tick(1), "-Idle +Eat +Fetch");
    // The action comes before the choice.
    assert_eq!(play.send(Scare), "-Fetch -Eat +Flee");
}

#[test]
fn with_none_eligible_no_child_runs_until_the_next_choice() {
    let mut play = life([0.1, 0.0, 0.0], "+Living +Idle");
    play.world.scores[0] = 0.0;
    assert_eq!(play.tick(1000), "-Idle");
    assert_eq!(play.machine.state(), Some(LifeState::Living(None)));
    play.world.scores[0] = 0.1;
    assert_eq!(play.tick(999), "");
    assert_eq!(play.tick(1), "+Idle");
    // A transition enters a child whatever its score.
    assert_eq!(play.send(Go) + " " + &play.tick(1000), "-Idle +Flee -Flee +Idle");
}

#[test]
fn a_child_that_has_succeeded_may_be_chosen_again_and_one_that_has_failed_sits_one_out() {
    let mut play = life([1.0, 0.0, 0.5], "+Living +Idle");
    assert_eq!(play.send(Win), "-Idle +Idle");
    assert_eq!(play.send(Lose), "-Idle +Flee");
    assert_eq!(play.tick(1000), "-Flee +Idle");
}

#[test]
fn a_choice_does_not_cancel_a_committed_step() {
    let mut play = life([0.0, 1.0, 0.0], "+Living +Eat +Fetch");
    assert_eq!(play.tick(1500), "-Fetch +Chew");
    assert_eq!(play.send(Scare) + &play.tick(1999), "");
    assert_eq!(play.tick(1), "-Chew -Eat +Flee");
}

charts! { cx:
    Restless {
        select Always {
            always => reconsider;
            state Blink { score 2; always => succeed; }
            state Stare { score cx.scores[0]; when cx.open => succeed { cx.scores[0] = 0.0; } on done => { emit!(Win); } }
        }
    }

    Calmer from Life {
        let lazy: bool;
        let brave: bool;
        maybe lazy: add to Living { state Nap { score 5; } }
        maybe brave: remove state Flee;
        add to Idle { score 0.5; }
    }
}

#[test]
fn children_that_end_at_once_do_not_spin() {
    let mut play = Play::started(Restless::new(), "+Always +Blink -Blink");
    assert_eq!(play.tick(1), "+Blink -Blink");
    play.world.scores[0] = 3.0;
    assert_eq!(play.tick(1) + &play.tick(1), "+Stare");
    // The child's ending is handled before its score of zero could replace it.
    play.world.open = true;
    assert_eq!(play.tick(1), "Win -Stare +Blink -Blink");
}

#[test]
fn switches_add_and_remove_children() {
    for (lazy, brave, chosen) in [(false, false, "Flee"), (false, true, "Idle"), (true, false, "Nap")] {
        let mut play = Play::new(Calmer::with(CalmerData { lazy, brave }));
        play.world.scores[2] = 1.0;
        assert_eq!(play.start(), format!("+Living +{chosen}"));
    }
}

charts! { cx:
    Boss {
        state Idle { on Go => one_of no_repeat { 50 => Slam, cx.scores[0] => Sweep, cx.scores[1] => Stomp }; }
        state Slam { always => Idle; }
        state Sweep { always => Idle; }
        state Stomp { always => Idle; }
    }
}

#[test]
fn no_repeat_avoids_the_last_arm_while_there_is_another() {
    let mut play = Play::started(Boss::new().seeded(3), "+Idle");
    let attack = |play: &mut Play<Boss>| play.send(Go).split(' ').nth(1).unwrap().to_owned();
    assert_eq!([attack(&mut play), attack(&mut play)], ["+Slam", "+Slam"]);
    play.world.scores = [1.0; 3];
    let attacks: Vec<_> = (0..40).map(|_| attack(&mut play)).collect();
    assert!(attacks.windows(2).all(|pair| pair[0] != pair[1]), "{attacks:?}");
    assert!(["+Slam", "+Sweep", "+Stomp"].iter().all(|&name| attacks.iter().any(|each| each == name)));
}
