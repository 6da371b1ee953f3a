//! Actions and timers, as executable content.

use alloc::{format, string::String};

use super::Export;
use super::code::{self, Branch, Statement};
use super::ids::legal_event;
use crate::outline::{Code, Transition};

/// No variant's name has a hyphen, so the chart's own events cannot clash with it.
pub(super) fn timer_event(transition: usize) -> String {
    format!("timer-{transition}")
}

impl Export<'_> {
    pub(super) fn action(&mut self, action: &Code) {
        let switches = action.only_if.map(|switches| self.switches(switches));
        if let Some(switches) = &switches {
            self.xml.open("if", &[("cond", switches)]);
        }
        match code::statements(action, &self.ids.states) {
            Some(statements) => statements.iter().for_each(|statement| self.statement(statement)),
            None => self.xml.script("an action in Rust", action.text),
        }
        if switches.is_some() {
            self.xml.close();
        }
    }

    fn statement(&mut self, statement: &Statement) {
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
                self.send(&event, ("delay", delay.as_deref().unwrap_or_default()));
            }
            Statement::Cancel(event) => self.cancel(&legal_event(event)),
            Statement::If(branches) => self.branches(branches),
        }
    }

    /// The schema allows an `<if>` only one `<elseif>`, so any more go inside its `<else>`.
    fn branches(&mut self, branches: &[Branch]) {
        for (index, (condition, body)) in branches.iter().enumerate() {
            match (condition, index) {
                (Some(condition), 0) => self.xml.open("if", &[("cond", condition)]),
                (Some(condition), 1) => self.xml.empty("elseif", &[("cond", condition)]),
                (Some(_), _) => {
                    self.xml.empty("else", &[]);
                    self.branches(&branches[index..]);
                    break;
                }
                (None, _) => self.xml.empty("else", &[]),
            }
            body.iter().for_each(|statement| self.statement(statement));
        }
        self.xml.close();
    }

    fn send(&mut self, event: &str, delay: (&str, &str)) {
        let earlier = self.sent.entry(event.into()).or_default();
        let id = self.ids.sends.get(event).and_then(|ids| ids.get(*earlier));
        *earlier += 1;
        self.xml.empty("send", &[("event", event), ("id", id.map_or("", String::as_str)), delay]);
    }

    /// A chart cancels by event, and SCXML by `<send>`.
    pub(super) fn cancel(&mut self, event: &str) {
        self.cancelled.insert(event.into());
        match self.ids.sends.get(event) {
            Some(ids) => ids.iter().for_each(|id| self.xml.empty("cancel", &[("sendid", id)])),
            None => self.xml.comment(&format!("No <send> has {event} to cancel.")),
        }
    }

    pub(super) fn start_timer(&mut self, number: usize, timer: &Transition) {
        let (_keyword, written) = timer.trigger_text.split_once(' ').unwrap_or_default();
        let event = timer_event(number);
        match code::delay(written) {
            Some(delay) => self.send(&event, ("delay", &delay)),
            None => {
                self.xml.mark("a delay that is worked out or drawn in Rust");
                self.send(&event, ("delayexpr", &code::rust(written)));
            }
        }
    }
}
