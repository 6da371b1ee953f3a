//! Who plays whom, on which seed. No result changes it, which is what lets a run be cut into shards.

use super::Setup;
use crate::random::Random;

/// The seeds of the first `rounds` trials of a run with this `seed`. More rounds only add to the list.
///
/// They are even and odd by turns, and under 2^53, so that any reader of JSON keeps them exact.
pub fn seeds(seed: u64, rounds: usize) -> impl ExactSizeIterator<Item = u64> {
    let mut random = Random::new(seed, u64::from_be_bytes(*b"trials__"));
    (0..rounds).map(move |round| random.trial_seed(round))
}

pub(super) struct Schedule {
    is_tournament: bool,
    seeds: Vec<u64>,
    /// The entrants, shuffled, so that the order of entry does not decide who meets whom.
    seats: Vec<usize>,
}

/// The unit of work: one entrant alone, or two from both sides.
pub(super) struct Meeting {
    pub round: usize,
    pub seed: u64,
    /// For each game, the entrants in the order of their sides.
    pub games: Vec<Vec<usize>>,
    /// The entrants whose results count. One that stands in for a bye has had its round already.
    pub counted: Vec<usize>,
}

impl Schedule {
    pub fn new(setup: &Setup, entrants: usize) -> Self {
        let mut seats: Vec<_> = (0..entrants).collect();
        Random::new(setup.seed, u64::from_be_bytes(*b"seating_")).shuffle(&mut seats);
        Self { is_tournament: setup.is_tournament, seeds: seeds(setup.seed, setup.rounds).collect(), seats }
    }

    pub fn meetings(&self) -> usize {
        self.seeds.len() * self.per_round()
    }

    fn per_round(&self) -> usize {
        if self.is_tournament { self.seats.len().div_ceil(2) } else { self.seats.len() }
    }

    pub fn meeting(&self, index: usize) -> Meeting {
        let (round, table) = (index / self.per_round(), index % self.per_round());
        let seed = self.seeds[round];
        if !self.is_tournament {
            return Meeting { round, seed, games: vec![vec![table]], counted: vec![table] };
        }
        // The circle method: an odd ring of seats folds about a pivot, which meets the one seat outside it.
        let ring = (self.seats.len() - 1) | 1;
        let pivot = pivot(round, ring);
        let is_bye = table == 0 && ring == self.seats.len();
        let facing = match table {
            _ if is_bye => (pivot + 1) % ring,
            0 => ring,
            _ => (pivot + ring - table) % ring,
        };
        let (one, other) = (self.seats[(pivot + table) % ring], self.seats[facing]);
        let counted = if is_bye { vec![one] } else { vec![one, other] };
        Meeting { round, seed, games: vec![vec![one, other], vec![other, one]], counted }
    }
}

/// Visits every seat before it repeats one. Adjacent pivots would split a large field into neighbourhoods
/// that never meet, even through others, and whose ratings could not be compared. So the order is scrambled.
fn pivot(round: usize, ring: usize) -> usize {
    let bits = ring.next_power_of_two().trailing_zeros();
    let mask = (1_u64 << bits) - 1;
    let mut seat = (round % ring) as u64;
    // Each step permutes `0..=mask`, so repeating them until the seat is in the ring permutes the ring.
    loop {
        for _ in 0..3 {
            seat = seat.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1) & mask;
            seat ^= seat >> (bits / 2 + 1);
        }
        if seat < ring as u64 {
            return seat as usize;
        }
    }
}
