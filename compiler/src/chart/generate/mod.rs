//! A [`model`](super::model) to Rust.

mod call;
mod checked;
mod component;
mod data;
mod enter;
mod events;
mod exit;
mod fused;
mod gaps;
mod idleness;
mod ids;
mod layout;
mod machine;
mod microstep;
mod notes;
mod outline;
mod reactions;
mod routes;
mod save;
mod save_data;
mod save_plan;
mod select;
mod statemate;
mod stop;
mod timers;
mod view;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use syn::GenericParam;

use super::model::{Arm, Chart, Transition};
use crate::syntax::context::ContextType;
use layout::Layout;
use select::Route;

pub fn chart(chart: &Chart, walkon: &TokenStream) -> TokenStream {
    let generator = Generator::new(chart, walkon);
    let items = [
        generator.event_enum().unwrap_or_default(),
        generator.event_aliases().unwrap_or_default(),
        generator.chart_data(),
        generator.id_enum(),
        generator.views(),
        generator.machine(),
        generator.reactions(),
        generator.stop_trait(),
        chart.items.clone(),
        generator.saves(),
        chart.header.companions.clone(),
    ];
    let methods = generator.methods.take();
    let inherent = chart.inherent_impl(quote!(#(#methods)*));
    quote!(#(#items)* #inherent)
}

struct Generator<'a> {
    chart: &'a Chart,
    layout: Layout,
    walkon: &'a TokenStream,
    /// The path of the runtime's hidden items.
    private: TokenStream,
    /// The machine's type, with its generic arguments.
    machine: TokenStream,
    event: TokenStream,
    context: ContextType,
    /// The private methods that the sequences share.
    methods: RefCell<Vec<TokenStream>>,
    /// For each such method that has been asked for, whether it has anything to do.
    known_methods: RefCell<BTreeMap<String, bool>>,
    /// The index of each kind of event, by name.
    kind_numbers: OnceCell<BTreeMap<String, usize>>,
    /// Each transition's index in the outline.
    transition_numbers: BTreeMap<*const Transition, usize>,
    /// In the order of their numbers. A reaction returns the number of the route that it took.
    routes: Vec<Route<'a>>,
    route_numbers: BTreeMap<*const Arm, usize>,
}

impl<'a> Generator<'a> {
    fn new(chart: &'a Chart, walkon: &'a TokenStream) -> Self {
        let (header, routes) = (&chart.header, routes::numbered(chart));
        Self {
            chart,
            layout: Layout::new(chart),
            walkon,
            private: quote!(#walkon::__private),
            machine: chart.machine_type(),
            event: chart.event_type(walkon),
            context: header.context.as_ref().map_or_else(ContextType::any, |context| context.ty.clone()),
            methods: RefCell::default(),
            known_methods: RefCell::default(),
            kind_numbers: OnceCell::new(),
            transition_numbers: chart.transitions().map(std::ptr::from_ref).zip(0..).collect(),
            route_numbers: routes.iter().map(|route| std::ptr::from_ref(route.arm)).zip(0..).collect(),
            routes,
        }
    }

    fn trait_impl(&self, name: TokenStream, ty: &TokenStream, items: TokenStream) -> TokenStream {
        let (parameters, _, bounds) = self.chart.header.generics.split_for_impl();
        quote!(#[automatically_derived] impl #parameters #name for #ty #bounds { #items })
    }

    /// Implements `name<Context>` for the machine.
    fn context_impl(&self, name: TokenStream, items: TokenStream) -> TokenStream {
        let generics = &self.chart.header.generics;
        let own = generics.params.iter().cloned().map(|mut parameter| {
            match &mut parameter {
                GenericParam::Type(parameter) => parameter.default = None,
                GenericParam::Const(parameter) => parameter.default = None,
                GenericParam::Lifetime(_) => {}
            }
            parameter
        });
        let ContextType { lifetimes, parameter, ty } = &self.context;
        let (machine, bounds) = (&self.machine, &generics.where_clause);
        quote! {
            #[automatically_derived]
            impl<#(#lifetimes,)* #(#own,)* #parameter> #name<#ty> for #machine #bounds { #items }
        }
    }

    /// The parameters of every method that runs the user's code.
    fn step_parameters(&self) -> TokenStream {
        let Self { private, event, .. } = self;
        let context = &self.context.ty;
        quote!(&mut self, context: &mut #private::Same<#context>, effects: &mut impl #private::Effects<#event>)
    }

    /// Makes sure that the method `name` exists, unless `item` finds that it has nothing to do.
    fn define(&self, name: &Ident, item: impl FnOnce() -> Option<TokenStream>) -> bool {
        let key = name.to_string();
        if let Some(&exists) = self.known_methods.borrow().get(&key) {
            return exists;
        }
        let item = item();
        self.known_methods.borrow_mut().insert(key, item.is_some());
        item.map(|item| self.methods.borrow_mut().push(item)).is_some()
    }

    /// A call of the sequence `name`, which is generated once however often it is used.
    fn sequence(&self, name: Ident, body: impl FnOnce() -> TokenStream) -> TokenStream {
        self.sequence_with(name, quote!(), quote!(), body)
    }

    fn sequence_with(
        &self,
        name: Ident,
        parameters: TokenStream,
        arguments: TokenStream,
        body: impl FnOnce() -> TokenStream,
    ) -> TokenStream {
        let exists = self.define(&name, || {
            let body = Some(body()).filter(|body| !body.is_empty())?;
            let (generics, step) = (self.context.generics(), self.step_parameters());
            Some(quote!(#[inline] fn #name<#generics>(#step, #parameters) { #body }))
        });
        if exists { quote!(self.#name(context, effects, #arguments);) } else { quote!() }
    }
}

/// A number that takes whichever integer type its place needs.
fn int(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// `match scrutinee { arms _ => {} }`, or nothing if there are no arms.
fn switch(scrutinee: TokenStream, arms: impl IntoIterator<Item = (TokenStream, TokenStream)>) -> TokenStream {
    let arms = arms.into_iter().filter(|(_, body)| !body.is_empty());
    let arms: TokenStream = arms.map(|(pattern, body)| quote!(#pattern => { #body })).collect();
    if arms.is_empty() {
        return arms;
    }
    quote!(match #scrutinee { #arms _ => {} })
}

fn optional(ty: TokenStream) -> TokenStream {
    quote!(::core::option::Option<#ty>)
}
