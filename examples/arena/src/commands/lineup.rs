//! The options that say who fights, and where.

use arena::ai::{Tank, default_tank};
use arena::game::{Driver, Match};
use arena::world::Map;
use arena::world::rules::{MAX_TANKS, MIN_TANKS};
use clap::builder::PossibleValue;
use clap::{Arg, ArgMatches, ValueEnum, value_parser};
use std::fs;
use std::path::{Path, PathBuf};
use walkon::{Genes, Machine};

use super::Result;
use super::arguments::{file, number, option, seed, value};

/// Who drives a tank.
#[derive(Clone, Copy)]
pub enum Kind {
    Default,
    Varied,
    Random,
    /// Only `play --drive` asks for this.
    Manual,
    /// Only `--genes` asks for this.
    Found,
}

impl ValueEnum for Kind {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Default, Self::Varied, Self::Random]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let help = match self {
            Self::Default => "The AI with its default parameters and components",
            Self::Varied => "The AI with parameters, components and quirks drawn from the seed",
            Self::Random => "Drives and fires at random",
            Self::Manual | Self::Found => return None,
        };
        Some(PossibleValue::new(self.name()).help(help))
    }
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Varied => "varied",
            Self::Random => "random",
            Self::Manual => "manual",
            Self::Found => "found",
        }
    }

    fn driver(self, seed: u64, index: u64, found: Option<&Tank>) -> Result<Driver> {
        let stream = seed.wrapping_mul(MAX_TANKS as u64).wrapping_add(index);
        Ok(match self {
            Self::Default => default_tank(seed, index).into(),
            Self::Varied => Tank::spawn(seed, index)?.into(),
            Self::Random => Driver::random(stream),
            Self::Manual => Driver::Manual,
            Self::Found => found.ok_or("no genes were given")?.clone().seeded(stream).into(),
        })
    }
}

pub struct Lineup {
    /// The seed of the first match.
    pub seed: u64,
    /// A kind for each tank.
    pub kinds: Vec<Kind>,
    found: Option<Tank>,
}

impl Lineup {
    pub fn arguments() -> [Arg; 5] {
        let kind = |name| option(name, "DRIVER").value_parser(value_parser!(Kind));
        [
            seed().help("Decides the map and the tanks"),
            number("tanks")
                .default_value("2")
                .value_parser(value_parser!(u8).range(MIN_TANKS as i64..=MAX_TANKS as i64))
                .help(format!("How many tanks, each for itself: {MIN_TANKS} to {MAX_TANKS}")),
            kind("first").default_value("default").help("Who drives tank 0"),
            kind("opponent").default_value("varied").help("Who drives the others"),
            file("genes")
                .conflicts_with("opponent")
                .help("The others are the tank that `evolve --genes` wrote"),
        ]
    }

    pub fn new(arguments: &ArgMatches) -> Result<Self> {
        let read = |path: &PathBuf| load(path).map_err(|error| format!("{}: {error}", path.display()));
        let found = arguments.get_one("genes").map(read).transpose()?;
        let opponent = if found.is_some() { Kind::Found } else { value(arguments, "opponent") };
        let mut kinds = vec![opponent; value::<u8>(arguments, "tanks").into()];
        kinds[0] = value(arguments, "first");
        Ok(Self { seed: value(arguments, "seed"), kinds, found })
    }

    /// The match of `seed`.
    pub fn deal(&self, seed: u64) -> Result<Match> {
        let drivers =
            self.kinds.iter().zip(0..).map(|(kind, index)| kind.driver(seed, index, self.found.as_ref()));
        Ok(Match::new(Map::generate(seed), drivers.collect::<Result<_>>()?)?)
    }
}

fn load(path: &Path) -> Result<Tank> {
    Ok(Tank::from_genes(&serde_json::from_slice::<Genes<Tank>>(&fs::read(path)?)?)?)
}
