//! A source of genes that also changes the declared numbers, and can keep a log of the draws.

use alloc::vec::Vec;
use core::{any::Any, cell::RefCell};

use super::Tuning;
use super::data::DataSettings;
use crate::draw::datum::DataChange;
use crate::draw::key::Key;
use crate::draw::lineage::Lineage;
use crate::draw::order::Seat;
use crate::draw::source::{Origin, Record, Source};
use crate::draw::tunable::Setting;
use crate::{Gene, GeneInfo, Npc, SpawnError};

pub struct Tuned<'a, S> {
    pub genes: S,
    pub settings: &'a [Option<Setting>],
    pub given: Option<&'a dyn Any>,
    pub data: &'a DataSettings,
    pub log: Option<&'a RefCell<Log>>,
}

/// The draws that were not rejected, in the order in which they were made.
#[derive(Default)]
pub struct Log {
    pub records: Vec<Record>,
    /// The part and the field of each datum that was set.
    pub data: Vec<(usize, usize)>,
    /// The index of the first record that a `require` may still reject.
    provisional: usize,
}

impl<S: Source> Source for Tuned<'_, S> {
    const REDRAWS: bool = S::REDRAWS;
    const IS_TUNED: bool = true;

    fn origin(&self) -> Origin {
        self.genes.origin()
    }

    fn gene(&self, position: usize, info: &GeneInfo, attempt: u32) -> Gene {
        self.genes.gene(position, info, attempt)
    }

    fn lineage(&self, key: Key) -> Lineage {
        self.genes.lineage(key)
    }

    fn given(&self) -> Option<&dyn Any> {
        self.genes.given().or(self.given)
    }

    fn seat(&self) -> Seat {
        self.genes.seat()
    }

    fn setting(&self, tunable: usize) -> Option<Setting> {
        self.settings.get(tunable).copied().flatten()
    }

    fn data_change(&self, variant: usize, part: usize, number: usize) -> Option<DataChange> {
        let change = self.data.change(variant, part, number)?;
        if let Some(mut log) = self.log.map(RefCell::borrow_mut)
            && change.value.is_some()
            && !log.data.contains(&(part, change.field))
        {
            log.data.push((part, change.field));
        }
        Some(change)
    }

    fn drew(&self, record: Record) {
        if let Some(log) = self.log {
            log.borrow_mut().records.push(record);
        }
    }

    fn begins(&self, attempt: u32) {
        if let Some(log) = self.log {
            let Log { records, provisional, .. } = &mut *log.borrow_mut();
            if attempt == 0 {
                *provisional = records.len();
            }
            records.truncate(*provisional);
        }
    }
}

impl<N: Npc> Tuning<N> {
    /// Spawns an NPC, and also returns its draws, as far as it got.
    pub(super) fn logged(
        &self,
        genes: impl Source,
        variant: Option<N::Variant>,
    ) -> (Result<N, SpawnError>, Log) {
        let log = RefCell::default();
        let npc = N::__draw(Tuned { log: Some(&log), ..self.over(genes) }, variant);
        (npc, log.into_inner())
    }
}
