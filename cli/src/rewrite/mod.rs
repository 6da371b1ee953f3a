//! The workbench's edits, as small changes to the source text. [`outline`] finds the items and [`fields`] their parts,
//! [`document`] edits any item, and [`states`] and [`rename`] make the edits that depend on a chart's meaning.

mod document;
mod fields;
mod names;
mod outline;
mod rename;
mod states;
mod text;

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;

use crate::project::{ItemId, Project};
use crate::source::{Source, Splice, spliced};
use crate::{Result, format};
pub use document::Document;
pub use outline::{Named, Node};

/// An edit from the page. An item's path starts at the chart or NPC, and is its index in each enclosing body.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Edit {
    Insert { at: Vec<usize>, text: String },
    Set { item: Vec<usize>, field: String, text: String },
    Remove { item: Vec<usize> },
    Move { item: Vec<usize>, to: Vec<usize> },
    Duplicate { item: Vec<usize> },
    Rename { item: Vec<usize>, name: String, keeps_saves: bool },
    Extract { item: Vec<usize>, name: String },
}

#[derive(Default)]
pub struct Outcome {
    /// Each changed file, with its new text.
    pub files: Vec<(Rc<Source>, String)>,
    /// The path of the item that the page should select next.
    pub item: Vec<usize>,
    /// A message for the user about the edit's side effects.
    pub note: String,
    /// The lines that the user must still change by hand, such as `src/main.rs:12`.
    pub places: Vec<String>,
    /// The old name after a rename, which a tuning file may still use.
    pub former_name: Option<String>,
}

/// Splices for any number of files. A file may be listed more than once.
type Changes = Vec<(Rc<Source>, Vec<Splice>)>;

impl Outcome {
    /// Adds `changes` that lie outside `own`. So far the outcome must have changed only `own`.
    fn and(mut self, own: &Declaration, changes: Changes) -> Self {
        let mut files = BTreeMap::new();
        for (source, splices) in changes.into_iter().filter(|(_, splices)| !splices.is_empty()) {
            files.entry(source.path.clone()).or_insert((source, Vec::new())).1.extend(splices);
        }
        for (source, mut splices) in files.into_values() {
            if source.path != own.source.path {
                let text = spliced(&source.text, splices);
                self.files.push((source, text));
                continue;
            }
            // The edit of `own` has shifted the text after it, so adjust the ranges there.
            let edited = &mut self.files[0].1;
            let moved = |at: usize| at + edited.len() - source.text.len();
            for (range, _) in splices.iter_mut().filter(|(range, _)| range.start >= own.node().range.end) {
                *range = moved(range.start)..moved(range.end);
            }
            *edited = spliced(edited, splices);
        }
        self
    }
}

/// A chart or an NPC in its file.
pub struct Declaration {
    pub item: ItemId,
    pub source: Rc<Source>,
    pub document: Document,
    /// The declaration's index in its macro call.
    index: usize,
}

impl Declaration {
    pub fn of(project: &Project, item: ItemId) -> Result<Self> {
        let (call, name) = (project.call_of(item), &project[item].name);
        let document = Document::new(call.source.text.clone(), call.which, call.body.clone());
        let index = document.root.path_at(name.span().byte_range().start).first().copied();
        let index = index.ok_or_else(|| format!("`{name}` cannot be found in its file"))?;
        Ok(Self { item, source: Rc::clone(&call.source), document, index })
    }

    pub fn node(&self) -> &Node {
        &self.document.root.children()[self.index]
    }

    /// Converts `path`, which starts at this declaration, to a path that starts at the macro call.
    fn whole(&self, path: &[usize]) -> Vec<usize> {
        [&[self.index], path].concat()
    }

    /// The text, up to `{` or `;`, of the header line that starts with `word`. Falls back on the base chart's line.
    pub fn header_line(&self, project: &mut Project, word: &str) -> Option<String> {
        let Some(line) = self.node().children().iter().find(|line| line.word == word) else {
            // A chart with cyclic bases has no analysis, so this check stops endless recursion.
            project.analysis(self.item)?;
            let (base, _) = project.sources_of(self.item).into_iter().find(|&(_, is_base)| is_base)?;
            return Self::of(project, base).ok()?.header_line(project, word);
        };
        Some(self.document.value(line, "source").split(['{', ';']).next()?.trim().to_owned())
    }

    fn outcome(&self, edited: Document, item: Vec<usize>) -> Result<Outcome> {
        // A call that already has a syntax error accepts any edit, or it could never be fixed.
        if let Some(error) = edited.syntax_error().filter(|_| self.document.syntax_error().is_none()) {
            return Err(error);
        }
        let known = self.document.faulty_rust();
        if let Some(error) = edited.faulty_rust().into_iter().find(|error| !known.contains(error)) {
            return Err(error);
        }
        Ok(Outcome { files: vec![(Rc::clone(&self.source), edited.text)], item, ..Outcome::default() })
    }
}

pub fn apply(project: &mut Project, machine: ItemId, edit: Edit) -> Result<Outcome> {
    let own = &Declaration::of(project, machine)?;
    let document = &own.document;
    let mut outcome = match edit {
        Edit::Insert { at, text } => {
            let (&index, parent) = at.split_last().ok_or("nothing can be put there")?;
            let insert = |end| {
                own.outcome(
                    document.insert(&own.whole(parent), index, &format!("{}{end}", text.trim_end()))?,
                    at.clone(),
                )
            };
            match text::Typed::new(&text)?.lacks_end {
                true => insert(";")
                    .or_else(|error| insert(" {}").map_err(|_| error))
                    .or_else(|error| insert("").map_err(|_| error))?,
                false => insert("").or_else(|error| insert(";").map_err(|_| error))?,
            }
        }
        Edit::Set { item, field, text } => {
            own.outcome(document.set(&own.whole(&item), &field, &text)?, item)?
        }
        Edit::Move { item, to } => {
            let (edited, path) = document.shift(&own.whole(&item), own.whole(&to))?;
            own.outcome(edited, path[1..].to_vec())?
        }
        Edit::Remove { item } => states::remove(project, own, &item)?,
        Edit::Duplicate { item } => states::duplicate(project, own, &item)?,
        Edit::Rename { item, name, keeps_saves } => rename::rename(project, own, item, &name, keeps_saves)?,
        Edit::Extract { item, name } => states::extract(project, own, item, &name)?,
    };
    for (old, text) in &mut outcome.files {
        *text = format::follow_edit(old, &Source::new(&old.path, std::mem::take(text))?, &mut project.cargo);
    }
    Ok(outcome)
}

/// The text of `source` with a new chart or NPC at its end.
pub fn append(source: &Source, name: &str, is_npc: bool) -> Result<String> {
    let name = names::checked(name)?;
    let call = match is_npc {
        true => format!(
            "walkon::variants! {{\n    pub npc {name} {{\n        params {{}}\n        components {{}}\n    }}\n}}\n"
        ),
        false => {
            format!("walkon::statechart! {{\n    pub chart {name} {{\n        state Idle {{}}\n    }}\n}}\n")
        }
    };
    let (text, end) = (&source.text, source.text.len());
    let gap = if text.trim().is_empty() {
        ""
    } else if text.ends_with('\n') {
        "\n"
    } else {
        "\n\n"
    };
    Ok(spliced(text, vec![(end..end, format!("{gap}{call}"))]))
}
