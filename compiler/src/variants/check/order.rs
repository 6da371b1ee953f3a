//! The order in which parameters are drawn, and which of them each `require` redraws.
//!
//! It is worked out for each variant alone. Otherwise a `set` in one variant could change what a
//! `require` redraws in another.

use std::collections::BTreeSet;

use crate::syntax::diagnostics::Diagnostics;
use crate::variants::formula::Formula;
use crate::variants::model::{Npc, ParamId, Plan, RuleId, Stage, VariantId};

pub fn plans(npc: &Npc, diagnostics: &mut Diagnostics) -> Vec<Plan> {
    for weight in npc.variant_choice.iter().flat_map(|choice| &choice.alternatives).map(|each| &each.weight) {
        if let Some(name) = weight.variables().into_iter().find(|name| npc.param_named(name).is_some()) {
            let message = format!(
                "the variant is drawn before the parameters, so its weight cannot use `{name}`: use a constant"
            );
            diagnostics.error(name.span(), message);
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

/// One stage for each set of rules that share parameters, and a last one for all the others.
fn stages(npc: &Npc, variant: VariantId, graph: &Graph, order: &[ParamId]) -> Vec<Stage> {
    let mut groups: Vec<(BTreeSet<ParamId>, Vec<RuleId>)> = Vec::new();
    for (index, rule) in npc.requirements.iter().enumerate() {
        if rule.only_in.is_some_and(|only| only != variant) {
            continue;
        }
        let mut params = graph.with_dependencies(mentioned(npc, &rule.requirement.condition));
        let mut rules = vec![RuleId(index)];
        let overlapping: Vec<_> = groups.extract_if(.., |(others, _)| !others.is_disjoint(&params)).collect();
        for (other_params, other_rules) in overlapping {
            params.extend(other_params);
            rules.extend(other_rules);
        }
        rules.sort();
        groups.push((params, rules));
    }
    let is_free = |param: &ParamId| groups.iter().all(|(params, _)| !params.contains(param));
    let free = order.iter().copied().filter(is_free).collect();
    groups.push((free, Vec::new()));

    let stage = |(params, rules): (BTreeSet<_>, _)| Stage {
        params: order.iter().copied().filter(|param| params.contains(param)).collect(),
        rules,
    };
    groups.into_iter().map(stage).collect()
}

fn mentioned(npc: &Npc, formula: &Formula) -> Vec<ParamId> {
    formula.variables().iter().filter_map(|name| npc.param_named(name)).collect()
}

/// For each parameter, those that its value uses.
struct Graph(Vec<BTreeSet<ParamId>>);

impl Graph {
    fn of(npc: &Npc, variant: VariantId) -> Self {
        let values = npc.params.iter().map(|param| param.value.get(variant));
        Self(
            values
                .map(|value| {
                    value.formulas().into_iter().flat_map(|formula| mentioned(npc, formula)).collect()
                })
                .collect(),
        )
    }

    fn with_dependencies(&self, mut pending: Vec<ParamId>) -> BTreeSet<ParamId> {
        let mut found = BTreeSet::new();
        while let Some(param) = pending.pop() {
            if found.insert(param) {
                pending.extend(&self.0[param.0]);
            }
        }
        found
    }

    /// Every parameter after those that it uses, and the cycles that stand in the way of that.
    fn sorted(&self) -> (Vec<ParamId>, Vec<Vec<ParamId>>) {
        let (mut order, mut cycles) = (Vec::new(), Vec::new());
        let mut reached = BTreeSet::new();
        for root in (0..self.0.len()).map(ParamId) {
            let mut path = Vec::from_iter(reached.insert(root).then(|| (root, self.0[root.0].iter())));
            while let Some((param, uses)) = path.last_mut() {
                let Some(&used) = uses.next() else {
                    order.push(*param);
                    path.pop();
                    continue;
                };
                if reached.insert(used) {
                    path.push((used, self.0[used.0].iter()));
                } else if let Some(start) = path.iter().position(|(param, _)| *param == used) {
                    cycles.push(path[start..].iter().map(|(param, _)| *param).collect());
                }
            }
        }
        (order, cycles)
    }
}

/// Points at the use that closes the cycle: the variant's own, if it has a part in it.
fn report_cycle(npc: &Npc, variant: VariantId, cycle: &[ParamId], diagnostics: &mut Diagnostics) {
    let param = |step: usize| &npc.params[cycle[step % cycle.len()].0];
    let edited = (0..cycle.len()).find(|&step| param(step).value.override_in(variant).is_some());
    let first = edited.unwrap_or(0);

    let uses = param(first).value.get(variant).formulas().into_iter().flat_map(Formula::variables);
    let next = cycle[(first + 1) % cycle.len()];
    let span = uses
        .into_iter()
        .find(|name| npc.param_named(name) == Some(next))
        .map_or(param(first).heading.name.span, |name| name.span());

    let name = |step| format!("`{}`", param(step).heading.name.text);
    let chain: Vec<_> = (first + 1..=first + cycle.len()).map(name).collect();
    let place = edited.map_or(String::new(), |_| format!(" in `{}`", npc.variants[variant.0].ident));
    let message = format!(
        "the parameters form a cycle{place}: {} uses {}; take out one of these uses",
        name(first),
        chain.join(", which uses ")
    );
    diagnostics.error(span, message);
}
