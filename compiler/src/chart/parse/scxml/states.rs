//! Builds the tree of states from SCXML, with their transitions, defaults and done events.

use proc_macro2::TokenStream;
use quote::quote;

use super::document::Element;
use super::importer::{Importer, Moment};
use super::outline::{NodeId, ROOT, Role};
use super::report::IDLE_ELEMENT;
use super::{condition, content, invoke, send, targets};
use crate::chart::tree::{
    Alternative, Arm, Code, Field, FieldValue, History, Kind, Pattern, State, Target, Transition, Trigger,
    Variant,
};

/// The attributes and the children that a state's element takes.
fn grammar(element: Element) -> (&'static [&'static str], &'static [&'static str]) {
    match element.name() {
        "scxml" => (
            &["initial", "name", "version", "datamodel", "binding"],
            &["state", "parallel", "final", "initial", "transition", "datamodel", "script"],
        ),
        "state" => (
            &["id", "initial", "src"],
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
                "invoke",
            ],
        ),
        "parallel" => (
            &["id", "src"],
            &["state", "parallel", "history", "transition", "onentry", "onexit", "datamodel", "invoke"],
        ),
        _ => (&["id"], &["onentry", "onexit", "donedata"]),
    }
}

/// Whether `element` is a state or a history, which `Outline` has already checked.
fn is_in_outline(element: Element) -> bool {
    ["state", "parallel", "final", "history"].contains(&element.name())
}

