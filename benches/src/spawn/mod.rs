//! W5: nine uniform `f32`, three truncated normals and six three-way choices, into a reused `Vec`.

mod by_hand;
mod with_std_rng;
mod with_walkon;

use crate::race::{Contestant, Workload};

const COUNT: usize = 4096;
const SEED: u64 = 5;

/// What was drawn for one NPC.
type Draws = ([f32; 12], [u8; 6]);

fn contestant<N: 'static>(
    name: &'static str,
    spawn: impl Fn(u64) -> N + 'static,
    draws: fn(&N) -> Draws,
) -> Contestant {
    let mut npcs = Vec::with_capacity(COUNT);
    Contestant::new(name, move || {
        npcs.clear();
        npcs.extend((0..std::hint::black_box(COUNT) as u64).map(&spawn));
        // A sample, so that the checksum costs little beside the draws.
        let sample = std::hint::black_box(&npcs).iter().step_by(16).map(draws);
        let bits = sample.flat_map(|(numbers, choices)| {
            numbers.map(f32::to_bits).into_iter().chain(choices.map(u32::from))
        });
        bits.fold(0_u64, |sum, bits| sum.rotate_left(5).wrapping_add(bits.into()))
    })
}

/// The workload with all its contestants.
#[must_use]
pub fn workload() -> Workload {
    let spawn = |index| with_walkon::Recruit::spawn(SEED, index).expect("its ranges are constant");
    let contestants = vec![
        contestant("walkon", spawn, with_walkon::draws),
        contestant("hand", |index| by_hand::spawn(SEED, index), |&draws| draws),
        Contestant {
            is_checked: false,
            ..contestant("StdRng", |index| with_std_rng::spawn(SEED, index), |&draws| draws)
        },
    ];
    Workload { name: "W5 spawn".to_owned(), unit: "NPC", units: COUNT, contestants }
}

/// The normal draw that both rivals use: walkon's own, since no crate has its exact values.
#[inline(always)]
fn normal(quantile: f64) -> f32 {
    use walkon::Distribution;
    (walkon::__private::npc::Normal(75.0, 5.0).quantile(quantile, 60.0, 90.0) as f32).clamp(60.0, 90.0)
}
