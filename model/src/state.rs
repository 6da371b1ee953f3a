//! A state, with its data and its histories.

use alloc::string::String;
use alloc::vec::Vec;

use crate::code::{Call, CodeId, ROOT, StateId, StoreId};
use crate::maker::Maker;
use crate::name::{Location, Name, Text, TypeId};
use crate::task::Flow;
use crate::transition::{HistoryId, Stream, Target, Transition, TransitionId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    State,
    Parallel,
    Final,
}

#[derive(Clone, Debug)]
pub struct State {
    pub kind: Kind,
    pub flow: Flow,
    /// Whether it is a final state that ends its parent in failure.
    pub is_failure: bool,
    pub name: Name,
    pub location: Location,
    /// Its name without the prefixes of the sub-charts around it.
    pub short_name: Name,
    /// What `name()` and saves call it.
    pub label: Text,
    pub former_labels: Vec<Text>,
    /// The names in its `#[was]`.
    pub was: Vec<Name>,
    /// The lines of its doc comment.
    pub docs: Vec<Text>,
    pub may_be_unreachable: bool,
    /// The lints about tasks that it allows.
    pub allowed: Vec<Text>,
    pub made_by: Option<Maker>,
    /// The name of the chart inside it.
    pub sub_chart: Option<Text>,
    /// Whether what that chart raises, sends and cancels stays inside this state.
    pub is_private: bool,
    pub parent: Option<StateId>,
    pub children: Vec<StateId>,
    /// The first state after its descendants.
    pub end: StateId,
    pub histories: Vec<HistoryId>,
    /// The targets of `initial`. An empty list means the first child.
    pub initial: Vec<Target>,
    pub initial_action: Option<Call>,
    pub stores: Vec<StoreId>,
    pub entry: Vec<Call>,
    pub exit: Vec<Call>,
    pub during: Vec<Call>,
    pub advance: Vec<Call>,
    pub transitions: Vec<Transition>,
    /// The id that its first transition has, or would have.
    pub first_transition: TransitionId,
    /// Whether it was written with `on done` or `retry`, which makes it a task.
    pub handles_ending: bool,
    /// Whether it has `restart;`.
    pub restarts: bool,
    /// The `score` clauses and, below, the `margin` clauses. In each list, the last whose switches are on applies.
    pub scores: Vec<Amount>,
    pub margins: Vec<Amount>,
    /// Whether its ending is kept in marks. This and the fields below are set by [`expanded`](crate::Chart::expanded).
    pub is_tracked: bool,
    /// Whether it can end with nothing left active inside it.
    pub can_stop: bool,
    /// For a `select` with `reconsider`, the stream that its choices draw from.
    pub reconsiders: Option<Stream>,
}

/// A `score` or a `margin`.
#[derive(Clone, Debug)]
pub struct Amount {
    pub call: Call,
    pub literal: Option<f64>,
}

impl State {
    /// An empty state that is in no chart yet.
    pub fn new(kind: Kind, name: Name, label: Text) -> Self {
        Self {
            kind,
            flow: Flow::Free,
            is_failure: false,
            location: Location::default(),
            short_name: name.clone(),
            name,
            label,
            former_labels: Vec::new(),
            was: Vec::new(),
            docs: Vec::new(),
            may_be_unreachable: false,
            allowed: Vec::new(),
            made_by: None,
            sub_chart: None,
            is_private: false,
            parent: None,
            children: Vec::new(),
            end: ROOT,
            histories: Vec::new(),
            initial: Vec::new(),
            initial_action: None,
            stores: Vec::new(),
            entry: Vec::new(),
            exit: Vec::new(),
            during: Vec::new(),
            advance: Vec::new(),
            transitions: Vec::new(),
            first_transition: TransitionId(0),
            handles_ending: false,
            restarts: false,
            scores: Vec::new(),
            margins: Vec::new(),
            is_tracked: false,
            can_stop: false,
            reconsiders: None,
        }
    }

    /// Whether exactly one of its children is active while it is.
    pub fn is_compound(&self) -> bool {
        self.kind == Kind::State && !self.children.is_empty()
    }

    /// Those of its transitions that have a timer.
    pub fn timed(&self) -> Vec<&Transition> {
        let mut timed = Vec::new();
        for transition in &self.transitions {
            if transition.timer().is_some() {
                timed.push(transition);
            }
        }
        timed
    }

    /// Its doc comment without the spaces around each line.
    pub fn docs_text(&self) -> String {
        let mut text = String::new();
        for line in &self.docs {
            text += line.trim();
            text += "\n";
        }
        text.trim().into()
    }

    pub fn defers(&self) -> bool {
        self.transitions.iter().any(|transition| transition.defers)
    }
}

/// A struct of data, which is initialised when its state is entered.
#[derive(Clone, Debug)]
pub struct Store {
    /// In a build that can reload, a hash of the store's declaration. For chart data it covers the context and event
    /// types too.
    pub id: CodeId,
    pub state: StateId,
    pub ty: TypeId,
    /// The struct of those fields that are arguments.
    pub arguments_ty: Option<TypeId>,
    /// Whether the structs have a marker field for generic parameters that would otherwise be unused.
    pub has_marker: bool,
    /// Whether it is the chart data of the sub-chart in its state.
    pub is_of_sub_chart: bool,
    /// The chart that declares its struct.
    pub origin: Name,
    /// What that struct derives.
    pub derives: Vec<Text>,
    /// The arguments come first.
    pub fields: Vec<Field>,
}

impl Store {
    pub fn arguments(&self) -> &[Field] {
        &self.fields[..self.fields.iter().position(|field| !field.is_argument).unwrap_or(self.fields.len())]
    }

    /// The parameters of a chart or a sub-chart, those of its base first.
    pub fn parameters(&self) -> Vec<&Field> {
        let mut parameters = Vec::new();
        for field in &self.fields {
            if field.is_parameter {
                parameters.push(field);
            }
        }
        parameters
    }

    pub fn has_claims(&self) -> bool {
        self.fields.iter().any(|field| field.is_claim)
    }

    pub fn field_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for field in &self.fields {
            names.push(field.name.plain());
        }
        names
    }

    /// Where the field called `name` is.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name.plain() == name)
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub was: Vec<Name>,
    pub docs: Vec<Text>,
    /// The field's type. Other charts can see it only for chart data.
    pub ty: Option<TypeId>,
    pub is_saved: bool,
    /// False after `#[reflect(ignore)]`.
    pub is_reflected: bool,
    pub is_argument: bool,
    /// Whether it is chart data that must be given. In a sub-chart, `value` is what its state gives.
    pub is_parameter: bool,
    /// Whether it holds the key of a `claim`. Such fields follow the arguments.
    pub is_claim: bool,
    pub is_read_by_exit: bool,
    /// Gives the initial value, unless the field is an argument, a claim, or a parameter of the chart itself.
    pub value: Option<Call>,
}

#[derive(Clone, Debug)]
pub struct History {
    pub name: Name,
    pub label: Text,
    pub former_labels: Vec<Text>,
    pub was: Vec<Name>,
    pub owner: StateId,
    pub deep: bool,
    /// Whether it is a `resume`, which is deep.
    pub resumes: bool,
    /// The default targets. An empty list means the owner's own default.
    pub default: Vec<Target>,
    pub default_action: Option<Call>,
}
