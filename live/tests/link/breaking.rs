use serde_json::json;
use walkon::prelude::*;

use crate::game::{BRAIN, BrainStateId, Event, Session};
use crate::workbench::last;

fn playing_with_breakpoint(name: &str, any: bool) -> Session {
    let mut session = Session::watching(0);
    session.page.wish["breakpoints"] = json!([{ "chart": BRAIN, "name": name, "any": any }]);
    session.run("resume");
    session
}

#[test]
fn a_pause_stops_the_game_and_a_step_plays_one_frame() {
    let mut session = Session::new();
    let frames = session.game.frames;
    assert_eq!(session.game.play(10), 0);
    let reports = session.run("step");
    assert_eq!((session.game.frames, &last(&reports, "game")["isPaused"]), (frames + 1, &json!(true)));
    session.run("resume");
    assert_eq!(session.game.play(10), 10);
}

#[test]
fn a_breakpoint_for_the_watched_npc_lets_others_pass() {
    let mut session = playing_with_breakpoint("Searching", false);
    session.game.tell(1, Event::Noise(9));
    assert_eq!(session.game.play(3), 3);
    session.game.tell(0, Event::Noise(9));
    assert_eq!(session.game.play(3), 0);
}

#[test]
fn a_breakpoint_for_any_npc_watches_the_one_that_hit_it() {
    let mut session = playing_with_breakpoint("Searching", true);
    session.game.tell(2, Event::Go(1, 2));
    assert_eq!(session.game.play(3), 3);
    session.game.tell(3, Event::Noise(9));
    assert_eq!(session.game.play(3), 0);
    let reports = session.look();
    let hit = &last(&reports, "game")["hit"];
    assert_eq!(
        (&hit["id"], &hit["state"], &last(&reports, "npc")["id"]),
        (&json!("3"), &json!("Searching"), &json!("3"))
    );
}

#[test]
fn a_breakpoint_on_a_transition_pauses_in_the_frame_of_a_sleepers_timer() {
    let mut session = playing_with_breakpoint("Searching after self.patience => Calm", true);
    session.game.tell(4, Event::Noise(9));
    assert_eq!(session.game.play(100), 50);
    assert!(session.game.guard(4).is_in(BrainStateId::Calm));
}

#[test]
fn a_breakpoint_is_for_its_own_chart() {
    // It is transition 0, as is the one that the ears take.
    let mut session = playing_with_breakpoint("Calm on Heard => Searching", true);
    session.game.tell(2, Event::Go(1, 2));
    session.game.tell(2, Event::Noise(9));
    assert_eq!(session.game.play(3), 3);
    session.game.tell(1, Event::Noise(9));
    assert_eq!(session.game.play(3), 0);
}

#[test]
fn next_plays_until_the_watched_npc_takes_a_transition() {
    let mut session = Session::watching(0);
    session.game.tell(0, Event::Noise(9));
    let frames = session.game.frames;
    session.run("next");
    session.game.play(100);
    assert_eq!(session.game.frames, frames + 50);
}
