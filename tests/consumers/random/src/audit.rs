//! What must hold of a generated machine, whatever the interpreter says.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};
use walkon::Step;
use walkon_model::{Chart, Flow, Kind, Purpose, ROOT, State, StateId, Transition};

use crate::compare::{Call, Observation, run_generated};
use crate::coverage::Coverage;
use crate::world::{Did, Event};

/// A call that has been made.
pub struct Made<'a> {
    pub chart: &'a Chart,
    pub call: &'a Call,
    pub context_before: u32,
    pub active_before: &'a [String],
    pub found: &'a Observation,
}

/// Checks a machine after a call, given its clone from before.
pub type Audit<M> = fn(M, &mut M, &Made, &mut Coverage) -> Result<(), String>;

fn ensure(holds: bool, complaint: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(complaint()) }
}

/// The audit of a chart without serde's derives, which are slow to compile.
pub fn unsaved<M: Step<u32, Event = Event>>(
    before: M,
    _: &mut M,
    made: &Made,
    coverage: &mut Coverage,
) -> Result<(), String> {
    entries_pair_with_exits(made)?;
    let &Call::Tick(dt) = made.call else { return Ok(()) };
    if !before.is_started() || before.is_polling() {
        return Ok(());
    }
    if before.time_left().to_duration().is_none_or(|left| dt < left) {
        coverage.note("sleep", true);
        let is_quiet = made.found.trace.is_empty() && made.found.context == made.context_before;
        ensure(is_quiet, || "a sleeping machine has acted".to_owned())?;
    }
    frame_rate_changes_nothing(before, dt, made, coverage)
}

/// The same, and then the machine is replaced by what its save loads to.
pub fn saved<M>(before: M, machine: &mut M, made: &Made, coverage: &mut Coverage) -> Result<(), String>
where
    M: Step<u32, Event = Event> + Debug + PartialEq + Serialize + DeserializeOwned,
{
    unsaved(before, machine, made, coverage)?;
    let text = serde_json::to_string(machine).unwrap();
    let from_text: M = serde_json::from_str(&text).map_err(|error| format!("{error}: {text}"))?;
    let from_bytes: M = postcard::from_bytes(&postcard::to_allocvec(machine).unwrap())
        .map_err(|error| format!("postcard: {error}: {text}"))?;
    for loaded in [&from_text, &from_bytes] {
        ensure(loaded == machine, || {
            let again = serde_json::to_string(loaded).unwrap();
            format!("a save loads unequal\n  saved:  {text}\n  loaded: {again}\n  {machine:?}\n  {loaded:?}")
        })?;
    }
    *machine = from_bytes;
    let marks = Marks::of(&text);
    coverage.note_marks(marks.0.iter().map(|(_, name, _)| name.as_str()));
    if matches!(made.call, Call::Tick(_)) && made.found.error.is_none() && !made.found.is_finished {
        rules_are_taken(made, &marks).map_err(|complaint| format!("{complaint}: {text}"))?;
    }
    Ok(())
}

fn entries_pair_with_exits(made: &Made) -> Result<(), String> {
    let mut active: BTreeSet<&String> = made.active_before.iter().collect();
    for did in &made.found.trace {
        let is_paired = match did {
            Did::Enter(state) => active.insert(state),
            Did::Exit(state) => active.remove(state),
            Did::Emit(_) => true,
        };
        ensure(is_paired, || format!("{did:?} is out of turn"))?;
    }
    ensure(active == made.found.active.iter().collect(), || format!("the trace leaves {active:?} active"))
}

/// Whether each tick may ask the Rust of `state` again, and so get another answer.
fn can_poll(chart: &Chart, state: &State) -> bool {
    let asks_while_held = |transition: &Transition| {
        let mut holds = transition.arms.iter().flat_map(|arm| &arm.held_by);
        transition.is_weighted()
            || !transition.guards.is_empty()
            || holds.any(|&clause| chart[clause].purpose == Purpose::Requires)
    };
    let polls = |transition: &Transition| {
        (transition.is_eventless() && transition.purpose == Purpose::Transition)
            || (transition.waits && asks_while_held(transition))
    };
    !state.during.is_empty() || !state.advance.is_empty() || state.transitions.iter().any(polls)
}

fn frame_rate_changes_nothing<M: Step<u32, Event = Event>>(
    mut machine: M,
    dt: Duration,
    made: &Made,
    coverage: &mut Coverage,
) -> Result<(), String> {
    const FRAME: Duration = Duration::from_millis(1);
    let Made { chart, found, .. } = made;
    let was_active = |state: &State| {
        let label = state.label.to_string();
        state.parent.is_none()
            || made.active_before.contains(&label)
            || found.trace.contains(&Did::Enter(label))
    };
    if found.error.is_some() || chart.states.iter().any(|state| can_poll(chart, state) && was_active(state)) {
        return Ok(());
    }
    let (mut context, mut trace, mut last) = (made.context_before, Vec::new(), None);
    for _ in 0..dt.as_millis() {
        let mut frame = run_generated(&mut machine, &mut context, |_, _| {}, &Call::Tick(FRAME));
        // A `send!` without a delay is for the next tick, however long that is.
        if frame.next_deadline == Some(Duration::ZERO) {
            return Ok(());
        }
        trace.append(&mut frame.trace);
        last = Some(frame);
    }
    let Some(last) = last else { return Ok(()) };
    coverage.note("short frames", dt > FRAME && !trace.is_empty());
    let framed = Observation { trace, ..last };
    ensure(framed == **found, || format!("in short frames: {framed:?}"))
}

/// The `marks` of a save.
#[derive(serde::Deserialize)]
struct Marks(Vec<(String, String, u32)>);

impl Marks {
    fn of(save: &str) -> Self {
        #[derive(serde::Deserialize)]
        struct Save {
            marks: Option<Marks>,
        }
        serde_json::from_str::<Save>(save).unwrap().marks.unwrap_or(Self(Vec::new()))
    }
}

/// No task has ended without its `on done`s being tried, and its parent's rule following.
fn rules_are_taken(made: &Made, marks: &Marks) -> Result<(), String> {
    let chart = made.chart;
    let is_active = |id: StateId| made.found.active.contains(&chart[id].label.to_string());
    let has = |id: StateId, word: &str| {
        marks.0.iter().any(|(state, name, _)| *state == *chart[id].label && name.starts_with(word))
    };
    let has_ended = |id| has(id, "succeeded") || has(id, "failed");
    let is_settled = |id| has_ended(id) && !has(id, "held on done");
    for id in chart.descendants(ROOT).filter(|&id| is_active(id)) {
        let (state, children) = (&chart[id], &chart[id].children);
        let is_resting = has_ended(id) || has(id, "waiting") || has(id, "idle");
        let complaint = if has_ended(id) && !has(id, "handled") {
            "has ended, and its `done` is lost"
        } else if is_settled(id) && chart.flow_around(id) != Flow::Free {
            "has ended, and its parent has not moved on"
        } else if !is_resting && !children.is_empty() && !children.iter().any(|&child| is_active(child)) {
            "has no child, and has not ended"
        } else if !is_resting
            && state.kind == Kind::Parallel
            && children.iter().all(|&region| has(region, "succeeded") && is_settled(region))
        {
            "has not succeeded with its regions"
        } else {
            continue;
        };
        return Err(format!("{} {complaint}", state.label));
    }
    Ok(())
}
