use glam::{Vec2, Vec3, vec2, vec3};
use walkon::steering::Vehicle;

use crate::support::{RATES, at_origin, journey, least, most, step};

#[test]
fn seek_and_flee_steer_by_desired_less_present_velocity() {
    let runner = at_origin().with_velocity(vec2(0.0, 1.0)).with_max_force(1000.0);
    assert_eq!(runner.seek(vec2(30.0, 40.0)), vec2(30.0, 30.0));
    assert_eq!(runner.flee(vec2(30.0, 40.0)), vec2(-30.0, -50.0));
    assert_eq!(runner.brake(), vec2(0.0, -10.0));
}

#[test]
fn a_threat_on_the_same_spot_is_still_fled() {
    assert_eq!(at_origin().flee(Vec2::ZERO), vec2(10.0, 0.0));
    assert_eq!(at_origin().with_velocity(Vec2::Y).evade(Vec2::ZERO, Vec2::ZERO), vec2(0.0, 10.0));
}

#[test]
fn arrive_stops_on_the_target_without_overshoot() {
    for rate in [10, 30, 240] {
        for (mass, max_force) in [(1.0, 10.0), (80.0, 100.0), (0.0, 10.0), (1.0, f32::INFINITY)] {
            for distance in [0.1, 3.0, 30.0] {
                let start = at_origin().with_mass(mass).with_max_force(max_force);
                let trip = journey(start, rate, 15, |cart| cart.arrive(vec2(distance, 0.0)));
                let case = format!("{rate} Hz, {distance} away, {start:?}");
                assert!(most(trip.iter().map(|cart| cart.position.x)) <= distance, "{case}");
                let end = trip.last().unwrap();
                assert!(distance - end.position.x < 1e-3 && end.speed() < 1e-2, "{case}: {end:?}");
            }
        }
    }
}

#[test]
fn arrive_cruises_first_and_recovers_from_a_sideways_start_in_3d() {
    let target = vec3(20.0, 10.0, -5.0);
    let start = Vehicle::new(Vec3::ZERO).with_velocity(vec3(-3.0, 0.0, 4.0));
    let trip = journey(start, 30, 9, |drone| drone.arrive(target));
    assert!(trip[90].speed() > 4.99);
    assert!(trip.last().unwrap().position.distance(target) < 1e-3);
}

/// The seconds until a quarry that crosses in front is within reach.
fn time_to_catch(rate: u32, velocity: Vec2, chase: fn(&Vehicle<Vec2>, Vec2, Vec2) -> Vec2) -> Option<f32> {
    let (mut hunter, mut quarry) = (at_origin(), vec2(-20.0, 20.0));
    let dt = step(rate).as_secs_f32();
    let steps = (0..rate * 40).position(|_| {
        hunter.apply(chase(&hunter, quarry, velocity), step(rate));
        quarry += velocity * dt;
        hunter.position.distance(quarry) < 0.5
    });
    steps.map(|steps| steps as f32 * dt)
}

#[test]
fn pursuit_intercepts_sooner_than_seek() {
    let seek = |hunter: &Vehicle<Vec2>, quarry, _| hunter.seek(quarry);
    for rate in RATES {
        let [pursuing, seeking] =
            [Vehicle::pursue, seek].map(|chase| time_to_catch(rate, vec2(4.5, 0.0), chase).unwrap());
        assert!(pursuing < 4.5 && seeking > 1.5 * pursuing, "{pursuing} s and {seeking} s");
        for speed in [5.0, 6.0] {
            assert!(time_to_catch(rate, vec2(speed, 0.0), Vehicle::pursue).is_some());
        }
        assert_eq!(time_to_catch(rate, vec2(6.0, 0.0), seek), None);
    }
}

#[test]
fn a_quarry_too_fast_to_catch_is_still_chased() {
    assert_eq!(at_origin().pursue(vec2(5.0, 0.0), vec2(50.0, 0.0)), vec2(10.0, 0.0));
}

#[test]
fn evading_leaves_the_line_of_a_charge_sooner_than_fleeing() {
    let charge = vec2(9.0, 0.0);
    let nearest = |escape: fn(&Vehicle<Vec2>, Vec2, Vec2) -> Vec2| {
        let (mut bull, mut gaps) = (vec2(-15.0, -0.5), Vec::new());
        journey(at_origin(), 60, 8, |prey| {
            bull += charge / 60.0;
            gaps.push(prey.position.distance(bull));
            escape(prey, bull, charge)
        });
        least(gaps)
    };
    let (evading, fleeing) = (nearest(Vehicle::evade), nearest(|prey, bull, _| prey.flee(bull)));
    assert!(evading > 1.3 * fleeing, "{evading} and {fleeing}");
}
