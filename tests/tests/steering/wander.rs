use core::time::Duration;

use glam::Vec2;
use walkon::steering::{Vehicle, Wander};

use crate::support::{at_origin, journey, most, step};

fn walk(mut whim: Wander, rate: u32, seconds: u32) -> Vec<Vehicle<Vec2>> {
    journey(at_origin(), rate, seconds, |hen| hen.wander(&mut whim, step(rate)))
}

fn end(whim: Wander, rate: u32, seconds: u32) -> Vec2 {
    walk(whim, rate, seconds).last().unwrap().position
}

#[test]
fn a_seed_takes_nearly_the_same_walk_at_any_rate() {
    let mut gaps: Vec<f32> =
        (0..20).map(Wander::new).map(|whim| end(whim, 30, 20).distance(end(whim, 240, 20))).collect();
    gaps.sort_by(f32::total_cmp);
    assert!(gaps[10] < 1.0 && gaps[17] < 3.0, "after walks of 100: {gaps:?}");
}

#[test]
fn the_state_depends_on_the_time_and_not_on_the_steps() {
    let (mut once, mut often) = (Wander::new(3), Wander::new(3));
    let force = at_origin().wander(&mut once, Duration::from_millis(7500));
    let forces = (0..750).map(|_| at_origin().wander(&mut often, Duration::from_millis(10)));
    assert_eq!((forces.last(), often), (Some(force), once));
}

#[test]
fn seeds_scatter_in_every_direction() {
    let mut quadrants = [0; 4];
    for seed in 0..400 {
        quadrants[end(Wander::new(seed), 10, 5).is_negative_bitmask() as usize] += 1;
    }
    assert!(quadrants.iter().all(|count| (70..130).contains(count)), "{quadrants:?}");
}

#[test]
fn it_keeps_its_pace_and_turns_within_its_rate() {
    for turn_rate in [0.5, 2.0] {
        let trip = walk(Wander::new(5).with_pace(0.5).with_turn_rate(turn_rate), 60, 60);
        assert!(trip[60..].iter().all(|hen| (hen.speed() - 2.5).abs() < 0.05));
        let turns =
            trip[60..].windows(2).map(|pair| pair[0].velocity.angle_to(pair[1].velocity).abs() * 60.0);
        assert!((0.6 * turn_rate..1.05 * turn_rate).contains(&most(turns)));
    }
}
