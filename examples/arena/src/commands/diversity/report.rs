//! The study, for people.

use arena::style::Style;
use walkon_lab::report::{Cell, Plot, Report, Table};
use walkon_lab::score::Estimate;

use super::{Cast, Population, STEPS, Study};

/// A column's name, and its figure.
type Figure = (&'static str, fn(&Population) -> f64);
const FIGURES: [Figure; 3] = [
    ("behaviours", |population| population.behaviours),
    ("told apart, %", |population| 100.0 * population.told_apart),
    ("wins, %", |population| 100.0 * population.wins),
];

impl Study {
    pub(super) fn report(&self) -> Report {
        let mut report = Report::new("Where the tanks' diversity comes from");
        report.text(format!(
            "Each cast has {} populations of {} tanks, from seed {}. A tank plays the default tank on {} maps, \
             which are the same for every cast. Intervals are 95%, over populations.",
            self.casts[0].populations.len(),
            self.count,
            self.seed,
            self.rounds
        ));

        report.heading("Casts").table(self.totals()).text(
            "Behaviours is the effective number that one match tells apart, and is 1 for no diversity. Told apart \
             is how often one match points to the right tank of two, and is 50% by chance. A draw is half a win.",
        );
        for (title, figure) in ["Distinguishable behaviours", "Tanks told apart"].into_iter().zip(FIGURES) {
            let bars = self.casts.iter().map(|cast| {
                let Estimate { mean, low, high, .. } = cast.estimate(figure.1);
                (cast.name, [mean, low, high])
            });
            report.plot(Plot::intervals(title, figure.0, bars));
        }
        report.heading("What each step adds").table(self.steps());
        report.heading("Habits").text("The share of each habit's variance on a map that is due to the tank.");
        report.table(self.habits()).data(self.data());
        report
    }

    fn totals(&self) -> Table {
        let mut table = Table::new(["cast"].into_iter().chain(FIGURES.map(|(name, _)| name)));
        for cast in &self.casts {
            table.row([cast.name.into()].into_iter().chain(FIGURES.map(|(_, of)| cast.estimate(of).into())));
        }
        table
    }

    /// Populations are paired, as they share genes and maps.
    fn steps(&self) -> Table {
        let mut table = Table::new(["step"].into_iter().chain(FIGURES.map(|(name, _)| name)));
        for (before, after) in self.casts.iter().zip(&self.casts[1..STEPS]) {
            let pairs = || before.populations.iter().zip(&after.populations);
            let gains = FIGURES.map(|(_, of)| estimate(pairs().map(|(a, b)| of(b) - of(a))).into());
            table.row([after.name.into()].into_iter().chain(gains));
        }
        table
    }

    fn habits(&self) -> Table {
        let casts = &self.casts[..STEPS];
        let mut table = Table::new(["habit"].into_iter().chain(casts.iter().map(|cast| cast.name)));
        for (habit, name) in Style::habits().into_iter().enumerate() {
            let share = |cast: &Cast| Cell::percent(cast.estimate(|it| it.shares[habit].1).mean);
            table.row([name.into()].into_iter().chain(casts.iter().map(share)));
        }
        table
    }

    fn data(&self) -> Table {
        let columns = ["cast", "population", "behaviours", "told_apart", "wins"];
        let mut table = Table::new(columns.into_iter().chain(Style::habits()));
        for cast in &self.casts {
            for (index, Population { behaviours, told_apart, wins, shares }) in
                cast.populations.iter().enumerate()
            {
                let figures =
                    [behaviours, told_apart, wins].into_iter().chain(shares.iter().map(|(_, share)| share));
                table.row([cast.name.into(), index.into()].into_iter().chain(figures.map(|&it| it.into())));
            }
        }
        table
    }
}

impl Cast {
    fn estimate(&self, figure: impl Fn(&Population) -> f64) -> Estimate {
        estimate(self.populations.iter().map(figure))
    }
}

fn estimate(figures: impl Iterator<Item = f64>) -> Estimate {
    Estimate::of(&figures.collect::<Vec<_>>()).expect("there are populations, and their figures are finite")
}
