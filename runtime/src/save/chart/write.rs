//! Writes a chart.

use serde::ser::{SerializeMap, Serializer};

use super::ChartPlan;
use super::rows::{self, Rows};
use super::stored::{WriteStored, Writer};
use crate::Nanos;
use crate::chart::{Shape, is_in};
use crate::random::Stream;
use crate::save::dialect::Dialect;
use crate::save::fields::{Values, values_of};
use crate::save::inspect::Inspector;
use crate::save::wire::{Bits, FORMAT, Map, Sequence, is_filled};
use crate::save::word::write_entry;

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
    // A chart with gaps must not match any shape hash. But a reader behind serde's buffer needs the entry, to tell that
    // the save is binary.
    let has_shape = !image.has_gaps || inspector.dialect.is_self_describing_binary();
    let shape = if image.has_gaps { !plan.shape } else { plan.shape };

    let Image { timers, kept_timers, stopwatches, marks, streams, owed_done, .. } = *image;
    let rows = Rows {
        plan,
        is_in: &|node| is_in(chart, node),
        history: &|slot| image.history[slot].into(),
        is_finished: chart.is_finished(),
        timers,
        kept_timers,
    };
    let (data, state_data) = (values_of(0, plan.fields, values), rows.state_data(values));
    let (histories, timers, place_of_timer) =
        (rows.histories(), rows.timers(), &|wanted| rows.place_of_timer(wanted));
    let (elapsed, done, marks) = (rows.elapsed(stopwatches), rows.done(owed_done), rows.marks(marks));
    let (states, streams) = (rows.states(), rows::streams(streams));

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
