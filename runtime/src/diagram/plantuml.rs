//! PlantUML. Its own regions (`--`) refuse arrows from outside, so a region is a dashed state.

use alloc::{format, string::String};
use core::fmt::{self, Display, Formatter};

use super::picture::{ACTIVE_FILL, Edge, Node, PAGE, Picture, Symbol, joined, printable};

pub(super) struct PlantUml(pub Picture);

impl Display for PlantUml {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "@startuml\nhide empty description\nskinparam shadowing false")?;
        writeln!(f, "skinparam stateBackgroundColor #eef2f7\nskinparam stateBorderColor #475569")?;
        writeln!(f, "skinparam arrowColor #475569")?;
        self.children(f, PAGE, 0)?;
        for edge in self.0.edges.iter().filter(|edge| self.0.nodes[edge.from].symbol != Symbol::Start) {
            writeln!(f, "n{} --> n{}{}", edge.from, edge.to, label(edge))?;
        }
        writeln!(f, "@enduml")
    }
}

impl PlantUml {
    #[inline]
    fn children(&self, f: &mut Formatter<'_>, group: usize, indent: usize) -> fmt::Result {
        for &index in &self.0.nodes[group].children {
            let node = &self.0.nodes[index];
            if node.symbol == Symbol::Start {
                continue;
            }
            write!(f, "{:indent$}state ", "")?;
            match node.symbol {
                Symbol::Choice => write!(f, "n{index} <<choice>>")?,
                Symbol::Fork => write!(f, "n{index} <<fork>>")?,
                Symbol::Final => write!(f, "\"◉ {}\" as n{index}", escape(&node.title))?,
                _ => write!(f, "\"{}\" as n{index}", escape(&node.title))?,
            }
            if node.is_active {
                write!(f, " {ACTIVE_FILL}")?;
            }
            match node.symbol {
                Symbol::Dashed => write!(f, " ##[dashed]")?,
                Symbol::Card => write!(f, " #white ##[dotted]")?,
                _ => {}
            }
            if self.0.is_group(index) {
                writeln!(f, " {{")?;
                self.children(f, index, indent + 2)?;
                write!(f, "{:indent$}}}", "")?;
            }
            writeln!(f)?;
            node.lines
                .iter()
                .try_for_each(|line| writeln!(f, "{:indent$}n{index} : {}", "", escape(line)))?;
        }
        // `[*]` means the box that it is written in, and its target must have been declared.
        let starts_here = |node: &Node| node.symbol == Symbol::Start && node.parent == group;
        let mut starts = self.0.edges.iter().filter(|edge| starts_here(&self.0.nodes[edge.from]));
        starts.try_for_each(|edge| writeln!(f, "{:indent$}[*] --> n{}{}", "", edge.to, label(edge)))
    }
}

#[inline]
fn label(edge: &Edge) -> String {
    if edge.lines.is_empty() { String::new() } else { format!(" : {}", joined(&edge.lines, escape, "\\n")) }
}

/// A label passes through a preprocessor and Creole markup, so little punctuation is safe.
#[inline]
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in printable(text) {
        match letter {
            _ if letter.is_ascii_punctuation() && !",()?;".contains(letter) => {
                escaped += &format!("<U+{:04X}>", u32::from(letter));
            }
            _ => escaped.push(letter),
        }
    }
    escaped
}
