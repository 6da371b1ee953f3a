//! What the checks find, and how it is worded.

use alloc::string::String;
use core::fmt;

use crate::name::{Name, Site};

#[derive(Clone, Debug)]
pub struct Fault {
    pub problem: Problem,
    pub site: Site,
}

/// States go by name, so that a problem equals itself before and after an edit.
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
}

impl Problem {
    /// The lint that allows it, if it is only a warning.
    pub fn lint(&self) -> Option<&'static str> {
        match self {
            Self::Unreachable(_) => Some("unreachable_state"),
            Self::TestedAfterExit(_) => Some("is_in_after_exit"),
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
                    Way::Default => f.write_str("by default: start in another state, or"),
                    Way::OnTheWay => write!(f, "on the way to this state: target `[{state}(..), ..]`, or"),
                    Way::History => f.write_str("through this history:"),
                    Way::Reset => f.write_str("by a reset:"),
                }?;
                write!(f, " keep `{argument}` in chart data")
            }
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
