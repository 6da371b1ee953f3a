//! Why an NPC is what it is.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt;

use super::Tuning;
use super::spelling::{rough, rough_time};
use crate::draw::dial::Shape;
use crate::draw::error::End;
use crate::draw::source::{Outcome, Record, Seeded, Source};
use crate::{Gene, GeneInfo, Genes, Npc, SpawnError};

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
    draws: Vec<Draw>,
}

/// One row of an [`Explanation`].
#[derive(Clone, Debug, PartialEq)]
pub struct Draw {
    info: &'static GeneInfo,
    gene: Gene,
    value: String,
    number: Option<f64>,
    range: String,
    rejections: u32,
    is_tuned: bool,
    variant: Option<&'static str>,
}

impl<N: Npc> Tuning<N> {
    /// Why [`spawn(seed, index)`](Self::spawn) is what it is.
    ///
    /// # Errors
    ///
    /// As for `spawn`.
    pub fn explain(&self, seed: u64, index: u64) -> Result<Explanation, SpawnError> {
        self.explanation(&format!("{index} of seed {seed}"), Seeded::new(seed, index), None)
    }

    /// Why a live NPC, such as a member of a cast, is what it is. Its variant is taken as given.
    ///
    /// # Errors
    ///
    /// As for [`retune`](Self::retune).
    pub fn explain_npc(&self, npc: &N) -> Result<Explanation, SpawnError> {
        self.explanation("of a given variant", Seeded::of_key(npc.__key()), Some(npc.variant()))
    }

    /// Why [`from_genes(genes)`](Self::from_genes) is what it is.
    ///
    /// # Errors
    ///
    /// As for `from_genes`.
    pub fn explain_genes(&self, genes: &Genes<N>) -> Result<Explanation, SpawnError> {
        self.explanation("from genes", genes, None)
    }

    fn explanation(
        &self,
        which: &str,
        genes: impl Source,
        variant: Option<N::Variant>,
    ) -> Result<Explanation, SpawnError> {
        let (npc, records) = self.logged(genes, variant);
        let title = format!("{} {which}: {:?}", N::NAME, npc?.variant());
        let draws = records.into_iter().map(|Record { site, gene, attempt, outcome }| {
            let number = if let Outcome::Range { value, .. } = outcome { Some(value.to_f64()) } else { None };
            let (value, range) = describe(outcome);
            Draw {
                info: &N::GENES[site.gene],
                gene,
                value,
                number,
                range,
                rejections: attempt,
                is_tuned: self.setting(site.dial).is_some(),
                variant: N::__DIALS[site.dial].variant.first().copied(),
            }
        });
        Ok(Explanation { title, draws: draws.collect() })
    }
}

/// The value, and what it was drawn from.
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
        Outcome::Chance { probability, came_up } => {
            (came_up.to_string(), format!("chance({})", rough(probability)))
        }
        Outcome::Alternative { weight, total, won } => {
            (if won { "chosen" } else { "-" }.into(), format!("weight {} of {}", rough(weight), rough(total)))
        }
    }
}

fn end(value: End) -> String {
    match value {
        End::Signed(_) | End::Unsigned(_) => value.to_string(),
        End::Single(real) => rough(real.into()),
        End::Double(real) => rough(real),
        End::Duration(time) => rough_time(time.as_secs_f64()),
    }
}

impl Explanation {
    /// Its rows. A draw that the NPC had no need of, or that a `require` rejected, has none.
    #[must_use]
    pub fn draws(&self) -> &[Draw] {
        &self.draws
    }

    /// The row of the gene called `name`.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&Draw> {
        self.draws.iter().find(|draw| draw.name() == name)
    }
}

impl Draw {
    /// The [name](GeneInfo::name) of its gene.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.info.name()
    }

    /// Its gene: the fraction of all NPCs that rank below this one.
    #[must_use]
    pub fn rank(&self) -> f64 {
        self.gene.quantile()
    }

    /// What came out, rounded for people to read.
    #[must_use]
    pub fn value(&self) -> &str {
        &self.value
    }

    /// What came out of a range, unrounded. A duration is in seconds.
    #[must_use]
    pub fn number(&self) -> Option<f64> {
        self.number
    }

    /// The range, chance or weight as it stood for this NPC, rounded for people to read.
    #[must_use]
    pub fn range(&self) -> &str {
        &self.range
    }

    /// How many earlier draws of it a `require` rejected.
    #[must_use]
    pub fn rejections(&self) -> u32 {
        self.rejections
    }

    /// Whether the tuning has a setting for it.
    #[must_use]
    pub fn is_tuned(&self) -> bool {
        self.is_tuned
    }

    fn cells(&self) -> [String; 5] {
        let notes = [
            self.variant.map(|variant| format!("set by {variant}")),
            self.is_tuned.then(|| "tuned".into()),
            (self.rejections > 0).then(|| format!("attempt {}", self.rejections + 1)),
        ];
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let rank = format!("{:.1}%", libm::floor(self.rank() * 1000.0) / 10.0);
        [self.name().into(), self.value.clone(), rank, self.range.clone(), notes]
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = ["draw", "value", "rank", "from", ""].map(String::from);
        let rows: Vec<_> = [heading].into_iter().chain(self.draws.iter().map(Draw::cells)).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let (names, values, ranges) = (width(0), width(1), width(3));
        f.write_str(&self.title)?;
        for [name, value, rank, range, notes] in &rows {
            let line = format!("{name:names$}  {value:>values$}  {rank:>5}  {range:ranges$}  {notes}");
            write!(f, "\n  {}", line.trim_end())?;
        }
        Ok(())
    }
}
