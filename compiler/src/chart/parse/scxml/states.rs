//! States, with their transitions, defaults and done events.

use proc_macro2::TokenStream;
use quote::quote;

use super::Importer;
use super::document::Element;
use super::outline::{NodeId, ROOT, Role};
use crate::chart::tree::{Arm, Code, History, Kind, State, Target, Transition, Trigger};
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

impl Importer<'_> {
    pub(super) fn fill(&mut self, id: NodeId, state: &mut State) {
        let node = &self.outline[id];
        let (attributes, children) = grammar(node.element);
        self.report.attributes(node.element, attributes);
        if attributes.contains(&"initial") {
            state.initial = self.targets(node.element, "initial", Some(id));
        }
        for child in node.element.children().filter(|&child| !is_in_outline(child)) {
            match child.name() {
                name if !children.contains(&name) => self.report.misplaced(child, node.element, children),
                "onentry" => state.entry.extend(self.action(child)),
                "onexit" => state.exit.extend(self.action(child)),
                "transition" => state.transitions.extend(self.transition(child)),
                "initial" => self.initial(child, id, state),
                "script" => {
                    let script = self.script(child);
                    state.entry.extend(self.block(script));
                }
                _ => self.report.childless(child),
            }
        }
        if node.role == Role::Final {
            self.finish(id, state);
        }
        state.histories = node.histories.iter().map(|&history| self.history(history)).collect();
        state.children = node.children.iter().map(|&child| self.state(child)).collect();
    }

    fn state(&mut self, id: NodeId) -> State {
        let kind = match self.outline[id].role {
            Role::Parallel => Kind::Parallel,
            Role::Final => Kind::Final,
            Role::State | Role::History => Kind::State,
        };
        let mut state = State::new(kind, self.outline.name(id).clone());
        state.label.clone_from(&self.outline[id].label);
        self.fill(id, &mut state);
        state
    }

    fn transition(&mut self, element: Element) -> Option<Transition> {
        let is_sound = self.report.attributes(element, &["event", "cond", "target", "type"]);
        if is_sound && ["event", "cond", "target"].iter().all(|name| element.attribute(name).is_none()) {
            self.report.error(element, "would be taken for ever: give it an `event`, a `cond` or a `target`");
            return None;
        }
        let reenter = !self.report.has_type(element, "internal", "external");
        let guard = element.attribute("cond").map(|text| Code::new(self.condition(element, text), self.span));
        let targets = self.targets(element, "target", None);
        Some(Transition {
            attributes: Attributes::default(),
            span: self.span,
            trigger: self.events.pattern(element).map_or(Trigger::Eventless, Trigger::Event),
            is_when: guard.is_some(),
            guard,
            arms: vec![Arm { reenter: reenter && !targets.is_empty(), targets, ..Arm::default() }],
            action: self.action(element),
            is_broken: false,
        })
    }

    fn initial(&mut self, element: Element, id: NodeId, state: &mut State) {
        if element.children().next().is_none() {
            return self.report.error(element, "needs a `<transition>` to the state to start in");
        }
        let (targets, action) = self.default_transition(element, id);
        // Some editors write the attribute as well as the element.
        let names = |targets: &[Target]| Vec::from_iter(targets.iter().map(|target| target.name.clone()));
        if !state.initial.is_empty() && !targets.is_empty() && names(&state.initial) != names(&targets) {
            self.report.error(element, "contradicts the state's other `initial`: remove one");
        }
        (state.initial, state.initial_action) = (targets, action);
    }

    fn history(&mut self, id: NodeId) -> History {
        let element = self.outline[id].element;
        self.report.attributes(element, &["id", "type"]);
        let deep = self.report.has_type(element, "deep", "shallow");
        let (default, default_action) = self.default_transition(element, id);
        History { was: Vec::new(), name: self.outline.name(id).clone(), deep, default, default_action }
    }

    /// The one transition in `<initial>` or `<history>`.
    fn default_transition(&mut self, parent: Element, owner: NodeId) -> (Vec<Target>, Option<Code>) {
        let mut found = None;
        for child in parent.children() {
            let place = parent.name();
            if place == "history" && is_in_outline(child) {
                continue;
            } else if child.name() != "transition" {
                self.report.misplaced(child, parent, &["transition"]);
            } else if found.is_some() {
                self.report.error(child, format!("is the second in this `<{place}>`: remove one"));
            } else {
                let is_plain = child.attribute("event").or(child.attribute("cond")).is_none();
                let is_sound = self.report.attributes(child, &["event", "cond", "target", "type"]);
                if is_sound && !(is_plain && child.attribute("target").is_some()) {
                    self.report
                        .error(child, format!("in `<{place}>` takes a `target`, and no `event` or `cond`"));
                }
                found = Some((self.targets(child, "target", Some(owner)), self.action(child)));
            }
        }
        found.unwrap_or_default()
    }

    /// Adds what follows the `<onentry>` of the final state `id`.
    fn finish(&mut self, id: NodeId, state: &mut State) {
        let outline = self.outline;
        let parent = outline[id].parent.unwrap_or(ROOT);
        let mut code =
            TokenStream::from_iter(self.events.done(outline, parent).map(|done| quote!(raise!(#done);)));
        if let Some(outer) = outline[parent].parent.filter(|&outer| outline[outer].role == Role::Parallel)
            && let Some(done) = self.events.done(outline, outer)
        {
            let others = outline[outer].children.iter().filter(|&&region| region != parent);
            let others = others.map(|&region| self.is_done(region));
            code.extend(quote!(if true #(&& #others)* { raise!(#done); }));
        }
        state.entry.extend(self.block(code));
    }

    /// An expression for whether `id`, which can be done, is.
    fn is_done(&self, id: NodeId) -> TokenStream {
        let (outline, children) = (self.outline, self.outline[id].children.iter().copied());
        if outline[id].role == Role::Parallel {
            let regions = children.map(|region| self.is_done(region));
            return quote!(#(#regions)&&*);
        }
        let finals =
            children.filter(|&child| outline[child].role == Role::Final).map(|child| outline.name(child));
        quote!((#(is_in!(#finals))||*))
    }
}
