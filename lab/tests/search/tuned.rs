//! Every tool plays, and reports, the NPCs of a trial's tuning.

use walkon::Tuning;
use walkon::difficulty::{Opponent, Roster};
use walkon_lab::rate::Rater;
use walkon_lab::report::Diversity;
use walkon_lab::run::{Runner, Shard};
use walkon_lab::score::*;
use walkon_lab::search::{Genetic, Grid, MapElites, Objective, Space};

use super::{Archer, shoot};

/// The ranges shrink so far that the `require` always holds. The declared ones break it at the top.
fn tuning(most_power: u8) -> Tuning<Archer> {
    let json = serde_json::json!({ "params": { "power": { "max": most_power }, "speed": { "max": 4 } } });
    serde_json::from_value(json).unwrap()
}

fn duel(npcs: [Archer; 2], seed: u64) -> Result<[Measures; 2], TrialError> {
    assert!(npcs.iter().all(|npc| npc.params().power <= 2.0), "an NPC is not tuned");
    Ok(npcs.map(|npc| shoot(npc, seed).unwrap()))
}

fn entrants() -> Vec<Entrant<Archer>> {
    Entrant::population(1, 20).unwrap()
}

#[test]
fn results_have_the_tuned_scores_and_draws_also_after_a_merge() {
    let (file, runner) = (tempfile::NamedTempFile::new().unwrap().into_temp_path(), Runner::new().quiet());
    let scorer = Scorer::new(Tuned::new(tuning(2), shoot), Maximise("damage")).rounds(1);
    let results = scorer.run(&runner, &entrants()).unwrap();
    for standing in &results.standings {
        let npc = tuning(2).from_genes(&standing.genes).unwrap();
        let (power, speed) = (npc.params().power, npc.params().speed);
        assert_eq!(standing.score.mean(), Some(power * speed));
        let draws: Vec<_> = standing.draws.iter().map(|draw| (&*draw.name, draw.number)).collect();
        assert_eq!(draws, [("power", Some(power)), ("speed", Some(speed))]);
    }
    assert!(results.report().to_string().contains("The NPCs are tuned."));

    scorer.run_shard(&runner, &entrants(), Shard::WHOLE).unwrap().save(&file).unwrap();
    assert_eq!(Results::merge([&file]).unwrap(), results);
}

#[test]
fn duels_ratings_and_diversity_are_tuned() {
    let (runner, tuned) = (Runner::new().quiet(), Tuned::new(tuning(2), duel));
    let results = Tournament::new(tuned.clone(), Maximise("damage")).run(&runner, &entrants()).unwrap();
    assert_eq!(results.failures().count(), 0);

    let roster: Roster<_> =
        entrants().into_iter().map(|npc| Opponent::new(npc.label, npc.genes, 0.0)).collect();
    assert_eq!(Rater::new(tuned.clone()).run(&runner, &roster).unwrap().failures, []);

    let against = Against::new(tuned, |seed| Ok(tuning(2).spawn(seed, 0)?));
    let genes: Vec<_> = entrants().into_iter().map(|npc| npc.genes).collect();
    assert_eq!(Diversity::of_trial(&against, &["speed"], &genes, 0..4).unwrap().left_out, 0);
}

#[test]
fn a_search_reaches_genes_that_only_the_tuning_allows_and_reports_their_draws() {
    let (runner, space) = (Runner::new().quiet(), Space::genes(Archer::genes(0, 0).unwrap()));
    let objective = Objective::trial(Tuned::new(tuning(2), shoot), Maximise("damage"));
    let evolution = Genetic::new().generations(30).run(&runner, &space, &objective).unwrap();
    assert_eq!((evolution.effort.invalid, evolution.best.score.mean.round()), (0, 8.0));
    assert!(Archer::from_genes(&evolution.best.candidate).is_err());
    let report = evolution.report().to_string();
    assert!(report.ends_with("name   value\npower  2\nspeed  4\n"), "{report}");

    let search = MapElites::new(Grid::new().measure("speed", 0.0..=4.0, 1)).batches(2);
    let archive = search.run(&runner, &space, &objective).unwrap();
    let (csv, npc) =
        (archive.report().to_csv(), tuning(2).from_genes(&archive.elites[0].found.candidate).unwrap());
    assert!(csv.contains(",measure.win,draw.power,draw.speed\n"), "{csv}");
    assert!(csv.ends_with(&format!(",{},{}\n", npc.params().power, npc.params().speed)), "{csv}");
}

