//! A rename reaches the states and switches that rules and edits name after the renamed state.

use serde::{Deserialize, Serialize};
use walkon::prelude::*;
use walkon::rules::{Distract, Hesitate};

use crate::formats::load;
use crate::log::{active, ms};

pub enum Event {
    Bang,
}

statechart! {
    #[derive(Serialize)]
    chart Post { events Event; state Stand { on Bang => Run; } state Run {} }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    chart Fort { events Event; #[was(Wait, Stand)] state Hold { on Bang => Flee; } #[was(Run)] state Flee {} }

    #[derive(Serialize)]
    chart SlowPost from Post {
        apply Hesitate(delay: 4s) as switches;
        apply Distract(attention: 1s, lapse: 9s);
    }

    #[derive(Debug, PartialEq, Deserialize)]
    chart SlowFort from Fort {
        apply Hesitate(delay: 4s) as switches;
        apply Distract(attention: 1s, lapse: 9s);
    }

    #[derive(Serialize)]
    chart SplitPost from Post { add beside Stand { state Chew { after 5s => {} } } }

    #[derive(Debug, PartialEq, Deserialize)]
    chart SplitFort from Fort { add beside Hold { #[was(Chew)] state Munch { after 5s => {} } } }

    #[derive(Serialize)]
    chart MovedPost from Post { move Run to region; }

    #[derive(Debug, PartialEq, Deserialize)]
    chart MovedFort from Fort { move Flee to region; }

    #[derive(Debug, PartialEq, Deserialize)]
    chart Rebuilt from Fort { replace Hold with state Hold { after 1s => Flee; } }

    rule Pause {
        match { leaf ?State in ?Parent; }
        rewrite { add to ?Parent { state Paused {} } add to ?State { after 1s => Paused; } }
    }

    rule Rest {
        match { leaf ?State in ?Parent; }
        rewrite { add to ?Parent { #[was(Paused)] state Resting {} } add to ?State { after 1s => Resting; } }
    }

    #[derive(Serialize)]
    chart Camp { state Gate = Post; apply Pause; }

    #[derive(Debug, PartialEq, Deserialize)]
    chart Castle { #[was(Gate)] state Door = Fort; apply Rest; }
}

fn after<M: Step<()>>(mut machine: M, millis: u64) -> M {
    machine.tick(&mut (), ms(millis)).unwrap();
    machine
}

#[test]
fn a_rules_switch_and_states_follow_even_through_a_second_rule() {
    let mut old = SlowPost::with(SlowPostData { hesitate_stand_bang: true });
    old.dispatch(&mut (), &Event::Bang).unwrap();
    let new: SlowFort = load(&old);
    assert_eq!((active!(new).as_str(), new.data().hesitate_hold_bang), ("HoldBangHesitating", true));

    let new: SlowFort = load(&after(old, 3000));
    assert_eq!(
        (active!(new).as_str(), new.next_deadline()),
        ("HoldBangHesitatingDistracted", Some(ms(7000)))
    );
}

#[test]
fn the_wrappers_of_edits_follow() {
    let split: SplitFort = load(&after(SplitPost::new(), 1000));
    assert_eq!(
        (active!(split).as_str(), split.next_deadline()),
        ("HoldAndMunch HoldRegion Hold Munch", Some(ms(4000)))
    );
    let moved: MovedFort = load(&after(MovedPost::new(), 0));
    assert_eq!(active!(moved), "FleeAndRest FleeRest Hold FleeRegion Flee");
}

#[test]
fn a_replacement_has_the_former_names_of_its_namesake() {
    assert_eq!(active!(load::<Rebuilt>(&after(Post::new(), 0))), "Hold");
}

#[test]
fn a_rule_may_rename_its_own_state_in_a_renamed_sub_chart() {
    assert_eq!(active!(load::<Castle>(&after(Camp::new(), 1000))), "Door DoorHoldResting");
}
