//! What a plot shows.

/// A picture for a [`Report`](super::Report)'s page. Values that are not finite are left out.
///
/// ```
/// use walkon_lab::report::{Plot, Report};
///
/// let plot = Plot::lines("Health", ["second", "health"], [("Scout", vec![(0.0, 100.0), (5.0, 60.0)])]);
/// assert!(Report::new("A duel").plot(plot).to_html().contains("<svg"));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    pub(super) title: String,
    pub(super) axes: [String; 2],
    pub(super) marks: Marks,
}

pub(super) type Point = (f64, f64);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Marks {
    Lines(Vec<(String, Vec<Point>)>),
    Dots(Vec<(String, Vec<Point>)>),
    Histogram(Vec<f64>),
    Intervals(Vec<(String, [f64; 3])>),
    HeatMap { ranges: [[f64; 2]; 2], rows: Vec<Vec<Option<f64>>> },
}

impl Plot {
    /// A line for each named series of points. `axes` names x and then y.
    pub fn lines<'a>(
        title: &str,
        axes: [&str; 2],
        series: impl IntoIterator<Item = (&'a str, Vec<(f64, f64)>)>,
    ) -> Self {
        Self::new(title, axes, Marks::Lines(owned(series)))
    }

    /// Like [`lines`](Self::lines), with a dot for each point.
    pub fn scatter<'a>(
        title: &str,
        axes: [&str; 2],
        series: impl IntoIterator<Item = (&'a str, Vec<(f64, f64)>)>,
    ) -> Self {
        Self::new(title, axes, Marks::Dots(owned(series)))
    }

    /// How many of `values` lie where.
    pub fn histogram(title: &str, axis: &str, values: impl IntoIterator<Item = f64>) -> Self {
        let values = values.into_iter().filter(|&value| is_plottable(value)).collect();
        Self::new(title, [axis, "count"], Marks::Histogram(values))
    }

    /// A dot and a bar for each named `[value, low, high]`, from the top down.
    pub fn intervals<'a>(
        title: &str,
        axis: &str,
        rows: impl IntoIterator<Item = (&'a str, [f64; 3])>,
    ) -> Self {
        let rows = rows.into_iter().filter(|(_, [value, ..])| is_plottable(*value)).map(|(name, row)| {
            (name.to_owned(), row.map(|end| if is_plottable(end) { end } else { row[0] }))
        });
        Self::new(title, [axis, ""], Marks::Intervals(rows.collect()))
    }

    /// A grid that is coloured by value. `ranges` has the ends of x and of y, and `rows[0]` is the lowest y.
    #[must_use]
    pub fn heat_map(
        title: &str,
        axes: [&str; 2],
        ranges: [[f64; 2]; 2],
        mut rows: Vec<Vec<Option<f64>>>,
    ) -> Self {
        rows.iter_mut().flatten().for_each(|cell| *cell = cell.filter(|&value| is_plottable(value)));
        Self::new(title, axes, Marks::HeatMap { ranges, rows })
    }

    fn new(title: &str, axes: [&str; 2], marks: Marks) -> Self {
        Self { title: title.into(), axes: axes.map(String::from), marks }
    }
}

/// Finite, with room to spare for the arithmetic of axes.
pub(super) fn is_plottable(value: f64) -> bool {
    value.abs() < 1e300
}

fn owned<'a>(series: impl IntoIterator<Item = (&'a str, Vec<Point>)>) -> Vec<(String, Vec<Point>)> {
    let own = |(name, mut points): (&str, Vec<Point>)| {
        points.retain(|&(x, y)| is_plottable(x) && is_plottable(y));
        (name.to_owned(), points)
    };
    series.into_iter().map(own).collect()
}
