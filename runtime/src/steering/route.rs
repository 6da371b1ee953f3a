//! Path following.

use super::Vehicle;
use super::vector::{Vector, Wide, amount};
use super::vehicle::Body;

/// One vehicle's progress along a polyline, for [`Vehicle::follow`].
///
/// The points stay with the game, so any number of vehicles can share them.
///
/// ```
/// use core::time::Duration;
/// use walkon::steering::{Route, Vehicle};
///
/// let road = [[0.0, 0.0], [10.0, 0.0], [10.0, 10.0]];
/// let (mut cart, mut route) = (Vehicle::new([0.0, 0.0]), Route::open(0.5));
/// while !route.is_finished() {
///     cart.apply(cart.follow(&mut route, &road), Duration::from_millis(16));
/// }
/// assert!(cart.position[1] > 9.4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Route {
    /// How near a point counts as reaching it. A wider radius takes corners faster.
    pub radius: f32,
    /// Whether the first point follows the last.
    pub looped: bool,
    pub(super) waypoint: usize,
    /// Whether it has reached the point before, and so has a line to keep to.
    pub(super) joined: bool,
    pub(super) finished: bool,
}

impl Default for Route {
    /// An open route of radius 1.
    fn default() -> Self {
        Self::open(1.0)
    }
}

impl Route {
    /// From the first point to the last, where the vehicle stops.
    #[must_use]
    pub const fn open(radius: f32) -> Self {
        Self { radius, looped: false, waypoint: 0, joined: false, finished: false }
    }

    /// Round and round, from the first point.
    #[must_use]
    pub const fn looped(radius: f32) -> Self {
        Self { looped: true, ..Self::open(radius) }
    }

    /// The index of the point that it is heading for.
    #[must_use]
    pub const fn waypoint(&self) -> usize {
        self.waypoint
    }

    /// Whether an open route has reached its last point, or was given none.
    #[must_use]
    pub const fn is_finished(&self) -> bool {
        self.finished
    }

    /// Goes straight to the point at this index, or the last if there are fewer, and on from there.
    pub const fn head_for(&mut self, waypoint: usize) {
        (self.waypoint, self.joined, self.finished) = (waypoint, false, false);
    }

    /// The finite points from the waypoint on, for one lap at most.
    fn ahead<V: Vector<N>, const N: usize>(
        self,
        points: &[V],
    ) -> impl Iterator<Item = (usize, Wide<N>)> + use<'_, V, N> {
        let again = if self.looped { 0..self.waypoint } else { 0..0 };
        let indices = (self.waypoint..points.len()).chain(again);
        indices.filter_map(|index| Some((index, Wide::checked(points[index])?)))
    }

    /// The unit vector along the line that ends at the waypoint.
    fn line<V: Vector<N>, const N: usize>(&self, points: &[V], end: Wide<N>) -> Option<Wide<N>> {
        let before = self.waypoint.checked_sub(1).unwrap_or(points.len() - 1);
        (end - Wide::checked(points[before]).filter(|_| self.joined)?).direction()
    }

    /// The radius, but never so small that `f32` cannot get within it of `point`.
    fn radius_at<const N: usize>(&self, point: Wide<N>) -> f64 {
        amount(self.radius).max(1e-3 + 2e-5 * point.length())
    }

    /// Moves past the points that have been reached, and gives the one to head for.
    fn advance<V: Vector<N>, const N: usize>(&mut self, body: &Body<N>, points: &[V]) -> Option<Wide<N>> {
        self.waypoint = self.waypoint.min(points.len().checked_sub(1)?);
        let mut ahead = self.ahead(points).peekable();
        loop {
            let (index, point) = ahead.next()?;
            self.waypoint = index;
            let (offset, radius) = (point - body.position, self.radius_at(point));
            let is_near = offset.length() <= radius;
            if ahead.peek().is_none() {
                self.finished = !self.looped && (is_near || self.finished);
                return Some(point);
            }
            // Turning back for a point that was missed narrowly would look foolish.
            let is_passed = self.line(points, point).is_some_and(|line| offset.dot(line) <= 0.0)
                && offset.length() <= radius + body.stopping_distance(body.velocity.length());
            self.finished = false;
            if !is_near && !is_passed {
                return Some(point);
            }
            self.joined = true;
        }
    }

    /// The speed from which it can still slow down for every corner ahead, and for the end.
    fn safe_speed<V: Vector<N>, const N: usize>(&self, body: &Body<N>, points: &[V], first: Wide<N>) -> f64 {
        let (mut corner, mut distance) = (first, (first - body.position).length());
        let mut inward = self.line(points, first).or_else(|| (first - body.position).direction());
        let (mut speed, mut has_leg) = (body.max_speed, false);
        for (_, next) in self.ahead(points).skip(1) {
            if distance >= body.stopping_distance(speed) {
                return speed;
            }
            let leg = next - corner;
            let Some(outward) = leg.direction() else { continue };
            let bend = inward.map_or(0.0, |inward| (outward - inward).length());
            if bend > 0.0 {
                // A sharp corner may swing out by the radius. Many slight ones make a curve, which gets
                // half the force, so that the rest can correct the course.
                let turning_radius = (self.radius_at(corner) / bend).min(leg.length() / 2.0) / bend;
                let cornering = libm::sqrt(body.acceleration() * turning_radius);
                speed = speed.min(body.speed_to_stop_in(distance + body.stopping_distance(cornering)));
            }
            (corner, inward, has_leg) = (next, Some(outward), true);
            distance += leg.length();
        }
        if self.looped && has_leg { speed } else { speed.min(body.speed_to_stop_in(distance)) }
    }
}

impl<V: Vector<N>, const N: usize> Vehicle<V, N> {
    /// Follows the lines between `points` in order, slowing for corners, and moves `route` on.
    ///
    /// A point that is not finite is left out. With no point to head for, the vehicle brakes.
    #[must_use]
    pub fn follow(&self, route: &mut Route, points: &[V]) -> V {
        let body = self.body();
        let Some(point) = route.advance(&body, points) else {
            route.finished = !route.looped;
            return self.brake();
        };
        let mut aim = point - body.position;
        if let Some(line) = route.line(points, point) {
            // Aiming a little way along the line, and not at its end, brings a stray back to it.
            let lead = route.radius_at(point).max(body.stopping_distance(body.velocity.length()) / 2.0);
            aim = aim - line * (aim.dot(line) - lead).max(0.0);
        }
        body.steer(aim.with_length(route.safe_speed(&body, points, point))).narrow()
    }
}
