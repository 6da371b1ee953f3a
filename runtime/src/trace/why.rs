//! Why a machine is in a state.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::log::{listed, seconds};
use super::names::{Unknown, means};
use super::{Entry, Kind, Trace};

/// The answer of [`Trace::why`]. It displays as a verdict and a chain of log lines.
#[derive(Clone, Debug)]
pub struct Why<'a> {
    trace: &'a Trace,
    state: &'a str,
    is_active: bool,
    chain: Vec<&'a Entry>,
    is_loop: bool,
    unknown: Option<Unknown<'a>>,
}

impl Trace {
    /// The chain of causes behind the latest entry of `state`, across components.
    ///
    /// `state` is `Searching`, or `brain.Searching` to say which component is meant. For a name that
    /// the machine does not have, the answer says so and suggests the nearest.
    #[must_use]
    #[inline]
    pub fn why<'a>(&'a self, state: &'a str) -> Why<'a> {
        let active = self.active();
        let holders =
            Vec::from_iter(active.iter().filter(|each| means(state, each.slot.as_deref(), &each.state.name)));
        let mut next = self.entries.iter().rfind(|entry| {
            matches!(&entry.kind, Kind::Entered(entered) if means(state, entry.slot.as_deref(), &entered.name))
                && (holders.is_empty() || holders.iter().any(|holder| holder.slot == entry.slot))
        });
        let (mut chain, mut taken, mut is_loop) = (Vec::new(), BTreeSet::new(), false);
        while let Some(entry) = next {
            if let Kind::Transition(transition) = &entry.kind
                && !taken.insert((&entry.slot, &entry.chart, transition.index))
            {
                is_loop = true;
                break;
            }
            chain.push(entry);
            next = entry.cause.filter(|&cause| cause < entry.id).and_then(|cause| self.get(cause));
        }
        Why {
            trace: self,
            state,
            is_active: !holders.is_empty(),
            chain,
            is_loop,
            unknown: self.unknown(state),
        }
    }
}

impl<'a> Why<'a> {
    /// The state's entry, then its cause, and so on. It stops before a transition would come twice.
    #[must_use]
    #[inline]
    pub fn chain(&self) -> &[&'a Entry] {
        &self.chain
    }

    /// Whether the state is active at the end of the trace.
    #[must_use]
    #[inline]
    pub fn is_active(&self) -> bool {
        self.is_active
    }
}

impl Display for Why<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { trace, state, is_active, chain, is_loop, unknown } = self;
        if let Some(unknown) = unknown {
            return writeln!(f, "{unknown}");
        }
        let start = seconds(trace.start, 0);
        let Some(root) = chain.last() else {
            return match &trace.active()[..] {
                _ if *is_active => {
                    writeln!(f, "{state} has been active since before the trace starts, at {start}.")
                }
                [] => writeln!(f, "{state} is not entered in this trace, and no state is active."),
                active => writeln!(f, "{state} is not entered in this trace. Active: {}", listed(active)),
            };
        };
        writeln!(
            f,
            "{state} is {}, because of:",
            if *is_active { "active" } else { "no longer active. It was" }
        )?;
        chain.iter().try_for_each(|entry| writeln!(f, "{entry:#}"))?;
        match root.cause {
            Some(_) if *is_loop => writeln!(f, "Before that, the chain repeats itself."),
            Some(cause) => writeln!(f, "Entry {cause} has been dropped: the trace starts at {start}."),
            None => Ok(()),
        }
    }
}
