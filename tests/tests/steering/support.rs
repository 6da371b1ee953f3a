use core::time::Duration;

use glam::Vec2;
use walkon::steering::{Vector, Vehicle};

pub const RATES: [u32; 2] = [30, 240];

pub fn step(rate: u32) -> Duration {
    Duration::from_secs(1) / rate
}

/// The vehicle after each step.
pub fn journey<V: Vector<N>, const N: usize>(
    mut vehicle: Vehicle<V, N>,
    rate: u32,
    seconds: u32,
    mut force: impl FnMut(&Vehicle<V, N>) -> V,
) -> Vec<Vehicle<V, N>> {
    let advance = |_| {
        vehicle.apply(force(&vehicle), step(rate));
        vehicle
    };
    (0..rate * seconds).map(advance).collect()
}

pub fn at_origin() -> Vehicle<Vec2> {
    Vehicle::new(Vec2::ZERO)
}

pub fn least(numbers: impl IntoIterator<Item = f32>) -> f32 {
    numbers.into_iter().reduce(f32::min).unwrap()
}

pub fn most(numbers: impl IntoIterator<Item = f32>) -> f32 {
    numbers.into_iter().reduce(f32::max).unwrap()
}
