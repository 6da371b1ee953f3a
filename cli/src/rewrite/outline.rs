//! The items of a macro call as a tree, each with its byte range in the file.

use std::ops::Range;

use super::fields::{Field, fields};
use super::text::leaves;
use crate::format::grammar::{Content, Role, STATES, TRIGGERS, items};
use crate::format::tokens::{Gap, Token, is_doc};

pub struct Node {
    /// The kind of body that contains the item.
    pub content: Content,
    /// The item's first word after any attributes.
    pub word: String,
    /// The item's bytes, including its attributes, the comments above it and those that end its last line.
    pub range: Range<usize>,
    /// The item's tokens, including its attributes.
    pub tokens: Vec<Token>,
    pub docs: Vec<Range<usize>>,
    pub fields: Vec<Field>,
    pub body: Option<Body>,
}

/// The kind of name that an item declares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Named {
    /// A state or a history.
    State,
    Datum,
    Parameter,
    Slot,
    Variant,
    /// A chart, a rule or an NPC.
    Machine,
}

pub struct Body {
    pub content: Content,
    /// The bytes of the braces, or of the `;` that stands for empty ones.
    pub range: Range<usize>,
    pub nodes: Vec<Node>,
}

impl Body {
    pub fn read(brackets: &Token, content: Content) -> Self {
        let (range, mut nodes) = (brackets.range.clone(), Vec::new());
        let Some(inside) = &brackets.inside else { return Self { content, range, nodes } };
        let (mut start, mut head) = (0, 0);
        for item in items(&inside.tokens, content) {
            let end = head + item.parts.iter().map(|part| part.tokens.len()).sum::<usize>();
            if !item.is_attribute {
                let tokens = &inside.tokens[start..end];
                let braces = item.parts.iter().rev().find(|part| !part.tokens[0].is(";"));
                let (mut body, mut block) = (None, None);
                match braces.map(|part| (part.role, &part.tokens[0])) {
                    Some((Role::Brackets(content), token)) if !content.is_list() => {
                        body = Some(Self::read(token, content))
                    }
                    Some((Role::Block, token)) => block = Some(token),
                    _ => {}
                }
                let (word, last) = (inside.tokens[head].text.clone(), &inside.tokens[end - 1]);
                let may_hold_items = matches!(content, Content::Call(_))
                    || (content == Content::Chart && STATES.contains(&&*word));
                if may_hold_items && last.is(";") {
                    body.get_or_insert_with(|| Self::read(last, Content::Chart));
                }
                let next = inside.tokens.get(end).map_or(&inside.end, |next| &next.gap);
                let behind = comments(next, last.range.end).into_iter().take(trailing(next)).next_back();
                let above = leading(&tokens[0]);
                let docs = above.iter().filter(|(text, _)| is_doc(text)).map(|(_, range)| range.clone());
                nodes.push(Node {
                    range: above.first().map_or(&tokens[0].range, |(_, range)| range).start
                        ..behind.map_or(last.range.end, |(_, range)| range.end),
                    docs: docs.collect(),
                    fields: fields(tokens, head - start, content, body.as_ref(), block),
                    tokens: tokens.to_vec(),
                    content,
                    word,
                    body,
                });
                start = end;
            }
            head = end;
        }
        Self { content, range, nodes }
    }
}

/// The text and byte range of each comment in `gap`, which starts at the byte `at`.
fn comments(gap: &Gap, mut at: usize) -> Vec<(&str, Range<usize>)> {
    let placed = gap.comments.iter().map(|(space, comment)| {
        at += space.len() + comment.len();
        (comment.as_str(), at - comment.len()..at)
    });
    placed.collect()
}

/// How many of the comments in `gap` are trailing comments on the previous token's line.
fn trailing(gap: &Gap) -> usize {
    let count =
        gap.comments.iter().take_while(|(space, comment)| !space.contains('\n') && !is_doc(comment)).count();
    let ends_line = gap.comments.get(count).map_or(&gap.space, |(space, _)| space).contains('\n');
    if ends_line { count } else { 0 }
}

/// The comments attached to the item that starts at `first`: its docs, and any not separated from it by a blank line.
fn leading(first: &Token) -> Vec<(&str, Range<usize>)> {
    let gap = &first.gap;
    let length = gap.comments.iter().map(|(space, comment)| space.len() + comment.len()).sum::<usize>()
        + gap.space.len();
    let space_after = |index: usize| gap.comments.get(index + 1).map_or(&gap.space, |(space, _)| space);
    let last_blank = (0..gap.comments.len()).rfind(|&index| space_after(index).matches('\n').count() > 1);
    let first_doc = gap.comments.iter().position(|(_, comment)| is_doc(comment)).unwrap_or(usize::MAX);
    let start = last_blank.map_or(0, |index| index + 1).max(trailing(gap)).min(first_doc);
    comments(gap, first.range.start - length).split_off(start)
}

impl Node {
    pub fn children(&self) -> &[Self] {
        self.body.as_ref().map_or(&[], |body| &body.nodes)
    }

    /// The descendant at `path`, which lists an index among the children for each level.
    pub fn get(&self, path: &[usize]) -> Option<&Self> {
        path.iter().try_fold(self, |node, &index| node.children().get(index))
    }

    /// The path of the innermost item that holds the byte `offset`.
    pub fn path_at(&self, offset: usize) -> Vec<usize> {
        let (mut path, mut node) = (Vec::new(), self);
        while let Some(index) = node.children().iter().position(|child| child.range.contains(&offset)) {
            path.push(index);
            node = &node.children()[index];
        }
        path
    }

    /// This item and all the items inside it.
    pub fn subtree(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.children().iter().flat_map(Self::subtree)).collect()
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub fn is_state(&self) -> bool {
        self.content == Content::Chart && STATES.contains(&&*self.word)
    }

    pub fn is_transition(&self) -> bool {
        self.content == Content::Chart && TRIGGERS.contains(&&*self.word)
    }

    /// The kind of name that the item declares, and that name's byte range.
    pub fn declares(&self) -> Option<(Named, Range<usize>)> {
        let named = match self.content {
            Content::Chart if self.word == "let" => Named::Datum,
            Content::Chart => Named::State,
            Content::Params => Named::Parameter,
            Content::Slots => Named::Slot,
            Content::Npc => Named::Variant,
            Content::Call(_) => Named::Machine,
            _ => return None,
        };
        Some((named, self.field("name")?.value.clone()?))
    }

    /// The byte range of the item's name, if it declares a state or a history.
    pub fn declared_name(&self) -> Option<Range<usize>> {
        self.declares().filter(|(named, _)| *named == Named::State).map(|(_, range)| range)
    }

    /// The byte range of the item's `#[was(..)]`, including the space after it, and the former names that it lists.
    pub fn former_names(&self) -> Option<(Range<usize>, Vec<&str>)> {
        self.tokens.windows(3).find_map(|tokens| {
            let words = leaves(&tokens[1..2]);
            (tokens[0].is("#") && words.first()?.is("was")).then_some(())?;
            let end =
                if tokens[2].gap.comments.is_empty() { tokens[2].range.start } else { tokens[1].range.end };
            let names = words[1..].iter().filter(|word| word.is_word).map(|word| &*word.text);
            Some((tokens[0].range.start..end, names.collect()))
        })
    }
}
