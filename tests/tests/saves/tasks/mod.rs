//! Tasks and decisions in saves, and across patches.

mod clauses;
mod damage;
mod endings;
mod kept;
mod members;
mod steps;

use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};
use walkon::Step;
use walkon::save::{Lenient, MisfitKind};
use walkon::trace::{Note, Watch};

use crate::log::ms;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Go,
    Lose,
    Scare,
    Calm,
}

/// Declares charts that can be saved, and that hear an [`Event`].
macro_rules! tasks {
    ($($name:ident { $($body:tt)* })*) => {
        crate::formats::charts! { $(chart $name { events crate::tasks::Event; $($body)* })* }
    };
}
use tasks;

trait Subject: Step<(), Event = Event> + Debug + PartialEq + Serialize + DeserializeOwned {}

impl<M: Step<(), Event = Event> + Debug + PartialEq + Serialize + DeserializeOwned> Subject for M {}

/// Plays a script of events and milliseconds, such as `"Go 500"`. The result has `+A` for an entry and
/// `-A` for an exit, with a `|` between calls.
fn play(machine: &mut impl Subject, script: &str) -> String {
    let mut did = Vec::new();
    for word in script.split(' ') {
        let nowhere = &mut ();
        let host = &mut Watch::new(nowhere, |note: Note<Event>| match note {
            Note::Entered(state) => did.push(format!("+{state}")),
            Note::Exited(state) => did.push(format!("-{state}")),
            _ => {}
        });
        let mut events = [Event::Go, Event::Lose, Event::Scare, Event::Calm].into_iter();
        match events.find(|event| format!("{event:?}") == word) {
            Some(event) => machine.dispatch_with(&mut (), &event, host),
            None => machine.tick_with(&mut (), ms(word.parse().unwrap()), host),
        }
        .unwrap();
        did.push("|".to_owned());
    }
    did.pop();
    did.join(" ")
}

/// The save of `machine` after `script`.
fn save(mut machine: impl Subject, script: &str) -> String {
    play(&mut machine, script);
    serde_json::to_string(&machine).unwrap()
}

/// Loads `save` leniently, checks that the result survives a save of its own, and plays `script`.
#[track_caller]
fn repaired<M: Subject>(save: &str, script: &str) -> (Vec<MisfitKind>, String)
where
    Lenient<M>: DeserializeOwned,
{
    let loaded: Lenient<M> = serde_json::from_str(save).unwrap();
    let misfits = loaded.repairs().iter().map(|misfit| misfit.kind()).collect();
    let mut machine = loaded.into_inner();
    let again: Lenient<M> = serde_json::from_str(&serde_json::to_string(&machine).unwrap()).unwrap();
    let did = play(&mut machine, script);
    assert_eq!(play(&mut again.into_exact().unwrap(), script), did, "saved again after {save}");
    (misfits, did)
}

/// The same for a save that fits.
#[track_caller]
fn patched<M: Subject>(save: &str, script: &str) -> String
where
    Lenient<M>: DeserializeOwned,
{
    let (misfits, did) = repaired::<M>(save, script);
    assert_eq!(misfits, [], "{save}");
    did
}
