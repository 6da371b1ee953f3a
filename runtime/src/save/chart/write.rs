//! Writes a chart.

use serde::ser::{SerializeMap, Serializer};

use super::stored::WriteStored;
use super::{ChartPlan, HistoryPlan, STREAMS};
use crate::Nanos;
use crate::chart::{Shape, active, is_in};
use crate::random::Stream;
use crate::save::fields::{Values, values_of};
use crate::save::wire::{Bits, FORMAT, Map, Sequence, is_filled};
use crate::state::NodeKind;

/// What a machine holds besides its positions and the user's values.
pub struct Image<'a, P> {
    /// The positions that its histories have recorded.
    pub history: &'a [P],
    /// The time left in each slot.
    pub timers: &'a [Nanos],
    /// By purpose.
    pub streams: [Option<Stream>; 3],
    /// Whether it was loaded with parts that have yet to be entered.
    pub has_gaps: bool,
}

/// Writes `chart`, leaving out the entries that would be empty.
pub fn write_chart<M: Shape, P: Copy + Into<u16>, S: Serializer>(
    plan: &'static ChartPlan,
    chart: &M,
    image: &Image<'_, P>,
    values: &impl Values,
    stored: &impl WriteStored,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let name = |node| plan.saved_name(node);
    let data = values_of(0, plan.fields, values);
    let state_data = active(chart).map(|node| (name(node), values_of(node, plan.fields, values)));
    let state_data = state_data.filter(|(_, values)| is_filled(values.0.clone()));
    let histories = plan.histories.iter().filter(|history| image.history[history.slot].into() != 0);
    let histories = histories
        .map(|history| (history.names[0], Sequence(remembered(plan, history, image.history).map(name))));
    let timers = plan.timers.iter().filter(|timer| is_in(chart, timer.node) && !chart.is_finished());
    let timers = timers.filter(|timer| image.timers[timer.slot] != Nanos::UNSTARTED).map(|timer| {
        let left = Some(image.timers[timer.slot]).filter(|&left| left != Nanos::NEVER);
        (name(timer.node), timer.trigger, timer.targets[0], left.map(Nanos::get))
    });
    let streams = STREAMS.into_iter().zip(image.streams);
    let streams = streams.filter_map(|(name, stream)| Some((name, Bits(stream?.0))));

    macro_rules! entries {
        ($($key:literal: $value:expr, if $is_needed:expr;)*) => {{
            let mut map = serializer.serialize_map(Some(stored.count() $(+ usize::from($is_needed))*))?;
            $(if $is_needed { map.serialize_entry($key, &$value)?; })*
            stored.write(plan, &mut map)?;
            map.end()
        }};
    }
    entries! {
        "format": FORMAT, if true;
        "shape": Bits(plan.shape), if !image.has_gaps;
        "active": is_in(chart, 0).then(|| Sequence(active(chart).map(name))), if true;
        "data": data, if is_filled(data.0.clone());
        "states": Map(state_data.clone()), if is_filled(state_data.clone());
        "history": Map(histories.clone()), if is_filled(histories.clone());
        "timers": Sequence(timers.clone()), if is_filled(timers.clone());
        "streams": Map(streams.clone()), if is_filled(streams.clone());
    }
}

/// The states that `history` has recorded.
fn remembered<P: Copy + Into<u16>>(
    plan: &ChartPlan,
    history: &HistoryPlan,
    recorded: &[P],
) -> impl Iterator<Item = usize> + Clone {
    let (nodes, owner) = (plan.nodes, &plan.nodes[history.owner]);
    (history.owner + 1..owner.end.into()).filter(move |&node| {
        let is_child = usize::from(nodes[node].parent) == history.owner;
        match history.slot_of(nodes, nodes[node].region.into()) {
            Some(slot) => nodes[node].holds(recorded[slot].into()) && (history.deep || is_child),
            None => is_child && owner.kind == NodeKind::Parallel,
        }
    })
}
