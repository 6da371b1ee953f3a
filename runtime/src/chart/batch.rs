//! Collects events that came through a `mapping`, so that a STATEMATE chart handles them in one step.

use core::borrow::Borrow;

use super::statemate::{Steps, asynchronous};
use crate::host::detail;
use crate::{Host, StepError, StepErrorKind};

/// `Step::__dispatch_each_with` under STATEMATE's semantics, for at most `QUEUE` events.
pub fn dispatch_together<const QUEUE: usize, M: Steps<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    mut events: impl Iterator<Item: Borrow<M::Event>>,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    let batch: heapless::Vec<_, QUEUE> = events.by_ref().take(QUEUE).collect();
    match events.count() {
        0 => asynchronous::dispatch_all(chart, context, &batch, host),
        more => {
            let error = StepError::new(StepErrorKind::QueueFull, QUEUE, chart.place());
            Err(detail::failed(host, error.dropping_events(QUEUE + more)))
        }
    }
}
