//! Applies the game's tuning, which is not saved, to values that were added to the code after the save was written.
//!
//! serde gives a value that is nested in the game's own types no way to receive an argument, so
//! the tuning is kept in a thread-local for the length of the load.

use alloc::vec::Vec;
use core::any::TypeId;
use core::cell::RefCell;

use crate::draw::datum::{DataChange, Tune};
use crate::draw::source::{Origin, Seeded, Source};
use crate::draw::tunable::Setting;
use crate::{Gene, GeneInfo, Machine, Npc, Tuning};

std::thread_local! {
    /// For each call of `while_loading` in progress, the type that its tuning is for, and that tuning.
    static TUNINGS: RefCell<Vec<(TypeId, Tuning<()>)>> = const { RefCell::new(Vec::new()) };
}

impl<N: Machine + 'static> Tuning<N> {
    /// Runs `load` with this tuning in force. Each `N` that `load` deserialises on this thread gets the values that its
    /// save lacks from this tuning, as a new `N` would. Saved values are kept.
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
        /// Pops the tuning even if `load` panics.
        struct Scope;

        impl Drop for Scope {
            fn drop(&mut self) {
                TUNINGS.with_borrow_mut(Vec::pop);
            }
        }

        TUNINGS.with_borrow_mut(|tunings| tunings.push((TypeId::of::<N>(), self.copy_for())));
        let _scope = Scope;
        load()
    }
}

/// The `given` values of the innermost `while_loading` tuning that has any for `N`.
pub(super) fn given_while_loading<N: Npc>() -> Option<N::Given> {
    TUNINGS
        .try_with(|all| all.borrow().iter().rev().find_map(|(_, tuning)| tuning.given.get::<N>()).cloned())
        .ok()?
}

/// The genes of a saved NPC, tuned by the innermost `while_loading` tuning for its type.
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
        ask(self.npc, |tuning| tuning.setting(tunable))
    }

    fn data_change(&self, variant: usize, part: usize, number: usize) -> Option<DataChange> {
        ask(self.npc, |tuning| tuning.data_change(variant, part, number))
    }
}

/// Tunes a new chart before a save is read into it. Its parameters are skipped, since they came from that save.
pub fn tune_loaded<C: Machine + 'static>(chart: &mut C) {
    let changes = (0..).map_while(|number| ask(TypeId::of::<C>(), |tuning| tuning.data_change(0, 0, number)));
    changes.filter(|change| !change.is_parameter).for_each(|change| change.make(chart, Tune::New));
}

/// Calls `question` with the innermost `while_loading` tuning for the type `subject`.
fn ask<T>(subject: TypeId, question: impl FnOnce(&Tuning<()>) -> Option<T>) -> Option<T> {
    TUNINGS.try_with(|tunings| question(&tunings.borrow().iter().rfind(|(id, _)| *id == subject)?.1)).ok()?
}
