//! Tells a trace recorder a machine's active states as a call begins. For any other host these functions do nothing.

use super::{Machine, Step};
use crate::Nanos;
use crate::host::{Host, detail::Detail};

#[inline(always)]
pub(crate) fn call<M: Machine + ?Sized, H: Host<M::Event>>(host: &mut H, machine: &M) {
    if H::IS_RECORDING {
        host.detail(None, Detail::Call(&|visit| machine.for_each_active(visit)));
    }
}

/// Announces a tick. The caller must send `Detail::TickEnded` afterwards, even after an error.
#[inline(always)]
pub(crate) fn tick<M: Machine + ?Sized, H: Host<M::Event>>(host: &mut H, machine: &M, time: Nanos) {
    if H::IS_RECORDING {
        call(host, machine);
        host.detail(None, Detail::TickBegan(time));
    }
}

/// Like `tick`, but first applies any pending reload, so that the recorder sees the states that the tick starts from.
#[inline(always)]
pub(crate) fn carried_tick<M: Step<C> + ?Sized, C: ?Sized, H: Host<M::Event>>(
    host: &mut H,
    machine: &mut M,
    context: &mut C,
    time: Nanos,
) {
    if cfg!(feature = "hot") && H::IS_RECORDING {
        machine.__carry_over(context);
    }
    tick(host, machine, time);
}

/// Sends the chart's outline. No other step code refers to the outline, so a game without a recorder does not link it.
#[inline(always)]
pub(crate) fn chart<M: Machine, H: Host<M::Event>>(host: &mut H, chart: &M) {
    if H::IS_RECORDING {
        call(host, chart);
        let (outline, vocabulary) = chart.__outline();
        host.detail(None, Detail::Chart(outline, vocabulary));
    }
}
