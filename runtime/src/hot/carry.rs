//! Moves a machine to the latest edition by the rules for loading an older save. Unlike a load, this has the context,
//! so it also updates the pools in which the machine has claims.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::Cell;

use walkon_model::interpreter::Occasion;
use walkon_model::saved::LateFields;
use walkon_model::{Call, Chart, MarkKind, Room, StateId, StoreId, Stream, Transition};

use super::calls::Caller;
use super::fit::amounts;
use super::stash::{Change, Renumbering};
use super::{Edition, Order, Source, View};
use crate::Nanos;
use crate::chart::Gaps;
use crate::pool::Deed;
use crate::save::support::{Repairs, Restored};
use crate::save::wire::Name;
use crate::save::{Misfit, MisfitKind};

/// A `Restored` has arrays of fixed sizes, and is made anew for each machine. Most charts fit the small one.
const SMALL: usize = 48;
const LARGE: usize = 2048;
pub(super) const LARGEST: Room = Room {
    regions: LARGE,
    history_slots: LARGE,
    timers: LARGE,
    timer_slots: LARGE,
    kept_slots: LARGE,
    stopwatches: LARGE,
    mark_bytes: LARGE,
    awaited_done: LARGE,
};

pub(super) fn carry_over(source: &Source, caller: Caller<'_, '_>) {
    let new = source.latest();
    if caller.fields.positions[0] == 0 {
        return caller.fields.hot.move_to(new);
    }
    let (mut repairs, is_small) =
        (Repairs::default(), amounts(new.layout.room).iter().all(|&(_, amount)| amount <= SMALL));
    (if is_small { carry::<SMALL> } else { carry::<LARGE> })(caller, new, &mut repairs);
    source.note_carried(repairs.first.iter().map(repair));
}

fn carry<const N: usize>(mut caller: Caller<'_, '_>, new: &'static Edition, repairs: &mut Repairs) {
    let old = caller.edition;
    let renamed = |state: StateId| match state.0 {
        0 => Some(0),
        node => new.plan().node_named(&Name::new(old.tree.nodes[node].name)),
    };
    let is_finished = caller.fields.view(old).ending().is_some();
    let (mut restored, timer_of) =
        Restored::<N, N, N, N>::carried_over((old.plan(), new.plan()), caller.fields, is_finished, repairs);

    // A store of state data is kept only if it still belongs to the same state. The new edition may give it to another.
    let stays = |built: usize| {
        old.owners[built].and_then(renamed).is_some_and(|node| new.owners[built] == Some(StateId(node)))
    };
    let mut needs_step = caller.fields.gaps == &Gaps::Urgent;
    let (mut to_make, mut lacking) = (Vec::new(), Vec::new());
    for id in new.chart.state_stores() {
        let store = &new.chart[id];
        if !restored.lasts(store.state.0)
            || new.stores[id.0].is_none_or(|built| stays(built.0) && caller.has_store(built.0))
        {
            continue;
        }
        if can_be_made(new.chart, id, &lacking) {
            to_make.push(id);
            continue;
        }
        lacking.push(id);
        needs_step = true;
        if !store.arguments().is_empty() || store.has_claims() {
            restored.restart(store.state.0);
        }
    }
    needs_step |= restored.settle_gaps();
    let (positions, marks, timers) = (restored.positions(), restored.marks(), restored.timers::<N>());
    let view = View { edition: new, positions: &positions, marks: marks.bytes() };
    let is_kept =
        |built: usize| stays(built) && new.owners[built].is_some_and(|owner| restored.lasts(owner.0));

    let held =
        settle_claims(&mut caller, view, &|store| old.stores[store.0].is_some_and(|built| is_kept(built.0)));
    for built in (1..new.owners.len()).filter(|&built| !is_kept(built)) {
        caller.driver.order(None, Order::Drop(built));
    }
    let code = |code: u16| match old.signals.get(usize::from(code)) {
        Some(&signal) => {
            new.signal_code(walkon_model::Signal { state: StateId(renamed(signal.state)?), ..signal })
        }
        None => {
            Some((new.signals.len() + timer_of(&restored, usize::from(code) - old.signals.len())?) as u16)
        }
    };
    let renumbering = Renumbering {
        node: &|node| renamed(StateId(node.into())).map(|node| node as u16),
        code: &code,
        holds: &|node| view.holds_events(StateId(node.into())),
        defers: new.layout.defers,
        posts: new.layout.posts,
        has_released: Cell::new(false),
    };
    let change = if view.is_in_built(0) { Change::Renumber(&renumbering) } else { Change::Clear };
    caller.driver.order(None, Order::Stash(change));

    let fields = &mut *caller.fields;
    let time_of = |state: &StateId| {
        let mut times = old.layout.stopwatches.iter().zip(&*fields.stopwatches);
        times.find(|&(&old, _)| renamed(old) == Some(state.0)).map_or(Nanos::ZERO, |(_, &time)| time)
    };
    let stopwatches: Vec<_> = new.layout.stopwatches.iter().map(time_of).collect();
    copy(fields.stopwatches, &stopwatches, Nanos::ZERO);
    restored.reset_idle(fields.stopwatches);
    copy(fields.positions, &positions, 0);
    copy(fields.history, &restored.history(), 0);
    copy(fields.marks, marks.bytes(), 0);
    copy(fields.timers, timers.slots(), Nanos::NEVER);
    copy(fields.kept_timers, restored.kept_timers::<N>().slots(), Nanos::NEVER);
    copy(fields.owed_done, &restored.owed_done::<N>(), false);
    needs_step |= restored.has_new_endings || fields.owed_done.contains(&true);
    // A synchronous chart handles released events at its next tick anyway.
    needs_step |= renumbering.has_released.get() && !new.chart.is_synchronous();
    fields.hot.has_placeholders &= fields.gaps.any();
    *fields.gaps = Gaps::new(needs_step, timers.has_unstarted());
    fields.hot.move_to(new);

    caller.edition = new;
    for store in to_make.into_iter().filter(|&store| restored.lasts(new.chart[store].state.0)) {
        make(&mut caller, view, store);
    }
    // A state that a `resume` had kept, with its key, may now be active around one that has moved into it.
    for (claim, _) in
        new.claims.iter().filter(|(claim, number)| view.is_active(claim.source) && !held.contains(number))
    {
        caller.tell_pool(claim, Deed::Reclaim);
    }
}

