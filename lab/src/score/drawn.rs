//! What an NPC drew, as results keep it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use walkon::{GeneKind, Genes, Npc, SpawnError, Tuning};

use crate::run::catch;

/// What one NPC drew for a parameter, a choice or a switch, under the ranges that it played with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Drawn {
    /// The name of its gene, or for a choice the part before the alternative: `pilot`.
    pub name: Cow<'static, str>,
    /// What sort of draw it is.
    pub kind: DrawKind,
    /// What came out, for people to read: `Coward`, `on` or `1.2s`.
    pub text: String,
    /// A parameter's value, unrounded. A duration is in seconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<f64>,
}

/// The sorts of draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DrawKind {
    /// A number or a duration from a range.
    Parameter,
    /// A `one_of`, such as a slot's, the variant, or an element of a list.
    Choice,
    /// A `chance`: a chart edit, an optional component or a flag.
    Switch,
}

impl Drawn {
    /// Each draw, in order. The genes of a choice's alternatives become one draw, whose value is the winner.
    pub(crate) fn all<N: Npc>(tuning: &Tuning<N>, genes: &Genes<N>) -> Result<Vec<Self>, SpawnError> {
        let explanation = tuning.explain_genes(genes)?;
        let draws = explanation.draws().iter().filter_map(|draw| {
            let (name, text) = (draw.name(), draw.value());
            let (name, kind, text) = match N::GENES.iter().find(|gene| gene.name() == name)?.kind() {
                GeneKind::Range => (name, DrawKind::Parameter, text),
                GeneKind::Element => (name, DrawKind::Choice, text),
                GeneKind::Chance => (name, DrawKind::Switch, if draw.__came_up() { "on" } else { "off" }),
                GeneKind::Alternative if draw.__came_up() => {
                    let (choice, winner) = split_alternative(name)?;
                    (choice, DrawKind::Choice, winner)
                }
                _ => return None,
            };
            Some(Self { name: name.into(), kind, text: text.into(), number: draw.number() })
        });
        Ok(draws.collect())
    }

    /// Nothing for genes that give no NPC. Their trials fail, and say why.
    pub(crate) fn all_or_none<N: Npc>(tuning: Option<&Tuning<N>>, genes: &Genes<N>) -> Vec<Self> {
        let draws = catch(|| Self::all(tuning.unwrap_or(&Tuning::default()), genes).unwrap_or_default());
        draws.unwrap_or_default()
    }
}

/// At the last dot, unless the alternative is a literal with dots of its own: `scale.1.5`.
fn split_alternative(name: &str) -> Option<(&str, &str)> {
    let is_word = |rest: &str| rest.starts_with(|letter: char| letter.is_alphabetic() || letter == '_');
    let mut dots = name.match_indices('.').map(|(at, _)| at);
    let at = dots.find(|at| !is_word(&name[at + 1..])).or_else(|| name.rfind('.'))?;
    Some((&name[..at], &name[at + 1..]))
}
