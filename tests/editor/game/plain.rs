//! Uses of the generated items in plain Rust.

use walkon::prelude::*;

use crate::derived::{Captain, Veteran, VeteranStateId};
use crate::doors::{Gate, GateStateId};
use crate::guards::{Sentry, SentryData, SentryState, SentryStateId, Stimulus};
use crate::morale::{Morale, MoraleInputs};
use crate::npcs::{Watchman, WatchmanVariant};
use crate::world::Yard;

pub fn watch(grounds: &mut Yard) -> Option<bool> {
    let mut guard = Sentry::with(SentryData { courage: 1.0, ..Default::default() });
    guard.dispatch(grounds, &Stimulus::Noise).ok()?;
    let walked = guard.strolling_data().map(|data| data.paces);
    let is_idle = guard.is_in(SentryStateId::Resting) && guard.data().patience.is_zero();
    let is_busy = guard.is_in(SentryStateId::FightingLunging);
    let is_alert = guard.state() == Some(SentryState::Wary);
    Some(is_idle || is_busy || is_alert || walked.is_some())
}

pub fn promote(veteran: &Veteran) -> Option<Captain> {
    let is_proud =
        veteran.is_in(VeteranStateId::Saluting) && veteran.data().scars > 0 && veteran.data().jumpy;
    let is_tired = veteran.is_in(VeteranStateId::Resting); // limit: A copy
    (is_proud && !is_tired).then(Captain::new)
}

pub fn hire(grounds: &mut Yard) -> Option<f32> {
    let mut hired = Watchman::spawn_as(WatchmanVariant::Coward, 7, 0).ok()?;
    hired.remove_dog(grounds).ok()?;
    let _ = hired.brain_mut();
    hired.dog().map(|_| hired.params().nerve)
}

pub fn flees() -> Option<bool> {
    let verdict = Morale { caution: 20.0 }.infer(MoraleInputs { enemy: 4 }).ok()?;
    Some(verdict.tactic.retreat > verdict.panic)
}

pub fn is_open(gate: &Gate) -> bool {
    gate.is_in(GateStateId::Ajar) && gate.data().creaks > 0
}
