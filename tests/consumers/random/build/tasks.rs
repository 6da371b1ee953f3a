//! The parts of a random chart that are about tasks and decisions.
//!
//! Every task that no rule follows gets a way to end and an `on done`, so that few charts are refused.

use crate::chart::Writer;
use crate::code::EVENTS;
use crate::tree::{Flow, Kind};

impl Writer<'_> {
    /// What `id` gets besides the transitions of any state.
    pub fn task_items(&mut self, id: usize) -> Vec<String> {
        let (tree, state) = (self.tree, &self.tree.0[id]);
        let mut items = self.clauses(id);
        if state.has_resume {
            items.push(format!("resume R{id};"));
        }
        if tree.lineage(id).any(|outer| tree.0[outer].has_resume) && self.dice.one_in(5) {
            items.push("restart;".to_owned());
        }
        for kept in tree.all(|state| state.has_resume) {
            let is_outside = !tree.lineage(id).any(|outer| outer == kept);
            if is_outside && (tree.0[kept].parent == state.parent || self.dice.one_in(tree.0.len() / 2)) {
                items.push(format!("{} => R{kept};", self.occasion(id)));
            }
        }
        let is_in_reconsidering = tree.lineage(id).any(|outer| tree.0[outer].flow == Flow::Reconsidering);
        if state.flow == Flow::Reconsidering || (is_in_reconsidering && self.dice.one_in(5)) {
            items.push(format!("{} => reconsider {}", self.occasion(id), self.code(id, None).action()));
        }
        items.extend(self.time_item(id));
        let must_handle = tree.is_task(id) && !tree.is_part(id) && id != 0;
        let ends = if tree.is_task(id) { id != 0 || self.dice.one_in(2) } else { self.dice.one_in(6) };
        if !ends {
            return items;
        }
        let first = self.ending(id);
        items.push(first);
        if id != 0 && self.dice.one_in(2) {
            items.push(self.ending(id));
        }
        if id != 0 && tree.is_task(id) {
            if self.dice.one_in(3) {
                items.push(format!("{} => fail;", self.occasion(id)));
                items.push(self.retry(id));
            }
            items.extend(self.handlers(id, must_handle));
        }
        items
    }

    fn time_item(&mut self, id: usize) -> Option<String> {
        Some(match self.dice.below(16) {
            0 => format!("advance(dt) {}", self.code(id, Some("dt.subsec_millis() % 4")).action()),
            1 => format!(
                "every 6ms staggered => {}",
                self.code(id, Some("self.elapsed().subsec_millis() % 4")).action()
            ),
            2 => {
                let (event, target) = (self.dice.pick(&EVENTS), self.targets(id, None));
                format!("on {event} if self.elapsed().subsec_millis() % 4 != 2 => {target};")
            }
            _ => return None,
        })
    }

    /// A trigger that shadows nothing.
    fn occasion(&mut self, id: usize) -> String {
        let (event, mut code) = (self.dice.pick(&EVENTS), self.code(id, None));
        match code.dice.below(10) {
            // The chart's own ending is rare, or nothing inside would last.
            _ if id == 0 => format!("on {event} if chance!(0.2)"),
            0 => format!("when {}", code.rare_guard()),
            1 => format!("every {}", code.delay()),
            2..=5 => format!("after {}", code.delay()),
            _ => format!("on {event} if {}", code.guard()),
        }
    }

    fn ending(&mut self, id: usize) -> String {
        let verb = match self.dice.below(6) {
            0 => format!("one_of {{ 2 => succeed, 1 => fail, 1 => {} }}", self.targets(id, None)),
            1 | 2 => "fail".to_owned(),
            _ => "succeed".to_owned(),
        };
        let action = if self.dice.one_in(4) { self.code(id, None).action() } else { ";".to_owned() };
        format!("{} => {verb} {action}", self.occasion(id))
    }

    fn retry(&mut self, id: usize) -> String {
        let mut code = self.code(id, None);
        format!("retry {} after {};", code.weight(), code.delay())
    }

    fn handlers(&mut self, id: usize, must_handle: bool) -> Vec<String> {
        let (tree, mut items) = (self.tree, Vec::new());
        for &end in tree.0[id].children.iter().filter(|&&child| tree.0[child].kind == Kind::Final) {
            let (pattern, input) = if tree.0[end].has_argument { ("(q)", Some("*q")) } else { ("", None) };
            let (target, mut code) = (self.targets(id, input), self.code(id, input));
            items.push(format!("on done(S{end}{pattern}) if {} => {target} {}", code.guard(), code.action()));
        }
        if self.dice.one_in(3) {
            let kind = self.dice.pick(&["", "(success)", "(failure)"]);
            let target = match self.dice.below(4) {
                0 => String::new(),
                1 => self.dice.pick(&["succeed", "fail"]).to_owned(),
                _ => self.targets(id, None),
            };
            let mut code = self.code(id, None);
            items.push(format!("on done{kind} if {} => {target} {}", code.guard(), code.action()));
        }
        if must_handle {
            let target = if self.dice.one_in(6) { "fail".to_owned() } else { self.targets(id, None) };
            items.push(format!("on done => {target};"));
        }
        items
    }

    fn clauses(&mut self, id: usize) -> Vec<String> {
        let (tree, mut items) = (self.tree, Vec::new());
        let Some(parent) = tree.0[id].parent else { return items };
        let (around, is_region) = (tree.0[parent].flow, tree.0[parent].kind == Kind::Parallel);
        let mut has_fallback = around != Flow::Free;
        if !is_region && self.dice.one_in(3) {
            // Only later siblings, so that there is no circle.
            let mut later = tree.0[parent].children.clone();
            later.retain(|&sibling| sibling > id);
            let fallback = match self.dice.below(4) {
                0 | 1 if has_fallback || tree.0[id].has_argument => String::new(),
                2 if parent != 0 => "else fail".to_owned(),
                _ if later.is_empty() => "else fail".to_owned(),
                _ => {
                    let sibling = self.dice.pick(&later);
                    format!("else {}", self.target(sibling, parent, None))
                }
            };
            has_fallback |= !fallback.is_empty();
            items.push(format!("requires {} {fallback};", self.code(parent, None).guard()));
        }
        if !is_region && (has_fallback || tree.0[id].kind == Kind::Leaf) && self.dice.one_in(3) {
            let on_failure = if tree.is_task(id) && self.dice.one_in(3) { "on failure" } else { "" };
            items.push(format!("cooldown {} {on_failure};", self.code(id, None).delay()));
        }
        match self.dice.below(10) {
            0 => items.push("commit;".to_owned()),
            1 | 2 => items.push(format!("commit for {};", self.code(id, None).delay())),
            _ => {}
        }
        if matches!(around, Flow::Select | Flow::Reconsidering) && !self.dice.one_in(3) {
            items.push(format!("score {};", self.code(parent, None).number()));
        }
        if tree.0[id].flow == Flow::Reconsidering && self.dice.one_in(2) {
            items.push(format!("margin {};", self.code(id, None).weight()));
        }
        items
    }

    /// An edit about tasks, without its switch.
    pub fn task_edit(&mut self, id: usize) -> String {
        let item = match self.dice.below(7) {
            0 => return format!("remove S{id}: {};", self.dice.pick(&["on done", "on done(failure)"])),
            1 => format!("state New{} {{ after 4ms => succeed; }}", self.dice.below(1000)),
            2 => self.retry(id),
            3 => self.ending(id),
            4 => format!("{} => reconsider;", self.occasion(id)),
            _ => self.clauses(id).join(" "),
        };
        format!("add to S{id} {{ {item} }}")
    }
}
