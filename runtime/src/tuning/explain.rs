//! `Explanation`: a table of the random draws that made an NPC.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt;

use super::given::spelt;
use super::spelling::{printable, rough, rough_time};
use super::{Tuning, genes_of};
use crate::draw::datum::Datum;
use crate::draw::error::End;
use crate::draw::given::{GivenValues, Informed};
use crate::draw::source::{Outcome, Record, Seeded, Source};
use crate::draw::tunable::Shape;
use crate::draw::typed::Change;
use crate::{Gene, GeneInfo, GeneKind, Genes, Npc, SpawnError, SpawnErrorKind};

/// Every draw that made one NPC, in the order in which they were made. It displays as a table.
///
/// ```
/// use walkon::prelude::*;
///
/// variants! { npc Archer { params { arrows: u8 in 5..=20; } } }
///
/// let explanation = Archer::explain(7, 0)?;
/// let arrows = explanation.get("arrows").expect("a parameter");
/// assert_eq!(arrows.number(), Some(Archer::spawn(7, 0)?.params().arrows.into()));
/// # Ok::<(), walkon::SpawnError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    title: String,
    /// The cells of the values that have no gene: those that are given, or `unique`.
    facts: Vec<[String; 5]>,
    draws: Vec<Draw>,
    /// The name and the value of each datum of a component that the tuning sets.
    data: Vec<(String, String)>,
}

/// One row of an [`Explanation`].
#[derive(Clone, Debug, PartialEq)]
pub struct Draw {
    info: &'static GeneInfo,
    gene: Gene,
    value: String,
    number: Option<f64>,
    came_up: bool,
    range: String,
    rejections: u32,
    is_tuned: bool,
    variant: Option<&'static str>,
    /// The value at spawn, if a live component has since changed it.
    drawn: Option<String>,
}

impl<N: Npc> Tuning<N> {
    /// Lists the draws that [`spawn(seed, index)`](Self::spawn) makes.
    ///
    /// # Errors
    ///
    /// As for `spawn`.
    pub fn explain(&self, seed: u64, index: u64) -> Result<Explanation, SpawnError> {
        self.explain_spawn(Seeded::new(seed, index))
    }

    pub(super) fn explain_spawn(&self, genes: impl Source) -> Result<Explanation, SpawnError> {
        let which = format!("{} of seed {}", genes.origin().index, genes.origin().seed);
        self.explanation(&which, genes, None).map(|(_, why)| why)
    }

    /// Lists the draws that made a live NPC, such as a member of a cast. The draw of its variant is not explained.
    ///
    /// If a component has since changed a number or a `bool` that was drawn for it, the row shows the current value.
    ///
    /// # Errors
    ///
    /// As for [`retune`](Self::retune), or if a parameter, a slot or other drawn data is not what this
    /// tuning draws for the NPC.
    pub fn explain_npc(&self, npc: &N) -> Result<Explanation, SpawnError> {
        let genes = genes_of(npc)?;
        let own = Informed { genes, given: Some(&npc.__given()), seat: npc.__seat() };
        let (drawn, mut why) = self.explanation("of a given variant", own, Some(npc.variant()))?;
        why.name_values(npc);
        let mut unexplained = None;
        npc.__compare(&drawn, &mut |name, change| {
            if !why.follow(name, change) {
                unexplained.get_or_insert(SpawnErrorKind::NotAsDrawn { name });
            }
        });
        unexplained.map_or(Ok(why), |kind| Err(SpawnError::new(N::NAME, genes.origin(), kind)))
    }

    /// Lists the draws that [`from_genes(genes)`](Self::from_genes) makes.
    ///
    /// # Errors
    ///
    /// As for `from_genes`.
    pub fn explain_genes(&self, genes: &Genes<N>) -> Result<Explanation, SpawnError> {
        self.explanation("from genes", genes, None).map(|(_, why)| why)
    }

