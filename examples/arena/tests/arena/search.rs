//! `evolve` and `explore`, as a user runs them.

use arena::ai::Tank;
use serde_json::Value;
use walkon::difficulty::Roster;

use crate::binary::Folder;

const EVOLVE: &str = "evolve --population 4 --generations 2 --matches 2 --maps 20";
const EXPLORE: &str = "explore --batches 2 --batch-size 3 --matches 2 --cells 2";

#[test]
fn evolve_tests_its_winner_and_writes_genes_that_fight_loads() {
    let folder = Folder::new("evolve");
    let table =
        folder.arena(2, &format!("{EVOLVE} --checkpoint run.json --genes tank.json --csv run.csv")).unwrap();
    let resumed = folder.arena(1, &format!("{EVOLVE} --checkpoint run.json --json")).unwrap();
    let json: Value = serde_json::from_str(&resumed).unwrap();
    assert_eq!(json["best"]["candidate"], serde_json::from_str::<Value>(&folder.read("tank.json")).unwrap());

    let [wins, draws, losses] =
        ["wins", "draws", "losses"].map(|name| json["unseen"][name].as_u64().unwrap());
    assert_eq!(wins + draws + losses, 20);
    assert!(table.contains(&format!("beats the default tank in {}.0% of matches", 5 * wins)), "{table}");
    let pilot = table.lines().find(|line| line.starts_with("pilot ")).unwrap();
    let drawn =
        json["best"]["draws"].as_array().unwrap().iter().find(|draw| draw["name"] == "pilot").unwrap();
    assert!(pilot.split_whitespace().eq(["pilot", drawn["text"].as_str().unwrap()]));
    assert_eq!(folder.read("run.csv").lines().count(), 3);

    assert!(folder.arena(1, "fight --genes tank.json").unwrap().contains("default     found"));
    assert!(folder.arena(1, "fight --genes run.json").unwrap_err().starts_with("error: run.json: "));
}

#[test]
fn explore_is_the_same_on_any_threads_and_writes_a_roster() {
    let folder = Folder::new("explore");
    let printed = folder.arena(1, &format!("{EXPLORE} --json")).unwrap();
    assert_eq!(
        folder.arena(3, &format!("{EXPLORE} --json --roster cast.json --html cast.html")).unwrap(),
        printed
    );
    let roster: Roster<Tank> = serde_json::from_str(&folder.read("cast.json")).unwrap();
    let json: Value = serde_json::from_str(&printed).unwrap();
    let speeds = json["elites"].as_array().unwrap().iter().map(|elite| elite["measures"]["speed"].as_f64());
    assert!(speeds.eq(roster.opponents().iter().map(|opponent| Some(opponent.measures["speed"]))));
    assert!(folder.read("cast.html").contains("The best score in each cell"));
}

#[test]
fn a_bad_path_is_refused_before_the_search() {
    let folder = Folder::new("search-paths");
    let refusal = |arguments| folder.arena(1, arguments).unwrap_err();
    assert_eq!(refusal("evolve --genes no/a"), "error: cannot write no/a: there is no folder no\n");
    assert_eq!(
        refusal("explore --checkpoint a --roster a"),
        "error: --checkpoint and --roster both name a\n"
    );
}

#[test]
#[ignore = "takes minutes: run it in release"]
fn the_evolved_tank_wins_70_percent_on_unseen_maps() {
    let folder = Folder::new("evolve-figures");
    for seed in 11..=13 {
        let printed = folder.arena(0, &format!("evolve --seed {seed} --json")).unwrap();
        let rate = &serde_json::from_str::<Value>(&printed).unwrap()["unseen"]["win_rate"];
        assert!(rate["low"].as_f64().unwrap() >= 0.7, "seed {seed}: {rate}");
    }
}
