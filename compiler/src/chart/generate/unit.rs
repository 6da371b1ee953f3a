//! `Unit`, the input of one chart's generators, and helpers that wrap items in `impl` blocks:
//!
//! ```text
//! #[automatically_derived]
//! impl<'__context_0> walkon::Step<Body<'__context_0>> for Door { .. }
//! ```

use std::borrow::Cow;

use proc_macro2::TokenStream;
use quote::quote;
use syn::GenericParam;
use walkon_model::{Chart, Layout};

use crate::chart::lower::Lowered;
use crate::chart::rust::{Resolved, Rust};
use crate::chart::tree::Header;
use crate::syntax::context::ContextType;

/// Everything that the generators read about one chart. It does not change while code is generated.
#[derive(Clone)]
pub struct Unit<'a> {
    pub header: &'a Header,
    pub chart: &'a Chart,
    pub rust: &'a Rust,
    pub lowered: &'a Lowered<'a>,
    pub layout: Layout,
    pub walkon: &'a TokenStream,
    /// The path of the runtime's hidden items.
    pub private: TokenStream,
    /// The machine's type, with its generic arguments.
    pub machine: TokenStream,
    pub event: TokenStream,
    pub context: ContextType,
    /// The parameters of every method that runs the user's code.
    pub step_parameters: TokenStream,
    /// Whether the machine can run a reloaded chart. See [`hot`](super::hot).
    pub is_hot: bool,
    pub positions: Positions,
}

/// How generated code finds out which states are active.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Positions {
    /// From the machine's own positions, numbered as in the compiled chart.
    Built,
    /// From the machine's own positions, which may be numbered as in a reloaded chart.
    OfAnyEdition,
    /// From the parameter `positions`.
    Given,
}

impl<'a> Unit<'a> {
    pub fn new(
        Resolved { header, rust, is_hot, .. }: &'a Resolved,
        lowered: &'a Lowered<'a>,
        walkon: &'a TokenStream,
    ) -> Self {
        let private = quote!(#walkon::__private);
        let event =
            header.events.as_ref().map_or_else(|| quote!(#walkon::NoEvents), |events| events.ty.clone());
        let context = header.context.as_ref().map_or_else(ContextType::any, |context| context.ty.clone());
        let ty = &context.ty;
        let mut layout =
            Layout::new(lowered.chart, *is_hot || header.attributes.derived("Deserialize").is_some());
        if *is_hot {
            (layout.room, layout.is_wide, layout.needs_queue) = (layout.room.with_spare(), true, true);
        }
        Self {
            is_hot: *is_hot,
            positions: Positions::Built,
            header,
            chart: lowered.chart,
            rust,
            lowered,
            layout,
            walkon,
            machine: header.machine_type(),
            step_parameters: quote!(&mut self, context: &mut #private::Same<#ty>, effects: &mut impl #private::Effects<#event>),
            private,
            event,
            context,
        }
    }

    /// A copy of this unit that reads `positions`, if the machine can run a reloaded chart.
    pub fn if_hot(&self, positions: Positions) -> Cow<'_, Self> {
        if self.is_hot { Cow::Owned(Self { positions, ..self.clone() }) } else { Cow::Borrowed(self) }
    }

    /// `code`, if the machine can run a reloaded chart.
    pub fn hot(&self, code: TokenStream) -> TokenStream {
        if self.is_hot { code } else { TokenStream::new() }
    }

    /// Returns `answer` if the machine runs a reloaded chart, whose `View` is the local `view`.
    pub fn return_if_reloaded(&self, answer: TokenStream) -> TokenStream {
        self.hot(quote!(if let ::core::option::Option::Some(view) = self.__reloaded() { return #answer; }))
    }

    /// Has the interpreter do `job` if the machine runs a reloaded chart, and returns `outcome` of that.
    pub fn interpret_if_reloaded(&self, job: TokenStream, outcome: TokenStream) -> TokenStream {
        let private = &self.private;
        self.hot(quote! {
            if self.hot.is_reloaded() { return self.__interpret(context, effects, #private::hot::Job::#job).#outcome; }
        })
    }

    pub fn inherent_impl(&self, items: TokenStream) -> TokenStream {
        let (machine, (parameters, _, bounds)) = (&self.machine, self.header.generics.split_for_impl());
        quote!(impl #parameters #machine #bounds { #items })
    }

    pub fn trait_impl(&self, name: TokenStream, ty: &TokenStream, items: TokenStream) -> TokenStream {
        let (parameters, _, bounds) = self.header.generics.split_for_impl();
        quote!(#[automatically_derived] impl #parameters #name for #ty #bounds { #items })
    }

    /// Implements `name<Context>` for the machine.
    pub fn context_impl(&self, name: TokenStream, items: TokenStream) -> TokenStream {
        let mut own = Vec::new();
        for parameter in &self.header.generics.params {
            let mut parameter = parameter.clone();
            match &mut parameter {
                GenericParam::Type(parameter) => parameter.default = None,
                GenericParam::Const(parameter) => parameter.default = None,
                GenericParam::Lifetime(_) => {}
            }
            own.push(quote!(#parameter));
        }
        let ContextType { lifetimes, parameter, ty } = &self.context;
        let (machine, bounds) = (&self.machine, &self.header.generics.where_clause);
        quote! {
            #[automatically_derived]
            impl<#(#lifetimes,)* #(#own,)* #parameter> #name<#ty> for #machine #bounds { #items }
        }
    }
}
