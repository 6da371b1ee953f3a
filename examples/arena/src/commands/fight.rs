//! `fight`: matches without a window.

use arena::game::{Outcome, TankOutcome};
use arena::world::rules::TICKS_PER_SECOND;
use clap::{ArgMatches, Command, value_parser};
use std::io::{self, Write};
use std::path::PathBuf;

use super::arguments::{file, flag, number, value};
use super::lineup::Lineup;
use super::{Result, inspect};

/// Memory does not grow with the count, but time does: this many take the better part of an hour.
const MAX_MATCHES: u64 = 1_000_000;

/// The rows of the table that add up over matches.
type Figure = (&'static str, fn(&TankOutcome) -> f64);
const FIGURES: [Figure; 10] = [
    ("shots", |tank| tank.stats.shots.into()),
    ("hits", |tank| tank.stats.hits.into()),
    ("damage dealt", |tank| tank.stats.damage_dealt.into()),
    ("damage taken", |tank| tank.stats.damage_taken.into()),
    ("damage at the end", |tank| tank.damage.into()),
    ("repairs", |tank| tank.stats.repairs.into()),
    ("tiles driven", |tank| tank.stats.distance.into()),
    ("fuel used", |tank| tank.stats.fuel_used.into()),
    ("fuel at the end", |tank| tank.fuel.into()),
    ("refuels", |tank| tank.stats.refuels.into()),
];

pub fn command() -> Command {
    Command::new("fight")
        .about("Runs a match without a window, and prints the result")
        .args(Lineup::arguments())
        .args([
            number("matches")
                .default_value("1")
                .value_parser(value_parser!(u64).range(1..=MAX_MATCHES))
                .help("Run this many seeds, from --seed on, and print a summary"),
            flag("json").help("Print one line of JSON for each match, with `winner`, `ticks` and `tanks`"),
            file("html")
                .help("Also write an inspector page: the match of --seed, beside the charts of tank 0"),
        ])
}

pub fn run(arguments: &ArgMatches, out: &mut dyn Write) -> Result {
    let lineup = Lineup::new(arguments)?;
    if let Some(path) = arguments.get_one::<PathBuf>("html") {
        inspect::first_tank(&lineup)?.save(path)?;
    }
    let matches = value::<u64>(arguments, "matches");
    let outcomes = (0..matches).map(|offset| lineup.seed.wrapping_add(offset)).map(|seed| {
        let play = || -> Result<_> { Ok(lineup.deal(seed)?.run()?) };
        play().map_err(|error| format!("seed {seed}: {error}"))
    });

    let mut totals = vec![Totals::default(); lineup.kinds.len()];
    let mut ticks = 0;
    for outcome in outcomes {
        let outcome = outcome?;
        if arguments.get_flag("json") {
            writeln!(out, "{}", serde_json::to_string(&outcome)?)?;
        } else if matches == 1 {
            writeln!(out, "Seed {}: {}.\n", lineup.seed, verdict(&outcome))?;
        }
        ticks += u64::from(outcome.ticks);
        totals.iter_mut().enumerate().for_each(|(index, totals)| totals.add(&outcome, index));
    }
    if !arguments.get_flag("json") {
        write_table(out, &lineup, &totals, matches, ticks)?;
    }
    Ok(())
}

#[derive(Clone, Default)]
struct Totals {
    wins: u64,
    figures: [f64; FIGURES.len()],
}

impl Totals {
    fn add(&mut self, outcome: &Outcome, index: usize) {
        self.wins += u64::from(outcome.winner == Some(index));
        for (total, (_, figure)) in self.figures.iter_mut().zip(FIGURES) {
            *total += figure(&outcome.tanks[index]);
        }
    }
}

fn verdict(outcome: &Outcome) -> String {
    let what = match outcome.winner {
        Some(winner) => format!("tank {winner} wins"),
        None if outcome.tanks.iter().any(|tank| tank.alive) => "a draw, as time is up".into(),
        None => "a draw, with no tank left".into(),
    };
    format!("{what} after {:.1} s ({} ticks)", seconds(outcome.ticks.into()), outcome.ticks)
}

fn seconds(ticks: u64) -> f64 {
    ticks as f64 / f64::from(TICKS_PER_SECOND)
}

fn write_table(
    out: &mut dyn Write,
    lineup: &Lineup,
    totals: &[Totals],
    matches: u64,
    ticks: u64,
) -> io::Result<()> {
    let count = matches as f64;
    if matches > 1 {
        let won: u64 = totals.iter().map(|totals| totals.wins).sum();
        writeln!(out, "{matches} matches from seed {}: {won} won and {} drawn.", lineup.seed, matches - won)?;
        writeln!(out, "The mean match takes {:.1} s, and has these figures.\n", seconds(ticks) / count)?;
    }
    let mut row = |name: &str, cell: &dyn Fn(usize) -> String| {
        let cells: String = (0..totals.len()).map(|index| format!("{:>10}", cell(index))).collect();
        writeln!(out, "{name:<18}{cells}")
    };
    row("", &|index| format!("tank {index}"))?;
    row("driver", &|index| lineup.kinds[index].name().into())?;
    if matches > 1 {
        row("wins", &|index| format!("{:.1}%", 100.0 * totals[index].wins as f64 / count))?;
    }
    let decimals = usize::from(matches > 1);
    for (figure, (name, _)) in FIGURES.iter().enumerate() {
        row(name, &|index| format!("{:.decimals$}", totals[index].figures[figure] / count))?;
    }
    Ok(())
}
