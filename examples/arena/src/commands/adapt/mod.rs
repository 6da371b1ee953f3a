//! `adapt`: how soon the picker brings players of three strengths to a target win rate.

mod players;
mod roster;
mod sessions;
mod table;

use std::io::Write;
use std::path::PathBuf;

use clap::{ArgMatches, Command, builder::RangedU64ValueParser};
use serde::Serialize;
use walkon_lab::run::Runner;
use walkon_lab::score::seeds;

use super::Result;
use super::arguments::{file, flag, number, seed, value};
use sessions::{Sessions, Summary};

#[derive(Serialize)]
struct Report {
    format: &'static str,
    version: u32,
    seed: u64,
    opponents: usize,
    /// The lowest and the highest.
    ratings: [f64; 2],
    duels: usize,
    sessions: usize,
    matches: usize,
    live: bool,
    players: Vec<PlayerReport>,
}

#[derive(Serialize)]
struct PlayerReport {
    name: &'static str,
    rating: f64,
    /// Against its hardest and its easiest opponent.
    win_rates: [f64; 2],
    targets: Vec<Summary>,
}

/// Each stage has seeds of its own, so that none is judged on the maps of another.
#[derive(Clone, Copy)]
enum Purpose {
    Search,
    Rating,
    Players,
    Audition,
    Measuring,
    Sessions,
}

impl Purpose {
    fn seed(self, seed: u64) -> u64 {
        seeds(seed, self as usize + 1).last().expect("there is at least one")
    }
}

pub fn command() -> Command {
    let count = |name, default: &'static str, most| {
        number(name).default_value(default).value_parser(RangedU64ValueParser::<usize>::new().range(1..=most))
    };
    Command::new("adapt").about("Picks opponents for players of three strengths, to reach a win rate").args([
        seed().help("Decides everything"),
        number("target")
            .value_name("PERCENT")
            .default_value("50,70")
            .value_delimiter(',')
            .value_parser(parse_target)
            .help("The win rates to aim for"),
        file("roster")
            .conflicts_with_all(["batches", "rounds"])
            .help("Use this roster, in place of a search"),
        file("save-roster").help("Write the roster as JSON"),
        count("batches", "12", 10_000).help("How many batches of 20 tanks the search tries"),
        count("rounds", "80", 10_000).help("How many duels rate each opponent"),
        count("duels", "32", 10_000).help("How many duels measure a player against each opponent"),
        count("sessions", "400", 10_000).help("How many sessions each player has"),
        count("matches", "40", 1_000).help("How many matches a session has"),
        flag("live").help("Play every match of every session anew, which is slow"),
        flag("json").help("Print the report as JSON, with every match number"),
    ])
}

fn parse_target(text: &str) -> std::result::Result<f64, String> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse().ok();
    let percent: Option<f64> = percent.filter(|percent| (1.0..=99.0).contains(percent));
    percent.map(|percent| percent / 100.0).ok_or_else(|| "expected a percentage from 1 to 99".into())
}

pub fn run(arguments: &ArgMatches, out: &mut dyn Write) -> Result {
    let count = |name| value::<usize>(arguments, name);
    let seed = value::<u64>(arguments, "seed");
    let runner = Runner::new();

    let roster = match arguments.get_one::<PathBuf>("roster") {
        Some(path) => roster::read(path).map_err(|error| format!("{}: {error}", path.display()))?,
        None => roster::find(&runner, seed, count("batches"), count("rounds"))?,
    };
    if let Some(path) = arguments.get_one::<PathBuf>("save-roster") {
        walkon_lab::rate::save_roster(path, &roster)?;
    }
    let opponents: Vec<_> = roster.opponents().iter().map(|one| Ok(one.spawn()?)).collect::<Result<_>>()?;

    let (duels, matches, live) = (count("duels"), count("matches"), arguments.get_flag("live"));
    let sessions = Sessions {
        roster: &roster,
        opponents: &opponents,
        seed,
        count: count("sessions"),
        matches,
        is_live: live,
    };
    let mut players = Vec::new();
    for player in players::audition(&runner, &opponents, seed, duels)? {
        let targets = arguments.get_many::<f64>("target").expect("it has a default");
        players.push(PlayerReport {
            name: player.name,
            rating: player.rating(&roster),
            win_rates: extremes((0..opponents.len()).map(|opponent| player.win_rate(opponent))),
            targets: targets.map(|&target| sessions.run(&runner, &player, target)).collect::<Result<_>>()?,
        });
    }

    let report = Report {
        format: "arena-adapt",
        version: 1,
        seed,
        opponents: opponents.len(),
        ratings: extremes(roster.ratings()),
        duels,
        sessions: sessions.count,
        matches,
        live,
        players,
    };
    if arguments.get_flag("json") {
        Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?)
    } else {
        Ok(table::write(out, &report)?)
    }
}

fn extremes(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| [low.min(value), high.max(value)])
}
