//! The report, for a terminal.

use std::io::{self, Write};

use super::Report;
use super::sessions::Summary;

pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let Report { opponents, ratings: [weakest, strongest], duels, sessions, matches, players, .. } = report;
    writeln!(out, "{opponents} opponents, rated from {weakest:+.1} to {strongest:+.1} in log-odds.")?;
    writeln!(out, "Each player's win rate against each was measured in {duels} duels. A draw counts half.")?;
    let source = if report.live { "each played anew" } else { "drawn from those duels" };
    writeln!(out, "{sessions} sessions of {matches} matches, {source}.\n")?;

    let mut row = |name: &str, cells: Vec<String>| {
        let cells: String = cells.iter().map(|cell| format!("{cell:>16}")).collect();
        writeln!(out, "{}", format!("{name:<34}{cells}").trim_end())
    };
    let names = || players.iter().map(|player| player.name.to_owned()).collect();
    row("player", names())?;
    row("rating", players.iter().map(|player| format!("{:+.2}", player.rating)).collect())?;
    let ranges = players.iter().map(|player| range(player.win_rates));
    row("win rate, hardest to easiest", ranges.collect())?;

    for (index, Summary { target, .. }) in players[0].targets.iter().enumerate() {
        let cells = |cell: &dyn Fn(&Summary) -> String| {
            players.iter().map(|player| cell(&player.targets[index])).collect()
        };
        row("", Vec::new())?;
        row(&format!("Target {}: mean (80% of sessions)", percent(*target)), names())?;
        let is_shown = |number: &usize| {
            *number <= 5 || number == matches || number.is_multiple_of(5 * matches.div_ceil(50))
        };
        for number in (1..=*matches).filter(is_shown) {
            let cell = |summary: &Summary| {
                let spread = &summary.matches[number - 1];
                format!("{} ({})", percent(spread.mean), range([spread.low, spread.high]))
            };
            row(&format!("  match {number}"), cells(&cell))?;
        }
        let settled = |summary: &Summary| summary.settles_at.map_or("never".into(), |at| at.to_string());
        row("  within 10 points from match", cells(&settled))?;
        let half = format!("matches {}-{matches}", matches / 2 + 1);
        let late =
            |summary: &Summary| format!("{} ({})", percent(summary.won_late), range(summary.sessions_late));
        row(&format!("  {half}"), cells(&late))?;
        row("  sessions within 10 points there", cells(&|summary| percent(summary.sessions_within)))?;
        row("  told that it is out of reach", cells(&|summary| percent(summary.out_of_reach)))?;
        row("  different opponents met", cells(&|summary| format!("{:.1}", summary.opponents_met)))?;
    }
    Ok(())
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn range([low, high]: [f64; 2]) -> String {
    format!("{:.0}-{}", 100.0 * low, percent(high))
}
