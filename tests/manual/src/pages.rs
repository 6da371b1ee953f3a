//! What must hold of every page.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

#[derive(Default)]
struct Page {
    links: Vec<String>,
    anchors: Vec<String>,
    /// Each block of Rust after its fence's words.
    examples: Vec<(String, String)>,
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

fn markdown_in(folders: &[&str]) -> Vec<PathBuf> {
    let entries = folders.iter().flat_map(|folder| fs::read_dir(root().join(folder)).unwrap());
    entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|own| own == "md"))
        .collect()
}

fn manual() -> Vec<PathBuf> {
    markdown_in(&["docs", "docs/recipes"])
}

fn read(path: &Path) -> Page {
    let (source, mut page, mut text, mut fence) =
        (fs::read_to_string(path).unwrap(), Page::default(), String::new(), String::new());
    for event in Parser::new_ext(&source, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                page.links.push(dest_url.to_string())
            }
            Event::Start(Tag::Heading { .. }) => text.clear(),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(words))) => {
                (text, fence) = (String::new(), words.to_string())
            }
            Event::Text(part) | Event::Code(part) => text += &part,
            Event::End(TagEnd::Heading(_)) => {
                let words = text.to_lowercase().replace(' ', "-");
                page.anchors.push(
                    words
                        .chars()
                        .filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter))
                        .collect(),
                );
            }
            Event::End(TagEnd::CodeBlock) if fence.starts_with("rust") => {
                page.examples.push((fence.clone(), text.clone()))
            }
            _ => {}
        }
    }
    page
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for path in
        [manual(), markdown_in(&["", "examples/arena", "examples/arena/docs", "examples/heist"])].concat()
    {
        for link in read(&path).links.iter().filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name("").join(file) };
            if !target.exists()
                || !(anchor.is_empty() || read(&target).anchors.iter().any(|own| own == anchor))
            {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_page_is_in_the_book() {
    let listed = read(&root().join("docs/SUMMARY.md")).links;
    let is_listed = |path: &PathBuf| {
        path.ends_with("SUMMARY.md") || listed.iter().any(|link| root().join("docs").join(link) == *path)
    };
    assert_eq!(Vec::from_iter(manual().into_iter().filter(|path| !is_listed(path))), [] as [PathBuf; 0]);
}

#[test]
fn every_example_is_a_whole_program_that_is_compiled() {
    let compilers = ["tests/src/lib.rs", "tests/manual/src/lib.rs", "examples/bevy/manual.rs", ".ci/hosts"];
    let (compilers, mut faults) =
        (compilers.map(|file| fs::read_to_string(root().join(file)).unwrap()).concat(), Vec::new());
    for path in manual() {
        let name = path
            .strip_prefix(root().join("docs"))
            .unwrap()
            .with_extension("")
            .to_string_lossy()
            .replace('\\', "/");
        for (fence, code) in read(&path).examples {
            let is_compiled =
                compilers.contains(&format!("\"{name}\"")) || compilers.contains(&format!("docs/{name}.md"));
            for (fault, holds) in [
                ("is not compiled", !is_compiled || fence.contains("ignore")),
                (
                    "has a hidden line",
                    code.lines().any(|line| line.trim() == "#" || line.trim().starts_with("# ")),
                ),
                ("has no `main`", !code.contains("fn main(") && !code.contains("export! {")),
            ] {
                faults.extend(holds.then(|| format!("an example in {name}.md {fault}")));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
