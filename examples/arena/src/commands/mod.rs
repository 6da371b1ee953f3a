//! The subcommands. Each is a file with a `command` and a `run`, and a row in [`SUBCOMMANDS`].

mod adapt;
mod arguments;
mod diversity;
mod evolve;
mod explore;
mod fight;
mod find;
mod inspect;
mod lineup;
mod mean;
mod merge;
mod output;
mod play;
mod search;
mod tournament;

use clap::{ArgMatches, Command};
use std::io::Write;

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

type Subcommand = (fn() -> Command, fn(&ArgMatches, &mut dyn Write) -> Result);

const SUBCOMMANDS: &[Subcommand] = &[
    (fight::command, fight::run),
    (play::command, play::run),
    (tournament::command, tournament::run),
    (merge::command, merge::run),
    (adapt::command, adapt::run),
    (diversity::command, diversity::run),
    (find::command, find::run),
    (evolve::command, evolve::run),
    (explore::command, explore::run),
];

pub fn command() -> Command {
    Command::new("arena")
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(SUBCOMMANDS.iter().map(|(command, _)| command()))
}

pub fn run(arguments: &ArgMatches, out: &mut dyn Write) -> Result {
    let (name, arguments) = arguments.subcommand().expect("clap requires a subcommand");
    let (_, run) =
        SUBCOMMANDS.iter().find(|(command, _)| command().get_name() == name).expect("clap checked it");
    run(arguments, out)
}
