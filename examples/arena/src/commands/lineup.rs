//! The options that say who fights, and where.

use arena::ai::{Tank, default_tank};
use arena::game::{Driver, Match};
use arena::world::Map;
use arena::world::rules::{MAX_TANKS, MIN_TANKS};
use clap::builder::PossibleValue;
use clap::{Arg, ArgMatches, ValueEnum, value_parser};

use super::Result;

/// Who drives a tank.
#[derive(Clone, Copy)]
pub enum Kind {
    Default,
    Varied,
    Random,
    /// Only `play --drive` asks for this.
    Manual,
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
            Self::Manual => return None,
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
        }
    }

    fn driver(self, seed: u64, index: u64) -> Result<Driver> {
        Ok(match self {
            Self::Default => default_tank(seed, index).into(),
            Self::Varied => Tank::spawn(seed, index)?.into(),
            Self::Random => Driver::random(seed.wrapping_mul(MAX_TANKS as u64).wrapping_add(index)),
            Self::Manual => Driver::Manual,
        })
    }
}

pub struct Lineup {
    /// The seed of the first match.
    pub seed: u64,
    /// A kind for each tank.
    pub kinds: Vec<Kind>,
}

impl Lineup {
    pub fn arguments() -> [Arg; 4] {
        let number = |name| Arg::new(name).long(name).value_name("N").allow_negative_numbers(true);
        let kind = |name| Arg::new(name).long(name).value_name("DRIVER").value_parser(value_parser!(Kind));
        [
            number("seed")
                .default_value("1")
                .value_parser(value_parser!(u64))
                .help("Decides the map and the tanks"),
            number("tanks")
                .default_value("2")
                .value_parser(value_parser!(u8).range(MIN_TANKS as i64..=MAX_TANKS as i64))
                .help(format!("How many tanks, each for itself: {MIN_TANKS} to {MAX_TANKS}")),
            kind("first").default_value("default").help("Who drives tank 0"),
            kind("opponent").default_value("varied").help("Who drives the others"),
        ]
    }

    pub fn new(arguments: &ArgMatches) -> Self {
        let mut kinds = vec![value(arguments, "opponent"); value::<u8>(arguments, "tanks").into()];
        kinds[0] = value(arguments, "first");
        Self { seed: value(arguments, "seed"), kinds }
    }

    /// The match of `seed`.
    pub fn deal(&self, seed: u64) -> Result<Match> {
        let drivers = self.kinds.iter().zip(0..).map(|(kind, index)| kind.driver(seed, index));
        Ok(Match::new(Map::generate(seed), drivers.collect::<Result<_>>()?)?)
    }
}

fn value<T: Copy + Send + Sync + 'static>(arguments: &ArgMatches, name: &str) -> T {
    *arguments.get_one(name).expect("it has a default")
}
