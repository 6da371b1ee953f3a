//! A hand-written component that logs every call, and emits what it is told to.

use core::time::Duration;

use walkon::{Host, Nanos, StepError, prelude::*};

pub type Log = Vec<String>;

/// Derives nothing, as an event need not.
pub struct Word(pub &'static str);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Probe {
    pub name: &'static str,
    /// Pairs of what it notices (`start`, `timer`, `update` or a word) and the word it then emits.
    pub replies: &'static [(&'static str, &'static str)],
    pub period: Option<Duration>,
    pub finishes_on: &'static str,
    pub power: f32,
    pub seed: u64,
    waited: u64,
    started: bool,
    finished: bool,
}

impl Probe {
    fn notice(&mut self, what: &str, log: &mut Log, host: &mut impl Host<Word>) -> Result<(), StepError> {
        log.push(format!("{}:{what}", self.name));
        self.finished |= what == self.finishes_on;
        let replies = self.replies.iter().filter(|(trigger, _)| *trigger == what);
        replies.for_each(|(_, word)| host.emit(Word(word)));
        Ok(())
    }
}

impl Machine for Probe {
    type Event = Word;
    type Data = Self;

    fn data(&self) -> &Self {
        self
    }

    fn data_mut(&mut self) -> &mut Self {
        self
    }

    fn seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    fn is_finished(&self) -> bool {
        self.finished
    }

    fn time_left(&self) -> Nanos {
        let period = self.period.filter(|_| self.started);
        period.map_or(Nanos::NEVER, Nanos::from).minus(Nanos::new(self.waited))
    }

    fn elapse(&mut self, time: Nanos) {
        self.waited += time.get();
    }
}

impl Step<Log> for Probe {
    fn start_with(&mut self, log: &mut Log, host: &mut impl Host<Word>) -> Result<(), StepError> {
        if core::mem::replace(&mut self.started, true) { Ok(()) } else { self.notice("start", log, host) }
    }

    fn dispatch_with(
        &mut self,
        log: &mut Log,
        word: &Word,
        host: &mut impl Host<Word>,
    ) -> Result<(), StepError> {
        self.notice(word.0, log, host)
    }

    fn fire_with(&mut self, log: &mut Log, host: &mut impl Host<Word>) -> Result<(), StepError> {
        self.waited = 0;
        self.notice("timer", log, host)
    }

    fn update_with(
        &mut self,
        log: &mut Log,
        _: Duration,
        host: &mut impl Host<Word>,
    ) -> Result<(), StepError> {
        self.notice("update", log, host)
    }
}

/// A component with no events, which counts its ticks in any context.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Counter {
    pub ticks: u32,
}

impl Machine for Counter {
    type Event = walkon::NoEvents;
    type Data = Self;

    fn data(&self) -> &Self {
        self
    }

    fn data_mut(&mut self) -> &mut Self {
        self
    }
}

impl<C: ?Sized> Step<C> for Counter {
    fn update_with(
        &mut self,
        _: &mut C,
        _: Duration,
        _: &mut impl Host<Self::Event>,
    ) -> Result<(), StepError> {
        self.ticks += 1;
        Ok(())
    }
}

/// What `step` logs, and the words that reach the host.
pub fn trace(step: impl FnOnce(&mut Log, &mut Vec<Word>) -> Result<(), StepError>) -> (String, String) {
    let (mut log, mut words) = (Log::new(), Vec::new());
    step(&mut log, &mut words).unwrap();
    let words: Vec<_> = words.iter().map(|word| word.0).collect();
    (log.join(" "), words.join(" "))
}

/// NPC 0 of seed 0, started.
pub fn started<N: Npc + Step<Log>>() -> N {
    let mut npc = N::spawn(0, 0).unwrap();
    npc.start(&mut Log::new()).unwrap();
    npc
}
