//! The edits of a state that reach beyond its own text.

use std::ops::Range;
use std::rc::Rc;

use walkon_compiler::tool::Analysis;

use super::names::{self, Renames, plain};
use super::text::{Splice, deeper, leaves, lifted, reindented, spliced};
use super::{Declaration, Node, Outcome};
use crate::Result;
use crate::project::{ItemId, Project};
use crate::report::count;

fn analysis(project: &mut Project, own: &Declaration) -> Result<Rc<Analysis>> {
    project.analysis(own.item).ok_or_else(|| "the uses of a state cannot be found while a base or a sub-chart is missing".to_owned())
}

/// Where `node` and the items in it name what they declare.
fn declared<'a>(own: &'a Declaration, node: &Node) -> Vec<(Range<usize>, &'a str)> {
    let ranges = node.subtree().into_iter().filter_map(Node::declared_name);
    ranges.map(|range| (range.clone(), plain(&own.source.text[range]))).collect()
}

/// The names of those, and of the states of their sub-charts, each with what `new` makes of it.
fn renames(own: &Declaration, nodes: &[&Node], analysis: &Analysis, new: impl Fn(&str) -> String) -> Renames {
    let names = nodes.iter().flat_map(|node| declared(own, node));
    names::with_inner_states(names.map(|(_, name)| (name.to_owned(), new(name))).collect(), analysis)
}

/// With a state go the transitions that lead nowhere else, and an `initial` that names it.
pub fn remove(project: &mut Project, own: &Declaration, item: &[usize]) -> Result<Outcome> {
    let (document, node) = (&own.document, own.document.node(&own.whole(item))?);
    let mut paths = vec![own.whole(item)];
    if let Some(analysis) = project.analysis(own.item).filter(|_| !item.is_empty()) {
        let gone = renames(own, &[node], &analysis, str::to_owned);
        for (range, _) in names::mentions(own, &analysis).into_iter().filter(|(_, name)| gone.contains_key(*name)) {
            let path = document.root.path_at(range.start);
            let user = document.node(&path)?;
            let target = user.field("target").and_then(|field| field.value.as_ref());
            let leads_there = target.is_some_and(|target| target.start == range.start) || user.word == "initial";
            paths.extend((leads_there && !node.range.contains(&range.start)).then_some(path));
        }
    }
    paths.sort();
    paths.dedup();
    let mut parent = item[..item.len().saturating_sub(1)].to_vec();
    let mut edited = document.with(Vec::new())?;
    for path in paths.iter().rev() {
        edited = edited.remove(path)?;
        let (level, inner) = (path.len().saturating_sub(2), &path[1..]);
        if !inner.is_empty() && parent.starts_with(&inner[..level]) && parent.get(level) > inner.get(level) {
            parent[level] -= 1;
        }
    }
    let others = paths.len() - 1;
    let note = if others > 0 { format!("Also deleted {} that led there.", count(others, "item")) } else { String::new() };
    Ok(Outcome { note, ..own.outcome(edited, parent)? })
}

/// The states in a copy get new names, and lead to each other as the originals do.
pub fn duplicate(project: &mut Project, own: &Declaration, item: &[usize]) -> Result<Outcome> {
    let (&index, parent) = item.split_last().ok_or("only an item of a chart or an NPC can be duplicated")?;
    let (document, node) = (&own.document, own.document.node(&own.whole(item))?);
    let (mut splices, names) = (Vec::new(), declared(own, node));
    if !names.is_empty() {
        let analysis = analysis(project, own)?;
        let taken = names::taken(&analysis);
        let is_free = |number: &usize| names.iter().all(|(_, name)| !taken.contains(&&*format!("{name}{number}")));
        let number = (2..).find(is_free).unwrap_or_default();
        let renames = renames(own, &[node], &analysis, |name| format!("{name}{number}"));
        splices = names::splices(own, &analysis, &renames);
        splices.retain(|(range, _)| node.range.contains(&range.start));
        splices.extend(names.iter().map(|(range, name)| (range.clone(), format!("{name}{number}"))));
        let former = node.subtree().into_iter().filter(|each| each.declared_name().is_some()).filter_map(former_names);
        splices.extend(former.map(|(range, _)| (range, String::new())));
    }
    let renamed = document.with(splices)?;
    let copy = lifted(&renamed.text, renamed.node(&own.whole(item))?.range.clone());
    own.outcome(document.insert(&own.whole(parent), index + 1, &copy)?, [parent, &[index + 1]].concat())
}

