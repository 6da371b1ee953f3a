//! The exact centre of area of the union of clipped sets.
//!
//! Between two neighbouring corners every set is a straight line, so the union is the upper
//! envelope of a few lines, and its integrals have a closed form.

use super::set::Set;

/// A set, and the degree at which the rules clip it.
pub type Clipped = (Set, f64);

/// `None` if no set with a degree above 0 reaches into the range.
pub fn centroid<const N: usize>(sets: [Clipped; N], [low, high]: [f64; 2]) -> Option<f64> {
    // Heights are relative to the tallest, so that tiny degrees do not underflow.
    let tallest = sets.iter().fold(f64::MIN_POSITIVE, |tallest, (_, degree)| tallest.max(*degree));
    let trapezoids =
        sets.map(|(set, degree)| Trapezoid { corners: set.clipped(degree), height: degree / tallest });

    let (mut mass, mut left) = (Mass::default(), low);
    while left < high {
        let corners = trapezoids
            .iter()
            .filter(|trapezoid| trapezoid.height > 0.0)
            .flat_map(|trapezoid| trapezoid.corners);
        let right = corners.filter(|corner| *corner > left).fold(high, f64::min);
        mass.add_envelope([left, right], &trapezoids.map(|trapezoid| trapezoid.line(left, right)));
        left = right;
    }
    if mass.total == 0.0 {
        mass.add_points(&sets, [low, high], tallest);
    }
    (mass.total > 0.0).then(|| (mass.moment / mass.total).clamp(low, high))
}

/// The heights at both ends of a stretch.
type Line = [f64; 2];

#[derive(Clone, Copy)]
struct Trapezoid {
    corners: [f64; 4],
    height: f64,
}

impl Trapezoid {
    /// Its side over a stretch that has none of its corners inside.
    fn line(self, left: f64, right: f64) -> Line {
        let [start, top_start, top_end, end] = self.corners;
        let slope = |foot: f64, top: f64| [left, right].map(|x| self.height * ((x - foot) / (top - foot)));
        if self.height == 0.0 || right <= start || left >= end {
            [0.0; 2]
        } else if right <= top_start {
            slope(start, top_start)
        } else if left >= top_end {
            slope(end, top_end)
        } else {
            [self.height; 2]
        }
    }
}

#[derive(Default)]
struct Mass {
    total: f64,
    /// About zero.
    moment: f64,
}

impl Mass {
    /// Follows the highest of `lines` across `stretch`. Only a line that ends higher can take over,
    /// so each is followed once at most.
    fn add_envelope(&mut self, stretch: [f64; 2], lines: &[Line]) {
        let mut top = lines.iter().fold([0.0; 2], |top, line| if line[0] > top[0] { *line } else { top });
        let mut from = 0.0;
        loop {
            let crossings = lines.iter().filter(|line| line[1] > top[1]).map(|line| {
                let lead = (top[0] - line[0]).max(0.0);
                ((lead / (lead + (line[1] - top[1]))).max(from), *line)
            });
            let first = crossings.min_by(|one, other| one.0.total_cmp(&other.0));
            let to = first.map_or(1.0, |(share, _)| share);
            self.add_trapezoid(part(stretch, from, to), part(top, from, to));
            let Some(next) = first else { return };
            (from, top) = next;
        }
    }

    fn add_trapezoid(&mut self, [left, right]: [f64; 2], [first, last]: Line) {
        let width = right - left;
        self.total += width * (first + last) / 2.0;
        self.moment += width * (left * (2.0 * first + last) + right * (first + 2.0 * last)) / 6.0;
    }

    /// With no area, each set is one point of the range at most, and weighs its height there.
    fn add_points(&mut self, sets: &[Clipped], [low, high]: [f64; 2], tallest: f64) {
        let place = |set: &Set| set.0[1].clamp(low, high);
        for (index, (set, _)) in sets.iter().enumerate() {
            let x = place(set);
            if sets[..index].iter().all(|(earlier, _)| place(earlier) != x) {
                let heights = sets.iter().map(|(set, degree)| set.degree(x).min(*degree));
                let weight = heights.fold(0.0, f64::max) / tallest;
                self.total += weight;
                self.moment += weight * x;
            }
        }
    }
}

/// The values at two shares of the way from `first` to `last`.
fn part([first, last]: [f64; 2], from: f64, to: f64) -> [f64; 2] {
    [from, to].map(|share| first + share * (last - first))
}
