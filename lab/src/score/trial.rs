//! What a game supplies: a way to try NPCs out.

use walkon::Tuning;

use super::Measures;

/// Why a trial failed. `?` makes one from any error, and `.into()` from a string.
pub type TrialError = Box<dyn std::error::Error + Send + Sync>;

/// One NPC against a fixed environment. Any `Fn(N, u64) -> Result<Measures, TrialError>` is one.
///
/// The same NPC and seed must give the same measures.
pub trait Trial<N>: Sync {
    /// Plays `npc` in the environment of `seed`.
    ///
    /// # Errors
    /// Whatever the game likes. The error is recorded, and the run goes on.
    fn run(&self, npc: N, seed: u64) -> Result<Measures, TrialError>;

    /// The tuning under which its NPCs are made. [`Tuned`](super::Tuned) gives a closure one.
    fn tuning(&self) -> Option<&Tuning<N>> {
        None
    }
}

impl<N, F: Fn(N, u64) -> Result<Measures, TrialError> + Sync> Trial<N> for F {
    fn run(&self, npc: N, seed: u64) -> Result<Measures, TrialError> {
        self(npc, seed)
    }
}

/// Two NPCs, head to head. Any `Fn([N; 2], u64) -> Result<[Measures; 2], TrialError>` is one.
///
/// The same NPCs and seed must give the same measures. For ratings, the winner is the side with the higher
/// [`Measures::WIN`] or, without that measure, the higher score.
pub trait Duel<N>: Sync {
    /// Plays the two in the environment of `seed`, and measures each.
    ///
    /// # Errors
    /// Whatever the game likes. The error is recorded, and the run goes on.
    fn run(&self, npcs: [N; 2], seed: u64) -> Result<[Measures; 2], TrialError>;

    /// The tuning under which its NPCs are made. [`Tuned`](super::Tuned) gives a closure one.
    fn tuning(&self) -> Option<&Tuning<N>> {
        None
    }
}

impl<N, F: Fn([N; 2], u64) -> Result<[Measures; 2], TrialError> + Sync> Duel<N> for F {
    fn run(&self, npcs: [N; 2], seed: u64) -> Result<[Measures; 2], TrialError> {
        self(npcs, seed)
    }
}

/// A [`Duel`] as a [`Trial`], against an opponent that the seed decides.
///
/// The NPC takes the first side on even seeds and the second on odd ones. [`seeds`](super::seeds) alternates.
#[derive(Clone, Copy, Debug)]
pub struct Against<D, O> {
    duel: D,
    opponent: O,
}

impl<D, O> Against<D, O> {
    /// Plays `duel` against `opponent(seed)`.
    pub fn new<N>(duel: D, opponent: O) -> Self
    where
        D: Duel<N>,
        O: Fn(u64) -> Result<N, TrialError> + Sync,
    {
        Self { duel, opponent }
    }
}

impl<N, D: Duel<N>, O: Fn(u64) -> Result<N, TrialError> + Sync> Trial<N> for Against<D, O> {
    fn run(&self, npc: N, seed: u64) -> Result<Measures, TrialError> {
        let opponent = (self.opponent)(seed)?;
        if seed.is_multiple_of(2) {
            self.duel.run([npc, opponent], seed).map(|[ours, _]| ours)
        } else {
            self.duel.run([opponent, npc], seed).map(|[_, ours]| ours)
        }
    }

    fn tuning(&self) -> Option<&Tuning<N>> {
        self.duel.tuning()
    }
}
