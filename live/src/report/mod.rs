//! The watched NPC as the page reads it: `Npc` in the workbench's `live-types.mjs`.

mod status;
mod trace;

use serde_json::{Value, json};
use walkon::Machine;
use walkon::status::Status;

use crate::group::catalogue::Catalogue;
use crate::group::watch::Watch;
use crate::request::StateName;

pub(crate) fn npc<T: Machine>(
    watch: &mut Watch<T>,
    machine: &T,
    status: &Status,
    catalogue: &Catalogue<T>,
    question: Option<&StateName>,
) -> Value {
    let (parts, recorded) = (&catalogue.parts[..], watch.recorder.trace());
    let mut report = json!({
        "kind": "npc", "id": watch.id.to_string(), "label": watch.label, "variant": catalogue.variant(machine),
        "events": status.events(),
    });
    // `json!` would copy these.
    report["machines"] = status.machines.iter().map(|machine| status::machine(machine, parts)).collect();
    report["answer"] = question.and_then(|question| trace::answer(recorded, question, parts)).into();
    let length = recorded.dropped + recorded.entries.len() as u64;
    if std::mem::take(&mut watch.has_news) | (std::mem::replace(&mut watch.reported, length) != length) {
        report["log"] = trace::log(recorded, parts);
        let moments =
            watch.moments.iter().map(|each| json!([each.number, each.time.as_secs_f64(), each.text]));
        report["moments"] = moments.collect();
    }
    report
}
