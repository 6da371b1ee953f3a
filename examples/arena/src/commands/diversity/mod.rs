//! `diversity`: how much visible variety each way of varying a tank buys.

mod report;

use arena::ai::Tank;
use arena::ai::Variation::{self, Component, Edit, Parameter};
use arena::style::Style;
use clap::{ArgMatches, Command, value_parser};
use serde::Serialize;
use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use walkon_lab::report::{Diversity, Report};
use walkon_lab::run::Runner;
use walkon_lab::score::{self, Measures, Results, Trial};

use super::Result;
use super::arguments::{number, seed, value};
use super::output::Output;

/// A cast's name, and what varies in it. Each of the first [`STEPS`] adds to the one before.
const CASTS: [(&str, &[Variation]); 6] = [
    ("clones", &[]),
    ("parameters", &[Parameter]),
    ("plus components", &[Parameter, Component]),
    ("plus chart edits", &[Parameter, Component, Edit]),
    ("components alone", &[Component]),
    ("chart edits alone", &[Edit]),
];
const STEPS: usize = 4;

/// The fewest tanks that the noise in ten habits can be measured on, in four rounds.
const FEWEST_TANKS: u16 = 12;
const SAMPLE_TANKS: usize = 32;
const SAMPLE_ROUNDS: usize = 6;

#[derive(Serialize)]
struct Study {
    format: &'static str,
    version: u32,
    seed: u64,
    count: usize,
    rounds: usize,
    casts: Vec<Cast>,
}

#[derive(Serialize)]
struct Cast {
    name: &'static str,
    populations: Vec<Population>,
}

#[derive(Serialize)]
struct Population {
    behaviours: f64,
    told_apart: f64,
    /// A draw is half a win.
    wins: f64,
    /// In the order of `Style::habits`.
    shares: Vec<(String, f64)>,
}

pub fn command() -> Command {
    Command::new("diversity")
        .about("Measures how much variety parameters, components and chart edits give, against clones")
        .args([
            seed().help("Decides the tanks and the maps"),
            number("count")
                .default_value("32")
                .value_parser(value_parser!(u16).range(i64::from(FEWEST_TANKS)..=1000))
                .help("Tanks in a population"),
            number("rounds")
                .default_value("6")
                .value_parser(value_parser!(u16).range(4..=100))
                .help("Matches for each tank"),
            number("populations")
                .default_value("4")
                .value_parser(value_parser!(u16).range(2..=100))
                .help("How often to repeat it all with other tanks and maps, for the intervals"),
        ])
        .args(Output::arguments())
}

pub fn run(arguments: &ArgMatches, out: &mut dyn Write) -> Result {
    let output = Output::new(arguments)?;
    let seed = value::<u64>(arguments, "seed");
    let [count, rounds, populations] =
        ["count", "rounds", "populations"].map(|name| usize::from(value::<u16>(arguments, name)));

    let mut study = Study { format: "arena-diversity", version: 1, seed, count, rounds, casts: Vec::new() };
    let progress = Runner::new().progress("diversity", 0, (CASTS.len() * populations) as u64);
    for (name, varied) in CASTS {
        let measure = |seed| study.measure(varied, seed).inspect(|_| progress.advance(1));
        let populations = score::seeds(seed, populations).map(measure).collect::<Result<_>>()?;
        study.casts.push(Cast { name, populations });
    }
    drop(progress);
    output.write(out, &study.report(), &serde_json::to_string(&study)?)
}

/// Adds the diversity of a tournament's first entrants. They play anew, as it takes one opponent for all.
pub fn add_sample(report: &mut Report, results: &Results<Tank>) -> Result {
    let tanks: Vec<_> = results.standings.iter().take(SAMPLE_TANKS).map(|it| it.genes.clone()).collect();
    if tanks.len() >= FEWEST_TANKS.into() {
        let seeds = score::seeds(results.setup.seed, SAMPLE_ROUNDS);
        report.diversity(&Diversity::of_trial(&Style, &Style::habits(), &tanks, seeds)?);
    }
    Ok(())
}

impl Study {
    /// Every cast starts from the same genes and meets the same seeds, so they differ in `varied` alone.
    fn measure(&self, varied: &[Variation], seed: u64) -> Result<Population> {
        let mut tanks = Vec::new();
        for index in 0..self.count as u64 {
            let mut genes = Tank::genes(seed, index)?;
            Variation::ALL
                .iter()
                .filter(|kind| !varied.contains(kind))
                .for_each(|kind| kind.hold(&mut genes));
            tanks.push(genes);
        }

        let half_wins = AtomicUsize::new(0);
        let trial = |tank, seed| {
            let count = |measures: &Measures| {
                _ = half_wins.fetch_add((2.0 * measures[Measures::WIN]) as usize, Relaxed)
            };
            Style.run(tank, seed).inspect(count)
        };
        let diversity =
            Diversity::of_trial(&trial, &Style::habits(), &tanks, score::seeds(seed, self.rounds))?;
        if diversity.left_out > 0 {
            let failed = diversity.left_out;
            return Err(
                format!("{failed} tanks of seed {seed} failed a match, so the casts are not equal").into()
            );
        }
        let wins = half_wins.into_inner() as f64 / (2 * self.count * self.rounds) as f64;
        let Diversity { behaviours, told_apart, shares, .. } = diversity;
        Ok(Population { behaviours, told_apart, wins, shares })
    }
}
