//! The order in which parameters are drawn, and which of them each `require` redraws.
//!
//! Both are worked out separately for each variant. Otherwise a `set` in one variant could change what a `require`
//! redraws in another.

use proc_macro2::Ident;

use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::lists::List;
use crate::variants::formula::Formula;
use crate::variants::model::{Npc, ParamId, Plan, RuleId, Stage, VariantId};

pub fn plans(npc: &Npc, diagnostics: &mut Diagnostics) -> Vec<Plan> {
    if let Some(choice) = &npc.variant_choice {
        for variant in &choice.alternatives {
            let is_drawn =
                |name: &&Ident| npc.param_named(name).is_some_and(|id| !npc.params[id.0].is_given());
            if let Some(name) = variant.weight.variables().iter().find(is_drawn) {
                let message = format!(
                    "the variant is drawn before the parameters, so its weight cannot use `{name}`: use a constant"
                );
                diagnostics.error(name.span(), message);
            }
        }
    }

    let mut plans: Vec<Plan> = Vec::new();
    let mut reported = Vec::new();
    for variant in npc.variant_ids() {
        let graph = Graph::of(npc, variant);
        let (order, cycles) = graph.sorted();
        for cycle in cycles {
            if !reported.contains(&cycle) {
                report_cycle(npc, variant, &cycle, diagnostics);
                reported.push(cycle);
            }
        }
        let stages = stages(npc, variant, &graph, &order);
        match plans.iter_mut().find(|plan| plan.stages == stages) {
            Some(plan) => plan.variants.push(variant),
            None => plans.push(Plan { variants: vec![variant], stages }),
        }
    }
    plans
}

/// One stage for each group of `require`s that share parameters, and a last stage for the unconstrained parameters.
fn stages(npc: &Npc, variant: VariantId, graph: &Graph, order: &[ParamId]) -> Vec<Stage> {
    // A stage is identified by the index of its last `require`. `free` identifies the unconstrained stage.
    let free = npc.requirements.len();
    let (mut param_stages, mut rule_stages) = (vec![free; npc.params.len()], vec![usize::MAX; free]);
    for (index, rule) in npc.requirements.iter().enumerate() {
        if rule.only_in.is_some_and(|only| only != variant) {
            continue;
        }
        rule_stages[index] = index;
        for param in graph.with_dependencies(mentioned(npc, &rule.requirement.condition)) {
            let earlier = std::mem::replace(&mut param_stages[param.0], index);
            if earlier < index {
                replace_all(&mut param_stages, earlier, index);
                replace_all(&mut rule_stages, earlier, index);
            }
        }
    }
    let mut stages = Vec::new();
    for last in 0..free + 1 {
        if last != free && rule_stages[last] != last {
            continue;
        }
        let mut stage = Stage { params: Vec::new(), rules: Vec::new() };
        for &param in order {
            if param_stages[param.0] == last && !npc.params[param.0].is_given() {
                stage.params.push(param);
            }
        }
        for (rule, &own) in rule_stages.iter().enumerate() {
            if own == last {
                stage.rules.push(RuleId(rule));
            }
        }
        stages.push(stage);
    }
    stages
}

fn replace_all(numbers: &mut [usize], old: usize, new: usize) {
    for number in numbers {
        if *number == old {
            *number = new;
        }
    }
}

fn mentioned(npc: &Npc, formula: &Formula) -> Vec<ParamId> {
    npc.drawn_among(&formula.variables())
}

/// The dependency graph: for each parameter, the parameters that its value reads, in declaration order.
struct Graph(Vec<Vec<ParamId>>);

impl Graph {
    fn of(npc: &Npc, variant: VariantId) -> Self {
        Self(npc.params.mapped(&|param| {
            let mut uses: Vec<ParamId> = Vec::new();
            for formula in param.value.get(variant).formulas() {
                for used in mentioned(npc, formula) {
                    if let Err(index) = uses.binary_search_by(|other| other.0.cmp(&used.0)) {
                        uses.insert(index, used);
                    }
                }
            }
            uses
        }))
    }

    fn with_dependencies(&self, mut pending: Vec<ParamId>) -> Vec<ParamId> {
        let (mut found, mut is_found) = (Vec::new(), vec![false; self.0.len()]);
        while let Some(param) = pending.pop() {
            if !std::mem::replace(&mut is_found[param.0], true) {
                found.push(param);
                pending.extend_from_slice(&self.0[param.0]);
            }
        }
        found
    }

    /// Sorts the parameters so that each follows its dependencies. Also returns the cycles that it finds.
    fn sorted(&self) -> (Vec<ParamId>, Vec<Vec<ParamId>>) {
        let (mut order, mut cycles) = (Vec::new(), Vec::new());
        // `followed` counts how many of each parameter's dependencies have been visited.
        let (mut is_reached, mut followed) = (vec![false; self.0.len()], vec![0; self.0.len()]);
        for root in 0..self.0.len() {
            if std::mem::replace(&mut is_reached[root], true) {
                continue;
            }
            let mut path = vec![ParamId(root)];
            while let Some(&param) = path.last() {
                let Some(&used) = self.0[param.0].get(followed[param.0]) else {
                    order.push(param);
                    path.pop();
                    continue;
                };
                followed[param.0] += 1;
                if !std::mem::replace(&mut is_reached[used.0], true) {
                    path.push(used);
                } else if let Some(start) = path.iter().position(|&param| param == used) {
                    cycles.push(path[start..].to_vec());
                }
            }
        }
        (order, cycles)
    }
}

/// Reports a dependency cycle at one of its uses, preferring a use in the variant's own `set`.
fn report_cycle(npc: &Npc, variant: VariantId, cycle: &[ParamId], diagnostics: &mut Diagnostics) {
    let param = |step: usize| &npc.params[cycle[step % cycle.len()].0];
    let edited = cycle.iter().position(|id| npc.params[id.0].value.override_in(variant).is_some());
    let first = edited.unwrap_or(0);

    let mut uses = Vec::new();
    for formula in param(first).value.get(variant).formulas() {
        uses.append(&mut formula.variables());
    }
    let next = cycle[(first + 1) % cycle.len()];
    let span = uses
        .iter()
        .find(|name| npc.param_named(name) == Some(next))
        .map_or(param(first).heading.name.span, |name| name.span());

    let name = |step| format!("`{}`", param(step).heading.name.text);
    let mut chain = Vec::new();
    for step in 0..cycle.len() {
        chain.push(name(first + step + 1));
    }
    let place = edited.map_or(String::new(), |_| format!(" in `{}`", npc.variants[variant.0].ident));
    let message = format!(
        "the parameters form a cycle{place}: {} uses {}; take out one of these uses",
        name(first),
        chain.join(", which uses ")
    );
    diagnostics.error(span, message);
}