/// Its `#[was]` with the space after it, and the names in that.
fn former_names(node: &Node) -> Option<(Range<usize>, Vec<&str>)> {
    node.tokens.windows(3).find_map(|tokens| {
        let words = leaves(&tokens[1..2]);
        (tokens[0].is("#") && words.first()?.is("was")).then_some(())?;
        let end = if tokens[2].gap.comments.is_empty() { tokens[2].range.start } else { tokens[1].range.end };
        Some((tokens[0].range.start..end, words[1..].iter().filter(|word| word.is_word).map(|word| &*word.text).collect()))
    })
}

pub fn rename(project: &mut Project, own: &Declaration, item: Vec<usize>, name: &str, keeps_saves: bool) -> Result<Outcome> {
    let (node, name) = (own.document.node(&own.whole(&item))?, names::checked(name)?);
    let range = node.declared_name().ok_or("only a state or a history can be renamed here")?;
    let (analysis, old) = (analysis(project, own)?, &own.source.text[range.clone()]);
    if names::taken(&analysis).contains(&plain(&name)) {
        return Err(format!("the chart already has a `{name}`"));
    }
    let renames = names::with_inner_states(Renames::from([(plain(old).to_owned(), name.clone())]), &analysis);
    let mut splices = names::splices(own, &analysis, &renames);
    splices.push((range, name.clone()));

    let head = node.field("source").map_or(node.range.start, |source| source.whole.start);
    let (place, mut former) = former_names(node).unwrap_or((head..head, Vec::new()));
    if keeps_saves || former.contains(&&*name) {
        former.retain(|each| *each != name);
        former.extend(keeps_saves.then_some(old));
        let space = own.source.text[place.clone()].rsplit_once(']').map_or(" ", |(_, space)| space).replace('\r', "");
        splices.push((place, if former.is_empty() { String::new() } else { format!("#[was({})]{space}", former.join(", ")) }));
    }
    let edited = own.document.with(splices)?;
    follow(project, own, own.outcome(edited, item)?, renames)
}

/// Adds the changes of the charts that are built from `own`, and the places that are left to the user.
fn follow(project: &mut Project, own: &Declaration, mut outcome: Outcome, renames: Renames) -> Result<Outcome> {
    let charts = names::spread(project, own.item, renames);
    let others = Vec::from_iter(charts.iter().filter(|(chart, _)| *chart != own.item));
    let mut files: Vec<(Rc<_>, Vec<Splice>)> = Vec::new();
    for (chart, renames) in others {
        let (source, splices) = splices_in(project, *chart, renames)?;
        match files.iter_mut().find(|(known, _)| Rc::ptr_eq(known, &source)) {
            Some((_, known)) => known.extend(splices),
            None => files.push((source, splices)),
        }
    }
    for (source, mut splices) in files.into_iter().filter(|(_, splices)| !splices.is_empty()) {
        if !Rc::ptr_eq(&source, &own.source) {
            let text = spliced(&source.text, splices);
            outcome.files.push((source, text));
            continue;
        }
        // The edit has moved all that follows it.
        let text = &mut outcome.files[0].1;
        for (range, _) in splices.iter_mut().filter(|(range, _)| range.start >= own.node().range.end) {
            *range = range.start + text.len() - source.text.len()..range.end + text.len() - source.text.len();
        }
        *text = spliced(text, splices);
    }
    outcome.places = names::left_in_rust(project, &charts);
    Ok(outcome)
}

