//! W6: townsfolk who choose among four needs by score, once a second.
//!
//! Each need is a sequence of three timed steps. The second fails one time in five, and is tried again.
//! In each second a scare sends 1% of them cowering. `peers/` has the rivals that need their own Bevy.

mod by_hand;
mod with_bonsai;
mod with_walkon;

use crate::race::{Contestant, Workload};

/// The length of a tick. All times here are in milliseconds.
pub const TICK: u32 = 16;
/// The time between choices.
pub const THINKING: u32 = 1000;
/// The three steps.
pub const STEPS: [u32; 3] = [1500, 1000, 2000];
/// The wait before the second step is tried again.
pub const RETRY: u32 = 500;
/// How long a scare lasts.
pub const COWERING: u32 = 2000;
/// By how much a need must beat the one that is being met.
pub const MARGIN: u32 = 20_000;
const TICKS_IN_A_ROUND: u32 = 16;
/// Townsfolk join over this many ticks, so that they do not act in step.
pub const JOINING: u32 = 400;

/// All that is not behaviour.
pub struct Town {
    /// For each NPC, when it last met each need.
    met_at: Vec<[u32; 4]>,
    /// The time.
    pub now: u32,
    /// How many needs have been met.
    pub met: u64,
    /// Of who met which need when. It does not depend on the order of the NPCs.
    sum: u64,
}

impl Town {
    /// A town for `count` townsfolk.
    #[must_use]
    pub fn new(count: usize) -> Self {
        Self { met_at: vec![[0; 4]; count], now: 0, met: 0, sum: 0 }
    }

    /// How pressing a need is. Always above zero.
    #[inline]
    #[must_use]
    pub fn score(&self, npc: usize, need: usize) -> u32 {
        1 + (self.now - self.met_at[npc][need]) * (2 + need as u32)
    }

    /// The need with the highest score, and the first of those that tie.
    #[inline]
    #[must_use]
    pub fn best(&self, npc: usize) -> usize {
        (1..4).fold(0, |best, need| if self.score(npc, need) > self.score(npc, best) { need } else { best })
    }

    /// The need that should take the place of `current`, if any.
    #[inline]
    #[must_use]
    pub fn better(&self, npc: usize, current: usize) -> Option<usize> {
        Some(self.best(npc)).filter(|&best| self.score(npc, best) > self.score(npc, current) + MARGIN)
    }

    /// Holds one time in five.
    #[inline]
    #[must_use]
    pub fn is_unlucky(&self, npc: usize) -> bool {
        (npc as u32 ^ self.now.wrapping_mul(0x85eb_ca6b)).wrapping_mul(0x9e37_79b9) < u32::MAX / 5
    }

    /// Ends a need's last step.
    #[inline]
    pub fn meet(&mut self, npc: usize, need: usize) {
        self.met_at[npc][need] = self.now;
        self.met += 1;
        self.sum = self.sum.wrapping_add(u64::from(self.now) * (4 * npc + need + 1) as u64);
    }
}

/// A way to run the townsfolk.
pub trait Folk: 'static {
    /// Adds the next NPC, which makes its first choice in the coming tick.
    fn join(&mut self);

    /// Scares the NPCs in `scared`, and then lets one tick pass.
    fn tick(&mut self, town: &mut Town, scared: &[usize]);
}

/// Runs `count` townsfolk with `folk`, and returns it with the number of needs that they met while they joined.
pub fn contestant(name: &'static str, count: usize, mut folk: impl Folk) -> (Contestant, u64) {
    let (mut town, mut joined, mut scares, mut scared) = (Town::new(count), 0, 0, Vec::new());
    let mut ticks = move |ticks: u32| {
        for _ in 0..ticks {
            town.now += TICK;
            let due = count * town.now as usize / 100_000;
            scared.clear();
            scared.extend((scares..due).map(|scare| scare * 7919 % count).filter(|&npc| npc < joined));
            scares = due;
            while joined < count.min(count * (town.now / TICK) as usize / JOINING as usize) {
                folk.join();
                joined += 1;
            }
            folk.tick(&mut town, &scared);
        }
        (town.sum, town.met)
    };
    let (_, met) = ticks(2 * JOINING);
    (Contestant::new(name, move || ticks(TICKS_IN_A_ROUND).0), met)
}

/// The workload for `count` townsfolk, with the contestants that need no Bevy.
#[must_use]
pub fn workload(count: usize) -> Workload {
    let (walkon, met) = contestant("walkon", count, with_walkon::Townsfolk::default());
    let hand = contestant("hand", count, by_hand::Townsfolk::default()).0;
    let bonsai = rival(contestant("bonsai-bt", count, with_bonsai::Townsfolk::default()), met);
    let (name, units) = ("W6 tasks".to_owned(), count * TICKS_IN_A_ROUND as usize);
    Workload { name, unit: "NPC-tick", units, contestants: vec![walkon, hand, bonsai] }
}

/// How many needs walkon's townsfolk meet while they join.
#[must_use]
pub fn needs_met(count: usize) -> u64 {
    contestant("walkon", count, with_walkon::Townsfolk::default()).1
}

/// A rival that acts on other ticks, and so has another checksum. It must do about as much as is `expected`.
///
/// # Panics
/// If it has met a fifth more needs, or a fifth fewer.
#[must_use]
pub fn rival((contestant, met): (Contestant, u64), expected: u64) -> Contestant {
    assert!(
        met.abs_diff(expected) < expected / 5,
        "{} met {met} needs, and walkon {expected}",
        contestant.name
    );
    Contestant { is_checked: false, ..contestant }
}
