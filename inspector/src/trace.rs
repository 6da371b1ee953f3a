//! A trace as the page reads it: `TraceData` in `page/types.mjs`. It is several times smaller than JSON lines,
//! since each text is written once.

use serde_json::{Value, json};
use walkon::trace::{Kind, Text, Trace};

use crate::texts::Texts;

/// The components and charts that a trace speaks of.
#[derive(Default)]
struct Places<'a>(Vec<(Option<&'a str>, Option<&'a str>)>);

impl<'a> Places<'a> {
    fn index(&mut self, component: Option<&'a Text>, chart: Option<&'a Text>) -> usize {
        let place = (component.map(AsRef::as_ref), chart.map(AsRef::as_ref));
        self.0.iter().position(|&known| known == place).unwrap_or_else(|| {
            self.0.push(place);
            self.0.len() - 1
        })
    }
}

pub(crate) fn encode(trace: &Trace) -> Value {
    let (mut places, mut texts) = (Places::default(), Texts::default());
    let active =
        Value::from_iter(trace.active_at_start.iter().map(|active| {
            json!([places.index(active.slot.as_ref(), Some(&active.chart)), active.state.index])
        }));
    let entries = Value::from_iter(trace.entries.iter().map(|entry| {
        let subject = match &entry.kind {
            Kind::Entered(state) | Kind::Exited(state) | Kind::Ended(state, _) => state.index,
            Kind::Held(hold) => hold.clause.index,
            Kind::Chose(choice) => choice.select.index,
            Kind::Timer(transition) | Kind::Transition(transition) => transition.index,
            Kind::Refused(refusal) => refusal.transition.index,
            Kind::Event(event) | Kind::Emitted(event) => texts.index(event),
            _ => 0,
        };
        let line = match entry.kind.repeats() {
            Some((count @ 2.., until)) => {
                format!("{entry}, {count} times in {:.1?}", until.saturating_sub(entry.time))
            }
            _ => entry.to_string(),
        };
        // The page has a column for the component.
        let rest = entry.slot.as_ref().and_then(|name| line.strip_prefix(&**name)?.strip_prefix(": "));
        json!([
            entry.time.as_secs_f64(),
            texts.index(entry.kind.name()),
            places.index(entry.slot.as_ref(), entry.chart.as_ref()),
            entry.cause.map_or(0, |cause| entry.id.saturating_sub(cause)),
            texts.index(rest.unwrap_or(&line)),
            subject,
        ])
    }));
    let places = places.0.iter().map(|(component, chart)| json!({ "component": component, "chart": chart }));
    json!({
        "start": trace.start.as_secs_f64(), "dropped": trace.dropped, "places": Value::from_iter(places),
        "texts": texts.all, "active": active, "entries": entries,
    })
}
