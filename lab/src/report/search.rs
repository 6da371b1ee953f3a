//! The searches' results as reports, for the terminal, CSV and HTML.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::once;

use super::draws::DrawColumns;
use super::{Cell, Plot, Report, Table};
use crate::search::{Archive, Effort, Evolution, Found, Generation, Side};

/// A larger grid is only plotted.
const WIDEST_TABLE: usize = 16;
/// A winner with more is listed in the HTML page alone.
const MOST_PRINTED_VALUES: usize = 64;
const LISTED_FAILURES: usize = 5;

impl<T> Evolution<T> {
    /// The winner's score and the course of the search. Its CSV has a row for each generation.
    #[must_use]
    pub fn report(&self) -> Report {
        let mut report = Report::new(format!("Genetic algorithm: {}, seed {}", self.objective, self.seed));
        let (ending, score) = (if self.converged { "converged" } else { "stopped" }, self.best.score);
        report.text(format!("It {ending} after {} generations. {}", self.history.len(), work(&self.effort)));
        report.text(match score.samples {
            1 => format!("The winner scores {:.3}.", score.mean),
            seeds => format!("The winner scores {score} on {seeds} fresh seeds, with a 95% interval."),
        });

        self.add_winner(&mut report);

        let line = |score: fn(&Generation) -> Option<f64>| {
            (1_u32..).zip(&self.history).filter_map(|(at, step)| Some((at.into(), score(step)?))).collect()
        };
        let lines = [("best", line(|step| step.best)), ("mean", line(|step| step.mean))];
        report.plot(Plot::lines("Score by generation", ["generation", "score"], lines));
        let spread = [("spread", line(|step| Some(step.spread)))];
        report.plot(Plot::lines(
            "Spread of the population",
            ["generation", "distance from its centre"],
            spread,
        ));

        let mut history = Table::new(["generation", "best", "mean", "spread", "mutation"]);
        for (at, step) in (1_u32..).zip(&self.history) {
            history.row([
                at.into(),
                step.best.into(),
                step.mean.into(),
                step.spread.into(),
                step.mutation.into(),
            ]);
        }
        report.details("Each generation", history.clone()).data(history);
        list_failures(&mut report, &self.effort);
        report
    }

    /// An NPC is shown by its draws, as its genes mean little to people.
    fn add_winner(&self, report: &mut Report) {
        let Found { draws, values, .. } = &self.best;
        let rows: Vec<[Cell; 2]> = if draws.is_empty() {
            self.axes
                .iter()
                .zip(values)
                .map(|(axis, &value)| [axis.name.as_str().into(), value.into()])
                .collect()
        } else {
            draws.iter().map(|draw| [(*draw.name).into(), draw.text.as_str().into()]).collect()
        };
        let (mut table, is_short) = (Table::new(["name", "value"]), rows.len() <= MOST_PRINTED_VALUES);
        for row in rows {
            table.row(row);
        }
        if is_short {
            report.table(table);
        } else {
            report.details("The winner's values", table);
        }
    }
}

impl<T> Archive<T> {
    /// The scores over the grid's first two measures, and the course of the search. Its CSV has a row for
    /// each elite.
    #[must_use]
    pub fn report(&self) -> Report {
        let mut report = Report::new(format!("MAP-Elites: {}, seed {}", self.objective, self.seed));
        let (filled, cells, batches) = (self.elites.len(), self.grid.cells(), self.history.len());
        report.text(format!(
            "It filled {filled} of {cells} cells in {batches} batches, for a QD score of {:.2}. {}",
            self.qd_score(),
            work(&self.effort)
        ));
        if let [across, others @ ..] = self.grid.sides() {
            self.draw_grid(&mut report, across, others.first());
        }
        let filled =
            (1_u32..).zip(&self.history).map(|(at, batch)| (at.into(), batch.filled as f64)).collect();
        report.plot(Plot::lines(
            "Cells filled, before confirmation",
            ["batch", "cells"],
            [("filled", filled)],
        ));
        let elites = self.elite_table();
        report.details("Each elite", elites.clone()).data(elites);
        list_failures(&mut report, &self.effort);
        report
    }

