//! A machine's status as rows of text, each with its notes.

use serde_json::{Value, json};
use walkon::__private::status::{Line, Style};
use walkon::status::MachineStatus;

use crate::group::catalogue::{Part, find};

/// A fixed number of decimals keeps a changing row from jumping about.
const STYLE: Style = Style {
    seconds: |seconds| format!("{seconds:.2}s"),
    score: |score| format!("{score:.3}"),
    longest_value: 200,
};

pub(super) fn machine(machine: &MachineStatus, parts: &[Part]) -> Value {
    let name = machine.states.first().map_or("", |own| own.name);
    let row = |Line { kind, depth, text, notes, location }| json!([kind, depth, text, notes, location]);
    let rows = Value::from_iter(STYLE.lines(machine).into_iter().map(row));
    json!({ "part": find(parts, machine.slot, name), "slot": machine.slot, "rows": rows })
}
