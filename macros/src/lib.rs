//! The procedural macros behind `walkon`. Depend on that crate, which wraps and documents them.

use proc_macro::TokenStream;
use walkon_compiler::{Macro, expand};

/// See `walkon::statechart!`, which passes the path of its crate ahead of the user's input.
#[proc_macro]
pub fn statechart(input: TokenStream) -> TokenStream {
    expand(Macro::Statechart, input.into()).into()
}

/// See `walkon::variants!`, which passes the path of its crate ahead of the user's input.
#[proc_macro]
pub fn variants(input: TokenStream) -> TokenStream {
    expand(Macro::Variants, input.into()).into()
}

/// See `walkon::fuzzy!`, which passes the path of its crate ahead of the user's input.
#[proc_macro]
pub fn fuzzy(input: TokenStream) -> TokenStream {
    expand(Macro::Fuzzy, input.into()).into()
}
