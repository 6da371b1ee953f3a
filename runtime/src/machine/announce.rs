//! What a machine tells a recorder of itself as a call begins. For any other host these are empty.

use super::Machine;
use crate::Nanos;
use crate::host::{Host, detail::Detail};

#[inline(always)]
pub(crate) fn call<M: Machine + ?Sized, H: Host<M::Event>>(host: &mut H, machine: &M) {
    if H::IS_RECORDING {
        host.detail(None, Detail::Call(&|visit| machine.for_each_active(visit)));
    }
}

/// `Detail::TickEnded` must follow, even after an error.
#[inline(always)]
pub(crate) fn tick<M: Machine + ?Sized, H: Host<M::Event>>(host: &mut H, machine: &M, time: Nanos) {
    if H::IS_RECORDING {
        call(host, machine);
        host.detail(None, Detail::TickBegan(time));
    }
}

/// The only mention of the outline, so that a game without a recorder does not link it.
#[inline(always)]
pub(crate) fn chart<M: Machine, H: Host<M::Event>>(host: &mut H, chart: &M) {
    if H::IS_RECORDING {
        call(host, chart);
        host.detail(None, Detail::Chart(M::OUTLINE, const { &M::VOCABULARY }));
    }
}
