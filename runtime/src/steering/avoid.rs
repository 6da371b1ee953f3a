//! Obstacle avoidance.

use super::Vehicle;
use super::vector::{Vector, Wide, amount};
use super::vehicle::Body;

/// The most of a swerve that is braking. The rest is sideways, so a vehicle slides off what it faces.
const MOST_BRAKING: f64 = 0.95;

impl<V: Vector<N>, const N: usize> Vehicle<V, N> {
    /// Swerves round the circles or spheres, given as `(centre, radius)`, that lie in its way.
    ///
    /// It looks as far ahead as it needs to stop, and gives no force when that stretch is clear, so it
    /// belongs first in [`prioritise`](Self::prioritise). A vehicle inside an obstacle is pushed out.
    #[must_use]
    pub fn avoid(&self, obstacles: impl IntoIterator<Item = (V, f32)>) -> V {
        let body = self.body();
        let heading = body.velocity.direction().unwrap_or(Wide::ZERO);
        let reach = body.stopping_distance(body.velocity.length());

        let (mut escape, mut urgency) = (Wide::ZERO, 0.0_f64);
        for (centre, radius) in obstacles {
            let Some(centre) = Wide::checked(centre) else { continue };
            let (offset, radius) = (centre - body.position, amount(radius) + amount(self.radius));
            let margin = margin(&body, radius);
            let miss = (offset - heading * offset.dot(heading).max(0.0).min(reach)).length();
            if margin > 0.0 && miss < radius + margin {
                let danger = ((radius + margin - miss) / margin).min(1.0);
                let gap = (offset.length() - radius).max(0.0) + margin / 4.0;
                escape = escape + swerve(offset, radius, heading) * (danger / (gap * gap));
                urgency = urgency.max(danger);
            }
        }
        escape.with_length(urgency * body.strength()).narrow()
    }
}

/// The band round an obstacle across which the force rises from nothing to full strength.
fn margin<const N: usize>(body: &Body<N>, radius: f64) -> f64 {
    (radius / 4.0).min(2.0 * body.response * body.max_speed)
}

/// The shortest way out of the cone of headings that hit: sideways from afar, and backwards up close.
fn swerve<const N: usize>(offset: Wide<N>, radius: f64, heading: Wide<N>) -> Wide<N> {
    let Some(towards) = offset.direction() else {
        return heading.direction().unwrap_or(Wide::axis(0));
    };
    if heading.dot(towards) <= 0.0 {
        return towards * -1.0;
    }
    // Head-on, what is left of the heading is rounding error, and may point anywhere.
    let drift = heading.across(towards);
    let side = if drift.length() > 1e-6 { drift.with_length(1.0) } else { towards.sideways() };
    let braking = (radius / offset.length()).min(MOST_BRAKING);
    side * libm::sqrt(1.0 - braking * braking) - towards * braking
}
