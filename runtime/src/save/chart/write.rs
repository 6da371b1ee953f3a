//! Writes a chart.

use serde::ser::{SerializeMap, Serializer};

use super::done::is_complete;
use super::stored::{WriteStored, Writer};
use super::{ChartPlan, HistoryPlan, STREAMS, TimerPlan, TimerStart};
use crate::Nanos;
use crate::chart::{Shape, active, is_in};
use crate::random::Stream;
use crate::save::dialect::Dialect;
use crate::save::fields::{Values, values_of};
use crate::save::inspect::Inspector;
use crate::save::row::TimerRow;
use crate::save::wire::{Bits, FORMAT, Map, Sequence, is_filled};
use crate::save::word::write_entry;
use crate::state::NodeKind;

/// What a machine holds besides its positions and the user's values.
pub struct Image<'a, P> {
    /// The positions that its histories have recorded.
    pub history: &'a [P],
    /// The time left in each slot.
    pub timers: &'a [Nanos],
    /// The same for the states that a `resume` keeps.
    pub kept_timers: &'a [Nanos],
    /// The time of each of [`ChartPlan::stopwatches`].
    pub stopwatches: &'a [Nanos],
    /// Its marks.
    pub marks: &'a [u8],
    /// By purpose.
    pub streams: [Option<Stream>; 3],
    /// Whether it was loaded with parts that have yet to be entered.
    pub has_gaps: bool,
    /// Whether a macro declared its event enum.
    pub has_declared_events: bool,
    /// Which of [`ChartPlan::done`] have yet to be signalled after a load. Empty if it cannot be loaded.
    pub owed_done: &'a [bool],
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
    let inspector = Inspector::of(&serializer);
    if inspector.dialect == Dialect::Inspection {
        // A chart inspects its own values when it is written.
        return serializer.serialize_map(Some(0))?.end();
    }
    let numbers_variants = inspector.dialect == Dialect::Other && !serializer.is_human_readable();
    let names_events = numbers_variants && image.has_declared_events;
    // No shape fits a chart with gaps. A reader behind serde's buffer still needs one, to tell that the save is binary.
    let has_shape = !image.has_gaps || inspector.dialect.is_self_describing_binary();
    let shape = if image.has_gaps { !plan.shape } else { plan.shape };

    let name = |node| plan.saved_name(node);
    let data = values_of(0, plan.fields, values);
    let is_kept = |node| plan.keeper_of(node, &|slot| image.history[slot].into()).is_some();
    let has_resume = plan.histories.iter().any(|history| history.resumes);
    let kept = (0..if has_resume { plan.nodes.len() } else { 0 }).filter(|&node| is_kept(node));
    let state_data = active(chart).chain(kept).map(|node| (name(node), values_of(node, plan.fields, values)));
    let state_data = state_data.filter(|(_, values)| values.is_filled());
    let histories = plan.histories.iter().filter(|history| image.history[history.slot].into() != 0);
    let histories = histories
        .map(|history| (history.names[0], Sequence(remembered(plan, history, image.history).map(name))));
    let time_left = |timer: &TimerPlan| match (timer.start, timer.kept_slot) {
        _ if chart.is_finished() => None,
        (TimerStart::Exit, _) => Some(image.timers[timer.slot]),
        _ if is_in(chart, timer.node) => Some(image.timers[timer.slot]),
        (_, kept_slot) => kept_slot.filter(|_| is_kept(timer.node)).map(|slot| image.kept_timers[slot]),
    };
    let saved_timers = plan.timers.iter().enumerate().filter(|(_, timer)| match time_left(timer) {
        None | Some(Nanos::UNSTARTED) => false,
        Some(left) => left != Nanos::NEVER || timer.start == TimerStart::Entry,
    });
    let place_of_timer = &|wanted| saved_timers.clone().position(|(index, _)| index == wanted);
    let timers = saved_timers.clone().map(|(_, timer)| {
        let left = time_left(timer).filter(|&left| left != Nanos::NEVER);
        TimerRow(name(timer.node), timer.trigger, timer.targets[0], left.map(Nanos::get))
    });
    let done = plan.done.iter().enumerate().filter(|&(index, done)| {
        image.owed_done.get(index) != Some(&true)
            && is_complete(plan.nodes, done.node, &|node| is_in(chart, node))
    });
    let done = done.map(|(_, done)| (name(done.node), done.always_moves_on));
    let elapsed =
        plan.stopwatches.iter().zip(image.stopwatches).map(|(&node, time)| (name(node), time.get()));
    let elapsed = elapsed.filter(|&(_, time)| time != 0);
    let marks = plan.marks.iter().map(|mark| (name(mark.node), mark.names[0], mark.value(image.marks)));
    let marks = marks.filter(|&(.., value)| value != 0);
    let streams = STREAMS.into_iter().zip(image.streams);
    let streams = streams.filter_map(|(name, stream)| Some((name, Bits(stream?.0))));

    let states = is_in(chart, 0).then(|| Sequence(active(chart).map(name)));

    macro_rules! entries {
        ($($key:literal: $value:expr, if $is_needed:expr;)*) => {{
            let count = 2 + usize::from(has_shape) + stored.count() $(+ usize::from($is_needed))*;
            let mut map = serializer.serialize_map(Some(count))?;
            map.serialize_entry("format", &FORMAT)?;
            if has_shape {
                map.serialize_entry("shape", &Bits(shape))?;
            }
            write_entry(&mut map, inspector, "active", &states)?;
            $(if $is_needed { map.serialize_entry($key, &$value)?; })*
            stored.write(&Writer { plan, names_events, place_of_timer }, &mut map)?;
            map.end()
        }};
    }
    entries! {
        "data": data, if data.is_filled();
        "states": Map(state_data.clone()), if is_filled(state_data.clone());
        "history": Map(histories.clone()), if is_filled(histories.clone());
        "timers": Sequence(timers.clone()), if is_filled(timers.clone());
        "elapsed": Sequence(elapsed.clone()), if is_filled(elapsed.clone());
        "done": Sequence(done.clone()), if is_filled(done.clone());
        "marks": Sequence(marks.clone()), if is_filled(marks.clone());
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
