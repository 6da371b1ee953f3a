//! Random edits that need no rebuild: they take all their Rust from the chart as it was first written.
//!
//! An edit may well leave a chart that does not compile. It is then dropped.

use crate::dice::Dice;
use crate::text::{Block, Place, mentions, rename, split_action, words};

pub struct Editor<'a> {
    pub chart: &'a mut Block,
    /// The chart that is derived from it, which must follow a rename.
    pub derived: Option<&'a mut Block>,
    /// The items of the first version.
    pub built: &'a [String],
    pub dice: &'a mut Dice,
    /// For a name that no version has had.
    pub serial: usize,
}

/// `None` if the chart has no place for it.
pub type Edit = fn(&mut Editor) -> Option<()>;

pub const EDITS: &[(&str, Edit)] = &[
    ("retarget", |editor| editor.retarget()),
    ("add a transition", |editor| editor.add_transition()),
    ("copy an item", |editor| editor.copy_item()),
    ("remove an item", |editor| editor.remove_item()),
    ("reorder items", |editor| editor.reorder_items()),
    ("add a block", |editor| editor.add_block()),
    ("add a clause", |editor| editor.add_clause()),
    ("initial", |editor| editor.initial()),
    ("delay", |editor| {
        editor.number(|_, word, _| word.ends_with("ms"), &["2ms", "4ms", "6ms", "9ms", "12ms"])
    }),
    ("chance", |editor| editor.number(|before, _, _| before.ends_with("chance!("), &["0.1", "0.5", "0.9"])),
    ("weight", |editor| editor.number(is_weight, &["1", "2", "5"])),
    ("score, margin or retry", |editor| editor.number(is_clause_number, &["1", "2", "3"])),
    ("add a state", |editor| editor.add_state()),
    ("remove a state", |editor| editor.remove_state()),
    ("move a state", |editor| editor.move_state()),
    ("wrap a state", |editor| editor.wrap_state()),
    ("rename a state", |editor| editor.rename_state()),
    ("change a kind", |editor| editor.change_kind()),
    ("history or resume", |editor| editor.memory()),
];

fn is_weight(before: &str, _: &str, after: &str) -> bool {
    before.contains("one_of")
        && (before.ends_with("{ ") || before.ends_with(", "))
        && after.starts_with(" =>")
}

fn is_clause_number(before: &str, _: &str, _: &str) -> bool {
    ["score ", "margin ", "retry "].contains(&before)
}

/// Whether `item` declares data, which cannot change.
fn is_data(item: &str) -> bool {
    item.starts_with("let ") || item.starts_with("claim ")
}

/// Whether `rust` reads nothing that only its own trigger or block provides.
fn is_free(rust: &str) -> bool {
    !["p", "q", "b", "dt"].iter().any(|input| mentions(rust, input))
}

/// The name that `item` gives to a history or a resume.
fn memory_name(item: &str) -> Option<&str> {
    let rest = ["history ", "deep history ", "resume "].iter().find_map(|word| item.strip_prefix(word))?;
    Some(words(rest)[0].1)
}

