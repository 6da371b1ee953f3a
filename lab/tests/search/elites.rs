//! MAP-Elites.

use walkon::difficulty::Roster;
use walkon_lab::rate::save_roster;
use walkon_lab::run::Runner;
use walkon_lab::score::{Estimate, Maximise, Measures};
use walkon_lab::search::*;

use super::{Archer, cube, shoot};

/// The benchmark has no bounds. These lie far outside where its elites go.
const WIDTH: f64 = 256.0;
const GAUSSIAN: Mutation = Mutation::Gaussian { sigma: 0.5 / WIDTH };
const ISO_LINE: Mutation = Mutation::IsoLine { sigma: 0.5 / WIDTH, line: 0.2 };

/// The sphere benchmark of pyribs, which has 100 dimensions, 100 cells a side, and 10,000 batches.
fn sphere(
    seed: u64,
    mutation: Mutation,
    dimensions: usize,
    cells: usize,
    batches: usize,
) -> Archive<Vec<f64>> {
    let space = Space::bounded((0..dimensions).map(|at| (format!("x{at}"), -WIDTH / 2.0..=WIDTH / 2.0)));
    let objective = Objective::measured(|x: &Vec<f64>, _| {
        let squares: f64 = x.iter().map(|x| (x - 2.048) * (x - 2.048)).sum();
        let sum = |half: &[f64]| half.iter().map(|&x| if x.abs() > 5.12 { 5.12 / x } else { x }).sum::<f64>();
        let (first, second) = x.split_at(dimensions / 2);
        let measures = Measures::new().with("first", sum(first)).with("second", sum(second));
        Ok((100.0 * (1.0 - squares / (dimensions as f64 * 7.168 * 7.168)), measures))
    });
    let reach = dimensions as f64 / 2.0 * 5.12;
    let grid = Grid::new().measure("first", -reach..=reach, cells).measure("second", -reach..=reach, cells);
    let search = MapElites::new(grid).seed(seed).batches(batches).batch_size(540).mutation(mutation);
    search.start(Start::Origin).run(&Runner::new(), &space, &objective).unwrap()
}

#[test]
#[ignore = "takes minutes: run it in release"]
fn the_sphere_is_within_three_deviations_of_pyribs() {
    let published =
        [(GAUSSIAN, [(416_112.0, 2681.0), (50.72, 0.40)]), (ISO_LINE, [(491_014.0, 1119.0), (60.44, 0.17)])];
    for (mutation, published) in published {
        let runs = [1, 2, 3].map(|seed| sphere(seed, mutation, 100, 100, 10_000));
        let figures = runs.map(|archive| [archive.qd_score(), 100.0 * archive.coverage()]);
        println!("{mutation:?}: QD score and coverage {figures:.2?}");
        for (at, (expected, deviation)) in published.into_iter().enumerate() {
            let mean = Estimate::of(&figures.map(|figures| figures[at])).unwrap().mean;
            assert!((mean - expected).abs() <= 3.0 * deviation, "{mean} is not near {expected}");
        }
    }
}

#[test]
fn a_small_sphere_fills_and_iso_line_fills_it_faster() {
    let [gaussian, iso_line] = [GAUSSIAN, ISO_LINE].map(|mutation| sphere(1, mutation, 20, 20, 150));
    assert!(gaussian.coverage() > 0.25, "{}", gaussian.coverage());
    assert!(
        iso_line.qd_score() > 1.05 * gaussian.qd_score(),
        "{} {}",
        iso_line.qd_score(),
        gaussian.qd_score()
    );
    for archive in [gaussian, iso_line] {
        // With no noise, confirmation changes nothing.
        let last = archive.history.last().unwrap();
        assert_eq!((last.filled, last.qd_score), (archive.elites.len(), archive.qd_score()));
        assert!(last.best.unwrap() > 98.0);
    }
}

#[test]
fn each_cell_gets_its_own_best() {
    let objective = Objective::measured(|p: &Vec<f64>, _| Ok((p[0] + p[1], Measures::new().with("x", p[0]))));
    let search = MapElites::new(Grid::new().measure("x", 0.0..=1.0, 4)).seed(1);
    let archive = search.run(&Runner::new(), &cube(2), &objective).unwrap();
    let scores = archive.elites.iter().map(|elite| format!("{:?} {:.2}", elite.cell, elite.found.score.mean));
    assert_eq!(scores.collect::<Vec<_>>(), ["[0] 1.25", "[1] 1.50", "[2] 1.75", "[3] 2.00"]);
    assert_eq!((archive.get(&[2]), archive.get(&[4])), (Some(&archive.elites[2]), None));
    assert_eq!(archive.best(), archive.get(&[3]));
    let report = archive.report();
    let grid = "x      <0.25  0.25..0.5  0.5..0.75  >=0.75\nscore   1.25       1.50       1.75    2.00\n";
    assert!(report.to_string().ends_with(grid), "{report}");
    assert!(
        report
            .to_csv()
            .starts_with("cell,score,score_low,score_high,measure.x,value.x0,value.x1\ncell 0,1.24")
    );
}

#[test]
fn cells_that_only_noise_filled_are_given_up() {
    let objective = Objective::measured(|_: &Vec<f64>, seed| {
        Ok((1.0, Measures::new().with("noise", (seed % 1000) as f64)))
    });
    let search = MapElites::new(Grid::new().measure("noise", 0.0..=1000.0, 5)).seed(1).batch_size(1);
    let archive = search.run(&Runner::new(), &cube(1), &objective.rounds(1).confirmation(200)).unwrap();
    assert_eq!(archive.history.last().unwrap().filled, 5);
    assert!(archive.elites.iter().map(|elite| &elite.cell).eq([&[2]]));
}

#[test]
fn the_roster_gives_a_game_the_same_npcs_with_their_strengths() {
    let space = Space::genes(Archer::genes(0, 0).unwrap());
    let objective = Objective::trial(shoot, Maximise("damage")).rounds(1).confirmation(4);
    let search = MapElites::new(Grid::new().measure("speed", 0.0..=9.0, 5)).seed(1).batches(10);
    let archive = search.run(&Runner::new(), &space, &objective).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    save_roster(&file, &archive.roster().unwrap()).unwrap();

    let roster: Roster<Archer> = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
    assert_eq!(roster, archive.roster().unwrap());
    let rows = roster.opponents().iter().map(|opponent| {
        assert_eq!(opponent.spawn().unwrap().params().speed, opponent.measures["speed"]);
        format!("{} {:.3}", opponent.label, opponent.rating)
    });
    // Four wins of four are odds of 4.5 to 0.5.
    assert_eq!(
        rows.collect::<Vec<_>>(),
        ["cell 0 -2.197", "cell 1 2.197", "cell 2 2.197", "cell 3 2.197", "cell 4 2.197"]
    );
}

#[test]
fn only_a_win_rate_gives_a_rating() {
    let space = Space::genes(Archer::genes(0, 0).unwrap());
    let search = MapElites::new(Grid::new().measure("speed", 0.0..=9.0, 1)).batches(1);
    for measures in [Measures::new(), Measures::new().with(Measures::WIN, 3)] {
        let objective = Objective::measured(|_, _| Ok((40.0, measures.clone().with("speed", 1))));
        let archive = search.run(&Runner::new(), &space, &objective).unwrap();
        let error = archive.roster().unwrap_err().to_string();
        assert!(error.starts_with("cell 0 has no measure `win` from 0 to 1"), "{error}");
        assert!(archive.unrated_roster().ratings().eq([0.0]));
    }
}