    fn explanation(
        &self,
        which: &str,
        genes: impl Source,
        variant: Option<N::Variant>,
    ) -> Result<(N, Explanation), SpawnError> {
        let (npc, log) = self.logged(genes, variant);
        let npc = npc?;
        let title = format!("{} {which}: {:?}", N::NAME, npc.variant());
        let draws = log.records.into_iter().map(|Record { site, gene, attempt, outcome }| {
            let number = if let Outcome::Range { value, .. } = outcome { Some(value.to_f64()) } else { None };
            let came_up = matches!(
                outcome,
                Outcome::Chance { came_up: true, .. } | Outcome::Alternative { won: true, .. }
            );
            let (value, range) = describe(outcome);
            Draw {
                info: &N::GENES[site.gene],
                gene,
                value,
                number,
                came_up,
                range,
                rejections: attempt,
                is_tuned: self.setting(site.tunable).is_some(),
                variant: N::__TUNABLES[site.tunable].variant.first().copied(),
                drawn: None,
            }
        });
        let mut why = Explanation { title, facts: Vec::new(), draws: draws.collect(), data: Vec::new() };
        let variant = N::VARIANTS.iter().position(|&each| each == npc.variant());
        for (part, field) in log.data {
            if let Some(setting) = self.data.get(variant, part, field).or(self.data.get(None, part, field)) {
                why.set(format!("{}.{}", N::__PARTS[part].slot[0], setting.name), setting.value);
            }
        }
        why.name_values(&npc);
        Ok((npc, why))
    }
}

/// The value, and what it was drawn from.
#[inline]
fn describe(outcome: Outcome) -> (String, String) {
    match outcome {
        Outcome::Range { bounds, shape, value } => {
            let spell = if matches!(value, End::Duration(_)) { rough_time } else { rough };
            let spell = |argument: Option<f64>| argument.map(spell).unwrap_or_default();
            let shape = match shape {
                Shape::Uniform => String::new(),
                Shape::Normal(mean, sd) => format!(" ~ normal({}, {})", spell(mean), spell(sd)),
                Shape::Triangular(mode) => format!(" ~ triangular({})", spell(mode)),
                Shape::LogUniform => " ~ log_uniform".into(),
                Shape::Custom => " ~ custom".into(),
            };
            let dots = if bounds.inclusive { "..=" } else { ".." };
            (end(value), format!("{}{dots}{}{shape}", end(bounds.low), end(bounds.high)))
        }
        Outcome::Element { position, length } => (format!("[{position}]"), format!("a list of {length}")),
        Outcome::Chance { probability, came_up } => {
            (came_up.to_string(), format!("chance({})", rough(probability)))
        }
        Outcome::Alternative { weight, total, won } => {
            (if won { "chosen" } else { "-" }.into(), format!("weight {} of {}", rough(weight), rough(total)))
        }
    }
}

#[inline]
fn end(value: End) -> String {
    match value {
        End::Signed(_) | End::Unsigned(_) => value.to_string(),
        End::Single(real) => rough(real.into()),
        End::Double(real) => rough(real),
        End::Duration(time) => rough_time(time.as_secs_f64()),
    }
}

impl Explanation {
    /// The rows of the table. Draws that the NPC did not need, or that a `require` rejected, are left out.
    #[must_use]
    #[inline]
    pub fn draws(&self) -> &[Draw] {
        &self.draws
    }

    /// The row of the gene called `name`.
    #[must_use]
    #[inline]
    pub fn get(&self, name: &str) -> Option<&Draw> {
        self.draws.iter().find(|draw| draw.name() == name)
    }

    /// Fills in the values that are of the user's own types.
    fn name_values<N: Npc>(&mut self, npc: &N) {
        let fact =
            |name, value, from: &str| [printable(name), value, String::new(), from.into(), String::new()];
        self.facts.clear();
        npc.__given().show(&mut |name, value| self.facts.push(fact(name, spelt(value), "given")));
        npc.__show_elements(
            &mut |name, value| match self.draws.iter_mut().find(|draw| draw.name() == name) {
                Some(draw) if value.is_some() => draw.value = spelt(value),
                Some(_) => {}
                None => self.facts.push(fact(name, spelt(value), "a list, unique")),
            },
        );
    }

    /// The name and value of each component data field that the tuning sets, such as `brain.reel` and `3s`.
    #[inline]
    pub fn data(&self) -> impl Iterator<Item = (&str, &str)> {
        self.data.iter().map(|(name, value)| (&**name, &**value))
    }

