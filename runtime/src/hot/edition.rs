//! One version of a chart, with the tables that the compiler would have made for it.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use walkon_model::{
    Call, Chart, Layout, Life, Mark, MarkKind, Name, ROOT, Route, Signal, StateId, StoreId, Transition,
};

use super::fit::{Fit, address};
use super::plan::{nodes, plan};
use super::source::Build;
use crate::chart::marks::{count, is_set};
use crate::save::chart::{ChartPlan, Restored};
use crate::state::Tree;
use crate::{AnyState, Vocabulary};

pub struct Edition {
    /// The compiled edition is number 0.
    pub(super) number: usize,
    pub(super) outline: &'static str,
    pub(super) essence: String,
    pub(super) chart: &'static Chart,
    pub(super) layout: Layout,
    pub(crate) tree: Tree,
    pub(crate) routes: &'static str,
    pub(super) vocabulary: Vocabulary,
    pub(super) places: &'static str,
    plan: ChartPlan,
    /// By transition, the number of its first route.
    first_routes: Vec<usize>,
    /// In the order of their codes. The codes of `timed` come after these.
    pub(super) signals: Vec<Signal>,
    pub(super) timed: Vec<&'static Transition>,
    pub(super) marks: Vec<PlacedMark>,
    /// For each state, the index of its first mark, followed by the total number of marks.
    first_marks: Vec<usize>,
    /// Each `claim`, with the number that identifies it to pools.
    pub(super) claims: Vec<(&'static Transition, u32)>,
    pub(super) needs_spare_stream: [bool; 3],

    pub(super) built: &'static Chart,
    pub(super) built_tree: &'static Tree,
    /// The build's events and switches, in the order of their numbers.
    pub(super) events: Vec<&'static str>,
    switches: Vec<(StoreId, &'static Name)>,
    /// Indexed by the build's numbers: this edition's state for each compiled state, and the owner of each compiled
    /// store.
    pub(super) states_of_build: Vec<Option<StateId>>,
    pub(super) owners: &'static [Option<StateId>],
    /// As in [`Fit`].
    pub(super) stores: Vec<Option<StoreId>>,
    pieces: Vec<(usize, usize)>,
}

/// A mark, and where a machine keeps it.
pub(super) struct PlacedMark {
    pub mark: Mark,
    pub life: Life,
    bit: usize,
}

impl PlacedMark {
    pub fn read(&self, bytes: &[u8]) -> u32 {
        if self.mark.kind == MarkKind::Retries {
            count(bytes, self.bit)
        } else {
            is_set(bytes, self.bit).into()
        }
    }

    pub fn write(&self, bytes: &mut [u8], value: u32) {
        let (bytes, mask) = (&mut bytes[self.bit / 8..], 1 << (self.bit % 8));
        match (self.mark.kind, value) {
            (MarkKind::Retries, _) => bytes[..4].copy_from_slice(&value.to_le_bytes()),
            (_, 0) => bytes[0] &= !mask,
            _ => bytes[0] |= mask,
        }
    }
}

impl Edition {
    /// `built` is the compiled edition, or `None` while that edition itself is being made.
    pub(super) fn new(
        number: usize,
        outline: &'static str,
        fit: Fit,
        build: &Build,
        built: Option<&Self>,
    ) -> &'static Self {
        let Fit { chart, layout, essence, stores, pieces } = fit;
        let chart: &Chart = Box::leak(Box::new(chart));
        let (built, built_layout) = built.map_or((chart, &layout), |built| (built.chart, &built.layout));

        let states_of_build: Vec<_> = built.ids().map(|old| state_named(chart, built, old)).collect();
        let (mut built_nodes, mut owners) = (vec![0; chart.states.len()], vec![None; built.stores.len()]);
        for (old, state) in (0..).zip(&states_of_build) {
            state.iter().for_each(|state| built_nodes[state.0] = old);
        }
        for (store, old) in chart.stores.iter().zip(&stores) {
            old.iter().for_each(|old| owners[old.0] = Some(store.state));
        }
        let (mut routes, mut first_routes) = (Vec::new(), Vec::new());
        for transition in chart.transitions() {
            first_routes.push(routes.len());
            routes.append(&mut transition.routes());
        }
        let key =
            |chart: &'static Chart, claim| chart.key_of(claim).map(|(store, field)| (store, &field.name));
        let claims = chart.claims_in(ROOT).into_iter().filter_map(|claim| {
            let (store, name) = key(chart, claim)?;
            let own = Some((stores[store.0]?, name));
            let mut numbered = built.claims_in(ROOT).into_iter().zip(build.claims);
            Some((claim, *numbered.find(|&(old, _)| key(built, old) == own)?.1))
        });
        let place =
            |&mark| PlacedMark { mark, life: chart.life_of(mark), bit: layout.marks.bit(mark).unwrap_or(0) };
        let [hears, emits, raises] = chart.vocabulary().map(|names| &*names.leak());
        let nodes = nodes(chart, &layout);

        Box::leak(Box::new(Self {
            number,
            outline,
            essence,
            chart,
            tree: Tree { id_type: build.tree.id_type, nodes, built: built_nodes.leak() },
            routes: chart.route_list(&routes).leak(),
            vocabulary: Vocabulary { hears, emits, raises },
            places: layout.places(chart).leak(),
            plan: plan(chart, &layout, nodes, built, &owners),
            first_routes,
            signals: chart.awaited_signals(),
            timed: chart.states.iter().flat_map(|state| state.timed()).collect(),
            marks: layout.marks.all.iter().map(place).collect(),
            first_marks: (0..=nodes.len())
                .map(|node| layout.marks.all.partition_point(|mark| mark.state.0 < node))
                .collect(),
            claims: claims.collect(),
            needs_spare_stream: walkon_model::Stream::ALL
                .map(|stream| layout.streams.contains(&stream) && !built_layout.streams.contains(&stream)),
            built,
            built_tree: build.tree,
            events: built.known_events(),
            switches: built.switches(),
            states_of_build,
            owners: owners.leak(),
            layout,
            stores,
            pieces,
        }))
    }

    #[must_use]
    pub fn plan(&self) -> &ChartPlan {
        &self.plan
    }

    pub(crate) fn state(&'static self, node: usize) -> AnyState {
        AnyState::in_tree(&self.tree, node)
    }

    pub(super) fn draws_from(&self, purpose: usize) -> bool {
        self.layout.streams.contains(&walkon_model::Stream::ALL[purpose])
    }

    pub(super) fn route_number(&self, route: Route<'_>) -> u16 {
        (self.first_routes[route.transition.id.0] + route.index) as u16
    }

    pub(super) fn signal_code(&self, signal: Signal) -> Option<u16> {
        self.signals.binary_search(&signal).ok().map(|code| code as u16)
    }

    pub(super) fn mark(&self, mark: Mark) -> Option<&PlacedMark> {
        let own = &self.marks[self.first_marks[mark.state.0]..self.first_marks[mark.state.0 + 1]];
        own.iter().find(|placed| placed.mark == mark)
    }

    /// The build's number for `call`, which must be this chart's own.
    pub(super) fn piece(&self, call: &Call) -> Option<usize> {
        let place = self.pieces.binary_search_by_key(&address(call), |&(address, _)| address);
        place.ok().map(|place| self.pieces[place].1)
    }

    pub(super) fn switch(&self, store: StoreId, name: &Name) -> Option<usize> {
        let own = (self.stores[store.0]?, name);
        self.switches.iter().position(|&switch| switch == own)
    }
}

/// The state of `chart` that matches `old`: the one of the same name, or else a new state that has it as a former name.
fn state_named(chart: &Chart, built: &Chart, old: StateId) -> Option<StateId> {
    let (label, is_new) = (&built[old].label, |state: &StateId| {
        built.states.iter().all(|old| old.label != chart[*state].label)
    });
    let former =
        || chart.descendants(ROOT).filter(is_new).find(|&state| chart[state].former_labels.contains(label));
    if old == ROOT {
        Some(ROOT)
    } else {
        chart.descendants(ROOT).find(|&state| chart[state].label == *label).or_else(former)
    }
}

/// The node of the state that has the build's `store`, if that is active or kept.
#[must_use]
pub fn lasting_owner<const R: usize, const H: usize, const T: usize, const M: usize>(
    edition: &Edition,
    store: usize,
    restored: &Restored<'_, R, H, T, M>,
) -> Option<usize> {
    edition.owners[store].map(|state| state.0).filter(|&node| restored.lasts(node))
}
