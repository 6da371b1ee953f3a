//! The vehicle: its limits, how forces are combined, and how one moves it.

use core::time::Duration;

use super::vector::{Vector, Wide, amount, finite};

const LEAST_MASS: f64 = 1e-6;
const LEAST_RESPONSE: Duration = Duration::from_millis(1);

/// A point mass with limits on force and speed. Lengths are in the game's unit, and times in seconds.
///
/// `V` is the game's vector type and `N` its dimension: `Vehicle<Vec2>`, or `Vehicle<Vec3, 3>`.
/// Every behaviour returns a force no longer than `max_force`.
///
/// ```
/// use core::time::Duration;
/// use walkon::steering::Vehicle;
///
/// let mut cart = Vehicle::new([0.0, 0.0]).with_mass(2.0).with_max_force(6.0);
/// cart.apply(cart.seek([100.0, 0.0]), Duration::from_millis(500));
/// assert_eq!((cart.velocity, cart.position), ([1.5, 0.0], [0.75, 0.0]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vehicle<V, const N: usize = 2> {
    /// Where it is.
    pub position: V,
    /// How far it moves in a second.
    pub velocity: V,
    /// What a force is divided by. It is 1 by default, and counts as at least 10⁻⁶.
    pub mass: f32,
    /// The longest force that acts on it, 10 by default.
    pub max_force: f32,
    /// Its top speed, 5 by default.
    pub max_speed: f32,
    /// Its size when it [avoids](Self::avoid) obstacles, 0 by default.
    pub radius: f32,
    /// The time in which a behaviour tries to reach the velocity it wants, 100 ms by default.
    /// Keep it no shorter than a step, or the vehicle overcorrects.
    pub response: Duration,
}

impl<V: Vector<N>, const N: usize> Default for Vehicle<V, N> {
    fn default() -> Self {
        Self::new(Wide::ZERO.narrow())
    }
}

macro_rules! setters {
    ($($setter:ident $field:ident: $ty:ty,)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub const fn $setter(mut self, $field: $ty) -> Self {
            self.$field = $field;
            self
        }
    )*};
}
pub(super) use setters;

impl<V: Vector<N>, const N: usize> Vehicle<V, N> {
    /// A vehicle at rest, with the default limits.
    #[must_use]
    pub fn new(position: V) -> Self {
        Self {
            position,
            velocity: Wide::ZERO.narrow(),
            mass: 1.0,
            max_force: 10.0,
            max_speed: 5.0,
            radius: 0.0,
            response: Duration::from_millis(100),
        }
    }

    setters! {
        with_velocity velocity: V,
        with_mass mass: f32,
        with_max_force max_force: f32,
        with_max_speed max_speed: f32,
        with_radius radius: f32,
        with_response response: Duration,
    }

    /// The length of its velocity.
    #[must_use]
    pub fn speed(&self) -> f32 {
        finite(self.body().velocity.length() as f32)
    }

    /// The unit vector along its velocity, or `None` at rest.
    #[must_use]
    pub fn heading(&self) -> Option<V> {
        self.body().velocity.direction().map(Wide::narrow)
    }

    /// Moves for `dt`: truncates the force, divides by the mass, and truncates the new velocity.
    ///
    /// A force that is not finite counts as none.
    pub fn apply(&mut self, force: V, dt: Duration) {
        let (body, dt) = (self.body(), dt.as_secs_f64());
        let force = Wide::checked(force).unwrap_or(Wide::ZERO).truncated(body.max_force);
        let velocity = (body.velocity + force * (dt / body.mass)).truncated(body.max_speed);
        self.velocity = velocity.narrow();
        self.position = (body.position + velocity * dt).narrow();
    }

    /// The sum of `(weight, force)` pairs, truncated to `max_force`.
    #[must_use]
    pub fn blend(&self, forces: impl IntoIterator<Item = (f32, V)>) -> V {
        let weighted = forces
            .into_iter()
            .filter_map(|(weight, force)| Some(Wide::checked(force)? * f64::from(finite(weight))));
        weighted.fold(Wide::ZERO, |sum, force| sum + force).truncated(amount(self.max_force)).narrow()
    }

    /// Shares the vehicle's strength out in order: each force gets what those before it left.
    ///
    /// The iterator is not read further once nothing is left.
    #[must_use]
    pub fn prioritise(&self, forces: impl IntoIterator<Item = V>) -> V {
        let strength = self.body().strength();
        let (mut sum, mut left) = (Wide::ZERO, strength);
        for force in forces.into_iter().filter_map(Wide::checked) {
            sum = sum + force.truncated(left);
            left -= force.length();
            // A force at full strength may have been rounded down.
            if left <= strength * 1e-6 {
                break;
            }
        }
        sum.narrow()
    }

    pub(super) fn body(&self) -> Body<N> {
        Body {
            position: Wide::repaired(self.position),
            velocity: Wide::repaired(self.velocity),
            mass: amount(self.mass).max(LEAST_MASS),
            max_force: amount(self.max_force),
            max_speed: amount(self.max_speed),
            response: self.response.max(LEAST_RESPONSE).as_secs_f64(),
        }
    }
}

/// A vehicle whose numbers are safe to compute with.
pub(super) struct Body<const N: usize> {
    pub position: Wide<N>,
    pub velocity: Wide<N>,
    pub mass: f64,
    pub max_force: f64,
    pub max_speed: f64,
    pub response: f64,
}

impl<const N: usize> Body<N> {
    /// The force of an all-out effort. A vehicle that is very strong for its mass needs no more than
    /// reverses it within its response time.
    pub fn strength(&self) -> f64 {
        self.max_force.min(2.0 * self.mass * self.max_speed / self.response)
    }

    /// Never zero, so that it can be divided by.
    pub fn acceleration(&self) -> f64 {
        (self.strength() / self.mass).max(1e-30)
    }

    /// The force that turns its velocity into `desired`.
    pub fn steer(&self, desired: Wide<N>) -> Wide<N> {
        let change = desired.truncated(self.max_speed) - self.velocity;
        (change * (self.mass / self.response)).truncated(self.max_force)
    }

    /// The room in which it stops from `speed`: braking with a tenth in hand, and then four response
    /// times, which is what damps the last stretch critically.
    pub fn stopping_distance(&self, speed: f64) -> f64 {
        speed * speed / (1.8 * self.acceleration()) + 4.0 * self.response * speed
    }

    /// The inverse of [`Self::stopping_distance`].
    pub fn speed_to_stop_in(&self, distance: f64) -> f64 {
        let lag = 2.0 * self.response;
        distance / (lag + libm::sqrt(lag * lag + distance / (1.8 * self.acceleration())))
    }
}
