//! The crate's entry points: `expand` for the procedural macros, and `Compiler` for use without rustc.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use walkon_model::Chart;
use walkon_model::codec::encode;

use crate::chart::tree::{self, Base};
use crate::chart::{self, Item, Resolved};
use crate::syntax::cursor::Cursor;
use crate::syntax::diagnostics::Diagnostic;
use crate::syntax::table::Table;
use crate::syntax::tokens::{Append, plain};
use crate::syntax::{self, Expansion};
use crate::{fuzzy, variants};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Macro {
    Statechart,
    Variants,
    Fuzzy,
}

/// Expands one call of a procedural macro, whose `input` starts with the path of walkon.
pub fn expand(which: Macro, input: TokenStream) -> TokenStream {
    expand_as(which, input, false)
}

/// Like `expand`, for a build in which charts and NPCs can be reloaded.
#[cfg(feature = "hot")]
pub fn expand_hot(which: Macro, input: TokenStream) -> TokenStream {
    expand_as(which, input, true)
}

fn expand_as(which: Macro, input: TokenStream, is_hot: bool) -> TokenStream {
    match which {
        Macro::Statechart => syntax::expand("statechart", input, is_hot, chart::compile),
        Macro::Variants => syntax::expand("variants", input, is_hot, variants::compile),
        Macro::Fuzzy => syntax::expand("fuzzy", input, is_hot, fuzzy::compile),
    }
}

/// Compiles the bodies of macro calls, one after another.
///
/// It stands in for rustc in two ways: every `#[cfg]` holds, and a base, a sub-chart or a rule is
/// the last one of that name that it has compiled, whatever its path.
///
/// ```
/// use walkon_compiler::{Compiler, Macro};
///
/// let mut compiler = Compiler::default();
/// compiler.compile_text(Macro::Statechart, "chart Door { state Shut { after 1s => Open; } state Open {} }");
/// let gate = compiler.compile_text(Macro::Statechart, "chart Gate from Door { remove state Opn; }");
///
/// assert_eq!(gate.charts[0].states.len(), 3);
/// assert_eq!(gate.diagnostics[0].message, "`Gate` has no state called `Opn`; did you mean `Open`?");
/// ```
#[derive(Default)]
pub struct Compiler {
    /// What the carrier of each chart and rule would send.
    loads: Table<TokenStream>,
}

/// The result of compiling one macro call. Every field is filled in, even after errors.
#[derive(Default)]
pub struct Compilation {
    /// Its charts as they were written.
    pub trees: Vec<tree::Chart>,
    /// Their models, each after those that it is built from.
    pub charts: Vec<Chart>,
    pub diagnostics: Vec<Diagnostic>,
    /// The generated items, which call the runtime `walkon`.
    pub code: TokenStream,
}

impl Compiler {
    /// With the `source` feature, spans are places in `text`.
    pub fn compile_text(&mut self, which: Macro, text: &str) -> Compilation {
        match text.parse() {
            Ok(tokens) => self.compile(which, tokens),
            Err(error) => {
                let error = syn::Error::new(
                    proc_macro2::LexError::span(&error),
                    "a bracket, quote or comment here is not closed",
                );
                Compilation { diagnostics: vec![Diagnostic::error(&error)], ..Compilation::default() }
            }
        }
    }

    pub fn compile(&mut self, which: Macro, input: TokenStream) -> Compilation {
        let (mut expansion, mut compilation) =
            (Expansion::new(quote!(walkon), TokenStream::new()), Compilation::default());
        if expansion.diagnostics.ok(syntax::check_depth(&input)).is_some() {
            let input = &mut Cursor::new(input, Span::call_site());
            match which {
                Macro::Statechart => self.charts(input, &mut expansion, &mut compilation),
                Macro::Variants => compilation.code = variants::compile(input, &mut expansion),
                Macro::Fuzzy => compilation.code = fuzzy::compile(input, &mut expansion),
            }
        }
        compilation.diagnostics = expansion.diagnostics.values();
        compilation
    }

    fn charts(&mut self, input: &mut Cursor, expansion: &mut Expansion, compilation: &mut Compilation) {
        for item in chart::items(input, expansion) {
            match item {
                Item::Rule(rule) => self.loads.set(&plain(&rule.name), rule.tokens),
                Item::Chart(tree) => compilation.trees.push(*tree),
            }
        }
        let (mut waiting, mut charts) = (compilation.trees.clone(), Vec::new());
        while !waiting.is_empty() {
            let is_waiting = |base: &Base| waiting.iter().any(|tree| plain(&tree.header.name) == base.name());
            // Of charts that are built from each other, the first is compiled without the rest.
            let next = waiting.iter().position(|tree| !tree.bases.iter().any(is_waiting)).unwrap_or(0);
            charts.push(self.chart(waiting.remove(next), expansion));
        }
        chart::check_events(&Vec::from_iter(&charts), expansion);
        for resolved in charts {
            compilation.code.add(chart::generate(&resolved, &expansion.walkon));
            compilation.charts.push(resolved.chart);
        }
    }

    fn chart(&mut self, mut tree: tree::Chart, expansion: &mut Expansion) -> Resolved {
        for base in std::mem::take(&mut tree.bases) {
            if let Some(load) = self.loads.get(&base.name()) {
                tree.carried.push(load.clone());
                tree.bases.push(base);
            } else {
                expansion
                    .diagnostics
                    .error(base.span, format!("cannot find a chart or a rule called `{}`", base.name()));
            }
        }
        let resolved = chart::analyse(tree, expansion);
        self.loads.set(resolved.chart.name().plain(), chart::load(&resolved, &encode(&resolved.chart)));
        resolved
    }
}
