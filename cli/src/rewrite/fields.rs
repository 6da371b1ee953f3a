//! The parts of an item that can be changed one by one, such as a transition's guard.

use std::ops::Range;

use super::outline::Body;
use crate::format::grammar::{Content, STATES, TRIGGERS};
use crate::format::tokens::Token;

pub struct Field {
    pub name: &'static str,
    /// The bytes of the field's value, or `None` if the item lacks the field.
    pub value: Option<Range<usize>>,
    /// The bytes to remove if the field is emptied, or the position at which to insert it.
    pub whole: Range<usize>,
    /// The text to put before and after the value when the field is added.
    pub frame: [String; 2],
}

/// The name of each field after the first, with the token that introduces it.
type Clauses = &'static [(&'static str, &'static str)];

/// Splits an item into its fields. `tokens[..head]` are attributes, and the item may end in a `body` or a Rust `block`.
pub fn fields(
    tokens: &[Token],
    head: usize,
    content: Content,
    body: Option<&Body>,
    block: Option<&Token>,
) -> Vec<Field> {
    let (attributes, item) = tokens.split_at(head);
    let (word, start) = (&*item[0].text, item[0].range.start);
    let end = body.map(|body| body.range.start).or(block.map(|block| block.range.start));
    let is_before_end = |token: &&Token| end.map_or(!token.is(";"), |end| token.range.start < end);
    let words = &item[..item.iter().take_while(is_before_end).count().max(1)];

    let mut fields = match content {
        Content::Chart if word == "when" => split(words, "trigger", &[("target", "=>")]),
        Content::Chart if TRIGGERS.contains(&word) => {
            split(words, "trigger", &[("guard", "if"), ("target", "=>")])
        }
        Content::Chart if STATES.contains(&word) && words.len() > 1 => state(words),
        Content::Chart if word == "let" && words.len() > 1 => {
            split(&words[1..], "name", &[("type", ":"), ("value", "=")])
        }
        Content::Chart if ["history", "deep", "resume"].contains(&word) => {
            name_after(words, &["history", "resume"])
        }
        Content::Npc if word == "variant" => name_after(words, &["variant"]),
        Content::Call(_) => name_after(words, &["chart", "npc"]),
        Content::Params | Content::Variant if content == Content::Params || word == "set" => split(
            words,
            "name",
            &[("type", ":"), ("range", "in"), ("distribution", "~"), ("value", "="), ("list", "from")],
        ),
        Content::Slots | Content::Variant if words.iter().any(|token| token.is(":")) => split(
            words,
            "name",
            &[("component", ":"), ("mapping", "via"), ("condition", "if"), ("later", "later")],
        ),
        _ => Vec::new(),
    };
    let (head_end, item_end) = (words[words.len() - 1].range.end, item[item.len() - 1].range.end);
    if block.is_some() || fields.iter().any(|field| field.name == "target") {
        let value = block.map(|block| block.range.start + 1..block.range.end - 1);
        fields.push(Field { name: "action", value, whole: head_end..item_end, frame: Default::default() });
    }
    fields.push(present("source", start..if body.is_some() { head_end } else { item_end }));
    let first = tokens[0].range.start;
    let frame = [String::new(), " ".to_owned()];
    fields.push(Field { name: "attributes", value: span(attributes), whole: first..start, frame });
    fields
}

fn span(tokens: &[Token]) -> Option<Range<usize>> {
    Some(tokens.first()?.range.start..tokens.last()?.range.end)
}

fn present(name: &'static str, range: Range<usize>) -> Field {
    Field { name, value: Some(range.clone()), whole: range, frame: Default::default() }
}

fn name_after(words: &[Token], keywords: &[&str]) -> Vec<Field> {
    let pair = words.windows(2).find(|pair| pair[0].is_any(keywords));
    Vec::from_iter(pair.map(|pair| present("name", pair[1].range.clone())))
}

fn state(words: &[Token]) -> Vec<Field> {
    let (name, arguments) = (&words[1].range, words.get(2).filter(|token| token.is("(")));
    let arguments = Field {
        name: "arguments",
        value: arguments.map(|group| group.range.start + 1..group.range.end - 1),
        whole: name.end..arguments.map_or(name.end, |group| group.range.end),
        frame: ["(", ")"].map(str::to_owned),
    };
    let mut fields = vec![present("name", name.clone()), present("kind", words[0].range.clone()), arguments];
    fields.extend(split(words, "", &[("sub-chart", "=")]).pop());
    fields
}

fn split(words: &[Token], first: &'static str, clauses: Clauses) -> Vec<Field> {
    let (mut starts, mut angles) = (vec![None; clauses.len()], 0);
    let mut open = 0;
    for (at, token) in words.iter().enumerate().skip(1) {
        let last = open.min(clauses.len()).checked_sub(1).map(|last| clauses[last]);
        // A token that introduces a clause may also occur in Rust: in generic arguments, in a value, or as an `if`.
        if last.is_some_and(|(name, _)| name == "type") {
            angles += i32::from(token.is("<")) - i32::from(token.is(">"));
        }
        let is_rust = angles > 0
            || last.is_some_and(|(name, _)| name == "value")
            || words[at - 1].is_any(&["after", "every", "else", ".", "::"]);
        if let Some(found) =
            clauses[open..].iter().position(|(_, marker)| token.is(marker)).filter(|_| !is_rust)
        {
            open += found + 1;
            starts[open - 1] = Some(at);
        }
    }
    let end_of = |next: usize| starts[next..].iter().flatten().next().copied().unwrap_or(words.len());
    let mut fields = Vec::from_iter(span(&words[..end_of(0)]).map(|range| present(first, range)));
    for (index, &(name, marker)) in clauses.iter().enumerate() {
        let end = end_of(index + 1);
        let (value, place) =
            (starts[index].and_then(|start| span(&words[start + 1..end])), words[end - 1].range.end);
        // Emptying a target keeps its `=>`.
        let (from, marker) = match starts[index] {
            Some(start) if marker == "=>" => (words[start].range.end, " ".to_owned()),
            start => (
                start.map_or(place, |start| words[start - 1].range.end),
                if marker == ":" { ": ".to_owned() } else { format!(" {marker} ") },
            ),
        };
        fields.push(Field { name, value, whole: from..place, frame: [marker, String::new()] });
    }
    fields
}
