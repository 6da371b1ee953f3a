//! `tournament` and `merge`, as a user runs them.

use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use arena::ai::{Tank, default_tank};
use arena::game::Match;
use arena::trial::duel;
use arena::world::Map;
use serde_json::Value;
use walkon_lab::score::Results;

use crate::binary::{Folder, arena, printed, refusal};

#[test]
fn a_duel_measures_the_match_that_the_game_plays() {
    let tanks = [default_tank(7, 0), Tank::spawn(7, 1).unwrap()];
    let outcome = Match::new(Map::generate(7), tanks.clone().map(Into::into).into()).unwrap().run().unwrap();
    let sides = duel(tanks, 7).unwrap();
    assert_eq!(sides[outcome.winner.unwrap()]["win"], 1.0);
    assert_eq!(sides[0]["win"] + sides[1]["win"], 1.0);
    assert_eq!(sides[0]["margin"], -sides[1]["margin"]);
    assert_eq!(sides[1]["shots"], f64::from(outcome.tanks[1].stats.shots));
}

#[test]
fn json_is_the_same_on_any_number_of_threads() {
    let run = |seed: u64, threads| {
        let arguments = format!("tournament --seed {seed} --count 7 --rounds 3 --json");
        printed(arena(&arguments).env("RAYON_NUM_THREADS", threads))
    };
    let json = run(3, "1");
    assert!(json == run(3, "2") && json == run(3, "7") && json != run(4, "1"));

    let results: Results<Tank> = serde_json::from_str(&json).unwrap();
    assert_eq!((results.standings.len(), results.failures().count()), (7, 0));
    assert!(results.standings.iter().all(|standing| standing.score.value.unwrap().samples == 3));
}

#[test]
fn a_killed_run_resumes_to_the_same_bytes() {
    const RUN: &str = "tournament --count 20 --rounds 8 --json";
    let (folder, saving) = (Folder::new("checkpoint"), format!("{RUN} --checkpoint run.json"));
    // Whenever the file exists it must be whole, so this also watches for a torn write.
    let saved = || {
        let Ok(bytes) = fs::read(folder.join("run.json")) else { return 0 };
        serde_json::from_slice::<Value>(&bytes).unwrap()["state"]["meetings"].as_array().unwrap().len()
    };

    let mut command = folder.command(&format!("{saving} --checkpoint-every 0"));
    let mut child = command.env("RAYON_NUM_THREADS", "1").stdout(Stdio::null()).spawn().unwrap();
    let began = Instant::now();
    while saved() == 0 && began.elapsed() < Duration::from_secs(60) {
        thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    assert!(saved() > 0);

    let before = fs::read(folder.join("run.json")).unwrap();
    assert_eq!(
        refusal(&mut folder.command(&format!("{saving} --seed 2"))),
        "error: run.json is the checkpoint of another run: its `seed` is 1, not 2. Use its settings, or another file\n"
    );
    assert!(fs::read(folder.join("run.json")).unwrap() == before);
    assert!(printed(&mut folder.command(&saving)) == printed(&mut folder.command(RUN)));
}

#[test]
fn merged_shards_print_what_one_run_prints() {
    const RUN: &str = "tournament --count 5 --rounds 2 --heuristic close-fight";
    let folder = Folder::new("shards");
    for (name, shard) in [("a", "1/2"), ("b", "2/2")] {
        fs::write(folder.join(name), printed(&mut folder.command(&format!("{RUN} --shard {shard}"))))
            .unwrap();
    }
    for options in ["", "--json"] {
        let whole = printed(&mut folder.command(&format!("{RUN} {options}")));
        assert!(printed(&mut folder.command(&format!("merge b a {options}"))) == whole);
    }
    assert_eq!(refusal(&mut folder.command("merge a")), "error: missing shard 2/2\n");
    assert!(refusal(&mut folder.command("tournament --shard 0/2")).contains("I from 1 to N"));
}
