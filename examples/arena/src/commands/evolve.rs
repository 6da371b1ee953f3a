//! `evolve`: breeds a tank against the default one, and tests it on maps that the search never saw.

use arena::ai::{Tank, default_genes};
use arena::trial::{Goal, against_default};
use clap::{ArgMatches, Command};
use serde::Serialize;
use serde_json::{Value, json};
use std::io::Write;
use walkon::Genes;
use walkon_lab::report::Report;
use walkon_lab::run::Runner;
use walkon_lab::score::{Estimate, Measures, Trial, seeds};
use walkon_lab::search::{Convergence, Genetic, Objective, Space};

use super::Result;
use super::arguments::flag;
use super::search::{Search, count};

/// The matches that pick the winner from the finalists.
const CONFIRMATION: usize = 100;

pub fn command() -> Command {
    Command::new("evolve")
        .about("Breeds a tank that beats the default one, and tests it on new maps")
        .args([
            count("population", "24", 3, "How many tanks in each generation"),
            count("generations", "10", 1, "How many generations"),
            count("matches", "6", 1, "How many matches each tank plays in a generation"),
            count("maps", "500", 1, "How many new maps the winner is tested on"),
            flag("converge").help("Stop early once k-means finds the population in one place"),
        ])
        .args(Search::arguments("genes", "Write the winner's genes, for `fight --genes` and `play --genes`"))
}

pub fn run(arguments: &ArgMatches, out: &mut dyn Write) -> Result {
    let search = Search::new(arguments, "genes")?;
    let mut genetic = Genetic::new().seed(search.seed).population(search.count("population"));
    genetic = genetic.generations(search.count("generations"));
    if arguments.get_flag("converge") {
        // Genes that do nothing in the winning tank drift, so a population of tanks never gets very close.
        genetic = genetic.until(Convergence::new().distance(0.12));
    }
    let default = default_genes(search.seed, 0);
    let objective = Objective::trial(against_default(), Goal::Wins)
        .rounds(search.count("matches"))
        .confirmation(CONFIRMATION);
    let evolution = genetic.run(&search.runner, &Space::genes(default), &objective)?;
    let saved = search.file.map_or(Ok(()), |path| evolution.best.save(path));

    let genes = &evolution.best.candidate;
    let test = Test::run(genes, search.seed, search.count("maps"), &search.runner)?;
    let mut report = evolution.report();
    test.describe(&mut report);

    let mut json: Value = serde_json::from_str(&evolution.to_json())?;
    json["unseen"] = json!(test);
    let written = search.output.write(out, &report, &json.to_string());
    saved?;
    written
}

/// Matches against the default tank, on seeds of a stream that the search does not draw from.
#[derive(Serialize)]
struct Test {
    wins: usize,
    draws: usize,
    losses: usize,
    failed: usize,
    /// The share of all the matches that it won outright.
    win_rate: Estimate,
}

impl Test {
    fn run(genes: &Genes<Tank>, seed: u64, maps: usize, runner: &Runner) -> Result<Self> {
        let (tank, seeds): (_, Vec<_>) = (Tank::from_genes(genes)?, seeds(seed, maps).collect());
        let progress = runner.progress("testing", 0, maps as u64);
        let outcomes = runner.map(maps, |map| {
            progress.advance(1);
            against_default().run(tank.clone(), seeds[map]).ok().map(|measures| measures[Measures::WIN])
        });
        let outcomes: Vec<_> = outcomes.into_iter().map(|outcome| outcome.ok().flatten()).collect();
        let count = |kind| outcomes.iter().filter(|&&outcome| outcome == kind).count();
        let [wins, draws, losses, failed] = [Some(1.0), Some(0.5), Some(0.0), None].map(count);
        let won: Vec<_> = outcomes.iter().map(|&outcome| f64::from(outcome == Some(1.0))).collect();
        Ok(Self {
            wins,
            draws,
            losses,
            failed,
            win_rate: Estimate::of_rate(&won).ok_or("no map to test on")?,
        })
    }

    fn describe(&self, report: &mut Report) {
        let Self { wins, draws, losses, failed, win_rate } = self;
        let [rate, low, high] = [win_rate.mean, win_rate.low, win_rate.high].map(|share| 100.0 * share);
        let failed = if *failed > 0 { format!(", and {failed} failed") } else { String::new() };
        report.heading(format!("On {} maps that the search never saw", win_rate.samples)).text(format!(
            "It beats the default tank in {rate:.1}% of matches (95% interval: {low:.1}% to {high:.1}%).",
        ));
        report.text(format!("It won {wins}, drew {draws} and lost {losses}{failed}."));
    }
}
