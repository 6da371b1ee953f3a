//! From every use of every probed name: go to definition, hover, find references and rename.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::Report;
use crate::client::Client;
use crate::game::{File, Place, Word};

const MANUAL: &str = include_str!("../../../docs/editors.md");

/// These take no docs, so `About ..` cannot mark them. Their declarations are in the files named.
const WITHOUT_DOCS: [(&str, &str); 8] = [
    ("Resume", "guards.rs"),
    ("Stimulus", "guards.rs"),
    ("yard", "guards.rs"),
    ("intruder", "guards.rs"),
    ("dt", "guards.rs"),
    ("jumpy", "derived.rs"),
    ("Kennel", "npcs.rs"),
    ("senses", "npcs.rs"),
];

/// A rename must not go through from these, as it would be partial. Each is the first such word in its file.
const REFUSED: [(&str, &str); 4] = [
    ("Ajar", "plain.rs"),
    ("SentryStateId", "plain.rs"),
    ("brain_mut", "plain.rs"),
    ("FightingLunging", "plain.rs"),
];

/// A rename from the declaration of the first must also reach the others.
const MADE_FROM: [(&str, &[&str]); 11] = [
    ("Duel", &[]),
    ("Errand", &[]),
    ("Fetching", &[]),
    ("Hound", &[]),
    ("Sentry", &["SentryData", "SentryState", "SentryStateId"]),
    ("Veteran", &["VeteranStateId"]),
    ("Fighting", &["FightingLunging"]),
    ("Watchman", &["WatchmanVariant"]),
    ("brain", &["brain_mut"]),
    ("dog", &["remove_dog"]),
    ("Morale", &["MoraleInputs"]),
];

pub fn probe(client: &mut Client, files: &[File], report: &mut Report) {
    let words: Vec<Word> = files.iter().flat_map(File::words).collect();
    let first = |(name, file): (&str, &str)| {
        words.iter().find(|word| word.text == name && word.place.uri.ends_with(file)).unwrap()
    };
    for declaration in words.iter().filter(|word| word.is_probed).chain(WITHOUT_DOCS.map(first)) {
        probe_name(client, declaration, &words, report);
    }
    for word in REFUSED.map(first) {
        let edits = rename(client, &word.place);
        report.check("rename", &word.place, edits.is_err(), || {
            format!("should be refused, but edits {edits:?}")
        });
    }
    for word in &words {
        let Some(row) = word.limit else { continue };
        assert!(MANUAL.contains(&format!("\n| {row}")), "{:?}: the manual has no row `{row}`", word.place);
    }
}

fn probe_name(client: &mut Client, declaration: &Word, words: &[Word], report: &mut Report) {
    let name = declaration.text;
    let places_of = |names: &[&str], is_limit: bool| -> BTreeSet<Place> {
        let is_use = |word: &&Word| names.contains(&word.text) && word.limit.is_some() == is_limit;
        words.iter().filter(is_use).map(|word| word.place.clone()).collect()
    };
    let made_names = MADE_FROM.iter().find(|(source, _)| *source == name).map(|(_, made)| *made);
    let mut made = places_of(made_names.unwrap_or_default(), false);
    made.append(&mut places_of(made_names.unwrap_or_default(), true));
    let uses = places_of(&[name], false);
    for place in &uses {
        let mut ask =
            |method: &str| client.request(&format!("textDocument/{method}"), &place.params()).unwrap();
        let definitions = locations(&ask("definition"));
        // The names that are made from a declaration lead to the macro's call too.
        let is_right = definitions.contains(&declaration.place)
            && (definitions.len() == 1 || (made_names.is_some() && *place == declaration.place));
        report.check("definition", place, is_right, || format!("`{name}` leads to {definitions:?}"));

        if declaration.is_probed {
            let hover = ask("hover").to_string();
            report.check("hover", place, hover.contains(&format!("About {name}.")), || {
                format!("`{name}` shows {hover}")
            });
        }

        let references = locations(&ask("references"));
        let wrong = |found: &BTreeSet<Place>| -> Vec<Place> {
            // So a limit that has gone cannot stay in the manual.
            found.symmetric_difference(&uses).filter(|place| !made.contains(place)).cloned().collect()
        };
        let faults = wrong(&references);
        report
            .check("references", place, faults.is_empty(), || format!("`{name}` is wrong about {faults:?}"));

        let faults = rename(client, place).map(|edits| {
            let missed = made.difference(&edits).filter(|_| *place == declaration.place).cloned();
            wrong(&edits).into_iter().chain(missed).collect::<Vec<_>>()
        });
        report.check("rename", place, faults == Ok(Vec::new()), || {
            format!("`{name}` is wrong about {faults:?}")
        });
    }
}

fn locations(list: &Value) -> BTreeSet<Place> {
    let list = list.as_array().into_iter().flatten();
    list.map(|location| Place::of(location["uri"].as_str().unwrap(), &location["range"])).collect()
}

/// The places that a rename would change.
fn rename(client: &mut Client, place: &Place) -> Result<BTreeSet<Place>, String> {
    client.request("textDocument/prepareRename", &place.params())?;
    let (answer, mut places) = (client.request("textDocument/rename", &place.params())?, BTreeSet::new());
    for change in answer["documentChanges"].as_array().into_iter().flatten() {
        let uri = change["textDocument"]["uri"].as_str().unwrap();
        places.extend(change["edits"].as_array().unwrap().iter().map(|edit| Place::of(uri, &edit["range"])));
    }
    for (uri, edits) in answer["changes"].as_object().into_iter().flatten() {
        places.extend(edits.as_array().unwrap().iter().map(|edit| Place::of(uri, &edit["range"])));
    }
    Ok(places)
}
