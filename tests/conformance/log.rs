//! The interpreter's world for the suite's charts, whose only Rust is `log.push("..")`.

use std::time::Duration;

use walkon_compiler::model::interpreter::{Effect, Note, Occasion, World};
use walkon_compiler::model::{Call, Name, StoreId, Stream};

#[derive(Default)]
pub struct Log(pub Vec<String>);

fn unknown(call: &Call) -> ! {
    panic!("this is neither a script nor a log: {:?}", call.text)
}

impl World for Log {
    /// The name of a variant.
    type Event = String;

    fn variant<'a>(&'a self, event: &'a String) -> &'a str {
        event
    }

    fn event(&self, name: &str) -> String {
        name.to_owned()
    }

    fn run(&mut self, call: &Call, _: &Occasion<String>, _: &[bool]) -> Vec<Effect<String>> {
        let (text, mut effects) = (call.text.as_deref().unwrap_or_default().replace(' ', ""), Vec::new());
        for statement in text.split_terminator(';') {
            match statement.strip_suffix(')').and_then(|rest| rest.split_once('(')) {
                Some(("log.push", line)) => self.0.push(line.trim_matches('"').to_owned()),
                Some(("raise!", event)) => effects.push(Effect::Raise(event.to_owned())),
                _ => unknown(call),
            }
        }
        effects
    }

    fn holds(&mut self, call: &Call, _: &Occasion<String>, _: &[bool]) -> bool {
        unknown(call)
    }

    fn delay(&mut self, call: &Call, _: &Occasion<String>, _: &[bool]) -> Duration {
        unknown(call)
    }

    fn numbers(&mut self, call: &Call, _: &Occasion<String>, _: &[bool]) -> Vec<f64> {
        unknown(call)
    }

    fn is_switched_on(&self, _: StoreId, _: &Name) -> bool {
        unreachable!("the suite has no switches")
    }

    fn draw_delay(&mut self, _: Duration, _: Duration, _: bool) -> Duration {
        unreachable!("the suite does not draw")
    }

    fn draw_arm(&mut self, _: Stream, _: &[f64]) -> Option<usize> {
        unreachable!("the suite does not draw")
    }

    fn note(&mut self, _: Note<String>) {}
}
