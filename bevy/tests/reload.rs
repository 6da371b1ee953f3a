//! Charts that are reloaded while the app runs. A reload wakes every sleeper in the process, so these tests are a
//! program of their own, and each has its own chart.

#![cfg(all(feature = "hot", debug_assertions))]

#[expect(dead_code, reason = "the other tests use the rest")]
#[path = "app/support.rs"]
mod support;
#[path = "../../live/tests/link/workbench.rs"]
mod workbench;

use bevy_ecs::prelude::*;
use bevy_walkon::{LivePlugin, Picked, prelude::*};
use serde_json::{Value, json};
use walkon::__private::reload::offer;
use walkon::prelude::*;

use support::Game;
use workbench::{Workbench, address_file, last, rows};

statechart! {
    #[derive(Clone)]
    chart Lamp {
        state Dark { after 10s => Lit; }
        state Lit {}
    }

    #[derive(Clone)]
    chart Bell {
        state Still {}
    }
}

mod edited {
    walkon::statechart! {
        pub chart Lamp {
            state Flickering { after 1s => Dark; }
            state Lit { after 1s => Flickering; }
            state Dark { after 10s => Lit; }
        }

        pub chart Bell {
            initial Still;
            state Ringing {}
            state Still { after 1s => Ringing; }
        }
    }
}

/// What the workbench would send if the chart were written as `M` is.
fn source<M: Machine>() -> String {
    M::OUTLINE.replacen("::edited", "", 1)
}

#[derive(Component, Default)]
struct Shining;

#[test]
fn sleepers_keep_their_time_and_wake_by_new_timers_and_markers_follow() {
    let plugin = || WalkonPlugin::<Lamp>::default().mark::<Shining>(LampStateId::Lit);
    let paces = [None, Some(Pace::every(std::time::Duration::from_secs(5)))];
    let cases = paces.into_iter().flat_map(|pace| [(plugin(), pace), (plugin().let_sleep(), pace)]);
    let mut games = Vec::from_iter(cases.map(|(plugin, pace)| {
        let mut game = Game::new(plugin);
        let spawn = |game: &mut Game, milliseconds| {
            let lamp = game.spawn(Actor::new(Lamp::new()));
            pace.inspect(|&pace| _ = game.world().entity_mut(lamp).insert(pace));
            game.frame(milliseconds);
            lamp
        };
        let lamps = [spawn(&mut game, 20_000), spawn(&mut game, 7000)];
        (game, lamps)
    }));
    offer("reload::Lamp", &source::<edited::Lamp>());

    for (case, (game, lamps)) in games.iter_mut().enumerate() {
        let mut shining = |milliseconds| {
            game.frame(milliseconds);
            lamps.map(|lamp| game.has::<Shining>(lamp))
        };
        assert_eq!(shining(500), [true, false], "case {case}");
        // The first is in a state that the build does not know.
        assert_eq!(shining(1000), [false, false], "case {case}");
        assert_eq!(shining(1400), [false, false], "case {case}");
        assert_eq!(shining(200), [false, true], "case {case}");
    }
}

#[test]
fn the_link_offers_sources_and_live_follows_them() {
    let (_folder, file) = address_file();
    let mut game =
        Game::new((WalkonPlugin::<Bell>::default().let_sleep(), LivePlugin::<Bell>::default().at(&file)));
    game.spawn((Actor::new(Bell::new()), Picked));
    let mut page = Workbench::open(&file);
    let breakpoint = json!({ "chart": "reload::Bell", "name": "Ringing", "any": false });
    page.wish = json!({ "counted": "Bell", "breakpoints": [breakpoint] });
    let mut ask = |commands: &[Value]| page.ask(commands, || _ = game.frame(100));
    ask(&[]);
    ask(&[json!({ "do": "pause" })]);

    page.deliver(json!({ "edition": 1, "sources": { "reload::Bell": source::<edited::Bell>() } }));
    let reports = ask(&[]);
    assert_eq!(last(&reports, "catalogue")["parts"][0]["states"], json!(["Bell", "Ringing", "Still"]));
    // The paused machine has not been carried over, and is counted by name.
    assert_eq!(last(&reports, "census")["counts"][0].as_array().unwrap()[1..], [json!(0), json!(1)]);
    assert_eq!(last(&reports, "npc")["machines"][0]["rows"][0][3], "loaded, and catches up at its next step");

    let mut reports = ask(&[json!({ "do": "resume" })]);
    let is_carried = |report: &Value| {
        let mut types = report["types"].as_array().into_iter().flatten();
        types.any(|each| each["path"] == "reload::Bell" && each["carried"] == 1)
    };
    for _ in 0..1000 {
        if last(&reports, "game")["isPaused"] == true && reports.iter().any(is_carried) {
            break;
        }
        reports.extend(ask(&[]));
    }
    assert!(reports.iter().any(is_carried));
    assert_eq!(last(&reports, "game")["hit"]["state"], "Ringing");
    assert!(rows(&ask(&[])).iter().any(|row| row.starts_with("Ringing")));
}
