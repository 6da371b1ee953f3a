//! Finds former names, given in `#[was(..)]`, that clash with other names and so would make a save ambiguous.

use alloc::vec::Vec;

use super::fault::{Fault, Problem};
use crate::chart::Chart;
use crate::name::Name;

pub fn check(chart: &Chart, faults: &mut Vec<Fault>) {
    let mut names = Names::default();
    for state in &chart.states[1..] {
        names.add(&state.name, &state.was);
    }
    for history in &chart.histories {
        names.add(&history.name, &history.was);
    }
    names.check(faults);
    for state in &chart.states {
        let mut names = Names::default();
        for &store in &state.stores {
            for field in &chart[store].fields {
                names.add(&field.name, &field.was);
            }
        }
        names.check(faults);
    }
}

/// Names that a save must tell apart.
#[derive(Default)]
struct Names<'a> {
    current: Vec<&'a Name>,
    former: Vec<&'a Name>,
}

impl<'a> Names<'a> {
    fn add(&mut self, name: &'a Name, was: &'a [Name]) {
        self.current.push(name);
        for former in was {
            self.former.push(former);
        }
    }

    fn check(self, faults: &mut Vec<Fault>) {
        for (index, former) in self.former.iter().enumerate() {
            if self.current.contains(former) || self.former[..index].contains(former) {
                faults
                    .push(Fault { problem: Problem::FormerNameTaken((*former).clone()), site: former.site });
            }
        }
    }
}
