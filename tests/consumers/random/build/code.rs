//! Random guards, actions and delays. Each is a script, or has one of the forms that `src/world.rs` knows.

use crate::dice::Dice;
use crate::tree::Tree;

pub const EVENTS: [&str; 4] = ["A", "B", "C", "D"];

/// Writes the Rust of one place in a chart.
pub struct Code<'a> {
    pub tree: &'a Tree,
    pub dice: &'a mut Dice,
    /// The state that it is written in.
    pub state: usize,
    /// A number that the trigger or the block provides.
    pub input: Option<&'static str>,
}

impl Code<'_> {
    /// The context, or data that is in scope.
    fn place(&mut self) -> String {
        let owners = self.tree.lineage(self.state).filter(|&id| self.tree.0[id].has_data);
        let places: Vec<_> = owners.map(|id| format!("self.x{id}")).chain(["*n".to_owned()]).collect();
        self.dice.pick(&places)
    }

    /// A `u32` below 4.
    pub fn number(&mut self) -> String {
        match (self.dice.below(6), self.input) {
            (0..=2, Some(input)) => input.to_owned(),
            (3, _) => "random!(0..4_u32)".to_owned(),
            (4, _) => format!("u32::from({})", self.is_in()),
            _ => self.place(),
        }
    }

    fn is_in(&mut self) -> String {
        format!("is_in!(S{})", 1 + self.dice.below(self.tree.0.len() - 1))
    }

    fn test(&mut self) -> String {
        match self.dice.below(5) {
            0 => self.is_in(),
            1 => format!("{} || !{}", self.is_in(), self.is_in()),
            2 => format!("!({} && {})", self.is_in(), self.is_in()),
            _ => format!("!{}", self.is_in()),
        }
    }

    /// A guard that holds more often than not.
    pub fn guard(&mut self) -> String {
        match self.dice.below(3) {
            0 => self.test(),
            1 => "chance!(0.7)".to_owned(),
            _ => format!("{} != {}", self.number(), self.dice.below(4)),
        }
    }

    /// A guard that is mostly false, so that a `when` does not always loop.
    pub fn rare_guard(&mut self) -> String {
        match self.dice.below(4) {
            0 => self.is_in(),
            1 => format!("*n == {}", 1 + self.dice.below(3)),
            _ => "chance!(0.2)".to_owned(),
        }
    }

    /// A block that emits something, so that the trace shows when it has run.
    pub fn action(&mut self) -> String {
        if self.dice.one_in(2) {
            return format!("{{ emit!({}); {} }}", self.dice.pick(&EVENTS), self.script_statement());
        }
        let number = self.number();
        self.action_reading(&number)
    }

    /// The same, showing `number`.
    pub fn action_reading(&mut self, number: &str) -> String {
        format!("{{ emit!(Did({}, {number})); {} }}", self.dice.below(1000), self.rust_statement())
    }

    fn script_statement(&mut self) -> String {
        let event = self.dice.pick(&EVENTS);
        match self.dice.below(9) {
            0 | 1 => format!("raise!({event});"),
            2 => format!("send!({event});"),
            3 => format!("send!({event}, {}ms);", 2 * self.dice.below(8)),
            4 => format!("cancel!({event}); cancel!(Hit);"),
            5 => format!("if {} {{ {} }} else {{ emit!({event}); }}", self.test(), self.script_statement()),
            6 => format!("cancel!(deferred {event}); cancel!(deferred Hit);"),
            _ => String::new(),
        }
    }

    fn rust_statement(&mut self) -> String {
        match self.dice.below(6) {
            0 => format!("raise!(Hit({}));", self.number()),
            1 => format!("send!(Hit({}), delay({}));", self.number(), self.number()),
            _ => format!("{} ^= {};", self.place(), self.number()),
        }
    }

    /// Delays are even, so that timers often fall due together.
    pub fn delay(&mut self) -> String {
        let time = 2 + 2 * self.dice.below(5);
        match self.dice.below(7) {
            0 => format!("{time}ms..12ms"),
            1 => format!("{time}ms..=12ms"),
            2 => format!("delay({})", self.number()),
            3 => format!("delay({})..=delay({})", self.number(), self.number()),
            _ => format!("{time}ms"),
        }
    }

    pub fn weight(&mut self) -> String {
        if self.dice.one_in(3) { self.number() } else { (1 + self.dice.below(3)).to_string() }
    }
}
