//! The kinds of option that the commands share.

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use std::path::PathBuf;
use walkon_lab::run::Runner;

pub fn option(name: &'static str, value: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value)
}

/// A negative number reaches its parser, which says what is wrong with it.
pub fn number(name: &'static str) -> Arg {
    option(name, "N").allow_negative_numbers(true)
}

pub fn file(name: &'static str) -> Arg {
    option(name, "FILE").value_parser(value_parser!(PathBuf))
}

pub fn flag(name: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue)
}

pub fn seed() -> Arg {
    number("seed").default_value("1").value_parser(value_parser!(u64))
}

pub fn checkpoint() -> Arg {
    file("checkpoint").help("Save the run here as it goes, and resume from here")
}

/// The runner that [`checkpoint`] asks for.
pub fn runner(arguments: &ArgMatches) -> Runner {
    arguments.get_one::<PathBuf>("checkpoint").map_or_else(Runner::new, |path| Runner::new().checkpoint(path))
}

/// The value of an option that has a default.
pub fn value<T: Clone + Send + Sync + 'static>(arguments: &ArgMatches, name: &str) -> T {
    arguments.get_one::<T>(name).expect("it has a default").clone()
}
