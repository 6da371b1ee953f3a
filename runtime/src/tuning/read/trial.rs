//! Tries a tuning out, to catch what only shows in a spawn: a range that another parameter
//! empties, or a `require` that can no longer be met.

use alloc::{format, vec::Vec};

use super::Mistake;
use crate::draw::source::Seeded;
use crate::draw::tunable::Setting;
use crate::machine::survey::IfNpc;
use crate::tuning::section::variant_weights;
use crate::{Npc, Tuning};

/// How many NPCs of each variant are tried.
const TRIALS: u64 = 64;

pub struct Trial<'a, N> {
    /// Each setting that is found at fault is removed from this tuning.
    pub tuning: &'a mut Tuning<N>,
    /// Where each setting was read.
    pub lines: &'a [Option<usize>],
    pub mistakes: &'a mut Vec<Mistake>,
}

impl<N> IfNpc<N> for Trial<'_, N> {
    fn run(self)
    where
        N: Npc,
    {
        while let Some((culprit, message)) = first_failure(self.tuning) {
            self.mistakes.push(Mistake { line: self.lines[culprit], message });
            self.tuning.settings[culprit] = None;
        }
    }
}

/// The index of the tunable at fault, and the error message.
fn first_failure<N: Npc>(tuning: &Tuning<N>) -> Option<(usize, alloc::string::String)> {
    tuning.changes().next()?;
    for (position, &variant) in N::VARIANTS.iter().enumerate() {
        let weight = variant_weights(N::__TUNABLES).nth(position).and_then(|tunable| tuning.setting(tunable));
        if weight == Some(Setting::Number(0.0)) {
            continue;
        }
        for index in 0..TRIALS {
            let spawn = |tuning: &Tuning<N>| N::__draw(tuning.over(Seeded::new(0, index)), Some(variant));
            // A failure that the declaration has anyway is not the file's fault.
            if let (Err(mut error), Ok(_)) = (spawn(tuning), spawn(&Tuning::default())) {
                // Take settings away until it works: the last one taken is at fault, and gave the last error.
                let mut fewer = tuning.clone();
                let culprit = tuning.changes().map(|(tunable, _)| tunable).find(|&tunable| {
                    fewer.settings[tunable] = None;
                    spawn(&fewer).map_err(|remaining| error = remaining).is_ok()
                })?;
                let (name, npc, cause) = (N::__TUNABLES[culprit].names[0], N::NAME, error.kind());
                let who = if N::VARIANTS.len() > 1 { format!("{npc} ({variant:?})") } else { npc.into() };
                return Some((
                    culprit,
                    format!("with this `{name}`, not every {who} can be spawned: {cause}"),
                ));
            }
        }
    }
    None
}
