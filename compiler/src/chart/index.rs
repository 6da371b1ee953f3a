//! Records what each of the user's names refers to, for rust-analyzer. Under rustc it records nothing.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use walkon_model::Site;

use super::tree::Base;
use crate::syntax::host::in_editor;
use crate::syntax::table::Taken;
use crate::syntax::tokens::{Append, collect_words, generated};

#[derive(Default)]
pub struct Index {
    /// The words in the chart's text, each with its place.
    written: Taken,
    /// The chart that this one is derived from, and the site of all that comes from there.
    pub base: Option<(Base, Site)>,
    /// A statement for each use of a name.
    pub uses: TokenStream,
    /// The uses of this chart's own states, whose types are known only after the last edit.
    pub state_uses: Vec<Ident>,
    /// For `cargo walkon`: each word that names a state or a history, with the full name of that.
    #[cfg(feature = "source")]
    pub mentions: Vec<(Ident, String)>,
    /// The declaration of a type for each `self`.
    pub receivers: Vec<TokenStream>,
}

impl Index {
    pub fn of(chart: &TokenStream) -> Self {
        let (mut index, mut words) = (Self::default(), Vec::new());
        if in_editor() {
            collect_words(chart.clone(), &mut words);
        }
        for word in &words {
            index.written.add(&spelling_and_place(word), ());
        }
        index
    }

    /// Whether the macro runs in an editor and the user wrote `word` in this chart. Edits, rules and SCXML files make
    /// up names of their own, and a rename must not overwrite the tokens that those point at.
    pub fn follows(&self, word: &Ident) -> bool {
        in_editor() && self.written.contains(&spelling_and_place(word))
    }

    /// `word` where it is declared.
    pub fn declared(&self, word: &Ident) -> Ident {
        if self.follows(word) { word.clone() } else { generated(word) }
    }

    /// Notes that `word` means what it does in `expression`.
    pub fn add_use(&mut self, word: &Ident, expression: &dyn Fn() -> TokenStream) {
        if self.follows(word) {
            let expression = expression();
            self.uses.add(quote!(let _ = #expression;));
        }
    }

    /// The name of the type for the next `self`. All have the same length, so that no offset in the expansion depends
    /// on them.
    pub fn next_receiver(&self) -> Ident {
        format_ident!("__Self{:06}", self.receivers.len())
    }

    /// The base, if what is declared at `site` comes from it.
    pub fn base_of(&self, site: Site) -> Option<&Base> {
        self.base.as_ref().filter(|(_, own)| *own == site).map(|(base, _)| base)
    }
}

/// Spans cannot be compared on stable Rust.
fn spelling_and_place(word: &Ident) -> String {
    format!("{word} {:?}", word.span())
}
