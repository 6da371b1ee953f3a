use core::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use walkon::steering::{Route, Vehicle, Wander};

fn number() -> impl Strategy<Value = f32> + Clone {
    let edges = &[f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e-45, -0.0];
    prop_oneof![4 => select(&[0.0, 1.0]), 2 => select(edges), 3 => -9.0..9.0_f32, 1 => any::<f32>()]
}

fn time() -> impl Strategy<Value = Duration> + Clone {
    select(vec![Duration::ZERO, Duration::from_nanos(1), Duration::from_millis(16), Duration::MAX])
}

fn stays_finite_and_within_limits<const N: usize>() {
    let vector = || proptest::array::uniform::<_, N>(number());
    let cases = (
        [vector(), vector(), vector()],
        vec(vector(), 0..5),
        [(); 8].map(|()| number()),
        [(); 3].map(|()| time()),
    );
    let config =
        Config { cases: 3000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() };
    let length = |vector: [f32; N]| vector.iter().map(|&x| f64::from(x).powi(2)).sum::<f64>().sqrt();
    let is_within = |vector, limit: f32| {
        length(vector).is_finite() && length(vector) <= f64::from(limit.max(0.0)) * 1.000_001 + 1e-44
    };

    let outcome =
        TestRunner::new(config).run(&cases, |([position, velocity, other], points, numbers, times)| {
            let (
                [mass, max_force, max_speed, radius, range, weight, pace, turn_rate],
                [dt, response, period],
            ) = (numbers, times);
            let mut vehicle =
                Vehicle::new(position).with_velocity(velocity).with_mass(mass).with_radius(radius);
            (vehicle.max_force, vehicle.max_speed, vehicle.response) = (max_force, max_speed, response);
            let mut whim =
                Wander::new(u64::MAX).with_pace(pace).with_turn_rate(turn_rate).with_period(period);
            let (mut open, mut looped) = (Route::open(range), Route::looped(range));
            let crowd = || points.iter().copied().chain([position]);

            for target in crowd() {
                let forces = [
                    vehicle.seek(target),
                    vehicle.flee(target),
                    vehicle.arrive(target),
                    vehicle.pursue(target, other),
                    vehicle.evade(target, other),
                    vehicle.brake(),
                    vehicle.wander(&mut whim, dt),
                    vehicle.avoid(crowd().map(|centre| (centre, range))),
                    vehicle.follow(&mut open, &points),
                    vehicle.follow(&mut looped, &points),
                    vehicle.separate(range, crowd()),
                    vehicle.align(range, crowd().map(|at| (at, other))),
                    vehicle.cohere(range, crowd()),
                    vehicle.blend(crowd().map(|force| (weight, force))),
                    vehicle.prioritise(crowd()),
                ];
                prop_assert!(forces.iter().all(|&force| is_within(force, max_force)), "{forces:?}");
                prop_assert!(
                    vehicle.speed().is_finite() && vehicle.heading().is_none_or(|way| is_within(way, 1.0))
                );
                vehicle.apply(target, dt);
                prop_assert!(
                    is_within(vehicle.position, f32::INFINITY) && is_within(vehicle.velocity, max_speed)
                );
            }
            Ok(())
        });
    outcome.unwrap();
}

#[test]
fn any_numbers_give_finite_results_in_2d() {
    stays_finite_and_within_limits::<2>();
}

#[test]
fn any_numbers_give_finite_results_in_3d() {
    stays_finite_and_within_limits::<3>();
}

#[test]
fn huge_and_tiny_offsets_keep_their_direction() {
    assert_eq!(Vehicle::new([f32::MIN, 0.0]).seek([f32::MAX, 0.0]), [10.0, 0.0]);
    assert_eq!(Vehicle::new([0.0, 0.0]).seek([0.0, 1e-45]), [0.0, 10.0]);
}

#[test]
fn a_target_that_is_not_finite_gives_no_force() {
    let runner = Vehicle::new([1.0, 1.0]).with_velocity([1.0, 0.0]);
    assert_eq!([runner.seek([f32::NAN, 0.0]), runner.flee([f32::INFINITY, 0.0])], [[0.0; 2]; 2]);
}
