//! States, with their transitions, defaults and done events.

use proc_macro2::TokenStream;
use quote::quote;

use super::document::Element;
use super::importer::Importer;
use super::outline::{NodeId, ROOT, Role};
use super::{condition, content, targets};
use crate::chart::tree::{Arm, Code, History, Kind, Purpose, State, Target, Transition, Trigger};
use crate::syntax::attributes::Attributes;

/// The attributes and the children that a state's element takes.
fn grammar(element: Element) -> (&'static [&'static str], &'static [&'static str]) {
    match element.name() {
        "scxml" => (
            &["initial", "name", "version", "datamodel", "binding"],
            &["state", "parallel", "final", "initial", "transition", "datamodel", "script"],
        ),
        "state" => (
            &["id", "initial"],
            &[
                "state",
                "parallel",
                "final",
                "history",
                "initial",
                "transition",
                "onentry",
                "onexit",
                "datamodel",
            ],
        ),
        "parallel" => {
            (&["id"], &["state", "parallel", "history", "transition", "onentry", "onexit", "datamodel"])
        }
        _ => (&["id"], &["onentry", "onexit"]),
    }
}

/// Whether the outline has dealt with `element`.
fn is_in_outline(element: Element) -> bool {
    ["state", "parallel", "final", "history"].contains(&element.name())
}

pub fn fill(importer: &mut Importer, id: NodeId, state: &mut State) {
    let node = &importer.outline[id];
    let (attributes, children) = grammar(node.element);
    importer.report.attributes(node.element, attributes);
    if attributes.contains(&"initial") {
        state.initial = targets::targets(importer, node.element, "initial", Some(id));
    }
    for child in node.element.children().filter(|&child| !is_in_outline(child)) {
        match child.name() {
            name if !children.contains(&name) => importer.report.misplaced(child, node.element, children),
            "onentry" => state.entry.extend(content::action(importer, child)),
            "onexit" => state.exit.extend(content::action(importer, child)),
            "transition" => state.transitions.extend(read_transition(importer, child)),
            "initial" => read_initial(importer, child, id, state),
            "script" => {
                let script = content::script(importer, child);
                state.entry.extend(content::block(importer, script));
            }
            _ => importer.report.childless(child),
        }
    }
    if node.role == Role::Final {
        finish(importer, id, state);
    }
    state.histories = node.histories.iter().map(|&history| read_history(importer, history)).collect();
    state.children = node.children.iter().map(|&child| read_state(importer, child)).collect();
}

fn read_state(importer: &mut Importer, id: NodeId) -> State {
    let kind = match importer.outline[id].role {
        Role::Parallel => Kind::Parallel,
        Role::Final => Kind::Final,
        Role::State | Role::History => Kind::State,
    };
    let mut state = State::new(kind, importer.outline.name(id).clone());
    state.label.clone_from(&importer.outline[id].label);
    fill(importer, id, &mut state);
    state
}

fn read_transition(importer: &mut Importer, element: Element) -> Option<Transition> {
    let is_sound = importer.report.attributes(element, &["event", "cond", "target", "type"]);
    if is_sound && ["event", "cond", "target"].iter().all(|name| element.attribute(name).is_none()) {
        importer.report.error(element, "would be taken for ever: give it an `event`, a `cond` or a `target`");
        return None;
    }
    let reenter = !importer.report.has_type(element, "internal", "external");
    let guard = element
        .attribute("cond")
        .map(|text| Code::new(condition::condition(importer, element, text), importer.span));
    let targets = targets::targets(importer, element, "target", None);
    Some(Transition {
        keeps_latest: false,
        may_test_exited: false,
        purpose: Purpose::Transition,
        avoids_repeats: false,
        retries: None,
        claim: None,
        attributes: Attributes::default(),
        span: importer.span,
        trigger: importer.events.pattern(element).map_or(Trigger::Eventless, Trigger::Event),
        is_when: guard.is_some(),
        guard,
        arms: vec![Arm { reenter: reenter && !targets.is_empty(), targets, ..Arm::default() }],
        action: content::action(importer, element),
        is_broken: false,
    })
}

fn read_initial(importer: &mut Importer, element: Element, id: NodeId, state: &mut State) {
    if element.children().next().is_none() {
        return importer.report.error(element, "needs a `<transition>` to the state to start in");
    }
    let (targets, action) = default_transition(importer, element, id);
    // Some editors write the attribute as well as the element.
    let names = |targets: &[Target]| Vec::from_iter(targets.iter().map(|target| target.name.clone()));
    if !state.initial.is_empty() && !targets.is_empty() && names(&state.initial) != names(&targets) {
        importer.report.error(element, "contradicts the state's other `initial`: remove one");
    }
    (state.initial, state.initial_action) = (targets, action);
}

fn read_history(importer: &mut Importer, id: NodeId) -> History {
    let element = importer.outline[id].element;
    importer.report.attributes(element, &["id", "type"]);
    let deep = importer.report.has_type(element, "deep", "shallow");
    let (default, default_action) = default_transition(importer, element, id);
    History {
        was: Vec::new(),
        name: importer.outline.name(id).clone(),
        deep,
        resumes: false,
        default,
        default_action,
    }
}

/// The one transition in `<initial>` or `<history>`.
fn default_transition(
    importer: &mut Importer,
    parent: Element,
    owner: NodeId,
) -> (Vec<Target>, Option<Code>) {
    let mut found = None;
    for child in parent.children() {
        let place = parent.name();
        if place == "history" && is_in_outline(child) {
            continue;
        } else if child.name() != "transition" {
            importer.report.misplaced(child, parent, &["transition"]);
        } else if found.is_some() {
            importer.report.error(child, format!("is the second in this `<{place}>`: remove one"));
        } else {
            let is_plain = child.attribute("event").or(child.attribute("cond")).is_none();
            let is_sound = importer.report.attributes(child, &["event", "cond", "target", "type"]);
            if is_sound && !(is_plain && child.attribute("target").is_some()) {
                importer
                    .report
                    .error(child, format!("in `<{place}>` takes a `target`, and no `event` or `cond`"));
            }
            found = Some((
                targets::targets(importer, child, "target", Some(owner)),
                content::action(importer, child),
            ));
        }
    }
    found.unwrap_or_default()
}

/// Adds what follows the `<onentry>` of the final state `id`.
fn finish(importer: &mut Importer, id: NodeId, state: &mut State) {
    let outline = importer.outline;
    let parent = outline[id].parent.unwrap_or(ROOT);
    let mut code =
        TokenStream::from_iter(importer.events.done(outline, parent).map(|done| quote!(raise!(#done);)));
    if let Some(outer) = outline[parent].parent.filter(|&outer| outline[outer].role == Role::Parallel)
        && let Some(done) = importer.events.done(outline, outer)
    {
        let others = outline[outer].children.iter().filter(|&&region| region != parent);
        let others = others.map(|&region| is_done(importer, region));
        code.extend(quote!(if true #(&& #others)* { raise!(#done); }));
    }
    state.entry.extend(content::block(importer, code));
}

/// An expression for whether `id`, which can be done, is.
fn is_done(importer: &Importer, id: NodeId) -> TokenStream {
    let (outline, children) = (importer.outline, importer.outline[id].children.iter().copied());
    if outline[id].role == Role::Parallel {
        let regions = children.map(|region| is_done(importer, region));
        return quote!(#(#regions)&&*);
    }
    let finals =
        children.filter(|&child| outline[child].role == Role::Final).map(|child| outline.name(child));
    quote!((#(is_in!(#finals))||*))
}