#[test]
fn a_checkpoint_of_another_tuning_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let runner = |name| Runner::new().quiet().checkpoint(folder.path().join(name));
    let roster: Roster<_> =
        entrants().into_iter().map(|npc| Opponent::new(npc.label, npc.genes, 0.0)).collect();
    let space = Space::genes(Archer::genes(0, 0).unwrap());
    let errors = |most_power| {
        let trial = Tuned::new(tuning(most_power), shoot);
        let objective = Objective::trial(trial.clone(), Maximise("damage"));
        [
            Scorer::new(trial, Maximise("speed")).run(&runner("scores"), &entrants()).err(),
            Genetic::new().generations(1).run(&runner("search"), &space, &objective).err(),
            Rater::new(Tuned::new(tuning(most_power), duel)).run(&runner("ratings"), &roster).err(),
        ]
    };
    assert!(errors(2).iter().all(Option::is_none));
    for error in errors(1).map(|error| error.unwrap().to_string()) {
        assert!(error.contains("tuning["), "{error}");
    }
}

walkon::variants! {
    npc Levelled {
        given { level: u32; }
        params { arrows: u32 in level..=2 * level; bow: u32 from [1, 3, 2]; }
    }
}

#[test]
fn an_npc_with_given_values_is_scored_and_searched() {
    let volley =
        |npc: Levelled, _: u64| Ok(Measures::new().with("damage", npc.params().arrows * npc.params().bow));
    let trial = |level| Tuned::given(LevelledGiven { level }, volley);
    let tuning = Tuning::<Levelled>::default().given(LevelledGiven { level: 2 });
    let (entrants, runner) = (Entrant::tuned_population(&tuning, 1, 60).unwrap(), Runner::new().quiet());

    let results = Scorer::new(trial(2), Maximise("damage")).rounds(1).run(&runner, &entrants).unwrap();
    let best = results.ranked()[0];
    let draws: Vec<_> = best.draws.iter().map(|draw| (&*draw.name, &*draw.text)).collect();
    assert_eq!((best.score.mean(), draws), (Some(12.0), vec![("arrows", "4"), ("bow", "3")]));
    assert_eq!(results.setup.tuning.last().unwrap(), "given.level = 2");
    assert!(walkon_lab::cases::Case::of_tuned_npc("best", &tuning, &best.genes).is_ok());

    let (space, objective) =
        (Space::genes(entrants[0].genes.clone()), Objective::trial(trial(3), Maximise("damage")));
    let evolution = Genetic::new().generations(10).run(&runner, &space, &objective).unwrap();
    assert_eq!((evolution.effort.invalid, evolution.best.score.mean), (0, 18.0));
}

#[test]
fn a_components_own_data_is_played_and_counts_as_a_setting_only_where_it_is_set() {
    walkon::statechart! { chart Bow { let pull: f64 = 1.0; state Drawn {} } }
    walkon::variants! { npc Bowman { components { bow: Bow; spare: Bow; } } }

    let tuning = serde_json::from_str(r#"{ "components": { "bow": { "pull": 2.5 } } }"#).unwrap();
    let pull = |npc: Bowman, _| Ok(Measures::new().with("pull", walkon::Machine::data(npc.bow()).pull));
    let scorer = Scorer::new(Tuned::new(tuning, pull), Maximise("pull")).rounds(1);
    let results = scorer.run(&Runner::new().quiet(), &Entrant::population(1, 1).unwrap()).unwrap();
    assert_eq!(results.standings[0].score.mean(), Some(2.5));
    assert_eq!(results.setup.tuning, ["version = 1", "[components.bow]", "pull = 2.5"]);
}
