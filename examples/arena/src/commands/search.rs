//! The options that `evolve` and `explore` share.

use clap::{Arg, ArgMatches, value_parser};
use std::path::PathBuf;
use walkon_lab::run::Runner;

use super::Result;
use super::output::{Output, check_place};

const MAX_COUNT: i64 = 100_000;

pub struct Search<'a> {
    arguments: &'a ArgMatches,
    pub seed: u64,
    pub runner: Runner,
    pub output: Output,
    /// Where to write what is found.
    pub file: Option<&'a PathBuf>,
}

pub fn count(name: &'static str, default: &'static str, least: i64, help: &'static str) -> Arg {
    number(name).default_value(default).value_parser(value_parser!(u32).range(least..=MAX_COUNT)).help(help)
}

fn number(name: &'static str) -> Arg {
    Arg::new(name).long(name).value_name("N").allow_negative_numbers(true)
}

impl<'a> Search<'a> {
    /// `file` is the option that writes what is found.
    pub fn arguments(file: &'static str, help: &'static str) -> impl Iterator<Item = Arg> {
        let path = |name| Arg::new(name).long(name).value_name("FILE").value_parser(value_parser!(PathBuf));
        let own = [
            number("seed")
                .default_value("1")
                .value_parser(value_parser!(u64))
                .help("Decides the search and its maps"),
            path("checkpoint").help("Save the run here as it goes, and resume from here"),
            path(file).help(help),
        ];
        own.into_iter().chain(Output::arguments())
    }

    pub fn new(arguments: &'a ArgMatches, file: &str) -> Result<Self> {
        let path = |name| arguments.get_one::<PathBuf>(name);
        let options = ["checkpoint", file, "csv", "html"];
        for (at, &option) in options.iter().enumerate() {
            let Some(named) = path(option) else { continue };
            check_place(named)?;
            if let Some(other) = options[..at].iter().find(|other| path(other) == Some(named)) {
                return Err(format!("--{other} and --{option} both name {}", named.display()).into());
            }
        }
        Ok(Self {
            arguments,
            seed: *arguments.get_one("seed").expect("it has a default"),
            runner: path("checkpoint").map_or_else(Runner::new, |path| Runner::new().checkpoint(path)),
            output: Output::new(arguments)?,
            file: path(file),
        })
    }

    /// The value of an option from [`count`].
    pub fn count(&self, name: &str) -> usize {
        *self.arguments.get_one::<u32>(name).expect("it has a default") as usize
    }
}
