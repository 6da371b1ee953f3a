//! Resolves the ids in `target`, `initial` and `In()`. They are checked here, where a message can cite the file's line.

use super::document::{Element, clip};
use super::importer::Importer;
use super::outline::{NodeId, Role};
use crate::chart::tree::Target;

/// Limits the targets of one attribute, since checking them takes quadratic time.
const MAX_TARGETS: usize = 256;

pub fn find(importer: &mut Importer, element: Element, id: &str) -> Option<NodeId> {
    let by_id = &importer.outline.by_id;
    if !by_id.contains_key(id) {
        let problem = format!("names `{}`, which is the id of no state", clip(id));
        importer.report.unknown(element, problem, id, by_id.keys().copied());
    }
    *by_id.get(id)?
}

/// Resolves the states in `attribute`. For an `initial` or a history's default, `default_of` is its owner.
pub fn targets(
    importer: &mut Importer,
    element: Element,
    attribute: &str,
    default_of: Option<NodeId>,
) -> Vec<Target> {
    if element.words(attribute).count() > MAX_TARGETS {
        importer.report.error(element, format!("can have at most {MAX_TARGETS} targets"));
        return Vec::new();
    }
    let mut targets = Vec::new();
    for id in element.words(attribute) {
        let Some(target) = find(importer, element, id).filter(|target| !targets.contains(target)) else {
            continue;
        };
        let rival = targets.iter().find(|&&other| !are_orthogonal(importer, other, target));
        let clash = rival.map(|&rival| {
            format!("and `{}`, which are not in different regions: remove one", importer.outline[rival].label)
        });
        match default_of.and_then(|owner| unfit_default(importer, owner, target)).or(clash) {
            Some(problem) => importer.report.error(element, format!("leads to `{id}` {problem}")),
            None => targets.push(target),
        }
    }
    targets
        .into_iter()
        .map(|id| Target { outer: Vec::new(), name: importer.outline.name(id).clone(), arguments: None })
        .collect()
}

fn unfit_default(importer: &Importer, owner: NodeId, target: NodeId) -> Option<String> {
    let state = state_of(importer, owner);
    let label = &importer.outline[state].label;
    if !importer.outline.lineage(target).skip(1).any(|ancestor| ancestor == state) {
        return Some(format!("by default, but it is not inside `{label}`: name a state that is"));
    }
    let is_circular = owner != state && state_of(importer, target) == state;
    is_circular.then(|| "by default, but it is a history of the same state: name a state".to_owned())
}

fn are_orthogonal(importer: &Importer, a: NodeId, b: NodeId) -> bool {
    let (outline, a, b) = (importer.outline, state_of(importer, a), state_of(importer, b));
    let common = outline.lineage(a).find(|&outer| outline.lineage(b).any(|other| other == outer));
    common.is_some_and(|common| outline[common].role == Role::Parallel && common != a && common != b)
}

/// `id` itself or, for a history, the state that it remembers.
fn state_of(importer: &Importer, id: NodeId) -> NodeId {
    let node = &importer.outline[id];
    node.parent.filter(|_| node.role == Role::History).unwrap_or(id)
}
