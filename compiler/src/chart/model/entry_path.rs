//! One level of SCXML's `computeEntrySet`: what is entered directly inside a state.

use super::{Chart, HistoryId, Kind, StateId, Target};

/// What entering heads for inside one state. With no targets it takes the state's default.
#[derive(Clone)]
pub struct Heading<'a> {
    pub state: StateId,
    /// The target that names `state` itself, which carries its arguments.
    pub named_by: Option<&'a Target>,
    /// The targets strictly inside `state`.
    pub targets: Vec<&'a Target>,
}

pub enum Inside<'a> {
    History(HistoryId),
    /// The one child of a compound state, every region of a parallel one, or nothing for a leaf.
    Children(Vec<Heading<'a>>),
}

impl Chart {
    /// Where `targets`, which are all inside `state`, lead first. With none it is the first child.
    pub fn inside<'a>(&self, state: StateId, targets: &[&'a Target]) -> Inside<'a> {
        let own_history = targets.iter().find_map(|target| target.history.filter(|_| target.state == state));
        if let Some(history) = own_history {
            return Inside::History(history);
        }
        let all = &self[state].children;
        let children = match (self[state].kind, targets.first()) {
            (Kind::Parallel, _) => all.clone(),
            (_, Some(target)) => self.child_towards(state, target.state).into_iter().collect(),
            (_, None) => all.first().copied().into_iter().collect(),
        };
        let heading = |child| Heading {
            state: child,
            named_by: targets
                .iter()
                .copied()
                .find(|target| target.state == child && target.history.is_none()),
            targets: targets.iter().copied().filter(|target| self.encloses(child, target)).collect(),
        };
        Inside::Children(children.into_iter().map(heading).collect())
    }

    /// [`inside`](Self::inside) for a state that is entered with no target in it.
    pub fn inside_by_default(&self, state: StateId) -> Inside<'_> {
        self.inside(state, &Vec::from_iter(&self[state].initial))
    }

    /// [`inside`](Self::inside) for a history that has recorded nothing.
    pub fn inside_without_memory(&self, history: HistoryId) -> Inside<'_> {
        self.inside(self[history].owner, &Vec::from_iter(self.history_default(history)))
    }
}
