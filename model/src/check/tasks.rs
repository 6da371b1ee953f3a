//! Finds the misuses of tasks and decisions that show only in a whole chart. Runs on the chart before expansion.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::fault::{Fault, Problem};
use crate::chart::{Chart, Semantics};
use crate::code::{ROOT, StateId};
use crate::expand::Endings;
use crate::name::Site;
use crate::task::{Ending, Flow, Purpose};
use crate::transition::{Arm, HistoryId, Target, Transition};

pub const ENDLESS_STEP: &str = "endless_step";
pub const STALE_AFTER_RESUME: &str = "stale_after_resume";

pub fn check(chart: &Chart, faults: &mut Vec<Fault>) {
    let Some((word, first)) = chart.first_task_word() else { return };
    let mut check = Check { chart, endings: Endings::of(chart), faults };
    if chart.semantics != Semantics::Scxml {
        let message = format!(
            "`{word}` needs SCXML's order of steps, so it cannot be used under STATEMATE: remove the `semantics` line, \
             or put this part in a component of its own"
        );
        return check.refuse(chart[first].name.site, message);
    }
    for id in chart.ids() {
        check.state(id);
        check.resume(id);
        chart[id].histories.iter().for_each(|&history| check.deep_history(history));
        chart[id].transitions.iter().for_each(|transition| check.clause(transition));
    }
}

struct Check<'a> {
    chart: &'a Chart,
    endings: Endings,
    faults: &'a mut Vec<Fault>,
}

