//! Wandering.

use core::array::from_fn;
use core::time::Duration;

use super::Vehicle;
use super::vector::{Vector, Wide, amount};
use super::vehicle::setters;
use crate::mix::mix;
use crate::random::Stream;

const LEAST_PERIOD: Duration = Duration::from_millis(1);

/// The settings and the random state of [`Vehicle::wander`].
///
/// A random pull drifts smoothly from one draw to the next. It depends only on the seed and the time
/// spent wandering, so a seed takes nearly the same walk at any frame rate.
///
/// ```
/// use core::time::Duration;
/// use walkon::steering::{Vehicle, Wander};
///
/// let (mut hen, mut whim) = (Vehicle::new([0.0, 0.0]), Wander::new(7).with_pace(0.2));
/// let dt = Duration::from_millis(16);
/// for _ in 0..100 {
///     hen.apply(hen.wander(&mut whim, dt), dt);
/// }
/// assert!((hen.speed() - 0.2 * hen.max_speed).abs() < 0.01);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wander {
    /// Its speed, as a share of the vehicle's top speed. It is 1 by default.
    pub pace: f32,
    /// How fast it turns at most, in radians a second. It is 2 by default.
    pub turn_rate: f32,
    /// The time from one draw to the next, 1 s by default.
    pub period: Duration,
    /// Counts the draws, from a start that the seed gives.
    pub(super) draw: u64,
    /// The time since the last draw.
    pub(super) elapsed: Duration,
}

impl Default for Wander {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Wander {
    /// The default settings. Vehicles that share a seed turn alike, so give each its own.
    #[must_use]
    pub const fn new(seed: u64) -> Self {
        let period = Duration::from_secs(1);
        Self { pace: 1.0, turn_rate: 2.0, period, draw: mix(seed), elapsed: Duration::ZERO }
    }

    setters! {
        with_pace pace: f32,
        with_turn_rate turn_rate: f32,
        with_period period: Duration,
    }

    /// The pull after another `dt`, no longer than 1.
    fn advance<const N: usize>(&mut self, dt: Duration) -> Wide<N> {
        let period = self.period.max(LEAST_PERIOD).as_nanos();
        let elapsed = self.elapsed.as_nanos() + dt.as_nanos();
        self.draw = self.draw.wrapping_add((elapsed / period) as u64);
        self.elapsed = Duration::from_nanos_u128(elapsed % period);

        let share = (elapsed % period) as f64 / period as f64;
        let eased = share * share * (3.0 - 2.0 * share);
        point_in_ball(self.draw) * (1.0 - eased) + point_in_ball(self.draw.wrapping_add(1)) * eased
    }
}

/// Drawn from the cube until it is inside, so that no direction is favoured.
fn point_in_ball<const N: usize>(draw: u64) -> Wide<N> {
    let mut stream = Stream::new(draw, 0);
    let mut point = Wide::ZERO;
    for _ in 0..32 {
        point = Wide(from_fn(|_| 2.0 * stream.unit() - 1.0));
        if point.dot(point) <= 1.0 {
            break;
        }
    }
    point.truncated(1.0)
}

impl<V: Vector<N>, const N: usize> Vehicle<V, N> {
    /// Roams in smooth random curves, and moves `wander` on by `dt`.
    #[must_use]
    pub fn wander(&self, wander: &mut Wander, dt: Duration) -> V {
        let (body, pull) = (self.body(), wander.advance(dt));
        let heading = body.velocity.direction().or_else(|| pull.direction()).unwrap_or(Wide::axis(0));
        let turn = pull.across(heading) * (amount(wander.turn_rate) * body.response);
        body.steer((heading + turn).with_length(amount(wander.pace) * body.max_speed)).narrow()
    }
}
