//! Charts and NPCs as text for Mermaid, Graphviz and PlantUML, and charts as SCXML.
//!
//! ```
//! use walkon::prelude::*;
//!
//! statechart! {
//!     chart Door {
//!         events Event { Push }
//!         state Shut { on Push => Open; }
//!         state Open { after 5s => Shut; }
//!     }
//! }
//!
//! println!("{}", Door::diagram().mermaid());
//!
//! let mut door = Door::new();
//! door.dispatch(&mut (), &Event::Push)?;
//! let dot = Door::diagram().with_active(&door).dot().to_string();
//! assert!(dot.contains("after 5s"));
//! # Ok::<(), walkon::StepError>(())
//! ```

mod chart;
mod dot;
mod mermaid;
mod npc;
mod picture;
mod plantuml;
mod scxml;
#[cfg(feature = "std")]
mod svg;

use alloc::vec::Vec;
use core::fmt::{self, Display};

use walkon_model::{Chart, ROOT};

use crate::composition::Composition;
use crate::{AnyState, Machine, Npc, SlotInfo, Vocabulary, embedded};
use picture::Picture;

/// A chart's picture, from [`Chart::diagram`](crate::Chart::diagram).
#[derive(Clone, Debug)]
pub struct Diagram {
    chart: Chart,
    vocabulary: Vocabulary,
    active: Vec<&'static str>,
}

impl Diagram {
    pub(crate) fn of<M: Machine>() -> Self {
        Self::__new(M::OUTLINE, M::VOCABULARY)
    }

    /// For `cargo walkon`, which has no type for the chart.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn __new(outline: &'static str, vocabulary: Vocabulary) -> Self {
        Self { chart: embedded::decode(outline).chart, vocabulary, active: Vec::new() }
    }

    /// Marks the states that are active in `machine`, which is this chart or an NPC that holds it.
    #[must_use]
    pub fn with_active(mut self, machine: &impl Machine) -> Self {
        self.active.clear();
        machine.for_each_active(|state| {
            if state.chart() == self.chart[ROOT].label {
                self.active.push(state.name());
            }
        });
        self
    }

    /// An SCXML document. Whatever SCXML cannot say follows a comment that starts with `NOT SCXML`.
    #[must_use]
    #[inline]
    pub fn scxml(&self) -> impl Display + use<> {
        scxml::document(&self.chart, &self.vocabulary, &self.active)
    }

    #[inline]
    fn picture(&self) -> Picture {
        chart::draw(&self.chart, &self.active)
    }
}

/// An NPC's picture, from [`Npc::diagram`]: its layers, slots and alternatives, and the events between them.
#[derive(Clone)]
pub struct NpcDiagram {
    name: &'static str,
    slots: &'static [SlotInfo],
    composition: Composition,
    active: Vec<AnyState>,
}

impl NpcDiagram {
    pub(crate) fn of<N: Npc>() -> Self {
        Self::__new(N::NAME, N::SLOTS, N::COMPOSITION)
    }

    /// For `cargo walkon`, which has no type for the NPC.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn __new(name: &'static str, slots: &'static [SlotInfo], composition: Composition) -> Self {
        Self { name, slots, composition, active: Vec::new() }
    }

    /// Marks each slot in which `npc` has a running chart, and lists its innermost active states.
    #[must_use]
    pub fn with_active(mut self, npc: &impl Npc) -> Self {
        self.active.clear();
        npc.for_each_active(|state| self.active.extend(state.is_leaf().then_some(state)));
        self
    }

    #[inline]
    fn picture(&self) -> Picture {
        npc::draw(self)
    }
}

impl fmt::Debug for NpcDiagram {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NpcDiagram").field("name", &self.name).finish_non_exhaustive()
    }
}

/// The formats that both kinds of diagram have.
macro_rules! formats {
    ($($diagram:ty),*) => {$(
        impl $diagram {
            /// A Mermaid state diagram.
            #[must_use]
            #[inline]
            pub fn mermaid(&self) -> impl Display + use<> {
                mermaid::Mermaid(self.picture())
            }

            /// A graph for Graphviz's `dot`.
            #[must_use]
            #[inline]
            pub fn dot(&self) -> impl Display + use<> {
                dot::Dot(self.picture())
            }

            /// A PlantUML state diagram.
            #[must_use]
            #[inline]
            pub fn plantuml(&self) -> impl Display + use<> {
                plantuml::PlantUml(self.picture())
            }

            /// For a test: checks that the SVG at `path` shows this diagram, and redraws it if not.
            /// Only redrawing needs Graphviz. The file is fit for `#[doc = include_str!(..)]`.
            ///
            /// # Errors
            ///
            /// If the file was missing or stale, even though it has now been redrawn. Also if `dot`
            /// fails, or if the file holds something else, which is then left as it is.
            #[cfg(feature = "std")]
            pub fn keep_svg(&self, path: impl AsRef<std::path::Path>) -> std::io::Result<()> {
                svg::keep(&dot::Dot(self.picture()), path.as_ref())
            }
        }
    )*};
}

formats!(Diagram, NpcDiagram);
