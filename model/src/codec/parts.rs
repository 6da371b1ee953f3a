//! Lists the encoded fields of each type in the model. Leaving a field out is a compile error.

use alloc::vec::Vec;

use super::text::{Codec, Reader, Writer};
use crate::chart::*;
use crate::code::*;
use crate::maker::Maker;
use crate::mark::*;
use crate::name::*;
use crate::script::*;
use crate::state::*;
use crate::task::*;
use crate::transition::*;

/// Implements [`Codec`] field by field. Fields after `;` are not encoded, and get the given value.
macro_rules! codec {
    (struct $name:ident { $($field:tt),* $(; $($fixed:ident: $value:expr),*)? }) => {
        impl Codec for $name {
            fn write(&self, writer: &mut Writer) {
                $(self.$field.write(writer);)*
            }

            fn read(reader: &mut Reader) -> Option<Self> {
                Some(Self { $($field: Codec::read(reader)?,)* $($($fixed: $value,)*)? })
            }
        }
    };
    (enum $name:ident { $($number:literal $variant:ident $({ $($field:tt: $local:ident),* })?),* }) => {
        impl Codec for $name {
            fn write(&self, writer: &mut Writer) {
                match self {$(
                    Self::$variant { $($($field: $local),*)? } => {
                        writer.number($number);
                        $($($local.write(writer);)*)?
                    }
                )*}
            }

            fn read(reader: &mut Reader) -> Option<Self> {
                match reader.number()? {
                    $($number => Some(Self::$variant { $($($field: Codec::read(reader)?),*)? }),)*
                    _ => None,
                }
            }
        }
    };
}

codec!(struct StateId { 0 });
codec!(struct HistoryId { 0 });
codec!(struct StoreId { 0 });
codec!(struct TransitionId { 0 });
codec!(struct TypeId { 0 });
codec!(struct CodeId { 0 });
codec!(struct Name { text, site });
codec!(enum Maker { 0 Body { 0: a }, 1 Edit { number: a, chart: b }, 2 Rule { 0: a } });

codec!(struct Chart { base, generation, semantics, limits, events, context, states, histories, stores });
codec!(struct Events { ty, names });
codec!(struct EventNames { name, variants });
codec!(enum Semantics { 0 Scxml, 1 Statemate { is_synchronous: a } });
codec!(struct Limits { steps, queue, deferred, sent });

codec!(enum Kind { 0 State, 1 Parallel, 2 Final });
codec!(struct State {
    kind, flow, is_failure, name, location, short_name, label, former_labels, was, docs, allowed, made_by,
    sub_chart, is_private, children, histories, initial, initial_action, stores, entry, exit, during, transitions,
    advance, handles_ending, restarts, scores, margins, is_tracked, can_stop, reconsiders;
    may_be_unreachable: true, parent: None, end: ROOT, first_transition: TransitionId(0)
});
codec!(struct Amount { call, literal });
codec!(struct History {
    name, label, former_labels, owner, deep, resumes, default, default_action;
    was: Vec::new()
});
codec!(struct Store { id, state, ty, arguments_ty, has_marker, is_of_sub_chart, origin, derives, fields });
codec!(struct Field { name, was, docs, ty, is_saved, is_reflected, is_argument, is_parameter, is_claim, is_read_by_exit, value });

codec!(struct Transition {
    site, location, purpose, claim, trigger, done, only_if, guards, weights, arms, avoids_repeats, waits,
    action, continuation, defers, keeps_latest, may_rest, made_by, is_broken;
    id: TransitionId(0), source: ROOT, is_imported: true
});
codec!(struct Continuation { call, outputs });
codec!(enum Trigger {
    0 Event { 0: a }, 1 Signal { 0: a }, 2 Timer { 0: a }, 3 Eventless { is_when: a }, 4 None
});
codec!(struct Variant { name, is_tuple, payload, restriction });
codec!(struct Signal { kind, state });
codec!(enum SignalKind { 0 Done, 1 Entered, 2 Exited });
codec!(struct Timer { delay, text, key, scales, repeats, is_staggered });
codec!(enum Delay { 0 Fixed { 0: a }, 1 Range { start: a, end: b, inclusive: c }, 2 Computed { 0: a } });
codec!(struct Arm {
    weight, only_if, targets, verb, reenter, restarts, open_if, held_by, clears, sets;
    domain: None
});
codec!(struct Weight { index, text, literal });
codec!(struct Target { state, history, arguments, site, is_cleared, is_retry });
codec!(enum Stream { 0 Steps, 1 Timers, 2 Polling });

codec!(enum Ending { 0 Success, 1 Failure });
codec!(enum Flow { 0 Free, 1 Sequence, 2 Select });
codec!(enum Purpose {
    0 Transition, 1 Requires, 2 Cooldown { on_failure: a }, 3 Commit, 4 Retry, 5 Implied { 0: a }
});
codec!(enum Implied { 0 Sequence, 1 Select, 2 Reconsider, 3 Parallel, 4 Chart });
codec!(enum Verb {
    0 End { task: a, ending: b }, 1 Reconsider { 0: a }, 2 Choose { 0: a }, 3 Idle { 0: a }, 4 Complete { 0: a }
});
codec!(enum DonePattern { 0 Kind { 0: a }, 1 Final { state: a, payload: b, store: c, is_refutable: d } });
codec!(struct Mark { state, kind });
codec!(enum MarkKind {
    0 Ended { 0: a }, 1 Stopped, 2 Handled, 3 Waiting, 4 Retries, 5 Idle, 6 Reconsider, 7 Tried,
    8 Held { 0: a }, 9 Spent { 0: a }, 10 Last { 0: a, 1: b },
    11 InLine { 0: a }, 12 Refused { 0: a }, 13 Promised { 0: a }, 14 GivenBack { 0: a }
});

codec!(struct Call { id, owner, function, mutates, context, input, needs, only_if, private_to, text, script, location });
codec!(enum Input { 0 None, 1 Event, 2 Dt, 3 Bindings { 0: a }, 4 Request });
codec!(struct Needs { data, tested_states, stopwatch, literals, draws, raises, emits, sends, posts, cancels_deferred; checked_tests: Vec::new() });
codec!(enum DataUse { 0 Earlier { 0: a, 1: b }, 1 Field { 0: a, 1: b }, 2 Store { 0: a } });
codec!(enum Condition {
    0 Switch { store: a, name: b }, 1 Outside { 0: a }, 2 Not { 0: a }, 3 Marked { 0: a }
});
codec!(enum Script { 0 Guard { 0: a }, 1 Action { 0: a } });
codec!(enum Test { 0 Constant { 0: a }, 1 IsIn { 0: a }, 2 Not { 0: a }, 3 All { 0: a }, 4 Any { 0: a } });
codec!(enum Statement {
    0 Raise { 0: a }, 1 Emit { 0: a }, 2 Send { 0: a, 1: b }, 3 Cancel { 0: a },
    4 If { test: a, then: b, otherwise: c }, 5 CancelDeferred { 0: a }
});
