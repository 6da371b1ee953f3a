//! Behaviours with one target.

use super::Vehicle;
use super::vector::{Vector, Wide};
use super::vehicle::Body;

impl<V: Vector<N>, const N: usize> Vehicle<V, N> {
    /// Heads for `target` at top speed, and so runs through it.
    #[must_use]
    pub fn seek(&self, target: V) -> V {
        self.relative_to(target, |body, offset| offset.with_length(body.max_speed))
    }

    /// Heads away from `threat` at top speed, however far it is.
    #[must_use]
    pub fn flee(&self, threat: V) -> V {
        self.relative_to(threat, escape)
    }

    /// Heads for `target` and stops on it. When to brake follows from the mass and `max_force`.
    #[must_use]
    pub fn arrive(&self, target: V) -> V {
        self.relative_to(target, |body, offset| offset.with_length(body.speed_to_stop_in(offset.length())))
    }

    /// Heads for where it can first meet a quarry that keeps its velocity.
    #[must_use]
    pub fn pursue(&self, position: V, velocity: V) -> V {
        let velocity = Wide::checked(velocity).unwrap_or(Wide::ZERO);
        self.relative_to(position, |body, offset| {
            let time = interception(offset, velocity, body.max_speed)
                .unwrap_or_else(|| soonest_meeting(offset, velocity, body.max_speed));
            (offset + velocity * time).with_length(body.max_speed)
        })
    }

    /// Flees from where a threat will be by the time that it could be met.
    #[must_use]
    pub fn evade(&self, position: V, velocity: V) -> V {
        let velocity = Wide::checked(velocity).unwrap_or(Wide::ZERO);
        self.relative_to(position, |body, offset| {
            escape(body, offset + velocity * soonest_meeting(offset, velocity, body.max_speed))
        })
    }

    /// Comes to rest. There is no friction, so a vehicle that is given no force coasts.
    #[must_use]
    pub fn brake(&self) -> V {
        self.body().steer(Wide::ZERO).narrow()
    }

    /// Steers for the velocity that `desire` makes of the offset to `point`.
    fn relative_to(&self, point: V, desire: impl FnOnce(&Body<N>, Wide<N>) -> Wide<N>) -> V {
        let body = self.body();
        let force = Wide::checked(point).map(|point| body.steer(desire(&body, point - body.position)));
        force.unwrap_or(Wide::ZERO).narrow()
    }
}

/// From on top of the threat any way is out, so it keeps going or takes the first axis.
fn escape<const N: usize>(body: &Body<N>, offset: Wide<N>) -> Wide<N> {
    let away = (offset * -1.0).direction().or_else(|| body.velocity.direction());
    away.unwrap_or(Wide::axis(0)) * body.max_speed
}

/// The least time at which `|offset + velocity * time| = speed * time`.
fn interception<const N: usize>(offset: Wide<N>, velocity: Wide<N>, speed: f64) -> Option<f64> {
    let (squared, receding) = (offset.dot(offset), offset.dot(velocity));
    let discriminant = receding * receding + squared * (speed * speed - velocity.dot(velocity));
    // This form of the root also holds when the speeds are equal.
    let time = squared / (libm::sqrt(discriminant) - receding);
    (time.is_finite() && time >= 0.0).then_some(time)
}

/// When they would meet if each ran at the other. A prediction so short never passes the vehicle.
fn soonest_meeting<const N: usize>(offset: Wide<N>, velocity: Wide<N>, speed: f64) -> f64 {
    let closing = speed + velocity.length();
    if closing > 0.0 { offset.length() / closing } else { 0.0 }
}
