//! One state's place in the tree of its chart.

/// How a state holds its children. The numbers go into the hash in a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// One child is active at a time, if there are any.
    State = 0,
    /// Every child is active.
    Parallel = 1,
    /// It has no children, and completes its parent.
    Final = 2,
}

/// One state. Nodes are numbered in document order, and node 0 is the chart itself.
///
/// A machine keeps one *position* for each region: the number, within the region, of its
/// innermost active state, or 0. So a state is active while that lies in a range.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// As the user wrote it.
    pub name: &'static str,
    /// How it holds its children.
    pub kind: NodeKind,
    /// The parent's node.
    pub parent: u16,
    /// The first node after this one's descendants.
    pub end: u16,
    /// Which position tells whether it is active.
    pub region: u16,
    /// Its own position.
    pub first: u16,
    /// The position of its last descendant in the same region.
    pub last: u16,
}

impl Node {
    /// Takes `parent`, `end`, `region`, `first` and `last` as one array, to keep expansions short.
    #[must_use]
    pub const fn new(name: &'static str, kind: NodeKind, numbers: [u16; 5]) -> Self {
        let [parent, end, region, first, last] = numbers;
        Self { name, kind, parent, end, region, first, last }
    }

    /// Whether it is active when its region is at `position`.
    #[inline]
    #[must_use]
    pub const fn holds(&self, position: u16) -> bool {
        self.first <= position && position <= self.last
    }

    /// Whether this node, which is number `index`, has no children.
    #[must_use]
    pub const fn is_leaf(&self, index: usize) -> bool {
        self.end as usize == index + 1
    }
}
