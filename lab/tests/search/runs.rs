//! What both searches owe as long runs.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{fs, time::Duration};

use walkon::{Genes, neural::Network};
use walkon_lab::run::{RunError, Runner};
use walkon_lab::score::{Maximise, Measures};
use walkon_lab::search::*;

use super::{Archer, cube, shoot};

type Plain<'a> = Objective<'a, Vec<f64>>;
/// Runs that many steps of four candidates, and gives the JSON.
type Search = fn(usize, &Space<Vec<f64>>, &Plain, &Runner) -> Result<String, RunError>;

const SEARCHES: [(&str, Search); 2] = [
    ("genetic", |steps, space, objective, runner| {
        Ok(Genetic::new().seed(1).population(4).generations(steps).run(runner, space, objective)?.to_json())
    }),
    ("map-elites", |steps, space, objective, runner| {
        Ok(MapElites::new(grid())
            .seed(1)
            .batch_size(4)
            .batches(steps)
            .run(runner, space, objective)?
            .to_json())
    }),
];

fn grid() -> Grid {
    Grid::new().measure("x", 0.0..=1.0, 3)
}

/// Noisy, and failing on some seeds.
fn rough(before: &(impl Fn() + Sync)) -> Plain<'_> {
    let objective = Objective::measured(move |p: &Vec<f64>, seed| {
        before();
        let score = if p[1] < 0.3 && seed % 2 == 0 { f64::NAN } else { p[1] + (seed % 7) as f64 / 10.0 };
        Ok((score, Measures::new().with("x", p[0])))
    });
    objective.rounds(2).confirmation(3)
}

