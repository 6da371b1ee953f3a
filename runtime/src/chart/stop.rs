//! Stopping a chart from outside.

use super::effects::{Effects, Outbox, Queue};
use super::run::Reactions;
use crate::Host;
use crate::host::detail::{self, Detail};
use crate::machine::announce;

/// The generated part of a stop.
pub trait Stop<C: ?Sized>: Reactions<C> {
    /// Exits every active state, and forgets all but the chart data and the random streams.
    fn exit(&mut self, context: &mut C, effects: &mut impl Effects<Self::Event>);
}

/// [`Step::stop_with`](crate::Step::stop_with) for a chart. What the exits raise is dropped.
pub fn stop<M: Stop<C>, C: ?Sized>(chart: &mut M, context: &mut C, host: &mut impl Host<M::Event>) {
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
    }
}
