//! Triggers and conditions as text for people. Nothing reads this text back.

use alloc::format;
use alloc::string::String;

use crate::chart::Chart;
use crate::code::Condition;
use crate::task::{DonePattern, Purpose};
use crate::transition::{SignalKind, Timer, Transition, Trigger};

impl Chart {
    /// Such as `on Hit(damage)`, `after 5s..9s × 2` or `when`.
    pub fn trigger_text(&self, transition: &Transition) -> String {
        if let Some(word) = transition.purpose.word() {
            return self.clause_text(word, transition);
        }
        match &transition.trigger {
            Trigger::Event(cases) => {
                let (mut text, mut link) = (String::from(transition.event_words()), " ");
                for case in cases {
                    text += link;
                    match case {
                        Some(variant) => text += &format!("{}{}", variant.name.plain(), variant.payload),
                        None => text += "_",
                    }
                    link = " | ";
                }
                text
            }
            Trigger::Signal(signal) if signal.kind == SignalKind::Done => match &transition.done {
                None => "on done".into(),
                Some(DonePattern::Kind(ending)) => format!("on done({})", ending.word()),
                Some(DonePattern::Final { state, payload, .. }) => {
                    format!("on done({}{payload})", self[*state].short_name.plain())
                }
            },
            Trigger::Signal(signal) => format!("on {}({})", signal.kind.word(), self[signal.state].label),
            Trigger::Timer(timer) => {
                format!("{} {}", if timer.repeats { "every" } else { "after" }, self.delay_text(timer))
            }
            Trigger::Eventless { is_when: true } => "when".into(),
            Trigger::Eventless { is_when: false } | Trigger::None => "always".into(),
        }
    }

    /// Such as `retry 3 after 1s`.
    fn clause_text(&self, word: &str, clause: &Transition) -> String {
        let Some(delay) = clause.timer().map(|timer| self.delay_text(timer)) else { return word.into() };
        match (clause.purpose, &clause.weights) {
            (Purpose::Cooldown { on_failure: true }, _) => format!("{word} {delay} on failure"),
            (Purpose::Commit, _) => format!("{word} for {delay}"),
            (_, Some(count)) => format!("{word} {} after {delay}", count.written()),
            _ => format!("{word} {delay}"),
        }
    }

    /// Such as `5s..9s × 2`.
    pub fn delay_text(&self, timer: &Timer) -> String {
        let mut text = String::from(&*timer.text);
        for scale in &timer.scales {
            text += &format!(" × {}", scale.written());
            if !scale.only_if.is_empty() {
                text += &format!(" (if {})", self.condition_text(&scale.only_if));
            }
        }
        text
    }

    /// The trigger with its guards, such as `on Hit(damage) if *damage > 3`.
    pub fn guarded_trigger_text(&self, transition: &Transition) -> String {
        let mut text = self.trigger_text(transition);
        let is_bare = matches!(transition.trigger, Trigger::Eventless { is_when: true } | Trigger::None);
        let mut link = if is_bare { " " } else { " if " };
        for guard in transition.written_guards() {
            text += link;
            text += guard.written();
            link = " and ";
        }
        text
    }

    /// Such as `forgetful && !lazy`. Empty for no conditions.
    pub fn condition_text(&self, conditions: &[Condition]) -> String {
        let mut text = String::new();
        for condition in conditions {
            if !text.is_empty() {
                text += " && ";
            }
            text += &match condition {
                Condition::Switch { name, .. } => name.plain().into(),
                // The only mark in a condition that is shown is that of a sub-chart which has finished.
                Condition::Marked(mark) => format!("ended({})", self[mark.state].label),
                Condition::Not(inner) if inner.len() == 1 => format!("!{}", self.condition_text(inner)),
                Condition::Not(inner) => format!("!({})", self.condition_text(inner)),
                Condition::Outside(state) => format!("!is_in!({})", self[*state].label),
            };
        }
        text
    }
}
