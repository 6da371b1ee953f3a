//! Stopping a chart from outside, and starting it anew.

use super::effects::{Effects, Outbox, Queue};
use super::run::{Reactions, is_carried_over};
use super::shape::{is_in, nodes, state};
use crate::host::Note;
use crate::host::detail::{self, Detail};
use crate::machine::announce;
use crate::{Host, Step, StepError};

/// The generated part of a stop.
pub trait Stop<C: ?Sized>: Reactions<C> {
    /// Exits every active state.
    fn exit(&mut self, context: &mut C, effects: &mut impl Effects<Self::Event>);

    /// Resets everything but the chart data and the random streams.
    fn reset(&mut self);
}

/// [`Step::stop_with`](crate::Step::stop_with) for a chart. What the exits raise is dropped.
pub fn stop<M: Stop<C>, C: ?Sized>(chart: &mut M, context: &mut C, host: &mut impl Host<M::Event>) {
    is_carried_over(chart, context);
    if chart.position(0) == 0 || chart.is_finished() {
        return;
    }
    announce::chart(host, chart);
    detail::tell(host, Detail::Stopped);
    let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
    if !chart.is_started() {
        // A load has left states that are yet to be entered, and each exit needs its entry.
        chart.enter(context, outbox);
    }
    if !chart.is_finished() {
        chart.exit(context, outbox);
        chart.reset();
    }
}

/// [`Step::rerun_with`](crate::Step::rerun_with) for a chart.
pub fn rerun<M: Stop<C> + Step<C>, C: ?Sized, H: Host<M::Event>>(
    chart: &mut M,
    context: &mut C,
    host: &mut H,
) -> Result<(), StepError> {
    stop(chart, context, host);
    if chart.is_finished() {
        announce::chart(host, chart);
        detail::tell(host, Detail::Stopped);
        // The exit actions ran as it finished, but its final state has stayed active.
        for node in (1..nodes(chart).len()).rev().filter(|&node| H::IS_WATCHING && is_in(chart, node)) {
            host.note(Note::Exited(state(chart, node)));
        }
        chart.reset();
    }
    chart.start_with(context, host)
}
