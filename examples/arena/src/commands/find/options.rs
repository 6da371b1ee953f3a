//! The options of `find`, and the query that they make.

use clap::{ArgAction, ArgGroup, ArgMatches, Command, value_parser};
use walkon_lab::cases::{Combine, Library, Part, Query, Structure, Value};

use crate::commands::Result;
use crate::commands::arguments::{file, flag, number, option, seed};

pub fn command() -> Command {
    let up_to = |low: i64, high: i64| value_parser!(u32).range(low..=high);
    Command::new("find")
        .about("Searches the arena's charts and measured tanks. Without a query, shows one of each kind")
        .next_help_heading("Query")
        .args([
            option("descriptor", "NAME=VALUE[:WEIGHT]")
                .help("A descriptor to be near, such as win=0.8 or layer=tactics")
                .action(ArgAction::Append)
                .value_parser(descriptor),
            option("text", "WORDS").help("Words of the description"),
            flag("stem").help("Lets a word find its other forms").requires("text"),
            option("behaviour", "NAME")
                .help("A state, chart or quirk to be enclosed")
                .action(ArgAction::Append),
            option("structure", "TEXT")
                .help("A partial chart, such as \"Calm { ?a on Hit => Fleeing }\"")
                .value_parser(str::parse::<Structure>),
            option("like", "CHART")
                .help("A chart of the library, as the structure")
                .conflicts_with("structure"),
            option("weight", "PART=N")
                .help("How much descriptors, text, behaviours or structure count")
                .action(ArgAction::Append)
                .value_parser(weight)
                .requires("query"),
            option("combine", "HOW")
                .help("How the parts add up")
                .value_parser(["mean", "geometric", "max"])
                .default_value("mean")
                .requires("query"),
        ])
        .group(
            ArgGroup::new("query")
                .args(["descriptor", "text", "behaviour", "structure", "like"])
                .multiple(true),
        )
        .next_help_heading("Library")
        .args([
            seed().help("Decides the tanks and the maps"),
            number("count")
                .default_value("40")
                .help("How many tanks are measured")
                .value_parser(up_to(0, 10_000)),
            number("rounds")
                .default_value("8")
                .help("How many duels each has with the default tank")
                .value_parser(up_to(1, 1000)),
            file("library")
                .help("Searches a saved library, without a run")
                .conflicts_with_all(["seed", "count", "rounds"]),
            file("save").help("Writes the library"),
        ])
        .next_help_heading("Output")
        .args([
            number("top")
                .default_value("3")
                .help("How many hits are shown")
                .value_parser(up_to(1, 1_000_000)),
            flag("list").help("Lists the descriptors and the behaviours").conflicts_with("query"),
            flag("json").help("Prints a line of JSON for each query"),
        ])
}

pub fn query(arguments: &ArgMatches, library: &Library) -> Result<Query> {
    let combine = match arguments.get_one::<String>("combine").map(String::as_str) {
        Some("geometric") => Combine::GeometricMean,
        Some("max") => Combine::Maximum,
        _ => Combine::Mean,
    };
    let mut query = Query::new().combine(combine).stemming(arguments.get_flag("stem"));
    for (name, value, weight) in all::<(String, Value, f64)>(arguments, "descriptor") {
        query = query.weighted_descriptor(name, value, weight);
    }
    for (part, weight) in all(arguments, "weight") {
        query = query.weight(part, weight);
    }
    for name in all::<String>(arguments, "like") {
        query = query.structure(chart(&name, library)?);
    }
    query = all::<String>(arguments, "text").fold(query, Query::text);
    query = all::<String>(arguments, "behaviour").fold(query, Query::behaviour);
    Ok(all(arguments, "structure").fold(query, Query::structure))
}

fn all<T: Clone + Send + Sync + 'static>(arguments: &ArgMatches, name: &str) -> impl Iterator<Item = T> {
    arguments.get_many(name).into_iter().flatten().cloned()
}

fn chart(name: &str, library: &Library) -> Result<Structure> {
    let charts = library.cases().iter().filter(|case| case.structures().count() == 1);
    let found = charts.clone().find(|case| case.name() == name).and_then(|case| case.structures().next());
    found.cloned().ok_or_else(|| {
        let names = Vec::from_iter(charts.map(|case| case.name().escape_debug().to_string())).join(", ");
        format!("there is no chart `{}`; the library has: {names}", name.escape_debug()).into()
    })
}

fn descriptor(text: &str) -> std::result::Result<(String, Value, f64), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE, such as win=0.8")?;
    let weighted = value.rsplit_once(':').and_then(|(value, weight)| Some((value, weight.parse().ok()?)));
    let (value, weight) = weighted.unwrap_or((value, 1.0));
    Ok((name.to_owned(), value.parse().map_or_else(|_| value.into(), Value::Number), weight))
}

fn weight(text: &str) -> std::result::Result<(Part, f64), &'static str> {
    let parsed = text.split_once('=').and_then(|(name, weight)| {
        Some((*Part::ALL.iter().find(|part| part.name() == name)?, weight.parse().ok()?))
    });
    parsed.ok_or("write descriptors, text, behaviours or structure, and a number, such as text=2")
}
