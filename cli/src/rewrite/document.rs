//! One macro call in the text of its file, and the edits that apply to any kind of item. Item paths start at the call.

use std::ops::Range;

use proc_macro2::{Group, TokenStream, TokenTree};
use walkon_compiler::{Macro, tool};

use super::outline::{Body, Node};
use super::text::{Typed, deeper, indentation, lifted, reindented};
use crate::Result;
use crate::format::grammar::{Content, STATES};
use crate::format::tokens;
use crate::source::{Splice, spliced};

pub struct Document {
    pub text: String,
    which: Macro,
    brackets: Group,
    /// The macro call as a node, whose children are its declarations.
    pub root: Node,
}

impl Document {
    /// `brackets` must have been parsed from `text`.
    pub fn new(text: String, which: Macro, brackets: Group) -> Self {
        let (content, range) = (Content::Call(which), brackets.span().byte_range());
        let body = tokens::read_group(&text, &brackets).map(|token| Body::read(&token, content));
        let (word, tokens, docs, fields) = Default::default();
        Self { text, which, brackets, root: Node { content, word, range, tokens, docs, fields, body } }
    }

    /// A new document with `splices` applied. They must lie inside the macro call.
    pub fn with(&self, splices: Vec<Splice>) -> Result<Self> {
        let text = spliced(&self.text, splices);
        let range = self.root.range.start..text.len() - (self.text.len() - self.root.range.end);
        let brackets = text.parse().ok().and_then(|tokens| find(tokens, &range));
        Ok(Self::new(text, self.which, brackets.ok_or("a bracket, quote or comment would not be closed")?))
    }

    pub fn syntax_error(&self) -> Option<String> {
        tool::syntax_error(self.which, self.brackets.stream()).map(|error| error.message)
    }

    /// The syntax errors in guards, delays, values and actions. The compiler leaves those to rustc.
    pub fn faulty_rust(&self) -> Vec<String> {
        let nodes = self.root.subtree().into_iter().filter(|node| node.content == Content::Chart);
        let pieces = nodes.flat_map(|node| {
            let trigger = self.value(node, "trigger");
            let after =
                |words: &[&str]| words.iter().find_map(|word| trigger.strip_prefix(word)).map(str::to_owned);
            let guard = after(&["when"]).unwrap_or_else(|| self.value(node, "guard"));
            let delay =
                after(&["after", "every"]).unwrap_or_default().trim_end_matches("staggered").to_owned();
            [
                ("delay", "", delay, ""),
                ("guard", "if ", guard, " {}"),
                ("value", "", self.value(node, "value"), ""),
                ("action", "{", self.value(node, "action"), "}"),
            ]
        });
        let faults =
            pieces.filter(|(_, _, text, _)| !text.is_empty()).filter_map(|(name, open, text, close)| {
                let error = syn::parse_str::<syn::Expr>(&format!("{open}{text}\n{close}")).err()?;
                Some(format!(
                    "the {name} `{}` is not Rust: {error}",
                    Vec::from_iter(text.split_whitespace()).join(" ")
                ))
            });
        faults.collect()
    }

    pub fn node(&self, path: &[usize]) -> Result<&Node> {
        self.root.get(path).ok_or_else(|| "that item is not there any more".to_owned())
    }

    /// The text of `field` as the user sees it, or an empty string if the item lacks that field.
    pub fn value(&self, node: &Node, field: &str) -> String {
        if field == "docs" {
            let lines = node.docs.iter().map(|range| self.text[range.start + 3..range.end].trim_end());
            return Vec::from_iter(lines.map(|line| line.strip_prefix(' ').unwrap_or(line))).join("\n");
        }
        let range = node.field(field).and_then(|field| field.value.clone());
        range.map_or(String::new(), |range| lifted(&self.text, range))
    }

    pub fn set(&self, path: &[usize], name: &str, text: &str) -> Result<Self> {
        let node = self.node(path)?;
        if name == "docs" {
            return self.with(self.docs(node, text));
        }
        let field = node.field(name).ok_or_else(|| format!("this item has no {name}"))?;
        let margin = indentation(&self.text, field.value.as_ref().unwrap_or(&field.whole).start);
        let (typed, [before, after]) = (Typed::new(text)?, &field.frame);
        let splice = match &field.value {
            _ if name == "action" => (field.whole.clone(), self.action(node, &typed)),
            _ if typed.text.is_empty() && ["name", "kind", "trigger", "source"].contains(&name) => {
                return Err(format!("the {name} cannot be empty"));
            }
            _ if typed.text.is_empty() => (field.whole.clone(), String::new()),
            Some(value) => (value.clone(), typed.within(margin)),
            None => (field.whole.clone(), format!("{before}{}{after}", typed.within(margin))),
        };
        self.with(vec![splice])
    }

    /// The text that follows the head of `node` when its action is set to `typed`: a block, or a `;`.
    fn action(&self, node: &Node, typed: &Typed) -> String {
        let margin = indentation(&self.text, node.range.start);
        let inner = deeper(margin);
        match &*typed.text {
            "" if self.value(node, "target").is_empty() => " {}".to_owned(),
            "" => ";".to_owned(),
            text if typed.fits_a_line() => format!(" {{ {text} }}"),
            text => format!(" {{\n{inner}{}\n{margin}}}", reindented(text, "", &inner)),
        }
    }