/// Whether a load would compute all of `store` at once, without a step and without the `lacking` stores.
fn can_be_made(chart: &Chart, store: StoreId, lacking: &[StoreId]) -> bool {
    let late = LateFields::of(chart);
    let is_ready = |value: &Call| {
        !late.needs_step(value)
            && !value.needs.state_stores().into_iter().any(|input| lacking.contains(&input))
    };
    chart[store].fields.iter().all(|field| field.value.as_ref().is_some_and(is_ready))
}

fn make(caller: &mut Caller<'_, '_>, view: View<'_>, store: StoreId) {
    let (chart, Some(built)) = (view.edition.chart, view.edition.stores[store.0]) else { return };
    let is_in = Vec::from_iter(chart.ids().map(|state| view.is_active(state)));
    for value in chart[store].fields.iter().flat_map(|field| &field.value) {
        let elapsed = value.needs.stopwatch.map(|state| view.elapsed(state, caller.fields.stopwatches));
        let occasion = Occasion { elapsed: elapsed.unwrap_or_default(), ..Occasion::new(Stream::Steps) };
        caller.call(value, &occasion, &is_in);
    }
    caller.driver.order(None, Order::Close(built.0));
}

/// Releases the pool places, and leaves the waiting lines, that the machine will not have in `new`. Returns the claims
/// that it still holds.
fn settle_claims(caller: &mut Caller<'_, '_>, new: View<'_>, is_kept: &dyn Fn(StoreId) -> bool) -> Vec<u32> {
    let (old, mut held) = (caller.edition, Vec::new());
    let is_in_line =
        |view: View<'_>, claim: &Transition| view.has(MarkKind::InLine(claim.id).of(claim.source));
    for &(claim, number) in old.claims.iter().rev() {
        let heir = new.edition.claims.iter().find(|&&(_, own)| own == number).map(|&(heir, _)| heir);
        // A machine that the reload finishes takes no further step, so it must leave the line now.
        let can_ask = new.ending().is_none()
            && claim.guards.iter().flat_map(|guard| guard.needs.state_stores()).all(is_kept);
        if is_in_line(caller.fields.view(old), claim)
            && !(can_ask && heir.is_some_and(|heir| is_in_line(new, heir)))
        {
            caller.tell_pool(claim, Deed::LeaveLine);
        }
        if caller.fields.view(old).is_active(claim.source) {
            let has_key = old.chart.key_of(claim).is_some_and(|(store, _)| is_kept(store));
            if has_key && heir.is_some_and(|heir| new.is_active(heir.source)) {
                held.push(number);
            } else {
                caller.tell_pool(claim, Deed::GiveBack);
            }
        }
    }
    held
}

fn copy<T: Copy>(field: &mut [T], values: &[T], empty: T) {
    let length = field.len().min(values.len());
    field[..length].copy_from_slice(&values[..length]);
    field[length..].fill(empty);
}

/// What was done about `misfit`, for the workbench.
fn repair(misfit: &Misfit) -> String {
    let name = misfit.name();
    match misfit.kind() {
        MisfitKind::StateGone => format!("`{name}` is gone, so its parent started afresh"),
        MisfitKind::RememberedStateGone => format!("`{name}` is gone, so a history forgot it"),
        MisfitKind::StateInConflict => {
            format!("`{name}` can no longer be active with the others, and was left out")
        }
        MisfitKind::StateIncomplete => format!("`{name}` had nothing active inside, and started afresh"),
        MisfitKind::DataMissing => {
            format!("`{name}` lacked its arguments or its claim, so its parent started afresh")
        }
        MisfitKind::StateInactive => format!("`{name}` is no longer active, so its timer was dropped"),
        _ => misfit.to_string(),
    }
}
