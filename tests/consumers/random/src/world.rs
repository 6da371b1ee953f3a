//! The interpreter's stand-in for rustc: it knows the few forms of Rust that `build/code.rs` writes.

use std::collections::BTreeMap;
use std::time::Duration;

use walkon::__private::Stream as Draws;
use walkon_model::interpreter::{Data, Effect, Note, Occasion, World};
use walkon_model::{
    CHART_DATA, Call, Chart, DataUse, DonePattern, Name, StateId, StoreId, Stream, TransitionId,
};

use crate::coverage::Coverage;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Event {
    A,
    B,
    C,
    D,
    Hit(u32),
    /// Only emitted: the number of an action, and one that it has read.
    Did(u32, u32),
}

#[derive(Debug, PartialEq)]
pub enum Did {
    Enter(String),
    Exit(String),
    Emit(Event),
}

/// The charts' computed delay.
pub fn delay(number: u32) -> Duration {
    Duration::from_millis(2 * u64::from(number))
}

pub struct TestWorld<'a> {
    chart: &'a Chart,
    streams: [Draws; 3],
    /// A store has one number at most.
    data: BTreeMap<StoreId, u32>,
    arguments: BTreeMap<StateId, u32>,
    /// The `b` that each transition's guard has last bound.
    bindings: BTreeMap<TransitionId, u32>,
    pub context: u32,
    /// `left` and `right`.
    pub switches: [bool; 2],
    pub trace: Vec<Did>,
    pub coverage: Coverage,
}

/// A piece of Rust that is being run.
struct Site<'a> {
    call: &'a Call,
    occasion: &'a Occasion<'a, Event>,
    is_in: &'a [bool],
}

/// The Rust of `call`, without spaces.
fn text(call: &Call) -> String {
    call.text.as_deref().unwrap_or_default().replace(' ', "")
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    text.strip_prefix(start)?.strip_suffix(end)
}

fn unknown<T>(text: &str) -> T {
    panic!("the test does not know the Rust `{text}`")
}

impl<'a> TestWorld<'a> {
    pub fn new(chart: &'a Chart, seed: u64) -> Self {
        Self {
            chart,
            streams: Stream::ALL.map(|stream| Draws::new(seed, stream as u64)),
            data: BTreeMap::from([(CHART_DATA, 1)]),
            arguments: BTreeMap::new(),
            bindings: BTreeMap::new(),
            context: 0,
            switches: [false; 2],
            trace: Vec::new(),
            coverage: Coverage::default(),
        }
    }

    fn place(&mut self, text: &str, site: &Site) -> Option<&mut u32> {
        let Some(name) = text.strip_prefix("self.") else {
            return (text == "*n").then_some(&mut self.context);
        };
        let store = site.call.needs.data.iter().find_map(|used| {
            let (DataUse::Earlier(store, _) | DataUse::Field(store, _) | DataUse::Store(store)) = *used;
            self.chart[store].position(name).map(|_| store)
        })?;
        self.coverage.note("state data", store != CHART_DATA);
        self.data.get_mut(&store)
    }

    fn number(&mut self, text: &str, site: &Site) -> u32 {
        let Site { call, occasion, is_in } = site;
        if let Some(name) = between(text, "u32::from(is_in!(", "))") {
            let mut tested = call.needs.tested_states.iter().flatten();
            return tested
                .any(|&state| self.chart[state].short_name.plain() == name && is_in[state.0])
                .into();
        }
        match (text, occasion.event) {
            ("*p", Some(Event::Hit(payload))) => {
                self.coverage.note("payload", true);
                *payload
            }
            ("*q", _) => {
                self.coverage.note("final's arguments", true);
                match occasion.transition.and_then(|transition| transition.done.as_ref()) {
                    Some(DonePattern::Final { store: Some(store), .. }) => self.data[store],
                    _ => unknown(text),
                }
            }
            ("b", _) => {
                self.coverage
                    .note(if occasion.makes.is_some() { "bound arguments" } else { "bound action" }, true);
                self.bindings[&occasion.transition.expect("only a transition binds").id]
            }
            ("random!(0..4_u32)", _) => self.streams[occasion.stream as usize].within(0..4),
            ("dt.subsec_millis()%4", _) => {
                let is_advance =
                    self.chart.states.iter().flat_map(|state| &state.advance).any(|own| own.id == call.id);
                self.coverage.note(if is_advance { "advance" } else { "during" }, true);
                occasion.dt.subsec_millis() % 4
            }
            ("self.elapsed().subsec_millis()%4", _) => {
                self.coverage.note("elapsed", true);
                occasion.elapsed.subsec_millis() % 4
            }
            _ => self.place(text, site).copied().or(text.parse().ok()).unwrap_or_else(|| unknown(text)),
        }
    }

    fn duration(&mut self, text: &str, site: &Site) -> Duration {
        delay(self.number(between(text, "delay(", ")").unwrap_or_else(|| unknown(text)), site))
    }

