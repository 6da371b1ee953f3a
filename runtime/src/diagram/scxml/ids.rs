//! Ids and event names that SCXML's schema allows. States, histories and `<send>`s share one space of ids.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, string::String, vec::Vec};

use walkon_model::{Chart, Kind, ROOT, Signal, SignalKind, TransitionId};

pub(super) struct Ids {
    pub states: Vec<String>,
    pub histories: Vec<String>,
    /// By event, an id for each `<send>` of it, if anything cancels it.
    pub sends: BTreeMap<String, Vec<String>>,
    taken: BTreeSet<String>,
}

impl Ids {
    /// A legal name is kept, unless the `done.state.A` that is awaited would match its `done.state.A.B`.
    #[inline]
    pub fn new(chart: &Chart) -> Self {
        let mut awaited = Vec::new();
        for signal in chart.awaited_signals() {
            if signal.kind == SignalKind::Done {
                awaited.push(format!("{}.", legal_id(&chart[signal.state].label)));
            }
        }
        let states = chart.ids().map(|state| {
            let can_be_done = chart[state].kind == Kind::Parallel || !chart.finals_of(state).is_empty();
            let (name, id) = (&*chart[state].label, legal_id(&chart[state].label));
            let clashes = can_be_done && awaited.iter().any(|prefix| id.starts_with(prefix));
            (name, if clashes { id.replace('.', "-") } else { id })
        });
        let histories = chart.histories.iter().map(|history| (&*history.label, legal_id(&history.label)));
        let (names, mut ids): (Vec<_>, Vec<_>) = states.chain(histories).unzip();

        // A name that needs no change has the first claim to its id, and the chart's own name has the last.
        let mut order = Vec::from_iter(0..ids.len());
        order.sort_by_key(|&index| (index == ROOT.0, ids[index] != names[index]));
        let mut taken = BTreeSet::new();
        for index in order {
            ids[index] = claim(&mut taken, ids[index].clone());
        }
        let histories = ids.split_off(chart.states.len());
        Self { states: ids, histories, sends: BTreeMap::new(), taken }
    }

    #[inline]
    pub fn signal_event(&self, Signal { kind, state }: Signal) -> String {
        match kind {
            SignalKind::Done => format!("done.state.{}", self.states[state.0]),
            SignalKind::Entered | SignalKind::Exited => format!("{}-{}", kind.word(), state.0),
        }
    }

    /// Makes ids for `count` `<send>`s of `event`.
    #[inline]
    pub fn add_sends(&mut self, event: &str, count: usize) {
        let ids = (1..=count).map(|number| claim(&mut self.taken, format!("sent-{event}.{number}")));
        self.sends.insert(event.into(), ids.collect());
    }
}

/// No variant's name has a hyphen, so the chart's own events cannot clash with it.
#[inline]
pub(super) fn timer_event(transition: TransitionId) -> String {
    format!("timer-{}", transition.0)
}

#[inline]
fn claim(taken: &mut BTreeSet<String>, mut id: String) -> String {
    while !taken.insert(id.clone()) {
        id.push('_');
    }
    id
}

/// An id is also part of an event's name, `done.state.ID`, so it keeps the rules for both.
#[inline]
pub(super) fn legal_id(name: &str) -> String {
    let parts = name.split('.').map(|part| if part.is_empty() { "_".into() } else { legal_event(part) });
    let id = Vec::from_iter(parts).join(".");
    if id.starts_with(is_letter) { id } else { format!("_{id}") }
}

/// Writes any other character as its code between hyphens, which no variant's name has.
#[inline]
pub(super) fn legal_event(name: &str) -> String {
    let mut legal = String::new();
    for letter in name.chars() {
        if is_letter(letter) || letter.is_ascii_digit() || letter == '-' {
            legal.push(letter);
        } else {
            legal += &format!("-{:X}-", u32::from(letter));
        }
    }
    legal
}

/// Schemas go by the letters of Unicode 2.0, which are fewer than Rust's. These are its main alphabets.
#[rustfmt::skip]
#[inline]
fn is_letter(letter: char) -> bool {
    matches!(letter,
        'A'..='Z' | 'a'..='z' | '_' | 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ı' | 'Ĵ'..='ľ' | 'Ł'..='ň' | 'Ŋ'..='ž'
        | '\u{386}' | '\u{388}'..='\u{38a}' | '\u{38c}' | '\u{38e}'..='\u{3a1}' | '\u{3a3}'..='\u{3ce}' // Greek
        | '\u{401}'..='\u{40c}' | '\u{40e}'..='\u{44f}' | '\u{451}'..='\u{45c}' | '\u{45e}'..='\u{481}' // Cyrillic
        | '\u{5d0}'..='\u{5ea}' | '\u{621}'..='\u{63a}' | '\u{641}'..='\u{64a}' // Hebrew and Arabic
        | '\u{3041}'..='\u{3094}' | '\u{30a1}'..='\u{30fa}' // Kana
        | '\u{4e00}'..='\u{9fa5}' | '\u{ac00}'..='\u{d7a3}' // Han and Hangul
    )
}
