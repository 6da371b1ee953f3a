//! `explore`: the best tank for each style of fighting.

use arena::ai::default_genes;
use arena::style::Style;
use arena::trial::Goal;
use clap::{ArgMatches, Command};
use std::io::Write;
use walkon_lab::rate::save_roster;
use walkon_lab::report::{Cell, Table};
use walkon_lab::search::{Grid, MapElites, Objective, Space};

use super::Result;
use super::search::{Search, count};

/// The matches that give each elite its final cell and its rating.
const CONFIRMATION: usize = 60;

pub fn command() -> Command {
    Command::new("explore")
        .about("Finds the best tank for each speed and fighting distance")
        .args([
            count("batches", "20", 1, "How many batches"),
            count("batch-size", "24", 1, "How many tanks in each batch"),
            count("matches", "6", 1, "How many matches each tank plays against the default one"),
            count("cells", "5", 1, "How many cells along each side of the grid"),
        ])
        .args(Search::arguments("roster", "Write the tanks with their ratings, for a game to load"))
}

pub fn run(arguments: &ArgMatches, out: &mut dyn Write) -> Result {
    let search = Search::new(arguments, "roster")?;
    let cells = search.count("cells");
    let grid = Grid::new().measure("speed", 0.6..=2.6, cells).measure("fighting distance", 2.5..=5.5, cells);
    let elites = MapElites::new(grid).seed(search.seed).batches(search.count("batches"));
    let objective =
        Objective::trial(Style, Goal::Wins).rounds(search.count("matches")).confirmation(CONFIRMATION);
    let space = Space::genes(default_genes(search.seed, 0));
    let archive = elites.batch_size(search.count("batch-size")).run(&search.runner, &space, &objective)?;
    let roster = archive.roster()?;
    let saved = search.file.map_or(Ok(()), |path| save_roster(path, &roster));

    let mut cast = Table::new(["tank", "speed", "fighting distance", "score", "rating", "pilot", "variant"]);
    for (elite, opponent) in archive.elites.iter().zip(roster) {
        let tank = opponent.spawn()?;
        cast.row([
            opponent.label.as_str().into(),
            Cell::fixed(opponent.measures["speed"], 2),
            Cell::fixed(opponent.measures["fighting distance"], 1),
            elite.found.score.into(),
            Cell::fixed(opponent.rating, 2),
            tank.pilot().name().into(),
            format!("{:?}", tank.variant()).into(),
        ]);
    }
    let mut report = archive.report();
    report.heading("The cast").table(cast).text(format!(
        "Speed is in tiles a second, and fighting distance is in tiles, while the enemy can be shot. The score is the \
         share of {CONFIRMATION} matches won against the default tank, where a draw counts half."
    ));
    let written = search.output.write(out, &report, &archive.to_json());
    saved?;
    written
}