    /// Records that the tuning sets the field `name`, overriding anything drawn for it.
    #[inline]
    fn set(&mut self, name: String, value: Datum) {
        let text = super::data::write::value(value).replace('"', "");
        self.draws.retain_mut(|draw| {
            let Some(rest) = draw.name().strip_prefix(&name) else { return true };
            match (rest, draw.info.kind(), value) {
                ("", GeneKind::Range, Datum::Number(number)) => draw.number = Some(number.real()),
                ("", GeneKind::Chance, Datum::Flag(flag)) => draw.came_up = flag,
                _ => return !rest.is_empty() && !rest.starts_with('.'),
            }
            (draw.value, draw.range, draw.is_tuned) = (text.clone(), format!("{text} for all"), true);
            true
        });
        self.data.push((name, text));
    }

    /// Records that the live value of `name` differs from the drawn one. Returns false if the rows cannot show that.
    #[inline]
    fn follow(&mut self, name: &str, change: Option<Change>) -> bool {
        let is_part = |draw: &&mut Draw| {
            draw.name().strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let mut parts = self.draws.iter_mut().filter(is_part).peekable();
        if parts.peek().is_none() {
            return true;
        }
        let Some(draw) = parts.find(|draw| draw.name() == name) else { return false };
        let value = match (change, draw.info.kind()) {
            (Some(Change::Number(number)), GeneKind::Range) => {
                draw.number = Some(number.to_f64());
                end(number)
            }
            // Otherwise the field is more than the chance, as in `!chance(0.1)`.
            (Some(Change::Flag(flag)), GeneKind::Chance) if draw.came_up != flag => {
                draw.came_up = flag;
                flag.to_string()
            }
            _ => return false,
        };
        draw.drawn = Some(core::mem::replace(&mut draw.value, value));
        true
    }
}

impl Draw {
    /// The [name](GeneInfo::name) of its gene.
    #[must_use]
    #[inline]
    pub fn name(&self) -> &'static str {
        self.info.name()
    }

    /// The draw's percentile, from 0 to 1, among the results that its range or odds allow. This is the value of its
    /// gene.
    #[must_use]
    #[inline]
    pub fn rank(&self) -> f64 {
        self.gene.quantile()
    }

    /// The drawn value, rounded for people to read.
    #[must_use]
    #[inline]
    pub fn value(&self) -> &str {
        &self.value
    }

    /// The unrounded value, if the draw was from a range. A duration is in seconds.
    #[must_use]
    #[inline]
    pub fn number(&self) -> Option<f64> {
        self.number
    }

    /// Whether it is a chance that came up, or the alternative that won.
    #[doc(hidden)]
    #[must_use]
    #[inline]
    pub fn __came_up(&self) -> bool {
        self.came_up
    }

    /// The range, chance or weight as it stood for this NPC, rounded for people to read.
    #[must_use]
    #[inline]
    pub fn range(&self) -> &str {
        &self.range
    }

    /// How many earlier attempts at this draw a `require` rejected.
    #[must_use]
    #[inline]
    pub fn rejections(&self) -> u32 {
        self.rejections
    }

    /// Whether the tuning has a setting for this draw.
    #[must_use]
    #[inline]
    pub fn is_tuned(&self) -> bool {
        self.is_tuned
    }

    #[inline]
    fn cells(&self) -> [String; 5] {
        let notes = [
            self.variant.map(|variant| format!("set by {variant}")),
            self.is_tuned.then(|| "tuned".into()),
            (self.rejections > 0).then(|| format!("attempt {}", self.rejections + 1)),
            self.drawn.as_ref().map(|drawn| format!("a spawn gives {drawn}")),
        ];
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let rank = format!("{:.1}%", libm::floor(self.rank() * 1000.0) / 10.0);
        [printable(self.name()), self.value.clone(), rank, self.range.clone(), notes]
    }
}

impl fmt::Display for Explanation {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = ["draw", "value", "rank", "from", ""].map(String::from);
        let rows: Vec<_> = [heading]
            .into_iter()
            .chain(self.facts.iter().cloned())
            .chain(self.draws.iter().map(Draw::cells))
            .collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let (names, values, ranges) = (width(0), width(1), width(3));
        f.write_str(&self.title)?;
        for [name, value, rank, range, notes] in &rows {
            let line = format!("{name:names$}  {value:>values$}  {rank:>5}  {range:ranges$}  {notes}");
            write!(f, "\n  {}", line.trim_end())?;
        }
        self.data().try_for_each(|(name, value)| write!(f, "\n  the tuning sets {name} to {value}"))
    }
}
