//! The edits of a state that also change text outside it: remove, duplicate, rename and extract.

use std::ops::Range;
use std::rc::Rc;

use walkon_compiler::tool::Analysis;

use super::names::{self, Renames, plain};
use super::text::{deeper, indentation, leaves, lifted, reindented};
use super::{Changes, Declaration, Node, Outcome};
use crate::Result;
use crate::project::{Kind, Project};
use crate::report::count;
use crate::source::line_at;

fn analysis(project: &mut Project, own: &Declaration) -> Result<Rc<Analysis>> {
    project.analysis(own.item).ok_or_else(|| {
        "the uses of a state cannot be found while a base or a sub-chart is missing".to_owned()
    })
}

/// The range and the name of each state and history that `node` and its descendants declare.
fn declared<'a>(own: &'a Declaration, node: &Node) -> Vec<(Range<usize>, &'a str)> {
    let ranges = node.subtree().into_iter().filter_map(Node::declared_name);
    ranges.map(|range| (range.clone(), plain(&own.source.text[range]))).collect()
}

/// Maps each name that `nodes` declare, and those of their sub-charts' states, to the name that `new` gives it.
fn renames(own: &Declaration, nodes: &[&Node], analysis: &Analysis, new: impl Fn(&str) -> String) -> Renames {
    let names = nodes.iter().flat_map(|node| declared(own, node));
    names::with_inner_states(names.map(|(_, name)| (name.to_owned(), new(name))).collect(), analysis)
}

