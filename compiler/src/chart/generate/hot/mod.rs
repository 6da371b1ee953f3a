//! Generates hot reloading: the `static` that holds a reloaded chart, and the interpreter's callbacks into compiled
//! Rust.
//!
//! ```text
//! fn __source() -> &'static Source { static SOURCE: SourceCell = SourceCell::new(); SOURCE.get::<Self>(..) }
//! fn __interpret(&mut self, context, effects, job) -> Outcome {
//!     let fields = Fields { positions: &mut self.positions, .. };
//!     run(Self::__source(), fields, effects, job, Self::__variant, &mut |effects, event, order| match order { .. })
//! }
//! ```
//!
//! Elsewhere, generated code starts with a test of whether the machine runs a reloaded chart.

mod pieces;
mod stores;

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{CHART_DATA, ROOT, Stream};

use super::fields::{MachineField, backlogs, stream_place};
use super::step::claims;
use super::unit::Unit;
use crate::chart::names::store_name;
use crate::syntax::emit::{int, none, some};
use crate::syntax::tokens::{Append, identifier, plain};
pub use stores::drop_inactive;

pub fn items(unit: &Unit) -> TokenStream {
    if !unit.is_hot {
        return quote!();
    }
    let (Unit { private, .. }, mut numbers) = (unit, Vec::new());
    unit.chart.claims_in(ROOT).iter().for_each(|claim| numbers.push(claims::number(unit, claim)));
    let (path, variant, interpret) =
        (format!("::{}", plain(&unit.header.name)), variant(unit), interpret(unit));
    unit.inherent_impl(quote! {
        #[inline]
        fn __source() -> &'static #private::hot::Source {
            static SOURCE: #private::hot::SourceCell = #private::hot::SourceCell::new();
            SOURCE.get::<Self>(::core::concat!(::core::module_path!(), #path), &[#(#numbers),*])
        }

        #[inline]
        const fn __reloaded(&self) -> ::core::option::Option<#private::hot::View<'_>> {
            self.hot.view(&self.positions, self.marks.bytes())
        }

        #variant
        #interpret
    })
}

/// `__variant` gives the place of an event among the chart's `known_events`.
fn variant(unit: &Unit) -> TokenStream {
    let (event, heard, mut arms) = (&unit.event, unit.chart.heard_variants(), TokenStream::new());
    for (index, name) in unit.chart.known_events().into_iter().enumerate() {
        let Some(events) = &unit.header.events else { break };
        let pattern = match heard.iter().find(|variant| variant.name.plain() == name) {
            Some(variant) => events.any_of(&unit.rust.ident(&variant.name), variant.is_tuple),
            None => events.any_of(&identifier(name, proc_macro2::Span::call_site()), false),
        };
        let index = int(index);
        arms.add(quote!(#pattern => #index,));
    }
    quote!(fn __variant(event: &#event) -> ::core::primitive::usize { match event { #arms _ => ::core::primitive::usize::MAX } })
}

fn interpret(unit: &Unit) -> TokenStream {
    let Unit { private, event, layout, step_parameters: step, .. } = unit;
    let (hot, generics, switches) = (quote!(#private::hot), unit.context.generics(), switches(unit));
    let (mut streams, mut stashes) = (Vec::new(), TokenStream::new());
    for stream in Stream::ALL {
        let place = stream_place(stream);
        streams.push(if layout.streams.contains(&stream) { some(quote!(&mut #place)) } else { none() });
    }
    for MachineField { name, .. } in &backlogs(unit) {
        stashes.add(quote!(#hot::Stash::apply(&mut self.#name, effects, event, change);));
    }
    let stopwatches =
        if layout.stopwatches.is_empty() { quote!(&mut []) } else { quote!(self.stopwatches.slots_mut()) };
    let (pieces::Arms { locals, run, go_on }, stores::Arms { made, open, close, drop, has }) =
        (pieces::arms(unit), stores::arms(unit));
    quote! {
        fn __interpret<#generics>(#step, job: #hot::Job<'_, #event>) -> #hot::Outcome {
            #locals #made
            let fields = #hot::Fields {
                hot: &mut self.hot,
                positions: &mut self.positions,
                history: &mut self.history,
                timers: self.timers.slots_mut(),
                kept_timers: self.kept_timers.slots_mut(),
                stopwatches: #stopwatches,
                marks: self.marks.bytes_mut(),
                streams: [#(#streams),*],
                gaps: &mut self.gaps,
                owed_done: &mut self.owed_done,
            };
            #hot::run(Self::__source(), fields, effects, job, Self::__variant, &mut |effects, event, order| {
                match order {
                    #hot::Order::Run(input) => match input.piece { #run _ => {} },
                    #hot::Order::Continue(input) => match input.piece { #go_on _ => {} },
                    #hot::Order::Open(store) => match store { #open _ => {} },
                    #hot::Order::Close(store) => match store { #close _ => {} },
                    #hot::Order::Drop(store) => match store { #drop _ => {} },
                    #hot::Order::Has(store) => return #hot::Answer::holds(match store { #has _ => false }),
                    #hot::Order::Switch(switch) => return #hot::Answer::holds(#switches),
                    #hot::Order::Stash(change) => { #stashes }
                }
                ::core::option::Option::None
            })
        }
    }
}

/// Whether the switch whose number is the local `switch` is on.
pub fn switches(unit: &Unit) -> TokenStream {
    let mut arms = TokenStream::new();
    for (number, (store, name)) in unit.chart.switches().into_iter().enumerate().filter(|_| unit.is_hot) {
        let (number, place, name) = (int(number), store_name(unit.chart, store), unit.rust.generated(name));
        arms.add(match store {
            CHART_DATA => quote!(#number => self.#place.#name,),
            _ => quote!(#number => self.#place.as_ref().is_some_and(|data| data.#name),),
        });
    }
    quote!(match switch { #arms _ => false })
}

/// Returns the status of a reloaded machine, from the local `snapshot`.
pub fn status(unit: &Unit) -> TokenStream {
    if !unit.is_hot {
        return quote!();
    }
    let (private, questions, switches) = (&unit.private, pieces::questions(unit), switches(unit));
    let lag =
        if unit.layout.stopwatches.is_empty() { quote!(::core::time::Duration::ZERO) } else { quote!(lag) };
    let answer = quote! {
        match order {
            #private::hot::Order::Run(input) => match input.piece { #questions _ => {} },
            #private::hot::Order::Switch(switch) => return #private::hot::Answer::holds(#switches),
            _ => {}
        }
        ::core::option::Option::None
    };
    quote! {
        if let ::core::option::Option::Some(view) = self.__reloaded() {
            return view.status(snapshot, #lag, &|order| { #answer });
        }
    }
}
