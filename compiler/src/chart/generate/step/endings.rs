//! Ends a task, starts its wait for a retry, or reopens it:
//!
//! ```text
//! fn __fail_Going(..) {
//!     effects.ended(4, Ending::Failure);
//!     if /* retries are left */ { self.marks.set(36, true); self.timers.start(2, ..); }
//!     else { self.marks.set(33, true); effects.signal(1); }
//! }
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{Condition, Ending, Flow, MarkKind, ROOT, SignalKind, StateId, Stream};

use super::{claims, notes, stores, timers};
use crate::chart::generate::calls::{conditions, is_switched_on, number, statements};
use crate::chart::generate::fields::clear_backlogs;
use crate::chart::generate::marks;
use crate::chart::generate::methods::Methods;
use crate::chart::generate::unit::Unit;
use crate::chart::names::named_after;
use crate::syntax::emit::{int, only_if};
use crate::syntax::tokens::{Append, join};

/// Ends `task`, with nothing active inside it.
pub fn stop(methods: &mut Methods, task: StateId, ending: Ending) -> TokenStream {
    join(&[end(methods, task, ending), marks::set(methods.unit, MarkKind::Stopped.of(task))])
}

pub fn end(methods: &mut Methods, task: StateId, ending: Ending) -> TokenStream {
    let (unit, chart) = (methods.unit, methods.unit.chart);
    let name = named_after(chart, if ending == Ending::Success { "__succeed" } else { "__fail" }, task);
    methods.sequence(name, &|methods| {
        let (node, value) = (int(task.0), value(unit, ending));
        let mut code = join(&[reopen(unit, task), quote!(effects.ended(#node, #value);)]);
        if task == ROOT {
            code.add(finish(methods));
        }
        let mut ends = marks::set(unit, MarkKind::Ended(ending).of(task));
        if ending == Ending::Failure && chart.flow_around(task) == Flow::Select {
            ends.add(marks::set(unit, MarkKind::Tried.of(task)));
        }
        ends.add(notes::signal(unit, SignalKind::Done, task));
        code.add(if ending == Ending::Failure { retry_or(unit, task, ends) } else { ends });
        code
    })
}

/// `ending` as the runtime has it.
pub fn value(unit: &Unit, ending: Ending) -> TokenStream {
    let walkon = unit.walkon;
    if ending == Ending::Success {
        quote!(#walkon::Ending::Success)
    } else {
        quote!(#walkon::Ending::Failure)
    }
}

fn retry_or(unit: &Unit, task: StateId, otherwise: TokenStream) -> TokenStream {
    let Some(retry) = unit.chart.retry_of(task) else { return otherwise };
    let Some(allowed) = retry.weights.as_ref().map(|call| number(unit, call, retry.stream())) else {
        return otherwise;
    };
    let (switches, retries) = (is_switched_on(unit, retry), marks::retries(unit, task));
    let waits = join(&[
        marks::set_retries(unit, task, quote!(#retries.saturating_add(1))),
        marks::set(unit, MarkKind::Waiting.of(task)),
        timers::start(unit, retry),
    ]);
    quote!(if #(#switches &&)* #retries as ::core::primitive::f64 + 1.0 <= #allowed { #waits } else { #otherwise })
}

/// Clears the recorded ending of `state`, because it has a new child or a new ending.
pub fn reopen(unit: &Unit, state: StateId) -> TokenStream {
    let mut code = TokenStream::new();
    for task in if unit.layout.uses_tasks { unit.chart.reopened_with(state) } else { Vec::new() } {
        code.add(marks::clear(unit, &unit.chart.ending_marks(task)));
        code.add(unit.chart.retry_of(task).map(|retry| timers::stop(unit, retry)).unwrap_or_default());
    }
    code
}

/// What the chart does as it finishes.
pub fn finish(methods: &mut Methods) -> TokenStream {
    let (unit, private) = (methods.unit, &methods.unit.private);
    let mut code = statements(unit, &unit.chart[ROOT].exit, Stream::Steps);
    if !unit.layout.uses_tasks {
        return join(&[code, timers::stop_all(unit, ROOT), clear_backlogs(unit)]);
    }
    code.add(claims::at_exit(unit, ROOT));
    if unit.layout.room.timer_slots > 0 {
        code.add(quote!(self.timers = #private::Timers::STOPPED;));
    }
    if unit.layout.room.mark_bytes > 0 {
        code.add(quote!(self.marks = #private::Marks::NONE;));
    }
    join(&[code, stores::forget_all(unit, ROOT), stores::drop_exited(methods), clear_backlogs(unit)])
}

/// Runs `on_done` if the `done` of `task` is still unhandled.
pub fn if_news(unit: &Unit, task: StateId, on_done: TokenStream) -> TokenStream {
    let mut code = marks::set(unit, MarkKind::Handled.of(task));
    for mark in unit.chart.held_done_marks(task) {
        code.add(marks::set(unit, mark));
    }
    code.add(on_done);
    only_if(&conditions(unit, &Condition::is_unhandled(task)), code)
}

/// Signals the `done` of `task` again, if an exit, an error or a patch has left it unhandled.
pub fn signal_if_unhandled(unit: &Unit, task: StateId) -> TokenStream {
    if !unit.chart[task].is_tracked {
        return quote!();
    }
    only_if(&conditions(unit, &Condition::is_unhandled(task)), notes::signal(unit, SignalKind::Done, task))
}