    fn statement(&mut self, text: &str, site: &Site) -> Option<Effect<Event>> {
        let pair = |start, separator, end| between(text, start, end)?.split_once::<&str>(separator);
        if let Some((id, number)) = pair("emit!(Did(", ",", "))") {
            Some(Effect::Emit(Event::Did(self.number(id, site), self.number(number, site))))
        } else if let Some(number) = between(text, "raise!(Hit(", "))") {
            Some(Effect::Raise(Event::Hit(self.number(number, site))))
        } else if let Some((number, delay)) = pair("send!(Hit(", "),", ")") {
            Some(Effect::Send(Event::Hit(self.number(number, site)), Some(self.duration(delay, site))))
        } else {
            let (place, number) = text.split_once("^=").unwrap_or_else(|| unknown(text));
            let number = self.number(number, site);
            *self.place(place, site).unwrap_or_else(|| unknown(text)) ^= number;
            None
        }
    }
}

impl World for TestWorld<'_> {
    type Event = Event;

    fn variant<'a>(&'a self, event: &'a Event) -> &'a str {
        match event {
            Event::A => "A",
            Event::B => "B",
            Event::C => "C",
            Event::D => "D",
            Event::Hit(_) => "Hit",
            Event::Did(..) => "Did",
        }
    }

    fn event(&self, name: &str) -> Event {
        let mut plain = [Event::A, Event::B, Event::C, Event::D].into_iter();
        plain.find(|event| self.variant(event) == name).unwrap_or_else(|| unknown(name))
    }

    fn holds(&mut self, call: &Call, occasion: &Occasion<Event>, is_in: &[bool]) -> bool {
        // The only pattern that turns a payload away is `Hit(1 | 2)`.
        let mut variants = occasion.transition.iter().flat_map(|transition| transition.cases()).flatten();
        if variants.any(|variant| variant.restriction.is_some())
            && !matches!(occasion.event, Some(Event::Hit(1 | 2)))
        {
            return false;
        }
        let (text, site) = (&text(call), &Site { call, occasion, is_in });
        if let Some((value, other)) = text.strip_prefix("letb=").and_then(|rest| rest.split_once("&&b!=")) {
            let value = self.number(value, site);
            self.bindings.insert(occasion.transition.expect("only a transition binds").id, value);
            value != self.number(other, site)
        } else if let Some(probability) = between(text, "chance!(", ")") {
            let probability: f64 = probability.parse().unwrap_or_else(|_| unknown(text));
            self.streams[occasion.stream as usize].chance(probability)
        } else if let Some((left, right)) = text.split_once("!=") {
            self.number(left, site) != self.number(right, site)
        } else if let Some((left, right)) = text.split_once("==") {
            self.number(left, site) == self.number(right, site)
        } else {
            text.is_empty() || unknown(text)
        }
    }

    fn run(&mut self, call: &Call, occasion: &Occasion<Event>, is_in: &[bool]) -> Vec<Effect<Event>> {
        let (text, site) = (&text(call), &Site { call, occasion, is_in });
        let Some(data) = occasion.makes else {
            return text
                .split_terminator(';')
                .filter_map(|statement| self.statement(statement, site))
                .collect();
        };
        let value = self.number(text, site);
        match data {
            Data::Field(store, _) => self.data.insert(store, value),
            Data::Arguments(state) => self.arguments.insert(state, value),
        };
        Vec::new()
    }

    fn delay(&mut self, call: &Call, occasion: &Occasion<Event>, is_in: &[bool]) -> Duration {
        let (text, site) = (&text(call), &Site { call, occasion, is_in });
        let Some((start, end)) = text.split_once(',') else { return self.duration(text, site) };
        let (start, end) = (self.duration(start, site), self.duration(end, site));
        self.draw_delay(start, end, true)
    }

    fn numbers(&mut self, call: &Call, occasion: &Occasion<Event>, is_in: &[bool]) -> Vec<f64> {
        let (text, site) = (text(call), &Site { call, occasion, is_in });
        text.split(',').map(|part| part.parse().unwrap_or_else(|_| self.number(part, site).into())).collect()
    }

    fn is_switched_on(&self, _: StoreId, switch: &Name) -> bool {
        self.switches[usize::from(switch.plain() == "right")]
    }

    fn draw_delay(&mut self, start: Duration, end: Duration, inclusive: bool) -> Duration {
        self.streams[Stream::Timers as usize].delay(start, end, inclusive)
    }

    fn draw_arm(&mut self, stream: Stream, weights: &[f64]) -> Option<usize> {
        self.streams[stream as usize].choose(weights)
    }

    fn note(&mut self, note: Note<Event>) {
        match note {
            Note::Entered(state) => {
                self.data.extend(self.chart.arguments_of(state).zip(self.arguments.remove(&state)));
                self.coverage.note_entry(self.chart, state);
                self.trace.push(Did::Enter(self.chart[state].label.to_string()));
            }
            Note::Exited(state) => {
                self.coverage.exited.insert(state);
                self.trace.push(Did::Exit(self.chart[state].label.to_string()));
            }
            Note::Ended(..) => {}
            Note::Taken(route) => self.coverage.note_route(self.chart, route),
            Note::Emitted(event) => self.trace.push(Did::Emit(event)),
        }
    }
}
