//! The faults that the checks can find, and their messages.

use alloc::string::String;
use core::fmt;

use crate::name::{Name, Site};

#[derive(Clone, Debug)]
pub struct Fault {
    pub problem: Problem,
    pub site: Site,
}

/// A kind of fault. States are identified by name, so that problems can be compared across an edit that renumbers them.
#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// An `always` in this state has neither a guard nor a target.
    Spins(Name),
    DoneOnChart,
    /// `on done` waits for a state that has no final state in `lacking`.
    NeverDone {
        state: Name,
        lacking: Name,
    },
    /// `on done` waits for a parallel state whose regions are all parallel.
    DoneTooDeep(Name),
    /// An earlier transition with the trigger `winner` is always taken instead.
    Shadowed {
        state: Name,
        winner: String,
    },
    /// These leaves, joined by arrows, lead to each other without waiting.
    Cycle(String),
    FormerNameTaken(Name),
    LacksArguments {
        state: Name,
        argument: Name,
        way: Way,
    },
    /// A `requires` or `cooldown`, by its `word`, could refuse `state` with nothing to enter in its place.
    NoFallback {
        state: Name,
        word: &'static str,
        way: Way,
    },
    /// A task or a decision is used wrongly. With a lint, it is only a warning.
    Misuse {
        message: String,
        lint: Option<&'static str>,
    },
    Unreachable(Name),
    /// An action tests for a state that its transition has exited.
    TestedAfterExit(Name),
    TooManyStates(usize),
    TooManyRoutes(usize),
    TooDeep(usize, Name),
}

/// How a state comes to be entered, other than as a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Default,
    OnTheWay,
    History,
    Reset,
    /// As a step of a `sequence` or a child of a `select`.
    Step,
    /// In place of a sibling.
    Else,
    /// By a transition that must first enter a state whose data its `requires` reads.
    AfterData,
}

impl Problem {
    /// The name of the lint that silences this problem, if the problem is only a warning.
    pub fn lint(&self) -> Option<&'static str> {
        match self {
            Self::Unreachable(_) => Some("unreachable_state"),
            Self::TestedAfterExit(_) => Some("is_in_after_exit"),
            Self::Misuse { lint, .. } => *lint,
            _ => None,
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ALL: &str = "counting what sub-charts and edits add";
        match self {
            Self::Spins(_) => f.write_str(
                "`always` without a target would run for ever: give it one, or use `entry` or `during`",
            ),
            Self::DoneOnChart => f.write_str(
                "a finished chart takes no transitions: use the `entry` of its final state, or `is_finished()`",
            ),
            Self::NeverDone { state, lacking } => {
                write!(f, "`{state}` can never be done: add a `final` state directly inside `{lacking}`")
            }
            Self::DoneTooDeep(state) => write!(
                f,
                "`{state}` can never be done, because SCXML tells only a final state's parent and grandparent: \
                 put `on done` on its regions"
            ),
            Self::Shadowed { winner, .. } => write!(
                f,
                "this transition can never be taken, because an earlier `{winner}` in the same state always wins: \
                 move this one above it, or give that one a guard"
            ),
            Self::Cycle(cycle) => write!(
                f,
                "these states lead to each other for ever: {cycle}; make one step wait with `when`, `on` or `after`"
            ),
            Self::FormerNameTaken(former) => {
                write!(f, "a save could not tell which `{former}` it means: a former name cannot be used again")
            }
            Self::LacksArguments { state, argument, way } => {
                write!(f, "`{state}` needs arguments, so it cannot be entered ")?;
                match way {
                    Way::Step => f.write_str("by its `sequence` or `select`: work them out with `let`, or"),
                    Way::Default | Way::Else | Way::AfterData => f.write_str("by default: start in another state, or"),
                    Way::OnTheWay => write!(f, "on the way to this state: target `[{state}(..), ..]`, or"),
                    Way::History => f.write_str("through this history:"),
                    Way::Reset => f.write_str("by a reset:"),
                }?;
                write!(f, " keep `{argument}` in chart data")
            }
            Self::NoFallback { state, word, way } => {
                let how = match way {
                    Way::Default | Way::Step | Way::Reset => "by default",
                    Way::OnTheWay => "on the way to this state",
                    Way::History => "through this history",
                    Way::Else => "by this `else`",
                    Way::AfterData => "here after the data that it reads has been made",
                };
                write!(f, "`{state}` is entered {how}, and nothing says what to enter if its `{word}` refuses: ")?;
                f.write_str(match *word {
                    "requires" | "claim" => "add `else Sibling` or `else fail` to that",
                    _ => "give it `requires true else Sibling;`, or make it the target itself",
                })
            }
            Self::Misuse { message, .. } => f.write_str(message),
            Self::Unreachable(state) => write!(f, "nothing leads to `{state}`: add a transition to it, remove it"),
            Self::TestedAfterExit(state) => write!(
                f,
                "this is always false, because the transition exits `{state}` before its action runs: \
                 test it in the guard, as in `if let was_in = is_in!({state})`"
            ),
            Self::TooManyStates(most) => {
                write!(f, "a chart can have at most {most} states, {ALL}: split it into components")
            }
            Self::TooManyRoutes(most) => {
                write!(f, "a chart can have at most {most} transitions, {ALL}: split it into components")
            }
            Self::TooDeep(most, state) => write!(f, "states can nest at most {most} deep, {ALL}: `{state}` lies deeper"),
        }
    }
}