impl Check<'_> {
    fn refuse(&mut self, site: Site, message: String) {
        self.faults.push(Fault { problem: Problem::Misuse { message, lint: None }, site });
    }

    fn warn(&mut self, state: StateId, site: Site, lint: &'static str, message: String) {
        let chart = self.chart;
        if !chart.lineage(state).any(|outer| chart[outer].allowed.iter().any(|allowed| allowed == lint)) {
            self.faults.push(Fault { problem: Problem::Misuse { message, lint: Some(lint) }, site });
        }
    }

    fn state(&mut self, id: StateId) {
        let (chart, state, steps) = (self.chart, &self.chart[id], self.chart.steps_of(id));
        let (name, site) = (&state.name, state.name.site);
        if state.flow != Flow::Free && steps.is_empty() {
            self.refuse(
                site,
                format!("`{name}` has nothing to run: give it child states, or make it a `state`"),
            );
        }
        let (mut lacking, mut handlers) = (Vec::new(), Vec::new());
        for ending in Ending::BOTH {
            if self.endings.is_unhandled(chart, id, ending) {
                lacking.push(ending.word());
                handlers.push(format!("`on done({}) => Target;`", ending.word()));
            }
        }
        if !lacking.is_empty() {
            let has_weak_handler =
                state.transitions.iter().any(|each| each.is_on_done() && !each.is_sure_way_on());
            let note =
                if has_weak_handler { "; one with a guard or without a target does not count" } else { "" };
            let (lacking, handlers) = (lacking.join(" or the "), handlers.join(" and "));
            self.refuse(site, format!("nothing handles the {lacking} of `{name}`: give it {handlers}{note}"));
        }
        if let (Flow::Sequence, [others @ .., _]) = (state.flow, &steps[..]) {
            others.iter().for_each(|&step| self.step(step));
        }
    }

    fn step(&mut self, step: StateId) {
        let (chart, mut can_leave) = (self.chart, self.endings.can_end(step));
        for inner in chart.subtree(step) {
            for transition in &chart[inner].transitions {
                can_leave |= transition.purpose == Purpose::Transition
                    && transition.arms.iter().any(|arm| arm.domain.is_some_and(|domain| domain < step));
            }
        }
        if !can_leave {
            let name = &chart[step].name;
            let message =
                format!("`{name}` never ends, so the step after it is not reached: give it a `=> succeed`");
            self.warn(step, name.site, ENDLESS_STEP, message);
        }
    }

    fn clause(&mut self, clause: &Transition) {
        let (chart, state) = (self.chart, clause.source);
        let name = &chart[state].name;
        if clause.purpose != Purpose::Requires || clause.is_broken {
            return;
        }
        if chart.is_region(state) {
            let word = clause.word().unwrap_or_default();
            let message = format!(
                "`{name}` is a region, which is entered with all the others: put `{word}` on the parallel state, or on a state inside"
            );
            return self.refuse(clause.site, message);
        }
        for arm in &clause.arms {
            for target in &arm.targets {
                if target.state == state || chart[target.state].parent != chart[state].parent {
                    let other = chart.name_of(target);
                    let message = format!(
                        "`{other}` cannot take the place of `{name}`: after `else`, name a sibling of `{name}`, or write `fail`"
                    );
                    return self.refuse(target.site, message);
                }
            }
        }
        let leads_back = |arm: &Arm| arm.targets.iter().any(|target| target.state < state);
        if clause.arms.iter().any(leads_back) && chart.is_in_circle(clause) {
            let message = format!(
                "the `else`s lead from `{name}` back to it: let one of them lead to a state without `requires`, or to `fail`"
            );
            self.refuse(clause.site, message);
        }
    }

    /// Checks a deep history that returns into a state with a claim. The recorded progress was made for one key, and
    /// the state may get another key next time.
    fn deep_history(&mut self, id: HistoryId) {
        let (chart, history) = (self.chart, &self.chart[id]);
        let is_led_to_from_outside = |state: StateId| {
            let leads = |arm: &Arm| arm.targets.iter().any(|target| target.history == Some(id));
            chart
                .transitions()
                .iter()
                .any(|each| !chart.contains(state, each.source) && each.arms.iter().any(leads))
        };
        let returns_inside = |claim: &&Transition| match chart.contains(history.owner, claim.source) {
            true => !chart[claim.source].children.is_empty(),
            false => chart.contains(claim.source, history.owner) && is_led_to_from_outside(claim.source),
        };
        let claims = if history.deep && !history.resumes { chart.claims_in(ROOT) } else { Vec::new() };
        if let Some(claim) = claims.into_iter().find(returns_inside) {
            let (name, state) = (&history.name, &chart[claim.source].name);
            let message = format!(
                "`{name}` could return inside `{state}` after its `claim` has got another key: write `resume {name};`, \
                 which asks for the old key and restarts `{state}` without it"
            );
            self.refuse(name.site, message);
        }
    }

    fn resume(&mut self, owner: StateId) {
        let chart = self.chart;
        let Some(id) = chart.resume_of(owner) else { return };
        let (name, own) = (&chart[id].name, &chart[owner].name);
        if chart.takes_arguments(owner) {
            let message = format!(
                "`{name}` could not enter `{own}` before it has kept any arguments: put `resume` on a state around `{own}`"
            );
            return self.refuse(name.site, message);
        }
        for inner in chart.subtree(owner) {
            let mut targets: Vec<&Target> = Vec::from_iter(&chart[inner].initial);
            for transition in &chart[inner].transitions {
                transition.arms.iter().for_each(|arm| targets.extend(&arm.targets));
            }
            for target in targets {
                if target.history == Some(id) {
                    let message = format!(
                        "`{name}` returns to `{own}`, so nothing in `{own}` can lead to it: go there from a state outside"
                    );
                    self.refuse(target.site, message);
                }
            }
            if chart.resumes_around(inner).last() == Some(&id) {
                self.kept_data(inner, owner);
            }
        }
    }

    /// Warns of data that came from the context and that `exit` hands back: `resume` would keep the stale value instead
    /// of asking the context again.
    fn kept_data(&mut self, state: StateId, owner: StateId) {
        let chart = self.chart;
        if chart.lineage(state).any(|outer| chart[outer].restarts && outer >= owner) {
            return;
        }
        for &store in chart.stores_of(state) {
            for field in &chart[store].fields {
                if field.is_read_by_exit && field.value.as_ref().is_some_and(|value| value.context) {
                    let (name, own) = (&field.name, &chart[state].name);
                    let message = format!(
                        "`resume` keeps `{name}` although `exit` has used it, and does not ask the context again: give `{own}` a `restart;`"
                    );
                    self.warn(state, name.site, STALE_AFTER_RESUME, message);
                }
            }
        }
    }
}
