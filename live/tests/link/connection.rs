use std::io::{Read, Write};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::game::{BRAIN, Event, Game, Guard, Session};
use crate::workbench::{Workbench, greet, last, order};

fn wait_until_playing(game: &mut Game) {
    let start = Instant::now();
    while game.play(1) == 0 {
        assert!(start.elapsed() < Duration::from_secs(30), "the game stays paused");
        thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_paused_game_plays_on_when_the_workbench_ends_and_finds_the_next() {
    let Session { mut game, page } = Session::watching(3);
    drop(page);
    wait_until_playing(&mut game);
    let reports = Workbench::open(&game.file).ask(&[], || game.frame());
    assert_eq!(last(&reports, "npc")["id"], "3");
}

#[test]
fn a_silent_page_loses_its_pause_and_its_breakpoints() {
    let mut session = Session::new();
    session.page.wish["breakpoints"] = json!([{ "chart": BRAIN, "name": "Searching", "any": true }]);
    session.look();
    wait_until_playing(&mut session.game);
    session.game.tell(0, Event::Noise(9));
    assert_eq!(session.game.play(3), 3);
}

#[test]
fn a_workbench_that_never_reads_does_not_hold_the_game_up() {
    let mut game = Game::new();
    let mut deaf = greet(&game.file, "enter").into_inner();
    // Each refusal repeats the name, so together they are far more than the socket and the queue hold.
    let request = json!({ "wish": {}, "commands": [order(&"x".repeat(50_000), json!({ "do": "find" }))] });
    let line = request.to_string() + "\n";
    for _ in 0..1500 {
        if deaf.write_all(line.as_bytes()).is_err() {
            break;
        }
        assert_eq!(game.play(1), 1);
    }
    drop(deaf);
    let page = Workbench::open(&game.file);
    // What is left of the old requests may still fill the queues.
    game.play(3);
    thread::sleep(Duration::from_millis(500));
    assert!(last(&page.ask(&[], || game.frame()), "game")["dropped"].as_u64().unwrap() > 0);
}

#[test]
fn a_listener_without_the_files_answer_is_left() {
    let game = Game::new();
    let mut stranger = greet(&game.file, "wrong");
    stranger.get_ref().set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    assert_eq!(stranger.read(&mut [0]).unwrap(), 0);
}

#[test]
fn a_damaged_request_is_reported() {
    let mut session = Session::new();
    session.page.send(&[json!({ "do": "dance" })]);
    assert!(last(&session.look(), "notice")["text"].as_str().unwrap().contains("unknown variant `dance`"));
    assert_eq!(session.refusal(json!({ "do": "watch", "id": "x" })), "`x` is not the id of an NPC.");
}

#[test]
fn groups_come_and_go_under_names_of_their_own() {
    let mut session = Session::new();
    let second = session.game.link.probe::<Guard>("guards");
    assert_eq!(last(&session.look(), "game")["groups"], json!(["guards", "guards 2"]));
    drop(second);
    assert_eq!(last(&session.look(), "game")["groups"], json!(["guards"]));
}

#[test]
fn a_plain_probe_says_what_the_game_must_add() {
    let mut session = Session::new();
    session.game.probe = Default::default();
    session.game.probe = session.game.link.probe("guards");
    assert!(session.refusal(json!({ "do": "send", "event": "Yawn" })).contains("`.with_events()`"));
    assert!(session.refusal(json!({ "do": "find", "traits": "sight > 1" })).contains("`.with_data()`"));
}
