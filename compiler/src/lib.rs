//! The procedural macros behind `walkon`. Depend on that crate, which wraps and documents them.

mod chart;
mod fuzzy;
mod syntax;
#[cfg(test)]
mod tests;
mod variants;

use proc_macro::TokenStream;

/// See `walkon::statechart!`, which passes the path of its crate ahead of the user's input.
#[proc_macro]
pub fn statechart(input: TokenStream) -> TokenStream {
    syntax::expand("statechart", input.into(), chart::compile).into()
}

/// See `walkon::variants!`, which passes the path of its crate ahead of the user's input.
#[proc_macro]
pub fn variants(input: TokenStream) -> TokenStream {
    syntax::expand("variants", input.into(), variants::compile).into()
}

/// See `walkon::fuzzy!`, which passes the path of its crate ahead of the user's input.
#[proc_macro]
pub fn fuzzy(input: TokenStream) -> TokenStream {
    syntax::expand("fuzzy", input.into(), fuzzy::compile).into()
}
