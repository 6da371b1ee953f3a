use serde_json::{Value, json};
use walkon::crowd::Key;

use crate::game::{BRAIN, Event, Session};
use crate::workbench::{last, rows};

#[test]
fn the_census_counts_each_state() {
    let mut session = Session::new();
    session.page.wish["counted"] = json!("guards");
    session.game.tell(1, Event::Noise(9));
    session.game.tell(4, Event::Noise(9));
    let reports = session.look();
    let brain = &last(&reports, "catalogue")["parts"][1];
    assert_eq!(
        (&brain["path"], &brain["states"][1], &brain["states"][2]),
        (&json!(BRAIN), &json!("Calm"), &json!("Searching"))
    );
    let census = last(&reports, "census");
    assert_eq!((&census["size"], &census["counts"]), (&json!(6), &json!([[0, 6], [0, 4, 2, 0, 0, 0, 0, 0]])));
}

#[test]
fn npcs_are_found_by_state_variant_and_trait() {
    let mut session = Session::new();
    session.game.tell(1, Event::Noise(9));
    session.game.tell(5, Event::Noise(9));
    let mut find = |mut query: Value| {
        query["do"] = json!("find");
        let reports = session.order(query);
        let listed = last(&reports, "found")["listed"].as_array().unwrap().iter();
        Vec::from_iter(listed.map(|each| each["label"].as_str().unwrap())).join(" ")
    };
    let searching = json!({ "part": 1, "state": "Searching" });
    assert_eq!(find(json!({})), "0 1 2 3 4 5");
    assert_eq!(find(json!({ "state": searching })), "1 5");
    assert_eq!(find(json!({ "variant": "Lookout" })), "5");
    assert_eq!(find(json!({ "traits": "sight >= 10, sight < 50" })), "0 1 2 3 4");
    assert_eq!(find(json!({ "state": searching, "traits": "sight<50" })), "1");
}

#[test]
fn a_bad_search_names_its_fault() {
    let mut session = Session::new();
    let mut refusal = |traits| session.refusal(json!({ "do": "find", "traits": traits }));
    assert_eq!(refusal("sihgt > 1"), "There is no trait `sihgt`. These NPCs have: sight.");
    assert_eq!(refusal("sight > far"), "`sight` is a number, and `far` is not.");
    assert_eq!(refusal("sight"), "`sight` is not a comparison, such as `speed > 1.5`.");
    let state = json!({ "part": 9, "state": "Calm" });
    assert_eq!(session.refusal(json!({ "do": "find", "state": state })), "The game has no state `Calm`.");
}

#[test]
fn the_watched_npc_shows_guards_timers_claims_and_scores() {
    let mut session = Session::watching(2);
    let has = |session: &mut Session, row: &str| {
        let rows = rows(&session.look());
        assert!(rows.iter().any(|each| each == row), "{row} is not in {rows:#?}");
    };
    has(&mut session, "when cx.is_night => Choosing [false]");
    session.game.tell(2, Event::Yawn);
    has(&mut session, "bed = 7 [claimed]");
    session.game.tell(2, Event::Heard);
    session.game.tell(2, Event::Heard);
    session.run("step");
    has(&mut session, "after self.patience => Calm [4.90s left]");
    session.game.is_night = true;
    session.run("next");
    session.game.play(100);
    session.run("step");
    has(&mut session, "score of Dicing [0.750, running]");
}

#[test]
fn why_and_why_not_lead_to_source_lines() {
    let mut session = Session::watching(0);
    let line = |entry: &Value| {
        let number: usize = entry[3].as_str().unwrap().rsplit(':').next().unwrap().parse().unwrap();
        include_str!("game.rs").lines().nth(number - 1).unwrap().trim()
    };
    session.run("step");
    session.page.wish["question"] = json!({ "part": 1, "state": "Choosing" });
    let reports = session.look();
    assert_eq!(line(&last(&reports, "npc")["answer"]["whyNot"][0]), "when cx.is_night => Choosing;");

    session.game.tell(0, Event::Noise(9));
    session.page.wish["question"] = json!({ "part": 1, "state": "Searching" });
    let reports = session.look();
    let why = &last(&reports, "npc")["answer"]["why"];
    assert_eq!((line(&why[1]), &why[4][2]), ("on Heard => Searching;", &json!("event Noise(9)")));

    session.order(json!({ "do": "watch", "id": "1" }));
    session.game.is_night = true;
    session.page.wish["question"] = json!({ "part": 1, "state": "Reading" });
    session.run("step");
    let reports = session.look();
    assert_eq!(line(&last(&reports, "npc")["answer"]["whyNot"][0]), "state Reading { score 0.25; }");
}

#[test]
fn the_game_can_pick_and_remove_the_watched_npc() {
    let mut session = Session::new();
    session.game.probe.pick(Key::from_bits(5));
    let reports = session.look();
    assert_eq!(last(&reports, "npc")["variant"], "Lookout");

    session.game.guards.remove(Key::from_bits(5));
    let reports = session.look();
    assert_eq!(last(&reports, "notice")["text"], "guards 5 is not in the game any more.");
    assert_eq!(last(&reports, "game")["watched"], Value::Null);
}

#[test]
fn the_log_keeps_only_the_last_idle_round_of_a_select() {
    use walkon::{Crowd, crowd::Outcome, prelude::*};

    statechart! {
        chart Idler {
            context boredom: u8;
            select Day {
                every 1s => reconsider;
                state Sitting { score 4; }
                state Pacing { score *boredom; }
            }
        }
    }
    let (_folder, file) = crate::workbench::address_file();
    let (link, second) = (walkon_live::Link::at(&file), std::time::Duration::from_secs(1));
    let (probe, page) = (link.probe("idlers"), crate::workbench::Workbench::open(&file));
    let (mut idlers, mut outcome) = (Crowd::from_iter([Idler::new()]), Outcome::new());
    let mut frame = |boredom: Option<u8>| {
        assert!(link.frame(second));
        if let Some(mut boredom) = boredom {
            idlers.tick(second, &mut outcome, |key, turn| probe.play(key, turn, &mut boredom));
        }
        probe.serve(&mut idlers, &mut outcome, |_, visit| visit.play(&mut 0));
    };
    frame(Some(1));
    page.ask(&[crate::workbench::order("idlers", json!({ "do": "watch", "id": "0" }))], || frame(None));
    (2..=7).for_each(|boredom| frame(Some(boredom)));
    let reports = page.ask(&[], || frame(None));
    let log = last(&reports, "npc")["log"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(log.iter().map(|entry| entry[2].as_str().unwrap())),
        [
            "select Day kept Pacing (Sitting 4, Pacing 7)",
            "Day every 1s => reconsider",
            "enter Pacing",
            "exit Sitting",
            "select Day chose Pacing (Sitting 4, Pacing 5)",
        ]
    );
}
