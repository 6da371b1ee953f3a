use core::time::Duration;

use glam::{Vec2, Vec3, Vec3A, vec2};
use walkon::steering::Vehicle;

use crate::support::at_origin;

#[test]
fn the_force_is_truncated_then_divided_and_the_velocity_truncated() {
    let mut cart = at_origin().with_mass(4.0).with_max_force(10.0).with_max_speed(5.0);
    let trace = [(); 3].map(|()| {
        cart.apply(vec2(300.0, 400.0), Duration::from_secs(1));
        (cart.velocity, cart.position)
    });
    let expected = [(1.0, 1.0), (2.0, 3.0), (2.0, 5.0)];
    assert_eq!(trace, expected.map(|(speed, way)| (vec2(1.5, 2.0) * speed, vec2(1.5, 2.0) * way)));
    assert_eq!((cart.speed(), cart.heading()), (5.0, Some(vec2(0.6, 0.8))));
    assert_eq!(at_origin().heading(), None);
}

#[test]
fn no_time_is_no_movement() {
    let before = at_origin().with_velocity(Vec2::X).with_mass(0.0);
    let mut after = before;
    after.apply(Vec2::Y, Duration::ZERO);
    assert_eq!(after, before);
}

#[test]
fn blending_weighs_and_truncates() {
    assert_eq!(at_origin().blend([(2.0, Vec2::X), (-0.5, vec2(0.0, 6.0))]), vec2(2.0, -3.0));
    assert_eq!(at_origin().blend([(30.0, Vec2::X), (40.0, Vec2::Y)]), vec2(6.0, 8.0));
    assert_eq!(at_origin().blend([(1.0, Vec2::NAN), (f32::NAN, Vec2::X), (1.0, Vec2::Y)]), Vec2::Y);
    assert_eq!(at_origin().blend([]), Vec2::ZERO);
}

#[test]
fn a_later_priority_gets_what_is_left() {
    let mut forces = [Vec2::ZERO, Vec2::NAN, vec2(7.0, 0.0), vec2(0.0, 9.0), Vec2::ONE].into_iter();
    assert_eq!(at_origin().prioritise(&mut forces), vec2(7.0, 3.0));
    assert_eq!(forces.next(), Some(Vec2::ONE));
}

#[test]
fn every_vector_type_gives_the_same_force_without_annotations() {
    let (from, to) = ([1.0, 2.0, 3.0], [-4.0, 0.5, 9.0]);
    let force = Vehicle::new(from).seek(to);
    assert_eq!(Vehicle::new(Vec3::from(from)).seek(to.into()).to_array(), force);
    assert_eq!(Vehicle::new(Vec3A::from(from)).seek(to.into()).to_array(), force);
    assert_eq!(Vehicle::new(mint::Vector3::from(from)).seek(to.into()), force.into());
    assert_eq!(Vehicle::new((1.0, 2.0, 3.0)).seek(to.into()), force.into());
    assert_eq!(Vehicle::new(Vec2::ZERO).seek(Vec2::Y).y, 10.0);
}
