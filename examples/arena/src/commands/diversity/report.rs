//! The study, for people.

use arena::style::Style;
use walkon_lab::report::{Cell, Plot, Report, Table};
use walkon_lab::score::Estimate;

use super::{Cast, Population, STEPS, Study};
use crate::commands::mean::mean;

/// A column of the report.
#[derive(Clone, Copy)]
struct Figure {
    name: &'static str,
    /// Its value for a population, on the scale that means and differences are taken on.
    of: fn(&Population) -> f64,
    /// From that scale to the one that is shown.
    shown: fn(f64) -> f64,
}

const PERCENT: fn(f64) -> f64 = |share| 100.0 * share;
const FIGURES: [Figure; 4] = [
    Figure { name: "due to the tank, %", of: Population::mean_share, shown: PERCENT },
    Figure { name: "behaviours", of: |it| libm::log(it.behaviours), shown: libm::exp },
    Figure { name: "told apart, %", of: |it| it.told_apart, shown: PERCENT },
    Figure { name: "wins, %", of: |it| it.wins, shown: PERCENT },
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

        report.heading("Casts").table(table("cast", &self.casts, Cast::values)).text(
            "Due to the tank is the share of a habit's variance on a map that is not noise, as a mean over habits. \
             Behaviours is the effective number that one match tells apart. Told apart is how often one match \
             points to the right tank of two. With no diversity they are 0%, 1 and 50%. A draw is half a win.",
        );
        for (title, figure) in [("Variance due to the tank", FIGURES[0]), ("Tanks told apart", FIGURES[2])] {
            let bars = self.casts.iter().map(|cast| (cast.name, figure.interval(&cast.values(figure))));
            report.plot(Plot::intervals(title, figure.name, bars));
        }

        // Populations are paired, as they share genes and maps.
        let gains = |cast: &Cast, figure| {
            let before = self.casts.iter().take_while(|other| other.name != cast.name).last();
            let before = before.expect("a step follows a cast").values(figure);
            cast.values(figure).iter().zip(before).map(|(after, before)| after - before).collect()
        };
        report
            .heading("What each step adds")
            .text("Behaviours are multiplied, and percentages are added to.");
        report.table(table("step", &self.casts[1..STEPS], gains));
        report.heading("Habits").text("The share of each habit's variance on a map that is due to the tank.");
        report.table(self.habits()).data(self.data());
        report
    }

    fn habits(&self) -> Table {
        let casts = &self.casts[..STEPS];
        let mut table = Table::new(["habit"].into_iter().chain(casts.iter().map(|cast| cast.name)));
        for (habit, name) in Style::habits().into_iter().enumerate() {
            let share =
                |cast: &Cast| Cell::percent(mean(cast.populations.iter().map(|it| it.shares[habit].1)));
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

fn table(corner: &str, casts: &[Cast], values: impl Fn(&Cast, Figure) -> Vec<f64>) -> Table {
    let mut table = Table::new([corner].into_iter().chain(FIGURES.map(|figure| figure.name)));
    for cast in casts {
        let intervals = FIGURES.map(|figure| figure.interval(&values(cast, figure)));
        let cells = intervals.map(|[value, low, high]| Cell::interval(value, low, high));
        table.row([cast.name.into()].into_iter().chain(cells));
    }
    table
}

impl Figure {
    fn interval(self, values: &[f64]) -> [f64; 3] {
        let estimate = Estimate::of(values).expect("there are populations, and their figures are finite");
        [estimate.mean, estimate.low, estimate.high].map(self.shown)
    }
}

impl Cast {
    fn values(&self, figure: Figure) -> Vec<f64> {
        self.populations.iter().map(figure.of).collect()
    }
}

impl Population {
    fn mean_share(&self) -> f64 {
        mean(self.shares.iter().map(|(_, share)| *share))
    }
}
