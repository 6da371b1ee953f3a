//! Drawing a plot. Plotters escapes the text, and `page.css` gives it the theme's colours.

use std::ops::Range;

use plotters::coord::{Shift, types::RangedCoordf64};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_width::UnicodeWidthStr;

use super::plot::{Marks, Plot, Point, is_plottable};
use super::{Cell, printable};

const WIDTH: u32 = 480;
const HEIGHT: u32 = 300;
const ROW_HEIGHT: u32 = 22;
const FONT: (&str, u32) = ("sans-serif", 15);
/// A generous mean, as the reader's font is not known.
const LETTER_WIDTH: i32 = 7;
const RULE: RGBColor = RGBColor(0xdf, 0xe3, 0xea);
/// These stand out on both themes.
const SERIES: [RGBColor; 6] = [
    RGBColor(0x2f, 0x86, 0xd6),
    RGBColor(0xe0, 0x7b, 0x1a),
    RGBColor(0x1a, 0xa1, 0x79),
    RGBColor(0xc8, 0x62, 0xa8),
    RGBColor(0x8a, 0x8f, 0x99),
    RGBColor(0xb5, 0xa0, 0x18),
];
/// From low to high, ever lighter.
const HEAT: [[f64; 3]; 4] = [[72., 52., 140.], [44., 120., 150.], [60., 184., 120.], [245., 222., 60.]];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// `None` if the plot has no values.
pub(super) fn draw(plot: &Plot) -> Option<String> {
    let height = match &plot.marks {
        Marks::Intervals(rows) => rows.len() as u32 * ROW_HEIGHT + 52,
        _ => HEIGHT,
    };
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    match &plot.marks {
        Marks::Lines(series) => draw_series(&area, &plot.axes, series, true),
        Marks::Dots(series) => draw_series(&area, &plot.axes, series, false),
        Marks::Histogram(values) => draw_histogram(&area, &plot.axes, values),
        Marks::Intervals(rows) => draw_intervals(&area, &plot.axes, rows),
        Marks::HeatMap { ranges, rows } => draw_heat_map(&area, &plot.axes, *ranges, rows),
    }?;
    drop(area);
    Some(svg)
}

fn draw_series(area: &Area, axes: &[String; 2], series: &[(String, Vec<Point>)], joined: bool) -> Option<()> {
    let points = || series.iter().flat_map(|(_, points)| points);
    let x = padded(extent(points().map(|point| point.0))?);
    let y = padded(extent(points().map(|point| point.1))?);
    let mut key = (60, 12);
    for ((name, _), colour) in series.iter().zip(SERIES.iter().cycle()).filter(|_| series.len() > 1) {
        let name = label(name, 28);
        let width = 26 + LETTER_WIDTH * name.width() as i32;
        if key.0 + width > WIDTH as i32 {
            key = (60, key.1 + 16);
        }
        area.draw(&Circle::new(key, 4, colour.filled())).ok()?;
        write(area, &name, (key.0 + 9, key.1), HPos::Left)?;
        key.0 += width;
    }
    let area = area.margin(if series.len() > 1 { key.1.min(120) + 4 } else { 0 }, 0, 0, 0);
    let mut chart = frame(&area, axes, [x, y], true)?;
    for ((_, points), colour) in series.iter().zip(SERIES.iter().cycle()) {
        if joined && points.len() > 1 {
            chart.draw_series(LineSeries::new(points.iter().copied(), colour.stroke_width(2))).ok()?;
        } else {
            let dot = |&point| Circle::new(point, 3, colour.mix(0.7).filled());
            chart.draw_series(points.iter().map(dot)).ok()?;
        }
    }
    Some(())
}

fn draw_histogram(area: &Area, axes: &[String; 2], values: &[f64]) -> Option<()> {
    let x = extent(values.iter().copied())?;
    let mut counts = vec![0.0; values.len().isqrt().clamp(1, 30)];
    let (step, last) = ((x.end - x.start) / counts.len() as f64, counts.len() - 1);
    for value in values {
        counts[last.min(((value - x.start) / step) as usize)] += 1.0;
    }
    let tallest = counts.iter().copied().fold(5.0, f64::max);
    let mut chart = frame(area, axes, [padded(x.clone()), 0.0..tallest * 1.05], true)?;
    let bars = counts.iter().enumerate().map(|(bin, &count)| {
        let left = x.start + step * bin as f64;
        Rectangle::new([(left + step * 0.04, 0.0), (left + step * 0.96, count)], SERIES[0].filled())
    });
    chart.draw_series(bars).ok().map(drop)
}

