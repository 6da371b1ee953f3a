use glam::{Vec2, Vec3, vec2};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use walkon::steering::{Vehicle, Wander};

use crate::support::{at_origin, least, most, step};

#[test]
fn each_rule_sees_only_others_in_range() {
    let bird = at_origin();
    let with = |neighbour| [Vec2::ZERO, neighbour, vec2(0.0, 4.0), Vec2::NAN];
    assert_eq!(bird.separate(3.0, with(vec2(2.0, 0.0))), vec2(-5.0, 0.0));
    assert_eq!(bird.separate(3.0, with(vec2(1e-30, 0.0))), vec2(-10.0, 0.0));
    assert_eq!(bird.cohere(4.0, with(vec2(2.0, 0.0))), vec2(5.0, 0.0));
    assert_eq!(bird.align(3.0, with(vec2(2.0, 0.0)).map(|at| (at, at / 4.0))), vec2(5.0, 0.0));
}

#[test]
fn a_bird_alone_is_left_to_coast() {
    let bird = at_origin().with_velocity(Vec2::X);
    assert_eq!([bird.separate(3.0, []), bird.align(3.0, []), bird.cohere(3.0, [])], [Vec2::ZERO; 3]);
}

fn fly(mut flock: Vec<Vehicle<Vec3, 3>>, seconds: u32) -> Vec<Vehicle<Vec3, 3>> {
    let mut whims: Vec<_> = (0..flock.len() as u64).map(Wander::new).collect();
    for _ in 0..30 * seconds {
        let before = flock.clone();
        let positions = || before.iter().map(|other| other.position);
        for (bird, whim) in flock.iter_mut().zip(&mut whims) {
            let force = bird.blend([
                (2.0, bird.separate(2.0, positions())),
                (0.5, bird.align(8.0, before.iter().map(|other| (other.position, other.velocity)))),
                (1.0, bird.cohere(8.0, positions())),
                (0.3, bird.wander(whim, step(30))),
            ]);
            bird.apply(force, step(30));
        }
    }
    flock
}

fn assert_flocks(flock: &[Vehicle<Vec3, 3>]) {
    let order = flock.iter().map(|bird| bird.heading().unwrap()).sum::<Vec3>().length() / flock.len() as f32;
    let gaps =
        || (0..flock.len()).flat_map(|a| (0..a).map(move |b| flock[a].position.distance(flock[b].position)));
    let (nearest, farthest) = (least(gaps()), most(gaps()));
    assert!(order > 0.98 && nearest > 1.3 && farthest < 8.0, "{order}, {nearest}, {farthest}");
}

#[test]
fn a_flock_aligns_gathers_and_keeps_apart() {
    let mut rng = StdRng::seed_from_u64(1);
    let mut draw = || Vec3::from_array([(); 3].map(|()| rng.random_range(-1.0..1.0)));
    let birds = (0..20).map(|_| Vehicle::new(draw() * 6.0).with_velocity(draw() * 3.0));
    assert_flocks(&fly(birds.collect(), 12));
}

#[test]
fn birds_that_start_on_one_spot_spread_out() {
    assert_flocks(&fly(vec![Vehicle::default(); 8], 8));
}
