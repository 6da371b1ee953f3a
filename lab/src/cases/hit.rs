//! A case that was found, and why.

use std::fmt;

use serde::Serialize;

use super::{Case, Part, Value};

/// A case that answers a query. Every score runs from 0 to 1, and a part that was not asked for is `None`.
///
/// It displays as a few lines for a terminal.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hit<'a> {
    /// The parts, combined.
    pub score: f64,
    /// What was found.
    pub case: &'a Case,
    /// How near its descriptors are.
    pub descriptors: Option<DescriptorsMatch>,
    /// The words that its description shares.
    pub text: Option<TextMatch>,
    /// The behaviours that it encloses.
    pub behaviours: Option<BehavioursMatch>,
    /// Where the partial chart lies in it.
    pub structure: Option<StructureMatch>,
}

/// How near a case's descriptors are to those asked for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DescriptorsMatch {
    /// The weighted mean of `each`.
    pub score: f64,
    /// In the query's order.
    pub each: Vec<DescriptorMatch>,
}

/// How near one descriptor is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DescriptorMatch {
    /// The descriptor.
    pub name: String,
    /// The query's value.
    pub wanted: Value,
    /// The case's value. Without one it scores 0.
    pub found: Option<Value>,
    /// How alike they are.
    pub score: f64,
}

/// How well a description answers the query's text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TextMatch {
    /// The cosine of their TF-IDF vectors.
    pub score: f64,
    /// The words in both, the most telling first.
    pub words: Vec<WordMatch>,
}

/// A word of the query that a description has.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WordMatch {
    /// The word, in lower case.
    pub word: String,
    /// What it adds to the cosine.
    pub score: f64,
}

/// Which of the behaviours asked for a case encloses.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BehavioursMatch {
    /// The share that it has.
    pub score: f64,
    /// Those that it has.
    pub found: Vec<String>,
    /// Those that it lacks.
    pub missing: Vec<String>,
}

/// Where a partial chart lies in the chart of a case that fits it best.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StructureMatch {
    /// The mean fit of the query's states, nestings and transitions.
    pub score: f64,
    /// The chart, or `None` if the case has none.
    pub chart: Option<String>,
    /// The slot that holds the chart, in an NPC.
    pub slot: Option<String>,
    /// What each state of the query was taken for.
    pub states: Vec<Pairing>,
    /// What each transition of the query was taken for.
    pub transitions: Vec<Pairing>,
}

/// A state or a transition of the query, and its counterpart in a case.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pairing {
    /// The query's.
    pub wanted: String,
    /// The case's, if any will do.
    pub found: Option<String>,
    /// How well they fit.
    pub score: f64,
}

impl Hit<'_> {
    /// The score of one part, if it was asked for.
    #[must_use]
    pub fn part(&self, part: Part) -> Option<f64> {
        match part {
            Part::Descriptors => self.descriptors.as_ref().map(|part| part.score),
            Part::Text => self.text.as_ref().map(|part| part.score),
            Part::Behaviours => self.behaviours.as_ref().map(|part| part.score),
            Part::Structure => self.structure.as_ref().map(|part| part.score),
        }
    }

    fn reasons(&self, part: Part) -> Vec<String> {
        match part {
            Part::Descriptors => {
                self.descriptors.iter().flat_map(|part| &part.each).map(descriptor).collect()
            }
            Part::Text => {
                let words = self.text.iter().flat_map(|part| &part.words);
                vec![list("", words.map(|word| format!("{} {:.2}", word.word, word.score)))]
            }
            Part::Behaviours => {
                let lists = self
                    .behaviours
                    .iter()
                    .flat_map(|part| [("has ", &part.found), ("lacks ", &part.missing)]);
                lists.map(|(verb, names)| list(verb, names.iter().cloned())).collect()
            }
            Part::Structure => self.structure.iter().flat_map(structure).collect(),
        }
    }
}

impl fmt::Display for Hit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![format!("{:.3}  {}", self.score, self.case.name())];
        lines.extend(self.case.description().lines().take(1).map(|line| format!("       {line}")));
        for (part, score) in Part::ALL.iter().filter_map(|&part| Some((part, self.part(part)?))) {
            let mut reasons = self.reasons(part).into_iter().filter(|reason| !reason.is_empty());
            let first = reasons.next().unwrap_or_else(|| "nothing in common".to_owned());
            lines.push(format!("       {:<12}{score:.3}  {first}", part.name()));
            lines.extend(reasons.map(|reason| format!("{:26}{reason}", "")));
        }
        lines.extend(self.case.usage().map(|usage| format!("       {:<12}{usage}", "paste")));
        // A library may come from anywhere, and must not steer the terminal.
        let lines: Vec<_> = lines.iter().map(|line| line.replace(char::is_control, " ")).collect();
        f.write_str(&lines.join("\n"))
    }
}

fn list(lead: &str, items: impl Iterator<Item = String>) -> String {
    let items: Vec<_> = items.collect();
    if items.is_empty() { String::new() } else { format!("{lead}{}", items.join(", ")) }
}

fn descriptor(DescriptorMatch { name, wanted, found, score }: &DescriptorMatch) -> String {
    match found {
        Some(found) => format!("{name} is {found:.2}, for {wanted} ({score:.2})"),
        None => format!("has no {name}"),
    }
}

fn structure(part: &StructureMatch) -> Vec<String> {
    let Some(chart) = &part.chart else { return Vec::new() };
    let place = part.slot.as_ref().map_or(format!("in {chart}: "), |slot| format!("in {slot} ({chart}): "));
    let states = part.states.iter().map(|Pairing { wanted, found, .. }| match found {
        Some(found) if found == wanted => found.clone(),
        Some(found) => format!("{found} for {wanted}"),
        None => format!("no {wanted}"),
    });
    let transitions = part.transitions.iter().map(|Pairing { wanted, found, score }| match found {
        Some(found) => format!("{found} ({score:.2})"),
        None => format!("lacks {wanted}"),
    });
    [list(&place, states)].into_iter().chain(transitions).collect()
}
