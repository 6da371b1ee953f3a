//! Tries a tuning out, to catch what only shows in a spawn: a range that another parameter
//! empties, or a `require` that can no longer be met.

use alloc::format;

use super::TuningError;
use crate::draw::source::Seeded;
use crate::draw::tunable::Setting;
use crate::tuning::section::variant_weights;
use crate::{Npc, Tuning};

/// How many NPCs of each variant are tried.
const TRIALS: u64 = 64;

pub fn run<N: Npc>(tuning: &Tuning<N>, lines: &[Option<usize>]) -> Result<(), TuningError> {
    if tuning.changes().next().is_none() {
        return Ok(());
    }
    for (position, &variant) in N::VARIANTS.iter().enumerate() {
        let weight = variant_weights(N::__TUNABLES).nth(position).and_then(|tunable| tuning.setting(tunable));
        if weight == Some(Setting::Number(0.0)) {
            continue;
        }
        for index in 0..TRIALS {
            let spawn = |tuning: &Tuning<N>| N::__draw(tuning.over(Seeded::new(0, index)), Some(variant));
            // A failure that the declaration has anyway is not the file's fault.
            if let (Err(error), Ok(_)) = (spawn(tuning), spawn(&Tuning::default())) {
                // Take settings away until it works: the last one taken is at fault.
                let mut fewer = tuning.clone();
                let culprit = tuning.changes().map(|(tunable, _)| tunable).find(|&tunable| {
                    fewer.settings[tunable] = None;
                    spawn(&fewer).is_ok()
                });
                let name = culprit.map_or("", |tunable| N::__TUNABLES[tunable].names[0]);
                let (npc, cause) = (N::NAME, error.kind());
                let who = if N::VARIANTS.len() > 1 { format!("{npc} ({variant:?})") } else { npc.into() };
                let message = format!("with this `{name}`, not every {who} can be spawned: {cause}");
                return Err(TuningError { line: culprit.and_then(|tunable| lines[tunable]), message });
            }
        }
    }
    Ok(())
}