impl Editor<'_> {
    fn pick<T: Clone>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let items = Vec::from_iter(items);
        (!items.is_empty()).then(|| self.dice.pick(&items))
    }

    /// A state, or the chart.
    fn place(&mut self) -> Place {
        self.dice.pick(&self.chart.places())
    }

    fn state(&mut self) -> Place {
        self.dice.pick(&self.chart.places()[1..])
    }

    fn state_name(&mut self) -> String {
        let place = self.state();
        self.chart.at(&place).name().to_owned()
    }

    /// A place, and one of its items that is not data.
    fn item(&mut self) -> Option<(Place, usize)> {
        let place = self.place();
        let items = self.chart.at(&place).items.clone();
        Some((place, self.pick((0..items.len()).filter(|&at| !is_data(&items[at])))?))
    }

    fn insert(&mut self, place: &[usize], item: String) {
        let items = &mut self.chart.at_mut(place).items;
        let first = items.iter().rposition(|item| is_data(item)).map_or(0, |last| last + 1);
        items.insert(first + self.dice.below(items.len() - first + 1), item);
    }

    fn target(&mut self) -> String {
        let items = self.chart.all_items();
        let memory = self.pick(items.iter().filter_map(|item| memory_name(item)));
        memory.filter(|_| self.dice.one_in(4)).map_or_else(|| self.state_name(), str::to_owned)
    }

    /// A trigger that is a delay, or an event which the build has heard of.
    fn trigger(&mut self) -> String {
        let is_heard = |event: &&str| self.built.iter().any(|item| item.starts_with(&format!("on {event} ")));
        let events = Vec::from_iter(["A", "B", "C", "D"].into_iter().filter(is_heard));
        match self.pick(events) {
            Some(event) if !self.dice.one_in(3) => format!("on {event}"),
            _ => format!("{} {}ms", self.dice.pick(&["after", "every"]), 2 + self.dice.below(8)),
        }
    }

    fn guard(&mut self) -> Option<String> {
        if self.dice.one_in(4) {
            return Some(format!("is_in!({}) || !is_in!({})", self.state_name(), self.state_name()));
        }
        let guards = self.built.iter().filter_map(|item| {
            let head = item.split_once(" => ").filter(|_| !item.contains("Hit(1 | 2)"))?.0;
            head.strip_prefix("when ").or_else(|| Some(head.split_once(" if ")?.1))
        });
        self.pick(guards.filter(|guard| is_free(guard))).map(str::to_owned)
    }

    fn action(&mut self) -> Option<String> {
        let actions = self.built.iter().filter(|item| is_free(item)).map(|item| split_action(item).1);
        self.pick(actions.filter(|action| !action.is_empty())).map(str::to_owned)
    }

    fn retarget(&mut self) -> Option<()> {
        let ((place, at), target) = (self.item()?, self.target());
        let item = self.chart.at(&place).items[at].clone();
        let (arrow, head) = (item.find("=>")?, split_action(&item).0);
        let is_target = |&(start, word): &(usize, &str)| {
            let is_rust = head[..start].ends_with('(') || head[start + word.len()..].starts_with('(');
            start > arrow && word.starts_with(['S', 'H', 'R']) && !is_rust
        };
        let (start, word) = self.pick(words(head).into_iter().filter(is_target))?;
        self.chart.at_mut(&place).items[at].replace_range(start..start + word.len(), &target);
        Some(())
    }

    fn add_transition(&mut self) -> Option<()> {
        let head = match self.dice.below(8) {
            0 => format!("when {}", self.guard()?),
            1 | 2 => self.trigger(),
            _ => format!("{} if {}", self.trigger(), self.guard()?),
        };
        let action = if self.dice.one_in(3) { ";".to_owned() } else { self.action()? };
        let target = match self.dice.below(8) {
            0 => String::new(),
            1 => format!("one_of {{ 1 => {}, 3 => {} }}", self.target(), self.target()),
            2 => self.dice.pick(&["succeed", "fail", "reconsider"]).to_owned(),
            _ => self.target(),
        };
        let place = self.place();
        self.insert(&place, format!("{head} => {target} {action}"));
        Some(())
    }

    fn copy_item(&mut self) -> Option<()> {
        let (item, place) = (self.pick(self.built.iter().filter(|item| !is_data(item)))?, self.place());
        self.insert(&place, item.clone());
        Some(())
    }

    fn remove_item(&mut self) -> Option<()> {
        let (place, at) = self.item()?;
        self.chart.at_mut(&place).items.remove(at);
        Some(())
    }

    fn reorder_items(&mut self) -> Option<()> {
        let (place, at) = self.item()?;
        let item = self.chart.at_mut(&place).items.remove(at);
        self.insert(&place, item);
        Some(())
    }

    fn add_block(&mut self) -> Option<()> {
        let (place, action, block) = (self.place(), self.action()?, self.dice.pick(&["entry", "exit"]));
        self.insert(&place, format!("{block} {action}"));
        Some(())
    }

    fn add_clause(&mut self) -> Option<()> {
        let (place, number) = (self.state(), 1 + self.dice.below(3));
        let clause = match self.dice.below(7) {
            0 => format!("cooldown {}ms;", 3 * number),
            1 => format!("commit for {}ms;", 3 * number),
            2 => format!("retry {number} after 2ms;"),
            3 => format!("score {number};"),
            4 => format!("margin {number};"),
            5 => format!("requires {};", self.guard()?),
            _ => format!("on done => {};", self.target()),
        };
        self.insert(&place, clause);
        Some(())
    }

    fn initial(&mut self) -> Option<()> {
        let (place, name) = (self.place(), self.state_name());
        self.chart.at_mut(&place).items.retain(|item| !item.starts_with("initial "));
        self.insert(&place, format!("initial {name};"));
        Some(())
    }

    /// Replaces a literal for which `is_wanted` holds, given what is before it and after it.
    fn number(&mut self, is_wanted: fn(&str, &str, &str) -> bool, values: &[&str]) -> Option<()> {
        let (place, at) = self.item()?;
        let item = self.chart.at(&place).items[at].clone();
        let (start, word) = self.pick(words(&item).into_iter().filter(|&(start, word)| {
            word.starts_with(|first: char| first.is_ascii_digit())
                && is_wanted(&item[..start], word, &item[start + word.len()..])
        }))?;
        self.chart.at_mut(&place).items[at].replace_range(start..start + word.len(), self.dice.pick(values));
        Some(())
    }

    fn adopt(&mut self, state: Block) -> Place {
        let mut place = self.place();
        let children = &mut self.chart.at_mut(&place).children;
        let position = self.dice.below(children.len() + 1);
        children.insert(position, state);
        place.push(position);
        place
    }

    fn take_state(&mut self) -> Option<Block> {
        let mut place = self.state();
        let position = place.pop()?;
        let is_last = place.is_empty() && self.chart.children.len() == 1;
        (!is_last).then(|| self.chart.at_mut(&place).children.remove(position))
    }

    /// With a way in and a way out.
    fn add_state(&mut self) -> Option<()> {
        let (name, keyword) =
            (format!("S{}", self.serial), self.dice.pick(&["state", "state", "state", "final"]));
        let mut state = Block::new(keyword, &name);
        state.items.push(format!("entry {}", self.action()?));
        if keyword == "state" {
            state.items.push(format!("{} => {};", self.trigger(), self.target()));
        }
        let (source, way_in) = (self.state(), format!("{} => {name};", self.trigger()));
        self.insert(&source, way_in);
        self.adopt(state);
        Some(())
    }

    /// With every item that names it or something inside it.
    fn remove_state(&mut self) -> Option<()> {
        let state = self.take_state()?;
        let mut gone = Vec::from_iter(state.places().iter().map(|place| state.at(place).name().to_owned()));
        gone.extend(state.all_items().iter().filter_map(|item| memory_name(item)).map(str::to_owned));
        self.forget(&gone);
        Some(())
    }

    fn forget(&mut self, names: &[String]) {
        let stays = |item: &String| is_data(item) || !names.iter().any(|name| mentions(item, name));
        self.chart.for_each(&mut |block| block.items.retain(stays));
    }

    fn move_state(&mut self) -> Option<()> {
        let state = self.take_state()?;
        self.adopt(state);
        Some(())
    }

    /// In a `parallel`, beside a new region, or in a state of its own.
    fn wrap_state(&mut self) -> Option<()> {
        let (place, keyword) = (self.state(), self.dice.pick(&["state", "parallel"]));
        let mut wrapper = Block::new(keyword, &format!("S{}", self.serial));
        wrapper.items.push(format!("{} {}", self.dice.pick(&["entry", "exit"]), self.action()?));
        wrapper.children.push(self.chart.at(&place).clone());
        if keyword == "parallel" {
            let mut region = Block::new("state", &format!("S{}", self.serial + 1));
            region.items.push(format!("every 4ms => {}", self.action()?));
            wrapper.children.push(region);
        }
        *self.chart.at_mut(&place) = wrapper;
        Some(())
    }

    fn rename_state(&mut self) -> Option<()> {
        let (place, new) = (self.state(), format!("S{}", self.serial));
        let (was, _, old) = self.chart.at(&place).heading();
        let (was, old) = (was.to_owned(), old.to_owned());
        for chart in [Some(&mut *self.chart), self.derived.as_deref_mut()].into_iter().flatten() {
            chart.for_each(&mut |block| block.items.iter_mut().for_each(|item| rename(item, &old, &new)));
        }
        let head = &mut self.chart.at_mut(&place).head;
        rename(head, &old, &new);
        let earlier = was.strip_suffix(")] ").map_or("#[was(".to_owned(), |earlier| format!("{earlier}, "));
        head.replace_range(..was.len(), &format!("{earlier}{old})] "));
        Some(())
    }

    fn change_kind(&mut self) -> Option<()> {
        let place = self.state();
        let new = self.dice.pick(&["state", "parallel", "sequence", "select", "final", "failure"]);
        let state = self.chart.at_mut(&place);
        let (was, old, _) = state.heading();
        let keyword = was.len()..was.len() + old.len();
        state.head.replace_range(keyword, new);
        if ["final", "failure"].contains(&new) {
            state
                .items
                .retain(|item| is_data(item) || item.starts_with("entry ") || item.starts_with("exit "));
        }
        Some(())
    }

    /// Adds one, with a way to it, or removes one, or changes its kind.
    fn memory(&mut self) -> Option<()> {
        let (place, keyword) = (self.state(), self.dice.pick(&["history", "deep history", "resume"]));
        let items = &mut self.chart.at_mut(&place).items;
        if let Some(item) = items.iter_mut().find(|item| memory_name(item).is_some()) {
            let name = memory_name(item)?.to_owned();
            *item = format!("{keyword} {name};");
            if self.dice.one_in(3) {
                self.forget(&[name]);
            }
        } else {
            items.push(format!("{keyword} H{};", self.serial));
            let (source, way) = (self.state(), format!("{} => H{};", self.trigger(), self.serial));
            self.insert(&source, way);
        }
        Some(())
    }
}
