//! Describes the project and one of its machines in JSON for the page: `View` in `page/types.mjs`.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use serde_json::{Map, Value, json};
use syn::ext::IdentExt;
use walkon_compiler::model::{Chart, Location, Maker, Site};
use walkon_compiler::tool::Analysis;

use super::{bench::version, reload::Refusal, tuning};
use crate::Result;
use crate::format::grammar::Content;
use crate::project::{ItemId, Kind, Project};
use crate::rewrite::{Declaration, Document, Named, Node};
use crate::source::line_at;

/// How many lines an excerpt shows above and below its line.
const EXCERPT_LINES: usize = 12;

/// Each chart and NPC with its path. Those with the same name in different blocks of one module get a number.
pub fn machines(project: &Project) -> Vec<(ItemId, String)> {
    let mut counts = HashMap::new();
    let named = project.machines().into_iter().map(|item| {
        let path = project.path_of(item);
        let count = *counts.entry(path.clone()).and_modify(|count| *count += 1).or_insert(1);
        (item, if count == 1 { path } else { format!("{path} ({count})") })
    });
    named.collect()
}

pub fn list(project: &Project) -> Value {
    machines(project).into_iter().map(|(item, path)| entry(project, item, &path)).collect()
}

fn entry(project: &Project, item: ItemId, path: &str) -> Value {
    let (name, kind) =
        (&project[item].name, if matches!(project[item].kind, Kind::Npc(_)) { "npc" } else { "chart" });
    let file = &project.call_of(item).source.shown;
    json!({ "path": path, "name": name.unraw().to_string(), "kind": kind, "file": file, "line": name.span().start().line })
}

/// The source files that a new chart can be put in.
pub fn files(project: &Project, root: &Path) -> Value {
    let own = project.modules.sources.iter().filter(|source| source.path.starts_with(root));
    let mut names = Vec::from_iter(own.map(|source| source.shown.as_str()));
    names.sort_unstable();
    json!(names)
}

pub fn machine(project: &mut Project, item: ItemId, refusals: &[Refusal]) -> Result<Value> {
    let (call, own) = (project[item].call, Declaration::of(project, item)?);
    project.check(call);
    let paths: HashMap<_, _> = machines(project).into_iter().collect();
    let mut view = entry(project, item, &paths[&item]);
    view["version"] = json!(version(&own.source.text));
    view["outline"] = outline(&own.document, own.node());
    view["messages"] =
        messages(project, &own).into_iter().chain(refusals.iter().map(|each| refusal(&own, each))).collect();
    view["tunings"] = if view["kind"] == "npc" { tuning::list(project, item) } else { json!([]) };

    let (mut chart, mut parts, mut events) = Default::default();
    if let Some(analysis) = project.analysis(item) {
        // A chart with errors cannot be expanded, but it can be drawn as written.
        let model =
            if analysis.is_sound() { analysis.chart().expanded() } else { Cow::Borrowed(analysis.chart()) };
        chart = walkon_inspector::__chart(&project.modules[project.call_of(item).scope].path, &model);
        parts = self::parts(&own, &analysis, &model);
        events = super::simulate::events(&analysis);
    }
    (view["chart"], view["parts"], view["events"]) =
        (chart, Value::Object(parts), Value::from_iter::<Vec<String>>(events));

    view["uses"] = project
        .charts_used_by(item)
        .iter()
        .filter_map(|(slot, chart)| Some(json!({ "slot": slot, "path": paths.get(chart)? })))
        .collect();
    Ok(view)
}

fn outline(document: &Document, node: &Node) -> Value {
    let names = node.fields.iter().map(|field| field.name).chain(["docs"]);
    let holds = node.body.as_ref().map(|body| match body.content {
        Content::Chart => "chart",
        Content::Npc => "npc",
        Content::Params => "params",
        Content::Slots => "slots",
        Content::Variant => "variant",
        _ => "other",
    });
    let named = node.declares().map(|(named, _)| named);
    let role = match node.declared_name() {
        _ if node.is_state() => "state",
        _ if node.is_transition() => "transition",
        Some(_) => "history",
        None => "other",
    };
    let line = line_at(&document.text, node.field("source").map_or(0, |head| head.whole.start));
    json!({
        "word": node.word, "role": role, "canRename": named.is_some(), "keepsSaves": named.is_some_and(|named| named != Named::Machine),
        "line": line, "holds": holds,
        "fields": Value::from_iter(names.map(|name| json!([name, document.value(node, name)]))),
        "children": Value::from_iter(node.children().iter().map(|child| outline(document, child))),
    })
}