fn fixture(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

#[test]
fn any_number_of_threads_gives_the_stored_result() {
    for ((_, search), stored) in SEARCHES.into_iter().zip(["evolution-1.json", "archive-1.json"]) {
        for threads in [1, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let json = pool.install(|| search(6, &cube(2), &rough(&|| ()), &Runner::new())).unwrap();
            assert_eq!(json, fixture(stored).trim_end());
        }
    }
}

#[test]
fn a_checkpoint_from_any_moment_resumes_to_the_same_result() {
    let folder = tempfile::tempdir().unwrap();
    for (kind, search) in SEARCHES {
        let path = folder.path().join(kind);
        let runner = Runner::new().checkpoint(&path).checkpoint_every(Duration::ZERO);
        // What a kill during each trial would have left behind.
        let left = std::sync::Mutex::new(std::collections::BTreeSet::new());
        let look = || left.lock().unwrap().extend(fs::read_to_string(&path));
        let whole = search(6, &cube(2), &rough(&look), &runner).unwrap();
        let mut left = left.into_inner().unwrap();
        assert!(left.len() >= 2);
        left.insert(fixture(&format!("checkpoint-{kind}-1.json")));

        for checkpoint in left {
            fs::write(&path, &checkpoint).unwrap();
            let stored: serde_json::Value = serde_json::from_str(&checkpoint).unwrap();
            let trials = AtomicUsize::new(stored["state"]["effort"]["trials"].as_u64().unwrap() as usize);
            assert_eq!(
                search(6, &cube(2), &rough(&|| _ = trials.fetch_add(1, Relaxed)), &runner).unwrap(),
                whole
            );
            assert!(whole.contains(&format!("\"trials\":{trials:?},")), "no trial is run twice");
        }
        let longer = |runner| search(9, &cube(2), &rough(&|| ()), runner).unwrap();
        assert_eq!(longer(&runner), longer(&Runner::new()));
    }
}

#[test]
fn the_checkpoint_of_another_search_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    for (kind, search) in SEARCHES {
        let path = folder.path().join(kind);
        let runner = Runner::new().checkpoint(&path);
        search(3, &cube(2), &rough(&|| ()), &runner).unwrap();
        let saved = fs::read(&path).unwrap();
        for (steps, space, name, cause) in [
            (3, cube(3), "custom", "`space.axes` has 2 items, not 3"),
            (3, cube(2), "other", "`objective.name` is \"custom\", not \"other\""),
            (2, cube(2), "custom", "which is more than 2"),
        ] {
            let error = search(steps, &space, &rough(&|| ()).named(name), &runner).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
        assert_eq!(fs::read(&path).unwrap(), saved);

        fs::write(&path, String::from_utf8(saved).unwrap().replace("\"point\":[", "\"point\":[0.5,"))
            .unwrap();
        let error = search(4, &cube(2), &rough(&|| ()), &runner).unwrap_err().to_string();
        assert!(error.ends_with("a candidate lies outside the search space"), "{error}");
    }
}

#[test]
fn failed_trials_are_recorded_and_never_win() {
    let space = cube(1).require(|p| if p[0] > 0.9 { panic!("required") } else { true });
    let objective = Objective::measured(|p: &Vec<f64>, _| match (p[0] * 10.0) as u8 {
        8 => panic!("boom"),
        7 => Err("refused".into()),
        6 => Ok((f64::INFINITY, Measures::new().with("x", 0))),
        5 => Ok((1.0, Measures::new().with("x", f64::NAN))),
        _ => Ok((p[0], Measures::new().with("x", p[0]))),
    });
    let evolution = Genetic::new().seed(1).generations(20).run(&Runner::new(), &space, &objective).unwrap();
    let mut archive =
        MapElites::new(grid()).seed(1).batches(20).run(&Runner::new(), &space, &objective).unwrap();
    for (best, effort) in
        [(evolution.best, evolution.effort), (archive.elites.remove(1).found, archive.effort)]
    {
        assert!((0.49..0.5).contains(&best.score.mean));
        assert!(effort.failed > 100 && effort.failures.len() == 100);
        let reasons = ["the measure `x` is NaN", "the score is inf", "refused", "boom", "required"];
        let reason = |failure: &Failure| ((failure.values[0] * 10.0) as usize).min(9) - 5;
        assert!(effort.failures.iter().all(|failure| failure.message.ends_with(reasons[reason(failure)])));
        assert!((0..5).all(|kind| effort.failures.iter().any(|failure| reason(failure) == kind)));
    }
}

#[test]
fn a_hopeless_search_stops_early_and_says_why() {
    let flat = || Objective::new(|_: &Vec<f64>, _| 0.0);
    let error = |search: Search, space, objective| {
        search(1_000_000, &space, &objective, &Runner::new()).unwrap_err().to_string()
    };
    for (_, search) in SEARCHES {
        assert!(error(search, cube(1).require(|_| false), flat()).ends_with("candidates were invalid"));
        assert_eq!(
            error(search, cube(1), Objective::measured(|_, _| Err("no map".into()))),
            "the search found nothing: 1000 of 1000 trials failed. The first: no map"
        );
    }
    assert!(error(SEARCHES[1].1, cube(1), flat()).ends_with("needs the measure `x`, and the trial gave []"));
}

#[test]
fn bad_settings_are_named() {
    let (flat, runner) = (Objective::new(|_: &Vec<f64>, _| 0.0), Runner::new());
    let genetic = |search: Genetic| search.run(&runner, &cube(1), &flat).unwrap_err();
    let elites = |search: MapElites| search.run(&runner, &cube(1), &flat).unwrap_err();
    let over = |space| Genetic::new().seed(1).run(&runner, &space, &flat).unwrap_err();
    let errors = [
        genetic(Genetic::new().seed(1).population(0)),
        genetic(Genetic::new().seed(1).elites(50)),
        genetic(Genetic::new().seed(1).coding(Coding::Binary { bits: 64 })),
        genetic(Genetic::new().seed(1).mutation(MutationRate::Fixed(f64::NAN))),
        genetic(Genetic::new().seed(1).until(Convergence::new().groups(0))),
        elites(MapElites::new(Grid::new()).seed(1)),
        elites(MapElites::new(grid().measure("y", 0.0..=1.0, 0)).seed(1)),
        elites(MapElites::new(grid().measure("y", 0.0..=1.0, usize::MAX)).seed(1)),
        elites(MapElites::new(grid().measure("x", 0.0..=1.0, 2)).seed(1)),
        over(Space::bounded([("x", 0.0..=f64::INFINITY)])),
        over(cube(2).only(|_| false)),
        Genetic::new().seed(1).run(&runner, &cube(1), &rough(&|| ()).rounds(0).confirmation(1)).unwrap_err(),
    ];
    assert_eq!(
        errors.map(|error| error.to_string()),
        [
            "the population must be from 2 to 100000, not 0",
            "the number of elites must be from 0 to 49, not 50",
            "the number of bits must be from 1 to 32, not 64",
            "the mutation rate must be from 0 to 1, not NaN",
            "the number of k-means groups must be from 1 to 100, not 0",
            "a search needs at least one measure",
            "the measure `y` needs at least one cell",
            "a grid may have at most 1000000 cells",
            "the measure `x` is given twice",
            "the parameter `x` needs a finite, rising range, not 0.0..=inf",
            "a search needs at least one parameter to vary",
            "the number of rounds must be from 1 to 100000, not 0",
        ]
    );
}

#[test]
fn a_saved_result_is_its_json_and_loads_whole() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let (runner, space, objective) = (Runner::new(), cube(2), rough(&|| ()));
    let evolution =
        Genetic::new().seed(1).population(4).generations(6).run(&runner, &space, &objective).unwrap();
    evolution.save(&file).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap().trim_end(), fixture("evolution-1.json").trim_end());
    assert_eq!(Evolution::load(&file).unwrap(), evolution);

    let archive =
        MapElites::new(grid()).seed(1).batch_size(4).batches(6).run(&runner, &space, &objective).unwrap();
    archive.save(&file).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap().trim_end(), fixture("archive-1.json").trim_end());
    assert_eq!(Archive::load(&file).unwrap(), archive);
}

