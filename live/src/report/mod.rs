//! The watched NPC as the page reads it: `Npc` in the workbench's `live-types.mjs`.

mod status;
mod trace;

use std::sync::Arc;

use serde_json::{Value, json};
use walkon::Machine;
use walkon::status::Status;

use crate::group::catalogue::Part;
use crate::group::watch::Watch;
use crate::request::StateName;

/// Copies what is needed, and returns the work of adding it to `report`, which is for another thread.
pub(crate) fn npc<T: Machine>(
    mut report: Value,
    watch: &mut Watch<T>,
    status: Status,
    parts: &Arc<[Part]>,
    question: Option<&StateName>,
) -> impl FnOnce() -> Value + Send + use<T> {
    let recorded = watch.recorder.trace();
    let length = recorded.dropped + recorded.entries.len() as u64;
    let has_grown = std::mem::replace(&mut watch.reported, length) != length;
    let has_news = std::mem::take(&mut watch.has_news);
    let log = (has_news || has_grown).then(|| trace::latest(recorded));
    let moments = watch.moments.iter().map(|each| (each.number, each.time.as_secs_f64(), each.text.clone()));
    let moments = has_news.then(|| Vec::from_iter(moments));
    report["answer"] = question.and_then(|question| trace::answer(recorded, question, parts)).into();
    let parts = Arc::clone(parts);
    move || {
        report["events"] = status.events().into();
        report["machines"] = status.machines.iter().map(|machine| status::machine(machine, &parts)).collect();
        if let Some(log) = log {
            report["log"] = log.iter().map(|each| trace::entry(each, &parts, None)).collect();
        }
        if let Some(moments) = moments {
            report["moments"] = json!(moments);
        }
        report
    }
}
