//! Behaviours among neighbours.

use super::Vehicle;
use super::vector::{Vector, Wide, amount};
use super::vehicle::Body;

impl<V: Vector<N>, const N: usize> Vehicle<V, N> {
    /// Separation: pushes away from the positions within `range`.
    ///
    /// Each push grows from nothing at `range` to full strength at half of it. Here and in
    /// [`align`](Self::align) and [`cohere`](Self::cohere), a neighbour at exactly the vehicle's position
    /// is taken for the vehicle itself, so a whole flock can be passed.
    #[must_use]
    pub fn separate(&self, range: f32, positions: impl IntoIterator<Item = V>) -> V {
        let (body, range) = (self.body(), amount(range));
        let pushes = positions
            .into_iter()
            .filter_map(|position| offset_within(&body, range, position))
            .map(|offset| offset.with_length(1.0 - range / offset.length()));
        (pushes.fold(Wide::ZERO, |sum, push| sum + push).truncated(1.0) * body.strength()).narrow()
    }

    /// Alignment: matches the mean velocity of the `(position, velocity)` pairs within `range`.
    #[must_use]
    pub fn align(&self, range: f32, neighbours: impl IntoIterator<Item = (V, V)>) -> V {
        let (body, range) = (self.body(), amount(range));
        let velocities = neighbours.into_iter().filter_map(|(position, velocity)| {
            offset_within(&body, range, position).and_then(|_| Wide::checked(velocity))
        });
        mean(velocities).map_or(Wide::ZERO, |velocity| body.steer(velocity)).narrow()
    }

    /// Cohesion: pulls towards the centre of the positions within `range`.
    ///
    /// The pull grows from nothing at the centre to full strength at `range` from it.
    #[must_use]
    pub fn cohere(&self, range: f32, positions: impl IntoIterator<Item = V>) -> V {
        let (body, range) = (self.body(), amount(range));
        let offsets = positions.into_iter().filter_map(|position| offset_within(&body, range, position));
        mean(offsets).map_or(Wide::ZERO, |centre| centre * (body.strength() / range)).narrow()
    }
}

fn offset_within<const N: usize>(body: &Body<N>, range: f64, position: impl Vector<N>) -> Option<Wide<N>> {
    let offset = Wide::checked(position)? - body.position;
    let squared = offset.dot(offset);
    (squared > 0.0 && squared < range * range).then_some(offset)
}

fn mean<const N: usize>(vectors: impl Iterator<Item = Wide<N>>) -> Option<Wide<N>> {
    let (sum, count) = vectors.fold((Wide::ZERO, 0.0), |(sum, count), vector| (sum + vector, count + 1.0));
    (count > 0.0).then(|| sum * (1.0 / count))
}
