//! The signature around the body of `Step::status`, for a chart or an NPC. An editor gets the trait's default method.

use proc_macro2::TokenStream;
use quote::quote;

use super::host::in_editor;

pub fn status_method(walkon: &TokenStream, context: &TokenStream, body: TokenStream) -> TokenStream {
    if_alloc(
        walkon,
        quote!(#[inline] fn status(&self, context: &#context) -> #walkon::status::Status { #body }),
    )
}

/// Like `status_method`, but `body` also gets the `lag` of a crowd's member, because code may read `self.elapsed()`.
pub fn lagging_status_methods(walkon: &TokenStream, context: &TokenStream, body: TokenStream) -> TokenStream {
    let (status, duration) = (quote!(#walkon::status::Status), quote!(::core::time::Duration));
    if_alloc(
        walkon,
        quote! {
            #[inline]
            fn status(&self, context: &#context) -> #status { #walkon::Step::__status_after(self, context, #duration::ZERO) }

            #[inline]
            fn __status_after(&self, context: &#context, lag: #duration) -> #status { #body }
        },
    )
}

fn if_alloc(walkon: &TokenStream, items: TokenStream) -> TokenStream {
    if in_editor() { quote!() } else { quote!(#walkon::__private::if_alloc! { #items }) }
}
