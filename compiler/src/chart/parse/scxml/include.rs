//! Loads an SCXML file and the files that it includes, by `<xi:include href>` or by `<state src>`.

use std::path::{Path, PathBuf};

use roxmltree::{Document, Node, NodeId};

use super::document::{self, Fault};
use super::file::{self, MAX_MEBIBYTES};
use super::guard;

const XINCLUDE: [&str; 2] = ["http://www.w3.org/2001/XInclude", "http://www.w3.org/2003/XInclude"];
/// A file counts once for each place that includes it.
const MAX_FILES: usize = 256;
const MAX_NESTING: usize = 8;

pub struct File {
    /// The path as messages show it.
    pub path: String,
    pub full_path: String,
    pub text: String,
    pub inclusion: Option<Inclusion>,
}

/// Which element of an included file is used, and where.
#[derive(Clone, Copy)]
pub struct Inclusion {
    /// The index of the including file, and the element in it that includes this one.
    pub site: (usize, NodeId),
    pub part: NodeId,
    /// Whether `part` itself is included, and not just its children.
    pub is_whole: bool,
}

pub fn is_include(node: Node) -> bool {
    node.tag_name().name() == "include"
        && node.tag_name().namespace().is_some_and(|name| XINCLUDE.contains(&name))
}

/// Adds the file at `path` in `folder`, and then all that it includes. After a fault, `files` has those that were read.
pub fn load(folder: &Path, path: &str, files: &mut Vec<File>) -> Result<(), Fault> {
    let (full_path, text) = file::read(&folder.join(path))?;
    files.push(File { path: path.to_owned(), full_path, text, inclusion: None });
    Loader { folder, files }.follow(0, 0)
}

struct Loader<'a> {
    folder: &'a Path,
    files: &'a mut Vec<File>,
}

impl Loader<'_> {
    /// Loads what file number `index` includes.
    fn follow(&mut self, index: usize, nesting: usize) -> Result<(), Fault> {
        let (path, text) = (self.files[index].path.clone(), self.files[index].text.clone());
        let document = parse(&text).map_err(|fault| fault.in_file(&path))?;
        for node in document.descendants().filter(|node| node.is_element()) {
            let is_state =
                document::is_scxml(node) && ["state", "parallel"].contains(&node.tag_name().name());
            let (address, pointer) = match node.attribute("src").map(str::trim) {
                Some(src) if is_state && !src.is_empty() => src.split_once('#').unwrap_or((src, "")),
                _ if is_include(node) && node.attribute("parse") != Some("text") => (
                    node.attribute("href").unwrap_or_default(),
                    node.attribute("xpointer").unwrap_or_default(),
                ),
                _ => continue,
            };
            // The content of an `<invoke>` is left to its binding.
            if node.ancestors().any(|outer| outer.tag_name().name() == "invoke") {
                continue;
            }
            let fault = |problem: &str| {
                Fault::at(node, format!("cannot include `{address}`: {problem}")).in_file(&path)
            };
            let beside: PathBuf = Path::new(&path).with_file_name(address.trim().replace('\\', "/"));
            let bytes: usize = self.files.iter().map(|file| file.text.len()).sum();
            if address.is_empty() || address.contains("://") {
                return Err(fault("give the path of a file, from the folder of this one"));
            } else if nesting >= MAX_NESTING {
                return Err(fault(&format!(
                    "files can include each other at most {MAX_NESTING} deep, and not in a circle"
                )));
            } else if self.files.len() >= MAX_FILES || bytes as u64 > MAX_MEBIBYTES << 20 {
                return Err(fault(&format!(
                    "a chart has at most {MAX_FILES} files, of {MAX_MEBIBYTES} MiB in all"
                )));
            }
            let (full_path, text) = file::read(&self.folder.join(&beside)).map_err(|cause| {
                fault(
                    &cause.problem.replace("the folder of the crate's Cargo.toml", "the folder of this one"),
                )
            })?;
            let (inner, path) = (self.files.len(), beside.to_string_lossy().into_owned());
            self.files.push(File { path: path.clone(), full_path, text, inclusion: None });
            let included = parse(&self.files[inner].text).map_err(|fault| fault.in_file(&path))?;
            let (part, is_whole) = select(&included, pointer.trim()).map_err(|problem| fault(&problem))?;
            let is_whole = is_whole && !is_state;
            self.files[inner].inclusion = Some(Inclusion { site: (index, node.id()), part, is_whole });
            self.follow(inner, nesting + 1)?;
        }
        Ok(())
    }
}

fn parse(text: &str) -> Result<Document<'_>, Fault> {
    guard::check(text)?;
    document::parse(text)
}

/// The element that `pointer` names, and whether it is included whole or only its children.
fn select(document: &Document, pointer: &str) -> Result<(NodeId, bool), String> {
    let root = document.root_element();
    if pointer.is_empty() {
        return Ok((root.id(), root.tag_name().name() != "scxml"));
    }
    if !pointer.contains('(') {
        let named = document.descendants().find(|node| node.attribute("id") == Some(pointer));
        return named
            .map(|node| (node.id(), true))
            .ok_or_else(|| format!("it has no element with the id `{pointer}`"));
    }
    let steps: Vec<_> = pointer.rsplit_once("xpointer(").map_or("", |(_, path)| path).split('/').collect();
    match steps[..] {
        ["", outer, "*)" | "node())"] if !outer.is_empty() => Ok((root.id(), false)),
        _ => Err("its `xpointer` must be an id, or all the children of the outermost element".to_owned()),
    }
}
