//! Many NPCs' draws, for the page's population view.

use serde_json::{Value, json};
use walkon::tuning::Draw;
use walkon::{GeneKind, Npc, SpawnError, Tuning};

use crate::texts::Texts;
use crate::traits::Traits;

/// The draws of some NPCs of one seed.
///
/// ```
/// use walkon::{Tuning, prelude::*};
/// use walkon_inspector::{Inspector, Population};
///
/// variants! { npc Archer { params { arrows: u8 in 5..=20; } } }
///
/// let archers = Population::of(&Tuning::<Archer>::default(), 7, 0..500)?;
/// let page = Inspector::of_npc::<Archer>().population(archers).to_html()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Population(pub(crate) Value);

impl Population {
    /// The most members that a page holds. Each adds about 17 bytes a draw to the file.
    pub const MAX_MEMBERS: usize = 10_000;

    /// The NPCs of `seed` at the first [`MAX_MEMBERS`](Self::MAX_MEMBERS) distinct `indices`. The page says so if there
    /// were more, and opens with the first one picked.
    ///
    /// # Errors
    ///
    /// If one of them cannot be spawned.
    pub fn of<N: Npc>(
        tuning: &Tuning<N>,
        seed: u64,
        indices: impl IntoIterator<Item = u64>,
    ) -> Result<Self, SpawnError> {
        let mut seen = std::collections::HashSet::new();
        let mut indices = indices.into_iter().filter(|&index| seen.insert(index));
        let (mut texts, traits) = (Texts::default(), Traits::new::<N>());
        let mut members = Vec::new();
        for index in indices.by_ref().take(Self::MAX_MEMBERS) {
            let explanation = tuning.explain(seed, index)?;
            let draws =
                N::GENES.iter().map(|gene| Some(Drawn::new(explanation.get(gene.name())?, &mut texts)));
            members.push((
                index,
                Vec::from_iter(draws),
                traits.of(&tuning.spawn(seed, index)?, &explanation),
            ));
        }
        let sorted_numbers = Vec::from_iter((0..N::GENES.len()).map(|gene| {
            let mut numbers =
                Vec::from_iter(members.iter().filter_map(|(_, draws, _)| draws[gene].as_ref()?.number));
            numbers.sort_by(f64::total_cmp);
            numbers
        }));
        let members = Value::from_iter(members.iter().map(|(index, draws, traits)| {
            let draws = draws.iter().zip(&sorted_numbers).map(|(draw, all)| Some(draw.as_ref()?.encode(all)));
            // As text, since JavaScript's numbers cannot hold every `u64`.
            json!({ "index": index.to_string(), "draws": Value::from_iter(draws), "traits": traits })
        }));
        let genes = N::GENES.iter().map(|gene| {
            let is_range = !matches!(gene.kind(), GeneKind::Chance | GeneKind::Alternative);
            json!({ "name": gene.name(), "isRange": is_range })
        });
        Ok(Self(json!({
            "name": N::NAME, "seed": seed.to_string(), "isCut": indices.next().is_some(),
            "genes": Value::from_iter(genes), "traits": traits.encode(), "texts": texts.all, "members": members,
        })))
    }
}

/// One draw of one member, with its texts by index.
struct Drawn {
    value: usize,
    range: usize,
    rank: f64,
    number: Option<f64>,
}

impl Drawn {
    fn new(draw: &Draw, texts: &mut Texts) -> Self {
        let range = match (draw.is_tuned(), draw.rejections()) {
            (false, 0) => draw.range().to_owned(),
            (true, 0) => format!("{}, tuned", draw.range()),
            (false, rejections) => format!("{}, attempt {}", draw.range(), rejections + 1),
            (true, rejections) => format!("{}, tuned, attempt {}", draw.range(), rejections + 1),
        };
        let (value, range) = (texts.index(draw.value()), texts.index(&range));
        Self { value, range, rank: draw.rank(), number: draw.number() }
    }

    /// `Draw` in `page/types.mjs`. `sorted` has the numbers that all members drew for this gene.
    fn encode(&self, sorted: &[f64]) -> Value {
        let lower = self.number.map(|own| sorted.partition_point(|&other| other < own));
        json!([self.value, self.range, (self.rank * 1000.0) as u32, lower])
    }
}
