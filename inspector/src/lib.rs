//! Writes one HTML file that draws walkon's charts, plays a trace and shows a population. It works offline.
//!
//! ```no_run
//! use walkon::prelude::*;
//! use walkon_inspector::Inspector;
//!
//! statechart! {
//!     chart Door {
//!         events Event { Push }
//!         state Shut { on Push => Open; }
//!         state Open { after 5s => Shut; }
//!     }
//! }
//!
//! Inspector::of_chart::<Door>().save("door.html")?;
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! Each page holds a copy of [elkjs](https://github.com/kieler/elkjs), with its licence, the EPL 2.0.

mod json;
mod outline;
mod page;
mod population;
mod replay;
mod trace;

use std::path::Path;
use std::{fs, io};

use walkon::outline::Outline;
use walkon::trace::Trace;
use walkon::{Chart, Npc};

use json::{Json, object};
pub use population::Population;
pub use replay::{Replay, Shape};

/// What goes on a page. The same contents always give the same file.
#[derive(Clone, Debug)]
#[must_use]
pub struct Inspector {
    title: String,
    charts: Vec<Outline>,
    components: Vec<Json>,
    trace: Option<Json>,
    replay: Option<Json>,
    population: Option<Json>,
}

impl Inspector {
    fn empty(title: &str) -> Self {
        let (charts, components) = Default::default();
        Self { title: title.to_owned(), charts, components, trace: None, replay: None, population: None }
    }

    /// A page of the chart `C`.
    pub fn of_chart<C: Chart>() -> Self {
        let outline = Outline::of_chart::<C>();
        let mut inspector = Self::empty(outline.name);
        inspector.add(outline);
        inspector
    }

    /// A page of the layers and components of `N`, with every chart that it can hold.
    pub fn of_npc<N: Npc>() -> Self {
        let mut inspector = Self::empty(N::NAME);
        let outlines = Outline::of_npc::<N>();
        for component in N::SLOTS {
            let own = outlines.iter().filter(|(slot, _)| *slot == component.name());
            let charts = Json::list(own.map(|(_, outline)| inspector.add(outline.clone())));
            inspector
                .components
                .push(object! { name: component.name(), layer: component.layer(), charts: charts });
        }
        inspector
    }

    fn add(&mut self, outline: Outline) -> usize {
        self.charts.iter().position(|known| *known == outline).unwrap_or_else(|| {
            self.charts.push(outline);
            self.charts.len() - 1
        })
    }

    /// Adds the chart `C`. With the base of a derived chart, the page can list what the edits removed, and tell an
    /// added transition from a changed one.
    pub fn chart<C: Chart>(mut self) -> Self {
        self.add(Outline::of_chart::<C>());
        self
    }

    /// Sets the heading, which is otherwise the name of the chart or NPC.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the trace to play. It must have been recorded from these charts, as they are now.
    pub fn trace(self, trace: &Trace) -> Self {
        Self { trace: Some(trace::encode(trace)), ..self }
    }

    /// Sets the replay to show beside the charts.
    pub fn replay(self, replay: Replay) -> Self {
        Self { replay: Some(Json::of(&replay)), ..self }
    }

    /// Sets the population to show.
    pub fn population(self, population: Population) -> Self {
        Self { population: Some(population.0), ..self }
    }

    /// The whole page.
    #[must_use]
    pub fn to_html(&self) -> String {
        let Self { title, charts, components, trace, replay, population } = self;
        page::assemble(&object! {
            title: title, charts: charts, components: components, trace: trace, replay: replay, population: population,
        })
    }

    /// Writes the page to `path`.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. The message names it.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let path = path.as_ref();
        fs::write(path, self.to_html()).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
        })
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/inspector.md")]
struct Manual;
