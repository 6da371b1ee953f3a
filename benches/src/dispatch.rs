//! What W1 to W3 share: random events, dealt round-robin to 64 machines.
//!
//! Every contestant keeps each action as code of its own, as a game's actions would be. Looking
//! the checksum's constants up in a table would be faster, and would measure nothing.

use std::rc::Rc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::race::{Contestant, Workload};

const EVENTS: usize = 1 << 18;
const MACHINES: usize = 64;

/// The context: what the actions have done, and the value of every guard.
#[derive(Default)]
pub struct Trace {
    /// A checksum for each region.
    sums: [u64; 4],
    /// True three times in four.
    pub flag: bool,
}

impl Trace {
    /// The entry action of state `id`.
    #[inline(always)]
    pub fn enter(&mut self, region: usize, id: u8) {
        self.add(region, 2 * u64::from(id));
    }

    /// The exit action of state `id`.
    #[inline(always)]
    pub fn exit(&mut self, region: usize, id: u8) {
        self.add(region, 2 * u64::from(id) + 1);
    }

    #[inline(always)]
    fn add(&mut self, region: usize, k: u64) {
        self.sums[region] = self.sums[region].rotate_left(5).wrapping_add(k);
    }
}

/// A machine under test.
pub trait Stepper<E>: 'static {
    /// A machine that has entered its initial states.
    fn started(trace: &mut Trace) -> Self;

    /// Handles one event. Implementations are never inlined.
    fn step(&mut self, trace: &mut Trace, event: &E);
}

/// Implements [`Stepper`] for a walkon chart.
macro_rules! chart_stepper {
    ($chart:ty, $event:ty) => {
        impl $crate::dispatch::Stepper<$event> for $chart {
            fn started(trace: &mut Trace) -> Self {
                let mut chart = Self::new();
                chart.start(trace).expect("no limit is reached");
                chart
            }

            #[inline(never)]
            fn step(&mut self, trace: &mut Trace, event: &$event) {
                self.dispatch(trace, event).expect("no limit is reached");
            }
        }
    };
}
pub(crate) use chart_stepper;

/// Builds a workload whose contestants all get the same events.
pub struct Dealer<E> {
    events: Rc<[(E, bool)]>,
    /// The workload so far.
    pub workload: Workload,
}

impl<E: Copy + 'static> Dealer<E> {
    /// Draws the events evenly from `deck`.
    pub fn new(name: &str, deck: &[E]) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let draw = |_| (deck[random.random_range(0..deck.len())], random.random_ratio(3, 4));
        Self {
            events: (0..EVENTS).map(draw).collect(),
            workload: Workload {
                name: name.to_owned(),
                unit: "event",
                units: EVENTS,
                contestants: Vec::new(),
            },
        }
    }

    /// Adds a contestant.
    #[must_use]
    pub fn with<M: Stepper<E>>(mut self, name: &'static str) -> Self {
        let (events, mut trace) = (Rc::clone(&self.events), Trace::default());
        let mut machines: [M; MACHINES] = std::array::from_fn(|_| M::started(&mut trace));
        let round = move || {
            for (index, (event, flag)) in events.iter().enumerate() {
                trace.flag = *flag;
                machines[index % MACHINES].step(&mut trace, event);
            }
            trace.sums.iter().fold(0u64, |all, sum| all.rotate_left(16) ^ sum)
        };
        self.workload.contestants.push(Contestant::new(name, round));
        self
    }
}
