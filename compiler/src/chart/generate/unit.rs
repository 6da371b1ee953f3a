//! What the code of one chart is generated from, and the frames of its `impl` blocks:
//!
//! ```text
//! #[automatically_derived]
//! impl<'__context_0> walkon::Step<Body<'__context_0>> for Door { .. }
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use syn::GenericParam;
use walkon_model::Chart;

use super::layout::Layout;
use crate::chart::lower::Lowered;
use crate::chart::rust::{Resolved, Rust};
use crate::chart::tree::Header;
use crate::syntax::context::ContextType;

/// Nothing in it changes while code is generated.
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
}

impl<'a> Unit<'a> {
    pub fn new(
        Resolved { header, rust, .. }: &'a Resolved,
        lowered: &'a Lowered<'a>,
        walkon: &'a TokenStream,
    ) -> Self {
        let private = quote!(#walkon::__private);
        let event =
            header.events.as_ref().map_or_else(|| quote!(#walkon::NoEvents), |events| events.ty.clone());
        let context = header.context.as_ref().map_or_else(ContextType::any, |context| context.ty.clone());
        let ty = &context.ty;
        Self {
            header,
            chart: lowered.chart,
            rust,
            lowered,
            layout: Layout::new(lowered, header.attributes.derived("Deserialize").is_some()),
            walkon,
            machine: header.machine_type(),
            step_parameters: quote!(&mut self, context: &mut #private::Same<#ty>, effects: &mut impl #private::Effects<#event>),
            private,
            event,
            context,
        }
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
