//! The `Chart` trait, for code that is generic over charts.

use super::Shape;
use crate::{Machine, StateId};

/// A type declared by [`statechart!`](crate::statechart), for code that works with any of them. Only the macro
/// implements this trait.
///
/// ```
/// use walkon::{Chart, StateId, statechart};
///
/// fn count_states<C: Chart>() -> usize {
///     C::StateId::ALL.len()
/// }
///
/// statechart! { chart Door { state Shut { after 1s => Open; } state Open {} } }
/// assert_eq!(count_states::<Door>(), 2);
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is not a chart", note = "`statechart!` declares one")]
pub trait Chart: Machine + Sealed {
    /// The flat enum of its states.
    type StateId: StateId;

    /// The chart as Mermaid, Graphviz, PlantUML or SCXML. A game that never calls this links none of its code.
    #[cfg(feature = "alloc")]
    #[must_use]
    fn diagram() -> crate::diagram::Diagram
    where
        Self: Sized,
    {
        crate::diagram::Diagram::of::<Self>()
    }
}

#[diagnostic::do_not_recommend]
impl<M: Shape> Chart for M {
    type StateId = M::Id;
}

/// Stands in for [`Shape`] as a supertrait, which would put its items in reach of every `C: Chart`.
pub trait Sealed {}

impl<M: Shape> Sealed for M {}
