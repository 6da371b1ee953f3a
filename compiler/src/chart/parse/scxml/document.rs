//! A view of the parsed XML as SCXML elements, with included files spliced in.

use std::fmt::Display;

use roxmltree::{Document, Error, Node, ParsingOptions};

use super::include::{File, Inclusion, is_include};

const NAMESPACE: &str = "http://www.w3.org/2005/07/scxml";
/// The longest id or event name, in bytes. It bounds the cost of "did you mean" suggestions.
pub const MAX_NAME: usize = 256;

pub fn parse(text: &str) -> Result<Document<'_>, Fault> {
    // Allowing a DTD is safe, since `guard::check` rejects any `<!DOCTYPE>` that has declarations.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| {
        let line = match error {
            Error::UnclosedRootNode | Error::UnexpectedEndOfStream => text.lines().count(),
            _ => error.pos().row as usize,
        };
        Fault { line: Some(line), ..Fault::of_file(format!("this is not well-formed XML: {error}")) }
    })
}

pub fn is_scxml(node: Node) -> bool {
    node.is_element() && matches!(node.tag_name().namespace(), None | Some(NAMESPACE | ""))
}

/// A file and those that it includes, each parsed.
pub struct Documents<'a>(Vec<(&'a File, Document<'a>)>);

impl<'a> Documents<'a> {
    pub fn new(files: &'a [File]) -> Result<Self, Fault> {
        files.iter().map(|file| Ok((file, parse(&file.text)?))).collect::<Result<_, _>>().map(Self)
    }

    pub fn root(&'a self) -> Result<Element<'a>, Fault> {
        let root = Element { node: self.0[0].1.root_element(), file: 0, documents: self };
        match root.name() {
            "scxml" if root.is_scxml() => Ok(root),
            "scxml" => Err(root.fault(format!("is in the wrong namespace: use `{NAMESPACE}`"))),
            _ => Err(root.fault("cannot be the outermost element: use `<scxml>`")),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: Node<'a, 'a>,
    pub file: usize,
    documents: &'a Documents<'a>,
}

impl<'a> Element<'a> {
    pub fn is_scxml(self) -> bool {
        is_scxml(self.node)
    }

    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn namespace(self) -> &'a str {
        self.node.tag_name().namespace().unwrap_or_default()
    }

    /// The element's attributes that have no namespace. A blank value counts as absent, since editors save the fields
    /// that were left empty.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let plain = self.node.attributes().filter(|found| found.namespace().is_none());
        plain.map(|found| (found.name(), found.value().trim())).filter(|(_, value)| !value.is_empty())
    }

    /// The attribute `name`. A state without an `initial` inherits that of the file whose states it includes.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        let own = self.attributes().find(|(found, _)| *found == name).map(|(_, value)| value);
        if own.is_some() || name != "initial" {
            return own;
        }
        let includes =
            self.node.children().filter(|&child| is_include(child)).map(|node| Self { node, ..self });
        let mut included = [self].into_iter().chain(includes).filter_map(Self::included);
        included.find_map(|(part, is_whole)| part.attribute(name).filter(|_| !is_whole))
    }

    /// The parts of an attribute that is a list.
    pub fn words(self, name: &str) -> impl Iterator<Item = &'a str> {
        self.attribute(name).unwrap_or_default().split_whitespace()
    }

    /// The element of another file that this one includes, and whether it is included whole or only its children.
    fn included(self) -> Option<(Self, bool)> {
        self.documents.0.iter().enumerate().find_map(|(file, (source, document))| {
            let Inclusion { site, part, is_whole } = source.inclusion?;
            let node = document.get_node(part).filter(|_| site == (self.file, self.node.id()))?;
            Some((Self { node, file, ..self }, is_whole))
        })
    }

    /// The child elements, including those in other namespaces.
    pub fn all_children(self) -> Vec<Self> {
        let own = self.node.children().filter(Node::is_element).map(|node| Self { node, ..self });
        let mut children = self.included().map_or(Vec::new(), |(part, _)| part.all_children());
        for child in own {
            match is_include(child.node).then(|| child.included()).flatten() {
                Some((part, true)) => children.push(part),
                Some((part, false)) => children.append(&mut part.all_children()),
                None => children.push(child),
            }
        }
        children
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.all_children().into_iter().filter(|child| child.is_scxml())
    }

    /// Whether the previous sibling element has the same name.
    pub fn continues_a_run(self) -> bool {
        let mut before = self.node.prev_siblings().skip(1).filter(|&other| is_scxml(other));
        before.next().is_some_and(|other| other.tag_name().name() == self.name())
    }

    /// This element, and those of the same name that directly follow it.
    pub fn run(self) -> impl Iterator<Item = Self> {
        let onwards = self.node.next_siblings().filter(|&other| is_scxml(other));
        onwards.map(move |node| Self { node, ..self }).take_while(move |other| other.name() == self.name())
    }

    /// This element and its descendants in document order, without the insides of `<content>`, `<data>` and `<assign>`.
    pub fn subtree(self) -> Vec<Self> {
        let inside = self.children().filter(|_| !["content", "data", "assign"].contains(&self.name()));
        [self].into_iter().chain(inside.flat_map(Self::subtree)).collect()
    }

    pub fn text(self) -> String {
        self.node.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    pub fn line(self) -> usize {
        line(self.node)
    }

    /// An error at this element. `problem` follows the element's name, as in "`<send>` needs an `event`".
    pub fn fault(self, problem: impl Display) -> Fault {
        Fault::at(self.node, problem).in_file(&self.documents.0[self.file].0.path)
    }
}

fn line(node: Node) -> usize {
    node.document().text_pos_at(node.range().start).row as usize
}

pub struct Fault {
    /// `None` for the chart's own file.
    pub path: Option<String>,
    pub line: Option<usize>,
    pub problem: String,
}

impl Fault {
    pub fn of_file(problem: impl Into<String>) -> Self {
        Self { path: None, line: None, problem: problem.into() }
    }

    /// An error on the line where `before`, the file's bytes up to the fault, ends.
    pub fn after(before: &[u8], problem: &str) -> Self {
        Self { line: Some(before.split(|&byte| byte == b'\n').count()), ..Self::of_file(problem) }
    }

    pub fn at(node: Node, problem: impl Display) -> Self {
        Self { line: Some(line(node)), ..Self::of_file(format!("`<{}>` {problem}", node.tag_name().name())) }
    }

    pub fn in_file(self, path: &str) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }
}

/// Truncates `text` for quoting in a message.
pub fn clip(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_NAME)]
}
