//! Timers, deadlines and `done` after a patch: nothing fires twice, and nothing is left stuck.

use core::time::Duration;

use walkon::crowd::Outcome;
use walkon::{Crowd, prelude::*};

use crate::formats::{charts, load, npcs, patch};
use crate::log::{Log, active, ms};

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Event {
    Knock,
    Ring,
}

charts! {
    chart Nap { state Doze { after 30s => Up; } state Up {} }
    chart Snore {
        context log: Log;
        state Doze { after 30s => Up; after 4s => { log.say("snore"); } }
        state Up {}
    }
    chart Toss { state Doze { after 30s => Up; every 1s..9s => {} } state Up {} }
    chart Moody {
        context log: Log;
        state Doze { after 30s => Up; after ms(if log.flag { 1 } else { 2 }) => {} }
        state Up {}
    }
    chart Dream { state Doze { after 30s => Up; state Deep { after 1s => {} } } state Up {} }
    chart Unrelated { state Doze { after 50s => Out; } state Out {} }

    chart Wages {
        context log: Log;
        state Work { after 1s => { log.say("a"); } after 7s => { log.say("b"); } after 9s => { log.say("c"); } }
    }
    chart Shuffled {
        context log: Log;
        state Work { after 9s => { log.say("c"); } after 2s => { log.say("a"); } after 8s => { log.say("b"); } }
    }
    chart Shift { state Work { after 1s => Home; } state Home {} }
    chart Overtime { context log: Log; state Work { after 1s if log.flag => Home; } state Home {} }
    chart Dice { state Roll { after 9s => one_of { 1 => Odd, 1 => Even }; } state Odd {} state Even {} }
    chart Coin {
        state Roll { after 5s => one_of { 1 => Heads, 1 => Tails }; }
        #[was(Odd)] state Heads {}
        #[was(Even)] state Tails {}
    }

    chart Errand { parallel Both { state Shop { state Paid {} } state Post { final Sent {} } } }
    chart Finished {
        context log: Log;
        parallel Both {
            on done => Home { log.say("both"); }
            state Shop { on done => { log.say("shop"); } final Paid {} }
            state Post { final Sent {} }
        }
        state Home {}
    }
    chart Cheer { context log: Log; state Post { on done => { log.say("hooray"); } final Sent {} } }
    chart Longer { context log: Log; state Post { on done => { log.say("hooray"); } final Sent {} } state New {} }
    chart Leaves { state Post { on done => Home; final Sent {} } state Home {} }
    chart Quiet { state Post { final Sent {} } }

    chart Busy { events Event; state In { defer Knock; } }
    chart Open { context log: Log; events Event; state In { on Knock => { log.say("knock"); } } state Out { defer Ring; } }
}

npcs! {
    npc Sleeper { components { body: Nap; } }
    npc Restless { components { body: Toss; } }
    npc Twins { components { body: Nap; twin: Shift; } }
}

fn after<M: Step<Log>>(mut machine: M, millis: u64) -> M {
    Log::default().tick(&mut machine, millis);
    machine
}

#[test]
fn the_deadline_counts_an_added_timer_before_the_next_step() {
    assert_eq!(patch::<Snore>(&after(Nap::new(), 3000)).next_deadline(), Some(ms(4000)));
    assert_eq!(patch::<Snore>(&after(Nap::new(), 29_000)).next_deadline(), Some(ms(1000)));
    for index in 0..10 {
        let loaded: Restless = patch(&after(Sleeper::spawn(1, index).unwrap(), 3000));
        assert_eq!(loaded.next_deadline(), after(Restless::spawn(1, index).unwrap(), 0).next_deadline());
    }
}

#[test]
fn the_deadline_is_zero_if_only_a_step_can_tell() {
    let nap = after(Nap::new(), 3000);
    assert_eq!(patch::<Moody>(&nap).next_deadline(), Some(Duration::ZERO));
    assert_eq!(patch::<Dream>(&nap).next_deadline(), Some(Duration::ZERO));
    let sleeper = Sleeper::spawn(1, 0).unwrap();
    assert_eq!(patch::<Twins>(&sleeper).next_deadline(), None);
    assert_eq!(patch::<Twins>(&after(sleeper, 3000)).next_deadline(), Some(Duration::ZERO));
}

