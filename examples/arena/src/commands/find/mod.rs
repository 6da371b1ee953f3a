//! `find`: searches the case library.

mod options;
mod stock;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use clap::ArgMatches;
use serde::Serialize;
use walkon_lab::cases::{Case, Hit, Library, Scale};

use super::Result;
use super::arguments::value;
pub use options::command;

/// What is shown when no query is given.
const DEMONSTRATION: [&[&str]; 5] = [
    &["--descriptor", "win=1", "--descriptor", "accuracy=1"],
    &["--text", "running from the enemy", "--stem"],
    &["--behaviour", "Fleeing", "--behaviour", "Lurking", "--behaviour", "jinks"],
    &["--structure", "?fight on Hit => ?retreat; ?retreat after => ?fight"],
    &[
        "--descriptor",
        "win=0.5",
        "--text",
        "never leaves a fight",
        "--structure",
        "Circling",
        "--combine",
        "geometric",
    ],
];

#[derive(Serialize)]
struct Answer<'a> {
    /// The options of a demonstration's query.
    #[serde(skip_serializing_if = "Option::is_none")]
    query: Option<&'a [&'a str]>,
    cases: usize,
    matches: usize,
    hits: &'a [Hit<'a>],
}

pub fn run(arguments: &ArgMatches, out: &mut dyn Write) -> Result {
    let number = |name| value::<u32>(arguments, name) as usize;
    let seed = value(arguments, "seed");
    let file = arguments.get_one::<PathBuf>("library");
    let library = match file {
        Some(path) => Library::load(path)?,
        None => stock::library(seed, number("count"), number("rounds"))?,
    };
    let save = arguments.get_one::<PathBuf>("save");
    save.map(|path| library.save(path)).transpose()?;

    let answer = |asked: &ArgMatches, query: Option<&[&str]>, out: &mut dyn Write| -> Result {
        let hits = library.find(&options::query(asked, &library)?)?;
        let shown = &hits[..hits.len().min(number("top"))];
        let answer = Answer { query, cases: library.cases().len(), matches: hits.len(), hits: shown };
        if arguments.get_flag("json") {
            return Ok(writeln!(out, "{}", serde_json::to_string(&answer)?)?);
        }
        print(&answer, out)
    };
    if arguments.contains_id("query") {
        answer(arguments, None, out)
    } else if arguments.get_flag("list") || save.is_some() || file.is_some() || number("count") == 0 {
        // The demonstration needs the stock library's descriptors.
        list(&library, arguments.get_flag("json"), out)
    } else {
        DEMONSTRATION.into_iter().try_for_each(|options| {
            answer(&command().no_binary_name(true).try_get_matches_from(options)?, Some(options), out)
        })
    }
}

fn print(answer: &Answer<'_>, out: &mut dyn Write) -> Result {
    if let Some(options) = answer.query {
        let quote = |word: &&str| if word.contains(' ') { format!("\"{word}\"") } else { (*word).to_owned() };
        writeln!(out, "$ arena find {}", Vec::from_iter(options.iter().map(quote)).join(" "))?;
    }
    writeln!(out, "{} of {} cases match.", answer.matches, answer.cases)?;
    answer.hits.iter().try_for_each(|hit| writeln!(out, "\n{hit}"))?;
    if answer.query.is_some() {
        writeln!(out)?;
    }
    Ok(())
}

/// What a query can name.
fn list(library: &Library, as_json: bool, out: &mut dyn Write) -> Result {
    let behaviours: BTreeSet<_> = library.cases().iter().flat_map(Case::behaviours).collect();
    if as_json {
        let descriptors: Vec<_> = library.descriptors().map(|(name, _)| name).collect();
        let cases = library.cases().len();
        let summary =
            serde_json::json!({ "cases": cases, "descriptors": descriptors, "behaviours": behaviours });
        return Ok(writeln!(out, "{summary}")?);
    }
    writeln!(out, "{} cases.\n\nDescriptors", library.cases().len())?;
    for (name, scale) in library.descriptors() {
        let values = match scale {
            Scale::Declared(low, high) | Scale::Observed(low, high) => format!("{low:.2} to {high:.2}"),
            Scale::Symbols(symbols) => Vec::from_iter(symbols.iter().map(String::as_str)).join(", "),
            _ => String::new(),
        };
        writeln!(out, "  {:<14} {}", name.escape_debug().to_string(), values.escape_debug())?;
    }
    writeln!(out, "\nBehaviours")?;
    for row in Vec::from_iter(behaviours).chunks(6) {
        writeln!(out, "  {}", row.join(", ").escape_debug())?;
    }
    Ok(())
}
