//! Whether a trace was recorded from the charts on a page.

use std::collections::BTreeSet;

use walkon::trace::{Kind, StateRef, Text, Trace, TransitionRef};
use walkon_model::codec::Embedded;
use walkon_model::{Chart, Purpose, ROOT, Trigger};

/// A component of the page's NPC.
#[derive(Clone, Debug)]
pub(crate) struct Component {
    pub name: &'static str,
    pub layer: Option<&'static str>,
    /// Indices into the page's charts.
    pub charts: Vec<usize>,
    /// Then it may run charts of its own, which the page does not draw.
    pub may_be_hand_written: bool,
}

/// All that a trace says about its machine, each thing once.
#[derive(Clone, Debug)]
pub(crate) struct Claims(BTreeSet<Claim>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    slot: Option<Text>,
    chart: Option<Text>,
    part: Option<Part>,
}

/// The page finds these by index, so a part that has moved is as wrong as one that is gone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    State { index: usize, name: Text },
    Transition { index: usize, arm: Option<usize>, source: Text, trigger: Text, targets: Vec<Text> },
}

impl Claims {
    pub fn of(trace: &Trace) -> Self {
        let active = trace.active_at_start.iter().map(|active| Claim {
            slot: active.slot.clone(),
            chart: Some(active.chart.clone()),
            part: Some(Part::state(&active.state)),
        });
        let entries = trace.entries.iter().flat_map(|entry| {
            let parts = Part::all_in(&entry.kind).into_iter().map(Some).chain([None]);
            parts.map(|part| Claim { slot: entry.slot.clone(), chart: entry.chart.clone(), part })
        });
        // `collect` would hold every duplicate before it dropped them.
        let mut claims = BTreeSet::new();
        claims.extend(active.chain(entries));
        Self(claims)
    }

    /// The error is a whole message, for the page of the chart or NPC called `subject`.
    pub fn check(&self, subject: &str, charts: &[Embedded], components: &[Component]) -> Result<(), String> {
        self.0.iter().try_for_each(|claim| claim.check(charts, components)).map_err(|problem| {
            format!("the page of `{subject}` cannot play a trace of {}: {problem}", self.machine())
        })
    }

    /// A trace does not have the name of its NPC.
    fn machine(&self) -> String {
        let mut places =
            Vec::from_iter(self.0.iter().filter_map(|claim| match (&claim.slot, &claim.chart) {
                (Some(slot), Some(chart)) => Some(format!("`{slot}: {chart}`")),
                (Some(name), None) | (None, Some(name)) => Some(format!("`{name}`")),
                (None, None) => None,
            }));
        places.dedup();
        let is_npc = self.0.iter().any(|claim| claim.slot.is_some());
        format!("{} {}", if is_npc { "an NPC with" } else { "the chart" }, places.join(", "))
    }
}

impl Claim {
    fn check(&self, charts: &[Embedded], components: &[Component]) -> Result<(), String> {
        let component = self.slot.as_ref().map(|slot| {
            let found = components.iter().find(|component| component.name == slot);
            found.ok_or_else(|| format!("the page has no component `{slot}`"))
        });
        let component = component.transpose()?;
        let Some(name) = &self.chart else { return Ok(()) };
        // As `page/slots.mjs` deals the trace out.
        let is_here = |index: &usize| match component {
            Some(component) => component.charts.contains(index),
            None => !components.iter().any(|component| component.charts.contains(index)),
        };
        let here = (0..charts.len()).filter(is_here).map(|index| &charts[index].chart);
        let namesakes = Vec::from_iter(here.filter(|chart| chart[ROOT].label == *name));
        match (&namesakes[..], component, &self.part) {
            ([], Some(component), _) if component.may_be_hand_written => Ok(()),
            ([], Some(component), _) => {
                Err(format!("the page's `{}` cannot hold a `{name}`", component.name))
            }
            ([], None, _) => Err(format!("the page has no chart `{name}` that runs on its own")),
            (_, _, Some(part)) if !namesakes.iter().any(|chart| part.is_in(chart)) => Err(format!(
                "{} of `{name}` has moved, changed or gone; record the trace again",
                part.describe()
            )),
            _ => Ok(()),
        }
    }
}

impl Part {
    fn all_in(kind: &Kind) -> Vec<Self> {
        match kind {
            Kind::Entered(state) | Kind::Exited(state) | Kind::Ended(state, _) => vec![Self::state(state)],
            Kind::Timer(taken) | Kind::Transition(taken) => vec![Self::transition(taken)],
            Kind::Refused(refusal) => vec![Self::transition(&refusal.transition)],
            Kind::Held(hold) => hold.transition.iter().chain([&hold.clause]).map(Self::transition).collect(),
            Kind::Chose(choice) => {
                let children = choice.candidates.iter().map(|candidate| &candidate.state);
                children.chain([&choice.select]).map(Self::state).collect()
            }
            _ => Vec::new(),
        }
    }

    fn state(state: &StateRef) -> Self {
        Self::State { index: state.index, name: state.name.clone() }
    }

    fn transition(transition: &TransitionRef) -> Self {
        let TransitionRef { index, arm, source, trigger, targets, verbs, .. } = transition.clone();
        Self::Transition { index, arm, source, trigger, targets: [targets, verbs].concat() }
    }

    fn is_in(&self, chart: &Chart) -> bool {
        match self {
            Self::State { index, name } => chart.states.get(*index).is_some_and(|state| state.label == *name),
            Self::Transition { index, arm, source, trigger, targets } => {
                let Some(&own) = chart.transitions().get(*index) else { return false };
                let arms = own.arms.iter().enumerate().filter(|(each, _)| arm.is_none_or(|arm| arm == *each));
                let own_targets = arms.clone().flat_map(|(_, arm)| &arm.targets);
                let own_targets = own_targets.map(|target| &**chart.label_of(target));
                let own_targets = own_targets
                    .chain(arms.filter_map(|(_, arm)| arm.verb_text()).map(|verb| -> &str { verb }));
                // A trace has only the text of a trigger and its guards. Editing a guard leaves the picture true.
                let begins = |start: &str, link: &str| {
                    trigger.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with(link))
                };
                let has_trigger = match own.trigger {
                    _ if own.purpose != Purpose::Transition => begins(&chart.trigger_text(own), " "),
                    Trigger::Eventless { is_when: true } => begins("when", " "),
                    // Stored traces may spell `always if` as `when`.
                    Trigger::Eventless { is_when: false } => begins("always", " if ") || begins("when", " "),
                    _ => begins(&chart.trigger_text(own), " if "),
                };
                chart[own.source].label == *source
                    && has_trigger
                    && own_targets.eq(targets.iter().map(|target| &**target))
            }
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::State { name, .. } => format!("the state `{name}`"),
            Self::Transition { source, trigger, targets, .. } => {
                let arrow = if targets.is_empty() { "" } else { " => " };
                format!("the transition `{source} {trigger}{arrow}{}`", targets.join(", "))
            }
        }
    }
}
