//! Actions and timers, as executable content.

use alloc::{format, string::String};
use core::time::Duration;

use walkon_model::{Call, Delay, Script, Statement, Test, Transition};

use super::Export;
use super::expression::Expression;
use super::ids::{legal_event, timer_event};

impl Export<'_> {
    #[inline]
    pub(super) fn action(&mut self, action: &Call) {
        let only_if = self.only_if(&action.only_if);
        if let Some(condition) = &only_if {
            self.xml.open("if", &[("cond", &condition.text)]);
        }
        match &action.script {
            _ if action.keeps_events_private() => {
                self.xml.script("events that stay inside a private sub-chart", action.written());
            }
            Some(Script::Action(statements)) => self.statements(statements, action),
            _ => self.xml.script("an action in Rust", action.written()),
        }
        if only_if.is_some() {
            self.xml.close();
        }
    }

    /// `statements` are a part of the script of `call`.
    #[inline]
    fn statements(&mut self, statements: &[Statement], call: &Call) {
        for statement in statements {
            match statement {
                Statement::Raise(event) => {
                    let event = self.event_name(event);
                    self.xml.empty("raise", &[("event", &event)]);
                }
                Statement::Emit(event) => {
                    let event = self.event_name(event);
                    self.xml.empty("send", &[("event", &event), ("target", "#_parent")]);
                }
                Statement::Send(event, delay) => {
                    if delay.is_none() {
                        self.xml.mark("waiting for the next tick, if this is sent during one");
                    }
                    let event = self.event_name(event);
                    self.send(&event, ("delay", &delay.map(time).unwrap_or_default()));
                }
                Statement::Cancel(event) => self.cancel(&legal_event(event)),
                Statement::CancelDeferred(event) => {
                    self.xml.script("dropping deferred events", &format!("cancel!(deferred {event})"));
                }
                Statement::If { test, then, otherwise } => self.branches(test, then, otherwise, call),
            }
        }
    }

    /// The schema allows an `<if>` only one `<elseif>`, so any more go inside its `<else>`.
    #[inline]
    fn branches(&mut self, test: &Test, then: &[Statement], mut otherwise: &[Statement], call: &Call) {
        self.xml.open("if", &[("cond", &self.test(test, call).text)]);
        self.statements(then, call);
        if let [Statement::If { test, then, otherwise: rest }] = otherwise {
            self.xml.empty("elseif", &[("cond", &self.test(test, call).text)]);
            self.statements(then, call);
            otherwise = rest;
        }
        if !otherwise.is_empty() {
            self.xml.empty("else", &[]);
            self.statements(otherwise, call);
        }
        self.xml.close();
    }

    #[inline]
    fn send(&mut self, event: &str, delay: (&str, &str)) {
        let earlier = self.sent.entry(event.into()).or_default();
        let id = self.ids.sends.get(event).and_then(|ids| ids.get(*earlier));
        *earlier += 1;
        self.xml.empty("send", &[("event", event), ("id", id.map_or("", String::as_str)), delay]);
    }

    /// A chart cancels by event, and SCXML by `<send>`.
    #[inline]
    pub(super) fn cancel(&mut self, event: &str) {
        self.cancelled.insert(event.into());
        match self.ids.sends.get(event) {
            Some(ids) => ids.iter().for_each(|id| self.xml.empty("cancel", &[("sendid", id)])),
            None => self.xml.comment(&format!("No <send> has {event} to cancel.")),
        }
    }

    #[inline]
    pub(super) fn start_timer(&mut self, transition: &Transition) {
        let Some(timer) = transition.timer() else { return };
        let event = timer_event(transition.id);
        match timer.delay {
            Delay::Fixed(delay) if timer.scales.is_empty() => self.send(&event, ("delay", &time(delay))),
            _ => {
                self.xml.mark("a delay that is worked out or drawn in Rust");
                self.send(&event, ("delayexpr", &Expression::rust(&self.chart.delay_text(timer)).text));
            }
        }
    }
}

/// SCXML has only seconds and milliseconds.
#[inline]
fn time(time: Duration) -> String {
    let (number, unit) = match (time.as_secs(), time.subsec_nanos()) {
        (0, nanos) => (format!("{}.{:06}", nanos / 1_000_000, nanos % 1_000_000), "ms"),
        (seconds, nanos) => (format!("{seconds}.{nanos:09}"), "s"),
    };
    format!("{}{unit}", number.trim_end_matches('0').trim_end_matches('.'))
}
