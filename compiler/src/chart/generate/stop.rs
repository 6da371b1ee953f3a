//! Stopping a chart from outside.

use proc_macro2::TokenStream;
use quote::quote;

use super::Generator;
use super::machine::Part;
use crate::chart::model::ROOT;

impl Generator<'_> {
    pub(super) fn stop_trait(&self) -> TokenStream {
        let (private, step, exit) = (&self.private, self.step_parameters(), self.exit(ROOT));
        let begin = self.layout.keeps_step_start.then(|| quote!(self.step_start = self.positions;));
        let is_kept = |part: &Part| {
            part.name == "data" || self.layout.streams.iter().any(|each| each.field() == part.name)
        };
        let forget = self.parts().into_iter().filter(|part| !is_kept(part));
        let forget = forget.map(|Part { name, initial, .. }| quote!(self.#name = #initial;));
        self.context_impl(quote!(#private::Stop), quote!(fn exit(#step) { #begin #exit #(#forget)* }))
    }

    /// The method of `Step`.
    pub(super) fn stop_with(&self) -> TokenStream {
        let Self { walkon, private, event, .. } = self;
        let context = &self.context.ty;
        quote! {
            fn stop_with(&mut self, context: &mut #context, host: &mut impl #walkon::Host<#event>)
                -> ::core::result::Result<(), #walkon::StepError>
            {
                #private::stop(self, context, host);
                ::core::result::Result::Ok(())
            }
        }
    }
}
