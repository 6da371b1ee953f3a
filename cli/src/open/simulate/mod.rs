//! Simulates a chart by playing a list of steps through the interpreter. Each request replays from the start, so the
//! page steps back by sending a shorter list.

mod world;

use std::collections::BTreeSet;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use walkon_compiler::model::interpreter::{Interpreter, Overrun};
use walkon_compiler::model::{ANY_EVENT, ROOT};
use walkon_compiler::tool::{self, Analysis};

use super::bench::get;
use crate::Result;
use crate::project::{ItemId, Project};
use world::{ByHand, Setting};

const LINES_OF_A_CIRCLE: usize = 9;
const MAX_STEPS: usize = 2000;
/// A step that would fire more timers than this is cut short.
const MAX_TIMEOUTS: usize = 2000;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
enum Step {
    Fire {
        event: String,
    },
    Pass {
        time: String,
    },
    /// Passes the time until the next timer is due.
    Wait,
    Set {
        input: String,
        value: Setting,
    },
}

/// The events that the chart declares, or else those that it handles.
pub fn events(analysis: &Analysis) -> Vec<String> {
    let chart = analysis.chart();
    let mut names = BTreeSet::from_iter(
        chart
            .transitions()
            .into_iter()
            .flat_map(|each| each.cases())
            .flatten()
            .map(|variant| variant.name.plain().to_owned()),
    );
    names.extend(
        chart
            .events
            .iter()
            .flat_map(|events| &events.names)
            .flat_map(|names| &names.variants)
            .map(ToString::to_string),
    );
    names.into_iter().filter(|name| name != ANY_EVENT).collect()
}

pub fn answer(project: &mut Project, item: ItemId, request: &Value) -> Result<Value> {
    let analysis = project.analysis(item).ok_or("this chart is built from one that cannot be found")?;
    if !analysis.is_sound() {
        return Err("only a chart without errors can be simulated".to_owned());
    }
    let (chart, steps) = (&analysis.chart().expanded(), get::<Vec<Step>>(request, "steps")?);
    if steps.len() > MAX_STEPS {
        return Err(format!("a simulation has at most {MAX_STEPS} steps: go back, or start again"));
    }
    let (mut machine, mut world) = (Interpreter::new(chart), ByHand::new(chart, get(request, "seed")?));
    let (mut frames, mut clock) = (Vec::new(), Duration::ZERO);
    for step in [None].into_iter().chain(steps.iter().map(Some)) {
        let outcome = match step {
            None => machine.start(&mut world),
            Some(Step::Fire { event }) => machine.dispatch(&mut world, std::slice::from_ref(event)),
            Some(Step::Set { input, value }) => {
                world.set(input, value)?;
                machine.tick(&mut world, Duration::ZERO)
            }
            Some(Step::Wait) => {
                let time = machine.next_deadline().unwrap_or_default();
                pass(&mut machine, &mut world, time, &mut clock)
            }
            Some(Step::Pass { time }) => {
                let time = duration(time)?;
                pass(&mut machine, &mut world, time, &mut clock)
            }
        };
        if let Err(limit) = outcome {
            world.lines.truncate(LINES_OF_A_CIRCLE);
            world.lines.insert(0, format!("stopped at {}", limit_text(limit)));
        }
        let (lines, taken) = (std::mem::take(&mut world.lines), std::mem::take(&mut world.taken));
        frames.push(json!({ "time": clock.as_secs_f64(), "lines": lines, "taken": taken }));
    }

    let active = machine.active();
    let running = || {
        chart
            .transitions()
            .into_iter()
            .filter(|each| !machine.is_finished() && (each.source == ROOT || active.contains(&each.source)))
    };
    let events = events(&analysis).into_iter().map(|name| {
        let takers = running().filter(|each| each.hears(&name));
        json!({ "name": name, "keys": Vec::from_iter(takers.map(|each| format!("t{}", each.id.0))) })
    });
    let timers = chart.transitions().into_iter().filter_map(|each| {
        let text = format!("{}: {}", chart[each.source].label, chart.trigger_text(each));
        Some(json!({ "key": format!("t{}", each.id.0), "text": text, "left": machine.timer(each.id)?.as_secs_f64() }))
    });
    Ok(json!({
        "frames": frames, "active": Vec::from_iter(active.iter().map(|state| format!("s{}", state.0))),
        "events": Value::from_iter(events), "timers": Value::from_iter(timers), "inputs": world.inputs(&active),
        "canWait": machine.next_deadline().is_some(), "isFinished": machine.is_finished(),
    }))
}

fn duration(time: &str) -> Result<Duration> {
    tool::duration(time).ok_or_else(|| format!("`{time}` is not a time such as 500ms, 2s or 1min"))
}

/// Passes time with one tick for each timer that falls due, as a game that ticks often would.
fn pass(
    machine: &mut Interpreter<String>,
    world: &mut ByHand,
    mut rest: Duration,
    clock: &mut Duration,
) -> std::result::Result<(), Overrun> {
    for _ in 0..MAX_TIMEOUTS {
        let stretch = machine.time_left().map_or(rest, |left| left.min(rest));
        (rest, *clock) = (rest - stretch, clock.saturating_add(stretch));
        machine.tick(world, stretch)?;
        if rest.is_zero() {
            return Ok(());
        }
    }
    world.lines.push(format!("stopped after {MAX_TIMEOUTS} timers"));
    Ok(())
}

fn limit_text(limit: Overrun) -> &'static str {
    match limit {
        Overrun::Steps => "the limit of steps: with these inputs the chart goes round in a circle",
        Overrun::Queue => "the limit of the queue",
        Overrun::Deferred => "the limit of deferred events",
        Overrun::Sent => "the limit of sent events",
    }
}
