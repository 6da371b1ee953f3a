//! A context that records what a chart does.

use core::time::Duration;

use walkon::prelude::*;

/// By convention `+A` is an entry and `-A` an exit.
#[derive(Default)]
pub struct Log {
    words: Vec<String>,
    /// For guards to read.
    pub flag: bool,
}

impl Log {
    pub fn say(&mut self, word: impl ToString) {
        self.words.push(word.to_string());
    }

    /// What was said since the last call.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.words).join(" ")
    }

    pub fn start(&mut self, chart: &mut impl Step<Self>) -> String {
        chart.start(self).unwrap();
        self.take()
    }

    pub fn send<M: Step<Self>>(&mut self, chart: &mut M, event: M::Event) -> String {
        chart.dispatch(self, &event).unwrap();
        self.take()
    }

    pub fn tick(&mut self, chart: &mut impl Step<Self>, milliseconds: u64) -> String {
        chart.tick(self, ms(milliseconds)).unwrap();
        self.take()
    }
}

pub fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// The names of a chart's active states.
macro_rules! active {
    ($chart:expr) => {
        Vec::from_iter($chart.active().map(|state| state.name())).join(" ")
    };
}
pub(crate) use active;
