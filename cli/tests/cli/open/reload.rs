//! What the server sends to a game, and makes of its answers. The game is a stand-in.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::Workbench;

const PATIENCE: Duration = Duration::from_secs(60);

const SOURCE: &str = "mod other;
statechart! {
    chart Walk { state Going { after 1s => Going; } }
    chart Limp from Walk { add to Going { after 7s => Going; } }
    chart Guard {
        context is_dark: bool;
        state Out = Walk;
        state In { when *is_dark => Out; after 2s => Out; }
    }
}
";
const OTHER: &str = "statechart! { chart Door from scxml \"door.scxml\"; }
variants! { npc Archer { params { arrows: u8 in 5..=20; } } }
";

fn door(state: &str) -> String {
    format!(r#"<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0"><state id="{state}"/></scxml>"#)
}

struct Game {
    bench: Workbench,
    stream: BufReader<TcpStream>,
    edition: Value,
}

impl Game {
    fn new(can_reload: bool) -> Self {
        let bench =
            Workbench::new(&[("src/lib.rs", SOURCE), ("src/other.rs", OTHER), ("door.scxml", &door("Shut"))]);
        let address: Value = serde_json::from_str(&bench.project.read("target/walkon/live.json")).unwrap();
        let mut stream = TcpStream::connect(format!("127.0.0.1:{}", address["port"])).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let greeting =
            json!({ "version": 1, "token": address["token"], "game": "game", "canReload": can_reload });
        writeln!(stream, "{greeting}").unwrap();
        let mut stream = BufReader::new(stream);
        stream.read_line(&mut String::new()).unwrap();
        Self { bench, stream, edition: Value::Null }
    }

    /// One that has been sent the whole project.
    fn running() -> Self {
        let mut game = Self::new(true);
        game.receives(&["Guard", "Limp", "Walk", "other::Archer", "other::Door"]);
        game
    }

    /// Replaces the file in one step, so that no half of it is read.
    fn save(&self, path: &str, text: &str) {
        self.bench.project.write("saving", text);
        std::fs::rename(self.bench.project.path("saving"), self.bench.project.path(path)).unwrap();
    }

    fn delivery(&mut self) -> Value {
        loop {
            let mut line = String::new();
            self.stream.read_line(&mut line).unwrap();
            let delivery = serde_json::from_str::<Value>(&line).unwrap()["delivery"].take();
            if !delivery.is_null() {
                self.edition = delivery["edition"].clone();
                return delivery;
            }
        }
    }

    /// The next sources are exactly these. Their paths are given without the crate.
    #[track_caller]
    fn receives(&mut self, paths: &[&str]) -> BTreeMap<String, String> {
        let mut sources = BTreeMap::<String, String>::new();
        while sources.len() < paths.len() {
            sources.append(&mut serde_json::from_value(self.delivery()["sources"].take()).unwrap());
        }
        assert_eq!(Vec::from_iter(sources.keys().map(|path| path.split_once("::").unwrap().1)), paths);
        sources
    }

    fn report(&mut self, path: &str, changes: Value) {
        let mut standing = json!({ "path": path, "reloads": 0, "refusals": [], "carried": 0, "repairs": [] });
        standing.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let report = json!({ "kind": "reloads", "edition": self.edition, "types": [standing] });
        writeln!(self.stream.get_ref(), "{report}").unwrap();
    }

    /// Waits for the page's first piece of news to begin with `start`.
    #[track_caller]
    fn news(&self, start: &str) -> Value {
        let begun = Instant::now();
        loop {
            let news = self.bench.call("reloads", json!({})).unwrap()["news"][0].clone();
            if news["text"].as_str().is_some_and(|text| text.starts_with(start)) {
                return news;
            }
            assert!(begun.elapsed() < PATIENCE, "the news is {news}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits for the terminal to show this line.
    fn prints(&mut self, line: &str) {
        let mut lines = (&mut self.bench.terminal).lines().map(Result::unwrap);
        let start = line.split(':').next().unwrap();
        assert_eq!(lines.find(|printed| printed.starts_with(start)).unwrap(), line);
    }
}

#[test]
fn a_save_sends_what_has_changed_and_all_that_is_built_on_it() {
    let mut game = Game::running();
    game.save("src/lib.rs", &SOURCE.replace("2s", "3s"));
    game.receives(&["Guard"]);
    game.save("src/lib.rs", &SOURCE.replace("2s", "3s").replace("1s", "4s"));
    game.receives(&["Guard", "Limp", "Walk"]);
    game.save("door.scxml", &door("Ajar"));
    assert!(game.receives(&["other::Door"])["game::other::Door"].contains("Ajar"));
    game.save("src/other.rs", &OTHER.replace("20", "30"));
    game.receives(&["other::Archer"]);
    game.save("Cargo.toml", &game.bench.project.read("Cargo.toml").replace("'game'", "'sequel'"));
    assert!(
        game.receives(&["Guard", "Limp", "Walk", "other::Archer", "other::Door"])
            .contains_key("sequel::Walk")
    );
}

#[test]
fn an_error_holds_back_its_chart_and_those_built_on_it() {
    let mut game = Game::running();
    game.save("src/lib.rs", &SOURCE.replace("1s => Going", "1s => Gone"));
    game.save("door.scxml", &door("Ajar"));
    game.receives(&["other::Door"]);
    game.report("game::Guard", json!({}));
    let news = game.news("`Guard` has an error, so the game keeps the last good chart.");
    assert_eq!(news["details"][0][1], "src/lib.rs:3");

    game.save("src/lib.rs", "statechart! {");
    game.news("The project has an error");
    game.save("src/lib.rs", SOURCE);
    game.news("`Guard` is again as the game has it.");
}

#[test]
fn the_games_answer_is_shown_at_its_place() {
    let mut game = Game::running();
    game.save("src/lib.rs", &SOURCE.replace("*is_dark", "!*is_dark"));
    game.receives(&["Guard"]);
    let refusal = json!({ "file": "src/lib.rs", "line": 8, "reason": "the guard `! * is_dark` is new" });
    game.report("game::Guard", json!({ "refusals": [refusal] }));
    game.prints("`Guard` needs a rebuild, so the game keeps the last good chart. src/lib.rs:8: the guard `! * is_dark` is new");
    let messages = game.bench.view("Guard")["messages"].take();
    assert_eq!(messages.as_array().unwrap().last().unwrap()["item"], json!([2, 0]));

    game.save("src/lib.rs", &SOURCE.replace("2s", "3s"));
    game.receives(&["Guard"]);
    game.report("game::Guard", json!({ "reloads": 1, "carried": 12, "repairs": [["`Old` is gone", 3]] }));
    game.prints("Reloaded `Guard`: 12 machines carried over. Repaired in 3: `Old` is gone");

    game.save("src/other.rs", &OTHER.replace("20", "30"));
    game.receives(&["other::Archer"]);
    game.report("game::other::Archer", json!({ "reloads": 1 }));
    let path = game.news("Reloaded `Archer`")["toRetune"].take();
    game.bench.call("retune", json!({ "path": path })).unwrap();
    assert_eq!(game.delivery()["retunes"], json!(["game::other::Archer"]));
}

#[test]
fn a_full_queue_drops_no_source() {
    let mut game = Game::running();
    let request = json!({ "page": "a", "wish": "x".repeat(60_000), "commands": [] });
    while game.bench.call("live", request.clone()).unwrap()["dropped"] == 0 {}
    game.save("door.scxml", &door("Ajar"));
    // Between these two calls the server has seen the save.
    (0..2).for_each(|_| _ = game.bench.view("Walk"));
    game.receives(&["other::Door"]);
}

#[test]
fn a_game_without_the_feature_is_told_of_it_at_a_save() {
    let game = Game::new(false);
    while game.bench.call("reloads", json!({})).unwrap().is_null() {}
    assert_eq!(game.bench.call("reloads", json!({})).unwrap()["news"], json!([]));
    game.save("src/lib.rs", &SOURCE.replace("2s", "3s"));
    game.news("`game` cannot reload charts.");
}
