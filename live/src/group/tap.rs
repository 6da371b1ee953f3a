//! The host that records the watched NPC and checks breakpoints.

use std::fmt::{self, Debug};
use std::sync::MutexGuard;

use serde_json::json;
use walkon::__private::Detail;
use walkon::trace::{Note, Recorder};
use walkon::{Host, Machine};

use super::breakpoints::Spot;
use super::catalogue::Part;
use super::watch::Watch;
use super::{Group, Session};

/// A recorder's methods as pointers, since an engine's turn does not know that events are `Debug`.
pub(super) struct Recording<E> {
    note: fn(&mut Recorder, Note<'_, E>),
    detail: fn(&mut Recorder, Option<&'static str>, Detail<'_, E>),
}

impl<E: Debug> Recording<E> {
    pub fn new() -> Self {
        Self { note: Host::note, detail: Host::detail }
    }
}

/// Follows one turn of one NPC, and passes everything on to the host `H`.
pub struct Tap<'a, T: Machine, H> {
    group: &'a Group<T>,
    session: MutexGuard<'a, Session<T>>,
    host: &'a mut H,
    id: u64,
    /// The slot and the `OUTLINE` of the chart that is stepping.
    chart: (Option<&'static str>, &'static str),
    /// The last transition that this chart has taken in this turn.
    taken: Option<usize>,
}

impl<'a, T: Machine + 'static, H> Tap<'a, T, H> {
    pub(crate) fn new(group: &'a Group<T>, id: u64, host: &'a mut H) -> Self {
        let mut tap = Self { group, session: group.session(), host, id, chart: (None, ""), taken: None };
        tap.session.follow_reloads();
        if tap.watch().is_some() {
            let clock = group.clock(&tap.session);
            tap.watch().into_iter().for_each(|watch| watch.begin_turn(clock));
        }
        tap
    }

    fn watch(&mut self) -> Option<&mut Watch<T>> {
        self.session.watch.as_mut().filter(|watch| watch.id == self.id)
    }

    fn record(&mut self, note: Note<'_, T::Event>) {
        let record = self.group.recording.note;
        if let Some(watch) = self.watch() {
            watch.has_moved |= matches!(note, Note::Entered(_) | Note::Exited(_));
            record(&mut watch.recorder, note);
        }
    }

    fn check(&mut self, spot: Spot) {
        let (is_watched, group) = (self.watch().is_some(), self.group);
        for index in self.session.breakpoints.parts_at(spot, is_watched) {
            let part = &self.session.catalogue().parts[index];
            if (part.slot, part.encoded) == self.chart {
                group.hub.hit((group.number, self.id), || self.describe(spot, index, part));
            }
        }
    }

    fn describe(&self, spot: Spot, index: usize, part: &Part) -> serde_json::Value {
        let state = match spot {
            Spot::State(state) => Some(part.outline.states[state].name),
            Spot::Transition(_) => None,
        };
        let location = self.taken.and_then(|taken| part.outline.transitions.get(taken));
        json!({
            "group": self.group.name, "id": self.id.to_string(), "part": index, "state": state,
            "transition": self.taken, "location": location.map(|transition| transition.location.to_string()),
        })
    }
}

impl<T: Machine + 'static, H: Host<T::Event>> Host<T::Event> for Tap<'_, T, H> {
    const IS_WATCHING: bool = true;
    const IS_RECORDING: bool = true;

    fn emit(&mut self, event: T::Event) {
        self.record(Note::__emitted(&event));
        self.host.emit(event);
    }

    fn deliver(&mut self, event: T::Event) {
        self.host.deliver(event);
    }

    fn note(&mut self, note: Note<'_, T::Event>) {
        if let Note::Entered(state) = note {
            self.check(Spot::State(state.__index()));
        }
        self.record(note);
        self.host.note(note);
    }

    fn detail(&mut self, slot: Option<&'static str>, detail: Detail<'_, T::Event>) {
        match detail {
            Detail::Chart(outline, _) => (self.chart, self.taken) = ((slot, outline), None),
            Detail::Taken { transition, .. } => {
                self.taken = Some(transition);
                self.check(Spot::Transition(transition));
                if self.watch().is_some() {
                    self.group.hub.note_transition();
                }
            }
            _ => {}
        }
        let record = self.group.recording.detail;
        if let Some(watch) = self.watch() {
            record(&mut watch.recorder, slot, detail);
        }
        self.host.detail(slot, detail);
    }
}

impl<T: Machine, H> Debug for Tap<'_, T, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tap").field("id", &self.id).finish_non_exhaustive()
    }
}
