use core::array::from_fn;
use core::time::Duration;

use walkon::steering::{Route, Vehicle, Wander};

use crate::digest::Digest;

/// Hashes every behaviour's force on a small flock, in 2D and 3D, over 1,000 uneven steps.
pub fn steer_hash(seed: u64) -> u64 {
    let mut digest = Digest::new();
    fly::<2>(seed, &mut digest);
    fly::<3>(seed, &mut digest);
    digest.0
}

fn fly<const N: usize>(seed: u64, digest: &mut Digest) {
    let point = |index: usize| -> [f32; N] { from_fn(|axis| (index * (7 + 4 * axis) % 13) as f32 * 1.3) };
    let (path, rocks) = ([1, 2, 3, 4].map(point), [([7.0; N], 2.5), (point(7), 1.5)]);
    let mut flock: [_; 5] = from_fn(|index| Vehicle::new(point(index)).with_mass(0.7 + index as f32 / 3.0));
    let mut minds: [_; 5] = from_fn(|index| (Wander::new(seed ^ index as u64), Route::looped(2.0)));
    let (mut swerves, mut waypoints) = (0, 0);

    for frame in 0..1000 {
        let dt = Duration::from_nanos(16_666_667 * (1 + frame % 5));
        let others = flock.map(|other| (other.position, other.velocity));
        let (positions, (leader, pace)) = (others.map(|other| other.0), others[0]);
        for (bird, (whim, route)) in flock.iter_mut().zip(&mut minds) {
            let heading_for = route.waypoint();
            let forces = [
                bird.seek(leader),
                bird.flee(leader),
                bird.arrive(leader),
                bird.pursue(leader, pace),
                bird.evade(leader, pace),
                bird.brake(),
                bird.wander(whim, dt),
                bird.separate(2.0, positions),
                bird.align(6.0, others),
                bird.cohere(6.0, positions),
            ];
            let (swerve, urges) = (bird.avoid(rocks), bird.blend(forces.map(|force| (0.05, force))));
            bird.apply(bird.prioritise([swerve, urges, bird.follow(route, &path)]), dt);
            digest.add((forces.map(|force| force.map(f32::to_bits)), bird.position.map(f32::to_bits)));
            swerves += u32::from(swerve != [0.0; N]);
            waypoints += u32::from(route.waypoint() != heading_for);
        }
    }
    assert!(swerves > 50 && waypoints > 10, "a flight in which little happens proves little");
}
