//! Draws what a patch has added under the game's tuning, which a save does not hold.
//!
//! serde gives a value that is nested in the game's own types no way to receive an argument, so
//! the tuning is kept in a thread-local for the length of the load.

use alloc::vec::Vec;
use core::any::TypeId;
use core::cell::RefCell;

use crate::draw::source::{Origin, Seeded, Source};
use crate::draw::tunable::Setting;
use crate::tuning::given::Held;
use crate::{Gene, GeneInfo, Npc, Tuning};

std::thread_local! {
    /// For each call of `while_loading` in progress, the NPC's type and its settings by tunable.
    static TUNINGS: RefCell<Vec<(TypeId, Vec<Option<Setting>>)>> = const { RefCell::new(Vec::new()) };
    /// For each of those calls, the values that its tuning was given.
    static GIVEN: RefCell<Vec<Held>> = const { RefCell::new(Vec::new()) };
}

impl<N: Npc + 'static> Tuning<N> {
    /// Runs `load`. Each `N` that it deserializes on this thread draws what its save lacks with
    /// these numbers, as [`spawn`](Self::spawn) would. Saved values stand.
    ///
    /// The NPCs may be anywhere inside what is loaded. For several types of NPC, nest the calls.
    ///
    /// ```
    /// # #[cfg(feature = "toml")] {
    /// use serde::{Deserialize, Serialize};
    /// use walkon::{Tuning, prelude::*};
    ///
    /// variants! {
    ///     #[derive(Serialize)] npc Shipped {}
    ///     #[derive(Deserialize)] npc Patched { params { arrows: u8 in 5..=20; } }
    /// }
    ///
    /// let save = serde_json::to_string(&Shipped::spawn(7, 0)?)?;
    /// let tuning = Tuning::<Patched>::from_toml("params.arrows = { min = 100, max = 200 }")?;
    /// let archer: Patched = tuning.while_loading(|| serde_json::from_str(&save))?;
    /// assert_eq!(archer.params().arrows, tuning.spawn(7, 0)?.params().arrows);
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn while_loading<R>(&self, load: impl FnOnce() -> R) -> R {
        /// Ends the call even if `load` panics.
        struct Scope;

        impl Drop for Scope {
            fn drop(&mut self) {
                TUNINGS.with_borrow_mut(Vec::pop);
                GIVEN.with_borrow_mut(Vec::pop);
            }
        }

        let given = self.given.clone();
        let settings = (0..N::__TUNABLES.len()).map(|tunable| self.setting(tunable)).collect();
        TUNINGS.with_borrow_mut(|tunings| tunings.push((TypeId::of::<N>(), settings)));
        GIVEN.with_borrow_mut(|all| all.push(given));
        let _scope = Scope;
        load()
    }
}

/// The given values of the innermost tuning that is being loaded with for `N`, and has any.
pub(super) fn given_while_loading<N: Npc>() -> Option<N::Given> {
    GIVEN.try_with(|all| all.borrow().iter().rev().find_map(Held::get::<N>).cloned()).ok()?
}

/// The genes of a saved NPC, under the innermost tuning that is being loaded with for its type.
pub(super) struct WhileLoading {
    pub genes: Seeded,
    pub npc: TypeId,
}

impl Source for WhileLoading {
    const REDRAWS: bool = true;
    const IS_TUNED: bool = true;

    fn origin(&self) -> Origin {
        self.genes.origin()
    }

    fn gene(&self, position: usize, info: &GeneInfo, attempt: u32) -> Gene {
        self.genes.gene(position, info, attempt)
    }

    fn setting(&self, tunable: usize) -> Option<Setting> {
        let found = TUNINGS.try_with(|tunings| {
            *tunings.borrow().iter().rfind(|(npc, _)| *npc == self.npc)?.1.get(tunable)?
        });
        found.ok()?
    }
}
