//! The procedural macros behind `walkon-export`. Depend on that crate, which documents them.

mod events;
mod export;
mod plain;
mod shared;

use proc_macro::TokenStream;
use syn::{Error, parse_macro_input};

/// Defines the two functions of the C interface that know a library's types.
#[proc_macro]
pub fn export(input: TokenStream) -> TokenStream {
    export::expand(&parse_macro_input!(input)).into()
}

/// Implements `Plain`.
#[proc_macro_derive(Plain)]
pub fn plain(input: TokenStream) -> TokenStream {
    plain::derive(&parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}

/// Implements `Events`.
#[proc_macro_derive(Events)]
pub fn events(input: TokenStream) -> TokenStream {
    events::derive(&parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}
