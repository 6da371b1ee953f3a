//! Graphviz. A box with children is a cluster, and its arrows are cut off at the cluster's border.

use alloc::{format, string::String, string::ToString};
use core::fmt::{self, Display, Formatter};

use super::picture::{ACTIVE_FILL, ACTIVE_LINE, Node, PAGE, Picture, Symbol, Xml, joined};

const DEFAULTS: &str = r##"  graph [compound=true, newrank=true, fontname="Helvetica", fontsize=12, labeljust=l, nodesep=0.4, ranksep=0.35, pad=0.15];
  node [shape=box, style="rounded,filled", color="#475569", fillcolor="#eef2f7", fontname="Helvetica", fontsize=11, height=0.35];
  edge [color="#475569", fontname="Helvetica", fontsize=10, arrowsize=0.7];"##;

pub(super) struct Dot(pub Picture);

impl Display for Dot {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let picture = &self.0;
        writeln!(f, "digraph \"{}\" {{\n{DEFAULTS}", picture.name)?;
        self.children(f, PAGE, 2)?;
        for edge in &picture.edges {
            let (tail, head) = (self.anchor(edge.from, true), self.anchor(edge.to, false));
            write!(f, "  n{tail} -> n{head} [")?;
            for (attribute, end) in [("ltail", edge.from), ("lhead", edge.to)] {
                if picture.is_group(end) {
                    write!(f, "{attribute}=cluster{end}, minlen=2, ")?;
                }
            }
            match joined(&edge.lines, escape, " <br/> ").as_str() {
                "" => writeln!(f, "label=\"\"];")?,
                label => writeln!(f, "label=< {label} >];")?,
            }
        }
        writeln!(f, "}}")
    }
}

impl Dot {
    #[inline]
    fn children(&self, f: &mut Formatter<'_>, group: usize, indent: usize) -> fmt::Result {
        for &index in &self.0.nodes[group].children {
            let node = &self.0.nodes[index];
            if !self.0.is_group(index) {
                writeln!(f, "{:indent$}n{index} [{}];", "", attributes(node))?;
                continue;
            }
            let style = if node.symbol == Symbol::Dashed { "rounded,dashed" } else { "rounded" };
            let (color, width) = if node.is_active { (ACTIVE_LINE, 2) } else { ("#475569", 1) };
            writeln!(f, "{:indent$}subgraph cluster{index} {{", "")?;
            let title = escape(&node.title);
            writeln!(
                f,
                "{:indent$}  graph [label=<<b>{title}</b>>, style=\"{style}\", color=\"{color}\", penwidth={width}, margin=12];",
                ""
            )?;
            self.children(f, index, indent + 2)?;
            writeln!(f, "{:indent$}}}", "")?;
        }
        Ok(())
    }

    /// An arrow needs a plain node to aim at: one near the bottom to leave from, or near the top to arrive at.
    #[inline]
    fn anchor(&self, node: usize, is_leaving: bool) -> usize {
        let children = self.0.nodes[node].children.iter().copied();
        let mut boxes = children.clone().filter(|&child| {
            matches!(self.0.nodes[child].symbol, Symbol::Box | Symbol::Dashed | Symbol::Final)
        });
        let start = children.clone().find(|&child| self.0.nodes[child].symbol == Symbol::Start);
        let chosen = if is_leaving { boxes.next_back() } else { start.or(boxes.next()) };
        chosen.or(children.min()).map_or(node, |child| self.anchor(child, is_leaving))
    }
}

#[inline]
fn attributes(node: &Node) -> String {
    let look = match node.symbol {
        Symbol::Start => return "shape=point, width=0.13, height=0.13, fillcolor=\"#475569\"".into(),
        Symbol::Choice => return "shape=diamond, style=filled, label=\"\", width=0.25, height=0.25".into(),
        Symbol::Fork => {
            return "style=filled, label=\"\", width=0.6, height=0.05, fillcolor=\"#475569\"".into();
        }
        Symbol::Box => "",
        Symbol::Dashed => ", style=\"rounded,filled,dashed\"",
        Symbol::Final => ", peripheries=2",
        Symbol::History => ", shape=ellipse, margin=0.02",
        Symbol::Card => ", shape=note, style=filled, fillcolor=white",
    };
    let mut text = format!("label=<<b>{}</b>", escape(&node.title));
    if !node.lines.is_empty() {
        text += &format!("<br/>{}<br align=\"left\"/>", joined(&node.lines, escape, "<br align=\"left\"/>"));
    }
    text.extend([">", look]);
    if node.is_active {
        text += &format!(", fillcolor=\"{ACTIVE_FILL}\", color=\"{ACTIVE_LINE}\", penwidth=2");
    }
    text
}

/// Graphviz expands `\N` and its like even in HTML labels, and some releases choke on a bare `]`.
#[inline]
fn escape(text: &str) -> String {
    Xml(text).to_string().replace('\\', "\\\\").replace(']', "&#93;")
}
