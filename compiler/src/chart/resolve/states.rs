//! Adds states to a chart in two passes: first their names and the tree, and then, once all names
//! are known, what is in them.

use std::mem::take;

use walkon_model::{Call, Flow, History, HistoryId, Input, Kind, Purpose, ROOT, State, StateId};

use super::code::{Draft, Role, rewrite, statements};
use super::renames::{former_labels, texts};
use super::resolver::{Named, Resolver};
use super::transition::transition;
use super::{claims, clauses, data, import, parameters, targets};
use crate::chart::rust::Output;
use crate::chart::tree::{self, Code};
use crate::syntax::quotation::location;
use crate::syntax::tokens::plain;

/// What is in a state, to resolve once all names are known.
pub struct Body {
    state: StateId,
    written: tree::State,
    /// Which of the state's stores holds the written fields.
    store: Option<usize>,
    /// Whether an edit adds it to a state that was there before.
    is_addition: bool,
}

pub(super) fn add_root(resolver: &mut Resolver, written: tree::State) {
    let mut bodies = Vec::new();
    add(resolver, written, None, &mut bodies);
    fill(resolver, bodies);
}

/// Adds `content` to a state that exists.
pub fn extend(resolver: &mut Resolver, id: StateId, mut content: tree::State) {
    if !resolver.origin.switches.is_empty() {
        claims::refuse(
            resolver,
            &mut content,
            "a `claim` cannot be a switch: add a state that has it, or derive a second chart",
        );
    }
    let mut bodies = Vec::new();
    add_content(resolver, id, content, &mut bodies);
    bodies[0].is_addition = true;
    fill(resolver, bodies);
}

/// The first pass over `written` and its descendants. It leaves their `bodies` for [`fill`].
pub fn add(
    resolver: &mut Resolver,
    mut written: tree::State,
    parent: Option<StateId>,
    bodies: &mut Vec<Body>,
) -> StateId {
    let id = StateId(resolver.chart.states.len());
    refuse_misplaced(resolver, &mut written, parent);
    let (docs, mut was) = (written.attributes.doc_lines(), take(&mut written.attributes.was));
    let mut name = resolver.rust.declare(&written.name, take(&mut written.attributes));
    if let Some(parent) = parent {
        name = resolver.declare(name, Named::State(id));
        resolver.chart[parent].children.push(id);
    }
    let mut state = State::new(written.kind, name, take(&mut written.label).into());
    state.former_labels = texts(former_labels(resolver, state.name.plain(), &mut was));
    (state.was, state.docs, state.made_by) =
        (resolver.rust.names(&was), docs, resolver.origin.made_by.clone());
    (state.parent, state.end, state.may_be_unreachable) = (parent, id, written.may_be_unreachable);
    (state.flow, state.is_failure) = (written.flow, written.is_failure && written.kind == Kind::Final);
    state.location = location(written.name.span());
    resolver.chart.states.push(state);
    add_content(resolver, id, written, bodies);
    id
}

/// Adds the data, histories and children of `written` to the state `id`.
fn add_content(resolver: &mut Resolver, id: StateId, mut written: tree::State, bodies: &mut Vec<Body>) {
    claims::refuse_misplaced(resolver, id, &mut written);
    let store = data::add_store(resolver, id, &written.fields);
    written.allowed.iter().for_each(|&lint| resolver.chart[id].allowed.push(lint.into()));
    if let Some(base) = &written.sub_chart {
        resolver.chart[id].is_private = written.is_private;
        import::embed(resolver, id, base);
    }
    add_histories(resolver, id, &mut written);
    let children = take(&mut written.children);
    bodies.push(Body { state: id, written, store, is_addition: false });
    for child in children {
        add(resolver, child, Some(id), bodies);
    }
}

fn add_histories(resolver: &mut Resolver, owner: StateId, written: &mut tree::State) {
    let is_leaf = written.children.is_empty() && resolver.chart[owner].children.is_empty();
    for mut history in take(&mut written.histories) {
        let name = &written.name;
        let problem = match (owner, history.resumes) {
            (ROOT, false) => Some(
                "the chart itself is never left, so this history would remember nothing: move it into a state".into(),
            ),
            (ROOT, true) => Some(format!(
                "a chart has no `resume` of its own: put it on the state that uses the chart, as in `state S = {name} {{ .. }}`"
            )),
            (_, false) => is_leaf.then(|| {
                format!("`{name}` has no child states for this history to remember: move it to the parent state")
            }),
            _ if resolver.chart[owner].kind == Kind::Final => {
                Some(format!("`{name}` is final, so nothing in it is ever under way: move this `resume` to its parent"))
            }
            _ if resolver.chart.resume_of(owner).is_some() => Some(format!("`{name}` already has a `resume`: use that one")),
            _ if !history.default.is_empty() => {
                Some(format!("with nothing kept, a `resume` enters `{name}` by default: remove the `=>`, and use `initial`"))
            }
            _ => None,
        };
        if let Some(problem) = problem {
            resolver.diagnostics.error(history.name.span(), problem);
            resolver.names.add(&plain(&history.name), Named::Refused);
            continue;
        }
        let (id, name) = (HistoryId(resolver.chart.histories.len()), resolver.rust.name(&history.name));
        let name = resolver.declare(name, Named::History(id));
        let former_labels = texts(former_labels(resolver, name.plain(), &mut history.was));
        resolver.chart[owner].histories.push(id);
        resolver.chart.histories.push(History {
            label: name.plain().to_owned().into(),
            former_labels,
            was: resolver.rust.names(&history.was),
            name,
            owner,
            deep: history.deep,
            resumes: history.resumes,
            default: Vec::new(),
            default_action: None,
        });
        written.histories.push(history);
    }
}

