//! `cargo walkon list`

use clap::ArgMatches;
use unicode_width::UnicodeWidthStr;

use crate::project::{Kind, Project};
use crate::{Result, print};

pub fn run(options: &ArgMatches) -> Result {
    let project = Project::load(options)?;
    let rows = Vec::from_iter(project.machines().into_iter().map(|item| (item, project.path_of(item))));
    let widest = rows.iter().map(|(_, path)| path.width()).max().unwrap_or(0);
    let lines = rows.iter().map(|(item, path)| {
        let kind = if matches!(project[*item].kind, Kind::Npc(_)) { "npc  " } else { "chart" };
        format!("{kind}  {path}{}  {}\n", " ".repeat(widest - path.width()), project.place_of(*item))
    });
    print(&lines.collect::<String>())
}
