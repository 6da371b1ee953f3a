use std::time::Duration;

use serde_json::{Value, json};
use walkon::crowd::Key;
use walkon::prelude::*;

use crate::game::{BrainStateId, Event, Session};
use crate::workbench::{last, rows};

const PATIENCE: &str = "/components/brain/Brain/data/patience";

fn moment(reports: &[Value], text: &str) -> Value {
    let moments = last(reports, "npc")["moments"].as_array().unwrap();
    json!({ "do": "rewind", "moment": moments.iter().find(|moment| moment[2] == text).unwrap()[0] })
}

#[test]
fn an_event_reaches_only_the_watched_npc_and_the_game_hears_its_answer() {
    let mut session = Session::watching(2);
    session.order(json!({ "do": "send", "event": "Noise(9)" }));
    assert!(
        session.game.guard(2).is_in(BrainStateId::Searching)
            && session.game.guard(1).is_in(BrainStateId::Calm)
    );
    assert_eq!(session.game.outcome.emitted, [(Key::from_bits(2), Event::Heard)]);

    session.order(json!({ "do": "watch", "id": "3" }));
    assert!(
        rows(&session.order(json!({ "do": "send", "event": " Go(1, 2) " }))).contains(&"steps = 3".into())
    );
}

#[test]
fn a_bad_event_is_refused() {
    let mut session = Session::new();
    assert!(session.refusal(json!({ "do": "send", "event": "Yawn" })).starts_with("No NPC is being watched"));
    session.order(json!({ "do": "watch", "id": "0" }));
    for (event, fault) in
        [("Nois", "unknown variant `Nois`"), ("Noise(300)", "expected u8"), ("", "EOF"), ("é(", "é(")]
    {
        let refusal = session.refusal(json!({ "do": "send", "event": event }));
        assert!(refusal.contains(fault), "{refusal}");
    }
}

#[test]
fn chart_data_and_state_data_can_be_set() {
    let mut session = Session::watching(1);
    session.page.wish["fields"] = json!(true);
    session.game.tell(1, Event::Go(1, 1));
    let reports = session.order(json!({ "do": "set", "pointer": PATIENCE, "value": "1.5 s" }));
    assert_eq!(session.game.guard(1).brain().data().patience, Duration::from_millis(1500));
    let steps = &last(&reports, "npc")["fields"][1];
    assert_eq!((&steps["state"], &steps["value"]), (&json!("Going"), &json!("2")));
    let reports = session.order(json!({ "do": "set", "pointer": steps["pointer"], "value": "-8" }));
    assert!(rows(&reports).contains(&"steps = -8".into()));
}

#[test]
fn bad_data_changes_nothing() {
    let mut session = Session::watching(1);
    let mut refusal =
        |pointer, value| session.refusal(json!({ "do": "set", "pointer": pointer, "value": value }));
    assert_eq!(
        refusal(PATIENCE, "-3s"),
        "`patience` is unchanged: `-3s` is not a time, such as `1.5s` or `200ms`"
    );
    assert!(refusal(PATIENCE, "null").contains("expected struct Duration"));
    assert_eq!(refusal("/gone", "1"), "`gone` is unchanged: the NPC has no such data now");
    assert_eq!(session.game.guard(1).brain().data().patience, Duration::from_secs(5));
}

#[test]
fn a_tuning_reaches_one_npc_or_all() {
    let mut session = Session::watching(1);
    let sights = |session: &Session| [0, 1].map(|index| session.game.guard(index).params().sight);
    let [first, _] = sights(&session);
    session.order(json!({ "do": "tune", "toml": "params.sight = 3", "all": false }));
    assert_eq!(sights(&session), [first, 3.0]);
    session.order(json!({ "do": "tune", "toml": "params.sight = 4", "all": true }));
    assert_eq!(sights(&session), [4.0, 4.0]);
    let refusal = session.refusal(json!({ "do": "tune", "toml": "\nparams.sihgt = 5", "all": true }));
    assert!(refusal.starts_with("line 2:") && refusal.contains("did you mean `sight`"), "{refusal}");
    assert_eq!(last(&session.look(), "catalogue")["tuning"], "params.sight = 4");
}

#[test]
fn a_rewind_restores_timers() {
    let mut session = Session::watching(0);
    session.game.tell(0, Event::Noise(9));
    session.run("next");
    session.game.play(100);
    assert!(session.game.guard(0).is_in(BrainStateId::Calm));
    let rewind = moment(&session.look(), "Listening, Searching");
    assert!(rows(&session.order(rewind)).contains(&"after self.patience => Calm [5.00s left]".into()));
    assert!(session.refusal(json!({ "do": "rewind", "moment": 999 })).starts_with("That moment is gone"));
}

#[test]
fn a_rewind_gives_places_back_and_takes_them_again() {
    let mut session = Session::watching(0);
    session.game.tell(0, Event::Yawn);
    let reports = session.look();
    let (awake, asleep) = (moment(&reports, "Listening, Calm"), moment(&reports, "Listening, Asleep"));
    let can_sleep = |session: &mut Session| {
        session.game.tell(1, Event::Yawn);
        session.game.guard(1).is_in(BrainStateId::Asleep)
    };
    session.order(awake.clone());
    session.order(asleep.clone());
    assert!(!can_sleep(&mut session));
    session.order(awake);
    assert!(can_sleep(&mut session));
    assert!(session.refusal(asleep).ends_with("a place that it had claimed is now taken."));
}
