//! A chart as the page reads it: `Chart` in `page/types.mjs`.

use walkon::outline::{Arm, Code, History, Outline, State, StateKind, Target, Transition};

use crate::json::{ToJson, object};

impl ToJson for Outline {
    fn write(&self, out: &mut String) {
        let Self { name, module, base, states, histories, transitions, .. } = self;
        object! {
            name: name, module: module, base: base, states: states, histories: histories, transitions: transitions,
        }
        .write(out);
    }
}

impl ToJson for State {
    fn write(&self, out: &mut String) {
        let kind = match self.kind {
            StateKind::Parallel => "parallel",
            StateKind::Final => "final",
            _ => "state",
        };
        object! {
            name: self.name, kind: kind, parent: self.parent, children: self.children, docs: self.docs,
            subChart: self.sub_chart, madeBy: self.made_by, initial: self.initial,
            entry: self.entry, exit: self.exit, during: self.during,
        }
        .write(out);
    }
}

impl ToJson for History {
    fn write(&self, out: &mut String) {
        object! { name: self.name, owner: self.owner, isDeep: self.is_deep, targets: self.default }
            .write(out);
    }
}

impl ToJson for Transition {
    fn write(&self, out: &mut String) {
        object! {
            source: self.source, trigger: self.trigger_text, guards: self.guards, onlyIf: self.only_if,
            arms: self.arms, action: self.action, location: self.location.to_string(), madeBy: self.made_by,
        }
        .write(out);
    }
}

impl ToJson for Arm {
    fn write(&self, out: &mut String) {
        object! { weight: self.weight, targets: self.targets, onlyIf: self.only_if }.write(out);
    }
}

impl ToJson for Code {
    fn write(&self, out: &mut String) {
        let location = self.location.to_string();
        object! { text: self.text, location: location, onlyIf: self.only_if, emits: self.emits }.write(out);
    }
}

impl ToJson for Target {
    fn write(&self, out: &mut String) {
        match self {
            Self::State(index) => format!("s{index}").write(out),
            Self::History(index) => format!("h{index}").write(out),
            _ => unreachable!("walkon and its inspector are of one release"),
        }
    }
}
