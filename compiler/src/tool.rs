//! Compiles one chart at a time, for a tool such as `cargo walkon` that finds bases by their paths, as rustc would.

use std::path::Path;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;
use walkon_model::codec::encode;
use walkon_model::{Chart, Location, Site};

use crate::chart::{self, Item, Resolved, tree};
use crate::compiler::Macro;
use crate::syntax::cursor::Cursor;
use crate::syntax::diagnostics::Diagnostic;
use crate::syntax::expansion::Files;
use crate::syntax::{self, Expansion};
use crate::variants::outline::NpcOutline;
use crate::{fuzzy, variants};

/// What one macro call declares.
#[derive(Default)]
pub struct Declarations {
    pub charts: Vec<tree::Chart>,
    pub rules: Vec<(Ident, Load)>,
    pub npcs: Vec<NpcOutline>,
    /// The call's diagnostics, except for those of its charts, which [`analyse`] gives.
    pub diagnostics: Vec<Diagnostic>,
}

/// The encoded form of a chart or a rule, as the charts that are built from it import it.
#[derive(Clone)]
pub struct Load(TokenStream);

fn begin(
    input: TokenStream,
    files: Files,
    work: impl FnOnce(&mut Cursor, &mut Expansion),
) -> Vec<Diagnostic> {
    let mut expansion = Expansion { files, ..Expansion::new(quote!(walkon), TokenStream::new()) };
    expansion.conditions.guess = holds;
    if expansion.diagnostics.ok(syntax::check_depth(&input)).is_some() {
        work(&mut Cursor::new(input, Span::call_site()), &mut expansion);
    }
    expansion.diagnostics.values()
}

/// A `#[cfg]` as `cargo test --all-features` would have it on this machine.
fn holds(condition: TokenStream) -> bool {
    use std::env::consts::{ARCH, FAMILY, OS};
    match &Vec::from_iter(condition)[..] {
        [TokenTree::Group(fragment)] => holds(fragment.stream()),
        [TokenTree::Ident(word), TokenTree::Group(list)] => {
            let parts =
                Cursor::inside(list).list(|list| Ok(holds(list.take_until(|next| next.is_symbol(",")))));
            let parts = parts.unwrap_or_default();
            if word == "any" { parts.contains(&true) } else { !parts.contains(&(word == "not")) }
        }
        [TokenTree::Ident(word), _, value] => {
            let width = usize::BITS.to_string();
            word == "feature" || [OS, ARCH, FAMILY, &width].contains(&value.to_string().trim_matches('"'))
        }
        [word] => ["test", "debug_assertions", "true", FAMILY].contains(&word.to_string().as_str()),
        _ => false,
    }
}

/// Reads the body of a macro call. The paths of SCXML files start in `folder`.
pub fn declarations(which: Macro, input: TokenStream, folder: &Path) -> Declarations {
    let mut found = Declarations::default();
    found.diagnostics = begin(input, Files::In(folder.to_owned()), |input, expansion| match which {
        Macro::Statechart => {
            for item in chart::items(input, expansion) {
                match item {
                    Item::Chart(tree) => found.charts.push(*tree),
                    Item::Rule(rule) => found.rules.push((rule.name, Load(rule.tokens))),
                }
            }
        }
        Macro::Variants => found.npcs = variants::outlines(input, expansion),
        Macro::Fuzzy => _ = fuzzy::compile(input, expansion),
    });
    found
}

/// The first mistake of syntax in the body of a macro call, if it has one.
pub fn syntax_error(which: Macro, input: TokenStream) -> Option<Diagnostic> {
    let found = begin(input, Files::Unread, |input, expansion| match which {
        Macro::Statechart => {
            for item in chart::items(input, expansion) {
                if let Item::Chart(tree) = item {
                    expansion.diagnostics.push_all(tree.errors);
                }
            }
        }
        Macro::Variants => variants::check_syntax(input, expansion),
        Macro::Fuzzy => _ = fuzzy::compile(input, expansion),
    });
    found.into_iter().find(|diagnostic| diagnostic.level == crate::Level::Error)
}

/// The value of a literal such as `1.5s`.
pub fn duration(text: &str) -> Option<std::time::Duration> {
    syntax::duration::constant(&text.parse().ok()?)
}

/// A checked chart.
pub struct Analysis {
    resolved: Resolved,
    pub load: Load,
    pub diagnostics: Vec<Diagnostic>,
}

/// `loads` has one for each of the tree's `bases`. `file` is what the model's locations will say. With `is_hot`
/// the model is that of a build which can reload, and so must the loads be.
pub fn analyse(mut tree: tree::Chart, loads: &[Load], file: &str, is_hot: bool) -> Analysis {
    tree.carried = loads.iter().map(|load| load.0.clone()).collect();
    let mut expansion = Expansion { is_hot, ..Expansion::new(quote!(walkon), TokenStream::new()) };
    let mut resolved = chart::analyse(tree, &mut expansion);
    let place = |location: &mut Location| {
        if location.file.is_empty() && location.line > 0 {
            location.file = file.to_owned().into();
        }
    };
    resolved.chart.for_each_call(&mut |call| place(&mut call.location));
    for state in &mut resolved.chart.states {
        place(&mut state.location);
        state.transitions.iter_mut().for_each(|transition| place(&mut transition.location));
    }
    let load = Load(chart::load(&resolved, &encode(&resolved.chart)));
    Analysis { resolved, load, diagnostics: expansion.diagnostics.values() }
}

impl Analysis {
    pub fn chart(&self) -> &Chart {
        &self.resolved.chart
    }

    pub fn span(&self, site: Site) -> Span {
        self.resolved.rust.span(site)
    }

    /// Each word that names a state or a history, with the full name of that.
    pub fn mentions(&self) -> &[(Ident, String)] {
        &self.resolved.rust.index.mentions
    }

    pub fn is_sound(&self) -> bool {
        self.diagnostics.iter().all(|each| each.level != crate::Level::Error)
    }

    /// What the compiled chart has as its `Machine::OUTLINE`.
    pub fn outline(&self, module: &str) -> String {
        let expanded = self.chart().expanded();
        format!("{module} {}{}", encode(&expanded), walkon_model::codec::encode_captions(&expanded))
    }

    /// The names of the events that it hears, emits and raises.
    pub fn vocabulary(&self) -> [Vec<String>; 3] {
        self.chart().expanded().vocabulary().map(|names| names.into_iter().map(str::to_owned).collect())
    }
}

/// The warnings for events that none of `charts` uses. rustc looks at those of one call together, unless they have bases.
pub fn unused_events(charts: &[&Analysis]) -> Vec<Diagnostic> {
    let mut expansion = Expansion::new(quote!(walkon), TokenStream::new());
    chart::check_events(&Vec::from_iter(charts.iter().map(|chart| &chart.resolved)), &mut expansion);
    expansion.diagnostics.values()
}
