//! Hot reloading of an NPC type. A new source is accepted only if it differs from the compiled one in literal numbers
//! alone.

mod compare;
mod numbers;
mod start;

use alloc::{boxed::Box, vec::Vec};
use std::sync::{Mutex, Once, OnceLock};

use compare::{Build, compare};
pub use numbers::{Literal, Numbers, Role};
pub use start::{carry_over, started_since_reload};
pub(super) use start::{note_reload, reopen};

use crate::Npc;
use crate::draw::range::Ranged;
use crate::reload::{Refusal, Report, Subscriber, lock, subscribe};

/// The reload state of one NPC type, which is kept in a `static`.
pub struct Reloaded {
    build: OnceLock<Build>,
    subscription: Once,
    standing: Mutex<Standing>,
}

struct Standing {
    numbers: &'static Numbers,
    reloads: usize,
    refusals: Vec<Refusal>,
}

impl Reloaded {
    /// The state before any reload.
    #[must_use]
    #[expect(clippy::new_without_default, reason = "it is only ever a static")]
    pub const fn new() -> Self {
        let standing = Standing { numbers: Numbers::AS_BUILT, reloads: 0, refusals: Vec::new() };
        Self { build: OnceLock::new(), subscription: Once::new(), standing: Mutex::new(standing) }
    }

    /// The present numbers of `N`, which was built from `source`.
    pub fn numbers<N: Npc>(
        &'static self,
        path: &'static str,
        source: &'static str,
        literals: &'static [Literal],
    ) -> &'static Numbers {
        self.subscription.call_once(|| {
            let (tunables, counts) = (N::__TUNABLES, N::__COUNTS);
            self.build.get_or_init(|| Build { path, source, literals, tunables, counts });
            subscribe(self);
        });
        lock(&self.standing).numbers
    }
}

impl Subscriber for Reloaded {
    fn path(&self) -> &'static str {
        self.build.get().map_or("", |build| build.path)
    }

    fn consider(&self, source: &str) -> bool {
        let Some(build) = self.build.get() else { return false };
        let (outcome, mut standing) = (compare(build, source), lock(&self.standing));
        standing.refusals.clear();
        match outcome {
            Err(refusals) => standing.refusals = refusals,
            Ok(numbers) if numbers.changes == standing.numbers.changes => {}
            Ok(numbers) => {
                // Tunings hold `'static` references to the tables, so each reload leaks a row for each tunable.
                standing.numbers = Box::leak(Box::new(numbers));
                standing.reloads += 1;
                return true;
            }
        }
        false
    }

    fn report(&self) -> Report {
        let Standing { reloads, refusals, .. } = &*lock(&self.standing);
        Report { path: self.path(), reloads: *reloads, refusals: refusals.clone(), ..Report::default() }
    }
}

/// The current value of literal number `index`, whose compiled value is `built`.
pub fn reloaded<N: Npc, T: Ranged>(index: usize, built: T) -> T {
    let change = N::__numbers().changes.iter().find(|change| change.literal == index);
    change.map_or(built, |change| T::of(change.value))
}
