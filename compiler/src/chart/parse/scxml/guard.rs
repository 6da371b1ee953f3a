//! Rejects input that would make the XML parser run out of stack, memory or time, in one pass without recursion. XML
//! that is merely malformed is left to the parser, whose messages are better.

use super::document::Fault;
use walkon_model::check::size::MAX_DEPTH;

/// Allows for executable content inside the deepest allowed state.
const MAX_NESTING: usize = MAX_DEPTH + 28;
/// The parser takes quadratic time in the number of an element's attributes, and in that of its namespaces.
const MAX_ATTRIBUTES: usize = 128;
const MAX_NAMESPACES: usize = 32;

/// The delimiters of comments, CDATA and processing instructions, whose content is not scanned for tags.
const OPAQUE: [(&str, &str); 3] = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];

pub fn check(text: &str) -> Result<(), Fault> {
    // For each open element, how many namespaces are declared on it and around it.
    let mut open: Vec<usize> = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find('<') {
        rest = &rest[start..];
        let before = &text.as_bytes()[..text.len() - rest.len()];
        let refuse = |problem: &str| Err(Fault::after(before, problem));
        if let Some((opening, closing)) = OPAQUE.iter().find(|(opening, _)| rest.starts_with(opening)) {
            let (inside, after) = rest[opening.len()..].split_once(closing).unwrap_or_default();
            // The parser honours quotes in the declaration, so an unclosed one would make it end later than this scan
            // assumes.
            if rest.starts_with("<?xml ") && !Tag::read(inside).closes_its_quotes {
                return refuse("the XML declaration has an unclosed quote");
            }
            rest = after;
            continue;
        }
        let tag = Tag::read(rest);
        if rest.starts_with("<!") {
            if tag.has_bracket {
                return refuse(
                    "`<!DOCTYPE>` has declarations, and entities can expand without bound: remove it",
                );
            }
        } else if rest.starts_with("</") {
            open.pop();
        } else {
            let namespaces = open.last().unwrap_or(&0) + tag.namespaces;
            if open.len() >= MAX_NESTING {
                return refuse(&format!("elements can nest at most {MAX_NESTING} deep"));
            } else if tag.attributes > MAX_ATTRIBUTES {
                return refuse(&format!("an element can have at most {MAX_ATTRIBUTES} attributes"));
            } else if namespaces > MAX_NAMESPACES {
                return refuse(&format!("at most {MAX_NAMESPACES} namespaces can be in scope"));
            } else if !rest[..tag.length].ends_with("/>") {
                open.push(namespaces);
            }
        }
        rest = &rest[tag.length..];
    }
    Ok(())
}

/// A summary of one tag, up to and including the first `>`. Text in quotes is skipped.
#[derive(Default)]
struct Tag {
    length: usize,
    attributes: usize,
    namespaces: usize,
    has_bracket: bool,
    closes_its_quotes: bool,
}

impl Tag {
    fn read(text: &str) -> Self {
        let (mut tag, mut quote) = (Self { length: text.len(), ..Self::default() }, None);
        for (at, byte) in text.bytes().enumerate() {
            match (quote, byte) {
                (Some(opening), _) if byte == opening => quote = None,
                (Some(_), _) => {}
                (None, b'"' | b'\'') => quote = Some(byte),
                (None, b'=') => tag.attributes += 1,
                (None, b'[') => tag.has_bracket = true,
                (None, b'x') if text[at..].starts_with("xmlns") => tag.namespaces += 1,
                (None, b'>') => {
                    tag.length = at + 1;
                    break;
                }
                (None, _) => {}
            }
        }
        Self { closes_its_quotes: quote.is_none(), ..tag }
    }
}
