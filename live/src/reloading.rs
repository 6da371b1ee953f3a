//! Offers the workbench's sources to the game's types, and reports what has come of them. No page need be open.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use walkon::__private::reload::{self, Refusal, Report};

use crate::request::Delivery;
use crate::wire::Wire;

/// Machines are carried over, and types first used, at any time. This is how often the link looks.
const PERIOD: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(crate) struct Reloading {
    /// The number of the last delivery.
    edition: Option<u64>,
    /// How the retuning of each NPC type has turned out, since the last sources.
    retuned: BTreeMap<String, String>,
    /// What the workbench has been told, unless there is more to tell.
    told: Option<Vec<Report>>,
    looked: Option<Instant>,
}

impl Reloading {
    /// Returns the paths of the NPC types that are to be retuned.
    pub fn take(&mut self, Delivery { edition, sources, retunes }: Delivery) -> Vec<String> {
        if !sources.is_empty() {
            self.retuned.clear();
        }
        sources.iter().for_each(|(path, source)| reload::offer(path, source));
        (self.edition, self.told, self.looked) = (Some(edition), None, None);
        retunes
    }

    pub fn note_retuning(&mut self, path: &str, outcome: &str) {
        let text = self.retuned.entry(path.into()).or_default();
        *text = format!("{text} {outcome}").trim_start().into();
        self.told = None;
    }

    /// A report that finds the queue full is made again.
    pub fn report(&mut self, wire: &Wire) {
        let Some(edition) = self.edition else { return };
        if self.looked.is_some_and(|looked| looked.elapsed() < PERIOD) {
            return;
        }
        self.looked = Some(Instant::now());
        let reports = reload::reports();
        if self.told.as_ref() != Some(&reports) {
            let types = Value::from_iter(reports.iter().map(|report| self.describe(report)));
            let is_sent = wire.try_send(json!({ "kind": "reloads", "edition": edition, "types": types }));
            self.told = is_sent.then_some(reports);
        }
    }

    fn describe(&self, Report { path, reloads, refusals, carried, repairs, .. }: &Report) -> Value {
        let refusal = |Refusal { file, line, reason }: &Refusal| json!({ "file": file, "line": line, "reason": reason });
        json!({
            "path": path, "reloads": reloads, "refusals": Value::from_iter(refusals.iter().map(refusal)),
            "carried": carried, "repairs": repairs, "retuned": self.retuned.get(*path),
        })
    }
}
