//! Nested boxes and arrows: what the three drawing languages have in common.

use alloc::{string::String, vec, vec::Vec};
use core::fmt::{self, Display, Write};

/// The node that holds all others. It is not drawn.
pub(super) const PAGE: usize = 0;
/// Lines are broken at the last space before this many characters.
const LINE_LENGTH: usize = 36;

pub(super) const ACTIVE_FILL: &str = "#ffe08a";
pub(super) const ACTIVE_LINE: &str = "#b45309";

/// Nodes go by number in every language, so no name of the user's can be taken for a keyword.
pub(super) struct Picture {
    pub name: &'static str,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

#[derive(Default)]
pub(super) struct Node {
    pub symbol: Symbol,
    pub title: String,
    /// Only for a node without children.
    pub lines: Vec<String>,
    pub is_active: bool,
    pub parent: usize,
    pub children: Vec<usize>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Symbol {
    #[default]
    Box,
    Dashed,
    Final,
    History,
    /// Stands for the node around it, and holds its text.
    Card,
    Start,
    Choice,
    Fork,
}

pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    pub lines: Vec<String>,
}

impl Picture {
    #[inline]
    pub fn new(name: &'static str) -> Self {
        Self { name, nodes: vec![Node { title: name.into(), ..Node::default() }], edges: Vec::new() }
    }

    pub fn add(&mut self, parent: usize, symbol: Symbol, title: impl Into<String>) -> usize {
        let node = self.nodes.len();
        self.nodes.push(Node { symbol, title: title.into(), parent, ..Node::default() });
        self.nodes[parent].children.push(node);
        node
    }

    /// Adds text to `node`, whose children must have been added.
    #[inline]
    pub fn describe(&mut self, node: usize, text: &str) {
        if !text.is_empty() {
            let holder = if self.is_group(node) { self.card(node) } else { node };
            self.nodes[holder].lines.extend(wrap(text));
        }
    }

    /// None of the tools can route an arrow between a box and its own inside, so that end goes to its card.
    #[inline]
    pub fn connect(&mut self, from: usize, to: usize, label: &str) {
        let [from, to] = [(from, to), (to, from)].map(|(end, other)| {
            if self.is_group(end) && self.contains(end, other) { self.card(end) } else { end }
        });
        self.edges.push(Edge { from, to, lines: wrap(label) });
    }

    #[inline]
    pub fn is_group(&self, node: usize) -> bool {
        node == PAGE || !self.nodes[node].children.is_empty()
    }

    #[inline]
    pub fn contains(&self, outer: usize, mut inner: usize) -> bool {
        while inner != outer && inner != PAGE {
            inner = self.nodes[inner].parent;
        }
        inner == outer
    }

    #[inline]
    fn card(&mut self, group: usize) -> usize {
        let Node { children, title, .. } = &self.nodes[group];
        let known = children.iter().copied().find(|&child| self.nodes[child].symbol == Symbol::Card);
        let title = title.clone();
        known.unwrap_or_else(|| self.add(group, Symbol::Card, title))
    }
}

#[inline]
fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for written in text.lines() {
        let mut room = 0;
        for word in written.split_whitespace() {
            let length = word.chars().count();
            match lines.last_mut().filter(|_| length < room) {
                Some(line) => {
                    line.extend([" ", word]);
                    room -= length + 1;
                }
                None => {
                    lines.push(word.into());
                    room = LINE_LENGTH.saturating_sub(length);
                }
            }
        }
    }
    lines
}

/// `text` without the characters that no XML document may hold.
#[inline]
pub(super) fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|letter| match letter {
        '\t' | '\n' | '\r' => ' ',
        '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ => letter,
    })
}

/// Displays as XML text, or as the value of an attribute in double quotes.
pub(super) struct Xml<'a>(pub &'a str);

impl Display for Xml<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        printable(self.0).try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            _ => f.write_char(letter),
        })
    }
}

/// Each of `lines` through `escape`, with `separator` between them.
#[inline]
pub(super) fn joined(lines: &[String], escape: fn(&str) -> String, separator: &str) -> String {
    Vec::from_iter(lines.iter().map(|line| escape(line))).join(separator)
}