    fn docs(&self, node: &Node, text: &str) -> Vec<Splice> {
        let start = node.tokens.first().map_or(node.range.start, |first| first.range.start);
        let margin = indentation(&self.text, start);
        let lines = text.trim().split(['\n']).filter(|_| !text.trim().is_empty());
        let lines =
            lines.map(|line| format!("{}\n{margin}", format!("/// {}", line.replace('\r', "")).trim_end()));
        let old = node.docs.iter().map(|range| (range.start..self.space_after(range.end), String::new()));
        old.chain([(start..start, lines.collect())]).collect()
    }

    fn space_after(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start().len()
    }

    fn space_before(&self, at: usize) -> usize {
        self.text[..at].trim_end().len()
    }

    /// Inserts `text` as the item at `index` in the body of `parent`.
    pub fn insert(&self, parent: &[usize], index: usize, text: &str) -> Result<Self> {
        let (node, typed) = (self.node(parent)?, Typed::new(text)?);
        let body =
            node.body.as_ref().filter(|body| index <= body.nodes.len()).ok_or("nothing can be put there")?;
        if typed.text.is_empty() {
            return Err("there is nothing to add".to_owned());
        }
        let Range { start, end } = body.range;
        if &self.text[start..end] == ";" {
            return self.with(vec![(start..end, " {}".to_owned())])?.insert(parent, index, text);
        }
        let (margin, is_spread) = (indentation(&self.text, start), self.text[start..end].contains('\n'));
        let previous = index.checked_sub(1).map(|previous| &body.nodes[previous]);
        let place = previous.map_or_else(
            || self.space_before(body.nodes.first().map_or(end - 1, |first| first.range.start)),
            |previous| previous.range.end,
        );
        let is_state = typed.text.split(' ').next().is_some_and(|word| STATES.contains(&word));
        if !is_spread && typed.fits_a_line() && !typed.ends_in_comment && !is_state {
            let pad = if self.space_after(place) == place { " " } else { "" };
            return self.with(vec![(place..place, format!(" {}{pad}", typed.text))]);
        }

        let starts_line = |at: usize| self.text[self.space_before(at)..at].contains('\n');
        let neighbour = previous.or(body.nodes.first()).filter(|node| starts_line(node.range.start));
        let inner = neighbour
            .map_or_else(|| deeper(margin), |node| indentation(&self.text, node.range.start).to_owned());
        // Never insert between the `\r` and the `\n` of a line end.
        let place = place - usize::from(self.text[..place].ends_with('\r'));
        let blank = if parent.is_empty() && previous.is_some() { "\n" } else { "" };
        let mut splices =
            vec![(place..place, format!("{blank}\n{inner}{}", reindented(&typed.text, "", &inner)))];
        let others = body.nodes.iter().map(|node| (node.range.start, &*inner)).chain([(end - 1, margin)]);
        for (position, (at, margin)) in others.enumerate() {
            if !starts_line(at) && (!is_spread || position == index) {
                let (space, line) = (self.space_before(at)..at, format!("\n{margin}"));
                match &mut splices[0] {
                    (range, text) if range.end == space.start => {
                        (range.end, *text) = (space.end, format!("{text}{line}"))
                    }
                    _ => splices.push((space, line)),
                }
            }
        }
        self.with(splices)
    }

    /// The splice that removes `node`, along with its line if nothing else is on it.
    pub fn removal(&self, node: &Node) -> Splice {
        let Range { start, end } = node.range;
        let (before, after) = (self.space_before(start)..start, end..self.space_after(end));
        let lines = |space: &Range<usize>| self.text[space.clone()].matches('\n').count();
        // Between two items, keep the space with more line breaks. Before a closing brace, keep the brace's own.
        let (is_first, is_last) =
            (self.text[..before.start].ends_with('{'), self.text[after.end..].starts_with('}'));
        let keeps_before = if is_last {
            lines(&after) == 0 && lines(&before) > 0
        } else {
            is_first || lines(&before) > lines(&after)
        };
        match self.text[..before.start].ends_with('{') && is_last && !self.follows_comment(before.start) {
            true => (before.start..after.end, String::new()),
            false if keeps_before => (start..after.end, String::new()),
            false => (before.start..end, String::new()),
        }
    }

    fn follows_comment(&self, at: usize) -> bool {
        self.text[..at].rsplit('\n').next().is_some_and(|line| line.contains("//"))
    }

    pub fn remove(&self, path: &[usize]) -> Result<Self> {
        self.with(vec![self.removal(self.node(path)?)])
    }

    /// Moves the item at `path` in front of the item at `to`. Also returns the item's new path.
    pub fn shift(&self, path: &[usize], mut to: Vec<usize>) -> Result<(Self, Vec<usize>)> {
        if to.len() > path.len() && to.starts_with(path) {
            return Err("an item cannot be moved into itself".to_owned());
        }
        let (text, level) =
            (lifted(&self.text, self.node(path)?.range.clone()), path.len().saturating_sub(1));
        if to.starts_with(&path[..level]) && to.get(level) > path.get(level) {
            to[level] -= 1;
        }
        let (&index, parent) = to.split_last().ok_or("nothing can be put there")?;
        Ok((self.remove(path)?.insert(parent, index, &text)?, to))
    }
}

fn find(tokens: TokenStream, range: &Range<usize>) -> Option<Group> {
    let group = tokens.into_iter().find_map(|token| match token {
        TokenTree::Group(group) if group.span().byte_range().contains(&range.start) => Some(group),
        _ => None,
    })?;
    if group.span().byte_range() == *range { Some(group) } else { find(group.stream(), range) }
}
