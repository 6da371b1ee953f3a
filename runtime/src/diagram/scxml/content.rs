//! Actions and timers, as executable content.

use alloc::{format, string::String, vec::Vec};

use super::Export;
use super::code::{self, Statement};
use crate::outline::{Code, Outline, Transition};

/// The events that the chart sends to itself, and those that it cancels.
pub(super) fn posted(outline: &Outline, ids: &[String]) -> (Vec<&'static str>, Vec<&'static str>) {
    let blocks = outline
        .states
        .iter()
        .flat_map(|state| state.entry.iter().chain(&state.exit).chain(&state.initial_action));
    let defaults = outline.histories.iter().flat_map(|history| &history.default_action);
    let actions = outline.transitions.iter().flat_map(|transition| &transition.action);
    let readable = blocks.chain(defaults).chain(actions).filter_map(|action| code::statements(action, ids));
    let (mut pending, mut sent, mut cancelled) = (Vec::from_iter(readable.flatten()), Vec::new(), Vec::new());
    while let Some(statement) = pending.pop() {
        match statement {
            Statement::Send(event, _) => sent.push(event),
            Statement::Cancel(event) => cancelled.push(event),
            Statement::If(branches) => pending.extend(branches.into_iter().flat_map(|(_, body)| body)),
            Statement::Raise(_) | Statement::Emit(_) => {}
        }
    }
    (sent, cancelled)
}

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
        match code::statements(action, &self.ids) {
            Some(statements) => statements.iter().for_each(|statement| self.statement(statement)),
            None => self.xml.script("an action in Rust", action.text),
        }
        if switches.is_some() {
            self.xml.close();
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Raise(event) => self.xml.empty("raise", &[("event", event)]),
            Statement::Emit(event) => self.xml.empty("send", &[("event", event), ("target", "#_parent")]),
            Statement::Send(event, delay) => {
                if delay.is_none() {
                    self.xml.mark("waiting for the next tick, if this is sent during one");
                }
                let id = if self.cancelled.contains(event) { format!("sent-{event}") } else { String::new() };
                let delay = delay.as_deref().unwrap_or_default();
                self.xml.empty("send", &[("event", event), ("id", &id), ("delay", delay)]);
            }
            Statement::Cancel(event) if self.sent.contains(event) => {
                self.xml.empty("cancel", &[("sendid", &format!("sent-{event}"))]);
            }
            Statement::Cancel(event) => self.xml.comment(&format!("No <send> has {event} to cancel.")),
            Statement::If(branches) => {
                for (index, (condition, body)) in branches.iter().enumerate() {
                    match condition {
                        Some(condition) if index == 0 => self.xml.open("if", &[("cond", condition)]),
                        Some(condition) => self.xml.empty("elseif", &[("cond", condition)]),
                        None => self.xml.empty("else", &[]),
                    }
                    body.iter().for_each(|statement| self.statement(statement));
                }
                self.xml.close();
            }
        }
    }

    pub(super) fn start_timer(&mut self, number: usize, timer: &Transition) {
        let (_keyword, written) = timer.trigger_text.split_once(' ').unwrap_or_default();
        let (event, delay) = (timer_event(number), code::delay(written));
        if delay.is_none() {
            self.xml.mark("a delay that is worked out or drawn in Rust");
        }
        let delay = delay.as_deref().map_or(("delayexpr", written), |delay| ("delay", delay));
        self.xml.empty("send", &[("event", &event), ("id", &event), delay]);
    }

    pub(super) fn stop_timer(&mut self, number: usize) {
        self.xml.empty("cancel", &[("sendid", &timer_event(number))]);
    }
}
