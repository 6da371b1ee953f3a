use glam::{Vec2, Vec3, vec2, vec3};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use walkon::steering::Vehicle;

use crate::support::{RATES, at_origin, journey, least};

/// Crosses the rocks, and gives the least clearance and how far from the goal it ended.
fn cross(start: Vehicle<Vec2>, rate: u32, goal: Vec2, rocks: &[(Vec2, f32)]) -> (f32, f32) {
    let trip = journey(start, rate, 30, |goat| {
        goat.prioritise([goat.avoid(rocks.iter().copied()), goat.arrive(goal)])
    });
    let gaps = trip.iter().flat_map(|goat| {
        rocks.iter().map(|&(centre, radius)| goat.position.distance(centre) - radius - goat.radius)
    });
    (least(gaps), trip.last().unwrap().position.distance(goal))
}

#[test]
fn what_is_not_in_the_way_gives_no_force() {
    let runner = at_origin().with_velocity(vec2(5.0, 0.0));
    let (behind, beside, distant) = (vec2(-2.0, 0.0), vec2(2.0, 2.0), vec2(50.0, 0.0));
    assert_eq!(runner.avoid([behind, beside, distant].map(|centre| (centre, 1.0))), Vec2::ZERO);
    assert!(runner.with_radius(1.5).avoid([(beside, 1.0)]).y < 0.0);
}

#[test]
fn a_head_on_obstacle_is_passed() {
    for rate in RATES {
        for (mass, radius) in [(1.0, 0.2), (1.0, 2.0), (1.0, 12.0), (5.0, 3.0), (0.0, 2.0)] {
            for way in [Vec2::X, vec2(-0.6, 0.8)] {
                let goat = at_origin().with_mass(mass).with_radius(0.3);
                let (clearance, short) = cross(goat, rate, way * 40.0, &[(way * 20.0, radius)]);
                assert!(clearance > 0.0 && short < 0.01, "{rate} Hz, {mass}, {radius}: {clearance}, {short}");
            }
        }
    }
}

#[test]
fn a_vehicle_at_rest_against_an_obstacle_slides_round_it() {
    let (clearance, short) = cross(at_origin(), 30, vec2(20.0, 0.0), &[(vec2(3.1, 0.0), 3.0)]);
    assert!(clearance > 0.0 && short < 0.01, "{clearance}, {short}");
}

#[test]
fn a_head_on_sphere_is_passed_along_every_axis() {
    for way in [Vec3::X, Vec3::Y, Vec3::NEG_Z, vec3(2.0, 3.0, 6.0) / 7.0] {
        let trip = journey(Vehicle::new(Vec3::ZERO), 30, 12, |drone| {
            drone.prioritise([drone.avoid([(way * 10.0, 3.0)]), drone.arrive(way * 20.0)])
        });
        assert!(least(trip.iter().map(|drone| drone.position.distance(way * 10.0))) > 3.0);
        assert!(trip.last().unwrap().position.distance(way * 20.0) < 0.01);
        assert!(way.y != 0.0 || trip.iter().all(|drone| drone.position.y == 0.0), "it left the ground");
    }
}

#[test]
fn a_vehicle_inside_an_obstacle_gets_out() {
    for centre in [Vec2::ZERO, vec2(0.5, 0.0)] {
        let trip = journey(at_origin(), 30, 2, |goat| goat.avoid([(centre, 3.0)]));
        assert!(trip.last().unwrap().position.distance(centre) > 3.0);
    }
}

#[test]
fn fields_of_rocks_are_crossed_untouched() {
    for seed in 0..40 {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut rocks: Vec<(Vec2, f32)> = Vec::new();
        while rocks.len() < 15 {
            let centre = vec2(rng.random_range(6.0..44.0), rng.random_range(-10.0..10.0));
            let radius = rng.random_range(0.5..2.5);
            if rocks.iter().all(|&(other, size)| other.distance(centre) > radius + size + 2.0) {
                rocks.push((centre, radius));
            }
        }
        let (clearance, short) = cross(at_origin().with_radius(0.3), 30, vec2(50.0, 0.0), &rocks);
        assert!(clearance > 0.0 && short < 0.01, "seed {seed}: {clearance}, {short}");
    }
}

#[test]
fn a_wall_of_overlapping_obstacles_is_not_entered() {
    let wall = [-3.0, -1.0, 1.0, 3.0].map(|y| (vec2(15.0, y), 1.5));
    for rate in RATES {
        assert!(cross(at_origin(), rate, vec2(30.0, 0.0), &wall).0 > 0.0);
    }
}
