//! The workspace's case library: storing a chart, and finding one to insert.

use std::path::Path;

use serde_json::{Value, json};
use walkon_lab::cases::{self, Case, Library, Query};

use super::bench::get;
use super::history::{FileChange, read};
use crate::Result;
use crate::project::{ItemId, Project};

const FILE: &str = "walkon-cases.json";
const MAX_HITS: usize = 20;

/// The library, and its text if it has a file yet.
fn load(root: &Path) -> Result<(Library, Option<String>)> {
    let text = read(&root.join(FILE))?;
    let library = text.as_deref().map_or_else(|| Ok(Library::new()), Library::from_json);
    Ok((library.map_err(|error| format!("{FILE}: {error}"))?, text))
}

fn case(project: &mut Project, item: ItemId) -> Result<Case> {
    let analysis = project.analysis(item).filter(|analysis| analysis.is_sound());
    let analysis = analysis.ok_or("the library needs a chart without errors")?;
    Ok(Case::__of_model(&analysis.chart().expanded(), project.path_of(item)))
}

/// Parses the request's descriptors, such as `alertness = 4, role = guard`.
fn descriptors(request: &Value) -> Result<Vec<(String, cases::Value)>> {
    let text: String = get(request, "descriptors")?;
    let pairs = text.split(',').filter(|pair| !pair.trim().is_empty()).map(|pair| {
        let (name, value) = pair
            .split_once('=')
            .ok_or_else(|| format!("`{}` lacks a value: write `name = value`", pair.trim()))?;
        Ok((
            name.trim().to_owned(),
            value.trim().parse::<f64>().map_or_else(|_| value.trim().into(), Into::into),
        ))
    });
    pairs.collect()
}

pub fn store(project: &mut Project, item: ItemId, root: &Path, request: &Value) -> Result<FileChange> {
    let ((mut library, old), mut case) = (load(root)?, case(project, item)?);
    let (name, description): (String, String) = (get(request, "name")?, get(request, "description")?);
    if !name.trim().is_empty() {
        case = case.with_name(name.trim());
    }
    let description = format!("{}\n{}", description.trim(), case.description());
    case =
        descriptors(request)?.into_iter().fold(case, |case, (name, value)| case.with_descriptor(name, value));
    library.add(case.with_description(description.trim())).map_err(|error| error.to_string())?;
    Ok(FileChange { path: root.join(FILE), old, new: Some(library.to_json()) })
}

/// Searches the library. With an empty query, it lists the cases.
pub fn find(project: &mut Project, item: ItemId, root: &Path, request: &Value) -> Result<Value> {
    let ((library, _), text, descriptors) =
        (load(root)?, get::<String>(request, "text")?, descriptors(request)?);
    let (is_by_structure, mut query) = (get::<bool>(request, "byStructure")?, Query::new().stemming(true));
    let is_empty = text.trim().is_empty() && descriptors.is_empty() && !is_by_structure;
    if !text.trim().is_empty() {
        query = query.text(text);
    }
    query = descriptors.into_iter().fold(query, |query, (name, value)| query.descriptor(name, value));
    if is_by_structure {
        query = case(project, item)?.structures().cloned().fold(query, Query::structure);
    }
    let hits = match is_empty {
        true => Vec::from_iter(library.cases().iter().map(|case| (case, None, String::new()))),
        false => {
            let hits = library.find(&query).map_err(|error| error.to_string())?;
            hits.iter().map(|hit| (hit.case, Some(hit.score), hit.to_string())).collect()
        }
    };

    let own = project.path_of(item);
    let home = format!("{}::", own.split("::").next().unwrap_or_default());
    let known = Vec::from_iter(project.machines().into_iter().map(|item| project.path_of(item)));
    let others = hits.into_iter().filter(|(case, ..)| case.path() != Some(&own)).take(MAX_HITS);
    let hits = others.map(|(case, score, reasons)| {
        let chart = case.path().filter(|_| case.usage().is_some_and(|usage| usage.starts_with("state ")));
        let is_gone = chart.is_some_and(|path| path.starts_with(&home) && !known.iter().any(|each| path.split('<').next() == Some(each)));
        let description = if is_gone { Some("It is no longer at the path that was stored.") } else { case.description().lines().next() };
        let chart = chart.filter(|_| !is_gone).map(|path| path.strip_prefix(&home).map_or(path.to_owned(), |rest| format!("crate::{rest}")));
        json!({ "name": case.name(), "description": description, "score": score, "reasons": reasons, "chart": chart })
    });
    Ok(hits.collect())
}
