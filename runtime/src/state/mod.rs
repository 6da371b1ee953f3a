//! States, for code that works with any chart or NPC.

mod node;

use core::any::TypeId;
use core::fmt::{self, Debug};
use core::hash::{Hash, Hasher};

pub use node::{Node, NodeKind};

/// The flat enum of a chart's states, such as `PilotStateId`. Only [`statechart!`](crate::statechart)
/// implements this trait.
pub trait StateId: Copy + Debug + Ord + Hash + Send + Sync + 'static {
    /// Every state, in document order.
    const ALL: &'static [Self];

    #[doc(hidden)]
    const NODES: &'static [Node];

    #[doc(hidden)]
    fn node(self) -> usize;
}

/// A state of any chart and, in an NPC, the component that it belongs to.
///
/// It displays as `Searching` in a chart, and as `brain.Searching` in an NPC.
///
/// ```
/// use walkon::prelude::*;
///
/// statechart! {
///     chart Sentry { state Watching { always => Searching; } state Searching {} }
/// }
/// variants! {
///     npc Guard { components { brain: Sentry; } }
/// }
///
/// let mut guard = Guard::spawn(1, 0)?;
/// guard.start(&mut ())?;
/// assert!(guard.is_in(SentryStateId::Searching));
///
/// let mut active = Vec::new();
/// guard.for_each_active(|state| active.push(state));
/// assert_eq!(active[0].to_string(), "brain.Searching");
/// assert_eq!(active[0].id(), Some(SentryStateId::Searching));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct AnyState {
    tree: &'static Tree,
    slot: Option<&'static str>,
    node: u16,
}

/// What all the states of one chart share.
pub(crate) struct Tree {
    pub id_type: TypeId,
    pub nodes: &'static [Node],
    /// In a reloaded chart, the number that the build has for each node, or 0 if it has none.
    #[cfg(feature = "hot")]
    pub built: &'static [u16],
}

impl Tree {
    pub const fn of<S: StateId>() -> &'static Self {
        const {
            &Self {
                id_type: TypeId::of::<S>(),
                nodes: S::NODES,
                #[cfg(feature = "hot")]
                built: &[],
            }
        }
    }
}

impl AnyState {
    /// The state numbered `node` in the chart of `S`.
    pub(crate) fn new<S: StateId>(node: usize) -> Self {
        Self::in_tree(Tree::of::<S>(), node)
    }

    #[inline]
    pub(crate) fn in_tree(tree: &'static Tree, node: usize) -> Self {
        Self { tree, slot: None, node: node as u16 }
    }

    pub(crate) fn in_component(self, slot: &'static str) -> Self {
        Self { slot: Some(slot), ..self }
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn node(self) -> usize {
        self.node.into()
    }

    /// Its index in the states of its chart's outline.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn __index(self) -> usize {
        self.node.into()
    }

    /// Its name, as it is written in the chart.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.details().name
    }

    /// The name of its chart.
    #[must_use]
    pub fn chart(self) -> &'static str {
        self.tree.nodes[0].name
    }

    /// The slot of the NPC that holds its chart.
    #[must_use]
    pub fn slot(self) -> Option<&'static str> {
        self.slot
    }

    /// Whether it has no children.
    #[must_use]
    pub fn is_leaf(self) -> bool {
        self.details().is_leaf(self.node.into())
    }

    /// The state that holds it, or `None` at the top level.
    #[must_use]
    pub fn parent(self) -> Option<Self> {
        Some(self.details().parent).filter(|&node| node != 0).map(|node| Self { node, ..self })
    }

    /// The same state in the enum `S`, if it belongs to that chart. A state that a reload has added is in no enum.
    #[must_use]
    pub fn id<S: StateId>(self) -> Option<S> {
        let node = self.built_node().ok().filter(|_| self.tree.id_type == TypeId::of::<S>())?;
        Some(S::ALL[usize::from(node) - 1])
    }

    /// Its number in the build or, if a reload has added it, its name.
    #[inline]
    fn built_node(self) -> Result<u16, &'static str> {
        #[cfg(feature = "hot")]
        if let Some(&node) = self.tree.built.get(usize::from(self.node)) {
            return if node == 0 { Err(self.name()) } else { Ok(node) };
        }
        Ok(self.node)
    }

    fn details(self) -> &'static Node {
        &self.tree.nodes[usize::from(self.node)]
    }

    fn identity(self) -> (Result<u16, &'static str>, TypeId, Option<&'static str>) {
        (self.built_node(), self.tree.id_type, self.slot)
    }
}

impl<S: StateId> From<S> for AnyState {
    fn from(state: S) -> Self {
        Self::new::<S>(state.node())
    }
}

impl PartialEq for AnyState {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for AnyState {}

impl Hash for AnyState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

impl fmt::Display for AnyState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.slot {
            Some(slot) => write!(f, "{slot}.{}", self.name()),
            None => f.pad(self.name()),
        }
    }
}

impl Debug for AnyState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} of {}", self.chart())
    }
}
