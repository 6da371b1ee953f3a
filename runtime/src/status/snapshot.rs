//! A chart's fields, as its generated `status` hands them over.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Debug;

use super::reader::Reader;
use super::support::{Answers, debug_text};
use super::{MachineStatus, Status, StoredEvent};
use crate::Nanos;
use crate::chart::{Backlog, Held, Letter, Shape, Signal};
use crate::state::Node;

/// The fields of one machine, without their types.
pub struct Snapshot<'a> {
    /// The time left in each slot.
    pub timers: &'a [Nanos],
    /// The same for the states that a `resume` keeps.
    pub kept_timers: &'a [Nanos],
    /// The time of each state that reads `self.elapsed()`.
    pub stopwatches: &'a [Nanos],
    /// The bits of its tasks and decisions.
    pub marks: &'a [u8],
    pub(super) outline: &'static str,
    pub(super) nodes: &'static [Node],
    /// See `Places`.
    pub(crate) places: &'static str,
    pub(super) positions: Vec<u16>,
    pub(super) history: Vec<u16>,
    /// Each field after the number of its store.
    pub(crate) data: Vec<(usize, Option<String>)>,
    /// The signals and timers that a synchronous chart has yet to sense.
    pub(super) sensed_codes: Vec<u16>,
    /// Without its states and cooldowns.
    pub(super) machine: MachineStatus,
}

impl Snapshot<'_> {
    /// What every chart has.
    pub fn of<M: Shape>(chart: &M, places: &'static str) -> Self {
        let nodes = crate::chart::shape::nodes(chart);
        let regions = nodes.iter().map(|node| usize::from(node.region) + 1).max().unwrap_or(0);
        Self {
            timers: &[],
            kept_timers: &[],
            stopwatches: &[],
            marks: &[],
            outline: chart.__outline().0,
            nodes,
            places,
            positions: (0..regions).map(|region| chart.position(region)).collect(),
            history: Vec::new(),
            data: Vec::new(),
            sensed_codes: Vec::new(),
            machine: MachineStatus::new(chart.is_started(), chart.ending()),
        }
    }

    /// The positions that its histories have recorded.
    pub fn history(&mut self, positions: &[impl Copy + Into<u16>]) {
        self.history = positions.iter().map(|&position| position.into()).collect();
    }

    /// The next field of `store`.
    #[inline]
    pub fn datum(&mut self, store: usize, value: Option<&dyn Debug>) {
        self.data.push((store, value.map(debug_text)));
    }

    /// The events that it has deferred.
    pub fn deferred<E, A, const N: usize>(
        &mut self,
        all: &Backlog<Held<E, A>, N>,
        text: &dyn Fn(&E) -> String,
    ) {
        for held in all.iter() {
            let deferred_by = held.holder.map(|node| self.nodes[usize::from(node)].name);
            self.machine.stored.push(StoredEvent { event: text(&held.event), deferred_by, time_left: None });
        }
    }

    /// The events that it has sent itself.
    pub fn sent<E, A, const N: usize>(
        &mut self,
        all: &Backlog<Letter<E, A>, N>,
        text: &dyn Fn(&E) -> String,
    ) {
        for letter in all.iter() {
            let time_left = letter.left.map(|left| core::time::Duration::from_nanos(left.get()));
            self.machine.stored.push(StoredEvent {
                event: text(&letter.event),
                deferred_by: None,
                time_left,
            });
        }
    }

    /// What its next step will sense.
    pub fn sensed<E, const N: usize>(&mut self, all: &Backlog<Signal<E>, N>, text: &dyn Fn(&E) -> String) {
        for signal in all.iter() {
            match signal {
                Signal::Event(event) => {
                    self.machine.stored.push(StoredEvent {
                        event: text(event),
                        deferred_by: None,
                        time_left: None,
                    });
                }
                Signal::Code(code) => self.sensed_codes.push(*code),
            }
        }
    }

    /// Reads all this by the chart's model.
    #[inline]
    #[must_use]
    pub fn status(self, answers: Answers<'_>) -> Status {
        let chart = crate::embedded::decode(self.outline).chart;
        Status { machines: Vec::from([Reader::new(&chart, &self, answers).machine()]) }
    }
}