fn draw_intervals(area: &Area, axes: &[String; 2], rows: &[(String, [f64; 3])]) -> Option<()> {
    let longest = rows.iter().map(|(name, _)| label(name, 26).width()).max()?;
    let names = 8 + LETTER_WIDTH * longest.min(28) as i32;
    let x = padded(extent(rows.iter().flat_map(|(_, row)| *row))?);
    let bars = area.margin(0, 0, names, 0);
    let mut chart = frame(&bars, axes, [x, 0.0..rows.len() as f64], false)?;
    for (index, (name, [value, low, high])) in rows.iter().enumerate() {
        let y = (rows.len() - index) as f64 - 0.5;
        chart.draw_series([PathElement::new([(*low, y), (*high, y)], SERIES[0].stroke_width(2))]).ok()?;
        chart.draw_series([Circle::new((*value, y), 4, SERIES[0].filled())]).ok()?;
        write(area, &label(name, 26), (names, chart.backend_coord(&(*value, y)).1), HPos::Right)?;
    }
    Some(())
}

fn draw_heat_map(
    area: &Area,
    axes: &[String; 2],
    ranges: [[f64; 2]; 2],
    rows: &[Vec<Option<f64>>],
) -> Option<()> {
    let values = extent(rows.iter().flatten().flatten().copied())?;
    let [x, y] = ranges.map(|ends| extent(ends.into_iter().filter(|&end| is_plottable(end))));
    let (x, y, columns) = (x?, y?, rows.iter().map(Vec::len).max()?);
    let corner = |column: usize, row: usize| {
        (along(&x, column as f64 / columns as f64), along(&y, row as f64 / rows.len() as f64))
    };
    let grid = area.margin(0, 0, 0, 64);
    let mut chart = frame(&grid, axes, [x.clone(), y.clone()], true)?;
    for (row, cells) in rows.iter().enumerate() {
        let squares = cells.iter().enumerate().filter_map(|(column, value)| {
            let colour = heat(((*value)? - values.start) / (values.end - values.start));
            Some(Rectangle::new([corner(column, row), corner(column + 1, row + 1)], colour.filled()))
        });
        chart.draw_series(squares).ok()?;
    }

    let left = WIDTH as i32 - 68;
    for step in 0..=40 {
        let (share, top) = (f64::from(step) / 40.0, 250 - 6 * step);
        area.draw(&Rectangle::new([(left, top), (left + 12, top + 7)], heat(share).filled())).ok()?;
        if step % 20 == 0 {
            write(area, &Cell::from(along(&values, share)).shown, (left + 17, top + 3), HPos::Left)?;
        }
    }
    Some(())
}

/// The grid and the axes.
fn frame<'a, 'b>(
    area: &'a Area<'b>,
    axes: &[String; 2],
    [x, y]: [Range<f64>; 2],
    has_y_axis: bool,
) -> Option<Chart<'a, 'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin(8).margin_right(16).x_label_area_size(38).y_label_area_size(if has_y_axis {
        56
    } else {
        0
    });
    let mut chart = builder.build_cartesian_2d(x, y).ok()?;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(label(&axes[0], 48)).y_desc(label(&axes[1], 38)).label_style(FONT).axis_desc_style(FONT);
    mesh.x_labels(7).y_labels(7).x_label_formatter(&tick).y_label_formatter(&tick);
    mesh.max_light_lines(0).light_line_style(TRANSPARENT).bold_line_style(RULE).axis_style(RULE);
    if !has_y_axis {
        mesh.disable_y_mesh();
    }
    mesh.draw().ok()?;
    Some(chart)
}

fn write(area: &Area, text: &str, at: (i32, i32), side: HPos) -> Option<()> {
    area.draw_text(text, &TextStyle::from(FONT).pos(Pos::new(side, VPos::Center)), at).ok()
}

fn tick(value: &f64) -> String {
    if value.abs() >= 1e7 {
        return format!("{value:.2e}");
    }
    // Adding zero turns -0 into 0.
    ((value * 1e9).round() / 1e9 + 0.0).to_string()
}

fn label(text: &str, longest: usize) -> String {
    let text = printable(text);
    if text.chars().count() <= longest {
        text
    } else {
        text.chars().take(longest - 1).chain(['…']).collect()
    }
}

/// From the least value to the greatest, and never so short that plotters cannot divide it.
fn extent(values: impl Iterator<Item = f64>) -> Option<Range<f64>> {
    let (low, high) = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let size = low.abs().max(1.0);
    Some(if high - low > size * 1e-8 { low..high } else { low - size / 2.0..high + size / 2.0 })
}

fn padded(range: Range<f64>) -> Range<f64> {
    along(&range, -0.04)..along(&range, 1.04)
}

fn along(range: &Range<f64>, share: f64) -> f64 {
    range.start + (range.end - range.start) * share
}

fn heat(share: f64) -> RGBColor {
    let place = share * (HEAT.len() - 1) as f64;
    let stop = (place as usize).min(HEAT.len() - 2);
    let channel = |at: usize| along(&(HEAT[stop][at]..HEAT[stop + 1][at]), place - stop as f64) as u8;
    RGBColor(channel(0), channel(1), channel(2))
}
