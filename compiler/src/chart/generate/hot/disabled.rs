//! Stands in for this module without the `hot` feature.

use proc_macro2::TokenStream;

use super::unit::Unit;

pub fn items(_: &Unit) -> TokenStream {
    TokenStream::new()
}

pub use self::{items as drop_inactive, items as status, items as switches};