    fn draw_grid(&self, report: &mut Report, across: &Side, up: Option<&Side>) {
        let mut bests = BTreeMap::new();
        for elite in &self.elites {
            let place = [0, 1].map(|side| elite.cell.get(side).copied().unwrap_or(0));
            let best = bests.entry(place).or_insert(f64::MIN);
            *best = elite.found.score.mean.max(*best);
        }
        let row = |y| (0..across.cells).map(|x| bests.get(&[x, y]).copied()).collect();
        let rows: Vec<Vec<_>> = (0..up.map_or(1, |up| up.cells)).map(row).collect();
        let names = [across.axis.name.as_str(), up.map_or("", |up| &up.axis.name)];

        if across.cells.max(rows.len()) <= WIDEST_TABLE {
            let corner = up.map_or_else(|| names[0].to_owned(), |_| format!("{} \\ {}", names[1], names[0]));
            let mut table = Table::new(once(corner).chain((0..across.cells).map(|x| span(across, x))));
            for (y, row) in rows.iter().enumerate().rev() {
                let scores = row.iter().map(|score| score.map(|score| Cell::fixed(score, 2)).into());
                table.row(once(up.map_or_else(|| "score".into(), |up| span(up, y)).into()).chain(scores));
            }
            report.text("The best score in each cell, on fresh seeds:").table(table);
        }
        let ranges =
            [Some(across), up].map(|side| side.map_or([0.0, 1.0], |side| [side.axis.min, side.axis.max]));
        report.plot(Plot::heat_map("The best score in each cell", names, ranges, rows));
    }

    fn elite_table(&self) -> Table {
        let measures: BTreeSet<_> =
            self.elites.iter().flat_map(|elite| elite.found.measures.keys()).collect();
        let columns = ["cell", "score", "score_low", "score_high"].map(String::from).into_iter();
        let columns = columns.chain(measures.iter().map(|name| format!("measure.{name}")));
        let draws = DrawColumns::of(self.elites.iter().map(|elite| &elite.found.draws));
        let axes = if draws.is_empty() { &self.axes[..] } else { &[] };
        let columns = columns.chain(axes.iter().map(|axis| format!("value.{}", axis.name)));
        let mut table = Table::new(columns.chain(draws.headings()));
        for elite in &self.elites {
            let (found, score) = (&elite.found, elite.found.score);
            let scores = [score.mean, score.low, score.high].map(|end| end.is_finite().then_some(end));
            let measures = measures.iter().map(|&name| found.measures.get(name).copied());
            let values = found.values.iter().take(axes.len()).copied().map(Some);
            let numbers = scores.into_iter().chain(measures).chain(values).map(Cell::from);
            table.row(once(elite.label().into()).chain(numbers).chain(draws.cells(&found.draws)));
        }
        table
    }
}

/// The ends of a cell, to about three digits of its width.
fn span(side: &Side, cell: usize) -> String {
    let decimals = (2.0 - libm::floor(libm::log10(side.edge(1) - side.edge(0)))).clamp(0.0, 12.0) as usize;
    let [low, high] = [cell, cell + 1].map(|edge| {
        let text = format!("{:.decimals$}", side.edge(edge));
        if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
    });
    match cell {
        _ if side.cells == 1 => "any".into(),
        0 => format!("<{high}"),
        _ if cell + 1 == side.cells => format!(">={low}"),
        _ => format!("{low}..{high}"),
    }
}

fn work(Effort { trials, invalid, failed, .. }: &Effort) -> String {
    let invalid =
        if *invalid > 0 { format!(" It passed over {invalid} invalid candidates.") } else { String::new() };
    format!("Of its {trials} trials, {failed} failed.{invalid}")
}

fn list_failures(report: &mut Report, effort: &Effort) {
    if !effort.failures.is_empty() {
        let mut table = Table::new(["seed", "failure"]);
        for failure in effort.failures.iter().take(LISTED_FAILURES) {
            table.row([failure.seed.into(), failure.message.as_str().into()]);
        }
        report.heading("The first failed trials").table(table);
    }
}
