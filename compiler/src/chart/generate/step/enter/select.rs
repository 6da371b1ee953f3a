//! Generates the method that chooses the child of a `select`. It returns the child's index, or the number of children
//! for none, or one more than that to keep the running child:
//!
//! ```text
//! fn __choose_in_Living(..) -> usize {
//!     let mut choice = Choice::new(2);
//!     if matches!(self.positions[0], 3) { choice.keep(effects.scored(3, ..)); }
//!     else if !self.marks.get(4) { choice.offer(0, effects.scored(3, ..)); }
//!     ..
//!     choice.settle(effects, margin)
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use walkon_model::{Ending, Exit, Gate, MarkKind, StateId, Stream};

use super::by_default;
use crate::chart::generate::calls::amount;
use crate::chart::generate::marks;
use crate::chart::generate::methods::Methods;
use crate::chart::generate::positions::is_active;
use crate::chart::generate::step::claims::Asking;
use crate::chart::generate::step::{clauses, endings};
use crate::chart::generate::unit::Unit;
use crate::chart::names::named_after;
use crate::syntax::emit::int;
use crate::syntax::tokens::Append;

fn method(unit: &Unit, select: StateId) -> Ident {
    named_after(unit.chart, "__choose_in", select)
}

/// A call of the method that [`define`] makes.
pub fn choice(unit: &Unit, select: StateId) -> TokenStream {
    let name = method(unit, select);
    quote!(self.#name(context, effects))
}

pub fn define(methods: &mut Methods, select: StateId) {
    let (unit, name) = (methods.unit, method(methods.unit, select));
    let Unit { chart, private, context, step_parameters: step, .. } = unit;
    let (children, stream) = (chart.steps_of(select), chart[select].reconsiders.unwrap_or(Stream::Steps));
    methods.define(&name, &|_| {
        let (mut offers, leaving) = (TokenStream::new(), chart.claims_left_by(Exit::Inside(select)));
        for (index, &child) in children.iter().enumerate() {
            let (index, node, score) = (int(index), int(child.0), amount(unit, &chart[child].scores, stream, quote!(1.0)));
            if chart[select].reconsiders.is_some() {
                let is_active = is_active(unit, child);
                offers.add(quote!(if #is_active { let score = #score; choice.keep(effects.scored(#node, score)); } else));
            }
            let is_tried = marks::get(unit, MarkKind::Tried.of(child));
            let mut tests = vec![quote!((!#is_tried || effects.left_out(#node)))];
            let all = chart.clauses_at(child, Gate::RequiresAndCooldown);
            for (index, clause) in all.iter().enumerate() {
                let asking = Asking { leaving: &leaving, earlier: &all[..index], ..Asking::default() };
                tests.push(clauses::admits(unit, clause, stream, asking));
            }
            offers.add(quote!(if #(#tests)&&* { let score = #score; choice.offer(#index, effects.scored(#node, score)); }));
        }
        let (count, node, generics) = (int(children.len()), int(select.0), context.generics());
        let margin = amount(unit, &chart[select].margins, stream, quote!(0.0));
        quote! {
            fn #name<#generics>(#step) -> ::core::primitive::usize {
                effects.choosing(#node);
                let mut choice = #private::Choice::new(#count);
                #offers
                let margin = if choice.has_running_child() { #margin } else { 0.0 };
                choice.settle(effects, margin)
            }
        }
    });
}

/// Chooses a child of `select`, which has none, and enters it.
pub fn enter(methods: &mut Methods, select: StateId) -> TokenStream {
    let (unit, chart) = (methods.unit, methods.unit.chart);
    define(methods, select);
    methods.sequence(named_after(chart, "__enter_chosen", select), &|methods| {
        let mut arms = TokenStream::new();
        for (index, &child) in chart.steps_of(select).iter().enumerate() {
            let (index, enter) = (int(index), by_default(methods, child));
            arms.add(quote!(#index => { #enter }));
        }
        let nothing = match chart[select].reconsiders {
            Some(_) => marks::set(unit, MarkKind::Idle.of(select)),
            None => endings::stop(methods, select, Ending::Failure),
        };
        let choice = choice(unit, select);
        quote!(match #choice { #arms _ => { #nothing } })
    })
}
