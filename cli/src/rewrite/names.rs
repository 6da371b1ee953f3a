//! Where the names of states are used: in their chart, in the charts that are built from it, and in plain Rust.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use walkon_compiler::tool::Analysis;

use super::Declaration;
use crate::Result;
use crate::project::{ItemId, Project};
use crate::source::{Splice, macro_call};

/// Maps the old name of each renamed state to its new name.
pub type Renames = BTreeMap<String, String>;

pub fn checked(name: &str) -> Result<String> {
    let parsed = syn::parse_str::<Ident>(name.trim()).map(|name| name.to_string());
    parsed.map_err(|_| format!("`{name}` is not a name: use letters, digits and `_`, and no keyword of Rust"))
}

pub fn plain(name: &str) -> &str {
    name.trim_start_matches("r#")
}

/// The names of all the states and histories.
pub fn taken(analysis: &Analysis) -> Vec<&str> {
    let chart = analysis.chart();
    chart
        .states
        .iter()
        .map(|state| &state.name)
        .chain(chart.histories.iter().map(|each| &each.name))
        .map(|name| name.plain())
        .collect()
}

/// Extends `renames` to the states of sub-charts, whose names are prefixed with that of their host state.
pub fn with_inner_states(mut renames: Renames, analysis: &Analysis) -> Renames {
    let chart = analysis.chart();
    for host in chart.ids().filter(|&state| chart[state].sub_chart.is_some()) {
        let old = chart[host].name.plain();
        let Some(new) = renames.get(old).cloned() else { continue };
        let histories = chart.histories.iter().filter(|history| chart.contains(host, history.owner));
        for inner in
            chart.descendants(host).map(|state| &chart[state].name).chain(histories.map(|each| &each.name))
        {
            if let Some(rest) = inner.plain().strip_prefix(old) {
                renames.entry(inner.plain().to_owned()).or_insert(format!("{}{rest}", plain(&new)));
            }
        }
    }
    renames
}

/// The range of each identifier in `own` that refers to a state or a history, with the full name of that state or
/// history.
pub fn mentions<'a>(own: &Declaration, analysis: &'a Analysis) -> Vec<(Range<usize>, &'a str)> {
    let written = analysis.mentions().iter().filter(|(word, _)| {
        let range = word.span().byte_range();
        own.source.holds(word.span())
            && own.node().range.contains(&range.start)
            && *word == own.source.text[range]
    });
    written.map(|(word, name)| (word.span().byte_range(), name.as_str())).collect()
}

pub fn splices(own: &Declaration, analysis: &Analysis, renames: &Renames) -> Vec<Splice> {
    let renamed = mentions(own, analysis).into_iter().filter_map(|(range, old)| {
        let (new, word) = (renames.get(old)?, plain(&own.source.text[range.clone()]));
        // `on done(..)` names a sub-chart's state without its prefix, so strip the prefix from the new name too.
        Some((range, new.strip_prefix(old.strip_suffix(word)?)?.to_owned()))
    });
    renamed.collect()
}

/// Propagates `renames` from the chart `origin`. Returns each affected chart, `origin` included, with its renames.
pub fn spread(project: &mut Project, origin: ItemId, renames: Renames) -> Vec<(ItemId, Renames)> {
    let mut known = HashMap::from([(origin, renames)]);
    let all = project.machines().into_iter().map(|chart| (chart, inherited(project, chart, &mut known)));
    all.filter(|(_, renames)| !renames.is_empty()).collect()
}

fn inherited(project: &mut Project, item: ItemId, known: &mut HashMap<ItemId, Renames>) -> Renames {
    if let Some(renames) = known.get(&item) {
        return renames.clone();
    }
    known.insert(item, Renames::new());
    let mut renames = Renames::new();
    for (source, is_base) in project.sources_of(item) {
        let inner = inherited(project, source, known);
        let Some(analysis) = (!inner.is_empty()).then(|| project.analysis(item)).flatten() else { continue };
        let name = project[source].name.unraw().to_string();
        for host in analysis.chart().states.iter().filter(|state| state.sub_chart.as_deref() == Some(&name)) {
            let host = host.name.plain();
            renames.extend(
                inner.iter().map(|(old, new)| (format!("{host}{old}"), format!("{host}{}", plain(new)))),
            );
        }
        renames.extend(inner.into_iter().filter(|_| is_base));
    }
    known.insert(item, renames.clone());
    renames
}

/// The lines of Rust that use the variants, types or data accessors generated for the renamed states.
pub fn left_in_rust(project: &Project, charts: &[(ItemId, Renames)]) -> Vec<String> {
    places(project, &|Word { text, path, .. }| {
        charts.iter().any(|(chart, renames)| {
            let chart = project[*chart].name.unraw().to_string();
            renames.keys().any(|old| {
                let is_variant = text == old && path.starts_with(&chart);
                let suffix = text.strip_prefix(&chart).and_then(|rest| rest.strip_prefix(old));
                let data = text.trim_end_matches("_mut").strip_suffix("_data");
                is_variant
                    || suffix.is_some_and(|suffix| ["State", "Data", "Arguments"].contains(&suffix))
                    || data.is_some_and(|state| state.replace('_', "") == old.to_lowercase())
            })
        })
    })
}

/// An identifier in the project's Rust source.
pub struct Word {
    pub text: String,
    /// The path segment before the identifier's `::`, or an empty string.
    pub path: String,
    pub follows_dot: bool,
    pub is_in_macro: bool,
}

/// The file and line of each identifier for which `is_meant` is true.
pub fn places(project: &Project, is_meant: &dyn Fn(&Word) -> bool) -> Vec<String> {
    let mut places = Vec::new();
    for source in &project.modules.sources {
        visit(source.tokens.clone(), "", false, &mut |word, span| {
            places.extend(is_meant(word).then(|| format!("{}:{}", source.shown, span.start().line)));
        });
    }
    places.dedup();
    places
}

/// Calls `each` for every identifier. `outer` is the segment before the brackets, as in
/// `use DoorStateId::{Open, Shut}`.
fn visit(tokens: TokenStream, outer: &str, is_in_macro: bool, each: &mut dyn FnMut(&Word, Span)) {
    let tokens = Vec::from_iter(tokens);
    for (at, token) in tokens.iter().enumerate() {
        let follows = |symbol| matches!(tokens[..at].last(), Some(TokenTree::Punct(punct)) if punct.as_char() == symbol);
        let path = match &tokens[..at] {
            [.., TokenTree::Ident(path), TokenTree::Punct(_), _] if follows(':') => path.unraw().to_string(),
            _ => outer.to_owned(),
        };
        match token {
            TokenTree::Ident(word) => {
                each(
                    &Word { text: word.unraw().to_string(), path, follows_dot: follows('.'), is_in_macro },
                    word.span(),
                );
            }
            TokenTree::Group(group) => {
                let is_call = macro_call(&tokens[at.saturating_sub(2)..=at]).is_some();
                visit(group.stream(), &path, is_in_macro || is_call, each);
            }
            _ => {}
        }
    }
}
