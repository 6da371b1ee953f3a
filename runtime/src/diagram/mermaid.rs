//! Mermaid. A state belongs to the last box that mentions it, so arrows are written outside all boxes.

use alloc::{format, string::String};
use core::fmt::{self, Display, Formatter};

use super::picture::{ACTIVE_FILL, ACTIVE_LINE, Edge, PAGE, Picture, Symbol, joined, printable};

pub(super) struct Mermaid(pub Picture);

impl Display for Mermaid {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Picture { nodes, edges, .. } = &self.0;
        writeln!(f, "stateDiagram-v2")?;
        self.children(f, PAGE, 2)?;
        for edge in edges.iter().filter(|edge| nodes[edge.from].symbol != Symbol::Start) {
            writeln!(f, "  n{} --> n{}{}", edge.from, edge.to, label(edge))?;
        }
        let active = format!("fill:{ACTIVE_FILL},stroke:{ACTIVE_LINE},stroke-width:2px,color:#000");
        self.class(f, "dashed", "stroke-dasharray:6 4", |node| nodes[node].symbol == Symbol::Dashed)?;
        self.class(f, "card", "fill:none,stroke-dasharray:1 3", |node| nodes[node].symbol == Symbol::Card)?;
        let around = format!("stroke:{ACTIVE_LINE},stroke-width:2px");
        self.class(f, "around", &around, |node| nodes[node].is_active && self.0.is_group(node))?;
        self.class(f, "active", &active, |node| nodes[node].is_active && !self.0.is_group(node))
    }
}

impl Mermaid {
    #[inline]
    fn children(&self, f: &mut Formatter<'_>, group: usize, indent: usize) -> fmt::Result {
        let Picture { nodes, edges, .. } = &self.0;
        // `[*]` means the box that it is written in. It goes first, so that a deeper box can claim its target.
        for &start in nodes[group].children.iter().filter(|&&child| nodes[child].symbol == Symbol::Start) {
            for edge in edges.iter().filter(|edge| edge.from == start) {
                if nodes[edge.to].symbol == Symbol::Fork {
                    writeln!(f, "{:indent$}state n{} <<fork>>", "", edge.to)?;
                }
                writeln!(f, "{:indent$}[*] --> n{}{}", "", edge.to, label(edge))?;
            }
        }
        for &index in &nodes[group].children {
            let (node, title) = (&nodes[index], escape(&nodes[index].title));
            match node.symbol {
                Symbol::Start => {}
                Symbol::Choice => writeln!(f, "{:indent$}state n{index} <<choice>>", "")?,
                Symbol::Fork => writeln!(f, "{:indent$}state n{index} <<fork>>", "")?,
                _ if self.0.is_group(index) => {
                    writeln!(f, "{:indent$}state \"{}\" as n{index} {{", "", html(title))?;
                    self.children(f, index, indent + 2)?;
                    writeln!(f, "{:indent$}}}", "")?;
                }
                symbol => {
                    let sign = if symbol == Symbol::Final { "◉ " } else { "" };
                    let text = match joined(&node.lines, escape, "<br>").as_str() {
                        "" => format!("{sign}{title}"),
                        lines => format!("<b>{sign}{title}</b><br>{lines}"),
                    };
                    writeln!(f, "{:indent$}state \"{}\" as n{index}", "", html(text))?;
                }
            }
        }
        Ok(())
    }

    fn class(
        &self,
        f: &mut Formatter<'_>,
        name: &str,
        style: &str,
        has: impl Fn(usize) -> bool,
    ) -> fmt::Result {
        let mut members = (0..self.0.nodes.len()).filter(|&node| has(node));
        let Some(first) = members.next() else { return Ok(()) };
        write!(f, "  classDef {name} {style}\n  class n{first}")?;
        members.try_for_each(|node| write!(f, ",n{node}"))?;
        writeln!(f, " {name}")
    }
}

#[inline]
fn label(edge: &Edge) -> String {
    if edge.lines.is_empty() {
        String::new()
    } else {
        format!(" : {}", html(joined(&edge.lines, escape, "<br>")))
    }
}

/// Markdown reads `*`, `_` and `\` even as entities, but leaves a block of HTML alone.
#[inline]
fn html(label: String) -> String {
    let has_markup = ["#42;", "#95;", "#92;"].iter().any(|entity| label.contains(entity));
    if has_markup { format!("<div>{label}</div>") } else { label }
}

/// A label passes through Mermaid's grammar, Markdown and HTML, so little punctuation is safe.
#[inline]
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in printable(text) {
        let is_safe = match letter {
            // `direction LR` is a statement wherever it stands in a line.
            ' ' => !escaped.to_ascii_lowercase().ends_with("direction"),
            // `1.` starts a list, and `www.` a link.
            '.' | ')' => !(escaped.bytes().all(|byte| byte.is_ascii_digit()) || escaped.ends_with("www")),
            // Mermaid hides entities behind these while it parses.
            'ﬂ' | '¶' => false,
            // An empty element keeps `$$` from being a formula, and `fa:` an icon.
            '$' | ':' => {
                escaped += "<wbr>";
                false
            }
            _ => !letter.is_ascii_punctuation() || ",(/!?'".contains(letter),
        };
        if is_safe { escaped.push(letter) } else { escaped += &format!("#{};", u32::from(letter)) }
    }
    escaped
}
