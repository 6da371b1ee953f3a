//! A chart as the page reads it: `Chart` in `page/types.mjs`.

use serde_json::{Value, json};
use walkon_model::codec::Embedded;
use walkon_model::{
    Call, Chart, Condition, Kind, Location, Maker, Purpose, ROOT, State, Target, Transition, Trigger,
};

/// The model in a chart's `OUTLINE`.
pub(crate) fn decode(outline: &'static str) -> Embedded {
    Embedded::decode(outline).expect("walkon's crates are all of one release")
}

pub(crate) fn encode(Embedded { module, chart, .. }: &Embedded) -> Value {
    __chart(module, chart)
}

/// For the workbench, which has no compiled chart.
#[doc(hidden)]
#[must_use]
pub fn __chart(module: &str, chart: &Chart) -> Value {
    let states = chart.states.iter().map(|each| state(chart, each));
    let histories = chart.histories.iter().map(|history| {
        json!({
            "name": history.label, "owner": history.owner.0, "isDeep": history.deep, "resumes": history.resumes,
            "targets": keys(&history.default),
        })
    });
    let transitions = chart.transitions().into_iter().map(|each| transition(chart, each));
    json!({
        "name": chart[ROOT].label, "module": module, "base": chart.base, "states": Value::from_iter(states),
        "histories": Value::from_iter(histories), "transitions": Value::from_iter(transitions),
    })
}

fn state(chart: &Chart, state: &State) -> Value {
    let kind = match state.kind {
        Kind::State => "state",
        Kind::Parallel => "parallel",
        Kind::Final => "final",
    };
    json!({
        "name": state.label, "kind": kind, "parent": state.parent.map(|parent| parent.0),
        "children": Value::from_iter(state.children.iter().map(|child| child.0)), "docs": state.docs_text(),
        "subChart": state.sub_chart, "initial": keys(&state.initial),
        "madeBy": state.made_by.as_ref().map(Maker::to_string), "isOwn": is_own(chart, state.made_by.as_ref()),
        "entry": codes(chart, &state.entry), "exit": codes(chart, &state.exit),
        "advance": codes(chart, &state.advance),
        "during": codes(chart, &state.during), "keyword": state.keyword(), "settings": chart.setting_texts(state),
    })
}

fn transition(chart: &Chart, transition: &Transition) -> Value {
    let arms = transition.arms.iter().map(|arm| {
        let weight = arm.weight.as_ref().map(|weight| &weight.text);
        // A retry is a line in its state, and not an arrow back to it.
        let targets = if transition.purpose == Purpose::Retry { &[] } else { &arm.targets[..] };
        json!({
            "weight": weight, "targets": keys(targets), "verb": arm.verb_text(),
            "onlyIf": only_if(chart, &arm.only_if),
        })
    });
    let role = match transition.purpose {
        Purpose::Transition => "transition",
        _ if transition.is_next_step() => "step",
        Purpose::Implied(_) => "rule",
        _ => "clause",
    };
    let mut unscaled = transition.clone();
    if let Trigger::Timer(timer) = &mut unscaled.trigger {
        timer.scales.clear();
    }
    let maker = transition.made_by.as_ref();
    json!({
        "role": role, "avoidsRepeats": transition.avoids_repeats,
        "source": transition.source.0, "trigger": chart.trigger_text(transition),
        "unscaledTrigger": chart.trigger_text(&unscaled), "guards": codes(chart, transition.written_guards()),
        "onlyIf": only_if(chart, &transition.only_if), "arms": Value::from_iter(arms),
        "action": transition.action.as_ref().map(|call| code(chart, call)),
        "location": location(&transition.location),
        "madeBy": maker.map(Maker::to_string), "isOwn": is_own(chart, maker),
    })
}

/// Whether a part comes from `chart` rather than from its base. A rule does not say which applied it, and counts.
fn is_own(chart: &Chart, maker: Option<&Maker>) -> bool {
    maker.is_some_and(|maker| match maker {
        Maker::Body(name) | Maker::Edit { chart: name, .. } => *name == chart[ROOT].label,
        Maker::Rule(_) => true,
    })
}

fn codes(chart: &Chart, calls: &[Call]) -> Value {
    calls.iter().map(|call| code(chart, call)).collect()
}

fn code(chart: &Chart, call: &Call) -> Value {
    json!({
        "text": call.text.as_deref().unwrap_or_default(), "location": location(&call.location),
        "onlyIf": only_if(chart, &call.only_if), "emits": call.needs.emits,
    })
}

fn only_if(chart: &Chart, conditions: &[Condition]) -> Option<String> {
    Some(chart.condition_text(conditions)).filter(|text| !text.is_empty())
}

fn location(Location { file, line }: &Location) -> String {
    format!("{file}:{line}")
}

fn keys(targets: &[Target]) -> Value {
    let key = |target: &Target| match target.history {
        Some(history) => format!("h{}", history.0),
        None => format!("s{}", target.state.0),
    };
    targets.iter().map(key).collect()
}
