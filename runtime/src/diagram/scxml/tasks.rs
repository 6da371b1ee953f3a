//! Tasks and decisions, which SCXML can only name.

use alloc::{format, string::String, vec::Vec};

use walkon_model::{Flow, Purpose, StateId, Transition};

use super::Export;
use super::expression::Expression;

impl Export<'_> {
    /// What makes `id` more than a plain state, each part as it was written.
    #[inline]
    pub(super) fn clauses(&self, id: StateId) -> Vec<String> {
        let (chart, state, mut texts) = (self.chart, &self.chart[id], Vec::new());
        if state.is_failure || state.flow != Flow::Free {
            texts.push(format!("{} {}", state.keyword(), state.label));
        }
        texts.extend(chart.resume_of(id).map(|resume| format!("resume {}", chart[resume].label)));
        texts.append(&mut chart.setting_texts(state));
        for clause in state.transitions.iter().filter(|each| each.is_hold() || each.purpose == Purpose::Retry)
        {
            let mut text = chart.guarded_trigger_text(clause);
            for arm in clause.arms.iter().filter(|_| clause.is_hold()) {
                let target = arm.targets.first().map(|target| &**chart.label_of(target));
                text.extend(target.or(arm.verb_text()).map(|end| format!(" else {end}")));
            }
            let switches = chart.condition_text(&clause.only_if);
            texts.push(if switches.is_empty() { text } else { format!("{text} (if {switches})") });
        }
        texts
    }

    #[inline]
    pub(super) fn next_step(&mut self, rule: &Transition) {
        self.xml.mark("the next step of a sequence");
        let condition = Expression::rust(&format!("{} has succeeded", self.chart[rule.source].label));
        let target = self.names(&rule.arms[0].targets);
        self.xml.empty("transition", &[("cond", &condition.text), ("target", &target)]);
    }
}
