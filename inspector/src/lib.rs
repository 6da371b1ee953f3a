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

mod chart;
mod fit;
mod page;
mod population;
mod replay;
mod texts;
mod trace;
mod traits;

use std::path::Path;

use std::time::Duration;
use std::{fs, io};
#[doc(hidden)]
pub use {chart::__chart, page::__file};

use serde_json::{Value, json};
use walkon::trace::Trace;
use walkon::{Chart, Npc, SlotInfo};
use walkon_model::ROOT;

use fit::{Claims, Component};
pub use population::Population;
pub use replay::{Replay, Shape};

/// What goes on a page. The same contents always give the same file.
#[derive(Clone, Debug)]
#[must_use]
pub struct Inspector {
    /// The name of the chart or NPC.
    subject: String,
    title: String,
    /// The `OUTLINE` of each.
    charts: Vec<&'static str>,
    components: Vec<Component>,
    trace: Option<(Value, Claims)>,
    time_of_day: Option<Duration>,
    replay: Option<Value>,
    population: Option<Value>,
}

impl Inspector {
    fn empty(subject: &str) -> Self {
        let (charts, components) = Default::default();
        Self {
            subject: subject.to_owned(),
            title: subject.to_owned(),
            charts,
            components,
            trace: None,
            time_of_day: None,
            replay: None,
            population: None,
        }
    }

    /// A page of the chart `C`.
    pub fn of_chart<C: Chart>() -> Self {
        Self::empty(&chart::decode(C::OUTLINE).chart[ROOT].label).chart::<C>()
    }

    /// A page of the layers and components of `N`, with every chart that it can hold.
    pub fn of_npc<N: Npc>() -> Self {
        Self::__new(N::NAME, N::SLOTS, N::OUTLINES)
    }

    /// For `cargo walkon`, which has no types. A chart's outline is in no slot.
    #[doc(hidden)]
    pub fn __new(name: &str, slots: &[SlotInfo], outlines: &[(&str, &'static str)]) -> Self {
        let mut inspector = Self::empty(name);
        for component in slots {
            let own =
                outlines.iter().filter(|(slot, outline)| *slot == component.name() && !outline.is_empty());
            let charts = own.map(|(_, outline)| inspector.add(outline)).collect();
            let (name, layer) = (component.name(), component.layer());
            let may_be_hand_written = outlines.contains(&(name, ""));
            inspector.components.push(Component { name, layer, charts, may_be_hand_written });
        }
        outlines
            .iter()
            .filter(|(slot, _)| slot.is_empty())
            .for_each(|(_, outline)| _ = inspector.add(outline));
        inspector
    }

    fn add(&mut self, outline: &'static str) -> usize {
        self.charts.iter().position(|known| *known == outline).unwrap_or_else(|| {
            self.charts.push(outline);
            self.charts.len() - 1
        })
    }

    /// Adds the chart `C`. With the base of a derived chart, the page can list what the edits removed, and tell an
    /// added transition from a changed one.
    pub fn chart<C: Chart>(mut self) -> Self {
        self.add(C::OUTLINE);
        self
    }

    /// Sets the heading, which is otherwise the name of the chart or NPC.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the trace to play. It must have been recorded from these charts, as they are now, or
    /// [`to_html`](Self::to_html) and [`save`](Self::save) fail.
    pub fn trace(self, trace: &Trace) -> Self {
        Self { trace: Some((trace::encode(trace), Claims::of(trace))), ..self }
    }

    /// Makes the page's clock tell the time of day, which is `start` after midnight when the trace's clock is at zero.
    pub fn time_of_day(self, start: Duration) -> Self {
        Self { time_of_day: Some(start), ..self }
    }

    /// Sets the replay to show beside the charts.
    pub fn replay(self, replay: Replay) -> Self {
        Self { replay: Some(replay.encode()), ..self }
    }

    /// Sets the population to show.
    pub fn population(self, population: Population) -> Self {
        Self { population: Some(population.0), ..self }
    }

    /// The whole page.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](io::ErrorKind::InvalidInput) if the trace is of another machine, or names a state or a
    /// transition that the page's charts do not have in that place.
    pub fn to_html(&self) -> io::Result<String> {
        let Self { subject, title, charts, components, trace, time_of_day, replay, population } = self;
        let charts = Vec::from_iter(charts.iter().copied().map(chart::decode));
        if let Some((_, claims)) = trace {
            let fit = claims.check(subject, &charts, components);
            fit.map_err(|message| io::Error::new(io::ErrorKind::InvalidInput, message))?;
        }
        let trace = trace.as_ref().map(|(json, _)| json);
        let components = components.iter().map(|Component { name, layer, charts, may_be_hand_written }| {
            json!({ "name": name, "layer": layer, "charts": charts, "mayBeHandWritten": may_be_hand_written })
        });
        Ok(page::assemble(&json!({
            "title": title, "charts": Value::from_iter(charts.iter().map(chart::encode)),
            "components": Value::from_iter(components), "trace": trace, "replay": replay, "population": population,
            "timeOfDay": time_of_day.map(|start| start.as_secs_f64()),
        })))
    }

    /// Writes the page to `path`.
    ///
    /// # Errors
    ///
    /// As for [`to_html`](Self::to_html), and then nothing is written. Or if the file cannot be written: the
    /// message names it.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let path = path.as_ref();
        fs::write(path, self.to_html()?).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
        })
    }
}