mod patched {
    walkon::variants! {
        pub npc Archer {
            params { #[was(speed)] pace: f64 in 0.0..=9.0; new: f64 in 0.0..=1.0; power: f64 in 0.0..=9.0; }
        }
    }
}

#[test]
fn saved_genes_load_whole_and_by_name_though_only_some_were_varied() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let space = Space::genes(Archer::genes(3, 5).unwrap()).only(|name| name == "speed");
    let (runner, objective) = (Runner::new(), Objective::trial(shoot, Maximise("damage")));
    let search = MapElites::new(Grid::new().measure("speed", 0.0..=9.0, 2)).batches(2);
    let archive = search.run(&runner, &space, &objective).unwrap();
    archive.save(&file).unwrap();
    assert_eq!(Archive::load(&file).unwrap(), archive);

    let evolution = Genetic::new().generations(2).run(&runner, &space, &objective).unwrap();
    evolution.save(&file).unwrap();
    assert_eq!(Evolution::load(&file).unwrap(), evolution);
    let later = Evolution::<Genes<patched::Archer>>::load(&file).unwrap().best.candidate;
    let genes = &evolution.best.candidate;
    assert_eq!([later.get("pace"), later.get("power")], [genes.get("speed"), genes.get("power")]);
}

#[test]
fn a_saved_network_loads_whole() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let space = Space::weights(Network::<1, 2, 1>::default(), 1.0);
    let objective = Objective::measured(|network: &Network<1, 2, 1>, _| {
        Ok((0.0, Measures::new().with("x", network.weights().sum::<f32>())))
    });
    let archive = MapElites::new(grid()).batches(1).run(&Runner::new(), &space, &objective).unwrap();
    archive.save(&file).unwrap();
    assert_eq!(Archive::load(&file).unwrap(), archive);
}

#[test]
fn a_misspelt_measure_is_named_beside_those_that_the_trial_gave() {
    let space = Space::genes(Archer::genes(0, 0).unwrap());
    let trial =
        |_: Archer, _| Ok(Measures::new().with("hits", 3_usize).with("time", Duration::from_millis(1500)));
    let search = Genetic::new().population(4).generations(1);
    let error = search.run(&Runner::new(), &space, &Objective::trial(trial, Maximise("hit"))).unwrap_err();
    let cause = "The first: the heuristic `most hit` scored NaN from [hits = 3, time = 1.5]";
    assert!(error.to_string().ends_with(cause), "{error}");
}

#[test]
fn a_damaged_result_is_refused_with_its_cause() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for (right, wrong, cause) in [
        (
            "\"version\":1",
            "\"version\":2",
            "this is version 2 of `walkon-archive`, and this release reads up to 1",
        ),
        ("walkon-archive", "walkon-evolution", "this is a `walkon-evolution` file, not `walkon-archive`"),
        ("\"x1\"", "\"x0\"", "the parameter `x0` is given twice"),
        ("[0.186666347131427,", "[", "a candidate has 1 values for 2 axes"),
        ("[0.186666347131427,", "[7,", "`x0` is 7.0, outside 0.0..=1.0"),
        ("\"cells\":3", "\"cells\":3000000", "a grid may have at most 1000000 cells"),
        ("\"cell\":[1]", "\"cell\":[3]", "the grid has no cell [3]"),
        ("\"cell\":[1]", "\"cell\":[1,1]", "the grid has no cell [1, 1]"),
        ("\"cell\":[1]", "\"cell\":[0]", "the cell [0] is repeated or out of order"),
    ] {
        fs::write(&file, fixture("archive-1.json").replace(right, wrong)).unwrap();
        let error = Archive::<Vec<f64>>::load(&file).unwrap_err();
        assert_eq!(error.to_string(), format!("{}: {cause}", file.display()));
    }
}
