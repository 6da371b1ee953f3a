//! `merge`: the shards of a tournament, as one.

use clap::{Arg, ArgMatches, Command, value_parser};
use std::io::Write;
use std::path::PathBuf;
use walkon_lab::score::Results;

use super::output::Output;
use super::{Result, tournament};

pub fn command() -> Command {
    Command::new("merge")
        .about("Joins the shards of a tournament into the results of one run")
        .arg(
            Arg::new("shards")
                .value_name("FILE")
                .required(true)
                .num_args(1..)
                .value_parser(value_parser!(PathBuf))
                .help("What each `tournament --shard I/N` printed, in any order"),
        )
        .args(Output::arguments())
}

pub fn run(arguments: &ArgMatches, out: &mut dyn Write) -> Result {
    let shards = arguments.get_many::<PathBuf>("shards").expect("it is required");
    tournament::show(out, &Output::new(arguments)?, &Results::merge(shards)?)
}