/// The diagnostics of the macro call around `own`, except those about the call's other declarations.
fn messages(project: &Project, own: &Declaration) -> Vec<Value> {
    let messages = project.messages(project[own.item].call).into_iter().filter_map(|message| {
        let (offset, is_here) = (message.span.byte_range().start, message.source.path == own.source.path);
        let is_own = is_here && own.node().range.contains(&offset);
        let is_anothers = is_here && !is_own && !own.document.root.path_at(offset).is_empty();
        let item = if is_own { own.node().path_at(offset) } else { Vec::new() };
        let place = format!("{}:{}", message.source.shown, message.span.start().line);
        (!is_anothers).then(|| json!({ "text": message.diagnostic.message, "isError": message.is_error(), "item": item, "place": place }))
    });
    messages.collect()
}

/// The message for a change that the running game cannot reload without a rebuild.
fn refusal(own: &Declaration, Refusal { file, line, reason }: &Refusal) -> Value {
    let text = &own.source.text;
    let mut on_line = own.node().subtree();
    on_line.retain(|node| {
        let lines = line_at(text, node.range.start)..=line_at(text, node.range.end);
        *file == own.source.shown && lines.contains(line)
    });
    // A line may hold several items. The one at fault has the code that the reason quotes.
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let quoted = squeezed(reason.split('`').nth(1).unwrap_or_default());
    let has_code =
        |node: &&&Node| !quoted.is_empty() && squeezed(&text[node.range.clone()]).contains(&quoted);
    let node = on_line.iter().rfind(has_code).or(on_line.last());
    let item = node.map(|node| own.node().path_at(node.range.start)).unwrap_or_default();
    json!({
        "text": format!("needs a rebuild: {reason}"), "isError": true, "needsRebuild": true, "item": item,
        "place": format!("{file}:{line}"),
    })
}

/// Maps the key of each state, history and transition in the drawing to its file and line, and to the item that
/// declares it if that is in `own`.
fn parts(own: &Declaration, analysis: &Analysis, chart: &Chart) -> Map<String, Value> {
    let (text, range) = (&own.source.text, &own.node().range);
    let lines = line_at(text, range.start)..=line_at(text, range.end);
    let part = |name: &str, site: Site, location: &Location, maker: Option<&Maker>| {
        let is_own =
            location.line == 0 || (location.file == own.source.shown && lines.contains(&location.line));
        let is_own = is_own && !matches!(maker, Some(Maker::Rule(_)));
        let item = is_own.then(|| own.node().path_at(analysis.span(site).byte_range().start));
        json!({ "name": name, "item": item, "place": format!("{}:{}", location.file, location.line) })
    };
    let mut parts = Map::new();
    for (index, state) in chart.states.iter().enumerate() {
        parts.insert(
            format!("s{index}"),
            part(&state.name.text, state.name.site, &state.location, state.made_by.as_ref()),
        );
    }
    parts["s0"]["item"] = json!([]);
    for (index, history) in chart.histories.iter().enumerate() {
        let owner = &chart[history.owner];
        parts.insert(format!("h{index}"), part(&history.name.text, history.name.site, &owner.location, None));
    }
    for (index, each) in chart.transitions().into_iter().enumerate() {
        parts.insert(format!("t{index}"), part("", each.site, &each.location, each.made_by.as_ref()));
    }
    parts
}

/// The lines around `place`, such as `src/guard.rs:12`. Only the project's own modules can be read.
pub fn excerpt(project: &Project, place: &str) -> Result<Value> {
    let (file, line) = place
        .rsplit_once(':')
        .and_then(|(file, line)| Some((file, line.parse::<usize>().ok()?)))
        .ok_or("that is no place")?;
    let source = project.modules.sources.iter().find(|source| source.path.ends_with(file));
    let source = source.ok_or_else(|| format!("`{file}` is not a module of the project"))?;
    let first = line.saturating_sub(EXCERPT_LINES).max(1);
    let lines = Vec::from_iter(source.text.lines().skip(first - 1).take(2 * EXCERPT_LINES + 1));
    Ok(json!({ "file": source.shown, "line": line, "first": first, "lines": lines }))
}
