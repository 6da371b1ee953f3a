//! The options that `evolve` and `explore` share.

use clap::{Arg, ArgMatches, value_parser};
use std::path::PathBuf;
use walkon_lab::run::Runner;

use super::Result;
use super::arguments::{checkpoint, file, number, runner, seed, value};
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

impl<'a> Search<'a> {
    /// `found` is the option that writes what is found.
    pub fn arguments(found: &'static str, help: &'static str) -> impl Iterator<Item = Arg> {
        let own = [seed().help("Decides the search and its maps"), checkpoint(), file(found).help(help)];
        own.into_iter().chain(Output::arguments())
    }

    pub fn new(arguments: &'a ArgMatches, found: &str) -> Result<Self> {
        let path = |name| arguments.get_one::<PathBuf>(name);
        let options = ["checkpoint", found, "csv", "html"];
        for (at, &option) in options.iter().enumerate() {
            let Some(named) = path(option) else { continue };
            check_place(named)?;
            if let Some(other) = options[..at].iter().find(|other| path(other) == Some(named)) {
                return Err(format!("--{other} and --{option} both name {}", named.display()).into());
            }
        }
        Ok(Self {
            arguments,
            seed: value(arguments, "seed"),
            runner: runner(arguments),
            output: Output::new(arguments)?,
            file: path(found),
        })
    }

    /// The value of an option from [`count`].
    pub fn count(&self, name: &str) -> usize {
        value::<u32>(self.arguments, name) as usize
    }
}
