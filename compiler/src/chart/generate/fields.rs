//! The fields of a machine's struct. Only those that the chart uses are generated:
//!
//! ```text
//! positions: [u8; 2], data: DoorData, data_of_Open: Option<__Door_OpenData>, timers: Timers<1>
//! ```

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use walkon_model::{CHART_DATA, Stream};

use super::positions::position_type;
use super::unit::Unit;
use crate::chart::names::store_name;
use crate::syntax::emit::{int, none};

pub struct MachineField {
    pub name: Ident,
    pub ty: TokenStream,
    /// The field's value before the machine starts.
    pub initial: TokenStream,
    pub outlasts_stop: bool,
}

impl MachineField {
    fn new(name: &str, ty: TokenStream, initial: TokenStream) -> Self {
        Self { name: Ident::new(name, Span::call_site()), ty, initial, outlasts_stop: false }
    }

    fn array(name: &str, element: TokenStream, initial: TokenStream, count: usize) -> Self {
        let count = int(count);
        Self::new(name, quote!([#element; #count]), quote!([#initial; #count]))
    }
}

pub fn all(unit: &Unit) -> Vec<MachineField> {
    let Unit { chart, layout, private, rust, .. } = unit;
    let positions = |name, count| MachineField::array(name, position_type(unit), int(0), count);
    let lasting =
        |name, ty, initial| MachineField { outlasts_stop: true, ..MachineField::new(name, ty, initial) };
    let mut fields = vec![
        positions("positions", layout.room.regions),
        lasting("data", rust.ty(chart[CHART_DATA].ty).clone(), quote!(data)),
    ];
    for store in chart.state_stores() {
        let (name, ty) = (store_name(chart, store).to_string(), rust.ty(chart[store].ty));
        fields.push(MachineField::new(&name, quote!(::core::option::Option<#ty>), none()));
    }
    if layout.room.history_slots > 0 {
        fields.push(positions("history", layout.room.history_slots));
    }
    for (name, count) in [("timers", layout.room.timer_slots), ("kept_timers", layout.room.kept_slots)] {
        if count > 0 {
            let slots = int(count);
            fields.push(MachineField::new(
                name,
                quote!(#private::Timers<#slots>),
                quote!(#private::Timers::STOPPED),
            ));
        }
    }
    if !layout.stopwatches.is_empty() {
        let slots = int(layout.room.stopwatches);
        fields.push(MachineField::new(
            "stopwatches",
            quote!(#private::Stopwatches<#slots>),
            quote!(#private::Stopwatches::ZERO),
        ));
    }
    if layout.room.mark_bytes > 0 {
        let bytes = int(layout.room.mark_bytes);
        fields.push(MachineField::new(
            "marks",
            quote!(#private::Marks<#bytes>),
            quote!(#private::Marks::NONE),
        ));
    }
    for &stream in &layout.streams {
        fields.push(lasting(stream_name(stream), quote!(#private::Stream), new_stream(unit, stream, int(0))));
    }
    if layout.keeps_step_start {
        fields.push(positions("step_start", layout.room.regions));
    }
    fields.append(&mut backlogs(unit));
    if layout.can_have_gaps {
        fields.push(MachineField::new("gaps", quote!(#private::Gaps), quote!(#private::Gaps::None)));
        if let count @ 1.. = layout.room.awaited_done {
            fields.push(MachineField::array(
                "owed_done",
                quote!(::core::primitive::bool),
                quote!(false),
                count,
            ));
        }
    }
    if unit.is_hot {
        fields.push(lasting("hot", quote!(#private::hot::Hot), quote!(#private::hot::Hot::BUILT)));
    }
    fields
}

/// The *backlogs*: the fields in which the machine stores events between calls.
pub fn backlogs(unit: &Unit) -> Vec<MachineField> {
    let Unit { chart, layout, private, event, .. } = unit;
    let mut fields = Vec::new();
    let audience = layout.has_audiences.then(|| quote!(, ::core::primitive::u16));
    let mut add = |is_used: bool, name: &str, item: TokenStream, capacity: usize| {
        if is_used {
            let ty = quote!(#private::Backlog<#private::#item<#event #audience>, #capacity>);
            fields.push(MachineField::new(name, ty, quote!(#private::Backlog::EMPTY)));
        }
    };
    add(layout.defers, "deferred", quote!(Held), chart.limits.deferred);
    add(layout.posts, "sent", quote!(Letter), chart.limits.sent);
    add(chart.is_synchronous(), "sensed", quote!(Signal), chart.limits.queue);
    fields
}

/// Statements that empty the backlogs.
pub fn clear_backlogs(unit: &Unit) -> TokenStream {
    let mut statements = Vec::new();
    for MachineField { name, initial, .. } in &backlogs(unit) {
        statements.push(quote!(self.#name = #initial;));
    }
    quote!(#(#statements)*)
}

fn stream_name(stream: Stream) -> &'static str {
    match stream {
        Stream::Steps => "step_stream",
        Stream::Timers => "timer_stream",
        Stream::Polling => "polling_stream",
    }
}

/// The field that holds `stream`.
pub fn stream_field(stream: Stream) -> Ident {
    Ident::new(stream_name(stream), Span::call_site())
}

/// The field that holds `stream`, as `self.field`.
pub fn stream_place(stream: Stream) -> TokenStream {
    let field = stream_field(stream);
    quote!(self.#field)
}

pub fn new_stream(unit: &Unit, stream: Stream, seed: TokenStream) -> TokenStream {
    let (private, purpose) = (&unit.private, int(stream as usize));
    quote!(#private::Stream::new(#seed, #purpose))
}
