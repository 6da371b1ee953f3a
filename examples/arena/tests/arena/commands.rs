//! The command line, as a user runs it.

use arena::ai::{Tank, default_tank};
use arena::game::{Match, Outcome};
use arena::world::Map;
use serde_json::Value;

use crate::binary::{self, arena, finish};

fn printed(arguments: &str) -> String {
    binary::printed(&mut arena(arguments))
}

fn outcomes(arguments: &str) -> Vec<Outcome> {
    printed(&format!("{arguments} --json")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The cells of the table's row that is called `name`.
fn row<'a>(table: &'a str, name: &str) -> Vec<&'a str> {
    table.lines().find_map(|line| line.strip_prefix(name)).unwrap().split_whitespace().collect()
}

#[test]
fn json_is_one_object_with_the_outcome_of_that_seed() {
    let json: Value = serde_json::from_str(&printed("fight --seed 7 --json")).unwrap();
    assert!(json.as_object().unwrap().keys().eq(["tanks", "ticks", "winner"]));
    let drivers = vec![default_tank(7, 0).into(), Tank::spawn(7, 1).unwrap().into()];
    let outcome = Match::new(Map::generate(7), drivers).unwrap().run().unwrap();
    assert_eq!(serde_json::from_value::<Outcome>(json).unwrap(), outcome);
}

#[test]
fn a_draw_has_a_null_winner() {
    let arguments = "fight --first random --opponent random --tanks 4";
    let json: Value = serde_json::from_str(&printed(&format!("{arguments} --json"))).unwrap();
    assert_eq!((json.get("winner"), json["tanks"].as_array().unwrap().len()), (Some(&Value::Null), 4));
    assert!(printed(arguments).starts_with("Seed 1: a draw, as time is up"));
}

#[test]
fn the_table_agrees_with_the_json() {
    let (table, outcome) = (printed("fight --opponent random"), &outcomes("fight --opponent random")[0]);
    let verdict = table.lines().next().unwrap();
    assert!(
        verdict.starts_with(&format!("Seed 1: tank {} wins after ", outcome.winner.unwrap())),
        "{verdict}"
    );
    assert!(verdict.ends_with(&format!("({} ticks).", outcome.ticks)), "{verdict}");
    assert_eq!(row(&table, "driver"), ["default", "random"]);
    assert_eq!(row(&table, "shots"), [0, 1].map(|tank| outcome.tanks[tank].stats.shots.to_string()));
}

#[test]
fn a_summary_covers_consecutive_seeds_even_past_the_last() {
    let arguments = format!("fight --seed {} --matches 2", u64::MAX);
    let (table, both) = (printed(&arguments), outcomes(&arguments));
    assert_eq!(both[1..], outcomes("fight --seed 0"));
    let wins = |tank| both.iter().filter(|outcome| outcome.winner == Some(tank)).count();
    assert_eq!(row(&table, "wins"), [0, 1].map(|tank| format!("{}.0%", wins(tank) * 50)));
    let hits = |tank: usize| f64::from(both[0].tanks[tank].stats.hits + both[1].tanks[tank].stats.hits) / 2.0;
    assert_eq!(row(&table, "hits"), [0, 1].map(|tank| format!("{:.1}", hits(tank))));
}

#[test]
fn bad_arguments_are_refused_by_name() {
    for (arguments, expected) in [
        ("fight --seed -1", "invalid value '-1' for '--seed <N>'"),
        ("fight --tanks 5", "5 is not in 2..=4"),
        ("fight --matches 0", "0 is not in 1..=1000000"),
        ("fight --opponent manual", "[possible values: default, varied, random]"),
        ("play --drive --first random", "'--drive' cannot be used with '--first <DRIVER>'"),
        ("fihgt", "a similar subcommand exists: 'fight'"),
        ("", "Usage: arena <COMMAND>"),
    ] {
        let (code, out, errors) = finish(&mut arena(arguments));
        assert_eq!((code, out.as_str()), (Some(2), ""), "{arguments}");
        assert!(errors.contains(expected), "{errors}");
    }
}

#[test]
#[cfg(not(feature = "play"))]
fn without_its_feature_play_gives_the_command_to_run() {
    let advice = "error: this build has no window. Run:\n\n    \
                  cargo run --release -p arena --features play -- play --seed 3 --drive\n";
    assert_eq!(finish(&mut arena("play --seed 3 --drive")), (Some(1), String::new(), advice.into()));
}

#[test]
#[cfg(all(feature = "play", target_os = "linux"))]
fn without_a_display_play_says_so() {
    let (code, _, errors) = finish(&mut arena("play"));
    assert_eq!(code, Some(1));
    assert!(errors.starts_with("error: cannot open a window") && !errors.contains("panicked"), "{errors}");
}