pub fn chart(importer: &mut Importer, root: &mut State) {
    fill(importer, ROOT, root);
    let (alias, kept, ty) = (importer.event_alias(), importer.kept_event(), &importer.events.ty);
    if importer.bindings.bound.values().any(|binding| binding.pattern.is_some()) {
        let keep = quote!(self.#kept = ::core::option::Option::Some(::core::clone::Clone::clone(#alias)););
        name_events(importer, root, &if importer.keeps_event { keep } else { Default::default() });
    }
    if importer.keeps_event {
        root.fields.push(Field::new(kept, quote!(::core::option::Option<#ty>), FieldValue::Default));
    }
    // A delayed output is sent to the chart itself, so add a root transition that emits it on arrival.
    for name in
        importer.bindings.outputs.keys().filter(|name| importer.events.delayed.contains(name.as_str()))
    {
        let Some(name) = importer.events.variant(name).cloned() else { continue };
        let action = match importer.events.has_payload(&name) {
            true => {
                quote!(if let #ty::#name(__data) = #alias { emit!(#name(::core::clone::Clone::clone(__data))); })
            }
            false => quote!(let _ = #alias; emit!(#name);),
        };
        let variant = Some(Variant { name, payload: None, is_refutable: false });
        let alternatives = vec![Alternative { aliases: vec![alias.clone()], variant }];
        let trigger = Trigger::Event(Pattern { alternatives, bindings: vec![alias.clone()] });
        root.transitions.push(Transition {
            action: content::block(importer, action),
            ..Transition::new(importer.span, trigger)
        });
    }
}

/// Makes each transition on an event bind that event, and prepends `first` to its action.
fn name_events(importer: &Importer, state: &mut State, first: &TokenStream) {
    for transition in &mut state.transitions {
        let Trigger::Event(pattern) = &mut transition.trigger else { continue };
        pattern.bindings.push(importer.event_alias());
        pattern
            .alternatives
            .iter_mut()
            .for_each(|alternative| alternative.aliases.push(importer.event_alias()));
        if !first.is_empty() {
            let rest = transition.action.take().map(|action| action.tokens);
            transition.action = content::block(importer, quote!(#first #rest));
        }
    }
    state.children.iter_mut().for_each(|child| name_events(importer, child, first));
}

fn fill(importer: &mut Importer, id: NodeId, state: &mut State) {
    let node = &importer.outline[id];
    let (attributes, children) = grammar(node.element);
    importer.report.attributes(node.element, attributes);
    if attributes.contains(&"initial") {
        state.initial = targets::targets(importer, node.element, "initial", Some(id));
    }
    for child in node.element.children().filter(|&child| !is_in_outline(child)) {
        importer.moment = Moment::Later;
        match child.name() {
            // A top-level `<script>` of an included file runs on entry to the state that includes the file.
            "script" if child.file != node.element.file => read_script(importer, child, state),
            name if !children.contains(&name) => importer.report.misplaced(child, node.element, children),
            "onentry" => state.entry.extend(content::action(importer, child)),
            "onexit" => {
                importer.moment = Moment::Exit;
                state.exit.extend(content::action(importer, child));
            }
            "transition" => state.transitions.extend(read_transition(importer, child)),
            "initial" => read_initial(importer, child, id, state),
            "script" => read_script(importer, child, state),
            _ => {}
        }
    }
    importer.moment = Moment::Later;
    for child in
        node.element.children().filter(|child| child.name() == "invoke" && children.contains(&"invoke"))
    {
        invoke::invoke(importer, child, id, state);
    }
    if node.role == Role::Final {
        finish(importer, id, state);
    }
    state.histories = node.histories.iter().map(|&history| read_history(importer, history)).collect();
    state.children = node.children.iter().map(|&child| read_state(importer, child)).collect();
}

fn read_script<'a>(importer: &mut Importer<'_, 'a>, element: Element<'a>, state: &mut State) {
    let script = content::script(importer, element);
    state.entry.extend(content::block(importer, script));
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

fn read_transition<'a>(importer: &mut Importer<'_, 'a>, element: Element<'a>) -> Option<Transition> {
    let is_sound = importer.report.attributes(element, &["event", "cond", "target", "type"]);
    if is_sound && ["event", "cond", "target"].iter().all(|name| element.attribute(name).is_none()) {
        let problem =
            "is left out, since it would be taken for ever: give it an `event`, a `cond` or a `target`";
        importer.report.warn(IDLE_ELEMENT, element, problem);
        return None;
    }
    let pattern = importer.events.pattern(element);
    importer.moment = if pattern.is_some() { Moment::OnEvent } else { Moment::Later };
    let reenter = !importer.report.has_type(element, "internal", "external");
    let guard = element
        .attribute("cond")
        .map(|text| Code::new(condition::condition(importer, element, text), importer.span));
    let targets = targets::targets(importer, element, "target", None);
    Some(Transition {
        is_when: guard.is_some(),
        guard,
        arms: vec![Arm { reenter: reenter && !targets.is_empty(), targets, ..Arm::default() }],
        action: content::action(importer, element),
        ..Transition::new(importer.span, pattern.map_or(Trigger::Eventless, Trigger::Event))
    })
}

fn read_initial<'a>(importer: &mut Importer<'_, 'a>, element: Element<'a>, id: NodeId, state: &mut State) {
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
fn default_transition<'a>(
    importer: &mut Importer<'_, 'a>,
    parent: Element<'a>,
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

/// Appends code to the entry action of the final state `id` that raises the `done.state` events which it causes.
fn finish(importer: &mut Importer, id: NodeId, state: &mut State) {
    let outline = importer.outline;
    let parent = outline[id].parent.unwrap_or(ROOT);
    let (mut code, element) = (TokenStream::new(), outline[id].element);
    if let Some(done) = importer.events.done(outline, parent) {
        let holder = element.children().find(|child| child.name() == "donedata").unwrap_or(element);
        code.extend(send::with_payload(importer, &done, holder).map(|event| quote!(raise!(#event);)));
    }
    if let Some(outer) = outline[parent].parent.filter(|&outer| outline[outer].role == Role::Parallel)
        && let Some(done) =
            importer.events.done(outline, outer).and_then(|done| importer.events.variant(&done))
    {
        let done = importer.events.plain_value(done);
        let others = outline[outer].children.iter().filter(|&&region| region != parent);
        let others = others.map(|&region| is_done(importer, region));
        code.extend(quote!(if true #(&& #others)* { raise!(#done); }));
    }
    state.entry.extend(content::block(importer, code));
}

/// An expression that tests whether the state `id` is done. `Outline::can_be_done` must hold for `id`.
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
