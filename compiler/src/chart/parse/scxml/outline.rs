//! A first pass over an SCXML file, which collects the names and the nesting of its states and histories.

use std::collections::BTreeMap;
use std::iter::successors;

use proc_macro2::{Ident, Span};

use super::document::{Element, Fault, MAX_NAME};
use super::identifiers;
use super::report::{IDLE_ELEMENT, Report};
use walkon_model::check::size::{MAX_DEPTH, MAX_STATES};

pub const ROOT: NodeId = NodeId(0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NodeId(usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    State,
    Parallel,
    Final,
    History,
}

pub struct Node<'a> {
    pub element: Element<'a>,
    pub role: Role,
    /// The element's id, or a generated one if it has none.
    pub label: String,
    pub parent: Option<NodeId>,
    /// The child states, not including histories.
    pub children: Vec<NodeId>,
    pub histories: Vec<NodeId>,
}

#[derive(Default)]
pub struct Outline<'a> {
    nodes: Vec<Node<'a>>,
    names: Vec<Ident>,
    /// `None` for an id whose declaration has an error, so that its uses are not reported too.
    pub by_id: BTreeMap<&'a str, Option<NodeId>>,
}

impl<'a> std::ops::Index<NodeId> for Outline<'a> {
    type Output = Node<'a>;

    fn index(&self, id: NodeId) -> &Node<'a> {
        &self.nodes[id.0]
    }
}

impl<'a> Outline<'a> {
    pub fn new(scxml: Element<'a>, span: Span, report: &mut Report) -> Result<Self, Fault> {
        let mut outline = Self::default();
        outline.add(scxml, Role::State, None, report)?;
        if outline.nodes.len() == 1 && report.is_empty() && scxml.children().next().is_none() {
            report.error(scxml, "has no states: add a `<state>`");
        }
        outline.label_the_anonymous();
        let labels: Vec<_> = outline.nodes.iter().map(|node| node.label.as_str()).collect();
        outline.names = identifiers::assign(&labels[1..], "State", span);
        Ok(outline)
    }

    fn add(
        &mut self,
        element: Element<'a>,
        role: Role,
        parent: Option<NodeId>,
        report: &mut Report,
    ) -> Result<NodeId, Fault> {
        let id = NodeId(self.nodes.len());
        let (children, histories) = (Vec::new(), Vec::new());
        self.nodes.push(Node { element, role, label: String::new(), parent, children, histories });
        if id.0 > MAX_STATES {
            return Err(
                element.fault(format!("is one too many: a chart can have at most {MAX_STATES} states"))
            );
        }
        if role != Role::History && self.lineage(id).count() > MAX_DEPTH + 1 {
            return Err(element.fault(format!("lies too deep: states can nest at most {MAX_DEPTH} deep")));
        }
        if let Some(written) = element.attribute("id").filter(|_| id != ROOT) {
            self.declare(id, written, report)?;
        }
        let has_states =
            element.children().any(|child| ["state", "parallel", "final"].contains(&child.name()));
        for child in element.children() {
            let child_role = match child.name() {
                "state" => Role::State,
                "parallel" => Role::Parallel,
                "final" => Role::Final,
                "history" => Role::History,
                _ => {
                    self.excuse(child);
                    continue;
                }
            };
            let problem = match (role, child_role) {
                (Role::Final | Role::History, _) => &format!("cannot stand in `<{}>`", element.name()),
                (Role::Parallel, Role::Final) => "cannot be a region: put it inside a `<state>`",
                (_, Role::History) if id == ROOT => {
                    "would remember nothing, as the chart is never left: move it into a state"
                }
                (_, Role::History) if !has_states => {
                    let problem = "has no states beside it to remember, and stands for its state: move it to the parent state";
                    report.warn(IDLE_ELEMENT, child, problem);
                    self.by_id.extend(
                        child
                            .attribute("id")
                            .filter(|own| !self.by_id.contains_key(own))
                            .map(|own| (own, Some(id))),
                    );
                    continue;
                }
                _ => {
                    let child = self.add(child, child_role, Some(id), report)?;
                    let node = &mut self.nodes[id.0];
                    if child_role == Role::History { &mut node.histories } else { &mut node.children }
                        .push(child);
                    continue;
                }
            };
            report.error(child, problem);
            self.excuse(child);
        }
        // A `<parallel>` without regions is an atomic state.
        if role == Role::Parallel && self[id].children.is_empty() {
            self.nodes[id.0].role = Role::State;
        }
        Ok(id)
    }

    fn declare(&mut self, id: NodeId, written: &'a str, report: &mut Report) -> Result<(), Fault> {
        let element = self[id].element;
        if written.len() > MAX_NAME {
            return Err(element.fault(format!("has an id of more than {MAX_NAME} bytes: shorten it")));
        }
        match self.by_id.get(written) {
            Some(&Some(first)) if !report.is_full() => {
                let line = self[first].element.line();
                report.error(element, format!("has the id `{written}`, as line {line} does: rename one"));
                self.by_id.insert(written, None);
            }
            _ => {
                self.by_id.insert(written, Some(id));
                written.clone_into(&mut self.nodes[id.0].label);
            }
        }
        Ok(())
    }

    /// Registers the state ids inside an element that is not imported, so that their uses are not reported as unknown.
    fn excuse(&mut self, element: Element<'a>) {
        for inner in
            element.subtree().into_iter().filter(|inner| !["send", "data", "invoke"].contains(&inner.name()))
        {
            if let Some(id) =
                inner.attribute("id").filter(|id| id.len() <= MAX_NAME && inner.name() != "initial")
            {
                self.by_id.entry(id).or_insert(None);
            }
        }
    }

    fn label_the_anonymous(&mut self) {
        let labels = (1..).map(|number| format!("unnamed{number}"));
        let free = labels.filter(|label| !self.by_id.contains_key(label.as_str()));
        let anonymous = self.nodes.iter_mut().skip(1).filter(|node| node.label.is_empty());
        anonymous.zip(free).for_each(|(node, label)| node.label = label);
    }

    /// The Rust name of any node but the root.
    pub fn name(&self, id: NodeId) -> &Ident {
        &self.names[id.0 - 1]
    }

    pub fn ids(&self) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len()).map(NodeId)
    }

    /// `id`, and then its ancestors.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| self[id].parent)
    }

    /// Whether final states can complete `id`.
    pub fn can_be_done(&self, id: NodeId) -> bool {
        let mut children = self[id].children.iter();
        match self[id].role {
            Role::Parallel => children.all(|&region| self.can_be_done(region)),
            _ => children.any(|&child| self[child].role == Role::Final),
        }
    }
}
