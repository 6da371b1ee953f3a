//! Writes a tree of states in the chart language, with random transitions, blocks and edits.

use crate::code::{Code, EVENTS};
use crate::dice::Dice;
use crate::tree::{Flow, Kind, Tree};

pub struct Writer<'a> {
    pub tree: &'a Tree,
    pub dice: &'a mut Dice,
    pub has_tasks: bool,
}

/// A number that code can read besides the context and the data.
type Input = Option<&'static str>;

impl Writer<'_> {
    pub fn code(&mut self, state: usize, input: Input) -> Code<'_> {
        Code { tree: self.tree, dice: self.dice, state, input }
    }

    fn any_state(&mut self) -> usize {
        1 + self.dice.below(self.tree.0.len() - 1)
    }

    /// Limits that are low enough to be reached.
    pub fn limits(&mut self) -> String {
        let [steps, queue, deferred, sent] = [6, 3, 2, 2].map(|least| least + self.dice.below(least));
        // Each ending takes a step or two of its own.
        let steps = if self.has_tasks { 2 * steps } else { steps };
        format!("limits {{ steps: {steps}, queue: {queue}, deferred: {deferred}, sent: {sent} }}")
    }

    fn state(&mut self, id: usize) -> String {
        let state = &self.tree.0[id];
        let word = match (state.kind, state.flow) {
            (Kind::Parallel, _) => "parallel",
            (Kind::Final, _) if state.is_failure => "failure",
            (Kind::Final, _) => "final",
            (_, Flow::Free) => "state",
            (_, Flow::Sequence) => "sequence",
            (_, Flow::Select | Flow::Reconsidering) => "select",
        };
        let rest = match state.kind {
            _ if state.has_argument => format!("(x{id}: u32)"),
            Kind::SubChart => format!(" = {}Inner", self.dice.pick(&["", "private ", "private "])),
            _ => String::new(),
        };
        format!("{word} S{id}{rest} {{\n{}}}", self.body(id))
    }

    /// What is inside the braces of a state, or of the chart.
    pub fn body(&mut self, id: usize) -> String {
        let (state, mut items) = (&self.tree.0[id], Vec::new());
        // Most states of a large chart are bare, to keep its build short.
        let is_bare = self.tree.0.len() > 100 && state.children.is_empty() && !self.dice.one_in(4);
        if state.has_data && !state.has_argument {
            let value = state.parent.map_or("1".to_owned(), |parent| self.code(parent, None).number());
            items.push(format!("let x{id}: u32 = {value};"));
        }
        if state.kind == Kind::Compound && state.flow == Flow::Free && self.dice.one_in(4) {
            items.push(format!("initial S{};", self.default_inside(id)));
        }
        if state.has_history {
            let default = if !self.dice.one_in(4) {
                format!(" => S{}", self.default_inside(id))
            } else {
                String::new()
            };
            items.push(format!("{}history H{id}{default};", self.dice.pick(&["", "deep "])));
        }
        for block in ["entry", "exit"] {
            if !is_bare && self.dice.one_in(4) {
                items.push(format!("{block} {}", self.code(id, None).action()));
            }
        }
        // Few states have arguments, so few bindings would reach one by chance.
        if id == 0
            && let Some(taker) = self.tree.all(|state| state.has_argument).first()
        {
            let action = self.code(id, Some("b")).action();
            items.push(format!("on C if let b = random!(0..4_u32) && b != 0 => S{taker}(b) {action}"));
        }
        // Chance alone may never lead to the far end of a large chart.
        if id == 0 && self.tree.0.len() > 100 {
            let far = self.tree.0.len() - 1 - self.dice.below(20);
            items.push(format!("every 9ms if chance!(0.2) => {};", self.target(far, id, None)));
        }
        if self.has_tasks && state.kind != Kind::Final && (!is_bare || self.tree.is_task(id)) {
            items.extend(self.task_items(id));
        }
        if !is_bare && state.kind != Kind::Final {
            items.extend(self.behaviour(id));
        }
        items.extend(state.children.iter().map(|&child| self.state(child)));
        items.iter().map(|item| format!("{item}\n")).collect()
    }

    fn default_inside(&mut self, id: usize) -> usize {
        let mut inside = self.tree.descendants(id);
        inside.retain(|&inner| !self.tree.0[inner].has_argument && self.tree.0[inner].kind != Kind::Final);
        self.dice.pick(&inside)
    }

    fn behaviour(&mut self, id: usize) -> Vec<String> {
        let mut items = Vec::new();
        if self.dice.one_in(10) {
            items.push(format!("during(dt) {}", self.code(id, Some("dt.subsec_millis() % 4")).action()));
        }
        if self.dice.one_in(8) {
            // Without a guard it may shadow a transition, and a large chart is slow to draw again.
            let hit = if self.tree.0.len() > 100 { "Hit(1 | 2) if chance!(0.7)" } else { "Hit(1 | 2)" };
            items.push(format!(
                "defer {}{};",
                self.dice.pick(&["", "latest "]),
                self.dice.pick(&["A | B if chance!(0.7)", hit, "C if *n != 1"])
            ));
        }
        items.extend(self.move_within_region(id));
        if self.tree.0[id].has_history && self.dice.one_in(2) {
            let reenter = if self.tree.0[id].kind == Kind::Compound { "reenter" } else { "" };
            items.push(format!("on Hit(1 | 2) if chance!(0.7) => {reenter} H{id};"));
        }
        if self.tree.0[id].kind == Kind::Compound && self.dice.one_in(6) {
            items.push(format!("when chance!(0.2) => S{};", self.default_inside(id)));
        }
        // Only the last can be without a guard, or it might shadow the others.
        let count = 1 + self.dice.below(if self.tree.0.len() > 100 { 1 } else { 2 });
        // A task has transitions already, and too many would always interrupt it.
        let count = if self.has_tasks { count - usize::from(self.tree.is_task(id)) } else { count };
        items.extend((1..=count).map(|number| self.transition(id, number < count)));
        if self.tree.can_be_done(id) && !self.has_tasks {
            items.push(format!("on done => {};", self.targets(id, None)));
        }
        items
    }

    /// `D` is kept for leaves that stay in their regions, which the generator handles in a way of its own.
    fn move_within_region(&mut self, id: usize) -> Option<String> {
        let (tree, parent) = (self.tree, &self.tree.0[self.tree.0[id].parent?]);
        let is_in_region = tree.lineage(id).any(|outer| tree.0[outer].kind == Kind::Parallel);
        if !is_in_region || tree.0[id].kind != Kind::Leaf || parent.kind != Kind::Compound {
            return None;
        }
        let sibling = self.dice.pick(&parent.children);
        let (target, mut code) = (self.target(sibling, id, None), self.code(id, None));
        Some(match code.dice.below(6) {
            0 => "defer D;".to_owned(),
            1 | 2 => format!("on D if {} => {target} {}", code.guard(), code.action()),
            _ => format!("on D => {target};"),
        })
    }

    fn transition(&mut self, source: usize, needs_guard: bool) -> String {
        let (event, other) = (self.dice.pick(&EVENTS[..3]), self.any_state());
        let (trigger, input) = match self.dice.below(24) {
            0 => (format!("on entered(S{other})"), None),
            1 => (format!("on exited(S{other})"), None),
            2..=4 => (format!("after {}", self.code(source, None).delay()), None),
            5 | 6 => (format!("every {}", self.code(source, None).delay()), None),
            7..=9 => return self.eventless(source, needs_guard),
            10 | 11 => ("on Hit(p)".to_owned(), Some("*p")),
            12 => ("on Hit(1 | 2)".to_owned(), None),
            13 => (format!("on {event} | Hit"), None),
            14 if self.dice.one_in(2) => ("on _".to_owned(), None),
            _ => (format!("on {event}"), None),
        };
        // A guard that also tests a payload has one fixed form.
        if trigger != "on Hit(1 | 2)" && self.dice.one_in(8) {
            return self.binding(source, &trigger, input);
        }
        let has_guard = needs_guard || self.dice.one_in(5);
        let guard = match has_guard {
            false => String::new(),
            // A guard that also tests a payload is never a script.
            true if trigger == "on Hit(1 | 2)" => " if chance!(0.7)".to_owned(),
            true => format!(" if {}", self.code(source, input).guard()),
        };
        // What the chart itself does is mostly a reaction, or nothing inside would last.
        let has_target = if source == 0 { self.dice.one_in(3) } else { !self.dice.one_in(5) };
        let targets = if has_target { self.arms(source, input) } else { String::new() };
        let has_action = !has_target || self.dice.one_in(2);
        let action = if has_action { self.code(source, input).action() } else { ";".to_owned() };
        format!("{trigger}{guard} => {targets} {action}")
    }

    /// A transition whose guard binds `b`, which a weight cannot read.
    fn binding(&mut self, source: usize, trigger: &str, input: Input) -> String {
        let guard = format!("let b = {} && b != {}", self.code(source, input).number(), self.dice.below(4));
        let targets = match self.dice.below(4) {
            0 => String::new(),
            1 => format!(
                "one_of {{ 1 => {}, 2 => {} }}",
                self.targets(source, Some("b")),
                self.targets(source, Some("b"))
            ),
            _ => self.targets(source, Some("b")),
        };
        let mut code = self.code(source, Some("b"));
        let action = if code.dice.one_in(3) { code.action() } else { code.action_reading("b") };
        format!("{trigger} if {guard} => {targets} {action}")
    }

    fn eventless(&mut self, source: usize, needs_guard: bool) -> String {
        let is_always = !needs_guard && self.tree.0[source].kind == Kind::Leaf && self.dice.one_in(2);
        let trigger = if is_always {
            "always".to_owned()
        } else {
            format!("when {}", self.code(source, None).rare_guard())
        };
        format!("{trigger} => {} {}", self.arms(source, None), self.code(source, None).action())
    }

    fn arms(&mut self, source: usize, input: Input) -> String {
        if !self.dice.one_in(6) {
            return self.targets(source, input);
        }
        let mut arm = || format!("{} => {}", self.code(source, input).weight(), self.targets(source, input));
        format!("one_of {} {{ {}, {} }}", if source % 2 == 1 { "no_repeat" } else { "" }, arm(), arm())
    }

    /// Mostly a sibling, so that regions move side by side.
    pub fn targets(&mut self, source: usize, input: Input) -> String {
        let (tree, inside) = (self.tree, self.tree.descendants(source));
        let parallels = tree.all(|state| state.kind == Kind::Parallel);
        let histories = tree.all(|state| state.has_history);
        let siblings = &tree.0[tree.0[source].parent.unwrap_or(0)].children;
        let (prefix, states) = match self.dice.below(12) {
            0 | 1 if !histories.is_empty() => return format!("H{}", self.dice.pick(&histories)),
            2 if !parallels.is_empty() => {
                let regions = &tree.0[self.dice.pick(&parallels)].children[..2];
                let mut pick = |&region| self.dice.pick(&[vec![region], tree.descendants(region)].concat());
                ("", regions.iter().map(&mut pick).collect())
            }
            3 if source != 0 && !inside.is_empty() => ("reenter ", vec![self.dice.pick(&inside)]),
            4..=6 if !inside.is_empty() => ("", vec![self.dice.pick(&inside)]),
            7 | 8 => ("", vec![self.any_state()]),
            _ => ("", vec![self.dice.pick(siblings)]),
        };
        match &states.into_iter().map(|id| self.target(id, source, input)).collect::<Vec<_>>()[..] {
            [target] => format!("{prefix}{target}"),
            several => format!("[{}]", several.join(", ")),
        }
    }

    pub fn target(&mut self, id: usize, source: usize, input: Input) -> String {
        if self.tree.0[id].has_argument {
            format!("S{id}({})", self.code(source, input).number())
        } else {
            format!("S{id}")
        }
    }

    /// An edit for a derived chart, which is often a switch.
    pub fn edit(&mut self) -> String {
        let (id, other) = (self.any_state(), self.any_state());
        let edit = match self.dice.below(if self.has_tasks { 18 } else { 9 }) {
            9.. => self.task_edit(id),
            0 => format!("add to S{id} {{ {} }}", self.behaviour(id).join("\n")),
            1 => format!("remove S{id}: any;"),
            2 => format!("remove state S{id};"),
            3 => format!("redirect S{id}: any to S{other};"),
            4 => format!("guard S{id}: any if {};", self.code(0, None).guard()),
            5 | 6 => format!("scale timers by {};", self.dice.pick(&["0.5", "1.5", "self.x0"])),
            _ => format!(
                "reset S{id} {};",
                self.dice.pick(&["every 6ms", "after 4ms", "on A", "on B if *n != 1"])
            ),
        };
        format!("{}{edit}", self.dice.pick(&["", "maybe left: ", "maybe right: "]))
    }
}
