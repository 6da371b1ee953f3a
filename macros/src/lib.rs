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

/// [`statechart!`] for a build that can reload it.
#[cfg(feature = "hot")]
#[proc_macro]
pub fn hot_statechart(input: TokenStream) -> TokenStream {
    walkon_compiler::expand_hot(Macro::Statechart, input.into()).into()
}

/// [`variants!`] for a build that can reload it.
#[cfg(feature = "hot")]
#[proc_macro]
pub fn hot_variants(input: TokenStream) -> TokenStream {
    walkon_compiler::expand_hot(Macro::Variants, input.into()).into()
}
