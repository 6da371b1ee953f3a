//! Converts between a machine's packed fields and the interpreter's memory.

use alloc::vec::Vec;
use core::time::Duration;

use walkon_model::interpreter::Memory;
use walkon_model::{Life, StateId};

use super::{Edition, Hot, View};
use crate::Nanos;
use crate::chart::Gaps;
use crate::random::Stream;
use crate::state::NodeKind;

/// All of a machine but the user's data and events.
pub struct Fields<'a> {
    pub hot: &'a mut Hot,
    pub positions: &'a mut [u16],
    pub history: &'a mut [u16],
    pub timers: &'a mut [Nanos],
    pub kept_timers: &'a mut [Nanos],
    pub stopwatches: &'a mut [Nanos],
    pub marks: &'a mut [u8],
    /// By purpose, those that the build has.
    pub streams: [Option<&'a mut Stream>; 3],
    pub gaps: &'a mut Gaps,
    pub owed_done: &'a mut [bool],
}

impl Fields<'_> {
    pub(super) fn view(&self, edition: &'static Edition) -> View<'_> {
        View { edition, positions: self.positions, marks: self.marks }
    }

    pub(super) fn stream(&mut self, purpose: walkon_model::Stream) -> &mut Stream {
        self.streams[purpose as usize].as_deref_mut().unwrap_or(&mut self.hot.spare_streams[purpose as usize])
    }

    /// Whether `state` is active, or a `resume` keeps it.
    pub(super) fn lasts(&self, edition: &'static Edition, state: StateId) -> bool {
        self.view(edition).is_active(state)
            || edition.plan().keeper_of(state.0, &|slot| self.history[slot]).is_some()
    }

    pub(super) fn unpack<E>(&self, edition: &'static Edition) -> Memory<E> {
        let (mut memory, view, nodes) = (Memory::new(edition.chart), self.view(edition), edition.tree.nodes);
        edition.chart.ids().for_each(|state| memory.is_active[state.0] = view.is_active(state));
        for (history, record) in edition.plan().histories.iter().zip(&mut memory.histories) {
            let inside = history.owner..nodes[history.owner].end.into();
            let was_active = |node: usize| match history.slot_of(nodes, nodes[node].region.into()) {
                Some(slot) => nodes[node].holds(self.history[slot]),
                None => nodes[history.owner].kind == NodeKind::Parallel,
            };
            *record = (self.history[history.slot] != 0).then(|| {
                Vec::from_iter((0..nodes.len()).map(|node| inside.contains(&node) && was_active(node)))
            });
        }
        for (transition, timer) in edition.timed.iter().zip(edition.plan().timers) {
            if transition.is_cooldown() || memory.is_active[timer.node] {
                memory.timers[transition.id.0] = self.timers[timer.slot].to_duration();
            }
            memory.kept_timers[transition.id.0] =
                timer.kept_slot.and_then(|slot| self.kept_timers[slot].to_duration());
        }
        for (state, time) in edition.layout.stopwatches.iter().zip(&*self.stopwatches) {
            memory.elapsed[state.0] = Duration::from_nanos(time.get());
        }
        for placed in &edition.marks {
            memory.marks.extend(core::iter::repeat_n(placed.mark, placed.read(self.marks) as usize));
        }
        memory
    }

    /// Packs `memory` into the fields. Stale values that the interpreter leaves are dropped, so that machines that will
    /// behave alike compare as equal.
    pub(super) fn pack<E>(&mut self, edition: &'static Edition, memory: &Memory<E>) {
        let (nodes, nanos) =
            (edition.tree.nodes, |left: Option<Duration>| left.map_or(Nanos::NEVER, Nanos::from));
        self.positions.fill(0);
        for (node, _) in nodes.iter().zip(&memory.is_active).filter(|(_, is_active)| **is_active) {
            self.positions[usize::from(node.region)] = node.first;
        }
        self.history.fill(0);
        for (history, record) in edition.plan().histories.iter().zip(&memory.histories) {
            let Some(was_active) = record else { continue };
            for node in (history.owner..nodes[history.owner].end.into()).filter(|&node| was_active[node]) {
                if let Some(slot) = history.slot_of(nodes, nodes[node].region.into()) {
                    self.history[slot] = nodes[node].first;
                }
            }
        }
        self.timers.fill(Nanos::NEVER);
        for (transition, timer) in edition.timed.iter().zip(edition.plan().timers) {
            let is_active = memory.is_active[timer.node];
            if transition.is_cooldown() || is_active {
                self.timers[timer.slot] = nanos(memory.timers[transition.id.0]);
            }
            if let Some(slot) = timer.kept_slot {
                let is_kept = !is_active && self.lasts(edition, transition.source);
                self.kept_timers[slot] = nanos(memory.kept_timers[transition.id.0].filter(|_| is_kept));
            }
        }
        for (slot, &state) in edition.layout.stopwatches.iter().enumerate() {
            self.stopwatches[slot] =
                if self.lasts(edition, state) { memory.elapsed[state.0].into() } else { Nanos::ZERO };
        }
        self.marks.fill(0);
        for placed in memory.marks.iter().filter_map(|&mark| edition.mark(mark)) {
            if !matches!(placed.life, Life::State(state) if !self.lasts(edition, state)) {
                placed.write(self.marks, placed.read(self.marks).saturating_add(1));
            }
        }
    }
}
