//! What the page sends, as one line of JSON.
//!
//! Each request repeats all that the page wants to see, so either side can restart, and any report can be dropped.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Request {
    /// `None` when the page has left.
    pub wish: Option<Wish>,
    pub commands: Vec<Command>,
    /// A line with this is from the workbench's server, and has nothing else.
    pub delivery: Option<Delivery>,
}

/// What has been saved. Unlike the page's requests, none is ever dropped.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Delivery {
    /// Its number, which the game's reports repeat.
    pub edition: u64,
    /// By the path of the chart or NPC.
    pub sources: BTreeMap<String, String>,
    /// The paths of the NPC types whose running members are to get the new numbers.
    pub retunes: Vec<String>,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(default)]
pub(crate) struct Wish {
    /// The groups whose catalogues the page has.
    pub known: Vec<String>,
    /// The group to count.
    pub counted: String,
    pub breakpoints: Vec<Breakpoint>,
    /// The state to explain, for the watched NPC.
    pub question: Option<StateName>,
    /// Whether the watched NPC's data are on show, to be changed.
    pub fields: bool,
}

/// Parts go by name, which outlasts a rebuild.
#[derive(Clone, Deserialize, PartialEq)]
pub(crate) struct Breakpoint {
    /// The chart's path.
    pub chart: String,
    /// A state's name, or a transition's caption in the catalogue.
    pub name: String,
    /// Whether it stops for any NPC, and not only for the watched one.
    pub any: bool,
}

#[derive(Clone, Deserialize, PartialEq)]
pub(crate) struct StateName {
    /// An index into the catalogue's charts.
    pub part: usize,
    pub state: String,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub(crate) enum Command {
    Pause,
    Resume,
    Step,
    /// Plays until the watched NPC takes a transition.
    Next,
    Unwatch,
    Order {
        group: String,
        order: Order,
    },
}

/// A command for one group. An NPC's `id` is text, since JavaScript would round the number.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub(crate) enum Order {
    Watch { id: String },
    Find(Query),
    Send { event: String },
    Set { pointer: String, value: String },
    Tune { toml: String, all: bool },
    Rewind { moment: u64 },
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Query {
    pub state: Option<StateName>,
    pub variant: Option<String>,
    /// Such as `sight > 10, name = Ada`.
    pub traits: String,
}