/// Removes a state, along with the transitions that lead only to it and any `initial` that names it.
pub fn remove(project: &mut Project, own: &Declaration, item: &[usize]) -> Result<Outcome> {
    let (document, node) = (&own.document, own.document.node(&own.whole(item))?);
    let (mut paths, mut places) = (vec![own.whole(item)], Vec::new());
    if let Some(analysis) = project.analysis(own.item).filter(|_| !item.is_empty()) {
        let gone = renames(own, &[node], &analysis, str::to_owned);
        for (range, _) in
            names::mentions(own, &analysis).into_iter().filter(|(_, name)| gone.contains_key(*name))
        {
            let path = document.root.path_at(range.start);
            let user = document.node(&path)?;
            let target = user.field("target").and_then(|field| field.value.as_ref());
            let leads_there =
                target.is_some_and(|target| target.start == range.start) || user.word == "initial";
            paths.extend((leads_there && !node.range.contains(&range.start)).then_some(path));
        }
        let (changes, in_rust) = uses_elsewhere(project, own, gone)?;
        for (source, splices) in changes {
            places.extend(
                splices
                    .iter()
                    .map(|(range, _)| format!("{}:{}", source.shown, line_at(&source.text, range.start))),
            );
        }
        places.extend(in_rust);
        places.dedup();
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
    let note = if others > 0 {
        format!("Also deleted {} that led there.", count(others, "item"))
    } else {
        String::new()
    };
    Ok(Outcome { note, places, ..own.outcome(edited, parent)? })
}

/// Duplicates an item. The states in the copy get new names, and lead to each other as the originals do.
pub fn duplicate(project: &mut Project, own: &Declaration, item: &[usize]) -> Result<Outcome> {
    let (&index, parent) = item.split_last().ok_or("only an item of a chart or an NPC can be duplicated")?;
    let (document, node) = (&own.document, own.document.node(&own.whole(item))?);
    let (mut splices, names) = (Vec::new(), declared(own, node));
    if !names.is_empty() {
        let analysis = analysis(project, own)?;
        let taken = names::taken(&analysis);
        let is_free =
            |number: &usize| names.iter().all(|(_, name)| !taken.contains(&&*format!("{name}{number}")));
        let number = (2..).find(is_free).unwrap_or_default();
        let renames = renames(own, &[node], &analysis, |name| format!("{name}{number}"));
        splices = names::splices(own, &analysis, &renames);
        splices.retain(|(range, _)| node.range.contains(&range.start));
        splices.extend(names.iter().map(|(range, name)| (range.clone(), format!("{name}{number}"))));
        let former = node
            .subtree()
            .into_iter()
            .filter(|each| each.declared_name().is_some())
            .filter_map(Node::former_names);
        splices.extend(former.map(|(range, _)| (range, String::new())));
    }
    let renamed = document.with(splices)?;
    let copy = lifted(&renamed.text, renamed.node(&own.whole(item))?.range.clone());
    own.outcome(document.insert(&own.whole(parent), index + 1, &copy)?, [parent, &[index + 1]].concat())
}

/// The changes that rename each use of the state `old` in the project's charts, and the lines of Rust to fix by hand.
pub fn uses(
    project: &mut Project,
    own: &Declaration,
    old: &str,
    new: &str,
) -> Result<(Changes, Vec<String>)> {
    let analysis = analysis(project, own)?;
    if names::taken(&analysis).contains(&plain(new)) {
        return Err(format!("the name `{new}` is taken"));
    }
    let renames =
        names::with_inner_states(Renames::from([(plain(old).to_owned(), new.to_owned())]), &analysis);
    let (mut changes, places) = uses_elsewhere(project, own, renames.clone())?;
    changes.push((Rc::clone(&own.source), names::splices(own, &analysis, &renames)));
    Ok((changes, places))
}

fn uses_elsewhere(
    project: &mut Project,
    own: &Declaration,
    renames: Renames,
) -> Result<(Changes, Vec<String>)> {
    let (charts, mut changes) = (names::spread(project, own.item, renames), Vec::new());
    for (chart, renames) in charts.iter().filter(|(chart, _)| *chart != own.item) {
        let other = Declaration::of(project, *chart)?;
        let splices = names::splices(&other, &*analysis(project, &other)?, renames);
        changes.push((other.source, splices));
    }
    Ok((changes, names::left_in_rust(project, &charts)))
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
        return Err(format!("the name `{name}` is taken"));
    }
    let host = document.value(node, "name");
    let renames = renames(own, &moved, &analysis, |inner| format!("{}{inner}", plain(&host)));
    let is_inside = |range: &Range<usize>| moved.iter().any(|node| node.range.contains(&range.start));
    let mentions = names::mentions(own, &analysis);
    if let Some((_, outer)) =
        mentions.iter().find(|(range, name)| is_inside(range) && !renames.contains_key(*name))
    {
        return Err(format!(
            "a sub-chart cannot name `{outer}`, which is outside it: move that transition to `{host}`, or end in a final state"
        ));
    }
    if let Some(datum) = outer_datum(&analysis, &moved, &renames) {
        return Err(format!(
            "a sub-chart cannot read `self.{datum}`, which is declared outside it: put a value in its place for now, and then give the new chart a parameter"
        ));
    }
    if let Kind::Chart(tree) = &project[own.item].kind {
        let (generics, words) =
            (&tree.header.generics, Vec::from_iter(moved.iter().flat_map(|node| leaves(&node.tokens))));
        let names = generics
            .type_params()
            .map(|each| each.ident.to_string())
            .chain(generics.const_params().map(|each| each.ident.to_string()));
        if let Some(name) = names
            .chain(generics.lifetimes().map(|each| each.lifetime.to_string()))
            .find(|name| words.iter().any(|word| word.is(name)))
        {
            return Err(format!(
                "the inner states use the generic parameter `{name}`, so move them in a text editor"
            ));
        }
    }

    let mut splices = names::splices(own, &analysis, &renames);
    splices.retain(|(range, _)| !is_inside(range));
    let mut edited = document.with(splices)?;
    for (index, _) in node.children().iter().enumerate().rev().filter(|(_, child)| is_moved(child)) {
        edited = edited.remove(&[&path[..], &[index]].concat())?;
    }
    let margin = indentation(&document.text, node.range.start);
    let header =
        ["context", "events", "semantics"].into_iter().filter_map(|word| own.header_line(project, word));
    let lines = header
        .map(|line| line + ";")
        .chain(moved.iter().map(|node| lifted(&document.text, node.range.clone())));
    let body =
        reindented(&format!("\n{}", Vec::from_iter(lines).join("\n")), "", &deeper(margin)[margin.len()..]);
    let (head, attributes) = (document.value(own.node(), "source"), document.value(own.node(), "attributes"));
    let derives: String = attributes
        .lines()
        .filter(|line| line.starts_with("#[derive"))
        .map(|line| format!("{line}\n"))
        .collect();
    let chart =
        format!("{derives}{}chart {name} {{{body}\n}}", head.split("chart").next().unwrap_or_default());
    let edited = edited.set(&path, "sub-chart", &name)?.insert(&[], own.index + 1, &chart)?;
    let (changes, places) = uses_elsewhere(project, own, renames)?;
    let note = format!("The inner states' names now begin with `{host}`, so old saves do not know them.");
    Ok(Outcome { note, places, ..own.outcome(edited, item)?.and(own, changes) })
}

/// A field of chart data that `moved` reads, and that is declared outside the `inner` states.
fn outer_datum<'a>(analysis: &Analysis, moved: &[&'a Node], inner: &Renames) -> Option<&'a str> {
    let chart = analysis.chart();
    let declares = |is_inner: bool, name: &str| {
        let mut stores = chart
            .stores
            .iter()
            .filter(|store| inner.contains_key(chart[store.state].name.plain()) == is_inner);
        stores.any(|store| store.position(plain(name)).is_some())
    };
    let words = Vec::from_iter(moved.iter().flat_map(|node| leaves(&node.tokens)));
    let read =
        words.windows(3).filter(|words| words[0].is("self") && words[1].is(".")).map(|words| &*words[2].text);
    read.into_iter().find(|name| declares(false, name) && !declares(true, name))
}
