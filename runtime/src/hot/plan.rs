//! The tables of names for an edition. The compiler's `types/ids.rs` and `save/plan.rs` write the same as constants.

use alloc::string::String;
use alloc::vec::Vec;

use walkon_model::saved::{self, SavedMark};
use walkon_model::{Chart, HistoryId, Kind, Layout, Purpose, ROOT, StateId, Transition};

use crate::save::support::{
    ChartPlan, DonePlan, FieldPlan, HistoryPlan, MarkPlan, TimerPlan, TimerStart, shape_of,
};
use crate::state::{Node, NodeKind};

fn table<T>(rows: impl IntoIterator<Item = T>) -> &'static [T] {
    Vec::from_iter(rows).leak()
}

fn names(names: Vec<String>) -> &'static [&'static str] {
    table(names.into_iter().map(|name| &*name.leak()))
}

pub(super) fn nodes(chart: &'static Chart, layout: &Layout) -> &'static [Node] {
    table(chart.ids().map(|id| {
        let (state, spot) = (&chart[id], layout.spot(id));
        let kind = match state.kind {
            Kind::State => NodeKind::State,
            Kind::Parallel => NodeKind::Parallel,
            Kind::Final => NodeKind::Final,
        };
        let numbers = [state.parent.unwrap_or(ROOT).0, state.end.0, spot.region, spot.first, spot.last];
        Node::new(&state.label, kind, numbers.map(|number| number as u16))
    }))
}

/// The fields are those of `built`. `owners` has the state of each of its stores.
pub(super) fn plan(
    chart: &'static Chart,
    layout: &Layout,
    nodes: &'static [Node],
    built: &Chart,
    owners: &[Option<StateId>],
) -> ChartPlan {
    let former_names = |state: StateId| chart[state].former_labels.iter().map(move |name| (state.0, &**name));
    let mark = |SavedMark { state, names: own, bit, owner, always_moves_on }| MarkPlan {
        node: state.0,
        names: names(own),
        bit,
        owner,
        always_moves_on,
    };
    ChartPlan {
        nodes,
        shape: shape_of(nodes),
        signals: table(chart.awaited_signals().iter().map(|signal| (signal.kind.word(), signal.state.0))),
        former_names: table(chart.descendants(ROOT).flat_map(former_names)),
        need_arguments: table(saved::states_needing_arguments(chart)),
        fields: table(saved::saved_fields(built).into_iter().map(|(store, field)| FieldPlan {
            owner: owners[store.0].map_or(usize::MAX, |state| state.0),
            names: names(saved::saved_names(built, store, field)),
        })),
        histories: table((0..chart.histories.len()).map(|id| history(chart, layout, HistoryId(id)))),
        timers: table(
            chart.transitions().into_iter().filter_map(|transition| timer(chart, layout, transition)),
        ),
        stopwatches: table(layout.stopwatches.iter().map(|state| state.0)),
        done: table(layout.awaited_done.iter().map(|&state| DonePlan {
            node: state.0,
            always_moves_on: saved::done_always_moves_on(chart, state),
        })),
        marks: table(saved::saved_marks(chart, layout).into_iter().map(mark)),
        failures: table(chart.ids().filter(|&state| chart[state].is_failure).map(|state| state.0)),
    }
}

fn history(chart: &'static Chart, layout: &Layout, id: HistoryId) -> HistoryPlan {
    let history = &chart[id];
    HistoryPlan {
        names: table([&history.label].into_iter().chain(&history.former_labels).map(|name| &**name)),
        owner: history.owner.0,
        slot: layout.history_slots(id).start,
        regions: if history.deep { layout.regions_inside(chart, history.owner) } else { 0..0 },
        deep: history.deep,
        resumes: history.resumes,
    }
}

fn timer(chart: &Chart, layout: &Layout, transition: &'static Transition) -> Option<TimerPlan> {
    Some(TimerPlan {
        trigger: &transition.timer()?.key,
        node: transition.source.0,
        slot: layout.timer_slot(transition),
        kept_slot: layout.kept_slot(transition),
        start: match transition.purpose {
            Purpose::Cooldown { .. } => TimerStart::Exit,
            Purpose::Retry => TimerStart::Failure,
            _ => TimerStart::Entry,
        },
        targets: names(saved::target_lists(chart, &transition.arms)),
        always_leaves: saved::always_leaves(transition),
        always_runs: saved::always_runs(chart, layout, transition),
    })
}
