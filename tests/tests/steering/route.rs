use core::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};
use walkon::steering::{Route, Vehicle};

use crate::support::{RATES, at_origin, journey, least, most};

const BOW_TIE: [Vec2; 4] = [vec2(0.0, 0.0), vec2(12.0, 12.0), vec2(12.0, 0.0), vec2(0.0, 12.0)];

/// The journey, and the points that it came within 1 of, in order.
fn drive(
    start: Vehicle<Vec2>,
    route: &mut Route,
    points: &[Vec2],
    rate: u32,
    seconds: u32,
) -> (Vec<Vehicle<Vec2>>, Vec<usize>) {
    let trip = journey(start, rate, seconds, |cart| cart.follow(route, points));
    let near = |cart: &Vehicle<Vec2>| points.iter().position(|point| point.distance(cart.position) < 1.0);
    let mut visits: Vec<usize> = trip.iter().filter_map(near).collect();
    visits.dedup();
    (trip, visits)
}

fn distance_to_loop(position: Vec2, points: &[Vec2]) -> f32 {
    least(points.iter().zip(points.iter().cycle().skip(1)).map(|(&from, &to)| {
        let share = (position - from).dot(to - from) / from.distance_squared(to);
        position.distance(from.lerp(to, share.clamp(0.0, 1.0)))
    }))
}

#[test]
fn a_loop_that_crosses_itself_is_followed_in_order_and_closely() {
    for rate in RATES {
        for mass in [0.0, 1.0, 8.0] {
            let mut route = Route::looped(0.5);
            let (trip, visits) = drive(at_origin().with_mass(mass), &mut route, &BOW_TIE, rate, 55);
            assert_eq!(visits[..7], [0, 1, 2, 3, 0, 1, 2], "{rate} Hz, mass {mass}");
            let stray = most(trip.iter().map(|cart| distance_to_loop(cart.position, &BOW_TIE)));
            assert!(stray < 0.5 && !route.is_finished(), "{rate} Hz, mass {mass}: {stray}");
        }
    }
}

#[test]
fn an_open_route_starts_at_its_first_point_and_stops_on_its_last() {
    for radius in [0.0, 0.5] {
        let mut route = Route::open(radius);
        let (trip, visits) = drive(Vehicle::new(vec2(20.0, 5.0)), &mut route, &BOW_TIE, 30, 35);
        assert_eq!((visits, route.waypoint(), route.is_finished()), (vec![0, 1, 2, 3], 3, true));
        assert!(trip.last().unwrap().position.distance(BOW_TIE[3]) < 1e-3);
    }
}

#[test]
fn a_route_may_double_back_repeat_a_point_or_hold_a_bad_one() {
    let far = vec2(10.0, 0.0);
    let points = [Vec2::ZERO, far, far, Vec2::NAN, Vec2::ZERO, Vec2::INFINITY];
    let mut route = Route::open(0.5);
    assert_eq!(drive(at_origin(), &mut route, &points, 30, 10).1, [0, 1, 0]);
    assert!(route.is_finished());
}

#[test]
fn close_points_on_a_straight_do_not_slow_it_and_the_end_is_not_overrun() {
    let points: Vec<Vec2> = (0..=100).map(|x| vec2(x as f32 * 0.3, 0.0)).collect();
    let (trip, _) = drive(at_origin().with_mass(3.0), &mut Route::open(0.5), &points, 30, 12);
    assert!(trip[70..130].iter().all(|cart| cart.speed() > 4.99));
    assert!((29.99..=30.001).contains(&most(trip.iter().map(|cart| cart.position.x))));
}

#[test]
fn a_heavy_vehicle_keeps_to_a_helix() {
    let on_helix = |turns: f32| (Vec2::from_angle(turns * TAU) * 4.0).extend(turns * 3.0);
    let points: Vec<Vec3> = (0..=80).map(|index| on_helix(index as f32 / 40.0)).collect();
    let mut route = Route::open(0.5);
    let trip =
        journey(Vehicle::new(points[0]).with_mass(5.0), 30, 30, |drone| drone.follow(&mut route, &points));
    let stray = most(trip.iter().map(|drone| (drone.position.truncate().length() - 4.0).abs()));
    assert!(route.is_finished() && stray < 0.5, "{stray}");
}

#[test]
fn a_stray_returns_to_the_line_well_before_its_end() {
    let (points, mut route) = ([Vec2::ZERO, vec2(100.0, 0.0)], Route::open(0.5));
    drive(at_origin(), &mut route, &points, 30, 1);
    let (trip, _) = drive(Vehicle::new(vec2(5.0, 8.0)), &mut route, &points, 30, 5);
    assert!(trip.last().unwrap().position.y.abs() < 0.05);
}

#[test]
fn it_can_be_sent_to_any_point() {
    let mut route = Route::looped(0.5);
    route.head_for(99);
    assert_eq!(drive(Vehicle::new(vec2(5.0, 20.0)), &mut route, &BOW_TIE, 30, 12).1[..3], [3, 0, 1]);
}

#[test]
fn no_point_stops_it_and_one_point_holds_it() {
    let (runner, mut route) = (at_origin().with_velocity(Vec2::X), Route::open(1.0));
    assert_eq!((runner.follow(&mut route, &[]), route.is_finished()), (runner.brake(), true));
    let (trip, _) = drive(runner, &mut Route::looped(1.0), &[vec2(3.0, 3.0)], 30, 6);
    assert!(trip.last().unwrap().position.distance(vec2(3.0, 3.0)) < 1e-3);
}