#[test]
fn a_timer_added_to_a_sleeper_has_its_whole_delay() {
    let (mut crowd, mut outcome, mut log) = (Crowd::new(), Outcome::new(), Log::default());
    let key = crowd.insert(Nap::new());
    for _ in 0..3 {
        crowd.tick(ms(1000), &mut outcome, |_, turn| turn.play(&mut ()));
    }
    let mut crowd: Crowd<Snore> = serde_json::from_str(&serde_json::to_string(&crowd).unwrap()).unwrap();
    assert_eq!(crowd.next_deadline(key), Some(ms(4000)));
    let member = crowd.get_mut(key).unwrap();
    assert_eq!([3999, 1].map(|millis| log.tick(member, millis)), ["", "snore"]);
    assert_eq!(member.next_deadline(), Some(ms(23_000)));
}

#[test]
fn a_timer_that_shares_nothing_with_the_saved_one_is_new() {
    assert_eq!(patch::<Unrelated>(&after(Nap::new(), 3000)).next_deadline(), Some(ms(50_000)));
}

#[test]
fn a_timer_that_loses_its_first_match_finds_the_next() {
    let (mut log, mut chart) = (Log::default(), patch::<Shuffled>(&after(Wages::new(), 5000)));
    assert_eq!([1999, 1, 1999, 1, 9000].map(|millis| log.tick(&mut chart, millis)), ["", "b", "", "c", ""]);
}

#[test]
fn a_timer_is_found_when_all_its_targets_are_renamed() {
    assert_eq!(patch::<Coin>(&after(Dice::new(), 1000)).next_deadline(), Some(ms(8000)));
}

#[test]
fn a_spent_timer_that_is_now_the_way_out_starts_again() {
    assert_eq!(patch::<Shift>(&after(Wages::new(), 5000)).next_deadline(), Some(ms(1000)));
    let refused = after(Overtime::new(), 5000);
    assert_eq!(patch::<Shift>(&refused).next_deadline(), Some(ms(1000)));
    assert_eq!(patch::<Overtime>(&refused).next_deadline(), None);
}

#[test]
fn states_that_a_patch_completes_are_done_from_the_inside_out() {
    let (mut log, mut chart) = (Log::default(), patch::<Finished>(&after(Errand::new(), 0)));
    assert_eq!(chart.next_deadline(), Some(Duration::ZERO));
    assert_eq!(log.tick(&mut chart, 0), "shop both");
    assert_eq!(active!(chart), "Home");
}

#[test]
fn done_is_heard_once_across_a_patch() {
    let mut log = Log::default();
    assert_eq!(log.tick(&mut patch::<Longer>(&after(Cheer::new(), 0)), 0), "");
    assert_eq!(log.tick(&mut patch::<Longer>(&after(Quiet::new(), 0)), 0), "hooray");
}

#[test]
fn a_done_that_is_now_the_way_out_is_heard_again() {
    assert_eq!(active!(after(patch::<Leaves>(&after(Cheer::new(), 0)), 0)), "Home");
}

#[test]
fn a_save_of_format_1_gets_a_done_only_if_it_would_be_stuck_without() {
    let save = r#"{"format":1,"active":["Post","Sent"]}"#;
    assert_eq!(Log::default().tick(&mut serde_json::from_str::<Cheer>(save).unwrap(), 0), "");
    assert_eq!(active!(after(serde_json::from_str::<Leaves>(save).unwrap(), 0)), "Home");
}

#[test]
fn freed_events_return_even_after_a_second_save() {
    let mut busy = Busy::new();
    Log::default().send(&mut busy, Event::Knock);
    let mut again: Open = load(&patch::<Open>(&busy));
    assert_eq!(Log::default().tick(&mut again, 0), "knock");
}
