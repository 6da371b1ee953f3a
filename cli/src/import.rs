//! `cargo walkon import`

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use walkon_compiler::{Level, Macro, Outfit, outfit, tool};

use crate::report::{self, count};
use crate::{Result, print};

pub fn run(options: &ArgMatches) -> Result {
    let file = options.get_one::<PathBuf>("FILE").map_or(Path::new(""), PathBuf::as_path);
    let here = std::env::current_dir().map_err(|error| format!("cannot find the current folder: {error}"))?;
    // The macro resolves the path relative to the folder of its crate's Cargo.toml.
    let folder = here.ancestors().find(|folder| folder.join("Cargo.toml").is_file()).unwrap_or(&here);
    let whole = file.canonicalize().unwrap_or_else(|_| here.join(file));
    let path =
        folder.canonicalize().ok().and_then(|folder| pathdiff::diff_paths(&whole, folder)).unwrap_or(whole);
    let path = path.to_str().ok_or("the file's path is not Unicode")?.replace(std::path::MAIN_SEPARATOR, "/");
    let refuse = |errors: Vec<String>| {
        errors.iter().for_each(|error| report::error(error));
        format!("`{}` cannot be imported, because of {}", file.display(), count(errors.len(), "error"))
    };
    let chart = chart(&outfit(folder, &path).map_err(refuse)?, &path);

    let tokens = chart.parse().map_err(|error| format!("cannot write the chart: {error}"))?;
    let (mut found, mut errors) = (tool::declarations(Macro::Statechart, tokens, folder), Vec::new());
    found
        .diagnostics
        .extend(found.charts.into_iter().flat_map(|tree| tool::analyse(tree, &[], "", false).diagnostics));
    for diagnostic in found.diagnostics {
        match diagnostic.level {
            Level::Error => errors.push(diagnostic.message),
            Level::Warning { .. } => report::warning(&diagnostic.message),
        }
    }
    if !errors.is_empty() {
        return Err(refuse(errors));
    }
    print(&format!("use walkon::prelude::*;\n\nstatechart! {{\n{chart}}}\n"))
}

fn chart(Outfit { name, groups }: &Outfit, path: &str) -> String {
    let head = format!("    pub chart {name} from scxml {path:?}");
    if groups.is_empty() {
        return head + ";\n";
    }
    let advice = |item: &str| match item.split(' ').next() {
        Some("delay_unit") => "A guess at the unit of the file's bare delays.",
        Some("outputs") => "No transition takes these, so they go to the game.",
        Some("event") => {
            "Put the type of each payload in place of `()`. It must be Clone, Debug and Default."
        }
        Some("let") => "These types are guesses, and `()` is none.",
        Some("guard") => {
            "Stubs. To read the event, write `guard .. on Name(data) = ..;`, and the same for an action."
        }
        Some("value") => "Stubs, for payloads and delays.",
        Some("invoke") => "Stubs. For a sub-chart, write `invoke name = Chart;`.",
        _ => "Stubs.",
    };
    let groups = groups.iter().map(|items| {
        let lines: String = items.iter().map(|item| format!("        {item}\n")).collect();
        format!("        // {}\n{lines}", advice(&items[0]))
    });
    format!("{head} {{\n{}    }}\n", Vec::from_iter(groups).join("\n"))
}