fn splices_in(project: &mut Project, chart: ItemId, renames: &Renames) -> Result<(Rc<crate::source::Source>, Vec<Splice>)> {
    let declaration = Declaration::of(project, chart)?;
    let splices = names::splices(&declaration, &*analysis(project, &declaration)?, renames);
    Ok((declaration.source, splices))
}

/// Moves the states inside a state to a new chart, which becomes its sub-chart.
pub fn extract(project: &mut Project, own: &Declaration, item: Vec<usize>, name: &str) -> Result<Outcome> {
    let (document, path, name) = (&own.document, own.whole(&item), names::checked(name)?);
    let (node, analysis) = (document.node(&path)?, analysis(project, own)?);
    let is_moved = |child: &Node| child.is_state() || child.word == "initial";
    let moved = Vec::from_iter(node.children().iter().filter(|child| is_moved(child)));
    if node.word != "state" || moved.is_empty() {
        return Err("only a plain `state` that has states inside it can become a sub-chart".to_owned());
    }
    let scope = project.call_of(own.item).scope;
    if project.resolve(scope, &[plain(&name).to_owned()]).is_some() {
        return Err(format!("there is a `{name}` already"));
    }
    let host = document.value(node, "name");
    let renames = renames(own, &moved, &analysis, |inner| format!("{}{inner}", plain(&host)));
    let is_inside = |range: &Range<usize>| moved.iter().any(|node| node.range.contains(&range.start));
    let mentions = names::mentions(own, &analysis);
    if let Some((_, outer)) = mentions.iter().find(|(range, name)| is_inside(range) && !renames.contains_key(*name)) {
        return Err(format!("a sub-chart cannot name `{outer}`, which is outside it: move that transition to `{host}`, or end in a final state"));
    }
    if let Some(datum) = outer_datum(&analysis, &moved, &renames) {
        return Err(format!("a sub-chart cannot read `self.{datum}`, which is declared outside it: move that into one of the inner states"));
    }

    let mut splices = names::splices(own, &analysis, &renames);
    splices.retain(|(range, _)| !is_inside(range));
    let mut edited = document.with(splices)?;
    for (index, _) in node.children().iter().enumerate().rev().filter(|(_, child)| is_moved(child)) {
        edited = edited.remove(&[&path[..], &[index]].concat())?;
    }
    let header = ["context", "events", "semantics"].into_iter().filter_map(|word| own.header_line(project, word));
    let lines = header.map(|line| line + ";").chain(moved.iter().map(|node| lifted(&document.text, node.range.clone())));
    let body = reindented(&format!("\n{}", Vec::from_iter(lines).join("\n")), "", &deeper(""));
    let (head, attributes) = (document.value(own.node(), "source"), document.value(own.node(), "attributes"));
    let derives: String = attributes.lines().filter(|line| line.starts_with("#[derive")).map(|line| format!("{line}\n")).collect();
    let chart = format!("{derives}{}chart {name} {{{body}\n}}", head.split("chart").next().unwrap_or_default());
    let edited = edited.set(&path, "sub-chart", &name)?.insert(&[], own.index + 1, &chart)?;
    let note = format!("Saves now know these states as \"{}.…\".", plain(&host));
    follow(project, own, Outcome { note, ..own.outcome(edited, item)? }, renames)
}

/// A datum that `moved` reads, and that none of the `inner` states declares.
fn outer_datum<'a>(analysis: &Analysis, moved: &[&'a Node], inner: &Renames) -> Option<&'a str> {
    let chart = analysis.chart();
    let declares = |is_inner: bool, name: &str| {
        let mut stores = chart.stores.iter().filter(|store| inner.contains_key(chart[store.state].name.plain()) == is_inner);
        stores.any(|store| store.position(plain(name)).is_some())
    };
    let words = Vec::from_iter(moved.iter().flat_map(|node| leaves(&node.tokens)));
    let read = words.windows(3).filter(|words| words[0].is("self") && words[1].is(".")).map(|words| &*words[2].text);
    read.into_iter().find(|name| declares(false, name) && !declares(true, name))
}
