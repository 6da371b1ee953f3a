//! Where the names of states are used: in their chart, in the charts that are built from it, and in plain Rust.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::rc::Rc;

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::ext::IdentExt;
use walkon_compiler::tool::Analysis;

use super::Declaration;
use super::text::Splice;
use crate::Result;
use crate::project::{ItemId, Project};
use crate::source::Source;

/// The new name of each state that gets one, by its old one.
pub type Renames = BTreeMap<String, String>;

pub fn checked(name: &str) -> Result<String> {
    let parsed = syn::parse_str::<Ident>(name.trim()).map(|name| name.to_string());
    parsed.map_err(|_| format!("`{name}` is not a name: use letters, digits and `_`, and no keyword of Rust"))
}

pub fn plain(name: &str) -> &str {
    name.trim_start_matches("r#")
}

/// Those of all the states and histories.
pub fn taken(analysis: &Analysis) -> Vec<&str> {
    let chart = analysis.chart();
    chart.states.iter().map(|state| &state.name).chain(chart.histories.iter().map(|each| &each.name)).map(|name| name.plain()).collect()
}

/// Adds the states of sub-charts, whose names begin with that of the state which holds them.
pub fn with_inner_states(mut renames: Renames, analysis: &Analysis) -> Renames {
    let chart = analysis.chart();
    for host in chart.ids().filter(|&state| chart[state].sub_chart.is_some()) {
        let old = chart[host].name.plain();
        let Some(new) = renames.get(old).cloned() else { continue };
        let histories = chart.histories.iter().filter(|history| chart.contains(host, history.owner));
        for inner in chart.descendants(host).map(|state| &chart[state].name).chain(histories.map(|each| &each.name)) {
            if let Some(rest) = inner.plain().strip_prefix(old) {
                renames.entry(inner.plain().to_owned()).or_insert(format!("{}{rest}", plain(&new)));
            }
        }
    }
    renames
}

/// Each word in the text of `own` that names a state or a history, with the full name of that.
pub fn mentions<'a>(own: &Declaration, analysis: &'a Analysis) -> Vec<(Range<usize>, &'a str)> {
    let written = analysis.mentions().iter().filter(|(word, _)| {
        let range = word.span().byte_range();
        own.source.holds(word.span()) && own.node().range.contains(&range.start) && *word == own.source.text[range]
    });
    written.map(|(word, name)| (word.span().byte_range(), name.as_str())).collect()
}

pub fn splices(own: &Declaration, analysis: &Analysis, renames: &Renames) -> Vec<Splice> {
    let renamed = mentions(own, analysis).into_iter().filter_map(|(range, old)| {
        let (new, word) = (renames.get(old)?, plain(&own.source.text[range.clone()]));
        // `on done(..)` leaves out the prefix of a sub-chart.
        Some((range, new.strip_prefix(old.strip_suffix(word)?)?.to_owned()))
    });
    renamed.collect()
}

/// What `renames` in the chart `origin` mean for each chart of the project, itself included.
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
            renames.extend(inner.iter().map(|(old, new)| (format!("{host}{old}"), format!("{host}{}", plain(new)))));
        }
        renames.extend(inner.into_iter().filter(|_| is_base));
    }
    known.insert(item, renames.clone());
    renames
}

/// The lines that use what is generated for the renamed states: their variants, their types and their data.
pub fn left_in_rust(project: &Project, charts: &[(ItemId, Renames)]) -> Vec<String> {
    let mut places = Vec::new();
    for source in &project.modules.sources {
        visit(source.tokens.clone(), &mut |before, word| {
            let text = word.unraw().to_string();
            let is_meant = |(chart, renames): &(ItemId, Renames)| {
                let chart = project[*chart].name.unraw().to_string();
                renames.keys().any(|old| {
                    let is_variant = text == *old && before.is_some_and(|path| path.unraw().to_string().starts_with(&chart));
                    let is_type = text.strip_prefix(&chart).and_then(|rest| rest.strip_prefix(old)).is_some_and(|rest| ["State", "Data", "Arguments"].contains(&rest));
                    let data = text.trim_end_matches("_mut").strip_suffix("_data");
                    is_variant || is_type || data.is_some_and(|state| state.replace('_', "") == old.to_lowercase())
                })
            };
            if charts.iter().any(is_meant) {
                places.push(place(source, word));
            }
        });
    }
    places.dedup();
    places
}

fn place(source: &Rc<Source>, word: &Ident) -> String {
    format!("{}:{}", source.shown, word.span().start().line)
}

/// Calls `each` with every word, after the one that leads to it through `::`.
fn visit(tokens: TokenStream, each: &mut dyn FnMut(Option<&Ident>, &Ident)) {
    let tokens = Vec::from_iter(tokens);
    for (at, token) in tokens.iter().enumerate() {
        let before = match &tokens[..at] {
            [.., TokenTree::Ident(path), TokenTree::Punct(_), TokenTree::Punct(colon)] if colon.as_char() == ':' => Some(path),
            _ => None,
        };
        match token {
            TokenTree::Ident(word) => each(before, word),
            // As in `use DoorStateId::{Open, Shut}`.
            TokenTree::Group(group) => visit(group.stream(), &mut |inner, word| each(inner.or(before), word)),
            _ => {}
        }
    }
}
