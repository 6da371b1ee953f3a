//! `tournament`: varied tanks against each other.

use arena::ai::Tank;
use arena::trial::{Goal, duel};
use clap::{ArgMatches, Command, value_parser};
use std::io::Write;
use std::time::Duration;
use walkon_lab::run::Shard;
use walkon_lab::score::{Entrant, Results, Tournament};

use super::arguments::{checkpoint, number, option, runner, seed, value};
use super::output::Output;
use super::{Result, diversity};

const MAX_ENTRANTS: i64 = 100_000;

pub fn command() -> Command {
    Command::new("tournament")
        .about("Scores and rates varied tanks against each other")
        .args([
            seed().help("Decides the tanks, the maps and the pairings"),
            number("count")
                .default_value("100")
                .value_parser(value_parser!(u32).range(2..=MAX_ENTRANTS))
                .help("How many tanks"),
            number("rounds")
                .default_value("16")
                .value_parser(value_parser!(u32).range(1..))
                .help("How many opponents each tank meets, from both sides of a map"),
            option("heuristic", "NAME")
                .default_value("wins")
                .value_parser(["wins", "close-fight"])
                .help("What scores well. Ratings always go by wins"),
            checkpoint(),
            number("checkpoint-every")
                .value_name("SECONDS")
                .default_value("10")
                .requires("checkpoint")
                .value_parser(value_parser!(u64))
                .help("The time between checkpoints"),
            option("shard", "I/N")
                .value_parser(value_parser!(Shard))
                .conflicts_with_all(["csv", "html"])
                .help("Play share I of N, counted from 1, and print it as JSON for `merge`"),
        ])
        .args(Output::arguments())
}

pub fn run(arguments: &ArgMatches, out: &mut dyn Write) -> Result {
    let output = Output::new(arguments)?;
    let [seed, interval] = ["seed", "checkpoint-every"].map(|name| value::<u64>(arguments, name));
    let [count, rounds] = ["count", "rounds"].map(|name| value::<u32>(arguments, name) as usize);
    let goal = if value::<String>(arguments, "heuristic") == "wins" { Goal::Wins } else { Goal::CloseFight };
    let runner = runner(arguments).checkpoint_every(Duration::from_secs(interval));

    let entrants = Entrant::<Tank>::population(seed, count)?;
    let tournament = Tournament::new(duel, goal).describe("arena duel").seed(seed).rounds(rounds);
    match arguments.get_one::<Shard>("shard") {
        Some(&shard) => Ok(writeln!(out, "{}", tournament.run_shard(&runner, &entrants, shard)?.to_json())?),
        None => show(out, &output, &tournament.run(&runner, &entrants)?),
    }
}

pub fn show(out: &mut dyn Write, output: &Output, results: &Results<Tank>) -> Result {
    let mut report = results.report();
    if output.shows_report() {
        diversity::add_sample(&mut report, results)?;
    }
    output.write(out, &report, &results.to_json())
}