/// Reports what cannot stand where it does, and takes it out of `written`.
fn refuse_misplaced(resolver: &mut Resolver, written: &mut tree::State, parent: Option<StateId>) {
    let (name, diagnostics) = (&written.name, &mut *resolver.diagnostics);
    if let Some(base) = &written.sub_chart {
        if written.kind != Kind::State || written.flow != Flow::Free {
            diagnostics.error(base.span, "only a `state` can be a chart: put it inside this one");
            (written.kind, written.flow) = (Kind::State, Flow::Free);
        }
        if let Some(child) = written.children.first() {
            let message = format!(
                "the states of `{name}` are those of its chart: move this one out, or derive a chart that has it"
            );
            diagnostics.error(child.name.span(), message);
        }
    }
    if written.kind == Kind::Parallel && written.children.is_empty() {
        let message =
            format!("`{name}` is parallel but has no regions: give it child states, or make it a `state`");
        diagnostics.error(name.span(), message);
        written.kind = Kind::State;
    }
    if written.kind != Kind::Final {
        return;
    }
    if let Some(child) = written.children.first() {
        diagnostics.error(
            child.name.span(),
            format!("`{name}` is final, so it cannot hold states: make it a `state`"),
        );
        written.kind = Kind::State;
        return;
    }
    if parent.is_some_and(|parent| resolver.chart[parent].kind == Kind::Parallel) {
        let message = format!(
            "a region cannot be final: put `{name}` inside one, as in `state Region {{ final {name} {{}} }}`"
        );
        diagnostics.error(name.span(), message);
    }
    for transition in take(&mut written.transitions) {
        if transition.purpose != Purpose::Transition {
            written.transitions.push(transition);
            continue;
        }
        let message = format!(
            "no transition can leave `{name}`, which is final: make it a `state`, or react with `on done` in its parent"
        );
        diagnostics.error(transition.span, message);
    }
    if parent == Some(ROOT) {
        for during in &[take(&mut written.during), take(&mut written.advance)].concat() {
            diagnostics.error(
                during.code.span,
                format!("`{name}` finishes the chart, so this would never run: use `entry`"),
            );
        }
    }
}

/// The second pass: resolves the content of states that have been added to the tree.
pub fn fill(resolver: &mut Resolver, bodies: Vec<Body>) {
    let numbers = resolver.renumber();
    for mut body in bodies {
        if let Some(id) = numbers.state(body.state) {
            clauses::fill(resolver, id, &mut body.written, body.is_addition);
            fill_defaults(resolver, id, &body.written);
            fill_state(resolver, id, body);
        }
    }
    resolver.chart.link();
}

fn fill_defaults(resolver: &mut Resolver, id: StateId, written: &tree::State) {
    if !written.initial.is_empty() {
        resolver.chart[id].initial = targets::defaults(resolver, id, &written.initial, None);
    }
    if let Some(code) = &written.initial_action {
        resolver.chart[id].initial_action =
            Some(block(resolver, Draft::new(Role::Action, "initial", id), code));
    }
    for written in &written.histories {
        let (chart, name) = (&resolver.chart, plain(&written.name));
        let Some(&history) = chart[id].histories.iter().find(|&&history| chart[history].name.plain() == name)
        else {
            continue;
        };
        resolver.chart.histories[history.0].default =
            targets::defaults(resolver, id, &written.default, Some(history));
        if let Some(code) = &written.default_action {
            let action = block(resolver, Draft::new(Role::Action, "default", id), code);
            resolver.chart.histories[history.0].default_action = Some(action);
        }
    }
}

fn fill_state(resolver: &mut Resolver, id: StateId, Body { written, store, is_addition, .. }: Body) {
    if let Some(store) = store {
        data::fill_store(resolver, resolver.chart[id].stores[store], &written.fields);
    }
    parameters::give_values(resolver, id, &written);
    for (name, value) in &written.settings {
        data::set(resolver, id, name, value);
    }
    let switches = if is_addition { resolver.origin.switches.clone() } else { Vec::new() };
    let switched = |call: Call| Call { only_if: switches.clone(), ..call };
    // An edit's blocks follow the state's own. A sub-chart's are already there, and lie further in.
    let place = |blocks: &[Call], index: usize| if is_addition { blocks.len() } else { index };
    for (index, code) in written.entry.iter().enumerate() {
        let call = switched(block(resolver, Draft::new(Role::Action, "entry", id), code));
        let entry = &mut resolver.chart[id].entry;
        entry.insert(place(entry, index), call);
    }
    for code in &written.exit {
        let call = switched(block(resolver, Draft::new(Role::Action, "exit", id), code));
        resolver.chart[id].exit.push(call);
    }
    for (word, blocks) in [("during", &written.during), ("advance", &written.advance)] {
        for (index, written) in blocks.iter().enumerate() {
            let mut draft = Draft::new(Role::Action, word, id);
            draft.input = written.dt.clone().map(|name| (Input::Dt, name));
            let (call, state) = (switched(block(resolver, draft, &written.code)), &mut resolver.chart[id]);
            let calls = if word == "during" { &mut state.during } else { &mut state.advance };
            calls.insert(place(calls, index), call);
        }
    }
    // An edit's transitions beat the state's own, as a sub-chart's do.
    let mut place = if is_addition { 0 } else { resolver.chart[id].transitions.len() };
    for written in written.transitions {
        if let Some(mut transition) = transition(resolver, id, written) {
            transition.only_if = switches.clone();
            resolver.chart[id].transitions.insert(place, transition);
            place += 1;
        }
    }
}

fn block(resolver: &mut Resolver, mut draft: Draft, code: &Code) -> Call {
    draft.allows = code.allows.clone();
    let body = statements(rewrite(resolver, &mut draft, &code.tokens));
    draft.finish(resolver, Output::Nothing, body)
}
